"""A chart's axis of values: its range, its ticks, and the intervals and reference drawn against it."""

from __future__ import annotations

import math
from collections.abc import Sequence

from matplotlib.ticker import MaxNLocator

from feltwork.playtest.answers import Chart, Datum
from feltwork.playtest.page.canvas import EM, WIDTH, Canvas, Key, Point
from feltwork.playtest.page.text import Notation, finite, spread_of, width_of, wrapped

_REACH = 2
"""How many times the values' range an interval may add to the axis. A wild one would squash the rest."""
_SHORTEST_ROW = 15
"""The ems that are left for the ticks' labels under rows with the longest names."""


def notation_of(chart: Chart) -> Notation:
    spreads = sorted(spread_of(datum.low, datum.high) for datum in chart.data)
    usual = spreads[len(spreads) // 2] if spreads else math.inf
    return Notation.suiting((datum.value for datum in chart.data), chart.percent, usual)


def ticks_over(
    least: float, most: float, percent: bool = False, whole: bool = False, bins: int = 5
) -> dict[float, str]:
    """Round numbers with their labels, from `least` or below to `most` or above."""
    locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole)
    ticks = [float(tick) for tick in locator.tick_values(least, most)]
    step = (ticks[1] - ticks[0]) * (100 if percent else 1)
    notation = Notation(percent, max(0, math.ceil(-math.log10(step) - 1e-6)))
    return {tick: notation(tick) for tick in ticks}


class Scale:
    """It always holds 0, so that the lengths of bars can be compared."""

    def __init__(self, chart: Chart, upright: bool = True) -> None:
        self.chart, self.upright = chart, upright
        self.notation = notation_of(chart)
        values = [0.0, *filter(finite, [chart.reference, *(datum.value for datum in chart.data)])]
        bounds = [bound for datum in chart.data for bound in (datum.low, datum.high) if finite(bound)]
        least, most = min(values), max(values)
        reach = _REACH * (most - least) or math.inf
        # A share's interval may stray past its limits, which is no reason for an axis to.
        is_share = chart.percent and least >= 0 and most <= 1 and chart.reference != 0
        floor, ceiling = (0.0, 1.0) if is_share else (least - reach, most + reach)
        least, most = max(floor, min([least, *bounds])), min(ceiling, max([most, *bounds]))
        most = most if most > least else 1.0
        ticks = ticks_over(least, most, chart.percent, bins=6 if upright else 5)
        if not upright and sum(width_of(label) + 0.3 for label in ticks.values()) > _SHORTEST_ROW:
            ticks = ticks_over(least, most, chart.percent, bins=2)
        self.limits = min(ticks), max(ticks)
        if not upright:
            # Rows have little width to spare for reaching the next round number.
            spare = 0.06 * (most - least)
            self.limits = max(min(ticks), least - spare), min(max(ticks), most + spare)
        self.ticks = {tick: label for tick, label in ticks.items() if self.within(tick) == tick}
        self.margin = EM * max(map(width_of, self.ticks.values())) + 9

    def within(self, value: float) -> float:
        return min(max(value, self.limits[0]), self.limits[1])

    def ends(self, datum: Datum) -> Point:
        """Of its interval, which is open at an end that has no bound. With neither, it has no length."""
        low, high = datum.low, datum.high
        if low is None and high is None:
            return datum.value, datum.value
        return low if finite(low) else -math.inf, high if finite(high) else math.inf

    def at(self, place: float, value: float) -> Point:
        return (place, self.within(value)) if self.upright else (self.within(value), place)

    def draw_grid(self, canvas: Canvas, start: float, end: float) -> None:
        """Across the places from `start`, where the labels go, to `end`."""
        canvas.lines("grid", ([self.at(start, tick), self.at(end, tick)] for tick in self.ticks))
        for tick, label in self.ticks.items():
            align, shift = ("right", (-6, 0)) if self.upright else ("center", (0, -11))
            canvas.text("tick", self.at(start, tick), [label], align, shift)
        if self.chart.values and self.upright:
            title = wrapped(self.chart.values, WIDTH / EM, 1)
            canvas.text("tick", (start, self.limits[1]), title, "left", (-self.margin, 22), self.chart.values)
        elif self.chart.values:
            title = wrapped(self.chart.values, 0.85 * WIDTH / EM, 1)
            canvas.text("tick", (self.limits[1], start), title, "right", (0, -27), self.chart.values)

    def draw_rules(self, canvas: Canvas, start: float, end: float) -> None:
        for style, value in (("axis", 0.0), ("reference", self.chart.reference)):
            if finite(value) and (style, self.chart.reference) != ("axis", 0):
                canvas.lines(style, [[self.at(start, value), self.at(end, value)]])

    def draw_intervals(self, canvas: Canvas, placed: Sequence[tuple[float, Datum]]) -> None:
        """One that runs off the axis ends in an arrow."""
        ends = [(place, *self.ends(datum)) for place, datum in placed]
        spans = [[self.at(place, low), self.at(place, high)] for place, low, high in ends if low < high]
        canvas.lines("interval", spans)
        for side, arrow in enumerate("v^" if self.upright else "<>"):
            bounds = [(place, pair[side]) for place, *pair in ends if pair[0] < pair[1]]
            inside = [self.at(*bound) for bound in bounds if self.within(bound[1]) == bound[1]]
            canvas.marks("interval", inside, "_" if self.upright else "|", 5)
            outside = [self.at(*bound) for bound in bounds if self.within(bound[1]) != bound[1]]
            canvas.marks("arrow", outside, arrow, 5)

    def keys(self, interval: str = "interval") -> list[Key]:
        """What the legend says of intervals, the reference and marks."""
        chart, keys = self.chart, []
        if any(datum.low is not None or datum.high is not None for datum in chart.data):
            keys.append(Key(interval, "95% interval"))
        if finite(chart.reference):
            level = f"Even: {self.notation(chart.reference)}" if chart.reference else "No effect"
            keys.append(Key("reference", level))
        if any(datum.marked for datum in chart.data):
            keys.append(Key("marked", "Named in a finding"))
        return keys
