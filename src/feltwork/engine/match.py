"""Matches: one game from its first move to its last."""

from __future__ import annotations

import secrets
from typing import Any, NamedTuple

from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import GameName, find_rules
from feltwork.engine.position import Position
from feltwork.engine.results import Result
from feltwork.engine.turns import SEED_BITS
from feltwork.errors import FeltworkError


class Move(NamedTuple):
    seat: int
    text: str


def start(game: GameName, /, seed: int | None = None, **options: Any) -> Match:
    """Start a game, given its name, its path or its class. Without a seed, chance is unguessable.

    >>> match = start("tic-tac-toe")
    >>> match.play_move(0, "b2")
    >>> match.next_to_play()
    [1]
    """
    return Match(Configuration(find_rules(game), options), seed)


class Match:
    """A game in progress, with its history. Many matches may share one configuration."""

    configuration: Configuration
    seed: int
    """It decides all chance, so keep it from the players until the game is over."""

    def __init__(self, configuration: Configuration, seed: int | None = None) -> None:
        if seed is not None and not hasattr(seed, "__index__"):
            raise FeltworkError(f"A seed is a whole number, not {seed!r}.")
        self.configuration = configuration
        self.seed = secrets.randbits(SEED_BITS) if seed is None else int(seed) % 2**SEED_BITS
        self._positions = [Position.opening(configuration, self.seed)]
        self._moves: list[Move] = []

    @property
    def position(self) -> Position:
        """The present position."""
        return self._positions[-1]

    @property
    def history(self) -> list[Position]:
        """The position before each move, then the present one."""
        return list(self._positions)

    @property
    def moves(self) -> list[Move]:
        """Every move so far as a seat and a text, secret and replaced ones too."""
        return list(self._moves)

    @property
    def num_players(self) -> int:
        """The number of seats, which stays the same when one leaves."""
        return self.position.num_players

    @property
    def round(self) -> int:
        """How many rounds of moves have been resolved."""
        return self.position.round

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        return self.position.result

    def next_to_play(self) -> list[int]:
        """The seats that the round waits for; none once the game is over."""
        return self.position.next_to_play()

    def legal_moves(self, seat: int) -> list[str]:
        """What a seat may play now. Resigning is always possible, and is not listed."""
        return self.position.legal_moves(seat)

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that a seat may know, as JSON-ready data. None is a spectator."""
        return self.position.view(seat)

    def play_move(self, seat: int, move: str) -> None:
        """Make a move, or "resign" or "timeout". If it raises, as with `IllegalMove`, nothing changes."""
        position, text = self.position._play(seat, move)
        self._positions.append(position)
        self._moves.append(Move(int(seat), text))

    def undo(self) -> Move:
        """Take back the last move, and return it. Making it again brings the same chance."""
        if not self._moves:
            raise FeltworkError("There is no move to undo.")
        self._positions.pop()
        return self._moves.pop()

    def __copy__(self) -> Match:
        """An independent match with the same past."""
        twin = object.__new__(Match)
        vars(twin).update(vars(self), _positions=self.history, _moves=self.moves)
        return twin

    def __deepcopy__(self, memo: object) -> Match:
        return self.__copy__()

    def __repr__(self) -> str:
        return repr(self.position).replace("Position", "Match", 1)
