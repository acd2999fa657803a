"""Fitting a playtest to a time. The clock only picks counts, so the run can be repeated exactly."""

from __future__ import annotations

import time

from feltwork.bots.specs import parse_bot
from feltwork.engine.examining.examiner import EVERY_GAME, Examination
from feltwork.playtest.inquiry import WEAKEST_SEARCH, Inquiry
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.questions.strategies import named
from feltwork.playtest.tally import Tally

DEFAULT_SECONDS = 60.0
MAIN_SHARE = 0.2
"""Of the time, for the games that were asked for. With bots that think, twice this."""

_TRIAL_SECONDS = 0.3
_MARGIN = 0.85


def rounded(number: float) -> float:
    """To two figures, which is easy to type again."""
    return float(f"{number:.2g}")


def pace(lab: Lab, plan: Plan, most: int, seconds: float = _TRIAL_SECONDS) -> float:
    """The seconds that a game of a series adds to its time, on all the lab's cores."""
    tally, spent = _trial(lab, plan, most, seconds)
    return spent / max(1, tally.games)


def _trial(lab: Lab, plan: Plan, most: int, seconds: float = _TRIAL_SECONDS) -> tuple[Tally, float]:
    """The first games of a series, enough to take so many seconds, and how many they took."""
    games = min(lab.jobs, most)
    while True:
        before = lab.seconds
        tally = lab.run(plan, games, "Timing")
        spent = lab.seconds - before
        if spent >= seconds or games >= most or tally.games < games:
            return tally, spent
        games = min(most, games * max(2, min(20, int(1.3 * seconds / max(spent, 1e-4)))))


def games_within(lab: Lab, plan: Plan, seconds: float, most: int) -> int:
    """The games that it tries are the first figures. If a draft played them, it times better code afresh."""
    tally, spent = _trial(lab, plan, most)
    lab.preview(plan, tally)
    was_draft, lab.may_draft = lab.has_draft, False
    each = pace(lab, plan, most) if was_draft else spent / max(1, tally.games)
    return max(1, min(most, int(rounded(seconds / each))))


def compile_for_search(inquiry: Inquiry) -> None:
    """Compile one program for all the series that the questions may play."""
    names = [*named(inquiry), *(bot.name for bot in inquiry.plan.bots if not bot.outsider), "mcts"]
    bots = [parse_bot(name, inquiry.configuration.rules) for name in names]
    inquiry.lab.prepare(inquiry.plan.but(examination=Examination(probed=1)), bots)


def effort_within(inquiry: Inquiry, deadline: float) -> float:
    """The effort that should be spent by a time on the monotonic clock, going by a few games of search."""
    plan = inquiry.plan.but(
        bot_names=[f"mcts:{WEAKEST_SEARCH}"], noise=0.0, examination=Examination(EVERY_GAME)
    )
    nominal = inquiry.costs.game([bot.brain for bot in plan.bots]) + inquiry.costs.examining
    # The interpreter is some hundred times slower: one game of search may then take all the time.
    if nominal * (1 if inquiry.lab.is_native else 300) * 10 > deadline - time.monotonic():
        return 0.0
    speed = nominal / pace(inquiry.lab, plan, 10**6, 3 * _TRIAL_SECONDS)
    return rounded(max(0.0, _MARGIN * speed * (deadline - time.monotonic())))
