"""The odds of a roll of dice, alone or against another."""

from __future__ import annotations

import math
import re
from collections import Counter
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from feltwork.odds.answers import (
    CHEAP,
    LARGEST,
    Answer,
    Bound,
    OddsError,
    Question,
    Weights,
    answer,
    simulated,
    trials_for,
)
from feltwork.odds.notation import MOST_DICE, MOST_SIDES, Sides, Term, read_dice

_Text = Annotated[str, Field(max_length=10_000)]
_CONTESTS = {("at least", 1): "beating", ("at least", 0): "at least tying with", ("exactly", 0): "tying with"}


class Dice(Question):
    name: _Text
    sides: list[_Text] = Field(min_length=1, max_length=MOST_SIDES)
    count: int = Field(1, ge=1, le=MOST_DICE)


class Pool(Question):
    """The listed dice and the typed ones, and how they are read."""

    dice: list[Dice] = Field([], max_length=50)
    typed: str = Field("", max_length=200)
    read: Literal["sum", "highest", "lowest", "count"] = "sum"
    keep: int = Field(1, ge=1, le=MOST_DICE)
    faces: list[_Text] = Field([], max_length=MOST_SIDES)
    """Those that are counted."""

    def __str__(self) -> str:
        listed = [
            f"{each.count} \N{MULTIPLICATION SIGN} " * (each.count > 1) + each.name for each in self.dice
        ]
        dice = " + ".join(filter(None, [*listed, self.typed.strip()]))
        if self.read == "count":
            return f"{dice} (counting {', '.join(self.faces)})"
        return dice if self.read == "sum" else f"the {self.read} {self.keep} of {dice}"


class Roll(Bound):
    """With a pool `against` it, the bound is on the difference."""

    pool: Pool
    against: Pool | None = None


class _Part(NamedTuple):
    """A term whose sides are numbers."""

    dice: Counter[tuple[int, ...]]
    keep: int
    sign: int


def odds_of_roll(roll: Roll, *, budget: int = CHEAP, seed: int = 0) -> Answer:
    """It is simulated if an exact answer would take more steps than the `budget`."""
    parts, constant = _parts(roll.pool)
    bound = Bound(how=roll.how, number=roll.number)
    event, quantity = f"{bound} on {roll.pool}", "Faces counted" if roll.pool.read == "count" else "Total"
    if roll.against is not None:
        others, added = _parts(roll.against)
        parts, constant = parts + [part._replace(sign=-part.sign) for part in others], constant - added
        verb = next((verb for key, verb in _CONTESTS.items() if key == (roll.how, roll.number)), "")
        event = f"{roll.pool} {verb or 'leading'} {roll.against}" + ("" if verb else f" by {bound}")
        quantity = "Lead"
    if (count := sum(part.dice.total() for part in parts)) > MOST_DICE:
        raise OddsError(f"A roll has at most {MOST_DICE:,} dice, not {count:,}.")
    if _steps(parts) <= budget:
        return answer(_exact(parts, constant), bound, event, quantity)
    return answer(_simulated(parts, constant, trials_for(count), seed), bound, event, quantity)


def _parts(pool: Pool) -> tuple[list[_Part], int]:
    terms, constant = read_dice(pool.typed)
    if not (terms or pool.dice or pool.typed.strip()):
        raise OddsError("Pick some dice, or type them, as in 3d6+2.")
    terms += [Term({tuple(each.sides): each.count}) for each in pool.dice]
    if pool.read != "sum":
        if any(term.keep or term.sign < 0 for term in terms):
            raise OddsError("Dice that are subtracted, or typed with kh or kl, can only be added up.")
        dice = sum((Counter(term.dice) for term in terms), Counter[Sides]())
        if pool.read != "count" and pool.keep > dice.total():
            raise OddsError(f"{pool.keep:,} of {dice.total():,} dice cannot be kept.")
        terms = [Term(dice, {"highest": pool.keep, "lowest": -pool.keep, "count": 0}[pool.read])]
    if pool.read == "count" and not pool.faces:
        raise OddsError("Pick the faces to count.")
    counted = {face.casefold() for face in pool.faces} if pool.read == "count" else None
    parts = [_Part(Counter(), term.keep, term.sign) for term in terms]
    for part, term in zip(parts, terms, strict=True):
        for sides, count in term.dice.items():
            part.dice[tuple(sorted(_worth(side, counted) for side in sides))] += count
    return parts, constant


def _worth(side: str, counted: set[str] | None) -> int:
    if counted is not None:
        return int(side.casefold() in counted)
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", side) or abs(int(side)) > LARGEST:
        raise OddsError(f"The side {side[:50]!r} is no whole number up to {LARGEST:,}. Count faces instead.")
    return int(side)


def _steps(parts: list[_Part]) -> float:
    """About how many pairs of outcomes an exact answer combines."""
    steps, span = 0, 1
    for dice, keep, _ in parts:
        values = {side for sides in dice for side in sides}
        if keep:
            # The evaluator recurses once for each value.
            if len(values) > 150:
                return math.inf
            own = abs(keep) * (max(values) - min(values)) + 1
            splits = math.prod((count + 1) * (min(count, abs(keep)) + 1) for count in dice.values())
            steps, span = steps + len(values) * splits * (own + 40) // 4 + 4 * span * own, span + own
            continue
        for sides, count in dice.items():
            own = count * (sides[-1] - sides[0]) + 1
            steps, span = steps + 2 * count * (own + 20) * len(set(sides)) + 4 * span * own, span + own
    return steps


def _exact(parts: list[_Part], constant: int) -> Weights:
    import icepool

    total: Any = icepool.Die([constant])
    for dice, keep, sign in parts:
        kinds = {icepool.Die(sides): count for sides, count in dice.items()}
        if keep:
            pool = icepool.Pool(kinds)
            total += sign * (pool.highest(keep) if keep > 0 else pool.lowest(-keep)).sum()
            continue
        for die, count in kinds.items():
            total += sign * (count @ die)
    return Weights(dict(total.items()), is_exact=True)


def _simulated(parts: list[_Part], constant: int, trials: int, seed: int) -> Weights:
    import numpy

    generator, total = numpy.random.default_rng(seed), numpy.full(trials, constant, numpy.int64)
    for dice, keep, sign in parts:
        kinds = [(numpy.array(sides, numpy.int32), count) for sides, count in dice.items()]
        if kinds:
            rolled = numpy.hstack([generator.choice(sides, (trials, count)) for sides, count in kinds])
            if keep:
                rolled.sort()
                rolled = rolled[:, -keep:] if keep > 0 else rolled[:, :-keep]
            total += sign * rolled.sum(axis=1, dtype=numpy.int64)
    return simulated(total)
