"""Monte Carlo tree search, for any number of players, with chance and secrets.

It knows no game. It is compiled once, has memory of its own, and sees only numbers: each
simulation runs in a newly imagined world, which calls back at every decision. A node is what
the deciding player has observed since the search began, so nobody plans with another's secrets
(information set MCTS, after Cowling, Powley and Whitehouse, 2012).
"""

from __future__ import annotations

import math
import time
from typing import Protocol

from feltwork.engine.state import tidy
from feltwork.model.bits import mix
from feltwork.model.generators import Luck

EXPLORATION = 0.8
"""UCB1's constant, for payoffs from 0 to 1."""
MOST_EDGES = 4_000_000
"""Here the tree stops growing, at about half a gigabyte."""
PATIENCE = 20
"""If this many simulations fail before one succeeds, the search gives up and moves at random."""
STALL_WEIGHT = 7
"""A simulation that stalls with nothing for anyone is so dear that it counts as this many failures."""

FAILED, FINISHED, STALLED = range(3)


class World(Protocol):
    """A game, as the search reaches it."""

    def simulate(self, seed: int) -> int:
        """Imagine a world and play it out. Returns `FAILED`, `FINISHED` or `STALLED`."""

    def payoff(self, seat: int) -> float:
        """What the last simulation gave a seat."""


class Edge:
    """A move that has been tried at a node."""

    key: int
    seat: int
    visits: int = 0
    offers: int = 0
    """How often the move was legal at its node. In imagined worlds it may not always be."""
    payoff: float = 0.0

    def __init__(self, key: int, seat: int) -> None:
        self.key, self.seat = key, seat


class Search:
    world: World
    luck: Luck
    nodes: dict[int, list[Edge]]
    """Each situation's tried moves, in the order of their keys."""
    path: list[Edge]
    edges: int = 0
    root: int = 0
    opening: int = 0
    """The answer at the root, which is settled before the world is imagined."""

    def __init__(self) -> None:
        self.luck, self.nodes, self.path = Luck(), {}, []

    def best(self, situation: int, keys: list[int], simulations: int, seconds: float, seed: int) -> int:
        """The key of the move to make. The budget is `seconds` if that is positive, else `simulations`."""
        self.nodes, self.path, self.edges = {}, [], 0
        self.root = situation
        self.luck.seed(seed)
        tidy()
        deadline = time.time() + seconds
        tried, failures, learnt = 0, 0, False
        while time.time() < deadline if seconds > 0 else tried < simulations:
            tidy()
            tried += 1
            outcome = self._simulate(keys, seed)
            learnt = learnt or outcome == FINISHED
            failures += STALL_WEIGHT if outcome == STALLED else 1
            if not learnt and failures >= PATIENCE:
                break
        tried_moves = [edge for edge in self.nodes.get(situation, []) if edge.visits]
        if not tried_moves:
            return keys[self.luck.below(len(keys))]
        return max(tried_moves, key=lambda edge: (edge.visits, edge.payoff)).key

    def _simulate(self, keys: list[int], seed: int) -> int:
        self.path.clear()
        self.opening = self._descend(0, self.root, keys)
        # Each first move meets the same series of deals and dice, so that luck cancels out between them.
        outcome = self.world.simulate(mix(seed, self.path[0].visits))
        for edge in self.path:
            # A simulation in which the rules raise is a loss for all, so that it is not tried for ever.
            payoff = 0.0 if outcome == FAILED else self.world.payoff(edge.seat)
            edge.visits += 1
            edge.payoff += payoff
            outcome = FINISHED if payoff else outcome
        return outcome

    def decide(self, seat: int, situation: int, keys: list[int]) -> int:
        """Pick among ascending keys. Returns the index, or its complement to say that the tree ends here."""
        if situation != self.root:
            return self._descend(seat, situation, keys)
        self.path[0].seat = seat
        return self.opening

    def _descend(self, seat: int, situation: int, keys: list[int]) -> int:
        if self.edges >= MOST_EDGES and situation not in self.nodes:
            return ~self.luck.below(len(keys))
        edges = self.nodes.get(situation)
        if edges is None:
            edges = self.nodes[situation] = []
        place, edge, untried = self._most_promising(edges, keys)
        if edge is None or untried:
            return ~self._try_new(seat, edges, keys, self.luck.below(untried))
        self.path.append(edge)
        return place

    def _most_promising(self, edges: list[Edge], keys: list[int]) -> tuple[int, Edge | None, int]:
        """Among the tried moves on offer, the best by UCB1, with its index; and how many are untried."""
        best_place, best, best_bound = 0, None, -1.0
        untried = cursor = offers = 0
        spread = 0.0
        for place, key in enumerate(keys):
            while cursor < len(edges) and edges[cursor].key < key:
                cursor += 1
            if cursor == len(edges) or edges[cursor].key != key:
                untried += 1
                continue
            edge = edges[cursor]
            edge.offers += 1
            if edge.offers != offers:
                offers, spread = edge.offers, EXPLORATION * math.sqrt(math.log(edge.offers))
            visits = max(edge.visits, 1)
            bound = edge.payoff / visits + spread / math.sqrt(visits)
            if best is None or bound > best_bound:
                best_place, best, best_bound = place, edge, bound
        return best_place, best, untried

    def _try_new(self, seat: int, edges: list[Edge], keys: list[int], skip: int) -> int:
        """Add an edge for an untried move, the first after `skip` others, and return its index."""
        cursor = 0
        for place, key in enumerate(keys):
            while cursor < len(edges) and edges[cursor].key < key:
                cursor += 1
            if cursor == len(edges) or edges[cursor].key != key:
                if skip == 0:
                    edge = Edge(key, seat)
                    edge.offers = 1
                    edges.insert(cursor, edge)
                    self.path.append(edge)
                    self.edges += 1
                    return place
                skip -= 1
        raise AssertionError("fewer untried moves than were counted")
