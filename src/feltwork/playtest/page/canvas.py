"""One panel of a chart, laid out by Matplotlib and left for the page's style sheet to paint.

Matplotlib never sees a name: it places a stand-in, and the name goes into the finished SVG as text.
So nothing is read as mathematics, and the browser finds the fonts for any script.
"""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.etree import ElementTree

import matplotlib
from markupsafe import Markup
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, BboxTransform, Transform

from feltwork.playtest.page.text import visible

WIDTH = 380
"""Of every panel. One fills a phone and two fill a sheet of paper, both with text near its natural size."""
EM = 11.5
"""The size of a panel's text, as in charts.css."""
LINE = 13
SERIES = 5
"""How many series the style sheet tells apart."""
_MARKERS = "os^vP"
_NEEDLESS_DECIMALS = re.compile(r"(\.\d\d)\d+")

Point = tuple[float, float]


class Key(NamedTuple):
    """An entry of a legend: the style of its sample, and what that stands for."""

    style: str
    text: str


@dataclass
class Drawing:
    panels: list[tuple[str, Canvas]] = field(default_factory=list)
    """Each with a caption, which may be empty. A panel is small enough never to be split between pages."""
    keys: list[Key] = field(default_factory=list)
    note: str = ""


class _Part(NamedTuple):
    style: str
    text: str | None = None
    tip: str = ""


@contextmanager
def own_settings() -> Iterator[None]:
    """Keeps the user's own Matplotlib settings out of the page, and ours out of their plots."""
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "page", "path.simplify": False})
        yield


class Canvas:
    """Points are in the data's units, and margins and shifts in the panel's. `style` names CSS classes."""

    def __init__(self, height: float, margins: tuple[float, float, float, float], x: Point, y: Point) -> None:
        """The margins run clockwise from the top."""
        top, right, bottom, left = margins
        self._height = height
        # Axes would cost five times as much as all the rest, and their ticks are not wanted.
        self._figure = Figure(figsize=(WIDTH / 72, height / 72), dpi=72, frameon=False)
        frame = Bbox.from_extents(left, bottom, WIDTH - right, height - top)
        self._transform = BboxTransform(Bbox.from_extents(x[0], y[0], x[1], y[1]), frame)
        self._parts: list[_Part] = []

    def lines(self, style: str, lines: Iterable[Sequence[Point]], closed: bool = False) -> None:
        paths = [Path([*line, line[0]] if closed else line, closed=closed) for line in lines if line]
        if paths:
            self._add(PathPatch(Path.make_compound_path(*paths)), _Part(style))

    def boxes(self, style: str, corners: Iterable[tuple[Point, Point]]) -> None:
        self.lines(style, ([one, (two[0], one[1]), two, (one[0], two[1])] for one, two in corners), True)

    def marks(self, style: str, points: Sequence[Point], shape: int | str, size: float = 6) -> None:
        """The shape is a series' number, or one of Matplotlib's markers."""
        marker: Any = _MARKERS[shape % SERIES] if isinstance(shape, int) else shape
        if points:
            xs, ys = zip(*points, strict=True)
            self._add(Line2D(xs, ys, linestyle="", marker=marker, markersize=size), _Part(style))

    def text(
        self, style: str, at: Point, lines: Sequence[str], align: Any, shift: Point = (0, 0), tip: str = ""
    ) -> None:
        """Lines that are centred, up and down, on the point. The tip shows under the pointer."""
        for number, line in enumerate(lines):
            rise = shift[1] + LINE * ((len(lines) - 1) / 2 - number) - 0.34 * EM
            moved = self._transform + Affine2D().translate(shift[0], rise)
            self._add(Text(*at, "x", horizontalalignment=align), _Part(style, line, tip), moved)

    def _add(self, artist: Artist, part: _Part, transform: Transform | None = None) -> None:
        artist.set_gid(f"part-{len(self._parts)}")
        artist.set_transform(transform or self._transform)
        artist.set_zorder(0)
        self._figure.add_artist(artist)
        self._parts.append(part)

    def svg(self, identity: str, name: str) -> Markup:
        """The panel as an element of a page, in which `identity` is unique and `name` is read aloud."""
        written = io.StringIO()
        FigureCanvasSVG(self._figure).print_svg(written)  # type: ignore[no-untyped-call]
        box = f"0 0 {WIDTH} {self._height:.0f}"
        root = ElementTree.Element("svg", {"viewBox": box, "role": "img", "aria-label": visible(name)})
        for group in ElementTree.fromstring(written.getvalue()).iterfind(".//{*}g[@id]"):
            kind, _, number = group.attrib["id"].partition("-")
            if kind == "part":
                root.append(_restyled(group, self._parts[int(number)], identity))
        return Markup(ElementTree.tostring(root, encoding="unicode"))


def _restyled(group: ElementTree.Element, part: _Part, identity: str) -> ElementTree.Element:
    """Only the geometry is kept: the page's security policy allows no style attribute."""
    for element in group.iter():
        element.tag, element.text, element.tail = element.tag.rpartition("}")[2], None, None
        old, element.attrib = element.attrib, {}
        for name, value in old.items():
            if name in ("d", "x", "y"):
                element.set(name, " ".join(_NEEDLESS_DECIMALS.sub(r"\1", value).split()))
            elif name.endswith("href"):
                element.set("href", f"#{identity}-{value[1:]}")
            elif name == "id" and element is not group:
                element.set("id", f"{identity}-{value}")
            elif name == "style" and (anchor := re.search(r"text-anchor: (\w+)", value)):
                element.set("text-anchor", anchor[1])
    if part.text is not None:
        group = next(group.iter("text"))
        group.text = visible(part.text)
        if part.tip not in part.text:
            ElementTree.SubElement(group, "title").text = visible(part.tip)
    group.set("class", part.style)
    return group
