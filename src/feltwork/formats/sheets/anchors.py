"""What an XLSX file ties to a worksheet's cells: moving that with them, or telling why it cannot be moved."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import islice, product
from xml.sax.saxutils import escape

from feltwork.formats.sheets import limits
from feltwork.formats.sheets.changes import Plan, Unsafe
from feltwork.formats.sheets.grid import column_letters

_LAST_ROW, _LAST_COLUMN = 2**20 - 1, 2**14 - 1
_CELL = re.compile(rb"([A-Z]{1,3})(\d{1,7})")
_MERGE = re.compile(rb'<mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')
_RANGED = re.compile(rb'<(\w+)\b[^<>]*?\s(?:sq)?ref="([^"]*)"')
_COLUMN = re.compile(rb"<col\b([^<>]*?)/?>")
_RULE_WITH_CELL = re.compile(rb"<(?:formula[12]?|xm:f)>[^<]*\b\$?[A-Z]{1,3}\$?\d|<xm:sqref>")
_OWN_NAME = re.compile(rb'<definedName\b[^<>]*name="_xlnm\.[^<]*</definedName>')


def position(reference: bytes) -> tuple[int, int]:
    """A cell's row and column, from 0."""
    found = _CELL.fullmatch(reference.upper())
    if found is None:
        raise Unsafe("This workbook names its cells in a way that cannot be edited in place.")
    column = 0
    for letter in found[1]:
        column = column * 26 + letter - ord("A") + 1
    return int(found[2]) - 1, column - 1


def merged_over(xml: bytes) -> set[tuple[int, int]]:
    """The cells of merged ranges, but for the first of each."""
    ranges = ((position(first), position(last)) for first, last in _MERGE.findall(xml))
    cells = (
        cell
        for (top, left), (bottom, right) in ranges
        for cell in product(
            range(top, min(bottom, limits.ROWS) + 1), range(left, min(right, limits.COLUMNS) + 1)
        )
        if cell != (top, left)
    )
    return set(islice(cells, limits.CELLS))


def obstacle(parts: Mapping[str, bytes], part: str, name: str) -> str:
    xml = parts[part]
    spellings = (escape(name), escape(name.replace("'", "''")) + "'", escape(name) + "&apos;")
    mentions = [f"{spelling}!".encode() for spelling in spellings] + [f'sheet="{escape(name)}"'.encode()]
    others = (
        _OWN_NAME.sub(b"", each) for key, each in parts.items() if key.startswith("xl/") and key != part
    )
    if re.search(rb"<f[ >/]", xml) or _RULE_WITH_CELL.search(xml):
        return "it has formulas, which would then refer to other cells"
    if any(mention in each for each in others for mention in mentions):
        return "other parts of the workbook refer to its cells"
    if b"<tablePart " in xml:
        return "it is one of Excel's own tables"
    has_pictures = any(b"from>" in each for key, each in parts.items() if key.startswith("xl/drawings/"))
    if b"<legacyDrawing " in xml or (b"<drawing " in xml and has_pictures):
        return "it has comments or pictures, which are tied to cells"
    return ""


def followed(before: bytes, after: bytes, plan: Plan) -> tuple[bytes, bytes]:
    """The XML around the cells, with its columns' widths, merges, links and filters in their new places."""
    rows, columns = _Axis([line.origin for line in plan.lines]), _Axis(plan.columns)

    def moved(tag: bytes, written: bytes) -> bytes:
        corners = [position(corner) for corner in written.split(b":")]
        (top, left), (bottom, right) = corners[0], corners[-1]
        is_rigid = tag in (b"mergeCell", b"hyperlink")
        down = rows.span(top, bottom, is_rigid)
        is_remark = down is not None and down[0] < len(plan.lines) and plan.lines[down[0]].is_remark
        across = (left, right) if is_remark and is_rigid else columns.span(left, right, is_rigid)
        if down is None or across is None:
            raise Unsafe(
                f"This would break the merge, link or format at {written.decode()} of {plan.source}."
            )
        ends = (
            f"{column_letters(min(column, _LAST_COLUMN))}{min(row, _LAST_ROW) + 1}"
            for row, column in zip(down, across, strict=True)
        )
        return ":".join(dict.fromkeys(ends)).encode()

    def element(found: re.Match[bytes]) -> bytes:
        ranges = b" ".join(moved(found[1], each) for each in found[2].split())
        return found[0][: found.start(2) - found.start()] + ranges + b'"'

    if not columns.is_still:
        if b"<filterColumn" in after:
            raise Unsafe(f"The columns of {plan.source} cannot move while it has a filter on.")
        before = re.sub(
            rb"<cols>(.*?)</cols>", lambda found: _widths(found[1], plan), before, flags=re.DOTALL
        )
    return before, _RANGED.sub(element, after)


class _Axis:
    def __init__(self, origins: Sequence[int | None]) -> None:
        self.places = {origin: at for at, origin in reversed([*enumerate(origins)]) if origin is not None}
        self.end = max(self.places, default=-1) + 1
        self.growth = (
            max((at for at, each in enumerate(origins) if each is not None), default=-1) + 1 - self.end
        )
        self.is_still = (
            all(each in (at, None) for at, each in enumerate(origins)) and len(self.places) == self.end
        )

    def span(self, first: int, last: int, is_rigid: bool) -> tuple[int, int] | None:
        """Where a range lies now. None if it is gone, or is rigid and would be torn."""
        inside = [self.places.get(each) for each in range(first, min(last + 1, self.end))]
        places = [at for at in inside if at is not None]
        if last >= self.end:
            places += [max(first, self.end) + self.growth, last + self.growth]
        if not places or (is_rigid and (None in inside or places != sorted(places))):
            return None
        low, high = min(places), max(places)
        return None if is_rigid and high - low != last - first else (low, high)


def _widths(xml: bytes, plan: Plan) -> bytes:
    looks: dict[int | None, bytes] = {}
    for attributes in _COLUMN.findall(xml):
        ends = dict(re.findall(rb'\s(min|max)="(\d+)"', attributes))
        first, last = int(ends.get(b"min", 1)), min(int(ends.get(b"max", 0)), _LAST_COLUMN + 1)
        looks |= dict.fromkeys(range(first - 1, last), re.sub(rb'\s(min|max)="\d+"', b"", attributes))
    origins = [*plan.columns, *range(len(plan.columns), _LAST_COLUMN + 1)]
    runs: list[tuple[int, int, bytes]] = []
    for number, origin in enumerate(origins, 1):
        if origin in looks:
            joins = bool(runs) and runs[-1][1:] == (number - 1, looks[origin])
            runs.append((runs.pop()[0] if joins else number, number, looks[origin]))
    return b"<cols>%s</cols>" % b"".join(b'<col min="%d" max="%d"%s/>' % run for run in runs) if runs else b""
