"""Playing a series on the workers of a Dask cluster.

Each worker is first asked to set the series up, and is then kept supplied with chunks that suit its
speed. A chunk is a range of game numbers, so if its worker dies, Dask has another play the same games.
"""

from __future__ import annotations

import contextlib
import json
import logging
import pickle
import queue
import re
import time
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

from feltwork.bots.runner import Executor
from feltwork.errors import FeltworkError
from feltwork.playtest.bundles import Bundle
from feltwork.playtest.ledger import Ledger
from feltwork.playtest.outpost import VERSION, Order, Reply, serve
from feltwork.playtest.packing import digest, pack, unpack
from feltwork.playtest.plan import Plan
from feltwork.playtest.tally import Tally

CONNECT_SECONDS = 5.0
WORKERLESS_SECONDS = 120.0
"""How long a series waits while the cluster has no worker."""
_ROLL_CALL_SECONDS = 0.5
# A chunk costs the scheduler and us a few milliseconds, so a larger cluster gets longer ones.
_CHUNK_SECONDS, _SECONDS_A_THREAD = 0.25, 0.01
_CHUNKS_A_THREAD = 2
_GROWTH = 16
_LARGEST_CHUNK, _LARGEST_WITH_ROWS = 2**22, 2**16
_MOST_ROWS_WAITING = 2**20
"""Rows are written in order, so those behind a slow chunk wait in memory."""
_LOGGERS = ("distributed.batched", "distributed.client")
"""They tell of a lost scheduler in tracebacks, which we do in a line."""
_ADDRESS = re.compile(r"((tcp|tls|ws|wss)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})/?")


class ClusterError(FeltworkError):
    """A cluster cannot be reached, or cannot play the games."""


