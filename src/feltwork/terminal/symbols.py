"""What stands for a value on a board, in a character or a few."""

from __future__ import annotations

import re
import string
from collections.abc import Callable
from typing import Any

from rich.text import Text

from feltwork.terminal.styles import COLOURS, player_style, words

WOOD = "color(236) on color(137)"
"""Stones lie on this, so that black shows on a dark terminal and white on a light one."""

_ON_WOOD = COLOURS | {"black": "color(16)", "white": "color(231)", "neutral": "color(250)"}
_LETTERS = {"black": "X", "white": "O", "neutral": "#"}
_HEX = re.compile(r"#[0-9a-f]{6}")


def is_paint(value: Any) -> bool:
    """Whether it is a colour such as #a04000, which means nothing as text."""
    return isinstance(value, str) and _HEX.fullmatch(value.lower()) is not None


def colours_of(cell: Any) -> list[str]:
    """The colours of a stone, with black or white first. There are none if it is no stone."""
    names = cell.lower().split("+") if isinstance(cell, str) else []
    is_stone = all(name in _ON_WOOD or _HEX.fullmatch(name) for name in names)
    return sorted(names, key=lambda name: name not in _LETTERS) if is_stone else []


class Symbols:
    def __init__(self, view: dict[str, Any], coloured: bool, inline: Callable[[Any], Text]) -> None:
        self._view, self.coloured, self._inline = view, coloured, inline
        self.letters: dict[str, str] = {}
        """Without colour, the letter that each unusual colour of stone has been given."""
        self.mixed: tuple[Text, list[str]] = (Text(), [])
        """The stone with the most colours so far, and those, as an example for the key."""

    def square(self, cell: Any) -> Text:
        if cell is None or cell == "" or cell is False:
            return Text("·", "dim")
        if isinstance(cell, str) and cell.lower() in COLOURS:
            return Text("█", COLOURS[cell.lower()]) if self.coloured else Text(cell[0].upper())
        if isinstance(cell, dict) and cell["kind"] == "player":
            style = f"bold {player_style(self._view, cell['index'])}"
            if len(cell["name"]) == 1 or self.coloured:
                return words(cell["name"] if len(cell["name"]) == 1 else "●", style)
            initials = [player["name"][:1] for player in self._view["players"]]
            distinct = len(set(initials)) == len(initials)
            return words(initials[cell["index"]] if distinct else cell["index"] + 1)
        if isinstance(cell, dict) and cell.get("name"):
            return words(cell["name"][:12])
        if isinstance(cell, dict) and cell["kind"] == "object" and "name" not in cell:
            return self._record(cell)[:12]
        return Text("#") if cell is True else self._inline(cell)[:12]

    def _record(self, cell: dict[str, Any]) -> Text:
        """Its values tell more than its fields' names. If it holds only its owner, its type says the rest."""
        parts = [part for part in cell["fields"].values() if part]
        is_bare = all(isinstance(part, dict) and part["kind"] == "player" for part in parts)
        return Text(" ").join([*map(self.square, parts), *[words(cell["type"])] * is_bare])

    def value(self, cell: Any) -> Text:
        """As on a square, but nothing for an empty point."""
        return Text() if cell is None or cell == "" or cell is False else self.square(cell)

    def point(self, cell: Any, mark: str) -> Text:
        """A point of a `Board`. A dark one holds what was last seen there."""
        if cell is None or cell == "" or cell is False:
            return Text("░" if mark == "dark" else "!" if mark else "·" if self.coloured else ".")
        if not (colours := colours_of(cell)):
            return self.square(cell)
        sign = self._stone(colours, mark)
        if len(colours) > len(self.mixed[1]):
            self.mixed = sign, colours
        return sign

    def _stone(self, colours: list[str], mark: str) -> Text:
        if self.coloured:
            stone = "○" if mark == "dark" else "●"
            return Text.assemble(*((stone, _ON_WOOD.get(colour, colour)) for colour in colours))
        letters = "".join(map(self._letter, colours))
        return Text(letters.lower() if mark == "dark" else letters.capitalize())

    def _letter(self, colour: str) -> str:
        if colour not in _LETTERS and colour not in self.letters:
            taken = {*_LETTERS.values(), *self.letters.values()}
            free = (each for each in colour.upper() + string.ascii_uppercase if each.isalpha())
            self.letters[colour] = next((each for each in free if each not in taken), "*")
        return _LETTERS.get(colour) or self.letters[colour]
