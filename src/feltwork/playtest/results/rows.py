"""The rows that a tally kept, as an Arrow table."""

from __future__ import annotations

import dataclasses
from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from feltwork.engine.scoresheet import COLUMNS
from feltwork.engine.turns import seed_of_game
from feltwork.playtest.tally import FAILED, Tally

OUTCOMES = ("win", "draw", "stall", "crash", "loop")
_SERIES = 2**48 - 1
"""The bits in which the seeds of a series differ."""
_LOW_DIGITS = 15


def split(tally: Tally) -> tuple[Tally, Tally]:
    """The tally without its rows, and one that stands for the rows alone. They are of its last games."""
    bare = dataclasses.replace(tally, rows=array("q"), row_numbers=array("d"), row_reasons=())
    count = len(tally.row_reasons)
    return bare, dataclasses.replace(tally, first=tally.end - count, games=count)


def size_of(rows: Tally) -> int:
    """Roughly, in bytes."""
    return 8 * (len(rows.rows) + len(rows.row_numbers) + len(rows.row_reasons))


def table_of(stretches: Sequence[Tally], seed: int, seats: int, measures: Sequence[str]) -> pa.Table:
    """The rows of consecutive stretches."""
    names = [*(f"score_{seat}" for seat in range(seats)), *measures]
    counts = np.frombuffer(b"".join(each.rows for each in stretches), np.int64).reshape(-1, len(COLUMNS))
    floats = np.frombuffer(b"".join(each.row_numbers for each in stretches)).reshape(-1, len(names))
    column = dict(zip(COLUMNS, counts.T, strict=True))
    texts = pa.chunked_array([pa.array(each.row_reasons, pa.string()) for each in stretches], pa.string())
    reasons = texts.combine_chunks().dictionary_encode()
    numbers = np.arange(len(counts), dtype=np.int64) + (stretches[0].first if stretches else 0)

    outcomes = np.where(column["stalled"], 2, (column["tied"] != 0) | (column["winners"] == 0))
    for kind, reason in FAILED.items():
        outcomes[pc.equal(texts, reason).to_numpy()] = OUTCOMES.index(kind)
    failed = outcomes >= OUTCOMES.index("crash")
    table = {
        "number": numbers,
        "seed": _seeds(seed, numbers),
        "winners": _winners(column["winners"], seats),
        "outcome": pa.DictionaryArray.from_arrays(outcomes.astype(np.int32), list(OUTCOMES)),
        "reason": reasons,
        "turns": pa.array(column["turns"], mask=failed),
        "moves": column["moves"],
    }
    for name, values in zip(names, floats.T, strict=True):
        table[f"measure_{name}" if name in table else name] = pa.array(values, mask=np.isnan(values))
    return pa.table(table)


def _seeds(seed: int, numbers: NDArray[np.int64]) -> Any:
    """As decimal text: no integer or decimal type of Parquet's holds 128 bits, and text is never rounded."""
    stride = np.uint64(seed_of_game(0, 1))
    varied = (numbers.astype(np.uint64) * stride + np.uint64(seed & _SERIES)) & np.uint64(_SERIES)
    fixed = seed & ~_SERIES
    if fixed < 2**64:
        return pa.array(varied + np.uint64(fixed)).cast(pa.string())
    high, low = divmod(fixed, 10**_LOW_DIGITS)
    carries, lows = np.divmod(varied + np.uint64(low), np.uint64(10**_LOW_DIGITS))
    digits = pc.utf8_lpad(pa.array(lows).cast(pa.string()), _LOW_DIGITS, "0")
    return pc.binary_join_element_wise(pa.array([str(high), str(high + 1)]).take(carries), digits, "")


def _winners(masks: NDArray[np.int64], seats: int) -> Any:
    encoded = pa.array(masks).dictionary_encode()
    lists = [[seat for seat in range(seats) if mask >> seat & 1] for mask in encoded.dictionary.to_pylist()]
    return pa.array(lists, pa.list_(pa.int8())).take(encoded.indices)
