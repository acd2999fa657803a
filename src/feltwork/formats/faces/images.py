"""Checking an image, and making of it what every back end can draw: upright RGB, as PNG or JPEG."""

from __future__ import annotations

import hashlib
import io
import math
import warnings
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from feltwork.formats.faces.files import MOST_BYTES, AssetError, Found, find_file

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 40_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg", ".bmp", ".tif", ".tiff", ".avif")
_KINDS = ("PNG", "JPEG", "WEBP", "GIF")
_ORIENTATION = 0x0112


class ImageError(AssetError):
    """An image that is damaged, too large, or of a kind that is not read."""


@dataclass(frozen=True)
class CheckedImage:
    """`kind` is png, jpeg, webp or gif. The width and height are as it is seen, after any EXIF turn."""

    kind: str
    width: int
    height: int
    transparent: bool
    digest: str
    data: bytes = field(repr=False, compare=False)

    def encoded(self, millimetres: float, dpi: float) -> tuple[str, bytes]:
        """A media type and bytes, with few more pixels than it takes to show it that wide."""
        # Widths go in steps, so that dragging an element's corner does not encode the image each time.
        wanted = 2 ** (math.ceil(2 * math.log2(max(16, millimetres / 25.4 * dpi))) / 2)
        return _encoded(self, min(self.width, round(wanted)))


def check_image(data: bytes, name: str) -> CheckedImage:
    """Tell an image's kind by its content, and raise `ImageError` unless all of it can be drawn."""
    from PIL import Image, UnidentifiedImageError

    if len(data) > MOST_BYTES:
        raise ImageError(f"{name!r} is over the limit of {MOST_BYTES // 1_000_000} MB.")
    too_many = ImageError(f"{name!r} has over {MOST_PIXELS // 1_000_000} million pixels. Make it smaller.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(io.BytesIO(data), formats=_KINDS) as image:
                width, height = image.size
                if width * height > MOST_PIXELS:
                    raise too_many
                image.draft(None, (64, 64))
                image.load()
                if image.getexif().get(_ORIENTATION) in (5, 6, 7, 8):
                    width, height = height, width
                kind = (image.format or "").lower().replace("mpo", "jpeg")
                transparent = image.has_transparency_data
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        advice = " Export it as PNG." if b"<svg" in data[:2000] else ""
        raise ImageError(f"{name!r} is not a PNG, JPEG, WebP or GIF image.{advice}") from None
    except ImageError:
        raise
    except Exception:  # Each decoder has its own ways to fail.
        raise ImageError(f"{name!r} is damaged or cut short.") from None
    return CheckedImage(kind, width, height, transparent, hashlib.sha256(data).hexdigest()[:24], data)


def load_image(folder: Path | None, name: str) -> CheckedImage:
    loaded = _load(find_file(folder, name))
    if isinstance(loaded, str):
        raise ImageError(loaded)
    return loaded


def names_an_image(text: str) -> bool:
    return text.lower().endswith(SUFFIXES) and "\n" not in text


@lru_cache(maxsize=32)
def _load(found: Found) -> CheckedImage | str:
    try:
        return check_image(found.read(), found.name)
    except ImageError as error:
        return str(error)


@lru_cache(maxsize=64)
def _encoded(checked: CheckedImage, width: int) -> tuple[str, bytes]:
    from PIL import Image, ImageOps

    size = width, max(1, round(checked.height * width / checked.width))
    with warnings.catch_warnings(), Image.open(io.BytesIO(checked.data), formats=_KINDS) as opened:
        warnings.simplefilter("ignore")
        opened.draft(None, (max(size), max(size)))
        image = _in_rgb(ImageOps.exif_transpose(opened), checked.transparent)
    image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    image.info.clear()
    file = io.BytesIO()
    if checked.kind in ("jpeg", "webp") and not checked.transparent and max(size) < 65_000:
        image.save(file, "JPEG", quality=92, subsampling=0)
        return "image/jpeg", file.getvalue()
    image.save(file, "PNG", compress_level=3)
    return "image/png", file.getvalue()


def _in_rgb(image: Image, transparent: bool) -> Image:
    from PIL import ImageCms

    mode = "RGBA" if transparent else "RGB"
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 257).convert("L")
    if (profile := image.info.get("icc_profile")) and image.mode in ("CMYK", mode):
        try:
            standard = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), standard, outputMode=mode) or image
        except ImageCms.PyCMSError:
            pass  # A broken profile costs only some accuracy.
    return image.convert(mode)
