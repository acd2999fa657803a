"""Laying things out on paper: cards in grids with their backs, pieces in rows, and boards in tiles."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from feltwork.formats.faces.colours import BLACK, GREY, WHITE
from feltwork.formats.faces.drawing import Area, Figure, Mark, Turned, rectangle
from feltwork.formats.faces.pdf import Document, Stamp
from feltwork.printing.sketching import circle, line, words

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_MARGIN, _LEGEND_MARGIN = 6, 11.5
"""What is kept clear at every edge, and at the two where the ruler may go."""
_MARK, _GAP, _OVERLAP = 3.5, 3, 8


class Grid(NamedTuple):
    """Cards on a page. It is centred, so that the other side's is its mirror image."""

    columns: int
    rows: int
    is_turned: bool
    width: float
    height: float
    """Of a card as it lies on the page, without its bleed."""
    bleed: float

    @property
    def holds(self) -> int:
        return self.columns * self.rows


def grid_for(size: tuple[float, float], paper: tuple[float, float], bleed: float) -> Grid:
    """The one that holds most, and none if the card is too large."""
    grids = [
        Grid(
            int((paper[0] - 2 * side + 1e-6) / (width + 2 * bleed)),
            int((paper[1] - 2 * end + 1e-6) / (height + 2 * bleed)),
            is_turned,
            width,
            height,
            bleed,
        )
        for is_turned, (width, height) in ((False, size), (True, size[::-1]))
        for side, end in ((_MARGIN, _LEGEND_MARGIN), (_LEGEND_MARGIN, _MARGIN))
    ]
    return max(grids, key=lambda grid: grid.holds)


class Tiling(NamedTuple):
    columns: int
    rows: int
    is_turned: bool


