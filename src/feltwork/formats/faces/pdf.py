"""Drawings on the pages of a PDF, and as pixels, which are that PDF rendered."""

from __future__ import annotations

import hashlib
import io
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from feltwork.formats.faces.colours import Colour
from feltwork.formats.faces.drawing import (
    POINT,
    Area,
    Drawing,
    Figure,
    Mark,
    Outline,
    Picture,
    Run,
    Turned,
    rectangle,
)
from feltwork.formats.faces.fonts import Font, built_in_font

# ReportLab's fonts and PDFium are both shared by the whole process.
_LOCK = threading.RLock()
_UNPAINTED, _NON_ZERO = 3, 1  # A way to render text, and a rule for filling paths.


class Stamp(NamedTuple):
    """A drawing that is stored once in a document, and can be put on any page."""

    name: str
    width: float
    height: float


class Document:
    """Places are in millimetres from the top left of a page."""

    def __init__(self, width: float, height: float, title: str = "", keywords: str = "", dpi: float = 300):
        rl_config.useA85 = 0  # It would only make the file larger.
        self.width, self.height, self.dpi, self.pages = width, height, dpi, 0
        size = width / POINT, height / POINT
        self._canvas: Any = Canvas(io.BytesIO(), pagesize=size, pageCompression=1, invariant=1)
        self._canvas.setTitle(title.encode(errors="replace").decode())
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Feltwork")
        self._canvas.setKeywords(keywords)
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._stamps = 0
        self._images: set[str] = set()

    def prefer_duplex(self) -> None:
        self._canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")

    def stamp(self, drawing: Drawing) -> Stamp:
        """Call it between pages."""
        for picture in _pictures(drawing.marks):
            self._image(picture)
        self._stamps += 1
        name, area = f"d{self._stamps}", drawing.area.grown(drawing.bleed)
        with self._form(name, area):
            self.draw([Figure(rectangle(area), drawing.background), *drawing.marks])
        return Stamp(name, drawing.width, drawing.height)

    @contextmanager
    def page(self) -> Iterator[None]:
        self._canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, self.height / POINT)
        yield
        self._canvas.showPage()
        self.pages += 1

    def put(self, stamp: Stamp, x: float, y: float, degrees: float = 0, within: Area | None = None) -> None:
        """With its centre at a point, turned clockwise."""
        with self._state() as canvas:
            if within:
                canvas.clipPath(self._path(rectangle(within)), stroke=0)
            canvas.translate(x, y)
            canvas.rotate(degrees)
            canvas.translate(-stamp.width / 2, -stamp.height / 2)
            canvas.doForm(stamp.name)

    def draw(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            with self._state() as canvas:
                match mark:
                    case Figure():
                        self._figure(mark)
                    case Run():
                        self._run(mark)
                    case Picture(_, (x, y, width, height), clip):
                        if clip:
                            canvas.clipPath(self._path(clip), stroke=0, fillMode=_NON_ZERO)
                        canvas.transform(width, 0, 0, -height, x, y + height)
                        canvas.doForm(self._image(mark))
                    case Turned(degrees, x, y, inner):
                        canvas.translate(x, y)
                        canvas.rotate(degrees)
                        canvas.translate(-x, -y)
                        self.draw(inner)

    def finish(self) -> bytes:
        with _LOCK:
            return bytes(self._canvas.getpdfdata())

    @contextmanager
    def _state(self) -> Iterator[Any]:
        self._canvas.saveState()
        yield self._canvas
        self._canvas.restoreState()

    @contextmanager
    def _form(self, name: str, area: Area) -> Iterator[None]:
        canvas = self._canvas
        canvas.beginForm(name, area.x, area.y, area.x + area.width, area.y + area.height)
        yield
        # ReportLab leaves a form's opacities out of the resources that it would write itself.
        resources: Any = pdfdoc.PDFResourceDictionary()
        resources.basicFonts()
        resources.allProcs()
        resources.ExtGState = canvas._extgstate.getState() or {}
        resources.XObject = canvas._doc.xobjDict(canvas._formsinuse) if canvas._formsinuse else {}
        canvas.endForm(Resources=resources)

    def _figure(self, figure: Figure) -> None:
        canvas, (outline, fill, stroke, thickness) = self._canvas, figure
        fills, strokes = bool(fill and fill.alpha), bool(stroke and stroke.alpha and thickness)
        if fill and fills:
            canvas.setFillColorRGB(*_shares(fill))
        if stroke and strokes:
            canvas.setStrokeColorRGB(*_shares(stroke))
            canvas.setLineWidth(thickness)
            canvas.setLineJoin(1)
        if outline and (fills or strokes):
            canvas.drawPath(self._path(outline), stroke=strokes, fill=fills, fillMode=_NON_ZERO)

    def _run(self, run: Run) -> None:
        canvas = self._canvas
        canvas.transform(1, 0, 0, -1, run.x, run.y)
        canvas.setFillColorRGB(*_shares(run.colour))
        text = canvas.beginText()
        with _LOCK:
            name = _embedded(run.font)
            if name is None:
                text.setTextRenderMode(_UNPAINTED)
            text.setFont(name or _embedded(built_in_font()), run.size)
            text.textOut(run.text)
        canvas.drawText(text)
        if name is None:
            canvas.scale(run.size, -run.size)
            for character in run.text:
                self._figure(Figure(run.font.outline(character), run.colour))
                canvas.translate(run.font.advances[character], 0)

    def _image(self, picture: Picture) -> str:
        _, data = picture.image.encoded(picture.area.width, self.dpi)
        name = "i" + hashlib.sha256(f"{picture.image.digest}{len(data)}".encode()).hexdigest()[:16]
        if name not in self._images:
            self._images.add(name)
            with self._form(name, Area(0, 0, 1, 1)):
                self._canvas.drawImage(ImageReader(io.BytesIO(data)), 0, 0, 1, 1, mask="auto")
        return name

    def _path(self, outline: Outline) -> Any:
        path = self._canvas.beginPath()
        steps = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
        for letter, parts in outline:
            steps[letter](*parts)
        return path


def pages_as_png(document: Document, width: int, height: int) -> list[bytes]:
    """Finish a document, and render each page at exactly that many pixels."""
    import pypdfium2
    from pypdfium2 import raw

    images = []
    with _LOCK:
        opened = pypdfium2.PdfDocument(document.finish())
        try:
            for page in opened:
                bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)
                raw.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xFFFFFFFF)
                raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
                file = io.BytesIO()
                bitmap.to_pil().save(file, "PNG", compress_level=3)
                images.append(file.getvalue())
                bitmap.close()
                page.close()
        finally:
            opened.close()
    return images


@lru_cache(maxsize=64)
def _embedded(font: Font) -> str | None:
    """The name under which ReportLab can embed a font. None for PostScript outlines, which it cannot."""
    try:
        embedded: Any = TTFont(font.key, io.BytesIO(font.data))
        if not font.built_in:
            embedded.face.makeSubset([ord(character) for character in font.advances][:4000])
            # ReportLab would take two files that give the same name for one font.
            embedded.face.name += b"-" + font.key.encode()
    except Exception:  # A damaged table can fail in any way, and the outlines may still be good.
        return None
    pdfmetrics.registerFont(embedded)
    return font.key


def _pictures(marks: Iterable[Mark]) -> Iterator[Picture]:
    for mark in marks:
        if isinstance(mark, Picture):
            yield mark
        elif isinstance(mark, Turned):
            yield from _pictures(mark.marks)


def _shares(colour: Colour) -> tuple[float | None, ...]:
    red, green, blue, alpha = (part / 255 for part in colour)
    return red, green, blue, alpha if alpha < 1 else None
