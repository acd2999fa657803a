"""Running bots in a game: natively where the rules compile, and on the interpreter where not.

Compiled code gives the interpreter's answer or none. Whenever it stops short, the interpreter
plays that game instead, and what it finds stands: a result, or a fault with a real traceback.
"""

from __future__ import annotations

import threading
import time
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from feltwork.bots.arena import RANDOM, Arena
from feltwork.bots.mcts import Search
from feltwork.bots.precedents import Precedents
from feltwork.bots.priorities import Priorities
from feltwork.bots.priority_files import resolve
from feltwork.bots.specs import Bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.examining.census import Census
from feltwork.engine.examining.examiner import Examination, Examiner
from feltwork.engine.faults import RuleFault, guarded
from feltwork.engine.interpreter import Interpreter
from feltwork.engine.playouts import COLUMNS, Perft, Playouts, Recording
from feltwork.engine.reasons import reasons_of
from feltwork.engine.turns import seed_of_game, split_seed
from feltwork.model.measures import measure_names
from feltwork.model.table import Table
from feltwork.native.problems import Limit, Stopped, Unsupported

if TYPE_CHECKING:
    from feltwork.bots.native_rig import Blueprint, NativeRig

Executor = Literal["auto", "native", "interpreter"]
Purpose = Literal["results", "moves", "advice", "perft"]
"""Only what a purpose needs is compiled: games' results, their moves too, single moves, or counts."""

_PLAYING = ("play", "get_rows", "get_scores", "get_endings", "get_measures", "get_moves", "count_moves")
_ENTRIES: dict[Purpose, tuple[str, ...]] = {
    "results": _PLAYING,
    "moves": _PLAYING,
    "advice": ("move",),
    "perft": ("count",),
}


@dataclass
class Batch:
    """The results of consecutive games. A fault or an interruption leaves fewer than were asked for."""

    rows: array[int]
    """For each game, a number for each of `COLUMNS`. `winners` is a mask of seats, who drew if `tied`."""
    scores: array[float]
    """For each game, a number for each seat."""
    fault: RuleFault | None = None
    """What went wrong in the game after the last one here."""
    counts: Census = field(default_factory=Census)
    """What examining some of the games came to."""
    fault_moves: int = 0
    """How many moves the game with the fault had made."""
    endings: array[int] = field(default_factory=lambda: array("q"))
    """For each game, a key for `name_reason`."""
    name_reason: Callable[[int], str] = field(default=str, compare=False)
    measures: array[float] = field(default_factory=lambda: array("d"))
    """For each game, a number for each of `measure_names`."""
    measure_names: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows) // len(COLUMNS)


