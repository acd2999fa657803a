"""The layout engine: a face and a card, to marks and problems. It raises nothing for what a card holds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from feltwork.errors import suggestion
from feltwork.formats.faces import schema
from feltwork.formats.faces.colours import BLACK, GREY, WHITE, Colour, read_colour
from feltwork.formats.faces.columns import LONGEST_TEXT, CardText, fill
from feltwork.formats.faces.drawing import (
    Area,
    Drawing,
    Figure,
    Mark,
    Picture,
    Problem,
    ProblemKind,
    Run,
    Turned,
    ellipse,
    polyline,
    rectangle,
)
from feltwork.formats.faces.files import AssetError
from feltwork.formats.faces.fonts import Font, built_in_font, load_font
from feltwork.formats.faces.images import CheckedImage, load_image, names_an_image
from feltwork.formats.faces.typesetting import Style, set_text

LEAST_DPI = 150
# An element this near to the card's edge is meant to reach it.
_AT_EDGE = 0.55
_ICON = re.compile(r"(\[[^\[\]\n]{1,300}\])")


def lay_out(
    face: schema.Face, card: CardText, folder: Path | None = None, *, key: str = "", bleed: float = 0
) -> Drawing:
    """Images and fonts come from `folder`. `key` names the face in problems."""
    return _Layout(face, card, folder, key, bleed).draw()


class _Layout:
    def __init__(
        self, face: schema.Face, card: CardText, folder: Path | None, key: str, bleed: float
    ) -> None:
        self.face, self.card, self.folder, self.key = face, card, folder, key
        self.drawing = Drawing(*face.millimetres, title=card.name, bleed=bleed)
        self.icons = {name.casefold(): icon for name, icon in face.icons.items()}
        self.index: int | None = None
        self.reported: set[tuple[int | None, str]] = set()

    def draw(self) -> Drawing:
        self.drawing.background = self.colour(self.face.background) or WHITE
        for index, element in enumerate(self.face.elements):
            self.index = index
            if element.when and not self.column(element.when.strip("{} ")).strip():
                continue
            x, y, width, height = area = Area(element.x, element.y, element.width, element.height)
            marks = self.marks(element, area)
            if element.rotation:
                marks = [Turned(element.rotation, x + width / 2, y + height / 2, tuple(marks))]
            self.drawing.marks += marks
        return self.drawing

    def marks(self, element: schema.Element, area: Area) -> list[Mark]:
        match element:
            case schema.Text():
                return self.text(element, area)
            case schema.Image():
                return self.image(element, area)
            case schema.Line():
                ends = polyline((area.x, area.y), (area.x + area.width, area.y + area.height))
                return [Figure(ends, None, self.colour(element.stroke), element.thickness)]
        paint = self.colour(element.fill), self.colour(element.stroke), element.thickness
        if isinstance(element, schema.Ellipse):
            return [Figure(ellipse(area), *paint)]
        bled = self.bled(element, area)
        under: list[Mark] = [Figure(rectangle(bled), paint[0])] if bled != area else []
        if under and not paint[1]:
            return under
        return [*under, Figure(rectangle(area, element.radius), None if under else paint[0], *paint[1:])]

    def text(self, element: schema.Text, area: Area) -> list[Mark]:
        text = fill(element.text, self.column).strip()
        if not text:
            return []
        least = min(element.size, element.least_size or element.size)
        colour = self.colour(element.colour) or BLACK
        style = Style(
            self.font(element), colour, element.size, least, element.align, element.vertical, element.wrap
        )
        setting = set_text(self.with_icons(text), area, style)
        if not setting.fits or len(text) >= LONGEST_TEXT:
            start = text if len(text) <= 30 else text[:30] + "…"
            self.report("overflow", f"{start!r} does not fit at {least:g} pt.")
        elif not element.rotation and not self.is_on_card(setting.marks):
            self.report("overflow", f"{text[:30]!r} runs off the card.")
        if setting.lacking:
            listed = ", ".join(f"{letter!r} (U+{ord(letter):04X})" for letter in setting.lacking[:5])
            more = f" and {len(setting.lacking) - 5} more" if len(setting.lacking) > 5 else ""
            self.report("glyph", f"the font {element.font or self.face.font!r} lacks {listed}{more}.")
        if setting.unshaped:
            self.report("glyph", "letters are set one by one from the left, which is wrong for this script.")
        return setting.marks

    def is_on_card(self, marks: list[Mark]) -> bool:
        return all(
            -0.1 <= run.x <= self.drawing.width + 0.1 - run.font.width(run.text.rstrip()) * run.size
            and 0.7 * run.size <= run.y <= self.drawing.height
            for run in marks
            if isinstance(run, Run)
        )

    def with_icons(self, text: str) -> Iterator[str | CheckedImage]:
        for index, part in enumerate(_ICON.split(text)):
            icon = self.icons.get(part[1:-1].casefold()) if index % 2 else None
            if icon is None:
                yield part
            elif names_an_image(icon):
                yield self.load(icon) or part
            else:
                yield icon

    def image(self, element: schema.Image, area: Area) -> list[Mark]:
        name = fill(element.image, self.column).strip()
        if not name:
            return []
        image = self.load(name)
        if image is None:
            style = Style(built_in_font(), GREY, 7, 4, "centre", "middle")
            frame = Figure(rectangle(area, element.radius), Colour(242, 242, 240), GREY, 0.15)
            return [frame, *set_text([name[:120]], area, style).marks]
        placed = _fitted(image, area, element.fit)
        if (dpi := image.width / placed.width * 25.4) < LEAST_DPI - 0.5:
            needed = round(placed.width / 25.4 * LEAST_DPI)
            self.report(
                "resolution", f"{name!r} prints at {dpi:.0f} dpi. Make it {needed} pixels wide or more."
            )
        marks: list[Mark] = [Picture(image, placed, rectangle(area, element.radius))]
        if element.fit == "cover" and (bled := self.bled(element, area)) != area:
            # A larger copy fills only the bleed, so that the card itself is cropped as it is without one.
            inside = rectangle(area.grown(-0.05))
            hole = polyline(*((x, y) for _, (x, y) in reversed(inside[:-1])), closed=True)
            marks.insert(0, Picture(image, _fitted(image, bled, "cover"), rectangle(bled) + hole))
        return marks

    def bled(self, element: schema.Box | schema.Image, area: Area) -> Area:
        """The area, carried into the bleed on each side where it reaches the card's edge."""
        bleed, width, height = self.drawing.bleed, self.drawing.width, self.drawing.height
        if not bleed or element.rotation or element.radius:
            return area
        left, top = (min(side, -bleed) if side < _AT_EDGE else side for side in (area.x, area.y))
        right, bottom = (
            max(side, edge + bleed) if side > edge - _AT_EDGE else side
            for side, edge in ((area.x + area.width, width), (area.y + area.height, height))
        )
        same = (left, top, right, bottom) == (area.x, area.y, area.x + area.width, area.y + area.height)
        return area if same else Area(left, top, right - left, bottom - top)

    def column(self, name: str) -> str:
        text = self.card.get(name)
        if text is None and (self.index, name) not in self.reported:
            self.reported.add((self.index, name))
            self.report("column", f"there is no column {name!r}.{suggestion(name, self.card.columns)}")
        return text or ""

    def colour(self, template: str) -> Colour | None:
        text = fill(template, self.column).strip()
        colour = read_colour(text, self.face.colours) if text else None
        if text and colour is None:
            self.report("colour", schema.not_a_colour(text, self.face.colours))
            return GREY
        return colour

    def font(self, element: schema.Text) -> Font:
        name = element.font or self.face.font or "sans"
        for bold, italic in ((element.bold, element.italic), (False, False)):
            try:
                return load_font(self.folder, name, bold, italic)
            except AssetError as error:
                self.report("font", str(error))
        return built_in_font("sans", element.bold, element.italic)

    def load(self, name: str) -> CheckedImage | None:
        try:
            return load_image(self.folder, name)
        except AssetError as error:
            self.report("image", str(error))
            return None

    def report(self, kind: ProblemKind, reason: str) -> None:
        if (self.index, reason) not in self.reported:
            self.reported.add((self.index, reason))
            card = self.card
            problem = Problem(kind, reason, card.name, card.sheet, card.row, self.key, self.index)
            self.drawing.problems.append(problem)


def _fitted(image: CheckedImage, area: Area, fit: str) -> Area:
    scale = (max if fit == "cover" else min)(area.width / image.width, area.height / image.height)
    width, height = image.width * scale, image.height * scale
    return Area(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
