"""A board of any shape as rows from the top down, or as its points by name."""

from __future__ import annotations

import contextlib
import functools
import operator
from typing import Any

from feltwork.engine.scenarios.catalogue import ATOMS
from feltwork.engine.scenarios.decoding import Decoder
from feltwork.engine.scenarios.document import Key, near, shown
from feltwork.engine.scenarios.encoding import Encoder
from feltwork.engine.scenarios.grids import ANY, EMPTY, read_word, squares_in, word_of
from feltwork.engine.scenarios.shapes import declared
from feltwork.model import Board

_STONES = {"x": "black", "o": "white"}
"""As Go diagrams have them."""
_CODES = (*range(64), *(1 << bit for bit in range(6, 63)))
"""The numbers that a board is asked to name. They cover counting, and a bit for each colour."""


def has_looks(board: Board[Any]) -> bool:
    """Whether a board holds numbers, and shows them as something else."""
    return type(board._blank) is int and type(board).look is not Board.look


def put(board: Board[Any], items: dict[int, Any], key: Key) -> None:
    """Set points one by one, as the rules would, so that the board keeps its caches up."""
    for number, value in items.items():
        point = board.points[number]
        try:
            if board[point] is not value:
                board[point] = value
        except (LookupError, ValueError, TypeError) as error:
            raise key.error(f"the board cannot hold this value at {point}: {error}.") from error


class Spelling:
    """The words for one board's values: a dot for a blank, and the names that its `look` gives."""

    def __init__(self, board: Board[Any], hint: Any, decoder: Decoder) -> None:
        self._board, self._hint, self._decoder = board, hint, decoder
        self._named: dict[str, int] = {}
        for code in _CODES if has_looks(board) else ():
            if name := self._look(code):
                self._named.setdefault(name, code)

    def _look(self, code: int) -> str:
        # A look may not know this number, or may need a game in progress. Numbers serve then.
        with contextlib.suppress(LookupError, ValueError, AttributeError):
            name = self._board._true_look(code)
            return name.casefold() if isinstance(name, str) else ""
        return ""

    def read(self, raw: Any, key: Key) -> dict[int, Any]:
        """The values by the numbers of their points."""
        shape = self._board.shape
        if isinstance(raw, dict):
            return {self._number(name, key / name): self._value(raw[name], key / name) for name in raw}
        if not shape.columns:
            example = f'{{ "{shape.points[0]}" = ... }}'
            raise key.error(f"this board is not one grid, so name its points, as in {example}.")
        return {
            row * shape.columns + column: (self._word if is_word else self._value)(square, place)
            for row, column, square, is_word, place in squares_in(raw, shape.columns, shape.rows, key)
        }

    def _number(self, name: str, key: Key) -> int:
        try:
            return self._board.point_named(name).number
        except ValueError as error:
            fields = [field for field in declared(type(self._board)) if not field.startswith("_")]
            raise key.error(f"{error}.{near(name, fields) if len(name) > 3 else ''}") from None

    def _value(self, raw: Any, key: Key) -> Any:
        if self._named and isinstance(raw, str):
            return self._word(raw or EMPTY, key)
        value = self._decoder.value(raw, self._hint, key)
        # A number that the board has no name for is a slip, unless play has left it there.
        must_be_named = self._named and self._decoder.strict and value != self._board._blank
        if must_be_named and (type(value) is not int or self._code(self._look(value)) != value):
            raise self._unknown(raw, key)
        return value

    def _word(self, text: str, key: Key) -> Any:
        if text == EMPTY and isinstance(self._board._blank, ATOMS):
            return self._board._blank
        if not self._named:
            return read_word(text, self._hint, self._decoder, key)
        if (code := self._code(text)) is not None:
            return code
        if text.isdecimal() and len(text) < 20:
            return self._value(int(text), key)
        raise self._unknown(text, key)

    def _code(self, text: str) -> int | None:
        """The number for a name or the start of one, or for several joined by plus signs."""
        if text.casefold() in self._named:
            return self._named[text.casefold()]
        names = []
        for word in text.casefold().split("+"):
            known = [name for name in (word, _STONES.get(word, "")) if name in self._named]
            begun = [name for name in self._named if word and name.startswith(word) and "+" not in name]
            if not known and len(begun) != 1:
                return None
            names.append((known or begun)[0])
        code: int = functools.reduce(operator.or_, (self._named[name] for name in names))
        return code if set(self._look(code).split("+")) == set(names) else None

    def _unknown(self, raw: Any, key: Key) -> Exception:
        names = [name for name in self._named if "+" not in name]
        short = {name: f" ({letter.upper()})" for letter, name in _STONES.items()}
        listed = ", ".join(name + short.get(name, "") for name in names)
        return key.error(f"it should be a dot or one of {listed}, not {shown(raw)}.{near(raw, names)}")

    def write(self, before: list[Any], encoder: Encoder, key: Key) -> Any:
        """A grid's rows, of text if each square is one word. Otherwise the points that differ, by name."""
        board, columns = self._board, self._board.shape.columns
        if not columns:
            return {
                point.name: self._data(cell, encoder, key / point.name)
                for point, cell, old in zip(board.points, board.cells, before, strict=True)
                if not (isinstance(cell, ATOMS) and type(cell) is type(old) and cell == old)
            }
        words = [self._word_for(cell, encoder, key) for cell in board.cells]
        starts = range(0, len(words), columns)
        if all(words):
            width = max(map(len, words))
            return [
                " ".join(word.ljust(width) for word in words[at : at + columns]).rstrip() for at in starts
            ]
        return [
            [self._data(cell, encoder, key / 0 / 0) for cell in board.cells[at : at + columns]]
            for at in starts
        ]

    def _data(self, cell: Any, encoder: Encoder, key: Key) -> Any:
        return (self._named and self._word_for(cell, encoder, key)) or encoder.value(cell, self._hint, key)

    def _word_for(self, cell: Any, encoder: Encoder, key: Key) -> str:
        """Empty if the cell cannot be read back from one."""
        blank = self._board._blank
        if isinstance(blank, ATOMS) and type(cell) is type(blank) and cell == blank:
            return EMPTY
        if not self._named:
            word = word_of(cell, self._hint, encoder, key)
            return "" if word == EMPTY else word
        letters = {name: letter.upper() for letter, name in _STONES.items()}
        names = self._look(cell).split("+") if type(cell) is int else []
        word = "+".join(letters.get(name, name) for name in names)
        return (
            word if word.split() == [word] and word not in (EMPTY, ANY) and self._code(word) == cell else ""
        )
