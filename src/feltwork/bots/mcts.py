"""Monte Carlo tree search, for any number of players, with chance and secrets.

It knows no game. It is compiled once, has memory of its own, and sees only numbers: each
simulation runs in a newly imagined world. That is handed the moves that can be settled beforehand,
and calls back at every later decision.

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
from feltwork.model.reflection import empty_like

MOST_EDGES = 2_000_000
"""Here the tree stops growing, at about 200 MB."""
PATIENCE = 20
"""If this many simulations fail before one succeeds, the search gives up and moves at random."""
STALL_WEIGHT = 7
"""A simulation that stalls with nothing for anyone is so dear that it counts as this many failures."""

_GLANCE = 64
_UNTIDY, _SMALL_TREE = 1024, 50_000
"""A growing tree holds little garbage, so collecting it is a waste. But tidying also renews the allowance of
work, of which so many simulations, in a tree of so many edges, can use most."""

FAILED, CUT_SHORT, FINISHED, STALLED, EXACT, PROVEN = range(6)
"""How a simulation went. It is `EXACT` if its last move in the tree ended the game for certain.
One that is `CUT_SHORT` by a deadline has no payoffs, and counts for nothing."""
UNLISTED, KNOWN = -1, -2
"""In place of an answer: the moves must be listed, or the outcome is proven and the simulation can stop."""


class World(Protocol):
    """A game, as the search reaches it."""

    def simulate(self, seed: int, line: list[int], payoffs: list[float]) -> int:
        """Imagine a world, start with a line of moves, play it out and set each seat's payoff.

        Each move is an answer times `CERTAIN`, plus its node's tag. Returns how it went.
        """


class Search:
    """An answer is twice an index, plus one if the tree ends there. A pass's option has the index 0."""

    world: World
    luck: Luck
    style: Style
    seats: int = 0
    root: Node | None = None
    uncertain: dict[int, Node]
    """By situation."""
    nodes: list[Node]
    path: list[Edge]
    line: list[int]
    edges: int = 0
    simulations: int = 0
    stamps: list[int]
    """For each slot, the last simulation in which such a move was played, and by whom first."""
    payoffs: list[float]
    offered: list[Edge]
    """These lists are used again and again, since garbage makes the collector copy the whole tree."""

    def __init__(self) -> None:
        self.luck, self.style, self.uncertain = Luck(), Style(), {}
        self.nodes, self.path, self.stamps = [], [], []
        self.line, self.payoffs, self.offered = [], [], []

    def configure(self, seats: int, numbers: list[float]) -> None:
        self.seats, self.payoffs = seats, [0.0] * seats
        exploration, caution, rave, priors, prune, playouts, expand, solver = numbers
        self.style = Style(exploration, caution, rave, priors, prune, playouts, expand, solver)
        if rave and not self.stamps:
            self.stamps = [0] * SLOTS

    def best(self, keys: list[int], simulations: int, seconds: float, seed: int) -> int:
        """The key of the move to make. It ends with `simulations` or `seconds`, of which one may be 0."""
        started = time.time()
        self.root, self.uncertain, self.edges = None, {}, 0
        self.luck.seed(seed)
        tried, failures, learnt = 0, 0, False
        while not tried or (tried < simulations if simulations else self._has_time(started, seconds, tried)):
            if tried and simulations and seconds and time.time() - started >= seconds:
                break
            if tried % _UNTIDY == 0 or self.edges > _SMALL_TREE:
                tidy()
            tried += 1
            outcome = self._simulate(seed)
            if outcome == CUT_SHORT:
                break
            learnt = learnt or outcome not in (FAILED, STALLED)
            failures += STALL_WEIGHT if outcome == STALLED else 1
            if (not learnt and failures >= PATIENCE) or (outcome >= EXACT and self._is_solved()):
                break
        root = self.root
        if root is None:
            return keys[self.luck.below(len(keys))]
        proven = root.proven()
        return max(
            root.edges, key=lambda edge: (self._votes(root, edge, proven), edge.payoff, edge.prior)
        ).key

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
                return self._votes(root, edge, root.proven())
        return 0

    def _votes(self, root: Node, edge: Edge, proven: Edge | None) -> int:
        if edge is proven:
            return 1 << 40
        if edge.visits and edge.totals is None:
            return -2
        return -1 if edge.outcome is not None and not edge.outcome[root.seat] else edge.visits

    def estimate(self, key: int, seat: int) -> float:
        """What the last search expects a move to give a seat, or -1 if it has no idea."""
        for edge in self.root.edges if self.root is not None else []:
            if edge.key == key and edge.outcome is not None:
                return edge.outcome[seat]
            if edge.key == key and edge.totals is not None:
                return edge.totals[seat] / edge.totals[-1]
        return -1.0

    def _count(self, opening: Edge, payoffs: list[float]) -> None:
        totals = opening.totals
        if totals is None:
            totals = opening.totals = [0.0] * (self.seats + 1)
        for seat, payoff in enumerate(payoffs):
            totals[seat] += payoff
        totals[-1] += 1

    def _simulate(self, seed: int) -> int:
        self.nodes.clear()
        self.path.clear()
        self.line.clear()
        self.simulations += 1
        if self.root is not None and self._descend(self.root):
            outcome = PROVEN
        else:
            # Each first move meets the same series of deals and dice, so that luck cancels out between them.
            world = mix(seed, self.path[0].visits if self.path else 0)
            outcome = self.world.simulate(world, self.line, self.payoffs)
        if not self.path or outcome == CUT_SHORT:
            return outcome
        payoffs = self.path[-1].outcome if outcome == PROVEN else None
        if payoffs is None:
            payoffs = self.payoffs
            # A simulation in which the rules raise is a loss for all, so that it is not tried for ever.
            for seat in range(len(payoffs) if outcome == FAILED else 0):
                payoffs[seat] = 0.0
        self._back_up(payoffs)
        if outcome != FAILED and self.root is not None:
            self._count(self.path[self.nodes.index(self.root)], payoffs)
        if outcome == EXACT and self.style.solver:
            self._prove(list(payoffs))
        return FINISHED if outcome == STALLED and any(payoffs) else outcome

    def _descend(self, node: Node) -> bool:
        """Settle the root's move, and all that follow it for certain. Returns whether the end is proven."""
        while True:
            edge = node.most_promising(node.edges, self.style)
            answer = self._answer(node, edge, edge.place + node.is_certain)
            if answer == KNOWN:
                return True
            self.line.append(answer * CERTAIN + node.tag)
            if answer & 1 or edge.child is None or edge.child.tag >= CERTAIN:
                return False
            node = edge.child

    def _back_up(self, payoffs: list[float]) -> None:
        for depth in range(len(self.path) - 1, -1, -1):
            node, edge = self.nodes[depth], self.path[depth]
            payoff = payoffs[node.seat]
            node.visits, node.payoff = node.visits + 1, node.payoff + payoff
            edge.visit(payoff)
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
        self.path[-1].prove(payoffs, self.nodes[-1].seat)
        for depth in range(len(self.path) - 1, 0, -1):
            node = self.nodes[depth]
            best = node.proven() if node.tag < CERTAIN else None
            if best is None or best.outcome is None:
                return
            self.path[depth - 1].prove(best.outcome, self.nodes[depth - 1].seat)

    # Where the state is certain

    def follow(self, tag: int) -> int:
        """The answer, by its option, at a node whose moves are known. Otherwise `UNLISTED`."""
        node = self.path[-1].child if self.path else None
        while node is not None and node.tag != tag:
            node = node.sibling
        if node is None:
            return UNLISTED
        edge = node.most_promising(node.edges, self.style)
        return self._answer(node, edge, edge.place + 1)

    def grow(self, mover: int, tag: int, keys: list[int], places: list[int], priors: list[float]) -> int:
        """The answer, by its key, where `follow` had none. `mover` is a seat and six bits for the player."""
        node = Node(mover >> 6, mover & 63, tag)
        node.is_certain = True
        self._add_edges(node, keys, places, priors)
        if self.path:
            node.sibling, self.path[-1].child = self.path[-1].child, node
        else:
            self.root = node
        edge = node.most_promising(node.edges, self.style)
        return self._answer(node, edge, keys.index(edge.key))

    def _add_edges(self, node: Node, keys: list[int], places: list[int], priors: list[float]) -> None:
        style = self.style
        node.edges = empty_like(node.edges, len(keys))
        node.is_guided = bool(priors) or style.rave > 0
        highest, total = max(priors) if priors else 0.0, 0.0
        lowest = highest - style.prune if style.prune and node.is_certain else -math.inf
        for index, key in enumerate(keys):
            if priors and priors[index] < lowest:
                node.is_whole = False
                continue
            prior = math.exp((priors[index] - highest) * style.priors) if priors else self._noise()
            node.edges.append(Edge(key, places[index] if node.is_certain else index, prior))
            total += prior
        for edge in node.edges:
            edge.prior /= total
        self.edges += len(node.edges)

    def _noise(self) -> float:
        """In place of a prior, it breaks ties."""
        return 1 + self.luck.below(4096) / 1e6

    def _answer(self, node: Node, edge: Edge, index: int) -> int:
        self.nodes.append(node)
        self.path.append(edge)
        if edge.outcome is not None:
            return KNOWN
        return index << 1 | (
            edge.visits < self.style.expand or (self.edges >= MOST_EDGES and edge.child is None)
        )

    # Where it is not

    def decide(self, mover: int, situation: int, is_root: bool, keys: list[int], priors: list[float]) -> int:
        """The answer, by its key, among ascending keys that may differ from one visit to the next."""
        node = self.uncertain.get(situation)
        if node is None:
            node = self.uncertain[situation] = Node(mover >> 6, mover & 63, 0)
            self._add_edges(node, keys, keys, priors)
            self.root = node if is_root else self.root
        edges = node.edges if node.has_just(keys) else self._offered(node, keys, priors)
        edge = node.most_promising(edges, self.style)
        return self._answer(node, edge, edge.place)

    def _offered(self, node: Node, keys: list[int], priors: list[float]) -> list[Edge]:
        """The edges of these keys. Those that are new are added."""
        offered, edges, cursor = self.offered, node.edges, 0
        node.unsettle()
        offered.clear()
        for place, key in enumerate(keys):
            while cursor < len(edges) and edges[cursor].key < key:
                cursor += 1
            if cursor == len(edges) or edges[cursor].key != key:
                edges.insert(cursor, Edge(key, place, self._share(priors, place, len(keys))))
                self.edges += 1
            edges[cursor].place = place
            offered.append(edges[cursor])
            cursor += 1
        return offered

    def _share(self, priors: list[float], place: int, count: int) -> float:
        """One move's share of the priors of so many."""
        if not priors:
            return self._noise() / count
        highest, weight = max(priors), self.style.priors
        return math.exp((priors[place] - highest) * weight) / sum(
            math.exp((prior - highest) * weight) for prior in priors
        )
