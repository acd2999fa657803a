"""A designer's questions, a module for each, and the order in which their findings matter."""

from __future__ import annotations

from collections.abc import Iterable

from feltwork.playtest.answers import Finding
from feltwork.playtest.questions import (
    cards,
    choices,
    dead,
    factions,
    length,
    luck,
    measures,
    runaway,
    seats,
    strategies,
    teams,
)

QUESTIONS = [
    each.answer
    for each in (length, seats, teams, factions, cards, dead, strategies, luck, runaway, choices, measures)
]
"""Besides that of faults, which is asked last, since any series may meet one."""

_SEVERITY = {
    "crash": 100.0,
    "stall": 50.0,
    "forfeit": 20.0,
    "dominant": 0.25,
    "runaway": 0.15,
    "luck": 0.12,
    "dead": 0.2,
}
_SIZED = ("seat-advantage", "team", "faction", "strong-card", "weak-card")


def by_importance(findings: Iterable[Finding]) -> list[Finding]:
    """Faults, then concerns by the share of games that they swing, then descriptions."""

    def importance(finding: Finding) -> tuple[bool, float]:
        weight = abs(finding.size or 0) if finding.kind in _SIZED else _SEVERITY.get(finding.kind, 0.0)
        return finding.concern, weight * (0.5 if finding.flips else 1) if finding.concern else 0.0

    return sorted(findings, key=importance, reverse=True)
