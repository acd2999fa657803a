"""`feltwork games`: lists the built-in games."""

from feltwork.cli.common import JsonOption, print_json


def games(as_json: JsonOption = False) -> None:
    """List the built-in games, with their players and options."""
    from feltwork.terminal.catalogue import catalogue, show_catalogue

    if as_json:
        print_json({"games": catalogue()})
    else:
        show_catalogue(catalogue())
