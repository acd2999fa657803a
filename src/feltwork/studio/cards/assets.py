"""Images and fonts that are brought into the folder, and small pictures of the images."""

from __future__ import annotations

from pathlib import Path

from feltwork.formats.faces import check_image
from feltwork.formats.faces.files import MOST_BYTES, AssetError
from feltwork.formats.faces.fonts import Font
from feltwork.formats.faces.images import load_image
from feltwork.studio.cards.naming import safe_name

FONTS = (".ttf", ".otf")
_SUFFIXES = {"png": (".png",), "jpeg": (".jpg", ".jpeg"), "webp": (".webp",), "gif": (".gif",)}
_THUMBNAIL_DPI, _THUMBNAIL_MILLIMETRES = 200, 25


def name_for(name: str, data: bytes) -> str:
    """Its path in the folder. Raises `AssetError` unless a face can use it."""
    shown = name[:120]
    if not name.lower().endswith(FONTS):
        suffixes = _SUFFIXES[check_image(data, shown).kind]
        return f"images/{safe_name(name, suffixes, suffixes[0])}"
    if len(data) > MOST_BYTES:
        raise AssetError(f"{shown!r} is over the limit of {MOST_BYTES // 1_000_000} MB.")
    try:
        # Compressed web fonts could unpack to any size.
        is_font = data[:4] in (b"\0\1\0\0", b"OTTO", b"true") and bool(Font(data).advances)
    except Exception:  # fontTools raises whatever its parsers meet.
        is_font = False
    if not is_font:
        raise AssetError(f"{shown!r} is not a TrueType or OpenType font, or is damaged.")
    return f"images/{safe_name(name, FONTS, FONTS[0])}"


def thumbnail(root: Path, name: str) -> tuple[str, bytes]:
    """A media type and bytes that are made afresh from the pixels, so nothing else in the file is served."""
    return load_image(root, name).encoded(_THUMBNAIL_MILLIMETRES, _THUMBNAIL_DPI)
