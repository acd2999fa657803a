"""The types of the values in a table file. Each is checked strictly, and says in words what it wants."""

from __future__ import annotations

import math
import re
import reprlib
from collections.abc import Callable, Collection
from typing import Annotated, Any

from pydantic import BeforeValidator

from feltwork.errors import suggestion
from feltwork.formats.sizes import CARD_SIZES
from feltwork.formats.tables.limits import FARTHEST, LARGEST, LONGEST_KEY, LONGEST_TEXT, MOST_SIDES

KEY = re.compile(rf"[A-Za-z][A-Za-z0-9_]{{0,{LONGEST_KEY - 1}}}")
KEY_RULE = f"A key is a letter, then letters, digits or underscores, up to {LONGEST_KEY} in all."
COLOURS = (
    *("black", "white", "grey", "red", "orange", "yellow"),
    *("green", "cyan", "blue", "purple", "pink", "brown"),
)
TOKEN_SHAPES = ("circle", "square", "hexagon", "triangle")
AUDIENCES = ("nobody", "owner", "others", "everyone")


def shown(value: object) -> str:
    """A value for a message, short and much as TOML writes it."""
    return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)


def _wants(words: str, test: Callable[[Any], object], known: Collection[str] = ()) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not test(value):
            hint = suggestion(value[:80], known) if isinstance(value, str) else ""
            raise ValueError(f"must be {words}, not {shown(value)}.{hint}")
        return value

    return BeforeValidator(check)


def one_of(known: Collection[str]) -> BeforeValidator:
    return _wants(f"one of {', '.join(known)}", lambda value: _is_text(value) and value in known, known)


def whole(least: int, most: int) -> BeforeValidator:
    return _wants(
        f"a whole number from {least:,} to {most:,}",
        lambda value: _is_whole(value) and least <= value <= most,
    )


def _is_text(value: object) -> bool:
    return isinstance(value, str) and len(value) <= LONGEST_TEXT


def _is_whole(value: object) -> bool:
    return type(value) is int and -(2**63) <= value < 2**63


def _is_number(value: object) -> bool:
    return _is_whole(value) or (type(value) is float and math.isfinite(value))


def _is_scalar(value: object) -> bool:
    return _is_text(value) or _is_number(value) or isinstance(value, bool)


def _is_length(value: Any) -> bool:
    return _is_number(value) and 1 <= value <= LARGEST


def _is_list(value: object, test: Callable[[Any], object], least: int = 0, most: float = math.inf) -> bool:
    return isinstance(value, list | tuple) and least <= len(value) <= most and all(map(test, value))


def _is_colour(value: object) -> bool:
    return isinstance(value, str) and (
        value in ("", *COLOURS) or bool(re.fullmatch("#[0-9a-fA-F]{6}", value))
    )


def _is_card_size(value: object) -> bool:
    return value in CARD_SIZES if isinstance(value, str) else _is_list(value, _is_length, 2, 2)


def _are_sides(value: Any) -> bool:
    if _is_whole(value):
        return bool(1 <= value <= MOST_SIDES)
    return _is_list(value, lambda side: _is_whole(side) or _is_text(side), 1, MOST_SIDES)


def is_inside(path: object) -> bool:
    """Whether a path leads down from the game's folder, on every system."""
    if not isinstance(path, str) or len(path) > 500 or re.search(r"[\x00-\x1f\\:]", path):
        return False
    return not path.startswith("/") and ".." not in path.split("/")


def is_image(text: str) -> bool:
    """Whether a card's `front` or `back` names a picture, as opposed to being its words."""
    return text.lower().endswith((".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg"))


_INSIDE = 'a path inside the game\'s folder, with forward slashes, such as "art/map.png"'
_LENGTHS = f"[width, height] in millimetres, each from 1 to {LARGEST:,}"

Text = Annotated[str, _wants(f"text in quotes, of up to {LONGEST_TEXT:,} characters", _is_text)]
Whole = Annotated[int, _wants("a whole number", _is_whole)]
Flag = Annotated[bool, _wants("true or false", lambda value: isinstance(value, bool))]
Scalar = Annotated[bool | int | float | str, _wants("text, a number, true or false", _is_scalar)]
Label = Annotated[int | str, _wants("text or a whole number", lambda v: _is_text(v) or _is_whole(v))]
Words = Annotated[
    tuple[str, ...], _wants('a list of texts, such as ["red"]', lambda v: _is_list(v, _is_text))
]
Choices = Annotated[
    bool | int | float | str | tuple[bool | int | float | str, ...],
    _wants("a value or a list of values", lambda value: _is_scalar(value) or _is_list(value, _is_scalar)),
]
Place = Annotated[
    tuple[float, float],
    _wants(
        f"[x, y] in millimetres, each within {FARTHEST:,} of 0",
        lambda value: _is_list(value, lambda part: _is_number(part) and abs(part) <= FARTHEST, 2, 2),
    ),
]
Pair = Annotated[tuple[int, int], _wants("two whole numbers", lambda v: _is_list(v, _is_whole, 2, 2))]
Length = Annotated[float, _wants(f"millimetres, from 1 to {LARGEST:,}", _is_length)]
Size = Annotated[tuple[float, float], _wants(_LENGTHS, lambda value: _is_list(value, _is_length, 2, 2))]
CardSize = Annotated[
    str | tuple[float, float], _wants(f"{', '.join(CARD_SIZES)} or {_LENGTHS}", _is_card_size, CARD_SIZES)
]
Colour = Annotated[str, _wants(f'{", ".join(COLOURS)} or "#rrggbb"', _is_colour, COLOURS)]
Sides = Annotated[
    int | tuple[int | str, ...],
    _wants(f"a number from 1 to {MOST_SIDES:,}, or a list of that many texts or whole numbers", _are_sides),
]
File = Annotated[str, _wants(_INSIDE, is_inside)]
Picture = Annotated[
    str, _wants(f"text or {_INSIDE}", lambda v: _is_text(v) and (not is_image(v) or is_inside(v)))
]
