"""Bar charts: upright if the bars are few, otherwise in rows, over as many panels as they need."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from feltwork.playtest.answers import Chart, Datum
from feltwork.playtest.page.canvas import EM, LINE, SERIES, WIDTH, Canvas, Drawing, Key, Point
from feltwork.playtest.page.scales import Scale
from feltwork.playtest.page.text import is_whole, width_of, wrapped

_MOST_UPRIGHT = 9
_MOST_ROWS = 30
_HEIGHT = 210
_ROW, _ROOMY_ROW = 16, 22
_LONGEST_NAME = 13
"""In ems. It leaves the bars about half of the panel."""
_MARK = "◆ "
_BOLD = 1.08

Cluster = list[Datum]
"""The bars that share a label."""


def draw_bars(chart: Chart) -> Drawing:
    groups: dict[str, list[Datum]] = {}
    for datum in chart.data:
        groups.setdefault(datum.group, []).append(datum)
    labels = {frozenset(datum.label for datum in data) for data in groups.values()}
    # Groups with different labels, such as the seats of different tables, compare only within themselves.
    apart = len(groups) > SERIES or len(labels) > 1
    series = {group: 0 if apart else number for number, group in enumerate(groups)}
    parts = (
        {group: _clusters(data) for group, data in groups.items()} if apart else {"": _clusters(chart.data)}
    )
    upright = not apart and all(_fits_upright(clusters) for clusters in parts.values())
    scale, drawing = Scale(chart, upright), Drawing()
    sides = _sides(scale)
    for group, clusters in parts.items():
        if upright:
            drawing.panels.append((group, _columns(clusters, series, scale)))
            continue
        panels = math.ceil(len(clusters) / (_MOST_ROWS // max(map(len, clusters))))
        size = math.ceil(len(clusters) / panels)
        for start in range(0, len(clusters), size):
            shown = clusters[start : start + size]
            span = f"{start + 1:,} to {start + len(shown):,} of {len(clusters):,}" if panels > 1 else ""
            drawing.panels.append(
                (": ".join(filter(None, [group, span])), _rows(shown, series, scale, sides))
            )
    if not apart:
        styles = [f"series-{number}" for number in series.values()] if len(series) > 1 else [""]
        drawing.keys = [Key(styles[number], group) for group, number in series.items() if group]
    drawing.keys += scale.keys()
    return drawing


def _clusters(data: Sequence[Datum]) -> list[Cluster]:
    """Two cards of one name stay two bars."""
    seen: Counter[tuple[str, str]] = Counter()
    clusters: dict[tuple[str, int], Cluster] = {}
    for datum in data:
        seen[datum.label, datum.group] += 1
        clusters.setdefault((datum.label, seen[datum.label, datum.group]), []).append(datum)
    return list(clusters.values())


def _name(cluster: Cluster, ems: float) -> tuple[str, list[str]]:
    """Its style, and its lines."""
    if any(datum.marked for datum in cluster):
        return "name marked", wrapped(_MARK + cluster[0].label, ems / _BOLD)
    return "name", wrapped(cluster[0].label, ems)


def _room(clusters: Sequence[Cluster]) -> float:
    return (WIDTH - 50) / len(clusters) / EM - 0.5


def _fits_upright(clusters: Sequence[Cluster]) -> bool:
    """Whether the bars are few, and no word of a name would be broken or lost."""
    return 1 < sum(map(len, clusters)) <= _MOST_UPRIGHT and all(
        is_whole(cluster[0].label, [line.removeprefix(_MARK) for line in _name(cluster, _room(clusters))[1]])
        for cluster in clusters
    )


def _columns(clusters: Sequence[Cluster], series: dict[str, int], scale: Scale) -> Canvas:
    names = [_name(cluster, _room(clusters)) for cluster in clusters]
    depth = LINE * max(len(lines) for _, lines in names)
    start, end = -0.5, len(clusters) - 0.5
    canvas = Canvas(_HEIGHT + depth, (32, 4, depth + 12, scale.margin), (start, end), scale.limits)
    thickness = min(0.76 / max(map(len, clusters)), 0.16 * len(clusters))
    placed = [
        (place + thickness * (number - (len(cluster) - 1) / 2), datum)
        for place, cluster in enumerate(clusters)
        for number, datum in enumerate(cluster)
    ]
    scale.draw_grid(canvas, start, end)
    _bars(canvas, placed, thickness * 0.92, series, scale)
    scale.draw_rules(canvas, start, end)
    for middle, (style, lines) in enumerate(names):
        canvas.text(style, (middle, scale.limits[0]), lines, "center", (0, -7 - LINE * len(lines) / 2))
    for place, datum in placed:
        top = max(0.0, datum.value, scale.ends(datum)[1])
        canvas.text("value", scale.at(place, top), [scale.notation(datum.value)], "center", (0, 10))
    return canvas


def _sides(scale: Scale) -> Point:
    """The room for names and for values. It is the same in every panel, so that their bars compare."""
    data = scale.chart.data
    longest = max(width_of(line) for datum in data for line in _name([datum], _LONGEST_NAME)[1])
    widest = max(width_of(scale.notation(datum.value)) for datum in data)
    return max(EM * _BOLD * longest + 12, scale.margin / 2), EM * widest + 12


def _rows(clusters: Sequence[Cluster], series: dict[str, int], scale: Scale, sides: Point) -> Canvas:
    names = [_name(cluster, _LONGEST_NAME) for cluster in clusters]
    placed: list[tuple[float, Datum]] = []
    middles, depth = [], 2.0
    row = _ROOMY_ROW if len(scale.chart.data) <= _MOST_ROWS // 2 else _ROW
    for cluster, (_, lines) in zip(clusters, names, strict=True):
        height = max(row * len(cluster) + 8 * (len(cluster) > 1), LINE * len(lines) + 4)
        middles.append(middle := depth + height / 2)
        placed += [(middle + row * (at - (len(cluster) - 1) / 2), each) for at, each in enumerate(cluster)]
        depth += height
    left, right = sides
    canvas = Canvas(round(depth) + 40, (2, right, 38, left), scale.limits, (depth, 0))
    scale.draw_grid(canvas, depth, 0)
    _bars(canvas, placed, 0.72 * row, series, scale)
    scale.draw_rules(canvas, depth, 0)
    for middle, cluster, (style, lines) in zip(middles, clusters, names, strict=True):
        canvas.text(style, (scale.limits[0], middle), lines, "right", (-8, 0), cluster[0].label)
    for place, datum in placed:
        style = "value marked" if datum.marked else "value"
        canvas.text(style, (scale.limits[1], place), [scale.notation(datum.value)], "right", (right - 1, 0))
    return canvas


def _bars(
    canvas: Canvas,
    placed: Sequence[tuple[float, Datum]],
    thickness: float,
    series: dict[str, int],
    scale: Scale,
) -> None:
    several = any(series.values())
    styles: dict[str, list[tuple[float, Datum]]] = {}
    for place, datum in placed:
        # Among several series a marked bar keeps its colour, and is outlined.
        mark = (" outlined" if several else " marked") if datum.marked else ""
        styles.setdefault(f"bar series-{series[datum.group]}{mark}", []).append((place, datum))
    half = thickness / 2
    for style, bars in styles.items():
        canvas.boxes(style, ((scale.at(at - half, 0), scale.at(at + half, bar.value)) for at, bar in bars))
    scale.draw_intervals(canvas, placed)
    for group, number in series.items() if several else ():
        tips = [scale.at(place, datum.value) for place, datum in placed if datum.group == group]
        canvas.marks("tip", tips, number)
