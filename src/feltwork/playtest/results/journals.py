"""Keeping series as they are played: in memory, as Parquet parts, or as their totals alone.

A part holds the totals of every game up to its own last. So one rename stores both rows and totals,
and no moment of failure can set the two at odds. Totals serve only to resume, which no other release
does. So they are packed as they are, and reading a folder must never need them.
"""

from __future__ import annotations

import base64
import json
import re
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from feltwork.model.measures import measure_names
from feltwork.playtest.packing import pack, unpack
from feltwork.playtest.plan import Plan
from feltwork.playtest.results import rows
from feltwork.playtest.results.files import ResultsError, read_json, replacing, write_json
from feltwork.playtest.tally import Tally

_PART_BYTES = 16 * 2**20
# A kill loses at most a tenth of the time so far, and a long run does not make thousands of small files.
_SOONEST_SECONDS, _LATEST_SECONDS, _SHARE_AT_RISK = 1.0, 120.0, 0.1
_PART = re.compile(r"[0-9]{13}\.parquet")
_ABOUT, _TOTALS = b"feltwork", b"feltwork.totals"

Save = Callable[[Tally, Sequence[Tally]], None]
"""Is given the totals so far, and the rows since it was last called."""


class Checkpoints:
    """A journal that saves now and then, in a thread of its own."""

    def __init__(self, start: Tally, save: Save) -> None:
        self.start, self._save = start, save
        self._unsaved: tuple[Tally, tuple[Tally, ...]] = start, ()
        """It changes in one assignment, so that Ctrl-C cannot leave it half changed."""
        self._saved = start.games
        self._began = self._last = time.monotonic()
        self._writer = ThreadPoolExecutor(1, "feltwork results")
        self._writing: Future[None] | None = None
        self._lock, self._is_closed = threading.Lock(), False

    def keep(self, tally: Tally) -> Tally:
        bare, new = rows.split(tally)
        with self._lock:
            totals, waiting = self._unsaved
            # After Ctrl-C, the same rows may come again.
            if self._is_closed or (new.games and new.first != totals.end):
                return bare
            self._unsaved = bare, waiting = bare, (*waiting, new) if new.games else waiting
            now = time.monotonic()
            interval = min(max(_SOONEST_SECONDS, _SHARE_AT_RISK * (now - self._began)), _LATEST_SECONDS)
            if now - self._last > interval or sum(map(rows.size_of, waiting)) > _PART_BYTES:
                self._flush()
        return bare

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            try:
                self._flush()
                self._wait()
            finally:
                self._writer.shutdown()

    def _flush(self) -> None:
        self._wait()
        totals, waiting = self._unsaved
        if totals.games > self._saved:
            self._writing = self._writer.submit(self._write, totals, waiting)
            self._unsaved, self._last = (totals, ()), time.monotonic()

    def _write(self, totals: Tally, waiting: Sequence[Tally]) -> None:
        if totals.games > self._saved:
            self._save(totals, [each for each in waiting if each.first >= self._saved])
            self._saved = totals.games

    def _wait(self) -> None:
        """Play waits for a slow disk. Once a write has failed this always raises, so no gap can arise."""
        if self._writing is not None:
            self._writing.result()


def table_of(plan: Plan, stretches: Sequence[Tally]) -> pa.Table:
    configuration = plan.configuration
    measures = measure_names(configuration.rules._measures, len(configuration.template.players))
    return rows.table_of(stretches, plan.seed, configuration.seats, measures)


def in_memory(plan: Plan, tables: list[pa.Table], start: Tally | None) -> Checkpoints:
    """A journal that appends to `tables`."""
    start = start or Tally.empty(plan.configuration.seats)
    return Checkpoints(start, lambda _, stretches: tables.append(table_of(plan, stretches)))


def as_totals(folder: Path, key: str, plan: Plan, games: int) -> Checkpoints:
    """A journal for a further series. It goes on from the longest like it that is not too long."""
    start = Tally.empty(plan.configuration.seats)
    for path in folder.glob(f"{key}-*.json"):
        try:
            stored = _tally(read_json(path)["totals"])
        except (ResultsError, KeyError, ValueError):
            # It only saves time: the games are played again.
            continue
        start = stored if start.games < stored.games <= games else start

    def save(totals: Tally, _: Sequence[Tally]) -> None:
        write_json(folder / f"{key}-{games}.json", {"totals": pack(totals)})

    return Checkpoints(start, save)


def as_parts(folder: Path, about: dict[str, Any], plan: Plan, start: Tally | None) -> Checkpoints:
    """A journal for the main series. `about` goes into each part's metadata."""

    def save(totals: Tally, stretches: Sequence[Tally]) -> None:
        table = table_of(plan, stretches)
        repetitive = ["winners.list.element", *table.column_names[3:]]
        with (
            replacing(folder / f"{stretches[0].first:013}.parquet") as draft,
            draft.open("wb") as file,
            pq.ParquetWriter(
                file,
                table.schema.with_metadata({_ABOUT: json.dumps(about)}),
                compression="zstd",
                use_dictionary=repetitive,
                column_encoding={"number": "DELTA_BINARY_PACKED"},
                write_statistics=["number", "turns", "moves"],
                write_page_checksum=True,
            ) as writer,
        ):
            writer.write_table(table)
            packed = zlib.compress(json.dumps(pack(totals)).encode())
            writer.add_key_value_metadata({_TOTALS: base64.b64encode(packed)})

    return Checkpoints(start or Tally.empty(plan.configuration.seats), save)


def parts_in(folder: Path, run: str) -> list[tuple[Path, int]]:
    """Each part and its first game, having checked that they are this run's, with no gap."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise ResultsError(f"{folder} cannot be read: {error.strerror}.") from None
    parts, games = [], 0
    for path in paths:
        if not _PART.fullmatch(path.name):
            raise ResultsError(f"{path} is not one of this run's files. Move it out of {folder}.")
        if int(path.stem) != games:
            raise ResultsError(
                f"{folder} has no part that starts at game {games:,}. "
                f"Put it back, or delete {path.name} and all later parts to have them played again."
            )
        try:
            metadata = pq.read_metadata(path)
            is_ours = json.loads(metadata.metadata[_ABOUT])["run"] == run
        except (OSError, ValueError, KeyError, TypeError, pa.ArrowException):
            raise damaged(path) from None
        if not is_ours:
            raise ResultsError(f"{path} belongs to another run. Move it out of {folder}.")
        parts.append((path, games))
        games += metadata.num_rows
    return parts


def games_in(part: Path, first: int) -> int:
    """How many there are up to a part's last."""
    return first + int(pq.read_metadata(part).num_rows)


def totals_in(part: Path, first: int) -> Tally:
    """Of all the games up to a part's last."""
    try:
        metadata = pq.read_metadata(part)
        tally = _tally(json.loads(zlib.decompress(base64.b64decode(metadata.metadata[_TOTALS]))))
    except (OSError, ValueError, KeyError, zlib.error, pa.ArrowException):
        raise damaged(part) from None
    if (tally.first, tally.games) != (0, first + metadata.num_rows):
        raise damaged(part)
    return tally


def damaged(part: Path) -> ResultsError:
    return ResultsError(
        f"{part} is damaged, or was saved again by another program. "
        "Delete it and all later parts, and the same command will play their games again."
    )


def _tally(data: Any) -> Tally:
    tally = unpack(data)
    if not isinstance(tally, Tally):
        raise ValueError("not a tally")
    return tally
