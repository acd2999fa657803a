"""How many more points each colour will score: counts from a survey, put through a small network."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from feltwork.games.blokus.bits import NOTHING, Bits
from feltwork.games.blokus.survey import (
    CORNERS,
    FAR,
    FREE,
    NEAR,
    ONE_MOVE,
    SIZES,
    TWO_MOVES,
    Reach,
    Survey,
)

MEASURES = 92
"""How many numbers `measures` gives."""

_OF_SIZE = tuple(sum(1 << piece for piece, size in enumerate(SIZES) if size == each) for each in range(1, 6))
_OWN_ZONES: tuple[int, ...] = (CORNERS, NEAR, ONE_MOVE, TWO_MOVES, FAR)
_RIVAL_ZONES: tuple[int, ...] = (CORNERS, NEAR, ONE_MOVE, TWO_MOVES, FREE)


class Risk(NamedTuple):
    """How many squares hang on the two dearest corners of a colour that a rival could cover at once."""

    first: int
    second: int
    total: int
    """Over all such corners."""


def measures(survey: Survey, mover: int) -> list[list[int]]:
    """For each colour, what its future depends on when `mover` is to play."""
    risks = [_risk(reach, survey.rivals[colour]) for colour, reach in enumerate(survey.reaches)]
    return [_measures(survey, colour, mover, risks) for colour in range(len(risks))]


def _risk(reach: Reach, rivals: list[Bits]) -> Risk:
    first = second = total = 0
    for x, y in (reach.zones[CORNERS] & rivals[ONE_MOVE]).squares():
        loss = reach.hanging_on(x, y).size()
        first, second, total = max(first, loss), max(second, min(first, loss)), total + loss
    return Risk(first, second, total)


def _measures(survey: Survey, colour: int, mover: int, risks: list[Risk]) -> list[int]:
    reach, rivals = survey.reaches[colour], survey.rivals[colour]
    found = [1] * MEASURES
    del found[1:]
    for zone in _OWN_ZONES:
        squares = reach.zones[zone]
        found.append(squares.size())
        for rival_zone in _RIVAL_ZONES:
            found.append((squares & rivals[rival_zone]).size())
    for area in _areas(survey, colour, rivals):
        found.append(area.size())
    _add_pieces(found, reach)
    _add_rivals(found, survey, colour, mover)
    first = second = 0
    for other, risk in enumerate(risks):
        if survey.are_rivals(colour, other):
            first, second = max(first, risk.first), max(second, risk.second, min(first, risk.first))
    own = risks[colour]
    found += [own.first, own.second, own.total, first, second, reach.spread.size()]
    return found


def _areas(survey: Survey, colour: int, rivals: list[Bits]) -> list[Bits]:
    reach, surveyor = survey.reaches[colour], survey.surveyor
    zones, threatened, partner = reach.zones, rivals[ONE_MOVE], NOTHING
    for other, theirs in enumerate(survey.reaches):
        if other != colour and not survey.are_rivals(colour, other):
            partner |= theirs.zones[TWO_MOVES]
    safe = zones[FREE] - threatened
    secure = (zones[CORNERS] & safe).flooded(safe, 3)
    # Corners that no rival can cover are ways out that will still be there next turn.
    sallies = (reach.wide & safe).flooded(zones[FREE], 3)
    return [
        secure,
        secure.hopped(safe).flooded(safe, 3),
        sallies,
        sallies & threatened,
        sallies.hopped(zones[FREE]).flooded(zones[FREE], 3),
        reach.wide,
        reach.wide & safe,
        zones[ONE_MOVE] & partner,
        zones[FAR] & partner,
        zones[NEAR] & surveyor.centre,
        zones[NEAR] & surveyor.middle,
        zones[TWO_MOVES] & surveyor.centre,
        zones[TWO_MOVES] & surveyor.middle,
        threatened,
        rivals[TWO_MOVES],
    ]


def _add_pieces(found: list[int], reach: Reach) -> None:
    for piece in range(len(SIZES)):
        found.append(reach.unplayed >> piece & 1)
    for pieces in _OF_SIZE:
        found.append((reach.playable & pieces).bit_count())
        found.append((reach.assured & pieces).bit_count())
    found.append(_mobility(reach))
    found.append(int(4 * math.sqrt(sum(opening.moves for opening in reach.openings))))


def _mobility(reach: Reach) -> int:
    return int(sum(math.sqrt(opening.moves) for opening in reach.openings))


def _add_rivals(found: list[int], survey: Survey, colour: int, mover: int) -> None:
    colours = len(survey.reaches)
    wait = (colour - mover) % colours
    sooner = unplayed = playable = largest = mobility = 0
    for other, reach in enumerate(survey.reaches):
        if survey.are_rivals(colour, other) and reach.openings:
            sooner += (other - mover) % colours < wait
            unplayed += reach.unplayed.bit_count()
            playable += reach.playable.bit_count()
            largest += (reach.playable & _OF_SIZE[-1]).bit_count()
            mobility += _mobility(reach)
    found += [wait, sooner, int(sooner > 0), unplayed, playable, largest, mobility]


class Forecaster:
    """One layer of rectified units, which all the colours share."""

    inputs: list[list[tuple[float, float, float, float]]]
    """For each four units, their weights on each measure. Four sums at once keep the processor busy."""
    outputs: list[float]

    def __init__(self, units: Sequence[Sequence[float]], outputs: Sequence[float]) -> None:
        fours = (units[start : start + 4] for start in range(0, len(units), 4))
        self.inputs = [list(zip(a, b, c, d, strict=True)) for a, b, c, d in fours]
        self.outputs = list(outputs)

    def gains(self, survey: Survey, mover: int) -> list[float]:
        """The points still to come for each colour."""
        return [
            self._gain(found) if reach.openings else 0.0
            for reach, found in zip(survey.reaches, measures(survey, mover), strict=True)
        ]

    def _gain(self, measures: list[int]) -> float:
        values, outputs, gain = [float(measure) for measure in measures], self.outputs, 0.0
        for four, weights in enumerate(self.inputs):
            a = b = c = d = 0.0
            for place, value in enumerate(values):
                to_a, to_b, to_c, to_d = weights[place]
                a, b, c, d = a + value * to_a, b + value * to_b, c + value * to_c, d + value * to_d
            gain += max(a, 0.0) * outputs[4 * four] + max(b, 0.0) * outputs[4 * four + 1]
            gain += max(c, 0.0) * outputs[4 * four + 2] + max(d, 0.0) * outputs[4 * four + 3]
        return max(gain, 0.0)
