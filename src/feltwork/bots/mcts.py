"""Monte Carlo tree search, for any number of players, with chance and secrets.

It knows no game. It is compiled once, has memory of its own, and sees only numbers: each
simulation runs in a newly imagined world, which calls back at every decision.

While nothing is hidden, a node stands for one state. Its moves are listed once, and outcomes can be
proven. Otherwise a node is what the deciding player has observed since the search began, so nobody
plans with another's secrets (information set MCTS, after Cowling, Powley and Whitehouse, 2012).
"""

from __future__ import annotations

import math
import time
from typing import Protocol

from feltwork.bots.styles import Style
from feltwork.bots.tree import CERTAIN, SLOTS, Edge, Node
from feltwork.engine.state import tidy
from feltwork.model.bits import mix
from feltwork.model.generators import Luck
from feltwork.model.keys import PASS

MOST_EDGES = 2_000_000
"""Here the tree stops growing, at about 200 MB."""
PATIENCE = 20
"""If this many simulations fail before one succeeds, the search gives up and moves at random."""
STALL_WEIGHT = 7
"""A simulation that stalls with nothing for anyone is so dear that it counts as this many failures."""

_GLANCE = 64

FAILED, FINISHED, STALLED, EXACT, PROVEN = range(5)
"""How a simulation went. It is `EXACT` if its last move in the tree ended the game for certain."""
UNLISTED, KNOWN = -1, -2
"""In place of an answer: the moves must be listed, or the outcome is proven and the simulation can stop."""


class World(Protocol):
    """A game, as the search reaches it."""

    def simulate(self, seed: int) -> int:
        """Imagine a world and play it out. Returns how that went."""

    def payoff(self, seat: int) -> float:
        """What the last simulation gave a seat."""


