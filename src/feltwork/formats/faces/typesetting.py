"""Setting text in an area: breaking lines, shrinking to fit, and placing each run and icon."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from feltwork.formats.faces.colours import Colour
from feltwork.formats.faces.drawing import POINT, Area, Mark, Picture, Run
from feltwork.formats.faces.fonts import Font, built_in_font
from feltwork.formats.faces.images import CheckedImage

LEADING = 1.2
# The baseline, below the top of its line, that puts capitals in the middle.
_BASELINE = 0.96
_STEP = 0.25
_SLACK = 1e-6
_SHARES = {"left": 0, "top": 0, "centre": 0.5, "middle": 0.5, "right": 1, "bottom": 1}
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# Scripts from Hebrew to Myanmar, and Khmer, whose letters must be joined or reordered.
_SHAPED = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff]")


class Glyph(NamedTuple):
    """A character in its font, or an icon. The width is in ems."""

    text: str
    source: Font | CheckedImage
    width: float


Line = list[Glyph]


@dataclass(frozen=True)
class Style:
    font: Font
    colour: Colour
    size: float
    least_size: float
    align: str = "left"
    vertical: str = "top"
    wrap: bool = True


class Setting(NamedTuple):
    marks: list[Mark]
    fits: bool
    lacking: str  # Characters that the style's font does not have.
    unshaped: bool


def set_text(parts: Iterable[str | CheckedImage], area: Area, style: Style) -> Setting:
    """At the largest size that fits. What does not fit at the least is cut, and ends in an ellipsis."""
    lacking: dict[str, None] = {}
    glyphs = list(_glyphs(parts, style.font, lacking))
    paragraphs = _paragraphs(glyphs)

    def broken(size: float, split_words: bool = False) -> tuple[list[Line], bool]:
        across, down = area.width / (size * POINT) + _SLACK, area.height / (size * POINT) + _SLACK
        room = across if style.wrap else math.inf
        lines = [line for words in paragraphs for line in _lines(words, room, split_words)]
        return lines, len(lines) * LEADING <= down and all(_width(line) <= across for line in lines)

    size, least = style.size, min(style.size, style.least_size)
    lines, fits = broken(size)
    if not fits:
        low, high = 0, math.ceil((size - least) / _STEP)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if broken(least + middle * _STEP)[1] else (low, middle)
        size = least + low * _STEP
        lines, fits = broken(size, split_words=True)
    em = size * POINT
    if not fits:
        lines = _cut(lines, area.width / em, max(1, int(area.height / em / LEADING + _SLACK)))
    top = area.y + (area.height - len(lines) * LEADING * em) * _SHARES[style.vertical]
    marks: list[Mark] = []
    for index, line in enumerate(lines):
        left = area.x + (area.width - _width(line) * em) * _SHARES[style.align]
        marks += _marks(line, left, top + (index * LEADING + _BASELINE) * em, em, style.colour)
    return Setting(marks, fits, "".join(lacking), bool(_SHAPED.search("".join(g.text for g in glyphs))))


def _glyphs(parts: Iterable[str | CheckedImage], font: Font, lacking: dict[str, None]) -> Iterator[Glyph]:
    for part in parts:
        if not isinstance(part, str):
            yield Glyph("", part, part.width / part.height + 0.1)
            continue
        text = _INVISIBLE.sub("", _BREAK.sub("\n", unicodedata.normalize("NFC", part))).replace("\t", " ")
        for character in text:
            if character == "\n":
                yield Glyph(character, font, 0)
            elif character in font.advances and (character.isprintable() or character > "\x9f"):
                yield Glyph(character, font, font.advances[character])
            else:
                spare = built_in_font()
                shown = character if character in spare.advances else "\ufffd"
                if shown != character or not (font.built_in or character.isspace()):
                    lacking[character] = None
                yield Glyph(shown, spare, spare.advances[shown])


def _paragraphs(glyphs: Line) -> list[list[Line]]:
    """Each as its words, with the spaces that follow them."""
    paragraphs: list[list[Line]] = [[]]
    may_break = True
    for glyph in glyphs:
        if glyph.text == "\n":
            paragraphs.append([])
            continue
        words = paragraphs[-1]
        if not words or (may_break and glyph.text not in (" ", "。", "、", "，")):  # noqa: RUF001
            words.append([])
        words[-1].append(glyph)
        after_letters = glyph.text in ("-", "—") and len(words[-1]) > 2
        may_break = glyph.text == " " or after_letters or "\u2e80" <= glyph.text < "\ua000"
    return paragraphs


def _lines(words: list[Line], room: float, split_words: bool) -> Iterator[Line]:
    line: Line = []
    used = 0.0
    for word in words:
        for piece in ([glyph] for glyph in word) if split_words and _width(word) > room else (word,):
            if line and used + _width(piece) > room and piece[0].text != " ":
                yield line
                line, used = [], 0
            line += piece
            used += sum(glyph.width for glyph in piece)
    yield line


def _width(line: Line) -> float:
    end = len(line)
    while end and line[end - 1].text == " ":
        end -= 1
    return sum(glyph.width for glyph in line[:end])


def _cut(lines: list[Line], room: float, most: int) -> list[Line]:
    font = built_in_font()
    ellipsis = Glyph("…", font, font.width("…"))
    kept = lines[:most]
    for index, line in enumerate(kept):
        if _width(line) > room + _SLACK or (index == most - 1 and len(lines) > most):
            used = sum(glyph.width for glyph in line)
            while line and (used + ellipsis.width > room or line[-1].text == " "):
                used -= line.pop().width
            line.append(ellipsis)
    return kept


def _marks(line: Line, x: float, baseline: float, em: float, colour: Colour) -> Iterator[Mark]:
    for source, group in groupby(line, lambda glyph: glyph.source):
        glyphs = list(group)
        if isinstance(source, Font):
            if (text := "".join(glyph.text for glyph in glyphs)).strip():
                yield Run(text, source, em, x, baseline, colour)
            x += sum(glyph.width for glyph in glyphs) * em
            continue
        for glyph in glyphs:
            yield Picture(source, Area(x + 0.05 * em, baseline - 0.86 * em, (glyph.width - 0.1) * em, em))
            x += glyph.width * em
