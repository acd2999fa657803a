"""Skill or luck?"""

from __future__ import annotations

import dataclasses
from collections import Counter

from feltwork.engine.examining.counts import Topic
from feltwork.engine.examining.examiner import Examination
from feltwork.engine.scoresheet import COLUMNS
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import FEWEST_GAMES, SHARES, WEAKEST_SEARCH, Inquiry, Study
from feltwork.playtest.questions.duels import Duel, duel, table
from feltwork.playtest.statistics import wilson
from feltwork.playtest.wording import rate

_STEP = 4
_MOST_RUNGS = 4
_ENOUGH_GAMES = 100
_LITTLE_SKILL = 1.15
"""If search wins less than this many times its fair share against random play, the game is mostly luck."""
_MOST_DEALS = 20_000


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("luck", "Skill or luck?")
    rungs = _rungs(inquiry)
    (_climb if inquiry.is_competitive else _climb_together)(inquiry, rungs, result)
    if not result.findings:
        needed = inquiry.effort_for(SHARES["ladder"], table(inquiry, rungs[1], rungs[0]))
        result.wants = f"{needed} would play a ladder of searches, to tell skill from luck."
    elif deals := _same_deal(inquiry):
        first = result.findings[0]
        result.findings[0] = dataclasses.replace(first, text=f"{first.text} {deals}")
    return result


def _rungs(inquiry: Inquiry) -> list[str]:
    rungs = ["random", f"mcts:{WEAKEST_SEARCH}"]
    while len(rungs) <= _MOST_RUNGS:
        higher = f"mcts:{WEAKEST_SEARCH * _STEP ** (len(rungs) - 1)}"
        if inquiry.affords(SHARES["ladder"] / 2, table(inquiry, higher, rungs[-1])) < _ENOUGH_GAMES:
            break
        rungs.append(higher)
    return rungs


def _climb(inquiry: Inquiry, rungs: list[str], result: Answer) -> None:
    """Each rung meets the one below, and the top one meets random play."""
    pairs = list(dict.fromkeys([(rungs[-1], rungs[0]), *reversed(list(zip(rungs[1:], rungs, strict=False)))]))
    weights = [1.0, 1.0, *(0.4**step for step in range(1, len(pairs)))][: len(pairs)]
    duels: dict[tuple[str, str], Duel] = {}
    for pair, weight in zip(pairs, weights, strict=True):
        if outcome := duel(inquiry, *pair, SHARES["ladder"] * weight / sum(weights)):
            duels[pair] = outcome
    top = duels.get(pairs[0])
    if top is None:
        return
    low, high = top.bounds()
    lucky = high < _LITTLE_SKILL * top.fair
    verdict = (
        "Luck decides most games"
        if lucky
        else "Skill tells"
        if low > top.fair
        else "Skill is not shown to tell"
    )
    text = (
        f"{verdict}: against random play, {rungs[-1]} wins {rate(top.wins, top.games)} of the decided games, "
        f"where {top.fair:.0%} would be even."
    )
    if len(pairs) > 1 and (step := duels.get(pairs[1])):
        text += f" Against {pairs[1][1]} it wins {rate(step.wins, step.games)}."
    unit = "share of decided games that search wins against random play"
    result.findings.append(
        Finding(
            "luck",
            "skill",
            text,
            size=top.share,
            low=low,
            high=high,
            unit=unit,
            concern=lucky,
            **top.study.watch(0),
        )
    )
    data = [
        Datum(f"{one} against {other}", each.share, *each.bounds())
        for (one, other), each in reversed(duels.items())
    ]
    result.charts.append(
        Chart("bars", "A ladder of searches", data, "", "Share of decided games", True, top.fair)
    )


def _climb_together(inquiry: Inquiry, rungs: list[str], result: Answer) -> None:
    """With no rival, each rung plays every seat."""
    studies = []
    for rung in rungs:
        games = min(_MOST_DEALS, inquiry.affords(SHARES["ladder"] / len(rungs), [rung]))
        if games >= FEWEST_GAMES and (study := inquiry.play(f"All {rung}", [rung], games)).tally.games:
            studies.append(study)
    if len(studies) < 2:
        return
    tallies = [study.tally for study in studies]
    scores = [float((tally.scores[0] or 0) / tally.games) for tally in tallies]
    outcomes = [
        f"wins {rate(tally.wins[0], tally.games)} and scores {score:,.1f}"
        for tally, score in zip(tallies, scores, strict=True)
    ]
    low, high = wilson(tallies[-1].wins[0], tallies[-1].games)
    result.findings.append(
        Finding(
            "luck",
            "skill",
            f"Random play {outcomes[0]}; {studies[-1].bots} {outcomes[-1]}.",
            size=tallies[-1].wins[0] / tallies[-1].games,
            low=low,
            high=high,
            unit="share of games that search wins",
            concern=False,
            **studies[-1].watch(0),
        )
    )
    data = [Datum(study.bots, score) for study, score in zip(studies, scores, strict=True)]
    result.charts.append(Chart("bars", "A ladder of searches", data, "", "Mean score"))


def _same_deal(inquiry: Inquiry) -> str:
    """Play each deal twice, with the bots' own chance varied, and see how often the winner is the same."""
    if not inquiry.main.census.total(Topic.CHANCE):
        return "The game has no chance."
    bot = inquiry.search
    games = min(_MOST_DEALS, inquiry.affords(SHARES["deals"] / 2, [bot]))
    if games < FEWEST_GAMES:
        return ""
    one, other = (
        _winners(
            inquiry.play(
                "The same deals again", [bot], games, examination=Examination(salt=salt), keeps_rows=True
            )
        )
        for salt in (1, 2)
    )
    if len(one) != games or len(other) != games:
        return ""
    counts, other_counts = Counter(one), Counter(other)
    expected = sum(counts[winners] * other_counts[winners] for winners in counts) / games**2
    if expected > 0.98:
        return ""
    alike = sum(first == second for first, second in zip(one, other, strict=True))
    share, low, high = (
        max(0.0, (each - expected) / (1 - expected)) for each in (alike / games, *wilson(alike, games))
    )
    return (
        f"When {bot} replays the same shuffles and dice, {alike / games:.0%} of results stay the same, "
        f"where {expected:.0%} would by chance: the deal settles {share:.0%} ({low:.0%} to {high:.0%}) of it."
    )


def _winners(study: Study) -> list[tuple[int, int]]:
    rows, width = study.tally.rows, len(COLUMNS)
    return list(
        zip(rows[COLUMNS.index("winners") :: width], rows[COLUMNS.index("tied") :: width], strict=True)
    )
