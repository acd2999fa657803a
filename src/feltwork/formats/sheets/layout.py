"""Finding the table in a grid: its header row, its columns, and which rows below are cards."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from itertools import accumulate, product

from feltwork.formats.sheets.grid import Cell, Row, column_letters
from feltwork.formats.sheets.headings import count_known
from feltwork.formats.sheets.numbers import decimal_mark, readings
from feltwork.formats.sheets.problems import Findings, quoted

_SEARCHED_ROWS = 50
_ROUNDING = Decimal("0.01")
_COMMENT = re.compile(r"#\s|//")
_RULE_OR_UNIT = re.compile(r":?[-=\u2013\u2014]+:?|\(\D*\)|\[\D*\]")
_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|summe|gesamt|totale|totaal|soma|suma|合計|合计|итого)( cards| copies)? ?:?",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Column:
    heading: str  # Unique in its table.
    written: str  # As in the header row: perhaps empty, perhaps the same as another's.
    cells: list[Cell]  # One for each card's row.
    index: int = -1  # Its place in the grid, if it has one.

    @cached_property
    def mark(self) -> str | None:
        return decimal_mark(self.cells)


def find_header(rows: list[Row], known: frozenset[str]) -> int:
    """The index of the header among some rows, passing over titles, export details and group names."""
    rows = rows[:_SEARCHED_ROWS]
    familiar = [count_known(row.texts(), known) for row in rows]
    widths = [len(row.texts()) for row in rows]
    if max(familiar) > 1:
        best = familiar.index(max(familiar))
        # A card can use such words too, as a Count whose type is Title does, below a header as wide as it.
        for index in range(best):
            is_full = widths[index] >= max(widths[best], 3) and not _count_numbers(rows[index])
            has_cards = _count_numbers(rows[best]) or widths[best] in widths[index + 1 : best]
            if familiar[index] and is_full and has_cards:
                return index
        return best
    if max(widths) == 1:
        return familiar.index(1) if 1 in familiar[:5] else 0

    def introduces_next(index: int) -> bool:
        row, *below = rows[index : index + 3]
        if len(below) < 2 or _count_numbers(below[0]) or widths[index + 1] < widths[index]:
            return False
        first, wider = row.texts()[0], widths[index + 1] > widths[index]
        if familiar[index] > familiar[index + 1]:
            return False
        set_apart = below[0].number > row.number + 1 or bool(_COMMENT.match(first)) or first.endswith(":")
        if familiar[index + 1] > familiar[index]:
            return wider or set_apart or _count_numbers(below[1]) > 0
        return wider and (set_apart or _count_numbers(below[1]) > 0)

    header = next(index for index, width in enumerate(widths) if 2 * width > max(widths) and width > 1)
    # A header can be narrow when there are remarks beside the table.
    if header and familiar[header - 1] > familiar[header] and _count_numbers(rows[header]):
        return header - 1
    while introduces_next(header):
        header += 1
    return header


def lacks_headings(header: Row, known: frozenset[str]) -> bool:
    return not count_known(header.texts(), known) and 2 * _count_numbers(header) >= len(header.texts())


def _count_numbers(row: Row) -> int:
    return sum(bool(readings(cell)) for cell in row.cells)


def card_rows(header: Row, below: list[Row], copies_index: int | None, findings: Findings) -> list[Row]:
    """The rows that are cards. Each one that is passed over gets a note."""
    headings = [cell.text.casefold() for cell in header.cells]
    width = len(header.texts())
    # Then one separator too many may have pushed a row's values along, rather than just trail it.
    may_end_blank = any(len(row.cells) == len(header.cells) and not row.cells[-1].text for row in below)
    rows = []
    for row in below:
        texts = row.texts()
        uncounted = copies_index is not None and not row.cell(copies_index).text
        if len(texts) == 1 and width > 1 and _COMMENT.match(texts[0]):
            reason = "a comment"
        elif width > 1 and [cell.text.casefold() for cell in row.cells] == headings:
            reason = "the header again"
        elif row is below[0] and len(texts) > 1 and all(map(_RULE_OR_UNIT.fullmatch, texts)):
            reason = "units or a line under the header"
        elif len(texts) == 1 and width > 2 and uncounted:
            reason = f"a section title or a remark, {quoted(texts[0])}"
        else:
            rows.append(row)
            surplus = row.cells[len(header.cells) :]
            if any(cell.text for cell in surplus) or (surplus and may_end_blank):
                findings.problem(
                    f"has {len(row.cells)} cells, but the header has {len(header.cells)}. "
                    "Put double quotes around any text or number that holds the separator.",
                    row.number,
                )
            continue
        findings.note(f"skipped as {reason}.", row.number)
    return _without_totals(rows, copies_index, findings)


def _without_totals(rows: list[Row], copies_index: int | None, findings: Findings) -> list[Row]:
    """Drops rows of sums. A label alone is not enough, since a card can be called Sum: it must add up."""
    last = len(rows) - 1
    suspects = {
        index
        for index, row in enumerate(rows)
        if index and _is_labelled_total(row) and (_says_total(row) or index == last > 1)
    }
    if copies_index is not None and last > 1 and _is_all_numbers(rows[last]) and not _is_all_numbers(rows[0]):
        suspects.add(last)

    def worth(index: int, column: int | None) -> Decimal:
        if column is None:
            return Decimal(1)
        values = {} if index in suspects else readings(rows[index].cell(column))
        return next(iter(values.values()), Decimal(0))

    @cache
    def sums_above(column: int, weight: int | None) -> list[Decimal]:
        terms = (worth(index, column) * worth(index, weight) for index in range(len(rows)))
        return [Decimal(0), *accumulate(terms)]

    def adds_up(index: int, section_start: int) -> bool:
        """Judged by the copies if the row gives them; else by any column, plain or weighted by copies."""
        row = rows[index]
        trials: list[tuple[int, int | None]]
        if copies_index is not None and row.cell(copies_index).text:
            trials = [(copies_index, None)]
        else:
            trials = list(product(range(len(row.cells)), (None, copies_index)))
        for column, weight in trials:
            for value in filter(None, readings(row.cell(column)).values()):
                sums = sums_above(column, weight)
                if any(abs(sums[index] - sums[start] - value) < _ROUNDING for start in (0, section_start)):
                    return True
        return False

    totals, section_start = set(), 0
    for index in sorted(suspects):
        row = rows[index]
        if adds_up(index, section_start):
            findings.note("skipped as a row of totals.", row.number)
        elif _says_total(row):
            findings.problem(
                "looks like a row of totals, but is not the sum of the rows above. "
                "Correct or delete it; if it is a card, rename it.",
                row.number,
            )
        else:
            continue
        totals.add(index)
        section_start = index
    return [row for index, row in enumerate(rows) if index not in totals]


def may_be_total(row: Row) -> bool:
    return _is_labelled_total(row) or _is_all_numbers(row)


def _says_total(row: Row) -> bool:
    return "total" in row.texts()[0].casefold()


def _is_all_numbers(row: Row) -> bool:
    return _count_numbers(row) == len(row.texts())


def _is_labelled_total(row: Row) -> bool:
    label, *others = row.texts()
    return bool(_TOTAL.fullmatch(label)) and 0 < len(others) == _count_numbers(row)


def table_columns(header: Row, rows: list[Row]) -> dict[int, Column]:
    """The columns that have a heading or a value, by their place in the grid."""
    columns = {}
    seen: Counter[str] = Counter()
    for index, top in enumerate(header.cells):
        written = " ".join(top.text.split())
        cells = [row.cell(index) for row in rows]
        if written or any(cell.text for cell in cells):
            heading = written or f"Column {column_letters(index)}"
            while seen[heading.casefold()]:
                seen[heading.casefold()] += 1
                heading = f"{heading} ({seen[heading.casefold()]})"
            seen[heading.casefold()] += 1
            columns[index] = Column(heading, written, cells, index)
    return columns
