"""Reading colours, and choosing ink that shows on them."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping
from typing import NamedTuple

NAMED = {
    "black": "#000000",
    "white": "#ffffff",
    "grey": "#7a7f87",
    "gray": "#7a7f87",
    "red": "#c62f35",
    "orange": "#e07b1a",
    "yellow": "#f0c428",
    "green": "#2e8548",
    "cyan": "#1ba3b8",
    "blue": "#2862bd",
    "purple": "#7a48b0",
    "pink": "#e06aa5",
    "brown": "#865a36",
    "none": "#00000000",
}
# All dark enough to carry white type.
ACCENTS = ("#2b5a8c", "#a23b36", "#2f7050", "#6c4a96", "#9a5f14", "#1d6f7c", "#963d6c", "#565e6b")
_HEX = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})")


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: int = 255

    @property
    def hex(self) -> str:
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    @property
    def is_light(self) -> bool:
        return 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue > 150


BLACK, WHITE, GREY = Colour(0, 0, 0), Colour(255, 255, 255), Colour(122, 127, 135)


def read_colour(text: str, own: Mapping[str, str]) -> Colour | None:
    """A face's own name for a colour, a common name, or `#rgb`, `#rrggbb` or `#rrggbbaa`; else None."""
    text = text.strip().casefold()
    text = next((colour for name, colour in own.items() if name.casefold() == text), text).strip().casefold()
    found = _HEX.fullmatch(NAMED.get(text, text))
    if not found:
        return None
    digits = found[1]
    return Colour(*bytes.fromhex("".join(digit * 2 for digit in digits) if len(digits) == 3 else digits))


def accent_for(word: str) -> str:
    """A colour that is always the same for one word."""
    return ACCENTS[zlib.crc32(word.encode(errors="replace")) % len(ACCENTS)]
