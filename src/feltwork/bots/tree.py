"""The search tree: nodes, the moves that leave them, and what can be proven of them."""

from __future__ import annotations

import math

from feltwork.bots.styles import Style
from feltwork.model.bits import GOLDEN, shift_right, wrapping_multiply

SLOTS = 1 << 14
"""Moves are told apart by a hash this wide, where they are counted wherever they were played."""
CERTAIN = 1 << 16
"""A tag below this says that no chance came between a move and the node that follows."""

_UNTRIED = 1000.0
_RAVE_START = 8.0
"""A move's payoff when played later starts as so many visits' worth of an untried move's."""


def slot_of(key: int) -> int:
    return shift_right(wrapping_multiply(key, GOLDEN), 50)


class Edge:
    """A move at a node."""

    key: int
    place: int
    """The index of its option, or where the state is uncertain, of its key among those last offered."""
    slot: int
    prior: float
    """Its share of the node's priors. In a search with none, a random order among untried moves."""
    visits: int = 0
    offers: int = 0
    """How often it was legal at its node. In imagined worlds it may not always be."""
    payoff: float = 0.0
    failures: int = 0
    """How many of its visits raised an error. They are counted only at the root."""
    later_visits: int = 0
    later_payoff: float = 0.0
    child: Node | None = None
    outcome: list[float] | None = None
    """Each seat's payoff, once that is proven."""

    def __init__(self, key: int, place: int, prior: float) -> None:
        self.key, self.place, self.slot, self.prior = key, place, slot_of(key), prior


class Node:
    """One player's decision."""

    seat: int
    player: int
    tag: int
    """What happened between the last move and this decision. Siblings differ in it."""
    sibling: Node | None = None
    edges: list[Edge]
    is_guided: bool = False
    """Whether its moves are weighed by priors or RAVE, and need not all be tried."""
    is_whole: bool = True
    """Whether no move was pruned."""
    is_certain: bool = False
    """Whether the state is the same at each visit."""
    visits: int = 0
    payoff: float = 0.0

    def __init__(self, seat: int, player: int, tag: int) -> None:
        self.seat, self.player, self.tag, self.edges = seat, player, tag, []

    def most_promising(self, edges: list[Edge], style: Style) -> Edge:
        """The move to try, among those on offer."""
        return self._by_priors(edges, style) if self.is_guided else self._by_bounds(edges, style)

    def _by_bounds(self, edges: list[Edge], style: Style) -> Edge:
        """UCB1."""
        best, best_bound, offers, spread = edges[0], -2.0, 0, 0.0
        for edge in edges:
            edge.offers += 1
            if edge.outcome is not None:
                bound = edge.outcome[self.seat] or -1.0
            elif edge.visits == 0:
                bound = _UNTRIED + edge.prior
            else:
                if edge.offers != offers:
                    offers, spread = edge.offers, style.exploration * math.sqrt(math.log(edge.offers))
                bound = edge.payoff / edge.visits + spread / math.sqrt(edge.visits)
            if bound > best_bound:
                best, best_bound = edge, bound
        return best

    def _by_priors(self, edges: list[Edge], style: Style) -> Edge:
        """PUCT, over payoffs that are blended with RAVE's as Gelly and Silver (2011) do."""
        untried = (self.payoff + 0.5) / (self.visits + 1) - style.caution
        spread = style.exploration * math.sqrt(self.visits + 1)
        bias = 1 / style.rave if style.rave else 0.0
        best, best_bound = edges[0], -_UNTRIED
        for edge in edges:
            visits = float(edge.visits)
            if style.rave:
                later = edge.later_visits + _RAVE_START
                own = 1 + later * bias
                worth = (edge.later_payoff + _RAVE_START * untried + own * edge.payoff) / (
                    later + own * visits
                )
            else:
                worth = edge.payoff / visits if edge.visits else untried
            bound = worth + spread * edge.prior / (1 + visits)
            if bound > best_bound:
                if edge.outcome is not None:
                    bound = edge.outcome[self.seat] or 1 - _UNTRIED
                if bound > best_bound:
                    best, best_bound = edge, bound
        return best

    def proven(self) -> Edge | None:
        """The best move, if that is beyond doubt: it wins outright, or the outcome of every move is known."""
        best, best_payoff, is_known = self.edges[0], -1.0, self.is_whole
        for edge in self.edges:
            if edge.outcome is None:
                is_known = False
            elif (payoff := edge.outcome[self.seat]) > best_payoff or (
                payoff == best_payoff and edge.visits > best.visits
            ):
                best, best_payoff = edge, payoff
        return best if is_known or best_payoff >= 1 else None
