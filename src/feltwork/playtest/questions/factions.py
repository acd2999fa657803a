"""Are the factions fair?"""

from __future__ import annotations

from feltwork.engine.examining.counts import Topic
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.questions import teams
from feltwork.playtest.statistics import Estimate, discoveries, wilson
from feltwork.playtest.wording import listed, points, shares, signed

_MATTERS = 0.02


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("factions", "Are the factions fair?")
    studies = [study for study in inquiry.studies if len(_payoffs(study)) > 1]
    if not studies:
        return result
    keys = sorted({key for study in studies for key in _payoffs(study)})
    names = {key: inquiry.names.word(key) or f"faction {number}" for number, key in enumerate(keys, start=1)}
    edges = [_edges(inquiry, study) for study in studies]
    tests = [(place, key) for place, found in enumerate(edges) for key in found]
    believed = discoveries([edges[place][key].p for place, key in tests], 0.02)
    accused = {key: place for (place, key), sure in zip(tests, believed, strict=True) if sure}
    result.findings += [
        _finding(inquiry, names[key], key, place, studies, edges) for key, place in accused.items()
    ]
    data = [
        Datum(names[key], payoff.value, payoff.low, payoff.high, study.bots, key in accused)
        for study in studies
        for key, payoff in _payoffs(study).items()
    ]
    stake = inquiry.stake.capitalize()
    result.charts.append(Chart("bars", f"{stake} by faction", data, "Faction", stake, percent=True))
    result.charts.append(_matchups(max(studies, key=lambda study: study.examined), names))
    if teams.are_dealt(inquiry, studies[-1]):
        result.findings.append(_roll_call(inquiry, studies[-1], names))
        result.remarks.append(
            "A faction that is always of one team is compared only with that team's others."
        )
    elif not result.findings:
        result.remarks.append("No faction is shown to be stronger than the rest.")
    return result


def _payoffs(study: Study) -> dict[int, Estimate]:
    return teams.payoffs(study, Topic.FACTION)


def _roll_call(inquiry: Inquiry, study: Study, names: dict[int, str]) -> Finding:
    each = [f"{shares(payoff)} as {names[key]}" for key, payoff in _payoffs(study).items()]
    text = f"With {study.bots}, the {inquiry.stake} is {listed(each, 12)}."
    return Finding("faction", "all", text, concern=False)


def _edges(inquiry: Inquiry, study: Study) -> dict[int, Estimate]:
    """Each faction's lead over the middling one. Errors add, since one's win is another's loss."""
    payoffs = _payoffs(study)
    # A team's advantage is one finding, and not one more for each of its roles.
    pairs = study.census.of_topic(Topic.FACTION_TEAM) if teams.are_dealt(inquiry, study) else {}
    joined = {key: [team for faction, team in pairs if faction == key] for key in payoffs}
    team_of = {key: each[0] if len(each) == 1 else None for key, each in joined.items()}
    edges = {}
    for key, own in payoffs.items():
        ranked = sorted(payoffs[peer] for peer in payoffs if team_of[key] in (None, team_of[peer]))
        middling = ranked[(len(ranked) - 1) // 2]
        edges[key] = Estimate(own.value - middling.value, own.error + middling.error)
    return edges


def _finding(
    inquiry: Inquiry, name: str, key: int, place: int, studies: list[Study], edges: list[dict[int, Estimate]]
) -> Finding:
    study, edge, flips = studies[place], edges[place][key], None
    side = "above" if edge.value > 0 else "below"
    text = f"With {study.bots}, the {inquiry.stake} of {name} is {points(edge)} {side} a middling faction's."
    for other_study, others in zip(studies, edges, strict=True):
        if other_study is not study and key in others:
            other = others[key]
            agrees = other.p < 0.05 and other.value * edge.value > 0
            flips = flips or (False if agrees else True if other.minus(edge).p < 0.01 else flips)
            text += f" With {other_study.bots}: {signed(other)}."
    seats = [
        count for (faction, _), count in study.census.of_topic(Topic.FACTION_SEAT).items() if faction == key
    ]
    if len(seats) < inquiry.configuration.template.seats or max(seats) > 2 * min(seats):
        text += " It takes some seats more often, which may be the cause: deal factions at random."
    return Finding(
        "faction",
        name,
        text,
        size=edge.value,
        low=edge.low,
        high=edge.high,
        unit=f"share of {inquiry.stake}, beyond a middling faction's",
        concern=abs(edge.value) >= _MATTERS,
        flips=flips,
        **study.watch(study.census.example(Topic.FACTION, key)),
    )


def _matchups(study: Study, names: dict[int, str]) -> Chart:
    data = []
    for (one, other), games in study.census.of_topic(Topic.MET).items():
        if one != other and one in names and other in names:
            halves = study.census.total(Topic.BEAT, one, other)
            data.append(
                Datum(names[one], halves / 2 / games, *wilson(halves // 2, games), group=names[other])
            )
    title = f"How often each row's faction does better than each column's, with {study.bots}"
    return Chart("matrix", title, data, "Faction", "Share of games", percent=True, reference=0.5)
