"""Rows of cleaned cells: the one shape that every file format is read into."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

_INVISIBLE = str.maketrans(
    {"\r": "\n", "\xa0": " ", "\u202f": " ", "\u2009": " ", "\0": None, "\ufeff": None, "\u200b": None}
)
_FORMULA_ERROR = re.compile(
    r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!"
    r"|NV|WERT!|BEZUG!|VALEUR!|VALOR!)|Err:\d{3}|#{5,}"
)
# How a spreadsheet writes to CSV what it made of "1-2" or "3/4".
_SHORT_DATE = re.compile(r"\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")

DATE_FAULT = (
    "is a date or a time, which spreadsheets make of entries such as 1-2 or 3/4. "
    "Format the column as text and type it again."
)
ERROR_FAULT = "is a formula's error, not a value. Fix the formula."
UNSAVED_FAULT = "is a formula with no saved result. Open the file in a spreadsheet program and save it."


class Cell(NamedTuple):
    text: str
    is_number: bool = False  # Stored as a number, so a point in the text is surely a decimal point.
    fault: str = ""  # Why the text is not what the designer meant, as the rest of a sentence about it.


BLANK = Cell("")


class Row(NamedTuple):
    number: int  # As a spreadsheet program shows it, from 1.
    cells: list[Cell]

    def cell(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else BLANK

    def texts(self) -> list[str]:
        """What the row's filled cells say."""
        return [cell.text for cell in self.cells if cell.text]


class Grid(NamedTuple):
    source: str  # The file and the sheet, for messages.
    rows: list[Row]  # Empty ones are left out.
    notes: tuple[str, ...] = ()


def text_cell(text: str) -> Cell:
    """A cell without the differences that nobody can see: padding, line ends and how accents are stored."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").translate(_INVISIBLE))
    text = text.strip()
    if not text:
        return BLANK
    if _FORMULA_ERROR.fullmatch(text):
        return Cell(text, fault=ERROR_FAULT)
    if _SHORT_DATE.fullmatch(text):
        return Cell(text, fault=DATE_FAULT)
    return Cell(text)


def column_letters(index: int) -> str:
    """A spreadsheet's name for a column: A for 0, AA for 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
