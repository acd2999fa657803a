"""What the layout engine gives to the back ends: marks in millimetres, with y down, and problems."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from feltwork.formats.faces.colours import WHITE, Colour

if TYPE_CHECKING:
    from feltwork.formats.faces.fonts import Font
    from feltwork.formats.faces.images import CheckedImage

POINT = 25.4 / 72
# How far along its tangent a Bézier curve's handle lies, for a quarter of a circle.
_HANDLE = 0.5522847498

Step = tuple[Literal["M", "L", "C", "Z"], tuple[float, ...]]
Outline = tuple[Step, ...]
ProblemKind = Literal["overflow", "glyph", "column", "colour", "image", "resolution", "font", "face", "size"]


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def grown(self, margin: float) -> Area:
        return Area(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


class Figure(NamedTuple):
    outline: Outline
    fill: Colour | None = None
    stroke: Colour | None = None
    thickness: float = 0.3


class Run(NamedTuple):
    """Text in one font, from a point on its baseline. `size` is an em, in millimetres."""

    text: str
    font: Font
    size: float
    x: float
    y: float
    colour: Colour


class Picture(NamedTuple):
    image: CheckedImage
    area: Area
    clip: Outline = ()


class Turned(NamedTuple):
    """Marks turned clockwise about a point."""

    degrees: float
    x: float
    y: float
    marks: tuple[Mark, ...]


Mark = Figure | Run | Picture | Turned


@dataclass(frozen=True)
class Problem:
    """Something that will not print as meant. `element` counts from 0, and is None for the whole face."""

    kind: ProblemKind
    reason: str
    card: str = ""
    sheet: str = ""
    row: int | None = None
    face: str = ""
    element: int | None = None

    def __str__(self) -> str:
        place = [
            self.sheet,
            f"row {self.row}" if self.row is not None else "",
            repr(self.card[:60]) if self.card else "",
            f"face {self.face!r}" if self.face else "",
            f"element {self.element + 1}" if self.element is not None else "",
        ]
        return f"{', '.join(filter(None, place))}: {self.reason}" if any(place) else self.reason

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"text": str(self)}


@dataclass
class Drawing:
    """The background, and marks at the edge, reach `bleed` beyond the width and height."""

    width: float
    height: float
    background: Colour = WHITE
    marks: list[Mark] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    title: str = ""
    bleed: float = 0

    @property
    def area(self) -> Area:
        return Area(0, 0, self.width, self.height)


def polyline(*points: tuple[float, float], closed: bool = False) -> Outline:
    steps: list[Step] = [("L" if index else "M", point) for index, point in enumerate(points)]
    return (*steps, ("Z", ())) if closed else tuple(steps)


def rectangle(area: Area, radius: float = 0) -> Outline:
    radius = min(radius, area.width / 2, area.height / 2)
    if radius:
        return _rounded(area, radius, radius)
    x, y, width, height = area
    return polyline((x, y), (x + width, y), (x + width, y + height), (x, y + height), closed=True)


def ellipse(area: Area) -> Outline:
    return _rounded(area, area.width / 2, area.height / 2)


def _rounded(area: Area, across: float, down: float) -> Outline:
    left, top, right, bottom = area.x, area.y, area.x + area.width, area.y + area.height
    near_x, near_y = across * (1 - _HANDLE), down * (1 - _HANDLE)
    return (
        ("M", (left + across, top)),
        ("L", (right - across, top)),
        ("C", (right - near_x, top, right, top + near_y, right, top + down)),
        ("L", (right, bottom - down)),
        ("C", (right, bottom - near_y, right - near_x, bottom, right - across, bottom)),
        ("L", (left + across, bottom)),
        ("C", (left + near_x, bottom, left, bottom - near_y, left, bottom - down)),
        ("L", (left, top + down)),
        ("C", (left, top + near_y, left + near_x, top, left + across, top)),
        ("Z", ()),
    )
