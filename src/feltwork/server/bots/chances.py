"""Each seat's chances through a finished game: worked out coarse to fine, and kept in memory."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import math
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any

from feltwork.server.bots import thoughts
from feltwork.server.bots.thinking import Thinking
from feltwork.server.bots.turns import Rank
from feltwork.server.chores import Chores
from feltwork.server.refusals import Refusal
from feltwork.server.tables.state import Table

_BOT = "mcts:5000"
_MOST_POINTS = 200
_SECONDS, _MOST_A_POINT = 20.0, 0.5
"""The search's time for one game, and for one round. A bot's move may have to wait for one round."""
_PATIENCE = 120.0
"""After so long, waiting included, a graph stays as it is. Asked for as much later, it goes on."""
_MOST_KEPT, _MOST_AT_WORK = 500, 50


@dataclass
class _Graph:
    wanted: list[int]
    """The rounds that are yet to be weighed, the next one last."""
    points: dict[int, list[float]] = field(default_factory=dict)
    is_at_work: bool = False
    rests_until: float = -math.inf
    refusal: Refusal | None = None


def coarse_to_fine(last: int) -> list[int]:
    """The last round and the first, and then always the middle of one of the widest gaps."""
    order, gaps = list(dict.fromkeys([last, 0])), [(0, last)]
    for low, high in gaps:
        if high - low > 1 and len(order) < _MOST_POINTS:
            order.append(middle := (low + high) // 2)
            gaps += [(low, middle), (middle, high)]
    return order


class Chances:
    def __init__(self, thinking: Thinking, chores: Chores) -> None:
        self._thinking, self._chores = thinking, chores
        self._graphs: OrderedDict[str, _Graph] = OrderedDict()

    def so_far(self, table: Table, who: int | str) -> dict[str, Any]:
        """Asking starts the work, in the asker's time."""
        if not table.is_finished:
            raise Refusal("forbidden", "Win chances come only once the game is over.")
        graph = self._graphs.get(table.id) or _Graph(coarse_to_fine(table.standing.round)[::-1])
        if graph.wanted and not graph.is_at_work and time.monotonic() > graph.rests_until:
            self._start(table, graph, who)
        self._graphs[table.id] = graph
        self._graphs.move_to_end(table.id)
        if len(self._graphs) > _MOST_KEPT:
            del self._graphs[next(key for key, old in self._graphs.items() if not old.is_at_work)]
        if graph.refusal is not None and not graph.points:
            raise Refusal(graph.refusal.cause, graph.refusal.message)
        rounds = [{"round": number, "chances": graph.points[number]} for number in sorted(graph.points)]
        return {"rounds": rounds, "done": not graph.is_at_work}

    def _start(self, table: Table, graph: _Graph, who: int | str) -> None:
        self._thinking.check_time(who)
        if sum(other.is_at_work for other in self._graphs.values()) >= _MOST_AT_WORK:
            raise Refusal("unavailable", "The site is weighing too many games. Try again in a minute.")
        graph.is_at_work, graph.refusal = True, None
        self._chores.start(
            ("chances", table.id), functools.partial(self._fill, table, graph, who), again=True
        )

    async def _fill(self, table: Table, graph: _Graph, who: int | str) -> None:
        seconds = min(_MOST_A_POINT, _SECONDS / (len(graph.wanted) + len(graph.points)))
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE):
                    while graph.wanted:
                        job = (thoughts.weigh, graph.wanted[-1], seconds)
                        chances = (await self._thinking.run(table, _BOT, who, Rank.IDLE, *job)).answer
                        number = graph.wanted.pop()
                        if chances is not None:
                            graph.points[number] = [round(chance, 3) for chance in chances]
        except Refusal as refusal:
            graph.refusal = refusal
        finally:
            graph.is_at_work, graph.rests_until = False, time.monotonic() + _PATIENCE
