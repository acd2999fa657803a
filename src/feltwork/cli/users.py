"""`feltwork users`: the host's hand in a site's accounts."""

from typing import Annotated

import typer

from feltwork.cli.serve import DatabaseOption


def users(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="Whom to change. Alone, part of the names to list.")
    ] = "",
    new: Annotated[bool, typer.Option("--new", help="Make the account, and print its password.")] = False,
    admin: Annotated[
        bool | None, typer.Option("--admin/--no-admin", help="Give or take an administrator's rights.")
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset-password", help="Print a new password, and end all logins and tokens.")
    ] = False,
    database: DatabaseOption = "feltwork.db",
) -> None:
    """List a site's people, make administrators and reset passwords, while it runs or not."""
    from feltwork.server.people import hosting

    if not (new or reset or admin is not None):
        print(hosting.listing(database, name))
    elif not name:
        raise typer.BadParameter("Say whom to change.", param_hint="NAME")
    else:
        print(hosting.change(database, name, is_new=new, is_admin=admin, resets=reset))
