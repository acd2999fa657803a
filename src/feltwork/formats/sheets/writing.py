"""A changed copy of a sheet: as like the original as its format allows, and checked by reading it back."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from io import BytesIO
from itertools import accumulate, count, product
from pathlib import Path
from typing import NamedTuple

from feltwork.engine.variations import Reading, Substitute, Variation
from feltwork.formats.sheets import limits
from feltwork.formats.sheets.delimited import dissect
from feltwork.formats.sheets.editing import Edits, edit_delimited, edit_xlsx, plain_csv
from feltwork.formats.sheets.files import is_workbook, parse_grid
from feltwork.formats.sheets.grid import Cell, Grid
from feltwork.formats.sheets.layout import Column, may_be_total
from feltwork.formats.sheets.numbers import plain, readings
from feltwork.formats.sheets.problems import SheetError
from feltwork.formats.sheets.sheet import untyped_sheet
from feltwork.formats.sheets.table import Table, read_table
from feltwork.formats.sheets.varying import expected_by, source_of, varied_table

_ROUNDING = Decimal("0.01")
_FORMULAS_NOTE = "Its formulas keep their old results, until a spreadsheet program works them out again."
_PLAIN_NOTE = "It is a plain CSV of the cards, since the original's layout could not be kept."


class Copy(NamedTuple):
    data: bytes
    suffix: str
    note: str | None = None


def changed_copy(sheet: str, every_reading: Sequence[Reading], variation: Variation) -> Copy:
    """A file that gives the rules the same cards as the variation does."""
    own = [reading for reading in every_reading if reading.is_of(sheet)]
    wanted = [untyped_sheet(varied_table(reading, variation)).as_json() for reading in own]
    for copy in _attempts(own, variation):
        instead = Variation((Substitute(sheet, sheet, copy.data),))
        with suppress(SheetError):
            if wanted == [untyped_sheet(varied_table(reading, instead)).as_json() for reading in own]:
                return copy
    raise SheetError(f"No copy of {sheet} could be made that reads back the same. Enter the values by hand.")


def save_beside(path: Path, data: bytes) -> Path:
    """Write a new file under this name, or else the first free one with a number. Nothing is replaced."""
    for number in count(1):
        free = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        try:
            with free.open("xb") as file:
                file.write(data)
        except FileExistsError:
            continue
        except OSError as error:
            # Half a sheet would read as a smaller deck.
            with suppress(OSError):
                free.unlink()
            raise SheetError(f"{free} cannot be written: {error.strerror}.") from None
        break
    return free


def _attempts(own: Sequence[Reading], variation: Variation) -> Iterator[Copy]:
    path, original, _ = source_of(own[0], variation)
    data: bytes | None = original
    for reading in {reading.tab: reading for reading in own}.values():
        data = data and _edited(reading, variation, data)
    if data:
        has_formulas = is_workbook(data) and _has_formulas(data)
        yield Copy(data, path.suffix, _FORMULAS_NOTE if has_formulas else None)
    table = varied_table(own[0], variation)
    columns = [
        [column.written, *(number_text(cell, None, ".").text for cell in column.cells)]
        for column in table.columns
    ]
    yield Copy(plain_csv(zip(*columns, strict=True)), ".csv", _PLAIN_NOTE)


def _edited(reading: Reading, variation: Variation, data: bytes) -> bytes | None:
    (path, _, tab), expected = source_of(reading, variation), expected_by(reading)
    grid = parse_grid(path, data, tab, expected)
    old, new = read_table(grid, expected), varied_table(reading, variation)
    edits: dict[tuple[int, int], Cell] = {}
    for before, after in zip(old.columns, new.columns, strict=False):
        for row, one, other in zip(old.rows, before.cells, after.cells, strict=True):
            if one != other:
                edits[row, after.index] = other
    for added in new.columns[len(old.columns) :]:
        index = max(len(row.cells) for row in grid.rows if row.number >= old.header_row)
        edits[old.header_row, index] = Cell(added.heading)
        edits |= {(row, index): cell for row, cell in zip(old.rows, added.cells, strict=True)}
    sums = _new_sums(grid, old, new)
    if is_workbook(data):
        return _edited_workbook(data, grid, str(path), edits, sums)
    marks = {column.index: column.mark for column in old.columns}
    usual = next(filter(None, marks.values()), ".")
    spelt = {place: number_text(cell, marks.get(place[1]), usual) for place, cell in (edits | sums).items()}
    return edit_delimited(dissect(data, str(path), expected.known), spelt)


def _edited_workbook(data: bytes, grid: Grid, source: str, edits: Edits, sums: Edits) -> bytes | None:
    from feltwork.formats.sheets.workbook import Workbook

    part = Workbook(data, source).part_of(grid)
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            # Reading passed over the pictures, so they have not been measured.
            size = sum(member.file_size for member in archive.infolist())
        fits = size <= limits.UNPACKED_BYTES + limits.WORKBOOK_BYTES
        return edit_xlsx(data, part, edits, sums) if part and fits else None
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        return None


def _has_formulas(data: bytes) -> bool:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return any(b"</f>" in archive.read(name) for name in archive.namelist() if name.endswith(".xml"))


def number_text(cell: Cell, mark: str | None, usual: str) -> Cell:
    """A number as text, with its column's decimal mark. A fourth decimal shows that it is one."""
    if not cell.is_number:
        return cell
    text = cell.text + "0" * (len(set(readings(Cell(cell.text)).values())) > 1)
    return Cell(text.replace(".", mark or usual))


def _new_sums(grid: Grid, old: Table, new: Table) -> dict[tuple[int, int], Cell]:
    """Rows of totals, brought up to date: a sheet whose totals do not add up is refused."""
    cards = {number: place for place, number in enumerate(old.rows)}
    totals, above = [], 0
    for row in grid.rows:
        if row.number in cards:
            above += 1
        elif above and may_be_total(row):
            totals.append((row, above))
    sums = {}
    for before, after in zip(old.columns, new.columns, strict=False) if totals else ():
        running = [(_running(before, old, each), _running(after, new, each)) for each in (False, True)]
        section = 0
        for row, end in totals:
            stated = readings(row.cell(before.index)).values()
            for (was, now), start in product(running, (0, section)):
                if any(abs(was[end] - was[start] - value) < _ROUNDING for value in stated):
                    if now[end] - now[start] != was[end] - was[start]:
                        sums[row.number, before.index] = Cell(plain(now[end] - now[start]), is_number=True)
                    break
            section = end
    return sums


def _running(column: Column, table: Table, by_copies: bool) -> list[Decimal]:
    worths = (readings(cell) for cell in column.cells)
    values = (each.get(column.mark or ".", next(iter(each.values()), Decimal(0))) for each in worths)
    terms = (value * (copies if by_copies else 1) for value, copies in zip(values, table.copies, strict=True))
    return [Decimal(0), *accumulate(terms)]
