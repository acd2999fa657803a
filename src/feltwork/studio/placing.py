"""Places on the canvas for items that have none: in rows, beside those that have."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

Item = dict[str, Any]
_Pair = tuple[float, float]

ZONES = ("deck", "pile", "tableau", "hand")
_AREAS = ("player", "group")
# web/studio/canvas/plan.js draws zones and areas by the same numbers.
_RIM, _GAP, _ROW, _OVERLAP, _MARGIN, _HEADROOM = 4, 3, 13, 0.4, 10, 10
_ACROSS, _DOWN = 10, 18
"""Between neighbours. A label needs more room above."""
_ASPECT = 1.7


def placed(items: Iterable[Item]) -> list[Item]:
    """The same items, each with an `at`."""
    copies = [dict(item) for item in items]
    _Placer(copies).fill()
    return copies


class _Placer:
    def __init__(self, items: list[Item]) -> None:
        ids = {item["id"] for item in items}
        self.within: defaultdict[str, list[Item]] = defaultdict(list)
        for item in items:
            self.within[item["parent"] if item["parent"] in ids else ""].append(item)
        self.offsets: dict[str, _Pair] = {}

    def fill(self) -> None:
        self._pack(self.within[""], (0, 0))
        waiting: list[tuple[Item, _Pair]] = [(item, (0, 0)) for item in self.within[""]]
        for item, (x, y) in waiting:
            if item["at"] is None:
                across, down = self.offsets.get(item["id"], (0, 0))
                item["at"] = (round(x + across, 1), round(y + down, 1))
            waiting += [(child, item["at"]) for child in self.within[item["id"]]]

    def _extent(self, item: Item) -> _Pair:
        """The room that it takes, once what is in it has been given offsets from its middle."""
        (width, height), within = item["size"], self.within[item["id"]]
        if item["kind"] in ZONES:
            count = sum(child["kind"] == "card" for child in within)
            step = width * _OVERLAP if item["kind"] == "hand" else width + _GAP
            columns, rows = (
                (min(_ROW, max(3, count)), math.ceil(count / _ROW)) if item.get("spread") else (1, 1)
            )
            self._pack([child for child in within if child["kind"] != "card"], item["at"] or (0, 0))
            return width + step * (columns - 1) + 2 * _RIM, max(1, rows) * (height + _GAP) + 2 * _RIM
        across, down = self._pack([child for child in within if not child.get("point")], item["at"] or (0, 0))
        if item["kind"] in _AREAS and within:
            return max(width, across + 2 * _MARGIN), max(height, down + 2 * _MARGIN + _HEADROOM)
        return width, height

    def _pack(self, items: list[Item], origin: _Pair) -> _Pair:
        """Rows of like heights, round the origin or else below what has a place. Gives their size."""
        extents = {item["id"]: self._extent(item) for item in items}
        loose = sorted((item for item in items if item["at"] is None), key=lambda item: _rank(item, extents))
        if not loose:
            return 0, 0
        sizes = [extents[item["id"]] for item in loose]
        area = sum((width + _ACROSS) * (height + _DOWN) for width, height in sizes)
        room = max(math.sqrt(area * _ASPECT), *(width for width, _ in sizes))
        x = y = widest = tallest = 0.0
        middles = []
        for width, height in sizes:
            if x and x + width / 2 > room:
                x, y, tallest = 0, y + tallest + _DOWN, 0
            middles.append((x + width / 2, y + height / 2))
            x, widest, tallest = x + width + _ACROSS, max(widest, x + width), max(tallest, height)
        floors = [item["at"][1] + extents[item["id"]][1] / 2 for item in items if item["at"] is not None]
        top = max(floors) - origin[1] + _DOWN if floors else -(y + tallest) / 2
        for item, (across, down) in zip(loose, middles, strict=True):
            self.offsets[item["id"]] = across - widest / 2, top + down
        return widest, y + tallest


def _rank(item: Item, extents: dict[str, _Pair]) -> tuple[bool, float]:
    """What all share comes first, from the tallest, and then the players in their order."""
    return (True, 0) if item["kind"] == "player" else (False, -extents[item["id"]][1])