class Runner:
    """A game and a bot for each seat, ready to run. With no bots, every seat is random."""

    executor: Literal["native", "interpreter"] = "interpreter"
    errors: int = 0
    """How many of the bots' imagined games have raised, in this process."""
    _why_interpreted: str | None = None
    compile_seconds: float = 0.0
    blueprint: Blueprint | None = None
    is_borrowed = False
    """Whether it runs on another runner's program."""

    def __init__(
        self,
        configuration: Configuration,
        bots: Sequence[Bot] = (),
        executor: Executor = "auto",
        purpose: Purpose = "results",
        examination: Examination | None = None,
        like: Iterable[Runner] = (),
    ) -> None:
        """If the program of a runner in `like` can run this game too, nothing is compiled."""
        self.configuration, self.examination = configuration, examination
        self.reasons = reasons_of(configuration.rules)
        self.measure_names = measure_names(configuration.rules._measures, len(configuration.template.players))
        self.precedents = Precedents()
        brains = [bot.brain for bot in bots]
        thinking = purpose == "advice" or any(brain.kind != RANDOM for brain in brains)
        lists = _resolved(bots, configuration)
        self.imagines = any(brain.imagines for brain in brains)
        random_seats = (
            sum((brain.kind == RANDOM) << seat for seat, brain in enumerate(brains)) if brains else -1
        )

        def make_driver() -> object:
            examiner = examination and Examiner(examination, configuration.template, random_seats)
            if thinking:
                return Arena(brains, lists, purpose == "advice", examiner or None)
            return {"perft": Perft, "moves": Recording}.get(purpose, lambda: Playouts(examiner or None))()

        self.make_driver = make_driver
        self._counting = threading.Lock()
        if executor != "interpreter":
            like = list(like)
            self.precedents.share_loops(
                each.precedents for each in like if each.configuration is configuration
            )
            entries = (*_ENTRIES[purpose], *["take_errors"] * self.imagines)
            entries += () if examination is None else ("take_counts", "are_counts_spoilt")
            self._compile(entries, like, required=executor == "native")

    @property
    def note(self) -> str | None:
        """Why the interpreter runs some or all games, and whether imagined ones raised. Play adds to it."""
        return self.note_with(self.errors)

    def note_with(self, errors: int) -> str | None:
        raised = (
            f"{errors:,} of the bots' imagined games raised an error, and counted as lost. "
            "A playtest with random bots may show where."
        )
        return "\n".join(filter(None, [self._why_interpreted, raised if errors else None])) or None

    def count_errors(self, call: Callable[[str], Any]) -> None:
        """Take over the count of a driver that has just been used."""
        if self.imagines:
            with self._counting:
                self.errors += call("take_errors")

    def _compile(self, entries: Sequence[str], like: Iterable[Runner], required: bool) -> None:
        start = time.perf_counter()
        from feltwork.bots.native_rig import Blueprint, NativeRig
        from feltwork.engine.compiled import NotCompiled, explain

        try:
            lenders = (runner.blueprint for runner in like if runner.blueprint is not None)
            rigs = (each.rig_for(self.make_driver, self.configuration, entries) for each in lenders)
            rig = next(filter(None, rigs), None)
            self.is_borrowed = rig is not None
            # Freezing checks the set-up against its annotations, so it belongs to compiling.
            self._idle = [rig or NativeRig(Blueprint(self.make_driver, self.configuration, entries))]
        except Exception as problem:
            # Even a bug in the compiler must not keep a game from being played.
            if required:
                raise NotCompiled(explain(problem)) from problem
            self._why_interpreted = (
                f"{explain(problem)}\nSo the game runs on the interpreter, far more slowly."
            )
        else:
            self.blueprint, self.executor = self._idle[0].blueprint, "native"
        self.compile_seconds = time.perf_counter() - start

    def worker(self) -> Worker:
        """A worker for one thread."""
        if self.blueprint is None:
            return Worker(self, None)
        from feltwork.bots.native_rig import NativeRig

        try:
            return Worker(self, self._idle.pop())
        except IndexError:
            return Worker(self, NativeRig(self.blueprint))

    def interpreter(self) -> Interpreter:
        driver = self.make_driver()
        if isinstance(driver, Arena) and driver.explorer is not None:
            driver.explorer.search = search = Search()
            search.world = driver
        return Interpreter(driver, self.configuration)

    def fell_back(self, problem: Stopped | Unsupported) -> None:
        from feltwork.engine.compiled import explain

        self._why_interpreted = self._why_interpreted or explain(problem)


def _resolved(bots: Sequence[Bot], configuration: Configuration) -> list[Priorities | None]:
    """Each seat's priority list, if it has one."""
    files = [bot.file for bot in bots if bot.file is not None]
    if not files:
        return [None] * len(bots)
    lists = resolve(files, configuration)
    return [None if bot.file is None else lists[bot.file] for bot in bots]


