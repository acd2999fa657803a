"""A chart as the page shows it: panels of SVG, a legend, and the same numbers as a table."""

from __future__ import annotations

from dataclasses import dataclass, replace

from markupsafe import Markup

from feltwork.playtest.answers import Chart, Listing
from feltwork.playtest.page.bars import draw_bars
from feltwork.playtest.page.canvas import Drawing, Key, own_settings
from feltwork.playtest.page.curves import draw_histogram, draw_line, is_numbered
from feltwork.playtest.page.heat import draw_board, draw_matrix, is_on_board
from feltwork.playtest.page.scales import notation_of
from feltwork.playtest.page.text import finite


@dataclass(frozen=True)
class Plate:
    title: str
    panels: list[tuple[str, Markup]]
    keys: list[Key]
    note: str
    numbers: Listing


def plate_of(chart: Chart, identity: str) -> Plate:
    """`identity` is unique in the page."""
    drawn = replace(chart, data=[datum for datum in chart.data if finite(datum.value)])
    with own_settings():
        drawing = _draw(drawn)
        panels = [
            (
                caption,
                canvas.svg(f"{identity}-{number}", f"{chart.title}: {caption}" if caption else chart.title),
            )
            for number, (caption, canvas) in enumerate(drawing.panels)
        ]
    missing = len(chart.data) - len(drawn.data)
    note = f"{drawing.note} Not drawn, for want of a finite value: {missing:,}." if missing else drawing.note
    return Plate(chart.title, panels, drawing.keys, note.strip(), _numbers(chart))


def _draw(chart: Chart) -> Drawing:
    """Data that do not suit their shape can always be shown as bars."""
    if not chart.data:
        return Drawing(note="There is nothing to draw.")
    if chart.shape == "matrix":
        return draw_matrix(chart)
    if chart.shape == "board" and is_on_board(chart):
        return draw_board(chart)
    if chart.shape in ("histogram", "line") and is_numbered(chart):
        return draw_histogram(chart) if chart.shape == "histogram" else draw_line(chart)
    return draw_bars(chart)


def _numbers(chart: Chart) -> Listing:
    notation, data = notation_of(chart), chart.data
    columns = [
        (chart.labels or "Name", [datum.label for datum in data]),
        ("Column" if chart.shape == "matrix" else "Series", [datum.group for datum in data]),
        (chart.values or "Value", [notation(datum.value) for datum in data]),
        ("95% interval", [notation.interval(datum.low, datum.high) for datum in data]),
        ("In a finding", ["yes" if datum.marked else "" for datum in data]),
    ]
    columns = [(heading, cells) for heading, cells in columns if any(cells)]
    rows: list[list[str | int]] = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]
    return Listing(chart.title, [heading for heading, _ in columns], rows)
