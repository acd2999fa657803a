"""What `feltwork print` does, and what it says of it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from feltwork.printing.gathering import kit_of
from feltwork.printing.printouts import print_and_play
from feltwork.printing.saving import check_pdf, save_folder, save_pdf
from feltwork.printing.simulator import NOTE, deck_images


def run(
    game: str,
    options: Mapping[str, Any],
    worksheet: str | None,
    out: Path | None,
    tabletop: Path | None,
    paper: str,
    bleed: float,
    backs: bool,
    force: bool,
) -> dict[str, Any]:
    """Write the files, and give the command's JSON."""
    kit = kit_of(game, options=options, worksheet=worksheet)
    if out is None and tabletop is None:
        out = Path((re.sub(r"\W+", "-", kit.title.lower()).strip("-")[:60] or "game") + ".pdf")
    if out:
        check_pdf(out, force)
    printout = print_and_play(kit, paper=paper, bleed=bleed, backs=backs) if out else None
    images = deck_images(kit, tabletop) if tabletop else None
    if tabletop and images:
        save_folder(tabletop, images.files, force)
    if out and printout:
        save_pdf(out, printout.pdf, force)
    problems = dict.fromkeys(problem for made in (printout, images) if made for problem in made.problems)
    return {
        "game": kit.title,
        "pdf": out and str(out),
        "pages": printout.pages if printout else 0,
        "cards": sum(design.copies for design in kit._designs),
        "pieces": sum(piece.copies for piece in kit._pieces),
        "boards": len(kit._boards),
        "dice": [{"sides": sides, "count": count} for sides, count in sorted(kit._ordinary_dice.items())],
        "tabletop": tabletop and str(tabletop),
        "sheets": images.sheets if images else [],
        "problems": [problem.as_json() for problem in problems],
    }


def summary(report: Mapping[str, Any]) -> str:
    lines = []
    if report["pdf"]:
        parts = [
            _counted(report[f"{noun}s"], noun) for noun in ("card", "piece", "board") if report[f"{noun}s"]
        ]
        lines.append(f"Wrote {report['pdf']}: {', '.join(parts)}, on {_counted(report['pages'], 'page')}.")
        if dice := ", ".join(f"{each['count']}d{each['sides']}" for each in report["dice"]):
            lines.append(f"You also need ordinary dice: {dice}.")
    if report["tabletop"]:
        sheets = _counted(len(report["sheets"]), "sheet")
        lines.append(f"Wrote {sheets} of cards in {report['tabletop']}. Its {NOTE} says how to import them.")
    if report["problems"]:
        lines.append(f"{_counted(len(report['problems']), 'problem')} to look at before you print.")
    return "\n".join(lines)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
