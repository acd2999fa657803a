"""The Print room's jobs. A worker keeps its latest printouts, whose pages are then fetched one by one."""

from __future__ import annotations

import io
import re
import secrets
import threading
import zipfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from feltwork.errors import FeltworkError
from feltwork.printing import Kit, PrintError, deck_images, kit_of, print_and_play
from feltwork.server.refusals import Refusal
from feltwork.studio.subject import Subject

IMAGES_FOLDER = "tabletop-simulator"
_KEPT, _MOST_PROBLEMS = 3, 500


class _Proof(NamedTuple):
    kit: Kit
    pdf: bytes


_proofs: dict[str, _Proof] = {}
_pressing = threading.Lock()
"""Jobs run in threads, and neither PDFium nor ReportLab may be used by two at once."""


def proof(subject: Subject, paper: str, bleed: float, backs: bool, left_out: list[str]) -> dict[str, Any]:
    """`parts` lists all that could be included. With nothing to print, `failure` says why."""
    whole, note = _kit(subject)
    decks = Counter[str]()
    for design in whole._designs:
        decks[design.deck] += design.copies
    parts = [(f"deck:{name}", name, copies) for name, copies in decks.items()]
    parts += [("pieces", "Tokens, counters and dice", sum(piece.copies for piece in whole._pieces))]
    parts += [("boards", "Boards", len(whole._boards))]
    kit = replace(
        whole,
        _designs=[design for design in whole._designs if f"deck:{design.deck}" not in left_out],
        _pieces=[] if "pieces" in left_out else whole._pieces,
        _boards=[] if "boards" in left_out else whole._boards,
    )
    found: dict[str, Any] = {
        "parts": [{"id": key, "title": title, "count": count} for key, title, count in parts if count],
        "dice": sorted(kit._ordinary_dice.items()),
        "note": note,
    }
    try:
        with _pressing:
            printout = print_and_play(kit, paper=paper, bleed=bleed, backs=backs)
    except PrintError as error:
        return found | {"failure": str(error), "pages": 0, "cards": 0, "problems": []}
    _proofs[key := secrets.token_hex(8)] = _Proof(kit, printout.pdf)
    for old in list(_proofs)[:-_KEPT]:
        _proofs.pop(old, None)
    return found | {
        "proof": key,
        "name": re.sub(r"\W+", "-", kit.title.lower()).strip("-")[:60] or "game",
        "pages": printout.pages,
        "cards": printout.cards,
        "problems": [problem.as_json() for problem in printout.problems[:_MOST_PROBLEMS]],
        "more": max(0, len(printout.problems) - _MOST_PROBLEMS),
    }


def pdf(key: str) -> bytes:
    return _kept(key).pdf


def page(key: str, number: int, width: int) -> bytes:
    """A PNG of the PDF's own page."""
    import pypdfium2

    file = io.BytesIO()
    with _pressing, closing(pypdfium2.PdfDocument(pdf(key))) as document:
        if not 1 <= number <= len(document):
            raise Refusal("missing", f"There is no page {number}.")
        sheet = document[number - 1]
        sheet.render(scale=width / sheet.get_width()).to_pil().save(file, "PNG", compress_level=1)
    return file.getvalue()


def images(key: str, folder: Path) -> bytes:
    """A zip whose saved object finds its images once it is unpacked in the game's folder."""
    file = io.BytesIO()
    with _pressing, zipfile.ZipFile(file, "w") as archive:
        for name, data in deck_images(_kept(key).kit, folder / IMAGES_FOLDER).files.items():
            archive.writestr(f"{IMAGES_FOLDER}/{name}", data)
    return file.getvalue()


def _kept(key: str) -> _Proof:
    if key not in _proofs:
        raise Refusal("stale", "These pages are out of date. Open the Print room again.")
    return _proofs[key]


def _kit(subject: Subject) -> tuple[Kit, str]:
    """Rules that are half written do not keep the table's things from being printed."""
    rules, table = subject.rules, subject.table_file
    if rules is None:
        return kit_of(table) if table else Kit(subject.title), ""
    try:
        return kit_of(rules), ""
    except FeltworkError:
        if table is None:
            raise
    return kit_of(table), "The rules do not run at present, so this is what table.toml holds."
