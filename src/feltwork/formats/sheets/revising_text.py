"""Writing a plan into a CSV or TSV file. A cell that is not typed in keeps its very bytes."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from feltwork.formats.sheets.changes import Line, Plan, Unsafe
from feltwork.formats.sheets.delimited import Anatomy
from feltwork.formats.sheets.editing import as_text, csv_field
from feltwork.formats.sheets.grid import Cell
from feltwork.formats.sheets.numbers import readings

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n)")


class _Record(NamedTuple):
    fields: list[str]
    """As they are written, with their quotes and padding."""
    ending: str


class TextFile:
    """What comes before the rows, each row, blank ones too, and what comes after."""

    def __init__(self, anatomy: Anatomy) -> None:
        text, self.encoding = anatomy.text, anatomy.encoding
        self.has_separator = anatomy.separator.isprintable() or anatomy.separator == "\t"
        self.separator = anatomy.separator if self.has_separator else ","
        self.records: list[_Record] = []
        self.before, position = "\ufeff" * text.startswith("\ufeff"), int(text.startswith("\ufeff"))
        for number, spans in anatomy.rows.items():
            lines = _LINE.findall(text, position, spans[0].start)
            preamble = len(lines) - (number - 1 - len(self.records))
            self.before += "".join(map("".join, lines[:preamble]))
            self.records += [_Record(line.split(self.separator), end) for line, end in lines[preamble:]]
            rest = _LINE.match(text, spans[-1].end)
            fields = [text[start:end] for start, end, _ in spans]
            self.records.append(_Record(fields, rest[0] if rest else ""))
            position = rest.end() if rest else spans[-1].end
        while (line := _LINE.match(text, position)) and not line[1].strip(self.separator + " "):
            self.records.append(_Record(line[1].split(self.separator), line[2]))
            position = line.end()
        self.after = text[position:]

    @property
    def widths(self) -> list[int]:
        return [len(record.fields) for record in self.records]

    def revised(self, plan: Plan) -> bytes:
        endings = Counter(record.ending for record in self.records if record.ending)
        usual = endings.most_common(1)[0][0] if endings else "\n"
        writer = _Writer(self, plan)
        parts = [self.before]
        for line in plan.lines:
            ending = usual if line.origin is None else self.records[line.origin].ending or usual
            parts += [self.separator.join(writer.fields(line)), ending]
        if plan.lines and self.records and not self.records[-1].ending:
            parts.pop()
        try:
            return "".join([*parts, self.after]).encode(self.encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise Unsafe(f"{plan.source} is saved as Windows-1252, which has no {letter!r}.") from None


class _Writer:
    """Spells new cells in the manner of the file's own."""

    def __init__(self, file: TextFile, plan: Plan) -> None:
        self.file, self.plan = file, plan
        header = file.records[plan.header].fields if plan.header < len(file.records) else []
        self.old_width = len(header)
        self.width = len(plan.lines[plan.header].cells) if plan.header < len(plan.lines) else 0
        sample = [field for record in file.records[plan.header :][:50] for field in record.fields]
        self.quotes_text = bool(header) and all(map(_is_quoted, header))
        self.quotes_all = self.quotes_text and all(_is_quoted(field) for field in sample if field.strip())

    def fields(self, line: Line) -> list[str]:
        old = [] if line.origin is None else self.file.records[line.origin].fields
        is_in_place = all(cell == at for at, cell in enumerate(line.cells) if isinstance(cell, int))
        fields = [
            self._kept(old[cell])
            if isinstance(cell, int)
            else self._spelt(cell, old[at] if is_in_place and at < len(old) else "")
            for at, cell in enumerate(line.cells)
        ]
        if line.is_remark and not line.is_typed_in:
            return fields
        # A surplus cell that has been emptied is gone, which is how a row with too many is mended.
        while line.is_typed_in and len(fields) > self.width and not fields[-1].strip():
            fields.pop()
        if line.origin is None or len(old) == self.old_width or line.is_typed_in:
            fields += [""] * (self.width - len(fields))
        return fields

    def _kept(self, field: str) -> str:
        gains_separator = not self.file.has_separator and self.width > 1
        return csv_field(field, ",") if gains_separator and not _is_quoted(field) else field

    def _spelt(self, text: str, old: str) -> str:
        text = as_text(text)
        is_usual = self.quotes_all or (self.quotes_text and not readings(Cell(text)))
        if text and (_is_quoted(old) or (is_usual and not old.strip())):
            return '"' + text.replace('"', '""') + '"'
        return csv_field(text, self.file.separator)


def _is_quoted(field: str) -> bool:
    bare = field.strip()
    return len(bare) > 1 and bare[0] == bare[-1] == '"'
