"""A drawing as SVG that needs no other file, font, style or script.

Letters are the font's own outlines, so they lie just as in print. Unpainted text lies over them, to be
found, selected and read aloud.
"""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from feltwork.formats.faces.colours import Colour
from feltwork.formats.faces.drawing import Drawing, Figure, Mark, Outline, Picture, Run, Turned, rectangle
from feltwork.formats.faces.fonts import Font

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EM = 1000


def to_svg(drawing: Drawing, *, dpi: float = 200) -> str:
    """One unit is a millimetre, and the bleed is left out. Images are reduced to about `dpi`."""
    writer = _Writer(dpi)
    body = writer.marks([Figure(rectangle(drawing.area), drawing.background), *drawing.marks])
    width, height = _number(drawing.width), _number(drawing.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}mm" '
        f'height="{height}mm" role="img" stroke-linejoin="round"><title>{_text(drawing.title)}</title>'
        f"<defs>{''.join(writer.definitions.values())}</defs>{body}</svg>"
    )


class _Writer:
    """Ids derive from what they name, so that several cards can share a page."""

    def __init__(self, dpi: float) -> None:
        self.dpi = dpi
        self.definitions: dict[str, str] = {}

    def marks(self, marks: Iterable[Mark]) -> str:
        return "".join(map(self.mark, marks))

    def mark(self, mark: Mark) -> str:
        match mark:
            case Figure(outline, fill, stroke, thickness):
                line = f'{_paint("stroke", stroke)} stroke-width="{_number(thickness)}"' if stroke else ""
                return f'<path d="{_path(outline)}"{_paint("fill", fill)}{line}/>'
            case Turned(degrees, x, y, marks):
                return f'<g transform="rotate({_numbers(degrees, x, y)})">{self.marks(marks)}</g>'
            case Run():
                return self.run(mark)
            case Picture():
                return self.picture(mark)

    def run(self, run: Run) -> str:
        uses, x = [], 0.0
        for character in run.text:
            if path := _glyph(run.font, character):
                name = f"{run.font.key}-{ord(character):x}"
                self.definitions[name] = f'<path id="{name}" d="{path}"/>'
                uses.append(f'<use href="#{name}" x="{x:.0f}"/>')
            x += run.font.advances[character] * _EM
        return (
            f'<g transform="translate({_numbers(run.x, run.y)}) scale({run.size / _EM:.6g})"'
            f'{_paint("fill", run.colour)}>{"".join(uses)}<text font-size="{_EM}" textLength="{x:.0f}" '
            f'lengthAdjust="spacingAndGlyphs" fill-opacity="0">{_text(run.text)}</text></g>'
        )

    def picture(self, picture: Picture) -> str:
        x, y, width, height = picture.area
        kind, data = picture.image.encoded(width, self.dpi)
        name = f"i{picture.image.digest}-{len(data)}"
        if name not in self.definitions:
            self.definitions[name] = (
                f'<image id="{name}" width="1" height="1" preserveAspectRatio="none" '
                f'href="data:{kind};base64,{base64.b64encode(data).decode()}"/>'
            )
        use = f'<use href="#{name}" transform="matrix({_numbers(width, 0, 0, height, x, y)})"/>'
        if not picture.clip:
            return use
        path = _path(picture.clip)
        clip = "c" + hashlib.sha256(path.encode()).hexdigest()[:12]
        self.definitions[clip] = f'<clipPath id="{clip}"><path d="{path}"/></clipPath>'
        return f'<g clip-path="url(#{clip})">{use}</g>'


@lru_cache(maxsize=4096)
def _glyph(font: Font, character: str) -> str:
    steps = font.outline(character)
    return "".join(letter + " ".join(f"{part * _EM:.0f}" for part in parts) for letter, parts in steps)


def _path(outline: Outline) -> str:
    return "".join(letter + _numbers(*parts) for letter, parts in outline)


def _paint(name: str, colour: Colour | None) -> str:
    if colour is None:
        return f' {name}="none"'
    opacity = f' {name}-opacity="{colour.alpha / 255:.3f}"' if colour.alpha < 255 else ""
    return f' {name}="{colour.hex}"{opacity}'


def _number(value: float) -> str:
    return f"{round(value, 3):g}"


def _numbers(*values: float) -> str:
    return " ".join(map(_number, values))


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
