"""Playing whole games for a runner, in one thread.

Compiled code gives the interpreter's answer or none. Whenever it stops short, the interpreter
plays that game instead, and what it finds stands: a result, or a fault with a real traceback.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from feltwork.bots.adviser import Adviser
from feltwork.bots.batch import Batch
from feltwork.engine.examining.census import Census
from feltwork.engine.faults import RuleFault, guarded
from feltwork.engine.turns import seed_of_game, split_seed
from feltwork.native.problems import Limit, Stopped

if TYPE_CHECKING:
    from feltwork.bots.native_rig import NativeRig
    from feltwork.bots.runner import Runner

RESULTS = ("get_outcomes", "get_scores", "get_measures", "get_rows", "get_endings")
"""The methods of a driver that give the arguments of `Batch.extend`."""


class Worker(Adviser):
    """One thread's machines. It plays whole games, as well as giving single moves."""

    def __init__(self, runner: Runner, native: NativeRig | None) -> None:
        super().__init__(runner, native)
        self._tailored: NativeRig | None = None
        self._may_tailor = self._keeps_rows = True
        self._moves_made = 0
        self.moves: list[int] = []
        """The keys of the last game's moves, if bots thought in it or the purpose is "moves"."""
        # Now, so that no series' clock counts the making of those machines.
        self._tailored_for(0)

    def play(self, seed: int, first: int, count: int, keeping_rows: bool = True) -> Batch:
        """Play games `first` to `first + count - 1` of the series that starts with `seed`."""
        batch, self._keeps_rows = Batch(self._runner.reasons.name, self._runner.measure_names), keeping_rows
        while len(batch) < count and batch.fault is None and not self._stop.is_set():
            if self._native is None:
                self._interpret(batch, seed, first + len(batch), [])
                continue
            if self._native.is_outdated:
                self._native.renew()
            native = self._tailored_for(first + len(batch)) or self._native
            stopped = self._play_natively(native, batch, seed, first + len(batch), count - len(batch))
            if stopped is not None and not self._recover(native, stopped):
                native.rewind()
                self._settle(stopped, batch, seed, first + len(batch))
        return batch

    def play_interruptibly(self, seed: int, first: int, count: int) -> Batch:
        """Python hears Ctrl-C only between its own instructions, so another thread runs compiled code."""
        if self._native is None:
            return self.play(seed, first, count)
        from concurrent.futures import ThreadPoolExecutor, wait

        with ThreadPoolExecutor(1) as pool:
            try:
                playing, draft = pool.submit(self.play, seed, first, count), self._runner.draft
                # A draft is given as long as optimising would take.
                if draft is not None and not wait([playing], draft.optimising_seconds).done:
                    with self._runner.optimising:
                        self.break_off()
                        self._runner.optimise()
                return playing.result()
            except KeyboardInterrupt:
                self.interrupt()
                raise

    def interrupt(self) -> None:
        """From any thread, make the running and all later batches end early."""
        self._stop.set()
        for native in filter(None, (self._native, self._tailored)):
            native.interrupt()

    def break_off(self) -> None:
        """From a thread that holds the runner's `optimising`, make it leave its game and wait."""
        if self._native is not None:
            self._native.break_off()

    def close(self) -> None:
        """Let any outside players go. It must not be in use."""

    def _recover(self, native: NativeRig, stopped: Stopped) -> bool:
        """Remove what stopped a game. Returns False if only the interpreter can take it further."""
        runner = self._runner
        if stopped.failure is Limit.INTERRUPTED:
            if not self._stop.is_set():
                # It was broken off, and plays that game again once there is better code.
                with runner.optimising:
                    native.renew()
        elif native.recover(stopped):
            runner.lookups_hold &= stopped.failure is not Limit.CONSTANT
        elif native is self._tailored and stopped.failure is Limit.CONSTANT:
            self._may_tailor = runner.lookups_hold = False
            runner.optimise()
        else:
            return False
        return True

    def _tailored_for(self, first: int) -> NativeRig | None:
        """The tailored machines, if they can play from this game on."""
        blueprint, examination = self._runner.tailored, self._runner.examination
        if blueprint is None or not self._may_tailor:
            return None
        if examination is not None and not blueprint.is_examining and first < examination.first:
            return None
        if self._tailored is None:
            from feltwork.bots.native_rig import NativeRig

            self._tailored = NativeRig(blueprint)
        return None if self._stop.is_set() else self._tailored

    def _examine_apart(self, batch: Batch, seed: int, first: int, count: int) -> bool:
        """Replay those of some tailored games that are to be examined. Returns whether all went well."""
        assert self._runner.examination is not None
        assert self._native is not None
        stride, native = self._runner.examination.stride, self._native
        while stride and (skipped := -first % stride) < count:
            try:
                native.call("stride_by", stride)
                native.call("play", *split_seed(seed), first + skipped, count - skipped)
            except Stopped as stopped:
                if native.recover(stopped):
                    continue
                native.renew()
                return False
            native.call("stride_by", 1)
            batch.counts += Census.of(native.call("take_counts"))
            break
        return True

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
        native.call("keep_rows", self._keeps_rows)
        try:
            native.call("play", *split_seed(seed), first, count)
        except Stopped as caught:
            stopped, self._moves_made = caught, native.call("count_moves")
        if self._runner.examination is not None and not native.blueprint.is_examining:
            if not self._examine_apart(batch, seed, first, native.call("count_games")):
                self._may_tailor = False
                return None
        elif self._runner.examination is not None and native.call("are_counts_spoilt"):
            # The games before the one that stopped are played again, on a machine with clean counts.
            finished = native.call("count_games")
            moves = list(native.call("get_moves"))
            native.renew()
            if finished and not self._stop.is_set():
                stopped = self._play_natively(native, batch, seed, first, finished) or stopped
            self.moves = moves
            return stopped
        self._take_results(native.call, batch)
        return stopped

    def _take_results(self, call: Callable[[str], Any], batch: Batch) -> None:
        batch.extend(*map(call, RESULTS))
        self.moves = list(call("get_moves"))
        if self._runner.examination is not None:
            batch.counts += Census.of(call("take_counts"))
        self._runner.count_errors(call)

    def _interpret(self, batch: Batch, seed: int, number: int, foregone: list[int]) -> None:
        """The moves that compiled bots have already made need no thinking about again."""
        machine = self._runner.interpreter()
        try:
            with guarded(seed_of_game(seed, number)):
                machine.call("keep_rows", self._keeps_rows)
                machine.call("forego", foregone)
                machine.call("play", *split_seed(seed), number, 1)
        except RuleFault as fault:
            batch.fault, batch.fault_moves = fault, machine.call("count_moves")
            self.moves = list(machine.call("get_moves"))
        else:
            self._take_results(machine.call, batch)
