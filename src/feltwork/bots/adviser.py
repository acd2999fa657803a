"""Answering questions about one position for a runner, in one thread: a bot's move, its odds, a count.

Whenever compiled code stops short, the interpreter answers instead.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from feltwork.engine.faults import guarded
from feltwork.engine.match import Match
from feltwork.engine.position import Position
from feltwork.engine.prompts import Prompt
from feltwork.engine.turns import split_seed
from feltwork.model.table import Table
from feltwork.native.problems import Stopped, Unsupported

if TYPE_CHECKING:
    from feltwork.bots.native_rig import NativeRig
    from feltwork.bots.runner import Runner


class Adviser:
    _last_asked: Callable[..., Any]

    def __init__(self, runner: Runner, native: NativeRig | None) -> None:
        self._runner, self._native = runner, native
        self._stop = threading.Event()

    def move(
        self,
        snapshot: Table,
        script: Sequence[int],
        seat: int,
        seed: int,
        seconds: float | None = None,
        is_weighing: bool = False,
    ) -> int:
        """The key of the move that a seat's bot makes. See `Arena.move`."""
        deadline = 0.0 if seconds is None else time.time() + seconds
        arguments = (list(script), seat, split_seed(seed)[0], deadline, is_weighing)
        return self._ask(snapshot, None, "move_by", *arguments)

    def advise(self, game: Match | Position, seat: int, seed: int, seconds: float | None = None) -> str:
        """The move of a seat's bot, which must have one to make. The purpose must be "advice"."""
        position = game.position if isinstance(game, Match) else game
        key, prompt = self._consider(position, seat, seed, seconds, False)
        return prompt.moves[prompt.question.keys.index(key)]

    def weigh(self, position: Position, seat: int, seed: int, seconds: float | None) -> list[float] | None:
        """What a seat's search expects each seat to get after its move. None if it has found nothing."""
        key, table = self._consider(position, seat, seed, seconds, True)[0], position._halt.table
        seats = (table.seat_of(member) for member in range(position.num_players))
        estimates = [float(self._last_asked("estimate", key, each)) for each in seats]
        return None if min(estimates) < 0 else estimates

    def votes(self, keys: Sequence[int]) -> list[int]:
        """How much the search behind the last move favoured each of these."""
        return [int(self._last_asked("votes", key)) for key in keys]

    def count(self, depth: int, seed: int) -> int:
        return self._ask(self._runner.configuration.template, seed, "count", *split_seed(seed), depth)

    def _consider(
        self, position: Position, seat: int, seed: int, seconds: float | None, is_weighing: bool
    ) -> tuple[int, Prompt]:
        place, halt = position._place_of(seat), position._halt
        assert place is not None
        script = halt.script_before(place)
        return self.move(halt.snapshot, script, seat, seed, seconds, is_weighing), halt.prompts[place]

    def _ask(self, table: Table, seed: int | None, method: str, *arguments: Any) -> int:
        problem: Stopped | Unsupported | None = None
        while self._native is not None:
            if self._native.is_outdated:
                self._native.renew()
            try:
                self._native.load(table)
                answer = int(self._native.call_interruptibly(method, *arguments))
                self._runner.count_errors(self._native.call)
                self._last_asked = self._native.call
                return answer
            except (Stopped, Unsupported) as caught:
                if self._stop.is_set():
                    raise
                problem = caught
                if isinstance(caught, Unsupported) or not self._native.recover(caught):
                    break
        machine = self._runner.interpreter()
        machine.load(table)
        self._last_asked = machine.call
        with guarded(seed):
            answer = int(machine.call(method, *arguments))
        self._runner.count_errors(machine.call)
        if problem is not None:
            self._runner.fell_back(problem)
        return answer
