"""Which card is too strong or too weak?"""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from typing import NamedTuple

from feltwork.engine.examining.census import Census
from feltwork.engine.examining.counts import UNIT, Moment, Topic
from feltwork.model.keys import text_key
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.questions.ways import Way, Ways
from feltwork.playtest.statistics import Z95, Estimate, discoveries
from feltwork.playtest.wording import listed, points, roughly, signed

_MATTERS = 0.02
_FALSE_SHARE = 0.02
_FEWEST_EVENTS = 30
_IMBALANCE = 5.0
"""In standard errors. A card that comes so much more or less often than its odds did not come by chance."""
_MOST_NAMED = 4
_PEERS = 5


class Effect(NamedTuple):
    way: Way
    estimate: Estimate
    typical: float = 0.0
    """The median effect of the cards that come the same way. One strong card makes all others a bit weak."""

    @property
    def excess(self) -> Estimate:
        """How far it lies beyond both no effect and the typical one."""
        value, error = self.estimate
        above, below = value - max(0.0, self.typical), value - min(0.0, self.typical)
        return Estimate(above if above > 0 else min(0.0, below), error)


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("cards", "Which card is too strong or too weak?")
    # A card that makes its holder a faction is judged as that.
    factions = {key for study in inquiry.studies for key, _ in study.census.of_topic(Topic.FACTION)}
    judged = {rank for rank, card in inquiry.names.designs.items() if text_key(card.name) not in factions}
    if len(judged) < 2:
        return result
    ways = {rank: way for rank, way in ways_of(inquiry).items() if rank in judged}
    measured = [(study, found) for study in inquiry.studies if (found := _effects(study.census, ways))]
    if not measured:
        result.wants = "Chance gave no card to a player often enough to measure its effect."
        return result
    tests = [(place, rank) for place, (_, effects) in enumerate(measured) for rank in effects]
    excesses = [measured[place][1][rank].excess for place, rank in tests]
    believed = zip(tests, excesses, discoveries([excess.p for excess in excesses], _FALSE_SHARE), strict=True)
    accusations = [test for test, excess, sure in believed if sure and abs(excess.value) >= _MATTERS]
    # Where several studies accuse a card, the most exact one speaks.
    accusations.sort(key=lambda test: -measured[test[0]][1][test[1]].estimate.error)
    accused = {rank: place for place, rank in accusations}
    for sign in (1, -1):
        sizes = {rank: sign * measured[place][1][rank].excess.value for rank, place in accused.items()}
        ranks = sorted((rank for rank in sizes if sizes[rank] > 0), key=lambda rank: -sizes[rank])
        result.findings += [_finding(inquiry, rank, accused[rank], measured) for rank in ranks[:_MOST_NAMED]]
        if rest := [inquiry.names.card(rank) for rank in ranks[_MOST_NAMED:]]:
            result.remarks.append(f"Also {'strong' if sign > 0 else 'weak'}: {listed(rest, 12)}.")
    result.remarks.append(
        "Effects are measured where a shuffle or a random move decided who got a card, so each is the card's "
        "doing and not that of who could afford it. At most one accusation in fifty is expected to be false."
    )
    _say_if_too_few(*max(measured, key=lambda pair: pair[0].examined), result)
    exact = max(measured, key=lambda pair: pair[0].examined)[1]
    order = sorted(ways, key=lambda rank: -exact[rank].estimate.value if rank in exact else math.inf)
    result.charts += [
        _chart(inquiry, study, {rank: effects[rank] for rank in order if rank in effects}, accused)
        for study, effects in measured
    ]
    return result


def ways_of(inquiry: Inquiry) -> dict[int, Way]:
    """For each design, the way of getting it that says most about its worth."""
    known = Ways(inquiry)
    census, preferred = known.census, known.preferred()
    possible: dict[int, list[Way]] = {}
    piles: dict[int | None, list[int]] = defaultdict(list)
    for rank, card in inquiry.names.designs.items():
        possible[rank] = [
            way for way in preferred if census.total(Topic.EFFECT, rank, _moment(way, Moment.WEIGHT))
        ]
        piles[None if card._zone is None else card._zone._serial].append(rank)
    ways = {}
    for ranks in piles.values():
        # A market card that nobody can take must not be judged by being turned up instead.
        usual = next(
            (way for way in preferred if 2 * sum(way in possible[rank] for rank in ranks) > len(ranks)), None
        )
        for rank in ranks:
            if possible[rank] and (
                usual is None or preferred.index(possible[rank][0]) <= preferred.index(usual)
            ):
                ways[rank] = possible[rank][0]
    return ways


