"""A grid as rows of text, from the top down."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from feltwork.engine.scenarios.decoding import Decoder, point_named
from feltwork.engine.scenarios.document import Key, shown
from feltwork.engine.scenarios.encoding import Encoder
from feltwork.engine.scenarios.shapes import shape_of
from feltwork.model import Grid, Player

EMPTY, ANY = ".", "?"


def read_rows(grid: Grid[Any], raw: Any, hint: Any, decoder: Decoder, key: Key) -> dict[int, Any]:
    """The values by their indices in `cells`. The hint is a square's."""
    return {
        (grid.rows - 1 - row) * grid.columns + column: (
            read_word(square, hint, decoder, place) if is_word else decoder.value(square, hint, place)
        )
        for row, column, square, is_word, place in squares_in(raw, grid.columns, grid.rows, key)
    }


def squares_in(raw: Any, columns: int, height: int, key: Key) -> Iterator[tuple[int, int, Any, bool, Key]]:
    """Each square that is given: its row from the top, its column, its data, whether a word, and its key."""
    rows = raw.strip().splitlines() if isinstance(raw, str) else raw
    if not isinstance(rows, list) or len(rows) != height:
        given = len(rows) if isinstance(rows, list) else shown(raw)
        raise key.error(f"it should be a list of {height} rows, from the top down, not {given}.")
    for number, row in enumerate(rows):
        squares = row.split() if isinstance(row, str) else row
        if isinstance(row, str) and len(squares) == 1 and columns > 1:
            squares = list(squares[0])
        if not isinstance(squares, list) or len(squares) != columns:
            given = len(squares) if isinstance(squares, list) else shown(row)
            raise (key / number).error(f"this row should have {columns} squares, not {given}.")
        for column, square in enumerate(squares):
            if not isinstance(row, str):
                yield number, column, square, False, key / number / column
            elif square != ANY:
                yield number, column, square, True, key / number


def square_index(grid: Grid[Any], name: str, key: Key) -> int | None:
    """The index of a square such as b2. None if that is no square's name."""
    point = point_named(name)
    if point is not None and point not in grid:
        raise key.error(f"this square is off the grid, which ends at {grid.points[-1]}.")
    return None if point is None else grid.points.index(point)


def read_word(text: str, hint: Any, decoder: Decoder, key: Key) -> Any:
    shape, players = shape_of(hint), decoder.catalogue.table.players
    if text == EMPTY and shape.optional:
        return None
    if text == EMPTY and shape.kind in (int, bool):
        return shape.kind()
    if shape.is_a(Player) and not text.isdigit():
        begun = [player for player in players if player.name.casefold().startswith(text.casefold())]
        if len(begun) == 1:
            return begun[0]
    return decoder.from_text(text, hint, key)


def write_rows(grid: Grid[Any], hint: Any, encoder: Encoder, key: Key) -> list[Any]:
    """Rows of text if each square is one word, and otherwise lists of values."""
    words = [word_of(cell, hint, encoder, key) for cell in grid.cells]
    starts = range((grid.rows - 1) * grid.columns, -1, -grid.columns)
    if all(words):
        width = max(map(len, words))
        return [
            " ".join(word.ljust(width) for word in words[at : at + grid.columns]).rstrip() for at in starts
        ]
    return [
        [encoder.value(cell, hint, key / 0 / 0) for cell in grid.cells[at : at + grid.columns]]
        for at in starts
    ]


def word_of(cell: Any, hint: Any, encoder: Encoder, key: Key) -> str:
    """Empty if the cell cannot be read back from one."""
    shape, raw = shape_of(hint), encoder.value(cell, hint, key / 0 / 0)
    if cell is None:
        return EMPTY if shape.optional else ""
    if isinstance(cell, Player) and isinstance(raw, str):
        return raw if raw.isalpha() else str(cell.index)
    if type(raw) is shape.kind and type(raw) in (int, bool):
        return str(raw).lower()
    is_word = isinstance(raw, str) and raw.split() == [raw] and not shape.alternatives
    return raw if is_word and raw != ANY and (raw != EMPTY or not shape.optional) else ""
