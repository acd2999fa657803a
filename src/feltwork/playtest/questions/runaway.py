"""Can a trailing player recover?"""

from __future__ import annotations

from feltwork.engine.examining.counts import STAGES, Topic
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import FEWEST_GAMES, SHARES, Inquiry, Study
from feltwork.playtest.statistics import mean_of_histogram, percentile, wilson
from feltwork.playtest.wording import rate

_HALFWAY = STAGES // 2
_SETTLED = 0.88
"""If the leader at halfway surely wins more often than this, and most games have one, the lead runs away."""


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("runaway", "Can a trailing player recover?")
    if not inquiry.is_competitive:
        return result
    study = inquiry.studies[-1]
    census = study.census
    decided = {stage: count for (stage, _), count in census.of_topic(Topic.DECIDED).items()}
    games = sum(decided.values())
    if games < FEWEST_GAMES:
        needed = inquiry.effort_for(
            SHARES["search"] / 2, [inquiry.search], max(100, 4 * study.examined * bool(games))
        )
        result.wants = f"{needed} would follow each seat's chance through the game."
        return result
    held, lost = (census.total(Topic.LEADER, _HALFWAY, won) for won in (1, 0))
    changes = mean_of_histogram(
        {count: games for (count, _), games in census.of_topic(Topic.LEAD_CHANGES).items()}
    )
    median = percentile(decided, 50)
    text = f"With {study.bots}, {(held + lost) / games:.0%} of games have a clear leader at halfway"
    text += f", who goes on to win {rate(held, held + lost)} of them." if held + lost else "."
    text += f" The lead changes {changes.value:.1f} times a game, and "
    text += (
        f"in half of games the winner has it for good by {100 * median // STAGES}% of the way through."
        if median < STAGES
        else "half of games are open until their last tenth."
    )
    low, high = wilson(held, held + lost)
    runs_away = low > _SETTLED and held + lost > 0.6 * games
    result.findings.append(
        Finding(
            "runaway",
            "the leader at halfway",
            text,
            size=held / (held + lost) if held + lost else None,
            low=low,
            high=high,
            unit="share of games that the leader at halfway wins",
            concern=runs_away,
            **study.watch(census.example(Topic.LEADER, _HALFWAY, int(runs_away or not lost))),
        )
    )
    result.remarks.append(
        f"At each tenth of {games:,} games, each seat's chance was estimated by playing on at random, "
        "with every hand as it was and the decks shuffled again. A clear leader's is 20 points higher. "
        "Who won is what really happened."
    )
    result.charts.append(_course(study))
    data = [
        Datum(
            str(100 * stage // STAGES),
            (decided.get(stage, 0) + (stage == STAGES - 1) * decided.get(STAGES, 0)) / games,
        )
        for stage in range(STAGES)
    ]
    result.charts.append(
        Chart(
            "histogram",
            "When the winner takes the lead for good",
            data,
            "Percent of the game",
            "Share of games",
            True,
        )
    )
    return result


def _course(study: Study) -> Chart:
    total, data = study.census.total, []
    for stage in range(STAGES):
        label = str(100 * stage // STAGES)
        chance = study.mean(Topic.WINNERS_CHANCE, stage)
        data.append(
            Datum(label, chance.value, chance.low, chance.high, "The eventual winner's estimated chance")
        )
        held, lost = total(Topic.LEADER, stage, 1), total(Topic.LEADER, stage, 0)
        if held + lost >= 10:
            data.append(
                Datum(
                    label, held / (held + lost), *wilson(held, held + lost), "How often the clear leader wins"
                )
            )
    return Chart("line", "Win chance through the game", data, "Percent of the game", "Chance", percent=True)
