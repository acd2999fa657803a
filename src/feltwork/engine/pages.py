"""A game's rules as its players read them."""

from __future__ import annotations

import inspect
import sys
from pathlib import Path

from feltwork.engine.faults import shorten
from feltwork.errors import FeltworkError
from feltwork.model.game import Game

MOST_BYTES = 2**20


def rules_page(rules: type[Game]) -> str:
    """Markdown: the file named as the class's own, such as rules.md beside rules.py, or else its docstring.

    For a class in `__init__.py` it is rules.md too. It is the author's text, so a web page must clean it.
    """
    file = getattr(sys.modules.get(rules.__module__), "__file__", None)
    page = Path(file or "rules").with_suffix(".md")
    page = page.with_stem("rules") if page.stem == "__init__" else page
    if not file or not page.is_file():
        return inspect.cleandoc(rules.__doc__ or "")
    try:
        with page.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise FeltworkError(f"{shorten(str(page))} cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise FeltworkError(f"{shorten(str(page))} is too long for a rules page: the limit is 1 MiB.")
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").strip()
