"""Heat maps: a matrix of named rows and columns, and a board laid out by its points."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from feltwork.playtest.answers import Chart, Datum
from feltwork.playtest.page.canvas import EM, LINE, WIDTH, Canvas, Drawing, Key
from feltwork.playtest.page.scales import notation_of
from feltwork.playtest.page.text import Notation, finite, is_whole, spread_of, width_of, wrapped

_POINT = re.compile(r"([a-z]{1,2})([0-9]{1,3})")
_FILES = [*ascii_lowercase, *(first + second for first in ascii_lowercase for second in ascii_lowercase)]
_LEVELS = 4
"""Shades on each side of the reference, as in charts.css."""
_MOST_COLUMNS, _MOST_ROWS = 8, 16
_LONGEST_NAME = 9.5
_SMALL = 8.5
"""The size of small text, as in charts.css."""

Cells = Mapping[tuple[int, int], Datum]


class _Shades:
    """Two hues about the reference if the cells are numbered. Else one, which reads the same in grey."""

    def __init__(self, chart: Chart, numbered: bool = True) -> None:
        values = [datum.value for datum in chart.data]
        self.chart, self.notation = chart, notation_of(chart)
        self.two_sided = numbered and finite(chart.reference)
        self.origin = chart.reference if numbered and finite(chart.reference) else min(values)
        self.reach = max(abs(value - self.origin) for value in values)
        if self.two_sided:
            # The deepest shade is kept for more than noise.
            spreads = sorted(spread_of(datum.low, datum.high) for datum in chart.data)
            self.reach = max([self.reach, *filter(finite, [spreads[len(spreads) // 2]])])

    def style(self, value: float) -> str:
        level = round(_LEVELS * (value - self.origin) / self.reach) if self.reach else 0
        return f"{'below' if level < 0 else 'above'}-{abs(level)}"

    def is_clear(self, datum: Datum) -> bool:
        return self.two_sided and (
            (finite(datum.low) and datum.low > self.origin)
            or (finite(datum.high) and datum.high < self.origin)
        )

    def keys(self) -> list[Key]:
        shares = ([-1, -0.5, 0, 0.5, 1] if self.two_sided else [0, 0.25, 0.5, 0.75, 1]) if self.reach else [0]
        values = [self.origin + share * self.reach for share in shares]
        if self.chart.percent and all(0 <= datum.value <= 1 for datum in self.chart.data) and self.origin:
            values = [value for value in values if -1e-9 <= value <= 1 + 1e-9]
        keys = [Key(f"cell {self.style(value)}", self.notation(value)) for value in values]
        keys = [Key("", self.chart.values)] * bool(self.chart.values) + keys
        return keys + [Key("outline", "Named in a finding")] * any(datum.marked for datum in self.chart.data)

    def note(self) -> str:
        if not any(map(self.is_clear, self.chart.data)):
            unclear = self.two_sided and all(datum.low is not None for datum in self.chart.data)
            return f"Every interval includes {self.notation(self.origin)}." if unclear else ""
        return f"Bold and underlined: the interval lies wholly to one side of {self.notation(self.origin)}."

    def draw(self, canvas: Canvas, cells: Cells, width: float, height: float) -> None:
        """Each cell says as much as it has room for."""
        across, up = (0.5 - min(0.06, 1 / size) for size in (width, height))
        styles: dict[str, list[tuple[int, int]]] = {}
        for at, datum in cells.items():
            styles.setdefault(f"cell {self.style(datum.value)}", []).append(at)
        styles["outline"] = [at for at, datum in cells.items() if datum.marked]
        for style, places in styles.items():
            canvas.boxes(style, (((x - across, y - up), (x + across, y + up)) for x, y in places))
        figures, small = self.figures(cells, width)
        ranges = {
            at: self.notation.interval(datum.low, datum.high).replace("%", "")
            for at, datum in cells.items()
            if finite(datum.low) and finite(datum.high)
        }
        roomy = height >= 30 and _fit(list(ranges.values()), _SMALL, width)
        for at, figure in figures.items():
            datum, ranged = cells[at], roomy and at in ranges
            style = "figure" + " small" * small + " clear" * self.is_clear(datum)
            tip = f"{datum.label} {datum.group}".strip() + f": {self.notation(datum.value)}"
            canvas.text(style, at, [figure], "center", (0, 6 if ranged else small), tip)
            if ranged:
                canvas.text("figure small", at, [ranges[at]], "center", (0, -7))

    def figures(self, cells: Cells, width: float) -> tuple[dict[tuple[int, int], str], bool]:
        """The fullest form of the values that fits, if any does, and whether it must be small."""
        brief = Notation(self.chart.percent, max(0, self.notation.decimals - 1))
        for size, notation, sign in ((EM, self.notation, "%"), (EM, brief, "%"), (_SMALL, brief, "")):
            figures = {at: notation(datum.value).replace("%", sign) for at, datum in cells.items()}
            if _fit(list(figures.values()), size, width):
                return figures, size == _SMALL
        return {}, False


def _fit(texts: Sequence[str], size: float, width: float) -> bool:
    return all(size * width_of(text) <= width - 3 for text in texts)


def is_on_board(chart: Chart) -> bool:
    labels = {datum.label for datum in chart.data}
    return len(labels) == len(chart.data) and all(map(_POINT.fullmatch, labels))


def draw_board(chart: Chart) -> Drawing:
    """From a1, at the bottom left, to its corner or else the furthest point that has a value."""
    points = {
        (found[1], int(found[2])): datum for datum in chart.data if (found := _POINT.fullmatch(datum.label))
    }
    corner = _POINT.fullmatch(chart.corner)
    reach = [*points, *([(corner[1], int(corner[2]))] if corner else [])]
    used = {file for file, _ in reach}
    files = _FILES[: max(map(_FILES.index, used)) + 1]
    if not corner and "i" not in used and {"h", "j"} <= used:
        files.remove("i")  # As on a Go board.
    ranks = range(min(1, *(rank for _, rank in points)), max(rank for _, rank in reach) + 1)
    cells = {(files.index(file), rank): datum for (file, rank), datum in points.items()}
    size = min(80, (WIDTH - 30) / max(len(files), len(ranks)))
    left, right, bottom, top = -0.5, len(files) - 0.5, ranks[0] - 0.5, ranks[-1] + 0.5
    margins = (4, WIDTH - 26 - size * len(files), 22, 26)
    canvas = Canvas(round(size * len(ranks)) + 26, margins, (left, right), (bottom, top))
    stride = math.ceil(16 / size)
    if stride <= 2:
        canvas.lines("grid", ([(x - 0.5, bottom), (x - 0.5, top)] for x in range(1, len(files))))
        canvas.lines("grid", ([(left, y - 0.5), (right, y - 0.5)] for y in ranks[1:]))
    canvas.boxes("grid", [((left, bottom), (right, top))])
    shades = _Shades(chart, numbered=bool(_Shades(chart).figures(cells, size)[0]))
    shades.draw(canvas, cells, size, size)
    for x in range(0, len(files), stride):
        canvas.text("tick", (x, bottom), [files[x]], "center", (0, -11))
    for y in ranks[::stride]:
        canvas.text("tick", (left, y), [str(y)], "right", (-6, 0))
    blank = "A blank point has no figure." if len(cells) < len(files) * len(ranks) else ""
    return Drawing([("", canvas)], shades.keys(), f"{shades.note()} {blank}".strip())


def draw_matrix(chart: Chart) -> Drawing:
    """A large one is cut into blocks, a panel for each."""
    rows = list(dict.fromkeys(datum.label for datum in chart.data))
    columns = list(dict.fromkeys(datum.group for datum in chart.data))
    # Where rows and columns name the same things, one order leaves the diagonal blank.
    order = {name: number for number, name in enumerate(dict.fromkeys([*rows, *columns]))}
    columns.sort(key=order.__getitem__)
    across, down = _blocks(columns, _MOST_COLUMNS), _blocks(rows, _MOST_ROWS)
    left = EM * min(_LONGEST_NAME, max(map(width_of, rows)) + 2) + 10
    width = min(90, (WIDTH - left - 2) / len(across[0]))
    heads = {name: wrapped(name, width / EM - 0.4, 3) for name in columns}
    names = {name: name for name in rows}
    shades = _Shades(chart)
    drawing = Drawing(keys=shades.keys(), note=shades.note())
    if any(not is_whole(name, lines) for name, lines in heads.items()):
        heads = {name: [str(order[name] + 1)] for name in columns}
        names = {name: f"{order[name] + 1}. {name}" for name in rows}
        drawing.keys += [Key("", f"{order[name] + 1}. {name}") for name in columns if name not in names]
    data = {(datum.label, datum.group): datum for datum in chart.data}
    top = LINE * max(map(len, heads.values())) + 8
    height = 38 if len(down[0]) <= _MOST_COLUMNS else 29
    for some_rows, some_columns in ((block, other) for block in down for other in across):
        cells = {
            (x, y): data[row, column]
            for y, row in enumerate(some_rows)
            for x, column in enumerate(some_columns)
            if (row, column) in data
        }
        margins = (top, WIDTH - left - width * len(some_columns), 4, left)
        limits = (-0.5, len(some_columns) - 0.5), (len(some_rows) - 0.5, -0.5)
        canvas = Canvas(top + height * len(some_rows) + 4, margins, *limits)
        shades.draw(canvas, cells, width, height)
        for x, name in enumerate(some_columns):
            canvas.text("name", (x, -0.5), heads[name], "center", (0, 4 + LINE * len(heads[name]) / 2), name)
        for y, name in enumerate(some_rows):
            canvas.text("name", (-0.5, y), wrapped(names[name], (left - 10) / EM), "right", (-7, 0), name)
        drawing.panels.append(("", canvas))
    return drawing


def _blocks(names: Sequence[str], most: int) -> list[Sequence[str]]:
    size = math.ceil(len(names) / math.ceil(len(names) / most))
    return [names[start : start + size] for start in range(0, len(names), size)]
