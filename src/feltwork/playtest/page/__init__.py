"""A playtest's report as one HTML file, which needs no network and no script."""

from __future__ import annotations

import html
import os
from pathlib import Path

from feltwork.playtest.report import Report

__all__ = ["write_page"]


def write_page(report: Report, path: str | os.PathLike[str]) -> None:
    """Write the report to `path`, in place of any file that is there."""
    page = f'<!doctype html><meta charset="utf-8"><title>Playtest</title><pre>{html.escape(str(report))}</pre>'
    Path(path).write_text(page, encoding="utf-8")
