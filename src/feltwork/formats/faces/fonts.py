"""Fonts: which characters they have, how wide those are, and their outlines."""

from __future__ import annotations

import hashlib
import io
import threading
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from feltwork.errors import suggestion
from feltwork.formats.faces.drawing import Outline, Step
from feltwork.formats.faces.files import AssetError, Found, find_file

FAMILIES = {
    "sans": ("DejaVuSans", "Oblique"),
    "serif": ("DejaVuSerif", "Italic"),
    "mono": ("DejaVuSansMono", "Oblique"),
}


class Font:
    """One font file. Measures are in ems."""

    def __init__(self, data: bytes, *, built_in: bool = False) -> None:
        from fontTools.ttLib import TTFont

        self.data, self.built_in = data, built_in
        self.key = "f" + hashlib.sha256(data).hexdigest()[:8]
        self._file = TTFont(io.BytesIO(data), lazy=True)
        self._names: dict[int, str] = self._file.getBestCmap()
        self._metrics = self._file["hmtx"].metrics
        self._unit = 1 / self._file["head"].unitsPerEm
        self._glyphs = self._file.getGlyphSet()
        self._outlines: dict[str, Outline] = {}
        self._lock = threading.Lock()
        self.advances: dict[str, float] = {
            chr(code): self._metrics[name][0] * self._unit for code, name in self._names.items()
        }

    def width(self, text: str) -> float:
        return sum(map(self.advances.__getitem__, text))

    def outline(self, character: str) -> Outline:
        """With y down from the baseline. Empty for a glyph that is damaged."""
        with self._lock:
            if character not in self._outlines:
                try:
                    self._outlines[character] = self._trace(self._names[ord(character)])
                except Exception:  # The font's tables are read only now, and fail in many ways.
                    self._outlines[character] = ()
            return self._outlines[character]

    def _trace(self, name: str) -> Outline:
        from fontTools.pens.basePen import BasePen

        steps: list[Step] = []

        def step(letter: Any) -> Any:
            return lambda *points: steps.append(
                (letter, tuple(part * self._unit for x, y in points for part in (x, -y)))
            )

        pen = BasePen(self._glyphs)
        pen._moveTo, pen._lineTo, pen._curveToOne, pen._closePath = map(step, "MLCZ")
        self._glyphs[name].draw(pen)
        return tuple(steps)


@cache
def built_in_font(family: str = "sans", bold: bool = False, italic: bool = False) -> Font:
    """One of the DejaVu fonts that come with Matplotlib, which is not imported for this."""
    stem, slant = FAMILIES[family]
    style = "Bold" * bold + slant * italic
    package = find_spec("matplotlib")
    assert package is not None
    folder = Path(str(package.origin)).parent / "mpl-data" / "fonts" / "ttf"
    return Font((folder / f"{stem}{'-' * bool(style)}{style}.ttf").read_bytes(), built_in=True)


def load_font(folder: Path | None, name: str, bold: bool, italic: bool) -> Font:
    """A family, or a file. `Lora-Bold.ttf` and the like are looked for beside `Lora-Regular.ttf`."""
    if name in FAMILIES:
        return built_in_font(name, bold, italic)
    if not name.lower().endswith((".ttf", ".otf")):
        hint = suggestion(name, FAMILIES) or " Use sans, serif, mono, or a .ttf or .otf file."
        raise AssetError(f"{name!r} is not a font.{hint}")
    found = find_file(folder, name)
    if style := "Bold" * bold + "Italic" * italic:
        found = find_file(folder, f"{name[:-4].removesuffix('-Regular')}-{style}{name[-4:]}")
    font = _load(found)
    if font is None:
        raise AssetError(f"{found.name!r} is not a TrueType or OpenType font, or is damaged.")
    return font


@lru_cache(maxsize=16)
def _load(found: Found) -> Font | None:
    data = found.read()
    # Compressed web fonts could unpack to any size.
    if data[:4] not in (b"\0\1\0\0", b"OTTO", b"true"):
        return None
    try:
        return Font(data)
    except Exception:  # fontTools raises whatever its parsers meet.
        return None
