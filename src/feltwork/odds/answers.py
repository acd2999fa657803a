"""From the weights of a question's outcomes to its answer: a table, a mean and a sentence."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from feltwork.errors import FeltworkError

CHEAP = 3_000_000
"""The most estimated steps of an exact answer. So many take up to about a second."""
LARGEST = 10**6
"""Of a side, a constant or a column's value, which keeps every sum within NumPy's integers."""

_MOST_TRIALS, _MOST_SAMPLES, _MOST_ROWS = 200_000, 10_000_000, 200
_NORMAL_95 = 1.959964


class OddsError(FeltworkError):
    """A question cannot be read, makes no sense, or is too large."""


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Bound(Question):
    how: Literal["at least", "exactly", "at most"] = "at least"
    number: float = Field(1, ge=-1e12, le=1e12)

    def holds(self, value: Any) -> Any:
        """For one number, or for each in an array."""
        if self.how == "exactly":
            return value == self.number
        return value >= self.number if self.how == "at least" else value <= self.number

    def __str__(self) -> str:
        return f"{self.how} {self.number:.12g}"


class Weights(NamedTuple):
    """How often each outcome comes: in all the ways that there are, or in a simulation."""

    counts: Mapping[int, int]
    is_exact: bool


class Row(BaseModel):
    """One outcome or, where there are too many, a range of them."""

    low: float
    high: float
    exactly: float
    at_least: float
    at_most: float
    is_wanted: bool


class Answer(BaseModel):
    sentence: str
    chance: float
    quantity: str
    """What the rows count."""
    rows: list[Row]
    mean: float
    fraction: str = ""
    """An exact chance, if it is short."""
    trials: int = 0
    """0 if the answer is exact."""
    interval: tuple[float, float] | None = None
    """Of a simulated chance: Wilson's, at 95%."""


def trials_for(samples_each: int) -> int:
    return min(_MOST_TRIALS, _MOST_SAMPLES // max(1, samples_each))


def simulated(outcomes: Any) -> Weights:
    import numpy

    values, counts = numpy.unique(outcomes, return_counts=True)
    return Weights(dict(zip(values.tolist(), counts.tolist(), strict=True)), is_exact=False)


def answer(weights: Weights, bound: Bound, event: str, quantity: str, scale: int = 1) -> Answer:
    """`event` follows "the chance of". Outcomes are whole numbers, `scale` times what they stand for."""
    counts = {value: count for value, count in sorted(weights.counts.items()) if count}
    total = sum(counts.values())
    hits = sum(count for value, count in counts.items() if bound.holds(value / scale))
    chance = Fraction(hits, total)
    mean = sum(value * count for value, count in counts.items()) / (total * scale)
    common = {
        "chance": float(chance),
        "quantity": quantity,
        "mean": mean,
        "rows": _rows(counts, bound, scale),
    }
    if weights.is_exact:
        fraction = str(chance) if 1 < chance.denominator < 10**7 else ""
        sentence = f"The chance of {event} is {_percent(chance)}{_one_in(chance)}."
        return Answer.model_validate(common | {"sentence": sentence, "fraction": fraction})
    low, high = _interval(hits, total)
    size = f"about {_percent(chance)}".replace("about over", "over")
    if hits in (0, total):
        size = f"probably over {100 * low:.4f}%" if hits else f"probably under {100 * high:.4f}%"
    sentence = f"The chance of {event} is {size}{_one_in(chance)}."
    return Answer.model_validate(common | {"sentence": sentence, "trials": total, "interval": (low, high)})


def _rows(counts: dict[int, int], bound: Bound, scale: int) -> list[Row]:
    total, lowest = sum(counts.values()), min(counts)
    width = 1 if len(counts) <= _MOST_ROWS else math.ceil((max(counts) - lowest + 1) / _MOST_ROWS)
    rows, below = [], 0
    # A range starts where the bound does, so that the bound cuts none in two.
    edge = math.floor(bound.number * scale) + 1 if bound.how == "at most" else math.ceil(bound.number * scale)

    def row_of(value: int) -> tuple[int, bool]:
        return (value - edge) // width, bool(bound.holds(value / scale))

    for (_, is_wanted), members in itertools.groupby(counts, row_of):
        values = list(members)
        count = sum(counts[value] for value in values)
        rows.append(
            Row(
                low=values[0] / scale,
                high=values[-1] / scale,
                exactly=count / total,
                at_least=(total - below) / total,
                at_most=(below + count) / total,
                is_wanted=is_wanted,
            )
        )
        below += count
    return rows


def _interval(hits: int, trials: int) -> tuple[float, float]:
    square = _NORMAL_95**2
    middle = (hits + square / 2) / (trials + square)
    reach = _NORMAL_95 * math.sqrt(hits * (trials - hits) / trials + square / 4) / (trials + square)
    return max(0, middle - reach) if hits else 0, min(1, middle + reach) if hits < trials else 1


def _percent(chance: Fraction) -> str:
    """Only what is certain or impossible is rounded to look so."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    if chance > 0.9995:
        return "over 99.9%"
    if chance < 0.000001:
        return "under 0.0001%"
    return f"{float(100 * chance):.1f}%" if chance >= 0.01 else f"{float(100 * chance):.2g}%"


def _one_in(chance: Fraction) -> str:
    if not 1e-12 < chance <= 0.5:
        return ""
    ratio = f"{float(1 / chance):,.{1 if chance > 0.1 else 0}f}".removesuffix(".0")
    return f", or {'' if chance.numerator == 1 else 'roughly '}1 in {ratio}"
