"""Short ways to make the marks of pieces, boards and page furniture."""

from __future__ import annotations

from feltwork.formats.faces import Drawing, Problem
from feltwork.formats.faces.colours import BLACK, GREY, WHITE, Colour, accent_for, read_colour
from feltwork.formats.faces.drawing import Area, Figure, Mark, Outline, ellipse, polyline
from feltwork.formats.faces.fonts import built_in_font
from feltwork.formats.faces.typesetting import Style, set_text

CLEAR, INK, PALE = Colour(0, 0, 0, 0), Colour(29, 32, 38), Colour(236, 238, 241)
Place = tuple[float, float]


def blank(width: float, height: float, title: str = "") -> Drawing:
    return Drawing(width, height, CLEAR, title=title, bleed=0.5)


def words(
    text: str, area: Area, size: float, colour: Colour = INK, *, bold: bool = False, align: str = "centre"
) -> list[Mark]:
    return set_text(
        [text[:500]], area, Style(built_in_font("sans", bold), colour, size, 3, align, "middle")
    ).marks


def write(
    drawing: Drawing, text: str, area: Area, size: float, colour: Colour = INK, bold: bool = True
) -> None:
    """Put the game's own text on a piece, and report what cannot be shown."""
    setting = set_text(
        [text[:2000]], area, Style(built_in_font("sans", bold), colour, size, 4, "centre", "middle")
    )
    drawing.marks += setting.marks
    if not setting.fits:
        drawing.problems.append(Problem("overflow", f"{text[:30]!r} does not fit at 4 pt.", drawing.title))
    if setting.lacking:
        drawing.problems.append(Problem("glyph", f"the font lacks {setting.lacking[:10]!r}.", drawing.title))


def line(start: Place, end: Place, thickness: float = 0.15, colour: Colour = BLACK) -> Figure:
    return Figure(polyline(start, end), None, colour, thickness)


def around(centre: Place, width: float, height: float | None = None) -> Area:
    height = width if height is None else height
    return Area(centre[0] - width / 2, centre[1] - height / 2, width, height)


def circle(centre: Place, diameter: float) -> Outline:
    return ellipse(around(centre, diameter))


def cutting_line(outline: Outline) -> Figure:
    return Figure(outline, None, GREY, 0.2)


def colour_of(name: str, otherwise: str = "") -> Colour:
    """A named colour, or else one that is always the same for the other word."""
    return read_colour(name, {}) or read_colour(accent_for(otherwise or name), {}) or GREY


def ink_on(colour: Colour) -> Colour:
    return INK if colour.is_light else WHITE
