"""Keeping a sheet's rows of totals true while it is edited, since one that does not add up is refused."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import product

from feltwork.formats.sheets.changes import Plan
from feltwork.formats.sheets.grid import BLANK, Cell
from feltwork.formats.sheets.layout import may_be_total
from feltwork.formats.sheets.numbers import plain, readings
from feltwork.formats.sheets.table import Table

_ROUNDING = Decimal("0.01")
_MOST_TOTALS = 200


def bring_up_to_date(plan: Plan, table: Table) -> set[tuple[int, int]]:
    """Types the new sums into the plan, and gives their cells. `table` is the sheet as it was."""
    cards = {number - 1 for number in table.rows}
    skipped = {at for at in plan.old if at not in cards}
    totals = [at for at in sorted(skipped) if at > table.rows[0] - 1 and may_be_total(plan.old[at])]
    copies = table.copies_column.index if table.copies_column else None
    marks = {column.index: column.mark or "." for column in table.columns}
    places = {origin: at for at, origin in enumerate(plan.columns)}
    lines = {line.origin: at for at, line in enumerate(plan.lines) if line.origin in skipped}
    old = [plan.old[at].cells if at in cards else [] for at in range(max(plan.old) + 1)]
    new = [
        [] if line.origin in skipped else [plan.cell(line, at) for at in range(len(line.cells))]
        for line in (plan.lines if totals else ())
    ]
    changed = set()
    for above, total in zip([0, *totals], totals[:_MOST_TOTALS], strict=False):
        for column in places.keys() & marks.keys() if total in lines else ():
            assert column is not None
            line, at, mark = plan.lines[lines[total]], places[column], marks[column]
            stated = readings(plan.old[total].cell(column)).values()
            if not stated or at >= len(line.cells) or isinstance(line.cells[at], str):
                continue
            for start, weight in product((0, above), (None, copies)):
                was = _sum(old[start:total], column, weight, mark)
                if _is_among(was, stated):
                    new_weight = None if weight is None else places.get(weight)
                    now = _sum(new[lines.get(start, 0) : lines[total]], at, new_weight, mark)
                    if now != was:
                        line.cells[at] = plain(now).replace(".", mark)
                        changed.add((lines[total], at))
                    break
    return changed


def _is_among(value: Decimal, stated: Collection[Decimal]) -> bool:
    return any(abs(value - each) < _ROUNDING for each in stated)


def _sum(rows: Sequence[list[Cell]], column: int, weight: int | None, mark: str) -> Decimal:
    def worth(cells: list[Cell], at: int) -> Decimal:
        values = readings(cells[at] if at < len(cells) else BLANK)
        return values.get(mark, next(iter(values.values()), Decimal(0)))

    return sum(
        (worth(row, column) * (1 if weight is None else worth(row, weight)) for row in rows), Decimal(0)
    )