class Press:
    def __init__(self, document: Document, title: str, is_duplex: bool) -> None:
        self.document, self.title, self.is_duplex = document, title, is_duplex
        self.width, self.height = document.width, document.height
        self.room = self.width - 2 * (_MARGIN + 2), self.height - 2 * _LEGEND_MARGIN - 4

    def cards(self, grid: Grid, cards: Sequence[tuple[Stamp, Stamp | None]]) -> None:
        across, down = grid.width + 2 * grid.bleed, grid.height + 2 * grid.bleed
        left, top = (self.width - grid.columns * across) / 2, (self.height - grid.rows * down) / 2
        for start in range(0, len(cards), grid.holds):
            batch = cards[start : start + grid.holds]
            centres = [
                (left + (index % grid.columns + 0.5) * across, top + (index // grid.columns + 0.5) * down)
                for index in range(len(batch))
            ]
            used = Area(left, top, min(len(batch), grid.columns) * across, centres[-1][1] + down / 2 - top)
            sideways = top < _LEGEND_MARGIN - 1e-3
            with self._page(f"cards {start + 1} to {start + len(batch)} of {len(cards)}", sideways):
                for (front, _), (x, y) in zip(batch, centres, strict=True):
                    self.document.put(front, x, y, 90 * grid.is_turned)
                self.document.draw(_cut_marks(used, centres, grid.width, grid.height))
            if self.is_duplex:
                with self._page("backs: flip on the long edge", sideways):
                    for (_, back), (x, y) in zip(batch, centres, strict=True):
                        assert back is not None
                        self.document.put(back, self.width - x, y, -90 * grid.is_turned)

    def fits(self, stamp: Stamp) -> bool:
        return stamp.width <= self.room[0] and stamp.height <= self.room[1]

    def pieces(self, stamps: Sequence[Stamp]) -> None:
        """In rows, the tallest first. Each goes in the first of the last few rows that has room."""
        rows: list[list[Stamp]] = []
        used: list[float] = []
        for stamp in sorted(stamps, key=lambda stamp: -stamp.height):
            recent = range(max(0, len(rows) - 30), len(rows))
            index = next((index for index in recent if used[index] + stamp.width <= self.room[0]), len(rows))
            if index == len(rows):
                rows.append([])
                used.append(0)
            rows[index].append(stamp)
            used[index] += stamp.width + _GAP
        pages: list[list[tuple[Stamp, float, float]]] = []
        y = math.inf
        for row in rows:
            if y + row[0].height > self.room[1]:
                pages.append([])
                y = 0
            x = (self.width - self.room[0]) / 2
            for stamp in row:
                pages[-1].append((stamp, x + stamp.width / 2, _LEGEND_MARGIN + y + stamp.height / 2))
                x += stamp.width + _GAP
            y += row[0].height + _GAP
        for placed in pages:
            with self._single("pieces"):
                for stamp, x, y in placed:
                    self.document.put(stamp, x, y)

    def tiling(self, width: float, height: float) -> Tiling:
        """The one with fewest pages."""
        tilings = []
        for is_turned, (across, down) in ((False, (width, height)), (True, (height, width))):
            # What fits on one page may go nearer to its edges, since it needs no marks.
            if across <= self.width - 10 and down <= self.room[1]:
                return Tiling(1, 1, is_turned)
            counts = (
                math.ceil(side / (room - _OVERLAP))
                for side, room in zip((across, down), self.room, strict=True)
            )
            tilings.append(Tiling(next(counts), next(counts), is_turned))
        return min(tilings, key=lambda tiling: tiling.columns * tiling.rows)

    def poster(self, stamp: Stamp, name: str) -> None:
        """Each tile runs on at its right and foot, where the next is glued over it."""
        columns, rows, is_turned = self.tiling(stamp.width, stamp.height)
        width, height = (stamp.height, stamp.width) if is_turned else (stamp.width, stamp.height)
        if columns * rows == 1:
            with self._single(name):
                self.document.put(stamp, self.width / 2, self.height / 2, 90 * is_turned)
            return
        across, down = width / columns, height / rows
        tile = Area((self.width - across - _OVERLAP) / 2, (self.height - down - _OVERLAP) / 2, across, down)
        for row in range(rows):
            for column in range(columns):
                joins = (column > 0, row > 0, column < columns - 1, row < rows - 1)
                shown = Area(tile.x, tile.y, across + _OVERLAP * joins[2], down + _OVERLAP * joins[3]).grown(
                    0.3
                )
                with self._single(f"{name}: row {row + 1} of {rows}, column {column + 1} of {columns}"):
                    x, y = tile.x - column * across + width / 2, tile.y - row * down + height / 2
                    self.document.put(stamp, x, y, 90 * is_turned, shown)
                    centre = (tile.x + across / 2, tile.y + down / 2)
                    self.document.draw(
                        [*_cut_marks(shown, [centre], across, down), *_joining_marks(tile, joins)]
                    )

    @contextmanager
    def _single(self, caption: str) -> Iterator[None]:
        with self._page(caption, sideways=False):
            yield
        if self.is_duplex:
            with self.document.page():
                pass

    @contextmanager
    def _page(self, caption: str, sideways: bool) -> Iterator[None]:
        with self.document.page():
            yield
            text = f"{self.title[:40]} · {caption} · page {self.document.pages + 1}"
            if sideways:
                # Turned about the top left corner, the foot of a page as tall as this is wide is its side.
                self.document.draw([Turned(-90, 0, 0, tuple(_legend(text, -self.height, 0, self.width)))])
            else:
                self.document.draw(_legend(text, 0, self.width, self.height))


def _legend(text: str, left: float, right: float, foot: float) -> Iterator[Mark]:
    """A ruler, with centimetres above its line and inches below, and a caption."""
    start, y = left + 14, foot - 6.2
    yield line((start, y), (start + 50.8, y))
    yield from (line((start + mm, y), (start + mm, y - 1.2)) for mm in range(0, 51, 10))
    yield from (line((start + mm, y), (start + mm, y + 1.2)) for mm in (0, 25.4, 50.8))
    yield from words("5 cm, 2 in: print at actual size", Area(start + 52.5, y - 1.5, 36, 3), 6, align="left")
    yield from words(text, Area(start + 90, y - 1.5, right - start - 104, 3), 6, align="right")


def _cut_marks(
    used: Area, centres: Sequence[tuple[float, float]], width: float, height: float
) -> Iterator[Mark]:
    """In line with every edge, and clear of all that is printed."""
    near, far = used.grown(0.5), used.grown(_MARK)
    for x in sorted({round(x + side * width / 2, 4) for x, _ in centres for side in (-1, 1)}):
        yield line((x, near.y), (x, far.y))
        yield line((x, near.y + near.height), (x, far.y + far.height))
    for y in sorted({round(y + side * height / 2, 4) for _, y in centres for side in (-1, 1)}):
        yield line((near.x, y), (far.x, y))
        yield line((near.x + near.width, y), (far.x + far.width, y))


def _joining_marks(tile: Area, joins: Sequence[bool]) -> Iterator[Mark]:
    """Small targets on each edge that meets another page. The strip beyond the edge is paled, for glue."""
    x, y, width, height = tile
    pale = WHITE._replace(alpha=170)
    if joins[2]:
        yield Figure(rectangle(Area(x + width + 1, y - 0.4, _OVERLAP, height + _OVERLAP + 1)), pale)
    if joins[3]:
        yield Figure(rectangle(Area(x - 0.4, y + height + 1, width + 1.4, _OVERLAP)), pale)
    for share in (0.15, 0.85):
        along, down = x + share * width, y + share * height
        for centre, is_joined in zip(
            ((x, down), (along, y), (x + width, down), (along, y + height)), joins, strict=True
        ):
            if is_joined:
                yield Figure(circle(centre, 2.4), None, GREY, 0.15)
                yield line((centre[0] - 2, centre[1]), (centre[0] + 2, centre[1]), 0.1, BLACK)
                yield line((centre[0], centre[1] - 2), (centre[0], centre[1] + 2), 0.1, BLACK)
