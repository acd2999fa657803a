"""How long is it, and what ends it?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from feltwork.engine.examining.counts import STAGES, Topic
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.questions import endings
from feltwork.playtest.statistics import for_few, mean_of_histogram, percentile

_MOST_BARS = 40
_WIDE_SPREAD = 5
"""If the longest twentieth of games take this many times as long as the shortest, it is hard to plan for."""


def answer(inquiry: Inquiry) -> Answer:
    result, main = Answer("length", "How long is it, and what ends it?"), inquiry.main
    turns = main.tally.turns
    if not turns:
        return result
    mean = for_few(mean_of_histogram(turns), turns.total())
    short, median, long = (percentile(turns, percent) for percent in (5, 50, 95))
    text = (
        f"With {main.bots}, a game takes {mean.value:,.1f} turns, and nine in ten take {short:,} to {long:,}."
    )
    if len(turns) == 1:
        text = f"With {main.bots}, every game takes {median:,} {'turn' if median == 1 else 'turns'}."
    strongest = inquiry.studies[-1]
    if strongest.bots != main.bots and strongest.tally.turns and len({*turns, *strongest.tally.turns}) > 1:
        text += f" With {strongest.bots} it takes {mean_of_histogram(strongest.tally.turns).value:,.1f}."
    uneven = long >= 20 and long >= _WIDE_SPREAD * short
    text += " So wide a spread makes it hard to tell players how long it takes." * uneven
    bounds: dict[str, Any] = {"low": max(0.0, mean.low), "high": mean.high} if main.tally.games > 1 else {}
    result.findings.append(
        Finding(
            "length",
            "turns",
            text,
            size=mean.value,
            unit="turns",
            concern=uneven,
            **bounds,
            **main.watch(main.census.example(Topic.LENGTH, median)),
        )
    )
    result.charts.append(histogram(f"Length of a game, with {main.bots}", turns, "Turns", "Share of games"))
    endings.add_to(result, inquiry)
    if inquiry.seats > 1:
        _waiting(main, result)
        _elimination(main, result)
    return result


def histogram(title: str, counts: Mapping[int, int], labels: str, values: str) -> Chart:
    """The last hundredth is left out if it would squeeze the rest. A bar is labelled with its least value."""
    least, most = min(counts), max(counts)
    most = (
        percentile(counts, 99) if most - least > 2 * (percentile(counts, 99) - least) + _MOST_BARS else most
    )
    width, total = (most - least) // _MOST_BARS + 1, sum(counts.values())
    bins: Counter[int] = Counter()
    for value, count in counts.items():
        bins[value - (value - least) % width] += count
    data = [Datum(str(start), bins[start] / total) for start in range(least, most + 1, width)]
    return Chart("histogram", title, data, labels, values, percent=True)


def _waiting(study: Study, result: Answer) -> None:
    waits = {rounds: count for (rounds, _), count in study.census.of_topic(Topic.WAIT).items()}
    if waits and max(waits) > 1:
        result.remarks.append(
            f"When a player waits for their next choice, it is for {mean_of_histogram(waits).value:.1f} "
            f"of others' moves on average, and one time in twenty for {percentile(waits, 95)} or more."
        )
    if len(waits) > 2:
        result.charts.append(histogram("Waiting between choices", waits, "Others' moves", "Share of waits"))


def _elimination(study: Study, result: Answer) -> None:
    stages = {stage: count for (stage, _), count in study.census.of_topic(Topic.ELIMINATION).items()}
    if not stages:
        return
    early = sum(count for stage, count in stages.items() if stage < STAGES / 2) / study.examined
    watched = 1 - (mean_of_histogram(stages).value + 0.5) / STAGES
    result.remarks.append(
        f"{sum(stages.values()) / study.examined:.2f} players a game are out before its last turn, "
        f"and watch {watched:.0%} of it on average; {early:.2f} are out before halfway."
    )
    data = [
        Datum(str(100 * stage // STAGES), stages.get(stage, 0) / study.examined) for stage in range(STAGES)
    ]
    result.charts.append(
        Chart("histogram", "When players go out", data, "Percent of the game", "Players a game")
    )
