"""How many steps apart the points of a graph are."""

from __future__ import annotations

from collections.abc import Sequence

Links = Sequence[Sequence[int]]

_SWEEPS = 16
"""Enough to settle grids and long thin boards. Round ones need a sweep a point, so they go another way."""


def distances(links: Links, start: int) -> dict[int, int]:
    """The steps to each point that can be reached, nearest first."""
    found, queue = {start: 0}, [start]
    for point in queue:
        for other in links[point]:
            if other not in found:
                found[other] = found[point] + 1
                queue.append(other)
    return found


def eccentricities(links: Links) -> list[int]:
    """For each point, the steps to the farthest that it can reach."""
    found: dict[int, int] = {}
    for start in range(len(links)):
        if start not in found:
            places = {point: place for place, point in enumerate(distances(links, start))}
            part = [[places[other] for other in links[point]] for point in places]
            found.update(zip(places, _by_bounds(part) or _by_spreading(part), strict=True))
    return [found[point] for point in range(len(links))]


def _by_bounds(links: Links) -> list[int] | None:
    """One point's distances bound everyone's eccentricity. Sweep from rim and centre by turns."""
    lower, upper = [0] * len(links), [len(links)] * len(links)
    unsettled = list(range(len(links)))
    for sweep in range(_SWEEPS):
        start = min(unsettled, key=lower.__getitem__) if sweep % 2 else max(unsettled, key=upper.__getitem__)
        steps = distances(links, start)
        farthest = max(steps.values())
        for point in unsettled:
            lower[point] = max(lower[point], steps[point], farthest - steps[point])
            upper[point] = min(upper[point], farthest + steps[point])
        unsettled = [point for point in unsettled if lower[point] < upper[point]]
        if not unsettled:
            return lower
    return None


def _by_spreading(links: Links) -> list[int]:
    """Search from every point at once, with one bit for each point reached."""
    everywhere = (1 << len(links)) - 1
    reached, found = [1 << point for point in range(len(links))], [0] * len(links)
    spreading = list(range(len(links)))
    while spreading := [point for point in spreading if reached[point] != everywhere]:
        before = reached.copy()
        for point in spreading:
            bits = before[point]
            for other in links[point]:
                bits |= before[other]
            reached[point] = bits
            found[point] += 1
    return found