def _moment(way: Way, moment: Moment) -> int:
    return way.number * len(Moment) + moment


def effect_of(census: Census, rank: int, way: Way) -> Estimate | None:
    a, b, aa, ab, bb, weight, events = (
        census.total(Topic.EFFECT, rank, _moment(way, moment)) / UNIT for moment in Moment
    )
    if (
        events < _FEWEST_EVENTS
        or weight < _FEWEST_EVENTS / 4
        or bb <= 0
        or abs(b) > _IMBALANCE * math.sqrt(bb)
    ):
        return None
    # Any baseline may be taken from the payoffs, since surprises sum to nothing. This one leaves least noise.
    baseline = ab / bb
    total = a - baseline * b
    spread = aa - baseline * ab - total * total / census.total(Topic.GAMES)
    return Estimate(total / weight, math.sqrt(max(spread, 1.0)) / weight)


def _effects(census: Census, ways: dict[int, Way]) -> dict[int, Effect]:
    estimates = {rank: each for rank, way in ways.items() if (each := effect_of(census, rank, way))}
    typical = {}
    for way in set(ways.values()):
        values = [estimate.value for rank, estimate in estimates.items() if ways[rank] == way]
        typical[way] = statistics.median(values) if len(values) >= _PEERS else 0.0
    return {rank: Effect(ways[rank], each, typical[ways[rank]]) for rank, each in estimates.items()}


def are_worth_drawing(inquiry: Inquiry) -> set[int]:
    """The designs that were seen to do more for whoever drew them than other cards did."""
    ways = dict.fromkeys(inquiry.names.designs, Ways(inquiry).drawn)
    return {
        rank
        for study in inquiry.studies
        for rank, effect in _effects(study.census, ways).items()
        if effect.excess.low > 0
    }


def _finding(
    inquiry: Inquiry, rank: int, place: int, measured: list[tuple[Study, dict[int, Effect]]]
) -> Finding:
    study, name, flips = measured[place][0], inquiry.names.card(rank), None
    way, effect, _ = measured[place][1][rank]
    text = (
        f"{way.deed(name)} {'raises' if effect.value > 0 else 'lowers'} a player's "
        f"{inquiry.stake} by {points(effect)}, with {study.bots}."
    )
    for other_study, effects in measured:
        if other_study is not study and rank in effects:
            other = effects[rank].estimate
            agrees = other.p < 0.05 and other.value * effect.value > 0
            contradicts = not agrees and other.minus(effect).p < 0.01
            flips = flips or (True if contradicts else False if agrees else flips)
            text += f" {'But with' if contradicts else 'With'} {other_study.bots}: {signed(other)}."
    if len(inquiry.studies) > 1 and sum(rank in effects for _, effects in measured) == 1:
        text += " Other bots got it by chance too seldom to check that."
    return Finding(
        "strong-card" if effect.value > 0 else "weak-card",
        name,
        text,
        size=effect.value,
        low=effect.low,
        high=effect.high,
        unit=f"share of {inquiry.stake} that one copy adds",
        flips=flips,
        **study.watch(study.census.example(Topic.EFFECT, rank, _moment(way, Moment.EVENTS))),
    )


def _say_if_too_few(study: Study, effects: dict[int, Effect], result: Answer) -> None:
    error = statistics.median(effect.estimate.error for effect in effects.values())
    if Z95 * error > 1.5 * _MATTERS:
        # Among many cards, one is found four times in five when its effect is about four standard errors.
        needed = study.examined * (4 * error / (2 * _MATTERS)) ** 2
        result.wants = (
            f"With {study.examined:,} games examined, a card's effect is known only to within "
            f"{100 * Z95 * error:.1f} points: {roughly(needed)} would find one of 4 points."
        )


def _chart(inquiry: Inquiry, study: Study, effects: dict[int, Effect], accused: dict[int, int]) -> Chart:
    data = [
        Datum(inquiry.names.card(rank), estimate.value, estimate.low, estimate.high, marked=rank in accused)
        for rank, (_, estimate, _) in effects.items()
    ]
    title = f"The effect of getting each card, with {study.bots}"
    return Chart("bars", title, data, "Card", f"Change in {inquiry.stake}", percent=True, reference=0.0)
