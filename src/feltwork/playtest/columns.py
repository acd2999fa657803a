"""Counting and adding up the columns of a batch, exactly, so that the order of batches cannot matter."""

from __future__ import annotations

import itertools
import math
import sys
from array import array
from collections import Counter
from fractions import Fraction
from itertools import compress
from operator import not_
from typing import TYPE_CHECKING

from feltwork.bots.batch import Batch
from feltwork.engine.playouts import COLUMNS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Plain Python tallies about this many games in the time that it takes to import NumPy.
_WORTH_IMPORTING = 200_000
# Below this, NumPy's cost for each call outweighs its speed.
_WORTH_VECTORISING = 256
_MOST_BINS = 2**16


class Columns:
    """A batch, read with plain Python."""

    def __init__(self, batch: Batch, seats: int) -> None:
        self._batch, self._seats = batch, seats

    def _column(self, name: str) -> memoryview:
        return memoryview(self._batch.rows)[COLUMNS.index(name) :: len(COLUMNS)]

    def _scores(self, seat: int) -> memoryview[float]:
        return memoryview(self._batch.scores).cast("B").cast("d")[seat :: self._seats]

    def total(self, name: str) -> int:
        return sum(self._column(name))

    def counts(self, name: str) -> Counter[int]:
        return Counter(self._column(name))

    def shortest_stall(self) -> tuple[int, int]:
        """The moves and the row of the stalled game with the fewest moves. There must be one."""
        return min(compress(zip(self._column("moves"), itertools.count()), self._column("stalled")))

    def endings(self) -> dict[int, tuple[int, int]]:
        """For each reason's key, how many rows have it, and the first that does."""
        keys = self._batch.endings
        return {key: (count, keys.index(key)) for key, count in Counter(keys).items()}

    def _measures(self, name: str) -> array[float]:
        names = self._batch.measure_names
        return self._batch.measures[names.index(name) :: len(names)]

    def measure(self, name: str) -> dict[float, int]:
        """How often a measure had each value."""
        return Counter(self._measures(name))

    def victories(self) -> Counter[int]:
        """How often each mask of seats won outright. The mask 0 means nothing."""
        return Counter(compress(self._column("winners"), map(not_, self._column("tied"))))

    def score(self, seat: int) -> Fraction | None:
        """The sum of a seat's scores with no rounding, or None if one is not finite."""
        scores = list(self._scores(seat))
        total = Fraction()
        try:
            # Each pass rounds correctly, and leaves what it rounded off for the next.
            while part := math.fsum(scores):
                total += Fraction(part)
                scores.append(-part)
        except (OverflowError, ValueError):
            scores = list(self._scores(seat))
            return sum(map(Fraction, scores), Fraction()) if all(map(math.isfinite, scores)) else None
        return total


class VectorColumns(Columns):
    """A batch, read with NumPy: some ten times as fast, and mostly without the GIL."""

    def _vector(self, name: str) -> NDArray[np.int64]:
        import numpy as np

        return np.asarray(self._column(name))

    def total(self, name: str) -> int:
        return int(self._vector(name).sum())

    def counts(self, name: str) -> Counter[int]:
        return _count(self._vector(name).copy())

    def endings(self) -> dict[int, tuple[int, int]]:
        import numpy as np

        # There are few reasons, so a pass for each is quicker than sorting.
        keys, endings = np.asarray(self._batch.endings), {}
        left = np.ones(len(keys), dtype=bool)
        while left.any():
            row = int(left.argmax())
            alike = keys == keys[row]
            endings[int(keys[row])] = int(np.count_nonzero(alike)), row
            left ^= alike
        return endings

    def measure(self, name: str) -> dict[float, int]:
        import numpy as np

        values, counts = np.unique(np.asarray(self._measures(name)), return_counts=True)
        return dict(zip(values.tolist(), counts.tolist(), strict=True))

    def victories(self) -> Counter[int]:
        return _count(self._vector("winners") * (self._vector("tied") == 0))

    def score(self, seat: int) -> Fraction | None:
        import numpy as np

        rest = np.array(self._scores(seat), dtype=np.float64)
        with np.errstate(invalid="ignore"):
            small = rest.astype(np.int32)
        if (small == rest).all():
            return Fraction(int(small.sum(dtype=np.int64)))
        total = Fraction()
        # Peel off the top bits of every score. As whole multiples of one unit, they add up exactly.
        bits = 53 - len(rest).bit_length()
        while largest := max(float(rest.max()), -float(rest.min())):
            if not 2.0**-900 < largest < math.inf:
                return super().score(seat)
            unit = math.ldexp(1.0, math.frexp(largest)[1] - bits)
            multiples = np.trunc(rest * (1 / unit))
            total += int(multiples.sum()) * Fraction(unit)
            multiples *= unit
            rest -= multiples
        return total


def _count(values: NDArray[np.int64]) -> Counter[int]:
    import numpy as np

    if values.min() >= 0 and values.max() < _MOST_BINS:
        bins = np.bincount(values)
        distinct = bins.nonzero()[0]
        counts = bins[distinct]
    else:
        distinct, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))


def columns_of(batch: Batch, seats: int, first: int) -> Columns:
    """The quicker reader for a batch that starts at game `first`. Short series never load NumPy."""
    affordable = first >= _WORTH_IMPORTING or "numpy" in sys.modules
    vectorised = affordable and len(batch) >= _WORTH_VECTORISING
    return (VectorColumns if vectorised else Columns)(batch, seats)
