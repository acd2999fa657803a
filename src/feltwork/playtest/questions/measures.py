"""What do the game's own measures come to?"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import Inquiry
from feltwork.playtest.statistics import Estimate, for_few, wilson
from feltwork.playtest.sums import Measured
from feltwork.playtest.wording import counted

_MOST_BARS = 40


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("measures", "What do the game's own measures come to?")
    main, strongest = inquiry.main, inquiry.studies[-1]
    for name, measured in main.tally.measures.items():
        if not measured.count:
            result.remarks.append(f"{name} was not a finite number in any game.")
            continue
        mean, (low, high) = measured.mean, interval(measured)
        text, bounds = f"With {main.bots}, {name} is {_figure(mean.value, mean)} on average", dict[str, Any]()
        if low is not None and high is not None:
            text, bounds = (
                f"{text} ({_figure(low, mean)} to {_figure(high, mean)})",
                {"low": low, "high": high},
            )
        if measured.count < main.tally.played:
            text += f", in the {counted(measured.count, 'game')} that gave it a value"
        other = strongest.tally.measures.get(name)
        if strongest.bots != main.bots and other is not None and other.count:
            text += f". With {strongest.bots} it is {_figure(other.mean.value, other.mean)}"
        result.findings.append(
            Finding("measure", name, f"{text}.", size=mean.value, unit=name, concern=False, **bounds)
        )
        title = f"{name}, with {main.bots}"
        result.charts.append(Chart("histogram", title, _bars(measured.values), name, "Share of games", True))
    return result


def interval(measured: Measured) -> tuple[float, float] | tuple[None, None]:
    """A 95% interval for the mean, if the values give one. That of a yes or no is Wilson's."""
    if measured.count and set(measured.values) <= {0, 1} and measured.total == measured.values[1]:
        return wilson(measured.values[1], measured.count)
    if measured.count and math.isfinite((mean := for_few(measured.mean, measured.count)).error):
        return mean.low, mean.high
    return None, None


def _figure(value: float, mean: Estimate) -> str:
    """To as many places as the error makes worth reading."""
    if not 1e-9 < mean.error < 1e9 or abs(value) > 1e15:
        return f"{value:z,.4g}"
    return f"{value:z,.{max(0, -math.floor(math.log10(mean.error)))}f}"


def _bars(values: Mapping[float, int]) -> list[Datum]:
    """A bar is labelled with its least value, and is 1, 2 or 5 times a power of ten wide."""
    least, most, total = min(values), max(values), sum(values.values())
    needed = max(most / _MOST_BARS - least / _MOST_BARS, abs(most) / 200, abs(least) / 200, 1e-300)
    if all(value.is_integer() for value in values):
        needed = max(1.0, needed)
    unit = 10.0 ** math.floor(math.log10(needed))
    width = next(step * unit for step in (1, 2, 5, 10) if step * unit >= needed * (1 - 1e-9))
    bins: Counter[int] = Counter()
    for value, count in values.items():
        bins[math.floor(value / width + 1e-9)] += count
    return [Datum(f"{bar * width:z.10g}", bins[bar] / total) for bar in range(min(bins), max(bins) + 1)]
