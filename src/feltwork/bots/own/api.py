"""`Bot`, and the `Situation` and `World` that it is handed. They hold only what its seat may know."""

from __future__ import annotations

from typing import Any

from feltwork.bots.own.guide import Guide, guide
from feltwork.engine.aside import in_words
from feltwork.model.game import Game


class Bot:
    """Subclass this, write `move`, and name it as `path/to/file.py:Class`. Each move has a new instance."""

    def move(self, situation: Situation) -> int | str:
        """One of `situation.moves`, or a move's text."""
        raise NotImplementedError


class Situation:
    """A decision that a bot has to make."""

    seat: int
    moves: list[int]
    """The legal moves, two at least. Each is a number that means the same move in every world."""

    def __init__(self, seat: int, moves: list[int]) -> None:
        self.seat, self.moves = seat, moves

    def imagine(self) -> World:
        """A new guess at the game as it stands, with the unseen cards, secrets and coming dice redrawn."""
        stamp = guide().new_stamp()
        return World(stamp, stamp, [], 0)

    def below(self, count: int) -> int:
        """A random number from 0 to `count - 1`, which follows from the seed of the series."""
        if not 0 < count <= 1 << 31:
            raise ValueError("below() takes a count from 1 to 2**31")
        return guide().whims.below(count)

    @property
    def view(self) -> dict[str, Any]:
        """The seat's view, as `Match.view` gives it. A bot that reads it runs as Python."""
        view: dict[str, Any] = in_words().view
        return view

    def text(self, move: int) -> str:
        """How one of `moves` is written. A bot that asks runs as Python."""
        text: str = in_words().text(move)
        return text


class World:
    """An imagined game, in which a bot moves for every seat. It lasts until the bot has answered."""

    _number: int
    _stamp: int
    _places: list[int]
    _ending: int
    _game: Game | None

    def __init__(self, number: int, stamp: int, places: list[int], ending: int) -> None:
        self._number, self._stamp, self._places, self._ending = number, stamp, places, ending
        self._game = None

    def _on_table(self) -> Guide:
        host = guide()
        if host.stamp != self._stamp:
            host.lay_out(self._number, self._places, self._ending)
            host.stamp = self._stamp
        return host

    def _go_on(self, host: Guide) -> None:
        host.go_on(self._ending)
        host.stamp = self._stamp = host.new_stamp()
        self._game = None

    @property
    def is_over(self) -> bool:
        return self._on_table().is_over

    @property
    def seat(self) -> int:
        """Who is to move, or -1 if the game is over."""
        host = self._on_table()
        return -1 if host.is_over else host.member

    @property
    def moves(self) -> list[int]:
        """That seat's legal moves."""
        host = self._on_table()
        return host.keys[: 0 if host.is_over else len(host.keys)]

    @property
    def game(self) -> Any:
        """A copy of the game object as it now stands in this world, to read."""
        if self._game is None:
            self._game = self._on_table().copy_game()
        return self._game

    def play(self, move: int) -> None:
        """Make a move, and go on to the next decision."""
        host = self._on_table()
        if host.has_failed:
            return
        if host.is_over or move not in host.keys:
            raise ValueError("play() takes one of the world's moves")
        self._places.append(host.places[host.keys.index(move)])
        host.script.append(self._places[-1])
        self._go_on(host)

    def play_out(self) -> None:
        """Play random moves until the game is over."""
        host = self._on_table()
        if not host.is_over:
            self._ending = host.whims.word() | 1
            self._go_on(host)

    def copy(self) -> World:
        """The same world, with the same coming dice, in which to try other moves."""
        return World(self._number, self._stamp, list(self._places), self._ending)

    def payoff(self, seat: int) -> float:
        """What a finished game gives a seat, from 0 to 1: by default, its share of the win."""
        host = self._on_table()
        if not host.is_over:
            raise ValueError("payoff() is for a game that is over: call play_out(), or use evaluate()")
        return host.worth(seat, True)

    def evaluate(self, seat: int) -> float:
        """How well a seat stands, by the game's own evaluation or that of its hints."""
        return self._on_table().worth(seat, False)
