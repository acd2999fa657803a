"""The search tree: nodes, the moves that leave them, and what can be proven of them."""

from __future__ import annotations

import math

from feltwork.bots.styles import Style
from feltwork.model.bits import GOLDEN, shift_right, wrapping_multiply
from feltwork.model.reflection import inlined

SLOTS = 1 << 14
"""Moves are told apart by a hash this wide, where they are counted wherever they were played."""
CERTAIN = 1 << 16
"""A tag below this says that no chance came between a move and the node that follows."""

_UNTRIED = 1000.0
_RAVE_START = 8.0
"""A move's payoff when played later starts as so many visits' worth of an untried move's."""
_WORTH_RANKING = 16
"""The visits to a node that cost as much as sorting its moves, after which untried ones can be skipped."""
_SPREADS = tuple(math.sqrt(math.log(offers or 1)) for offers in range(2048))
_SHARES = tuple((1 / (visits or 1), math.sqrt(1 / (visits or 1))) for visits in range(2048))
"""The next simulation waits for these, and a division and a root take long."""


def _spread(offers: int) -> float:
    """Nearly every node has had few visits, and a logarithm costs as much as weighing several moves."""
    return _SPREADS[offers] if 0 <= offers < len(_SPREADS) else math.sqrt(math.log(offers))


def slot_of(key: int) -> int:
    return shift_right(wrapping_multiply(key, GOLDEN), 50)


class Edge:
    """A move at a node."""

    key: int
    place: int
    """Where the state is certain, the index of its option. Else, among the keys last on offer."""
    slot: int
    prior: float
    """Its share of the node's priors. In a search with none, a random order among untried moves."""
    visits: int = 0
    offers: int = 0
    """Unless its node is steady, how often it was legal there."""
    payoff: float = 0.0
    worth: float
    doubt: float = 0.0
    """UCB1's bound is `worth` plus a multiple of this. They are read far more often than they change."""
    totals: list[float] | None = None
    """At the root, the sum of each seat's payoffs, and then how many simulations gave any."""
    later_visits: int = 0
    later_payoff: float = 0.0
    child: Node | None = None
    outcome: list[float] | None = None
    """Each seat's payoff, once that is proven."""

    def __init__(self, key: int, place: int, prior: float) -> None:
        self.key, self.place, self.slot, self.prior = key, place, slot_of(key), prior
        self.worth = _UNTRIED + prior

    def visit(self, payoff: float) -> None:
        self.visits, self.payoff = self.visits + 1, self.payoff + payoff
        if self.outcome is None:
            if 0 <= self.visits < len(_SHARES):
                share, self.doubt = _SHARES[self.visits]
            else:
                share, self.doubt = 1 / self.visits, math.sqrt(1 / self.visits)
            self.worth = self.payoff * share

    def prove(self, outcome: list[float], seat: int) -> None:
        """Learn its outcome. A certain loss for the seat that moves is tried only if all else is one."""
        self.outcome, self.worth, self.doubt = outcome, outcome[seat] or -1.0, 0.0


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
    is_steady: bool = True
    """Whether the same moves have been legal at each."""
    is_ranked: bool = False
    """Whether its moves are in the order in which they are first tried."""
    visits: int = 0
    payoff: float = 0.0

    def __init__(self, seat: int, player: int, tag: int) -> None:
        self.seat, self.player, self.tag, self.edges = seat, player, tag, []

    def has_just(self, keys: list[int]) -> bool:
        """Whether these are its moves, and always have been."""
        edges, differences = self.edges, 0
        if not self.is_steady or len(edges) != len(keys):
            return False
        for place, key in enumerate(keys):
            differences |= edges[place].key ^ key
        return not differences

    def unsettle(self) -> None:
        """Learn that the moves differ from one visit to another."""
        if self.is_steady:
            self.is_steady = False
            for edge in self.edges:
                edge.offers = self.visits

    @inlined
    def most_promising(self, edges: list[Edge], style: Style) -> Edge:
        """The move to try, among those on offer."""
        if self.is_guided:
            return self._by_priors(edges, style)
        if self.is_steady:
            return self._by_bounds(style.exploration)
        return _by_offers(edges, style.exploration)

    def _by_bounds(self, exploration: float) -> Edge:
        """UCB1."""
        best, best_bound, spread = self.edges[0], -2.0, exploration * _spread(self.visits + 1)
        for edge in self.edges:
            bound = edge.worth + spread * edge.doubt
            best, best_bound = edge if bound > best_bound else best, max(best_bound, bound)
        return best

    def _by_priors(self, edges: list[Edge], style: Style) -> Edge:
        """PUCT, over payoffs that are blended with RAVE's as Gelly and Silver (2011) do."""
        if self.visits == _WORTH_RANKING and self.is_certain and not style.rave:
            edges.sort(key=lambda edge: -edge.prior)
            self.is_ranked = True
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
            if self.is_ranked and not edge.visits:
                break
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


def _by_offers(edges: list[Edge], exploration: float) -> Edge:
    """UCB1, in which each move counts only the visits at which it was legal."""
    best, best_bound = edges[0], -2.0
    for edge in edges:
        edge.offers += 1
        bound = edge.worth + exploration * _spread(edge.offers) * edge.doubt
        best, best_bound = edge if bound > best_bound else best, max(best_bound, bound)
    return best
