"""Colours, and text that cannot steer the terminal."""

from __future__ import annotations

import re
from typing import Any

from rich.console import Console
from rich.text import Text

COLOURS = {
    "red": "red",
    "blue": "blue",
    "green": "green",
    "yellow": "yellow",
    "cyan": "cyan",
    "magenta": "magenta",
    "white": "bright_white",
    # True black would vanish on most terminals.
    "black": "grey35",
    "grey": "grey62",
    "gray": "grey62",
    "orange": "dark_orange",
    "purple": "purple",
    "pink": "hot_pink",
    "brown": "orange4",
}
_SPARE = ("cyan", "magenta", "green", "yellow", "red", "blue", "orange", "purple", "pink", "brown")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def terminal() -> Console:
    """A console that reads no markup."""
    return Console(markup=False, highlight=False, emoji=False)


def words(value: object, style: str = "") -> Text:
    """Anything as one line of plain text, with its control characters spelt out."""
    text = str(value).replace("\n", " ").replace("\t", " ")
    return Text(_CONTROLS.sub(lambda control: f"\\x{ord(control[0]):02x}", text), style)


def player_style(view: dict[str, Any], index: int) -> str:
    """The player's own colour, or else one that tells them from their neighbours."""
    colour = str(view["players"][index]["colour"]).lower()
    if re.fullmatch(r"#[0-9a-f]{6}", colour):
        return colour
    return COLOURS.get(colour) or COLOURS[_SPARE[index % len(_SPARE)]]


def seat_name(view: dict[str, Any], seat: int) -> Text:
    """The names of a seat's players, in their colours. A member of a team is told by their seat."""
    team = team_of(view, seat)
    names = [
        words(player["name"], f"bold {player_style(view, index)}")
        for index, player in enumerate(view["players"])
        if player["seat"] in team
    ]
    if not names:
        return Text(f"Seat {seat}")
    return Text(" / ").join(names) + (f" (seat {seat})" if "teams" in view else "")


def team_of(view: dict[str, Any], seat: int) -> list[int]:
    """A seat, and any that take turns with it."""
    return next((team["seats"] for team in view.get("teams", ()) if seat in team["seats"]), [seat])
