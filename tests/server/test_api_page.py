"""The API's page lists what the site has, and nothing else."""

import re
import typing
from pathlib import Path

from feltwork.server import app
from feltwork.server.refusals import STATUSES
from feltwork.server.routes import socket
from feltwork.server.settings import Limits, Settings
from feltwork.server.site import Site

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "api.md").read_text(encoding="utf-8")


def rows_under(heading, page=PAGE):
    """The cells of the table whose first column has this heading."""
    lines = page.partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def names_under(heading):
    return {name for row in rows_under(heading) for name in re.findall(r"`(\w+)`", row[0])}


def routes_in(routes):
    for route in routes:
        if hasattr(route, "original_router"):
            yield from routes_in(route.original_router.routes)
        else:
            for method in set(getattr(route, "methods", ["WS"])) - {"HEAD"}:
                yield method, route.path.replace(":path}", "}")


def test_every_route_is_on_the_page_and_the_reverse(tmp_path):
    site = Site(Settings(database=str(tmp_path / "site.db"), games={}))
    served = set(routes_in(app.application(site).routes))
    site.database.close()
    assert set(re.findall(r"`(GET|POST|PUT|PATCH|DELETE|WS) (/[^`]*)`", PAGE)) == served


def test_every_message_that_the_socket_takes_is_on_the_page():
    kinds = [message.model_fields["type"].annotation for message in typing.get_args(socket.Message)]
    assert names_under("Send") == {typing.get_args(kind)[0] for kind in kinds}


def test_the_errors_and_the_limits_are_the_sites():
    assert {cause.strip("`"): int(status) for cause, status, _ in rows_under("Error")} == STATUSES
    listed = rows_under("Limit", (DOCS / "limits.md").read_text(encoding="utf-8"))
    assert {name.strip("`"): default for name, default, _ in listed} == {
        name: str(value) for name, value in Limits()
    }


def test_every_key_of_a_table_is_on_the_page(lone_site):
    table = lone_site.guest().post("/api/tables", game="tic-tac-toe")
    assert names_under("Key") == set(table)
