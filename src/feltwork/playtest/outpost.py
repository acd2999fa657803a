"""What a cluster's worker does: it sets a series up once, and then plays chunks of it on any thread."""

from __future__ import annotations

import json
import queue
import tempfile
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from feltwork.bots.runner import Executor
from feltwork.bots.worker import Worker
from feltwork.errors import FeltworkError
from feltwork.playtest.bundles import Bundle
from feltwork.playtest.lab import Lab
from feltwork.playtest.packing import pack, unpack
from feltwork.playtest.sums import MOST_FAULTS
from feltwork.playtest.tally import Tally

VERSION = version("feltwork")
_MOST_RULES, _MOST_SERIES = 4, 8
"""So many of the latest are kept. Any other is sent again when it is wanted."""
_LARGEST_BATCH = 2**15


@dataclass(frozen=True)
class Order:
    """All that a worker needs for a series."""

    bundle: Bundle
    executor: Executor
    broad: tuple[Bundle, tuple[str, ...]] | None = None
    """A plan and bots to compile for first, since their program will serve later series too."""


@dataclass(frozen=True)
class Reply:
    tallies: list[Tally]
    """In order. Each but the last ends in a fault, since the series may have to stop there."""
    seconds: float
    is_native: bool
    note: str | None
    errors: int
    """How many of the bots' imagined games have raised since the last reply."""


class _Site:
    """One game's folder, and its compiled programs."""

    def __init__(self, executor: Executor) -> None:
        from distributed import get_worker

        # Dask clears its own folders away even after a worker was killed.
        self.folder = tempfile.TemporaryDirectory(prefix="feltwork-", dir=get_worker().local_directory)
        self.root, self.lab = Path(self.folder.name).resolve(), Lab(1, executor)
        # Only a `Series` optimises a draft, and none plays here.
        self.lab.may_draft = False


class _Table:
    """One series, ready to be played."""

    def __init__(self, order: Order, site: _Site) -> None:
        self._bundle, self._site = order.bundle, site
        if order.broad is not None:
            plan, *others = order.broad[0].open(site.root, order.broad[1])
            site.lab.prepare(plan, [other.bots[0] for other in others])
        (self._plan,) = order.bundle.open(site.root)
        self._runner = site.lab.prepare(self._plan)
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        self._seconds = 0.0
        self._errors_told, self._telling = 0, threading.Lock()

    def play(self, first: int, count: int) -> Reply:
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            worker = self._runner.worker()
        # With no word of how much is to come, it expects as much again.
        self._runner.expect(self._seconds)
        started, plan, end, weight = time.perf_counter(), self._plan, first + count, 0
        tallies: list[Tally] = []
        while first < end and weight < MOST_FAULTS:
            tally = plan.play(worker, first, min(_LARGEST_BATCH, end - first))
            first, weight = tally.end, weight + sum(fault.weight for fault in tally.faults.values())
            tallies.append(tallies.pop().then(tally) if tallies and not tallies[-1].faults else tally)
        self._idle.put(worker)
        self._seconds += time.perf_counter() - started
        with self._telling:
            errors = self._runner.errors - self._errors_told
            self._errors_told += errors
        is_native, note = self._runner.executor == "native", self._runner.note_with(0)
        return Reply(tallies, time.perf_counter() - started, is_native, note, errors)

    def as_sent(self, text: str) -> str:
        return self._bundle.as_sent(text, self._site.root)


_sites: OrderedDict[tuple[str, str], _Site] = OrderedDict()
_tables: OrderedDict[str, _Table] = OrderedDict()
_setting_up = threading.Lock()


def serve(senders_version: str, series: str, order: bytes | None, first: int, count: int) -> object:
    """Play a chunk. Gives a packed `Reply` as bytes, a problem as text, or None if it needs the order.

    Every version keeps this name and the first argument, so that it can refuse the others.
    """
    if senders_version != VERSION:
        return f"It has Feltwork {VERSION}, and this is {senders_version}. Install the same everywhere."
    try:
        table = _tables.get(series) or (order and _set_up(series, unpack(json.loads(order))))
        if not table:
            return None
        reply = table.play(first, count)
    except FeltworkError as error:
        return str(error)
    return json.dumps(_reworded(pack(reply), table)).encode()


def _set_up(series: str, order: Order) -> _Table:
    with _setting_up:
        if series not in _tables:
            key = order.bundle.rules, order.executor
            site = _sites[key] = _sites.pop(key) if key in _sites else _Site(order.executor)
            try:
                _tables[series] = _Table(order, site)
            except FeltworkError as error:
                raise FeltworkError(order.bundle.as_sent(str(error), site.root)) from error
            except OSError as error:
                raise FeltworkError(f"It cannot write to {site.root}: {error.strerror}.") from error
            for kept, most in ((_sites, _MOST_RULES), (_tables, _MOST_SERIES)):
                while len(kept) > most:
                    kept.popitem(last=False)
        return _tables[series]


def _reworded(data: object, table: _Table) -> object:
    if isinstance(data, list):
        return [part if type(part) is int else _reworded(part, table) for part in data]
    if isinstance(data, dict):
        return {name: _reworded(part, table) for name, part in data.items()}
    return table.as_sent(data) if isinstance(data, str) else data
