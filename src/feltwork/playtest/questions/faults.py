"""Does it crash, stall or loop?"""

from __future__ import annotations

from typing import Any

from feltwork.engine.turns import seed_of_game
from feltwork.playtest.answers import Answer, Finding
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.plan import Plan
from feltwork.playtest.statistics import wilson
from feltwork.playtest.sums import Fault, Forfeited
from feltwork.playtest.tally import Tally
from feltwork.playtest.wording import counted, share


def answer(inquiry: Inquiry) -> Answer:
    result, main = Answer("faults", "Does it crash, stall or loop?"), inquiry.main
    findings: dict[tuple[str, str], Finding] = {}
    for study in (main, *inquiry.extras):
        for finding in faults_of(study.plan, study.tally):
            findings.setdefault((finding.kind, finding.subject), finding)
    result.findings += findings.values()
    games = sum(study.tally.games for study in (main, *inquiry.extras))
    if games and not findings:
        result.remarks.append(
            f"All {counted(games, 'game')} ended, with no error. A fault may still hide in up to "
            f"{share(wilson(0, main.tally.games)[1])} of games with {main.bots}."
        )
    if main.tally.has_failed_enough:
        result.remarks.append(
            f"The series stopped after {counted(main.tally.games, 'game')}, since it kept failing."
        )
    if any(study.tally.faults for study in (main, *inquiry.extras)):
        result.remarks.append("No further series were played after a crash or an endless loop.")
    return result


def faults_of(plan: Plan, tally: Tally) -> list[Finding]:
    """Crashes and loops, the commonest first, then the games that reached `max_turns`, and forfeits."""
    study = Study(plan, tally)
    faults = sorted(tally.faults.values(), key=lambda fault: (-fault.count, fault.place))
    findings = [_fault(study, fault) for fault in faults]
    if tally.shortest_stall is not None:
        what = f"had not ended after {plan.configuration.rules.max_turns:,} turns"
        text = _how_often(study, tally.stalls, what, *tally.shortest_stall)
        findings.append(
            Finding("stall", "max_turns", text, **_figures(study, tally.stalls, tally.shortest_stall[1]))
        )
    return findings + [_forfeit(study, each) for _, each in sorted(tally.forfeits.items())]


def _forfeit(study: Study, forfeited: Forfeited) -> Finding:
    games = counted(study.tally.games, "game")
    return Finding(
        "forfeit",
        f"seat {forfeited.seat}, {study.plan.bots[forfeited.seat].name}: {forfeited.cause}",
        f"Seat {forfeited.seat} forfeited {forfeited.count:,} of {games} ({forfeited.cause}). "
        f"In the first, {forfeited.message}",
        **_figures(study, forfeited.count, forfeited.game),
    )


def _fault(study: Study, fault: Fault) -> Finding:
    what = "crashed here" if fault.kind == "crash" else "never left this turn"
    if fault.kind == "loop" and any(bot.brain.imagines for bot in study.plan.bots):
        what += ", in play or in a bot's search"
    return Finding(
        "crash" if fault.kind == "crash" else "stall",
        f"{fault.file}:{fault.line}" if fault.file else study.plan.title,
        f"{fault.error()}\n{_how_often(study, fault.count, what, fault.moves, fault.game)}",
        file=fault.file or None,
        line=fault.line or None,
        **_figures(study, fault.count, fault.game),
    )


def _how_often(study: Study, count: int, what: str, moves: int, number: int) -> str:
    games = study.tally.games
    low, high = wilson(count, games)
    timed = any(bot.brain.seconds for bot in study.plan.bots)
    return (
        f"With {study.bots}, {count:,} of {counted(games, 'game')} {what}: "
        f"{share(count / games)} ({share(low)} to {share(high)}). "
        f"{'The shortest' if count > 1 else 'It'} has {counted(moves, 'move')}, "
        f"and seed {seed_of_game(study.plan.seed, number)}."
        + " Bots with a time budget may play it differently."
        * timed
    )


def _figures(study: Study, count: int, number: int) -> dict[str, Any]:
    low, high = wilson(count, study.tally.games)
    size = count / study.tally.games
    return {"size": size, "low": low, "high": high, "unit": "share of games", **study.watch(number)}
