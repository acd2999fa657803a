"""Inside a dealer: the compiled bots that it keeps."""

from __future__ import annotations

import json
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from feltwork.server.dealers.lines import Setup
from feltwork.server.dealers.rulebooks import configuration_of

if TYPE_CHECKING:
    from feltwork.bots.runner import Runner
    from feltwork.bots.worker import Worker

MOST_RUNNERS = 64
MOST_IDLE = 4
"""A worker holds its last tree, of up to 200 MB. A new one needs no compiling."""


class Thinkers:
    """A runner for each recent game, set of options and bot. Where only data differ, they share a program."""

    def __init__(self) -> None:
        self._runners: OrderedDict[str, Runner] = OrderedDict()
        self._idle: list[tuple[Runner, Worker]] = []
        self._lock, self._compiling = threading.Lock(), threading.Lock()

    def find(self, setup: Setup, bot: str) -> Runner | None:
        with self._lock:
            if (key := _key(setup, bot)) in self._runners:
                self._runners.move_to_end(key)
            return self._runners.get(key)

    def make(self, setup: Setup, bot: str) -> Runner:
        from feltwork.bots.runner import Runner
        from feltwork.bots.specs import parse_bot

        with self._compiling:
            if (runner := self.find(setup, bot)) is not None:
                return runner
            configuration = configuration_of(setup)
            with self._lock:
                kin = [
                    old for old in self._runners.values() if old.configuration.rules is configuration.rules
                ]
            bots = [parse_bot(bot, configuration.rules)] * configuration.seats
            runner = Runner(configuration, bots, purpose="advice", like=reversed(kin), may_draft=True)
            if runner.draft is not None:
                # Nobody waits for this. Workers move to the better code at their next move.
                threading.Thread(target=runner.optimise, name="feltwork optimiser", daemon=True).start()
            self._shelve(runner, runner.worker())
            with self._lock:
                self._runners[_key(setup, bot)] = runner
                if len(self._runners) > MOST_RUNNERS:
                    self._runners.popitem(last=False)
            return runner

    @contextmanager
    def lent(self, runner: Runner) -> Iterator[Worker]:
        """A worker for this thread alone. One that fails is not used again."""
        with self._lock:
            pair = next((pair for pair in reversed(self._idle) if pair[0] is runner), None)
            if pair is not None:
                self._idle.remove(pair)
        worker = runner.worker() if pair is None else pair[1]
        yield worker
        self._shelve(runner, worker)

    def _shelve(self, runner: Runner, worker: Worker) -> None:
        with self._lock:
            self._idle.append((runner, worker))
            del self._idle[:-MOST_IDLE]


def _key(setup: Setup, bot: str) -> str:
    return json.dumps([setup.game, setup.options, setup.scenario, bot])


THINKERS = Thinkers()
