"""From a path to a table: finding the file, telling its format, and choosing among a workbook's sheets."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from types import FrameType

from feltwork.errors import suggestion
from feltwork.formats.sheets import limits
from feltwork.formats.sheets.delimited import read_delimited
from feltwork.formats.sheets.grid import Grid
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.layout import find_header
from feltwork.formats.sheets.problems import SheetError, listed, quoted
from feltwork.formats.sheets.sheet import Sheet, untyped_sheet
from feltwork.formats.sheets.table import Expected, Table, read_table

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_sheet(path: str | os.PathLike[str], *, sheet: str | None = None) -> Sheet:
    """Reads a card sheet with no card class: its columns, its designs and their copies.

    A relative path is looked for beside the calling Python file, then in the working directory.
    """
    return untyped_sheet(load_table(locate(path, sys._getframe(1)), sheet, Expected()))


def read_named_sheet(path: Path, sheet: str | None) -> Sheet:
    """Like `read_sheet`, for a path that a person typed: it is relative to the working directory alone."""
    return untyped_sheet(load_table(locate(path, None), sheet, Expected()))


def locate(path: str | os.PathLike[str], caller: FrameType | None) -> Path:
    calling_file = caller.f_globals.get("__file__") if caller else None
    folders = [Path(calling_file).parent, Path()] if calling_file else [Path()]
    candidates = list(dict.fromkeys(folder / path for folder in folders))
    for candidate in candidates:
        if os.path.exists(candidate):
            return candidate
    neighbours = []
    for candidate in candidates:
        try:
            neighbours += [name for name in os.listdir(candidate.parent) if not name.endswith(".py")]
        except (OSError, ValueError):
            continue
    places = " or ".join(dict.fromkeys(_printable(os.path.abspath(each.parent)) for each in candidates))
    name = Path(path).name
    raise SheetError(f"There is no card sheet {quoted(name)} in {places}.{suggestion(name, neighbours)}")


def load_table(path: Path, sheet: str | None, expected: Expected) -> Table:
    return parse_table(path, read_bytes(path), sheet, expected)


def parse_table(path: Path, data: bytes, sheet: str | None, expected: Expected) -> Table:
    return read_table(parse_grid(path, data, sheet, expected), expected)


def is_workbook(data: bytes) -> bool:
    """The content tells the format: exports are often given the wrong extension."""
    return data.startswith(_ZIP)


def parse_grid(path: Path, data: bytes, sheet: str | None, expected: Expected) -> Grid:
    source = _printable(str(path))
    if data.startswith(_COMPOUND_FILE):
        raise SheetError(
            f"{source}: an old .xls file, or a workbook locked with a password. "
            "Save it as XLSX, ODS or CSV, without a password."
        )
    if is_workbook(data):
        return _workbook_grid(data, source, sheet, expected)
    if sheet is not None:
        raise SheetError(f"{source}: a text file has no named sheets, so there is no sheet {quoted(sheet)}.")
    return read_delimited(data, source, expected.known)


def _printable(path: str) -> str:
    return path if path.isprintable() else repr(path)


def read_bytes(path: Path) -> bytes:
    source = _printable(str(path))
    if path.is_dir():
        raise SheetError(f"{source}: a folder, not a card sheet.")
    try:
        limits.enforce(source, path.stat().st_size, limits.WORKBOOK_BYTES, "bytes for any file")
        with path.open("rb") as file:
            data = file.read(limits.WORKBOOK_BYTES + 1)  # A pipe has no size to ask for.
    except OSError as error:
        raise SheetError(f"{source}: cannot be read: {error.strerror}.") from None
    limits.enforce(source, len(data), limits.WORKBOOK_BYTES, "bytes for any file")
    return data


def _workbook_grid(data: bytes, source: str, sheet: str | None, expected: Expected) -> Grid:
    from feltwork.formats.sheets.workbook import Workbook

    book = Workbook(data, source)
    if sheet is not None:
        alike = [name for name in book.names if name.strip().casefold() == sheet.strip().casefold()]
        if not alike:
            raise SheetError(
                f"{source}: there is no sheet {quoted(sheet)}.{suggestion(sheet, book.names)} "
                f"The sheets are {listed(book.names)}."
            )
        return book.grid(sheet if sheet in alike else alike[0])
    best, best_promise, cells = Grid(source, []), -1, 0
    for name in book.visible_names:
        grid = book.grid(name)
        promise = _promise(grid, expected)
        if promise > best_promise:
            others = [other for other in book.visible_names if other != name]
            notes = (f"{grid.source}: the other sheets, not read, are {listed(others)}.",) if others else ()
            best, best_promise = grid._replace(notes=notes), promise
        if promise == _CERTAIN:
            break
        cells += grid.rows[-1].number * len(grid.rows[-1].cells) if grid.rows else 0
        limits.enforce(source, cells, limits.CELLS, "cells searched for the cards; name the sheet")
    return best


_EMPTY, _PROSE, _TABLE, _FAMILIAR, _CERTAIN = range(5)


def _promise(grid: Grid, expected: Expected) -> int:
    """How much a sheet looks like the cards, as opposed to a read-me or a calculation."""
    if not grid.rows:
        return _EMPTY
    keys = set(map(heading_key, grid.rows[find_header(grid.rows, expected.known)].texts()))
    if keys & expected.known:
        return _CERTAIN if expected.required <= keys else _FAMILIAR
    return _TABLE if len(keys) > 1 else _PROSE
