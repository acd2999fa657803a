"""XLSX and ODS files: their sheets as grids, read by calamine once they are known to be of a safe size."""

from __future__ import annotations

import datetime
import posixpath
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from feltwork.formats.sheets import limits
from feltwork.formats.sheets.grid import BLANK, DATE_FAULT, Cell, Grid, Row, text_cell
from feltwork.formats.sheets.problems import SheetError, quoted
from feltwork.formats.sheets.survey import (
    Survey,
    attributes,
    elements,
    shared_string_lengths,
    survey_ods,
    survey_xlsx,
)


class Workbook:
    def __init__(self, data: bytes, source: str) -> None:
        self._source = source
        self._surveys: dict[str, Survey] = {}
        with self._reporting_damage():
            self._parts = _unpack(data, source)
            if "xl/workbook.xml" in self._parts:
                self._parts.pop("content.xml", None)
                strings = self._parts.get("xl/sharedstrings.xml")
                self._string_lengths = shared_string_lengths(strings) if strings else []
                self._sheet_parts = _xlsx_sheet_parts(self._parts)
            elif "content.xml" in self._parts:
                if b"encryption-data" in self._parts.get("meta-inf/manifest.xml", b""):
                    raise PasswordError
                self._surveys = survey_ods(self._parts["content.xml"], source, self._source_of)
            else:
                raise SheetError(f"{source}: not an XLSX or ODS workbook. Save it as one of those, or CSV.")
            self._book = CalamineWorkbook.from_filelike(_repack(data, self._parts))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.visible_names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def grid(self, name: str) -> Grid:
        source = self._source_of(name)
        with self._reporting_damage():
            survey = self._surveys.get(name) or survey_xlsx(
                self._parts[self._sheet_parts[name]], self._string_lengths, source
            )
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False)
        table = [[_cell(value) for value in row] for row in values]
        table += [[] for _ in range(survey.rows - len(table))]
        for cells in table:
            cells += [BLANK] * (survey.columns - len(cells))
        for (row, column), fault in survey.faults.items():
            table[row][column] = fault
        _fill_merges(table, survey)
        rows = [Row(number, cells) for number, cells in enumerate(table, 1) if any(c.text for c in cells)]
        for each in rows:
            longest = max(len(cell.text) for cell in each.cells)
            limits.enforce(
                f"{source}, row {each.number}", longest, limits.CELL_CHARACTERS, "characters in a cell"
            )
        return Grid(source, rows)

    def part_of(self, grid: Grid) -> str | None:
        """The lower-case name of the XLSX part that holds a grid's cells."""
        parts = self._sheet_parts if "xl/workbook.xml" in self._parts else {}
        return next((part for name, part in parts.items() if self._source_of(name) == grid.source), None)

    def name_of(self, grid: Grid) -> str:
        return next((name for name in self.names if self._source_of(name) == grid.source), "")

    @property
    def parts(self) -> Mapping[str, bytes]:
        """The XML, by lower-case name."""
        return self._parts

    def _source_of(self, name: str) -> str:
        return f"{self._source}, sheet {quoted(name)}"

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except (SheetError, KeyboardInterrupt, SystemExit):
            raise
        except PasswordError:
            raise SheetError(f"{self._source}: locked with a password. Save a copy without one.") from None
        # Damage surfaces from zip, zlib, XML and Rust alike, and a Rust panic is not even an Exception.
        except BaseException as error:
            raise SheetError(
                f"{self._source}: the workbook is damaged ({quoted(str(error))}). "
                "Open it in a spreadsheet program and save it again."
            ) from error


def _unpack(data: bytes, source: str) -> dict[str, bytes]:
    """The XML parts by lower-case name. No part is unpacked beyond the size that it declares."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        wanted = [
            part
            for part in archive.infolist()
            if part.filename.lower().endswith((".xml", ".rels", "mimetype"))
        ]
        size = sum(part.file_size for part in wanted)
        limits.enforce(source, size, limits.UNPACKED_BYTES, "bytes once unpacked, pictures aside")
        parts = {}
        for part in wanted:
            with archive.open(part) as file:
                parts[_part_key(part.filename)] = file.read(part.file_size)
    return parts


def _part_key(name: str) -> str:
    return name.replace("\\", "/").lower()


def _repack(data: bytes, parts: dict[str, bytes]) -> BytesIO:
    """An archive of just the parts that were measured, so that calamine can see nothing else."""
    packed = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as original, zipfile.ZipFile(packed, "w") as archive:
        spellings = {_part_key(name): name.replace("\\", "/") for name in original.namelist()}
        for key, content in parts.items():
            archive.writestr(spellings[key], content)
    packed.seek(0)
    return packed


def _xlsx_sheet_parts(parts: dict[str, bytes]) -> dict[str, str]:
    links = [attributes(link) for _, link in elements(parts["xl/_rels/workbook.xml.rels"], "Relationship")]
    targets = {link["Id"]: link["Target"] for link in links}
    sheets = [attributes(sheet) for _, sheet in elements(parts["xl/workbook.xml"], "sheet")]
    found = {}
    for sheet in sheets:
        target = _part_key(targets.get(sheet.get("id", ""), ""))
        inside = target.startswith(("/", "xl/"))
        found[sheet["name"]] = posixpath.normpath(target.lstrip("/") if inside else f"xl/{target}")
    if len(found) < len(sheets) or len(set(found.values())) < len(found):
        raise ValueError("two sheets share a name or their cells")
    return found


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return text_cell(value)
    if isinstance(value, bool):
        return Cell("TRUE" if value else "FALSE")
    if isinstance(value, int | float):
        # Spreadsheets show 15 digits; beyond them lies the noise of formulas, as in 0.1 + 0.2.
        return Cell(f"{value + 0:.15g}", is_number=True)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return Cell(str(value), fault=DATE_FAULT)


def _fill_merges(table: list[list[Cell]], survey: Survey) -> None:
    """A cell merged over several rows speaks for each of them that holds anything else."""
    filled = [any(cell.text for cell in cells) for cells in table]
    reached: dict[int, int] = {}
    for (top, column), height in sorted(survey.merges.items()):
        if top >= len(table) or column >= survey.columns or top < reached.get(column, 0):
            continue
        reached[column] = min(top + height, len(table))
        for row in range(top + 1, reached[column]):
            if filled[row]:
                table[row][column] = table[top][column]
