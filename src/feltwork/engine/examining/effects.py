"""The causal effect of getting a card, from the times when chance decided it.

When a shuffle or a random move gives a player one card of several, the *surprise* of each design is
whether it came, less the chance that it would. Nothing earlier in the game can be correlated with
that: not who leads, nor what they can afford. So its covariance with the player's payoff, over its
variance, is the effect of getting that card rather than the others that might have come.
"""

from __future__ import annotations

from typing import NamedTuple

from feltwork.engine.examining.counts import NO_EXAMPLE, UNIT, Channel, Counts, Fate, Moment, Topic
from feltwork.model.cards import PRINT_BITS, Card
from feltwork.model.table import EVERYONE, Table

_MOMENTS = len(Moment)
NOBODY = -1


class Lottery(NamedTuple):
    """One time that chance gave a card, until the turn ends and it is known who has it."""

    way: int
    card: int
    other: int
    """Another card that was on offer, or -1. Both are numbers."""
    seat: int
    start: int
    end: int
    """Its entries in `Effects.odds`."""
    tickets: int


class Effects:
    designs: int
    seats: int
    lotteries: list[Lottery]
    odds: list[tuple[int, int]]
    """A design's rank, and how many of a lottery's tickets would have given it."""
    tickets: list[int]
    """By rank, for the lottery that is being entered."""
    entered: list[int]
    surprises: list[float]
    """In this game, by way, rank and seat."""
    weights: list[float]
    """In this game, by way and rank."""
    sums: list[int]
    """By way, rank and `Moment`."""
    examples: list[int]

    def __init__(self, designs: int, seats: int, ways: int) -> None:
        self.designs, self.seats = designs + 1, seats
        cells = ways * self.designs
        self.lotteries, self.odds, self.entered = [], [], []
        self.tickets, self.surprises, self.weights = (
            [0] * self.designs,
            [0.0] * (cells * seats),
            [0.0] * cells,
        )
        self.sums, self.examples = [0] * (cells * _MOMENTS), [NO_EXAMPLE] * cells

    def enter(self, card: Card) -> None:
        """Add a ticket for a card to the coming lottery."""
        rank = card._face >> PRINT_BITS
        if not self.tickets[rank]:
            self.entered.append(rank)
        self.tickets[rank] += 1

    def hold(self, way: int, card: int, other: int, seat: int, tickets: int) -> None:
        """Hold the lottery. The card is -1 if a ticket that was not entered won, such as a pass."""
        start = len(self.odds)
        for rank in self.entered:
            self.odds.append((rank, self.tickets[rank]))
            self.tickets[rank] = 0
        self.entered.clear()
        self.lotteries.append(Lottery(int(way), card, other, seat, start, len(self.odds), tickets))

    def deliver(self, card: Card, seat: int) -> None:
        """A card has come into a seat's zone. If it was just drawn, that is who got it."""
        for place in reversed(range(len(self.lotteries))):
            way, number, other, _, start, end, tickets = self.lotteries[place]
            if number == card._number:
                if way == Channel.DRAWN and other < 0:
                    self.lotteries[place] = Lottery(way, number, number, seat, start, end, tickets)
                return

    def end_turn(self, table: Table, counts: Counts) -> None:
        for lottery in self.lotteries:
            if lottery.seat != NOBODY:
                self._settle(table, lottery, counts)
        self.lotteries.clear()
        self.odds.clear()

    def _settle(self, table: Table, lottery: Lottery, counts: Counts) -> None:
        first = lottery.way * self.designs
        for place in range(lottery.start, lottery.end):
            rank, tickets = self.odds[place]
            chance = tickets / lottery.tickets
            self.surprises[(first + rank) * self.seats + lottery.seat] -= chance
            self.weights[first + rank] += chance * (1 - chance)
        if lottery.card < 0:
            return
        card = table.cards[lottery.card]
        cell = first + (card._face >> PRINT_BITS)
        self.surprises[cell * self.seats + lottery.seat] += 1
        self.sums[cell * _MOMENTS + Moment.EVENTS] += UNIT
        counts.add(Topic.FATE, lottery.way, Fate.ANY)
        if card._in_sight_of() != EVERYONE:
            counts.add(Topic.FATE, lottery.way, Fate.HIDDEN)
        holder = _holder(card)
        if holder == lottery.seat or (lottery.way == Channel.DRAWN and lottery.other >= 0):
            counts.add(Topic.FATE, lottery.way, Fate.KEPT)
            if lottery.other >= 0 and _holder(table.cards[lottery.other]) not in (NOBODY, lottery.seat):
                counts.add(Topic.FATE, lottery.way, Fate.DRAFTED)
        elif holder != NOBODY:
            counts.add(Topic.FATE, lottery.way, Fate.GIVEN)

    def end_game(self, payoffs: list[float], game: int) -> None:
        best = max(payoffs)
        for cell, weight in enumerate(self.weights):
            if not weight:
                continue
            weighed = plain = 0.0
            for seat, payoff in enumerate(payoffs):
                surprise = self.surprises[cell * self.seats + seat]
                self.surprises[cell * self.seats + seat] = 0.0
                weighed, plain = weighed + surprise * payoff, plain + surprise
                if surprise > 0 and payoff == best and self.examples[cell] == NO_EXAMPLE:
                    self.examples[cell] = game
            self.weights[cell] = 0.0
            moments = (weighed, plain, weighed * weighed, weighed * plain, plain * plain, weight)
            for moment, value in enumerate(moments):
                self.sums[cell * _MOMENTS + moment] += round(value * UNIT)

    def report(self, counts: Counts) -> None:
        """Move the sums so far into the counts."""
        for place, total in enumerate(self.sums):
            cell, moment = divmod(place, _MOMENTS)
            way, rank = divmod(cell, self.designs)
            if total:
                counts.add(Topic.EFFECT, rank, way * _MOMENTS + moment, total)
                self.sums[place] = 0
            if moment == Moment.EVENTS and self.examples[cell] != NO_EXAMPLE:
                counts.add(Topic.EFFECT, rank, way * _MOMENTS + moment, 0)
                counts.examples[int(Topic.EFFECT), rank, way * _MOMENTS + moment] = self.examples[cell]
                self.examples[cell] = NO_EXAMPLE


def _holder(card: Card) -> int:
    """The seat in whose zone a card lies."""
    return NOBODY if card._zone is None or card._zone.owner is None else card._zone.owner.seat
