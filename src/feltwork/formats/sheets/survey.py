"""A pass over a workbook's XML for what calamine does not tell.

Calamine reads a formula's error as an empty cell, and allocates a sheet's whole rectangle before anyone can
ask how large it is, which ends the process if it fails. So sizes are checked here first.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from xml.etree.ElementTree import Element, iterparse

from feltwork.formats.sheets import limits
from feltwork.formats.sheets.grid import ERROR_FAULT, UNSAVED_FAULT, Cell, column_letters

_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]+)")


@dataclass
class Survey:
    """One sheet's size, faults and merges. Positions are (row, column), from 0."""

    source: str
    rows: int = 0
    columns: int = 0
    characters: int = 0
    faults: dict[tuple[int, int], Cell] = field(default_factory=dict)
    merges: dict[tuple[int, int], int] = field(default_factory=dict)  # From the top cell to the height.

    def reach(self, row: int, column: int, characters: int) -> None:
        """Takes account of filled cells that end at a position."""
        if row >= self.rows or column >= self.columns:
            self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
            place = f"{self.source}, row {row + 1}, column {column_letters(min(column, 16_383))}"
            limits.enforce_extent(place, self.rows, self.columns)
        self.characters += characters
        limits.enforce(self.source, self.characters, limits.UNPACKED_BYTES, "characters of text")


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    """By local name. Where LibreOffice repeats one in a namespace of its own, the later one stands."""
    return {local_name(name): value for name, value in element.attrib.items()}


def elements(xml: bytes, *names: str) -> Iterator[tuple[str, Element]]:
    """The elements with some local names, each as it ends. They are emptied afterwards, to save memory."""
    if b"<!ENTITY" in xml.replace(b"\0", b""):
        raise ValueError("it defines XML entities")
    for _, element in iterparse(BytesIO(xml)):
        name = local_name(element.tag)
        if name in names:
            yield name, element
            element.clear()


def shared_string_lengths(xml: bytes) -> list[int]:
    lengths = []
    for name, element in elements(xml, "si", "sst"):
        if name == "si":
            lengths.append(sum(map(len, element.itertext())))
        elif int(element.get("uniqueCount", 0)) > len(xml):
            raise ValueError("it claims more text than it holds")
    return lengths


def survey_xlsx(xml: bytes, string_lengths: list[int], source: str) -> Survey:
    survey = Survey(source)
    row = -1
    for name, element in elements(xml, "row", "sheetData", "mergeCell"):
        if name == "sheetData":
            if any(local_name(part.tag) == "c" for part in element.iter()):
                raise ValueError("a cell is outside any row")
            continue
        if name == "mergeCell":
            corners = [_position(corner) for corner in element.attrib["ref"].split(":")]
            survey.merges[corners[0]] = corners[-1][0] - corners[0][0] + 1
            continue
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in (part for part in element.iter() if local_name(part.tag) == "c"):
            cell_row, column = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            parts = {local_name(part.tag): "".join(part.itertext()) for part in cell}
            if not parts:
                continue
            kind, value = cell.get("t"), parts.get("v", parts.get("is", ""))
            survey.reach(cell_row, column, string_lengths[int(value)] if kind == "s" and value else 0)
            if kind == "e":
                survey.faults[cell_row, column] = Cell(value or "#ERROR!", fault=ERROR_FAULT)
            elif "f" in parts and not value and kind != "str":
                survey.faults[cell_row, column] = Cell("=" + parts["f"], fault=UNSAVED_FAULT)
    return survey


def _position(reference: str) -> tuple[int, int]:
    found = _REFERENCE.fullmatch(reference)
    if not found or not int(found[2]):
        raise ValueError("a cell has no valid address")
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


def survey_ods(xml: bytes, source: str, source_of: Callable[[str], str]) -> dict[str, Survey]:
    """Every sheet, by name. Calamine loads them all at once, so the limits hold for their sum too."""
    surveys: dict[str, Survey] = {}
    survey, row = Survey(source), 0
    cells = characters = 0
    for name, element in elements(xml, "table-row", "table"):
        if name == "table-row":
            row += _survey_ods_row(survey, element, row)
            continue
        sheet = attributes(element).get("name", "")
        survey.source = source_of(sheet)
        surveys[sheet] = survey
        cells, characters = cells + survey.rows * survey.columns, characters + survey.characters
        limits.enforce(source, cells, limits.CELLS, "cells (rows times columns) in all sheets")
        limits.enforce(source, characters, limits.UNPACKED_BYTES, "characters of text")
        survey, row = Survey(source), 0
    return surveys


def _survey_ods_row(survey: Survey, element: Element, row: int) -> int:
    """Surveys a row, and returns how many times it is repeated."""
    height = _count(attributes(element), "number-rows-repeated")
    column = 0
    for cell in element:
        about = attributes(cell)
        width = _count(about, "number-columns-repeated")
        # Empty cells are routinely repeated to the very edge of the sheet, and cost nothing.
        if any(name.endswith(("value", "value-type", "formula")) for name in about):
            text = "".join(cell.itertext()).strip()
            spaces = sum(_count(attributes(part), "c") for part in cell.iter() if local_name(part.tag) == "s")
            size = len(text) + spaces + len(about.get("string-value", "")) + len(about.get("formula", ""))
            survey.reach(row + height - 1, column + width - 1, size * height * width)
            fault = None
            if about.get("value-type") == "error":
                fault = Cell(text or "#ERROR!", fault=ERROR_FAULT)
            elif "formula" in about and "value-type" not in about and not len(cell):
                fault = Cell(about["formula"].removeprefix("of:"), fault=UNSAVED_FAULT)
            if fault:
                for down in range(row, row + height):
                    survey.faults.update({(down, across): fault for across in range(column, column + width)})
            if "number-rows-spanned" in about:
                survey.merges[row, column] = _count(about, "number-rows-spanned")
        column += width
    return height


def _count(about: dict[str, str], name: str) -> int:
    count = int(about.get(name, 1))
    if count < 0:
        raise ValueError(f"{name} is negative")
    return count
