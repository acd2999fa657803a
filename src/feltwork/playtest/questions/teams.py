"""Are teams that are dealt in play fair? Those that set-up fixes are judged by their seats."""

from __future__ import annotations

from feltwork.engine.examining.counts import Topic
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.statistics import Estimate
from feltwork.playtest.wording import listed, shares

_MATTERS = 0.02
_FALSE_ALARMS = 0.01
_FEWEST = 20


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("teams", "Are the teams fair?")
    studies = [study for study in inquiry.studies if are_dealt(inquiry, study)]
    if not studies:
        return result
    result.findings.append(_finding(inquiry, studies))
    data = [
        Datum(_name(inquiry, key), payoff.value, payoff.low, payoff.high, study.bots)
        for study in studies
        for key, payoff in payoffs(study, Topic.TEAM).items()
    ]
    stake = inquiry.stake.capitalize()
    result.charts.append(Chart("bars", f"{stake} by team", data, "Team", stake, percent=True))
    return result


def are_dealt(inquiry: Inquiry, study: Study) -> bool:
    """Whether its games had several teams, which set-up did not settle."""
    players = inquiry.configuration.template.players
    return any(player._open_team() is None for player in players) and len(payoffs(study, Topic.TEAM)) > 1


def payoffs(study: Study, topic: Topic) -> dict[int, Estimate]:
    """The mean for each team or faction that has played often enough, the best first."""
    often = [
        key for (key, power), count in study.census.of_topic(topic).items() if power == 0 and count >= _FEWEST
    ]
    return dict(
        sorted(((key, study.mean(topic, key)) for key in often), key=lambda pair: (-pair[1].value, pair[0]))
    )


def _name(inquiry: Inquiry, key: int) -> str:
    return inquiry.names.word(key) or f"team {key}"


def _gap(one: Estimate, other: Estimate) -> Estimate:
    """Errors add, since one's win is another's loss."""
    return Estimate(one.value - other.value, one.error + other.error)


def _finding(inquiry: Inquiry, studies: list[Study]) -> Finding:
    """The strongest bots speak, since a side that must deduce is at its worst in random play."""
    means = [payoffs(study, Topic.TEAM) for study in studies]
    best, *_, worst = means[-1]
    gap = _gap(means[-1][best], means[-1][worst])
    others = [_gap(each[best], each[worst]) for each in means[:-1] if best in each and worst in each]
    is_sure = gap.p < _FALSE_ALARMS / (len(means[-1]) - 1)
    flips = None
    if is_sure and any(other.low <= 0 and other.high < gap.low / 2 for other in others):
        flips = True
    elif is_sure and any(other.low > 0 for other in others):
        flips = False
    sentences = [
        f"With {study.bots}, the {inquiry.stake} is "
        + listed([f"{shares(mean)} for {_name(inquiry, key)}" for key, mean in each.items()])
        for study, each in zip(studies, means, strict=True)
    ]
    return Finding(
        "team",
        _name(inquiry, best),
        ". ".join(reversed(sentences)) + ".",
        size=gap.value,
        low=gap.low,
        high=min(1.0, gap.high),
        unit=f"share of {inquiry.stake}, beyond the worst team's",
        concern=is_sure and gap.value >= _MATTERS,
        flips=flips,
        **studies[-1].watch(studies[-1].census.example(Topic.TEAM, best)),
    )