class Search:
    """An answer is twice an index, plus one if the tree ends there. A pass's option has the index 0."""

    world: World
    luck: Luck
    style: Style
    seats: int = 0
    root: Node | None = None
    opening: Edge | None = None
    """The move at the root, which is settled before the world is imagined."""
    uncertain: dict[int, Node]
    """By situation."""
    nodes: list[Node]
    path: list[Edge]
    edges: int = 0
    simulations: int = 0
    stamps: list[int]
    """For each slot, the last simulation in which such a move was played, and by whom first."""

    totals: dict[int, list[float]]
    """For each first move, every seat's payoffs in this search, and then how many there were."""

    def __init__(self) -> None:
        self.totals = {}
        self.luck, self.style, self.uncertain = Luck(), Style(), {}
        self.nodes, self.path, self.stamps = [], [], []

    def configure(self, seats: int, numbers: list[float]) -> None:
        self.seats = seats
        exploration, caution, rave, mast, priors, prune, playouts, expand, solver = numbers
        self.style = Style(exploration, caution, rave, mast, priors, prune, playouts, expand, solver)
        if rave and not self.stamps:
            self.stamps = [0] * SLOTS

    def best(self, keys: list[int], simulations: int, seconds: float, seed: int) -> int:
        """The key of the move to make. It ends with `simulations` or `seconds`, of which one may be 0."""
        started = time.time()
        self.root, self.uncertain, self.edges = None, {}, 0
        self.luck.seed(seed)
        self.totals.clear()
        tried, failures, learnt = 0, 0, False
        while not tried or (tried < simulations if simulations else self._has_time(started, seconds, tried)):
            if tried and simulations and seconds and time.time() - started >= seconds:
                break
            tidy()
            tried += 1
            outcome = self._simulate(seed)
            learnt = learnt or outcome not in (FAILED, STALLED)
            failures += STALL_WEIGHT if outcome == STALLED else 1
            if (not learnt and failures >= PATIENCE) or (outcome >= EXACT and self._is_solved()):
                break
        root = self.root
        if root is None:
            return keys[self.luck.below(len(keys))]
        return max(root.edges, key=lambda edge: (self.votes(edge.key), edge.payoff, edge.prior)).key

    def _has_time(self, started: float, seconds: float, tried: int) -> bool:
        """There is none to spare once the most visited move cannot be overtaken."""
        spent, root = time.time() - started, self.root
        if tried % _GLANCE or root is None or spent >= seconds:
            return spent < seconds
        most = second = 0
        for edge in root.edges:
            if edge.outcome is None or edge.outcome[root.seat]:
                most, second = max(most, edge.visits), max(second, min(most, edge.visits))
        return (most - second) * spent <= tried * (seconds - spent)

    def _is_solved(self) -> bool:
        return self.root is not None and self.root.proven() is not None

    def votes(self, key: int) -> int:
        """How much the last search favoured a move: its visits, unless it is best, lost or always raises."""
        root = self.root
        for edge in root.edges if root is not None else []:
            if root is not None and edge.key == key:
                if edge.outcome is not None and edge is root.proven():
                    return 1 << 40
                if edge.failures == edge.visits > 0:
                    return -2
                return -1 if edge.outcome is not None and not edge.outcome[root.seat] else edge.visits
        return 0

    def estimate(self, key: int, seat: int) -> float:
        """What the last search expects a move to give a seat, or -1 if it has no idea."""
        for edge in self.root.edges if self.root is not None else []:
            if edge.key == key and edge.outcome is not None:
                return edge.outcome[seat]
        return self.totals[key][seat] / self.totals[key][-1] if key in self.totals else -1.0

    def _count(self, key: int, payoffs: list[float]) -> None:
        if key not in self.totals:
            self.totals[key] = [0.0] * (self.seats + 1)
        totals = self.totals[key]
        for seat in range(self.seats):
            totals[seat] += payoffs[seat]
        totals[-1] += 1

    def _simulate(self, seed: int) -> int:
        self.nodes.clear()
        self.path.clear()
        self.simulations += 1
        root = self.root
        opening = self.opening = None if root is None else root.most_promising(root.edges, self.style)
        # Each first move meets the same series of deals and dice, so that luck cancels out between them.
        outcome = self.world.simulate(mix(seed, 0 if opening is None else opening.visits))
        if not self.path and root is not None and opening is not None:
            self._take(root, opening)
        if not self.path:
            return outcome
        payoffs = self.path[-1].outcome if outcome == PROVEN else None
        if payoffs is None:
            # A simulation in which the rules raise is a loss for all, so that it is not tried for ever.
            payoffs = [0.0 if outcome == FAILED else self.world.payoff(seat) for seat in range(self.seats)]
        self._back_up(payoffs)
        if outcome != FAILED and self.root is not None and self.root in self.nodes:
            self._count(self.path[self.nodes.index(self.root)].key, payoffs)
        self.path[0].failures += outcome == FAILED
        if outcome == EXACT and self.style.solver:
            self._prove(payoffs)
        return FINISHED if outcome == STALLED and any(payoffs) else outcome

    def _back_up(self, payoffs: list[float]) -> None:
        for depth in range(len(self.path) - 1, -1, -1):
            node, edge = self.nodes[depth], self.path[depth]
            payoff = payoffs[node.seat]
            node.visits, node.payoff = node.visits + 1, node.payoff + payoff
            edge.visits, edge.payoff = edge.visits + 1, edge.payoff + payoff
            if self.style.rave:
                stamp, stamps = self.simulations << 6 | node.player, self.stamps
                if edge.key != PASS:
                    stamps[edge.slot] = stamp
                for other in node.edges:
                    played = stamps[other.slot] == stamp
                    other.later_visits += played
                    other.later_payoff += payoff * played

    def played(self, moves: list[int]) -> None:
        """The playout's moves, each as a slot and six bits for the player."""
        for move in reversed(moves):
            self.stamps[move >> 6] = self.simulations << 6 | move & 63

    def _prove(self, payoffs: list[float]) -> None:
        self.path[-1].outcome = payoffs
        for depth in range(len(self.path) - 1, 0, -1):
            node = self.nodes[depth]
            best = node.proven() if node.tag < CERTAIN else None
            if best is None:
                return
            self.path[depth - 1].outcome = best.outcome

    # Where the state is certain

    def follow(self, tag: int) -> int:
        """The answer, by its option, at a node whose moves are known. Otherwise `UNLISTED`."""
        if not self.path:
            root, opening = self.root, self.opening
            if root is None or opening is None or not root.is_certain or root.tag != tag:
                return UNLISTED
            return self._answer(root, opening, opening.place + 1)
        node = self.path[-1].child
        while node is not None and node.tag != tag:
            node = node.sibling
        if node is None:
            return UNLISTED
        edge = node.most_promising(node.edges, self.style)
        return self._answer(node, edge, edge.place + 1)

    def grow(self, mover: int, tag: int, keys: list[int], places: list[int], priors: list[float]) -> int:
        """The answer, by its key, where `follow` had none. `mover` is a seat and six bits for the player."""
        node = self.root if not self.path else None
        if node is None:
            node = Node(mover >> 6, mover & 63, tag)
            node.is_certain = True
            self._add_edges(node, keys, places, priors)
        if self.path:
            node.sibling, self.path[-1].child = self.path[-1].child, node
        else:
            self.root, node.tag = node, tag
        edge = None if self.path else self.opening
        edge = edge or node.most_promising(node.edges, self.style)
        return self._answer(node, edge, keys.index(edge.key))

    def _add_edges(self, node: Node, keys: list[int], places: list[int], priors: list[float]) -> None:
        style = self.style
        node.is_guided = bool(priors) or style.rave > 0
        highest, total = max(priors) if priors else 0.0, 0.0
        lowest = highest - style.prune if style.prune and node.is_certain else -math.inf
        for index, key in enumerate(keys):
            if priors and priors[index] < lowest:
                node.is_whole = False
                continue
            # Without priors, a little noise breaks ties.
            prior = (
                math.exp((priors[index] - highest) * style.priors)
                if priors
                else 1 + self.luck.below(4096) / 1e6
            )
            node.edges.append(Edge(key, places[index], prior))
            total += prior
        for edge in node.edges:
            edge.prior /= total
        self.edges += len(node.edges)

    def _take(self, node: Node, edge: Edge) -> None:
        self.nodes.append(node)
        self.path.append(edge)

    def _answer(self, node: Node, edge: Edge, index: int) -> int:
        self._take(node, edge)
        if edge.outcome is not None:
            return KNOWN
        return index << 1 | (
            edge.visits < self.style.expand or (self.edges >= MOST_EDGES and edge.child is None)
        )

    # Where it is not

    def decide(self, mover: int, situation: int, is_root: bool, keys: list[int], priors: list[float]) -> int:
        """The answer, by its key, among ascending keys that may differ from one visit to the next."""
        node = self.root if is_root else self.uncertain.get(situation)
        if node is None:
            node = self.uncertain[situation] = Node(mover >> 6, mover & 63, CERTAIN)
            self.root = node if is_root else self.root
        offered = self._offered(node, keys, priors)
        edge = (self.opening if is_root else None) or node.most_promising(offered, self.style)
        return self._answer(node, edge, edge.place)

    def _offered(self, node: Node, keys: list[int], priors: list[float]) -> list[Edge]:
        """The edges of these keys, each with its place among them. Those that are new are added."""
        offered, edges, cursor = list[Edge](), node.edges, 0
        fresh: Node | None = None
        for place, key in enumerate(keys):
            while cursor < len(edges) and edges[cursor].key < key:
                cursor += 1
            if cursor == len(edges) or edges[cursor].key != key:
                if fresh is None:
                    fresh = Node(node.seat, node.player, CERTAIN)
                    self._add_edges(fresh, keys, keys, priors)
                    node.is_guided, self.edges = fresh.is_guided, self.edges - len(keys)
                edges.insert(cursor, fresh.edges[place])
                self.edges += 1
            edges[cursor].place = place
            offered.append(edges[cursor])
        return offered
