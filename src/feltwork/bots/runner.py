"""Making a game and its bots ready to run: natively where the rules compile, and else on the interpreter."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from feltwork.bots.arena import RANDOM, Arena, Brain
from feltwork.bots.drivers import Drivers, Purpose
from feltwork.bots.mcts import Search
from feltwork.bots.precedents import Precedents
from feltwork.bots.referee import Referee
from feltwork.bots.specs import Bot
from feltwork.bots.worker import RESULTS, Worker
from feltwork.engine.configuration import Configuration
from feltwork.engine.examining.examiner import Examination
from feltwork.engine.interpreter import Interpreter
from feltwork.engine.reasons import reasons_of
from feltwork.model.measures import measure_names
from feltwork.native.problems import Limit, Stopped, Unsupported

if TYPE_CHECKING:
    from feltwork.bots.native_rig import Blueprint
    from feltwork.native.program import Program

Executor = Literal["auto", "native", "interpreter"]

_WORTH_TAILORING = 3
"""Tailoring saves about a third of the time that play takes."""
_PLAYING = ("keep_rows", "play", "count_games", *RESULTS, "get_moves", "count_moves")
_ENTRIES: dict[Purpose, tuple[str, ...]] = {
    "results": _PLAYING,
    "moves": _PLAYING,
    "advice": ("move", "move_by", "estimate"),
    "perft": ("count",),
}


class Runner:
    """A game and a bot for each seat, ready to run. With no bots, every seat is random."""

    executor: Literal["native", "interpreter"] = "interpreter"
    errors: int = 0
    """How many of the bots' imagined games have raised, in this process."""
    simulations: int = 0
    """How many their searches have run."""
    _why_interpreted: str | None = None
    compile_seconds: float = 0.0
    blueprint: Blueprint | None = None
    tailored: Blueprint | None = None
    """Once there is one, workers play whole games with it."""
    tailoring_seconds: float = 0.0
    lookups_hold = True
    """Whether no game has been seen to write to the tables that set-up built."""
    _constants_hold = True
    """Whether no game has changed a module-level value. One could do so in the middle of tailoring."""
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
        may_draft: bool = False,
    ) -> None:
        """If the program of a runner in `like` can run this game too, nothing is compiled.

        With `may_draft`, the code may be left for the caller to optimise, unless timed bots play a series.
        """
        self.configuration, self.examination, self.bots = configuration, examination, bots
        self.has_outsiders = any(bot.outsider for bot in bots)
        self.reasons = reasons_of(configuration.rules)
        self.measure_names = measure_names(configuration.rules._measures, len(configuration.template.players))
        self.precedents = Precedents()
        self.remarks: dict[str, None] = {}
        """The other parts of the note, such as outside players', each once."""
        brains = [Brain(RANDOM) if bot.outsider else bot.brain for bot in bots]
        self.imagines = any(brain.imagines for brain in brains)
        if self.has_outsiders:
            # Made here as well, so that one which cannot play says so before anything is compiled.
            Referee(self, None)
            purpose, examination = "advice", None
            if executor == "auto" and not self.imagines:
                executor = "interpreter"
        self._drivers = Drivers(configuration, bots, brains, purpose, examination)
        self._counting, self._untailored = threading.Lock(), threading.Lock()
        self.optimising = threading.Lock()
        """While a series holds it, workers that have been broken off wait."""
        is_timed = purpose != "advice" and any(each.seconds for each in brains)
        self._may_draft = may_draft and not self.has_outsiders and not is_timed
        if executor != "interpreter":
            like = list(like)
            self.precedents.share_loops(
                each.precedents for each in like if each.configuration is configuration
            )
            entries = (*_ENTRIES[purpose], *["take_errors", "take_simulations"] * self.imagines)
            entries += () if examination is None else ("take_counts", "are_counts_spoilt", "stride_by")
            self._compile(entries, like, required=executor == "native")

    @property
    def note(self) -> str | None:
        """Why the interpreter runs some or all games, and whether imagined ones raised. Play adds to it."""
        return self.note_with(self.errors)

    def note_with(self, errors: int) -> str | None:
        raised = (
            f"{errors:,} of the bots' imagined games raised an error, and counted as lost. "
            "`feltwork check` may show where."
        )
        return (
            "\n".join(filter(None, [self._why_interpreted, *self.remarks, raised if errors else None]))
            or None
        )

    def count_errors(self, call: Callable[[str], Any]) -> None:
        """Take over the counts of a driver that has just been used."""
        if self.imagines:
            with self._counting:
                self.errors += call("take_errors")
                self.simulations += call("take_simulations")

    def _compile(self, entries: Sequence[str], like: Iterable[Runner], required: bool) -> None:
        start = time.perf_counter()
        from feltwork.bots.native_rig import Blueprint, NativeRig
        from feltwork.engine.compiled import NotCompiled, explain

        try:
            lenders = (runner.blueprint for runner in like if runner.blueprint is not None)
            rigs = (each.rig_for(self._drivers, entries) for each in lenders)
            rig = next(filter(None, rigs), None)
            self.is_borrowed = rig is not None
            # Freezing checks the set-up against its annotations, so it belongs to compiling.
            self._idle = [rig or NativeRig(Blueprint(self._drivers, entries, self._may_draft))]
            if not self._may_draft:
                self._idle[0].blueprint.program.code.optimise()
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

    @property
    def draft(self) -> Program | None:
        """The program, if games are played with it and its code is still to be optimised."""
        program = self.blueprint.program if self.blueprint and not self.tailored else None
        return program if program and program.code.is_draft else None

    def optimise(self) -> None:
        """Workers move to the new code at their next batch."""
        if self.blueprint is not None:
            start = time.perf_counter()
            self.blueprint.program.code.optimise()
            self.compile_seconds += time.perf_counter() - start

    def expect(self, seconds: float) -> None:
        """Learn that about so much play is to come, and tailor the program now if that will pay."""
        if self.blueprint is not None and seconds > _WORTH_TAILORING * self.blueprint.tailoring_seconds:
            self.tailor()

    def tailor(self) -> None:
        """Only the first call does anything, and other threads can play on meanwhile."""
        if self.blueprint is None or self.has_outsiders or not self._untailored.acquire(blocking=False):
            return
        from feltwork.engine.compiled import explain
        from feltwork.native.tailoring import Untailorable

        start, examination = time.perf_counter(), self.examination
        examining = examination is not None and (self.imagines or examination.is_dense)
        try:
            tailored = self._constants_hold and self.blueprint.tailored(examining, self.lookups_hold)
            self.tailored = tailored if tailored and self._constants_hold else None
        except Untailorable:
            pass
        except Exception as problem:
            # The general program plays the same games. A constant that changed meanwhile is no bug of ours.
            if self._constants_hold:
                self.remarks[f"{explain(problem)}\nSo the games are the same, but a little slower."] = None
        self.tailoring_seconds = time.perf_counter() - start

    def worker(self) -> Worker:
        """A worker for one thread."""
        kind = Referee if self.has_outsiders else Worker
        if self.blueprint is None:
            return kind(self, None)
        from feltwork.bots.native_rig import NativeRig

        try:
            return kind(self, self._idle.pop())
        except IndexError:
            return kind(self, NativeRig(self.blueprint))

    def interpreter(self) -> Interpreter:
        driver = self._drivers.make()
        if isinstance(driver, Arena) and driver.explorer is not None:
            driver.explorer.search = search = Search()
            search.world = driver
        return Interpreter(driver, self.configuration)

    def fell_back(self, problem: Stopped | Unsupported) -> None:
        from feltwork.engine.compiled import explain

        self._why_interpreted = self._why_interpreted or explain(problem)
        if isinstance(problem, Stopped) and problem.failure is Limit.CONSTANT:
            if self.tailored is not None:
                # Tailoring may have stood in for optimising.
                self.optimise()
            self._constants_hold, self.tailored = False, None


def perft(
    configuration: Configuration, depth: int, seed: int = 0, executor: Executor = "auto"
) -> tuple[int, str | None]:
    """The number of move sequences of this length, and the note if it took the interpreter."""
    runner = Runner(configuration, executor=executor, purpose="perft")
    return runner.worker().count(depth, seed), runner.note
