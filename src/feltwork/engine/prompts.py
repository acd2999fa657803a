"""Open decisions as people meet them: moves as text, written and read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from feltwork.engine.faults import guarded
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.drawing import PASSED
from feltwork.model.host import Question
from feltwork.model.moves import card_in
from feltwork.model.reflection import spelt_out
from feltwork.model.table import CURRENT, Table

RESIGN, TIMEOUT = "resign", "timeout"
DRAW_AGREED = "draw agreed"
EVENTS = (RESIGN, TIMEOUT, DRAW_AGREED)
"""What a seat may play that is no move of the rules."""
LONGEST_MOVE = 10_000
"""In characters."""

_MOST_LISTED = 12


class IllegalMove(FeltworkError):
    """A move cannot be made. The message says why, and nothing has changed."""


@contextmanager
def running(table: Table, seed: int | None) -> Iterator[None]:
    """Let rules run on this table, with their faults told at the author's line."""
    token = CURRENT.set(table)
    try:
        with guarded(seed):
            yield
    finally:
        CURRENT.reset(token)


def folded(text: str) -> str:
    """A move's text, whatever its letter case and spacing."""
    return " ".join(text.casefold().split())


def as_member(name: object, table: Table, seat: int) -> str:
    """A player's name, with the seat that acts for them if there are teams."""
    return str(name) if table.teams is None else f"{name} (seat {seat})"


class Prompt:
    """One player's decision on a table that has stopped at it."""

    def __init__(self, table: Table, seed: int, question: Question, options: Any, text: str) -> None:
        self._table, self._seed, self._options = table, seed, options
        self.question, self.player, self.text = question, question.player, text
        self.seat = table.member_for(question.player)
        # Until Python 3.12 a `cached_property` has one lock, by which a stuck game would hold up all others.
        self._offered: list[Any] | None = None
        self._moves: list[str] | None = None

    def option(self, answer: int) -> Any:
        """The option behind one of the question's keys, by its index. Passing is None."""
        place = self.question.places[answer]
        return None if place == PASSED else self._options[place]

    def words(self, answer: int) -> str:
        """The game's own text for a move. Unlike `moves`, it says nothing of what else was on offer."""
        if self.question.places[answer] == PASSED:
            return "pass"
        return str(self._table.game.move_text(self.player, self.option(answer)))

    @property
    def offered(self) -> list[Any]:
        """The option behind each key. Its table must be the current one."""
        if self._offered is None:
            options = spelt_out(self._options)
            self._offered = [None if place == PASSED else options[place] for place in self.question.places]
        return self._offered

    @property
    def moves(self) -> list[str]:
        """A text for each key, all distinct."""
        if self._moves is None:
            with running(self._table, self._seed):
                self._moves = self._written()
        return self._moves

    def _written(self) -> list[str]:
        write, player = self._table.game.move_text, self.player
        texts = [
            "pass" if place == PASSED else str(write(player, option))
            for place, option in zip(self.question.places, self.offered, strict=True)
        ]
        if len(set(texts)) == len(texts):
            return _numbered(texts) if _may_hold_event(texts) else texts
        counts = Counter(texts)
        return _numbered(
            [self._with_zone(answer, text) if counts[text] > 1 else text for answer, text in enumerate(texts)]
        )

    def _with_zone(self, answer: int, text: str) -> str:
        card = card_in(self.option(answer))
        if card is None or (zone := card._zone) is None:
            return text
        has_twin = zone.in_play and sum(other.name == card.name for other in zone if other.face_up) > 1
        return f"{text} in {zone}" + (f" #{zone.index(card) + 1}" if has_twin else "")

    def read(self, text: str) -> int:
        """The index of the move that a text stands for."""
        moves = self.moves
        # A listed text must always work, even one that was numbered and so is strange to the game.
        if text in moves:
            return moves.index(text)
        with running(self._table, self._seed):
            try:
                spelt = str(self._table.game.read_move(self.player, text.strip()))
            except ValueError as error:
                raise IllegalMove(f"{text!r} is not legal: {str(error).rstrip('.')}.") from error
        if spelt in moves:
            return moves.index(spelt)
        wanted = folded(spelt)
        alike = [move for move in moves if folded(move) == wanted]
        if len(alike) == 1:
            return moves.index(alike[0])
        if alike:
            raise IllegalMove(f"{text!r} is ambiguous: it could be {' or '.join(map(repr, alike))}.")
        listed = f" The moves are: {'; '.join(moves)}." if len(moves) <= _MOST_LISTED else ""
        hint = suggestion(spelt[:200], moves) if not listed or len(spelt) > 2 else ""
        raise IllegalMove(f"{text!r} is not a legal move for {self.player}.{hint}{listed}")


def _may_hold_event(texts: list[str]) -> bool:
    """Whether one might be blank, or read as a way of leaving. It spares folding each of hundreds."""
    whole = "".join(texts).casefold()
    return any(event.split()[0] in whole for event in EVENTS) or not all(map(str.strip, texts))


def _numbered(texts: list[str]) -> list[str]:
    """Number the texts that clash with one another, or with a way of leaving the game."""
    counts = Counter(texts)
    taken = set(texts)
    numbers: Counter[str] = Counter()
    distinct = []
    for text in texts:
        label = text
        if counts[text] > 1 or folded(text) in (*EVENTS, ""):
            while label in taken:
                numbers[text] += 1
                label = f"{text} ({numbers[text]})".lstrip()
            taken.add(label)
        distinct.append(label)
    return distinct
