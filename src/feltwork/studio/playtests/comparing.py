"""How one run differs from another: in what was played, and in the figures where the intervals say so."""

from __future__ import annotations

import json
import math
from typing import Any

from feltwork.playtest.statistics import Z95, Estimate, discoveries
from feltwork.studio.playtests.runs import Figure, Run


def compared(old: Run, new: Run) -> dict[str, Any]:
    """Each mark is 1, -1 or 0. A run in progress gets none: to look again and again finds false ones."""
    is_final = new.status != "running"

    def mark(before: Figure | None, after: Figure | None) -> int:
        return _direction(before, after) if is_final and before and after else 0

    has_same_seats = len(old.seats) == len(new.seats)
    return {
        "changes": changes(old, new),
        "seats": [mark(*pair) for pair in zip(old.seats, new.seats, strict=True)] if has_same_seats else None,
        "draws": mark(old.draws, new.draws),
        "turns": mark(old.turns, new.turns),
        "effects": _marked_effects(old, new),
    }


def changes(old: Run, new: Run) -> list[str]:
    lines = []
    if not new.bots or not old.bots:
        return []
    if old.start != new.start:
        lines.append(f"It starts from {new.start}, not {old.start}")
    if (before := _bots(old)) != (after := _bots(new)):
        lines.append(f"Bots: {before} → {after}")
    for name in old.options | new.options:
        before, after = (
            json.dumps(run.options[name]) if name in run.options else "none" for run in (old, new)
        )
        if before != after:
            lines.append(f"{name}: {before[:80]} → {after[:80]}")
    for name in old.files | new.files:
        if old.files.get(name) != new.files.get(name) and (name != "the scenario" or old.start == new.start):
            how = (
                "is new" if name not in old.files else "changed" if name in new.files else "is no longer used"
            )
            lines.append(f"{name} {how}")
    return lines


def _bots(run: Run) -> str:
    return ", ".join(run.bots if len(set(run.bots)) > 1 else run.bots[:1])


def _direction(old: Figure, new: Figure) -> int:
    if old.low is None or old.high is None or new.low is None or new.high is None:
        return 0
    return (new.low > old.high) - (new.high < old.low)


def _marked_effects(old: Run, new: Run) -> list[int]:
    """Among many cards some intervals part by chance, so false discoveries are controlled too."""
    earlier = {each.label: each for each in old.effects}
    pairs = [(earlier.get(each.label, each), each) for each in new.effects]
    believed = discoveries([_estimate(after).minus(_estimate(before)).p for before, after in pairs])
    return [_direction(*pair) * is_sure for pair, is_sure in zip(pairs, believed, strict=True)]


def _estimate(figure: Figure) -> Estimate:
    width = math.inf if figure.low is None or figure.high is None else figure.high - figure.low
    return Estimate(figure.value, width / (2 * Z95))
