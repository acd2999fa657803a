"""`range`, held by value."""

from __future__ import annotations

from typing import NamedTuple


class Range(NamedTuple):
    start: int
    stop: int
    step: int


def length(numbers: range) -> int:
    if numbers.step == 1:
        return max(0, numbers.stop - numbers.start)
    if numbers.step > 0:
        return max(0, (numbers.stop - numbers.start + numbers.step - 1) // numbers.step)
    return max(0, (numbers.start - numbers.stop - numbers.step - 1) // -numbers.step)


def item(numbers: range, index: int) -> int:
    count = length(numbers)
    if index < 0:
        index += count
    if not 0 <= index < count:
        raise IndexError
    return numbers.start + index * numbers.step


def contains(numbers: range, value: float | None) -> bool:
    if value is None:
        return False
    if numbers.step > 0:
        return numbers.start <= value < numbers.stop and (value - numbers.start) % numbers.step == 0
    return numbers.stop < value <= numbers.start and (value - numbers.start) % numbers.step == 0


def index(numbers: range, value: int) -> int:
    if not contains(numbers, value):
        raise ValueError
    return (value - numbers.start) // numbers.step


def at_places(numbers: range, places: range) -> range:
    start, step = numbers.start, numbers.step
    return range(start + places.start * step, start + places.stop * step, places.step * step)


def backwards(numbers: range) -> range:
    last = numbers.start + (length(numbers) - 1) * numbers.step
    return range(last, numbers.start - numbers.step, -numbers.step)
