"""A playtest's report as one HTML file, which needs no network and no script."""

from __future__ import annotations

import os

from feltwork.engine.drafts import write_whole
from feltwork.errors import FeltworkError
from feltwork.playtest.report import Report

__all__ = ["write_page"]


def write_page(report: Report, path: str | os.PathLike[str]) -> None:
    """Write the report to `path`. A file that is there is replaced, but only by a whole page."""
    # Matplotlib takes longer to import than a small playtest takes to run.
    from feltwork.playtest.page.document import render

    contents = render(report).encode()
    try:
        write_whole(path, contents)
    except OSError as error:
        raise FeltworkError(f"{path} cannot be written: {error.strerror}.") from error