class Worker:
    def __init__(self, runner: Runner, native: NativeRig | None) -> None:
        self._runner, self._native = runner, native
        self._stop = threading.Event()
        self._moves_made = 0
        self.moves: list[int] = []
        """The keys of the last game's moves, if bots thought in it or the purpose is "moves"."""

    def play(self, seed: int, first: int, count: int) -> Batch:
        """Play games `first` to `first + count - 1` of the series that starts with `seed`."""
        runner = self._runner
        batch = Batch(
            array("q"), array("d"), name_reason=runner.reasons.name, measure_names=runner.measure_names
        )
        while len(batch) < count and batch.fault is None and not self._stop.is_set():
            if self._native is None:
                self._interpret(batch, seed, first + len(batch), [])
                continue
            stopped = self._play_natively(self._native, batch, seed, first + len(batch), count - len(batch))
            if stopped is None or stopped.failure is Limit.INTERRUPTED:
                break
            if not self._native.recover(stopped):
                self._native.load(runner.configuration.template)
                self._settle(stopped, batch, seed, first + len(batch))
        return batch

    def play_interruptibly(self, seed: int, first: int, count: int) -> Batch:
        """Python hears Ctrl-C only between its own instructions, so another thread runs compiled code."""
        if self._native is None:
            return self.play(seed, first, count)
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as pool:
            try:
                return pool.submit(self.play, seed, first, count).result()
            except KeyboardInterrupt:
                self.interrupt()
                raise

    def _settle(self, stopped: Stopped, batch: Batch, seed: int, number: int) -> None:
        """Find out what becomes of a game in which compiled code stopped."""
        precedents = self._runner.precedents
        with precedents.hearing(stopped):
            batch.fault = precedents.find(stopped, seed, number, self._moves_made)
            if batch.fault is not None:
                batch.fault_moves = self._moves_made
                return
            if not self._stop.is_set():
                self._interpret(batch, seed, number, self.moves)
            if batch.fault is not None:
                precedents.add(stopped, seed, number, batch.fault_moves, batch.fault)
            elif not self._stop.is_set():
                self._runner.fell_back(stopped)

    def _play_natively(
        self, native: NativeRig, batch: Batch, seed: int, first: int, count: int
    ) -> Stopped | None:
        stopped = None
        try:
            native.call("play", *split_seed(seed), first, count)
        except Stopped as caught:
            stopped, self._moves_made = caught, native.call("count_moves")
        if self._runner.examination is not None and native.call("are_counts_spoilt"):
            # The games before the one that stopped are played again, on a machine with clean counts.
            finished = len(native.call("get_rows")) // len(COLUMNS)
            moves = list(native.call("get_moves"))
            native.renew()
            if finished and not self._stop.is_set():
                self._play_natively(native, batch, seed, first, finished)
            self.moves = moves
            return stopped
        self._take_results(native.call, batch)
        return stopped

    def _take_results(self, call: Callable[[str], Any], batch: Batch) -> None:
        rows, is_first = call("get_rows"), not batch
        games, seats = len(rows) // len(COLUMNS), self._runner.configuration.seats
        widths = {"rows": len(COLUMNS), "scores": seats, "endings": 1, "measures": len(batch.measure_names)}
        for name, width in widths.items():
            numbers = rows if name == "rows" else call(f"get_{name}")
            # A game that stopped while its result was being noted leaves part of one.
            del numbers[games * width :]
            if is_first and isinstance(numbers, array):
                setattr(batch, name, numbers)
            else:
                getattr(batch, name).extend(numbers)
        self.moves = list(call("get_moves"))
        if self._runner.examination is not None:
            batch.counts += Census.of(call("take_counts"))
        self._runner.count_errors(call)

    def _interpret(self, batch: Batch, seed: int, number: int, foregone: list[int]) -> None:
        """The moves that compiled bots have already made need no thinking about again."""
        machine = self._runner.interpreter()
        try:
            with guarded(seed_of_game(seed, number)):
                machine.call("forego", foregone)
                machine.call("play", *split_seed(seed), number, 1)
        except RuleFault as fault:
            batch.fault, batch.fault_moves = fault, machine.call("count_moves")
            self.moves = list(machine.call("get_moves"))
        else:
            self._take_results(machine.call, batch)

    def _ask(self, table: Table, seed: int | None, method: str, *arguments: Any) -> int:
        problem: Stopped | Unsupported | None = None
        while self._native is not None:
            try:
                self._native.load(table)
                answer = int(self._native.call_interruptibly(method, *arguments))
                self._runner.count_errors(self._native.call)
                return answer
            except (Stopped, Unsupported) as caught:
                problem = caught
                if isinstance(caught, Unsupported) or not self._native.recover(caught):
                    break
        machine = self._runner.interpreter()
        machine.load(table)
        with guarded(seed):
            answer = int(machine.call(method, *arguments))
        self._runner.count_errors(machine.call)
        if problem is not None:
            self._runner.fell_back(problem)
        return answer

    def move(self, snapshot: Table, script: Sequence[int], seat: int, seed: int) -> int:
        """The key of the move that a seat's bot makes. See `Arena.move`."""
        return self._ask(snapshot, None, "move", list(script), seat, split_seed(seed)[0])

    def count(self, depth: int, seed: int) -> int:
        return self._ask(self._runner.configuration.template, seed, "count", *split_seed(seed), depth)

    def interrupt(self) -> None:
        """From any thread, make the running and all later batches end early."""
        self._stop.set()
        if self._native is not None:
            self._native.interrupt()


def perft(
    configuration: Configuration, depth: int, seed: int = 0, executor: Executor = "auto"
) -> tuple[int, str | None]:
    """The number of move sequences of this length, and the note if it took the interpreter."""
    runner = Runner(configuration, executor=executor, purpose="perft")
    return runner.worker().count(depth, seed), runner.note