class Cluster:
    """A connection to a scheduler."""

    def __init__(self, address: str) -> None:
        found = _ADDRESS.fullmatch(address) if isinstance(address, str) else None
        if not found or not 0 < int(found["port"]) < 2**16:
            raise ClusterError(f"A cluster's address is like tcp://127.0.0.1:8786, not {address!r}.")
        try:
            from distributed import Client
        except ImportError:
            raise ClusterError(
                "A cluster needs Dask, which is not installed. Run: pip install 'feltwork[cluster]'"
            ) from None
        self.address = address
        self._broad: tuple[Bundle, tuple[str, ...]] | None = None
        try:
            self.client: Any = Client(address.rstrip("/"), timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            reason = "" if isinstance(error, OSError) else f" ({type(error).__name__}: {error})"
            raise ClusterError(
                f"No Dask scheduler answers at {address}{reason}. Is it running, and is that its address?"
            ) from None
        self._hush: Callable[[logging.LogRecord], bool] = lambda record: not record.exc_info
        for name in _LOGGERS:
            logging.getLogger(name).addFilter(self._hush)

    def threads(self) -> dict[str, int]:
        """By the address of each worker that is there now."""
        if self.client.status != "running":
            raise self.lost()
        try:
            return dict(self.client.nthreads())
        except (OSError, RuntimeError, CancelledError):
            raise self.lost() from None

    def lost(self) -> ClusterError:
        return ClusterError(f"The connection to the scheduler at {self.address} was lost.")

    def expect(self, plan: Plan, bots: Sequence[str]) -> None:
        """Have workers compile one program for any table of these bots, before their next series."""
        self._broad = Bundle.of(plan, bots), tuple(bots)

    def order(self, plan: Plan, executor: Executor) -> bytes:
        bundle = Bundle.of(plan)
        broad = self._broad if self._broad and self._broad[0].rules == bundle.rules else None
        return json.dumps(pack(Order(bundle, executor, broad))).encode()

    def close(self) -> None:
        with contextlib.suppress(OSError, RuntimeError):
            self.client.close(timeout=CONNECT_SECONDS)
        for name in _LOGGERS:
            logging.getLogger(name).removeFilter(self._hush)


@dataclass
class _Lane:
    """What we know of one worker."""

    address: str
    threads: int
    is_ready: bool = False
    busy: int = 0
    size: int = 1


class _Call:
    """Is made by unpickling it. So the scheduler needs no Feltwork, and a worker without it can say so."""

    def __init__(self, *arguments: object) -> None:
        self._arguments = arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return serve, self._arguments


class ClusterSeries:
    """One run of a plan. After Ctrl-C, `tally` still has the games so far."""

    seconds = 0.0
    compile_seconds = 0.0
    """Until the first worker was ready."""
    is_native: bool | None = None
    note: str | None = None
    errors = 0
    """How many of the bots' imagined games raised."""

    def __init__(
        self, cluster: Cluster, plan: Plan, executor: Executor, ledger: Ledger, tell: Callable[[str], None]
    ) -> None:
        self._cluster, self._order, self._with_rows = cluster, cluster.order(plan, executor), plan.keeps_rows
        self.ledger, self._tell, self._series = ledger, tell, digest(self._order)
        self._lanes: dict[str, _Lane] = {}
        self._sent: dict[Any, tuple[_Lane, range]] = {}
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._started = self._last_worker_seen = time.perf_counter()

    @property
    def tally(self) -> Tally:
        return self.ledger.tally

    def play(self) -> None:
        called = 0.0
        try:
            while self.is_native is None or not self.ledger.finished.is_set():
                if time.perf_counter() - called > _ROLL_CALL_SECONDS:
                    self._call_the_roll()
                    called = time.perf_counter()
                self._supply()
                with contextlib.suppress(queue.Empty):
                    self._receive(self._done.get(timeout=_ROLL_CALL_SECONDS))
        finally:
            self.seconds = time.perf_counter() - self._started - self.compile_seconds
            self.ledger.close()
            for future in self._sent:
                future.release()

    def _call_the_roll(self) -> None:
        threads = self._cluster.threads()
        for address in threads.keys() - self._lanes.keys():
            self._lanes[address] = _Lane(address, threads[address])
            self._send(self._lanes[address], range(0), self._order)
        self._lanes = {address: self._lanes[address] for address in threads}
        if threads:
            self._last_worker_seen = time.perf_counter()
        elif time.perf_counter() - self._last_worker_seen > WORKERLESS_SECONDS:
            raise ClusterError(
                f"The cluster at {self._cluster.address} has had no worker for {WORKERLESS_SECONDS:g} s."
            )
        else:
            self._tell(f"Waiting for a worker to join the cluster at {self._cluster.address}.")

    def _supply(self) -> None:
        ledger, lanes = self.ledger, [lane for lane in self._lanes.values() if lane.is_ready]
        # Round by round, so that a few slow games are spread over all workers.
        while lanes := [lane for lane in lanes if lane.busy < lane.threads * _CHUNKS_A_THREAD]:
            lane = min(lanes, key=lambda lane: lane.busy / lane.threads)
            ahead = ledger.games - ledger.unclaimed - ledger.tally.games
            if self._with_rows and ahead > _MOST_ROWS_WAITING + len(self._sent) * _LARGEST_WITH_ROWS:
                return
            chunk = ledger.claim(min(lane.size, _LARGEST_WITH_ROWS if self._with_rows else _LARGEST_CHUNK))
            if not chunk:
                return
            self._send(lane, chunk, None)

    def _send(self, lane: _Lane, chunk: range, order: bytes | None) -> None:
        if self._cluster.client.status != "running":
            raise self._cluster.lost()
        future = self._cluster.client.submit(
            pickle.loads,
            pickle.dumps(_Call(VERSION, self._series, order, chunk.start, len(chunk))),
            key=f"feltwork-{uuid.uuid4().hex}",
            workers=[lane.address],
            allow_other_workers=True,
        )
        lane.busy += 1
        self._sent[future] = lane, chunk
        future.add_done_callback(self._done.put)

    def _receive(self, future: Any) -> None:
        lane, chunk = self._sent.pop(future)
        lane.busy -= 1
        answer = self._answer(future, lane)
        if answer is None:
            # It went to a worker that had not seen the series, or had forgotten it.
            self._send(lane, chunk, self._order)
            return
        if isinstance(answer, str):
            raise ClusterError(f"The worker at {lane.address} cannot play. {answer}")
        reply: Reply = unpack(json.loads(answer))
        if self.is_native is None:
            self.compile_seconds, self.is_native = time.perf_counter() - self._started, reply.is_native
        self.note, lane.is_ready = self.note or reply.note, True
        self.errors += reply.errors
        if chunk:
            threads = sum(each.threads for each in self._lanes.values())
            fitting = len(chunk) * max(_CHUNK_SECONDS, threads * _SECONDS_A_THREAD) / max(reply.seconds, 1e-9)
            lane.size = max(1, min(int(fitting), max(lane.size, len(chunk) * _GROWTH)))
        for tally in reply.tallies:
            self.ledger.enter(tally)

    def _answer(self, future: Any, lane: _Lane) -> Any:
        from distributed import KilledWorker

        try:
            return future.result()
        except KilledWorker:
            raise ClusterError(
                f"Several workers of {self._cluster.address} died on the same games. "
                "Their logs may say why: perhaps they ran out of memory."
            ) from None
        except (CancelledError, OSError):
            raise self._cluster.lost() from None
        except ImportError as error:
            return f"{error}. Install Feltwork {VERSION} on it."
        except Exception as error:
            return f"{type(error).__name__}: {error}"
        finally:
            future.release()
