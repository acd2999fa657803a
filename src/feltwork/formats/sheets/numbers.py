"""Numbers as people write them in any country, refusing those that could mean two things."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal

from feltwork.formats.sheets.grid import Cell
from feltwork.formats.sheets.problems import Misfit, quoted

_LONGEST = 60
# Full-width forms and typographic signs. NFKC would also turn "2²" into 22.
_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | {"\u2212": "-", "\u2013": "-", "\u2019": "'"}
)
_NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?:[$€£¥] ?)?(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9])?)"
    r"(?P<exponent>[eE][-+]?[0-9]{1,3})?(?: ?(?P<unit>[%$€£¥]))?"
)


def _notation(decimal_mark: str, group_marks: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<group>[{group_marks}])\d{{3}}(?:(?P=group)\d{{3}})*"
    return re.compile(rf"(?P<whole>{grouped}|\d*)(?:[{decimal_mark}](?P<fraction>\d+))?")


_NOTATIONS = {".": _notation(".", ",' "), ",": _notation(",", ".' ")}
_COMMA_LIST = re.compile(r"\d+(,\d+){2,}")


def readings(cell: Cell) -> dict[str, Decimal]:
    """What a cell is worth under each decimal mark that makes sense of it; empty if it is no number."""
    found = len(cell.text) <= _LONGEST and _NUMBER.fullmatch(cell.text.translate(_PLAIN))
    if not found:
        return {}
    values = {}
    for mark, notation in _NOTATIONS.items():
        parts = notation.fullmatch(found["digits"])
        if parts and not (parts["group"] and found["exponent"]):
            whole = parts["whole"].replace(parts["group"], "") if parts["group"] else parts["whole"]
            exponent = int((found["exponent"] or "e0")[1:]) - 2 * (found["unit"] == "%")
            values[mark] = Decimal(f"{found['sign']}{whole}.{parts['fraction'] or 0}e{exponent}")
            if cell.is_number:
                return dict.fromkeys(_NOTATIONS, values[mark])
    return values


def decimal_mark(cells: Iterable[Cell]) -> str | None:
    """The decimal mark that a column's own numbers prove it to use, if they agree."""
    proved = {next(iter(values)) for values in map(readings, set(cells)) if len(values) == 1}
    return proved.pop() if len(proved) == 1 else None


def holds_lists(cells: Iterable[Cell]) -> bool:
    """Whether a column has a cell such as 1,2,3, beside which 1,2 is no decimal."""
    return any(_COMMA_LIST.fullmatch(cell.text) and not readings(cell) for cell in cells)


def read_number(cell: Cell, mark: str | None) -> Decimal:
    values = readings(cell)
    if not values:
        raise Misfit(f"{quoted(cell.text)} is not a number.")
    if mark in values:
        return values[mark]
    small, *others = sorted(set(values.values()), key=abs)
    if others:
        fraction = plain(small) + "0" * (len(plain(small).partition(".")[2]) == 3)
        raise Misfit(
            f"{quoted(cell.text)} could be a decimal or have a thousands separator. "
            f"Write {fraction} or {plain(others[0])}."
        )
    return small


def read_whole_number(cell: Cell, mark: str | None) -> int:
    value = read_number(cell, mark)
    if value != value.to_integral_value():
        raise Misfit(f"{quoted(cell.text)} is not a whole number.")
    if not -(2**63) <= value < 2**63:
        raise Misfit(f"{quoted(cell.text)} is too large: whole numbers have 64 bits.")
    return int(value)


def plain(value: Decimal) -> str:
    """The one spelling of a number: a decimal point, no groups, no exponent and no needless zeros."""
    text = f"{value:f}" if value else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text
