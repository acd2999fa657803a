"""The print-and-play PDF of a kit."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass

from feltwork.formats.faces import Drawing, Problem
from feltwork.formats.faces.pdf import Document, Stamp
from feltwork.printing.kit import Design, Kit, PrintError, Side
from feltwork.printing.pages import PAPERS, Press, grid_for

USUAL_BLEED, MOST_BLEED, MOST_TILES = 1.5, 10, 100
_UNSEALED = "feltwork-print-" + "0" * 32
_SEAL = re.compile(rb"(?<=/Keywords \()feltwork-print-[0-9a-f]{32}")


@dataclass(frozen=True)
class Printout:
    pdf: bytes
    problems: list[Problem]
    pages: int
    cards: int
    pieces: int
    boards: int


def print_and_play(
    kit: Kit, *, paper: str = "a4", bleed: float = USUAL_BLEED, backs: bool = True
) -> Printout:
    """What cannot be drawn as meant is listed in `problems`, and the rest is printed all the same."""
    if paper not in PAPERS:
        raise PrintError(f"The paper is {' or '.join(PAPERS)}, not {paper!r}.")
    if not 0 <= bleed <= MOST_BLEED:
        raise PrintError(f"The bleed is from 0 to {MOST_BLEED} mm, not {bleed}.")
    if not (kit._designs or kit._pieces or kit._boards):
        raise PrintError(f"{kit.title} has no cards, tokens, counters, dice or boards to print.")
    document, problems = Document(*PAPERS[paper], kit.title, _UNSEALED), list(kit.problems)
    by_size: dict[tuple[float, float], list[Design]] = {}
    for design in kit._designs:
        by_size.setdefault(design.front.face.millimetres, []).append(design)
    grids = {size: grid_for(size, PAPERS[paper], bleed) for size in by_size}
    press = Press(document, kit.title, is_duplex=backs and any(grid.holds for grid in grids.values()))
    if press.is_duplex:
        document.prefer_duplex()
    stamps: dict[Side, Stamp] = {}

    def stamped(drawing: Drawing) -> Stamp:
        problems.extend(drawing.problems)
        return document.stamp(drawing)

    def side(each: Side) -> Stamp:
        if each not in stamps:
            stamps[each] = stamped(each.drawn(bleed))
        return stamps[each]

    posters: list[tuple[Stamp, str]] = []
    for size, designs in by_size.items():
        cards = [
            (side(each.front), side(each.back) if backs else None, each.front.card.name)
            for each in designs
            for _ in range(each.copies)
        ]
        if grids[size].holds:
            press.cards(grids[size], [(front, back) for front, back, _ in cards])
        else:
            posters += [(stamp, name) for front, back, name in cards for stamp in (front, back) if stamp]
    pieces = [(stamped(drawing), drawing.title, copies) for drawing, copies in kit._pieces]
    press.pieces([stamp for stamp, _, copies in pieces if press.fits(stamp) for _ in range(copies)])
    posters += [
        (stamp, name) for stamp, name, copies in pieces if not press.fits(stamp) for _ in range(copies)
    ]
    for stamp, name in posters + [(stamped(board), board.title) for board in kit._boards]:
        columns, rows, _ = press.tiling(stamp.width, stamp.height)
        if columns * rows > MOST_TILES:
            reason = f"it would take {columns * rows} pages, and is left out. The most is {MOST_TILES}."
            problems.append(Problem("size", reason, name))
        else:
            press.poster(stamp, name[:40])
    if not document.pages:
        raise PrintError("\n".join(map(str, dict.fromkeys(problems))))
    cards_in_all, pieces_in_all = (sum(each.copies for each in part) for part in (kit._designs, kit._pieces))
    pdf, found = _sealed(document.finish()), list(dict.fromkeys(problems))
    return Printout(pdf, found, document.pages, cards_in_all, pieces_in_all, len(kit._boards))


def _sealed(pdf: bytes) -> bytes:
    """With a hash of itself among its keywords."""
    digest = hashlib.sha256(_SEAL.sub(_UNSEALED.encode(), pdf)).hexdigest()[:32]
    return _SEAL.sub(f"feltwork-print-{digest}".encode(), pdf)


def is_untouched_printout(pdf: bytes) -> bool:
    """Whether we wrote this, and nobody has changed it since, as by adding notes."""
    return bool(_SEAL.search(pdf)) and _sealed(pdf) == pdf
