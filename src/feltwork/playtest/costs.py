"""Guessing what games will cost from counts alone, so that budgets do not depend on the clock.

Costs are in nominal seconds: about those of one core of a recent machine, for rules that compile.
"""

from __future__ import annotations

from dataclasses import dataclass

from feltwork.bots.arena import GREEDY, MCTS, MIND, PRIORITIES, RANDOM, Brain
from feltwork.bots.outside import OUTSIDE
from feltwork.engine.examining.counts import Topic
from feltwork.playtest.tally import Tally

# Fitted by eye to the built-in games, for which they come within a factor of three.
_GAME, _MOVE, _OPTION, _CARD_MOVED = 150e-9, 15e-9, 5e-9, 40e-9
_LISTED, _COUNTED = 40e-9, 150e-9
_WORLD, _CARD_IN_A_WORLD = 600e-9, 30e-9


@dataclass(frozen=True)
class Costs:
    """The shape of a mean game."""

    moves: float
    choices: float
    """The moves that were not forced."""
    options: float
    """Legal moves, summed over all decisions."""
    cards_moved: float
    cards: int

    @classmethod
    def of(cls, tally: Tally, cards: int) -> Costs:
        census = tally.census
        examined, moves = census.total(Topic.GAMES), tally.moves / max(1, tally.games)
        if not examined:
            return cls(max(1.0, moves), max(1.0, moves), 4 * moves, 0, cards)
        branching = {size: count for (size, _), count in census.of_topic(Topic.BRANCHING).items()}
        return cls(
            max(1.0, moves),
            max(1.0, sum(count for size, count in branching.items() if size > 1) / examined),
            sum(size * count for size, count in branching.items()) / examined,
            sum(census.of_topic(Topic.CARD_MOVED).values()) / examined,
            cards,
        )

    @property
    def playout(self) -> float:
        return _GAME + self.moves * _MOVE + self.options * _OPTION + self.cards_moved * _CARD_MOVED

    @property
    def examining(self) -> float:
        return (
            2 * self.playout
            + self.options * _LISTED
            + (self.moves + self.cards + self.cards_moved / 2) * _COUNTED
        )

    @property
    def simulation(self) -> float:
        """One starts halfway through the game, on average, and lists the moves of its first few decisions."""
        listing = min(4.0, self.moves) * self.options / self.moves * _LISTED
        return self.playout / 2 + _WORLD + self.cards * _CARD_IN_A_WORLD + listing

    def game(self, brains: list[Brain]) -> float:
        """One game between these bots."""
        if all(brain.kind == RANDOM for brain in brains):
            return self.playout
        thinking = sum(map(self._thought, brains)) / len(brains)
        return 2 * self.playout + self.options * _LISTED + self.choices * thinking

    def _thought(self, brain: Brain) -> float:
        if brain.kind in (RANDOM, PRIORITIES):
            return 0.0
        if brain.kind == OUTSIDE:
            return brain.seconds
        world = _WORLD + self.cards * _CARD_IN_A_WORLD
        if brain.kind in (MCTS, MIND):
            return 10 * world + (brain.seconds or brain.amount * self.simulation)
        return world * (10 + (brain.amount * self.options / self.moves if brain.kind == GREEDY else 1))
