"""Running bots in a game: natively where the rules compile, and on the interpreter where not."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from feltwork.bots.arena import RANDOM, Arena
from feltwork.bots.mcts import Search
from feltwork.bots.specs import Bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import RuleFault, guarded
from feltwork.engine.interpreter import Interpreter
from feltwork.engine.playouts import COLUMNS, Perft, Playouts
from feltwork.engine.turns import seed_of_game, split_seed
from feltwork.model.table import Table

Executor = Literal["auto", "native", "interpreter"]


@dataclass
class Batch:
    """The results of consecutive games. There are fewer than were asked for after a fault or an interruption."""

    rows: array[int]
    """For each game, a number for each of `COLUMNS`. `winners` is a mask of seats, who drew if `tied`."""
    scores: array[float]
    """For each game, a number for each seat."""
    fault: RuleFault | None = None
    """What went wrong in the game after the last one here."""

    def __len__(self) -> int:
        return len(self.rows) // len(COLUMNS)


class Runner:
    """A game and a bot for each seat, ready to run. With no bots, every seat is random."""

    executor: Literal["native", "interpreter"]
    note: str | None = None
    """Why the interpreter runs some or all games. It may be set as late as while playing."""
    compile_seconds: float = 0.0

    def __init__(
        self, configuration: Configuration, bots: Sequence[Bot] = (), executor: Executor = "auto"
    ) -> None:
        self.configuration, self.bots = configuration, bots
        self.executor = "interpreter"

    def worker(self) -> Worker:
        """A worker for one thread."""
        return Worker(self)


class Worker:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._stop = threading.Event()

    def _interpreter(self, thinking: bool) -> Interpreter:
        driver = Playouts()
        if thinking:
            driver = arena = Arena()
            arena.explorer.search = search = Search()
            search.world = arena
            for seat, bot in enumerate(self._runner.bots):
                arena.seat_bot(seat, *bot.brain)
        return Interpreter(driver, self._runner.configuration)

    def play(self, seed: int, first: int, count: int) -> Batch:
        """Play games `first` to `first + count - 1` of the series that starts with `seed`."""
        batch = Batch(array("q"), array("d"))
        machine = self._interpreter(any(bot.brain.kind != RANDOM for bot in self._runner.bots))
        for number in range(first, first + count):
            if self._stop.is_set():
                break
            try:
                with guarded(seed_of_game(seed, number)):
                    machine.call("play", *split_seed(seed), number, 1, False)
            except RuleFault as fault:
                batch.fault = fault
                break
            batch.rows.extend(machine.call("get_rows"))
            batch.scores.extend(machine.call("get_scores"))
        return batch

    def move(self, snapshot: Table, script: Sequence[int], seat: int, seed: int) -> int:
        """The key of the move that a seat's bot makes. See `Arena.move`."""
        machine = self._interpreter(True)
        machine.load(snapshot)
        with guarded(None):
            return int(machine.call("move", list(script), seat, split_seed(seed)[0]))

    def interrupt(self) -> None:
        """From any thread, make the running and all later batches end early."""
        self._stop.set()


def perft(
    configuration: Configuration, depth: int, seed: int = 0, executor: Executor = "auto"
) -> tuple[int, str | None]:
    """The number of move sequences of this length, and the note if it took the interpreter."""
    with guarded(seed):
        return Interpreter(Perft(), configuration).call("count", *split_seed(seed), depth), None
