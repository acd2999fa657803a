"""Does it crash, stall or loop?"""

from __future__ import annotations

from collections.abc import Iterator

from feltwork.engine.turns import seed_of_game
from feltwork.playtest.answers import Answer, Finding
from feltwork.playtest.inquiry import Inquiry
from feltwork.playtest.plan import Plan
from feltwork.playtest.tally import Tally


def answer(inquiry: Inquiry) -> Answer:
    findings: dict[tuple[str, str], Finding] = {}
    for study in (inquiry.main, *inquiry.extras):
        for finding in faults_of(study.plan, study.tally):
            findings.setdefault((finding.kind, finding.subject), finding)
    games = sum(study.tally.games for study in (inquiry.main, *inquiry.extras))
    remarks = [] if findings else [f"All {games:,} games ended, with no error."]
    return Answer("faults", "Does it crash, stall or loop?", list(findings.values()), remarks)


def faults_of(plan: Plan, tally: Tally) -> list[Finding]:
    return [*_crash(plan, tally), *_stall(plan, tally)]


def _crash(plan: Plan, tally: Tally) -> Iterator[Finding]:
    fault = tally.fault
    if fault is None:
        return
    yield Finding(
        "crash",
        f"{fault.file}:{fault.line}" if fault.file else plan.title,
        f"{fault}{_caveat(plan)}",
        seed_of_game(plan.seed, tally.end),
        plan.command(tally.end),
        fault.file or None,
        fault.line or None,
    )


def _stall(plan: Plan, tally: Tally) -> Iterator[Finding]:
    if tally.first_stall is None:
        return
    seed = seed_of_game(plan.seed, tally.first_stall)
    yield Finding(
        "stall",
        "max_turns",
        f"{tally.stalls:,} of {tally.games:,} games had not ended after "
        f"{plan.configuration.rules.max_turns:,} turns. The first has seed {seed}.{_caveat(plan)}",
        seed,
        plan.command(tally.first_stall),
    )


def _caveat(plan: Plan) -> str:
    timed = any(bot.brain.seconds for bot in plan.bots)
    return " Bots with a time budget may play it differently." if timed else ""
