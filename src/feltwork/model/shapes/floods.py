"""Chains, regions and borders, for any board that has its points, cells and links in one order."""

from __future__ import annotations

from typing import TypeVar

T = TypeVar("T")
P = TypeVar("P")
Links = tuple[tuple[int, ...], ...]


def chain(points: tuple[P, ...], links: Links, cells: list[T], start: int) -> list[P]:
    return _flood(points, links, cells, start, [False] * len(cells))


def regions(points: tuple[P, ...], links: Links, cells: list[T], value: T) -> list[list[P]]:
    met = [False] * len(cells)
    return [
        _flood(points, links, cells, start, met)
        for start in range(len(cells))
        if not met[start] and cells[start] == value
    ]


def _flood(points: tuple[P, ...], links: Links, cells: list[T], start: int, met: list[bool]) -> list[P]:
    found, value = [start], cells[start]
    met[start] = True
    for number in found:
        for other in links[number]:
            if not met[other] and cells[other] == value:
                met[other] = True
                found.append(other)
    return [points[number] for number in found]


def border(points: tuple[P, ...], links: Links, inside: list[int]) -> list[P]:
    met = [False] * len(points)
    for number in inside:
        met[number] = True
    found = []
    for number in inside:
        for other in links[number]:
            if not met[other]:
                met[other] = True
                found.append(points[other])
    return found
