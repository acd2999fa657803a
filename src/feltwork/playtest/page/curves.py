"""Charts along an axis of numbers: histograms, and lines with their intervals as bands."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from feltwork.playtest.answers import Chart, Datum
from feltwork.playtest.page.canvas import EM, SERIES, WIDTH, Canvas, Drawing, Key, Point
from feltwork.playtest.page.scales import Scale, ticks_over
from feltwork.playtest.page.text import width_of, wrapped

_HEIGHT = 240
_MOST_MARKERS = 25
_LARGEST = 1e14
"""Of the numbers along the bottom. Soon after, floats cannot tell one from the next."""

Placed = list[tuple[float, Datum]]


def is_numbered(chart: Chart) -> bool:
    try:
        return all(abs(float(datum.label)) < _LARGEST for datum in chart.data)
    except ValueError:
        return False


def draw_histogram(chart: Chart) -> Drawing:
    """A bar starts at its label, unless it holds a single whole number, over which it stands."""
    scale, groups = Scale(chart), _groups(chart)
    starts = sorted({float(datum.label) for datum in chart.data})
    width = min((after - before for before, after in pairwise(starts)), default=1.0)
    whole = all(start % 1 == 0 for start in starts)
    shift = 0.0 if whole and width == 1 else width / 2
    spare = max(0, 5 - len(starts)) / 2 * width + 0.7 * width
    limits = starts[0] + shift - spare, starts[-1] + shift + spare
    drawing, half = Drawing(keys=scale.keys()), 0.45 * width
    for group, data in groups.items():
        canvas = _frame(scale, limits, (starts[0], starts[-1] + 2 * shift), whole)
        placed = [(start + shift, datum) for start, datum in data]
        for marked in (False, True):
            bars = [(place, datum.value) for place, datum in placed if datum.marked == marked]
            boxes = [((place - half, 0.0), (place + half, value)) for place, value in bars]
            canvas.boxes("bar marked" if marked else "bar series-0", boxes)
        scale.draw_rules(canvas, *limits)
        scale.draw_intervals(canvas, placed)
        _marks(canvas, placed)
        drawing.panels.append((group, canvas))
    return drawing


def draw_line(chart: Chart) -> Drawing:
    scale, groups = Scale(chart), _groups(chart)
    places = [float(datum.label) for datum in chart.data]
    span = min(places), max(places)
    spare = 0.03 * (span[1] - span[0]) or 1.0
    limits = span[0] - spare, span[1] + spare
    drawing, together = Drawing(), len(groups) <= SERIES
    for caption, lines in (
        [("", list(groups.values()))] if together else [(g, [d]) for g, d in groups.items()]
    ):
        canvas = _frame(scale, limits, span, all(place % 1 == 0 for place in places))
        for number, line in enumerate(lines):
            lows, highs = ([scale.at(at, scale.ends(datum)[side]) for at, datum in line] for side in (0, 1))
            canvas.lines(f"band series-{number}", [lows + highs[::-1]], closed=True)
            if len(line) == 1:
                scale.draw_intervals(canvas, line)
        scale.draw_rules(canvas, *limits)
        for number, line in enumerate(lines):
            points = [(place, datum.value) for place, datum in line]
            canvas.lines(f"curve series-{number}", [points])
            canvas.marks(f"point series-{number}", points[:: len(points) // _MOST_MARKERS + 1], number)
            _marks(canvas, line)
        drawing.panels.append((caption, canvas))
    if together:
        drawing.keys = [Key(f"curve series-{number}", group) for number, group in enumerate(groups) if group]
    drawing.keys += scale.keys("band")
    return drawing


def _groups(chart: Chart) -> dict[str, Placed]:
    groups: dict[str, Placed] = {datum.group: [] for datum in chart.data}
    for datum in sorted(chart.data, key=lambda datum: float(datum.label)):
        groups[datum.group].append((float(datum.label), datum))
    return groups


def _frame(scale: Scale, limits: Point, span: Point, whole: bool) -> Canvas:
    """A panel with both its axes. The numbers along the bottom keep within `span`."""
    canvas = Canvas(_HEIGHT, (32, 10, 40, scale.margin), limits, scale.limits)
    scale.draw_grid(canvas, *limits)
    bottom, labels = scale.limits[0], scale.chart.labels
    longest = max(width_of(f"{end:,.0f}") for end in span)
    ticks = ticks_over(*limits, whole=whole, bins=max(2, min(10, int(WIDTH / EM / (longest + 2.5)))))
    ticks = {tick: label for tick, label in ticks.items() if span[0] <= tick <= span[1]}
    ticks = ticks or {span[0]: f"{span[0]:,g}"}
    canvas.marks("axis", [(tick, bottom) for tick in ticks], "|", 6)
    for tick, label in ticks.items():
        canvas.text("tick", (tick, bottom), [label], "center", (0, -13))
    if labels:
        title = wrapped(labels, 0.8 * WIDTH / EM, 1)
        canvas.text("tick", (sum(limits) / 2, bottom), title, "center", (0, -30), labels)
    return canvas


def _marks(canvas: Canvas, placed: Sequence[tuple[float, Datum]]) -> None:
    canvas.marks("diamond", [(place, datum.value) for place, datum in placed if datum.marked], "D", 7)
