"""Which card is too strong or too weak?"""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from typing import NamedTuple

from feltwork.engine.examining.census import Census
from feltwork.engine.examining.counts import UNIT, Channel, Fate, Moment, Topic
from feltwork.model.keys import text_key
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.statistics import Z95, Estimate, discoveries
from feltwork.playtest.wording import listed, points, roughly, signed

_MATTERS = 0.02
_FALSE_SHARE = 0.02
_FEWEST_EVENTS = 30
_IMBALANCE = 5.0
"""In standard errors. A card that comes so much more or less often than its odds did not come by chance."""
_MOST_NAMED = 4
_PEERS = 5

_DEEDS = {
    Channel.DRAWN: "Drawing {} rather than another card",
    Channel.PICKED: "Taking {} rather than another move on offer",
    Channel.OWN: "Choosing {} from one's own cards, rather than another move,",
}


class Effect(NamedTuple):
    channel: Channel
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
    channels = {rank: channel for rank, channel in channels_of(inquiry).items() if rank in judged}
    measured = [(study, found) for study in inquiry.studies if (found := _effects(study.census, channels))]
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
    order = sorted(channels, key=lambda rank: -exact[rank].estimate.value if rank in exact else math.inf)
    result.charts += [
        _chart(inquiry, study, {rank: effects[rank] for rank in order if rank in effects}, accused)
        for study, effects in measured
    ]
    return result


def channels_of(inquiry: Inquiry) -> dict[int, Channel]:
    """For each design, the way of getting it that says most about its worth."""
    census = sum((study.census for study in inquiry.studies), Census())

    def mostly(channel: Channel, fate: Fate) -> bool:
        return 2 * census.total(Topic.FATE, channel, fate) > census.total(Topic.FATE, channel, Fate.ANY)

    # A card that is chosen from one's own may be played or thrown away, unless the rest pass to a rival.
    preferred = [Channel.OWN] * mostly(Channel.OWN, Fate.DRAFTED)
    taken = [Channel.PICKED] * (not mostly(Channel.PICKED, Fate.GIVEN))
    preferred += [Channel.DRAWN, *taken] if mostly(Channel.DRAWN, Fate.KEPT) else [*taken, Channel.DRAWN]
    preferred += [Channel.OWN] * (not mostly(Channel.OWN, Fate.GIVEN))
    ways: dict[int, list[Channel]] = {}
    piles: dict[int | None, list[int]] = defaultdict(list)
    for rank, card in inquiry.names.designs.items():
        ways[rank] = [
            way for way in preferred if census.total(Topic.EFFECT, rank, _moment(way, Moment.WEIGHT))
        ]
        piles[None if card._zone is None else card._zone._serial].append(rank)
    channels = {}
    for ranks in piles.values():
        # A market card that nobody can take must not be judged by being turned up instead.
        usual = next(
            (way for way in preferred if 2 * sum(way in ways[rank] for rank in ranks) > len(ranks)), None
        )
        for rank in ranks:
            if ways[rank] and (usual is None or preferred.index(ways[rank][0]) <= preferred.index(usual)):
                channels[rank] = ways[rank][0]
    return channels


def _moment(channel: Channel, moment: Moment) -> int:
    return channel * len(Moment) + moment


def effect_of(census: Census, rank: int, channel: Channel) -> Estimate | None:
    a, b, aa, ab, bb, weight, events = (
        census.total(Topic.EFFECT, rank, _moment(channel, moment)) / UNIT for moment in Moment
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


def _effects(census: Census, channels: dict[int, Channel]) -> dict[int, Effect]:
    estimates = {
        rank: each for rank, channel in channels.items() if (each := effect_of(census, rank, channel))
    }
    typical = {}
    for channel in Channel:
        values = [estimate.value for rank, estimate in estimates.items() if channels[rank] is channel]
        typical[channel] = statistics.median(values) if len(values) >= _PEERS else 0.0
    return {rank: Effect(channels[rank], each, typical[channels[rank]]) for rank, each in estimates.items()}


def _finding(
    inquiry: Inquiry, rank: int, place: int, measured: list[tuple[Study, dict[int, Effect]]]
) -> Finding:
    study, name, flips = measured[place][0], inquiry.names.card(rank), None
    channel, effect, _ = measured[place][1][rank]
    text = (
        f"{_DEEDS[channel].format(name)} {'raises' if effect.value > 0 else 'lowers'} a player's "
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
        **study.watch(study.census.example(Topic.EFFECT, rank, _moment(channel, Moment.EVENTS))),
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
