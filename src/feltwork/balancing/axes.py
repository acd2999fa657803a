"""What tuning may vary: an option or a card's cell, and the values that it may take."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.variations import Override, Variation
from feltwork.errors import FeltworkError, suggestion
from feltwork.formats.sheets.numbers import plain, readings
from feltwork.formats.sheets.problems import SheetError, listed
from feltwork.formats.sheets.varying import (
    COPIES,
    find_column,
    find_rows,
    require_readings,
    sheet_name,
    varied_table,
)
from feltwork.playtest.plan import Plan

MOST_VALUES = 100_000
MOST_AXES = 200
_NUMBER = r"[-+]?\d{1,18}(?:\.\d{1,9})?"
_RANGE = re.compile(rf"({_NUMBER}) *\.\. *({_NUMBER})(?: *: *({_NUMBER}))?")

Vary = str | Sequence[str] | Mapping[str, str | Iterable[Any]]
Point = tuple[int, ...]
"""For each axis, the index of a value."""


class AxisError(FeltworkError):
    """Something to vary cannot be read, or is not in the game."""


@dataclass(frozen=True)
class Axis:
    name: str
    values: tuple[str, ...]
    original: str
    cell: Override | None = None
    """None for an option."""

    @property
    def is_ordered(self) -> bool:
        return all(re.fullmatch(_NUMBER, value) for value in self.values)

    def departure(self, value: str) -> float:
        """How far a value is from the original, for choosing among settings that do equally well."""
        if re.fullmatch(_NUMBER, value) and re.fullmatch(_NUMBER, self.original):
            return abs(float(value) - float(self.original)) / max(1.0, abs(float(self.original)))
        return float(value != self.original)


def parse_axes(vary: Vary, configuration: Configuration) -> list[Axis]:
    if isinstance(vary, Mapping):
        given = list(vary.items())
    else:
        given = [
            (text.rpartition("=")[0], text.rpartition("=")[2])
            for text in ([vary] if isinstance(vary, str) else vary)
        ]
    if not 1 <= len(given) <= MOST_AXES:
        raise AxisError(
            f"Name from 1 to {MOST_AXES} things to vary, such as goal=10..20 or Card.points=1..5."
        )
    axes: dict[str, Axis] = {}
    for name, values in given:
        if not name.strip():
            raise AxisError(f"{values!r} does not say what to vary. Write goal=10..20, or goal=10,15,20.")
        axis = _axis(name.strip(), parse_values(name, values), configuration)
        if axes.setdefault(axis.name, axis) is not axis:
            raise AxisError(f"{axis.name} is varied twice. List all its values in one place.")
    return list(axes.values())


def parse_values(name: str, given: str | Iterable[Any]) -> tuple[str, ...]:
    """
    >>> parse_values("goal", "10..20:5,50"), parse_values("odds", "0.1..0.3")
    (('10', '15', '20', '50'), ('0.1', '0.2', '0.3'))
    """
    items = given.split(",") if isinstance(given, str) else given
    values: list[str] = []
    for item in items:
        text = str(stored_option(item)).strip()
        if isinstance(given, str) and (not text or ".." in text):
            values += _steps(name, text)
        else:
            values.append(_plainly(text))
        if len(values) > MOST_VALUES:
            raise AxisError(f"{name} has more than {MOST_VALUES:,} values. Give a larger step.")
    if not values:
        raise AxisError(f"{name} is given no values.")
    distinct = tuple(dict.fromkeys(values))
    are_numbers = all(re.fullmatch(_NUMBER, value) for value in distinct)
    return tuple(sorted(distinct, key=Decimal)) if are_numbers else distinct


def _plainly(text: str) -> str:
    return plain(Decimal(text)) if re.fullmatch(_NUMBER, text) else text


def _steps(name: str, text: str) -> list[str]:
    found = _RANGE.fullmatch(text)
    if not found:
        raise AxisError(f"For {name}, {text!r} is no range. Write 10..20, or 10..20:2 for steps of 2.")
    first, last = Decimal(found[1]), Decimal(found[2])
    places = max(len(end.partition(".")[2]) for end in (found[1], found[2]))
    step = Decimal(found[3]) if found[3] else Decimal(1).scaleb(-places)
    if step <= 0 or last < first:
        raise AxisError(f"For {name}, {text!r} is empty. Put the smaller end first, and use a step above 0.")
    return [plain(first + step * n) for n in range(min(MOST_VALUES, int((last - first) / step)) + 1)]


def _axis(name: str, values: tuple[str, ...], configuration: Configuration) -> Axis:
    option = name.replace("-", "_")
    if option in configuration.options:
        original = _plainly(str(stored_option(configuration.options[option])))
        return Axis(option, values, _among(values, original))
    card, dot, heading = name.rpartition(".")
    if not dot:
        known = list(configuration.options)
        raise AxisError(
            f"{configuration.rules.__name__} has no option {name!r}.{suggestion(option, known)} "
            f"Its options are: {', '.join(known) or 'none'}. A card's value is named as in Card.points."
        )
    require_readings(configuration.readings)
    found, errors = [], []
    for reading in {(each.path, each.tab): each for each in configuration.readings}.values():
        sheet, table = (
            sheet_name(reading, configuration.readings),
            varied_table(reading, configuration.variation),
        )
        place = f"{reading.tab or sheet}:"
        try:
            rows, column = find_rows(table, card.removeprefix(place)), find_column(table, heading)
        except SheetError as error:
            errors.append(str(error))
            continue
        originals = set()
        for row in rows:
            if column is None or column is table.copies_column:
                originals.add(str(table.copies[row]))
            elif numbers := readings(column.cells[row]):
                originals.add(plain(numbers.get(column.mark or ".", next(iter(numbers.values())))))
            else:
                originals.add(column.cells[row].text)
        cell = Override(sheet, table.names[rows[0]], column.heading if column else COPIES, "", reading.tab)
        label = f"{place * card.startswith(place)}{cell.card}.{cell.column}"
        found.append((place, Axis(label, values, _among(values, " or ".join(sorted(originals))), cell)))
    if len(found) > 1:
        raise AxisError(f"Several sheets have {name}. Write one of {listed([p + name for p, _ in found])}.")
    if not found:
        raise AxisError("\n".join(errors))
    return found[0][1]


def _among(values: Sequence[str], original: str) -> str:
    """The original as the list of values spells it, if it is there."""
    alike = (value for value in values if value.casefold() == original.casefold())
    return original if original in values else next(alike, original)


def plan_with(plan: Plan, axes: Sequence[Axis], values: Sequence[str]) -> Plan:
    changed = [(axis, value) for axis, value in zip(axes, values, strict=True) if value != axis.original]
    if not changed:
        return plan
    options = {axis.name: value for axis, value in changed if axis.cell is None}
    overrides = tuple(axis.cell._replace(value=value) for axis, value in changed if axis.cell)
    substitutes = plan.variation.substitutes if plan.variation else ()
    return plan.but(options={**plan.options, **options}, variation=Variation(substitutes, overrides) or None)
