"""Matches: one game from its first move to its last."""

from __future__ import annotations

import os
import secrets
from typing import TYPE_CHECKING, Any, NamedTuple

from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import GameName, find_rules
from feltwork.engine.position import Position
from feltwork.engine.results import Result
from feltwork.engine.turns import SEED_BITS
from feltwork.errors import FeltworkError

if TYPE_CHECKING:
    from feltwork.engine.scenarios.document import ScenarioSource
    from feltwork.model.game import Game


class Move(NamedTuple):
    seat: int
    text: str


def start(
    game: GameName, /, seed: int | None = None, *, scenario: ScenarioSource | None = None, **options: Any
) -> Match:
    """Start a game, given its name, its path or its class. Without a seed, chance is unguessable.

    A scenario is a file's path, a dict of the same keys, or a function that arranges the game.

    >>> match = start("tic-tac-toe")
    >>> match.play_move(0, "b2")
    >>> match.next_to_play()
    [1]
    """
    rules = find_rules(game)
    if scenario is not None and "scenario" in rules._options:
        return Match(Configuration(rules, {**options, "scenario": scenario}), seed)
    return Match(Configuration(rules, options, scenario), seed)


class Match:
    """A game in progress, with its history. `start` makes one."""

    _configuration: Configuration
    seed: int
    """It decides all chance, so keep it from the players until the game is over."""

    def __init__(self, configuration: Configuration, seed: int | None = None) -> None:
        if seed is not None and not hasattr(seed, "__index__"):
            raise FeltworkError(f"A seed is a whole number, not {seed!r}.")
        self._configuration = configuration
        self.seed = secrets.randbits(SEED_BITS) if seed is None else int(seed) % 2**SEED_BITS
        self._positions = [Position._opening(configuration, self.seed)]
        self._moves: list[Move] = []

    @property
    def rules(self) -> type[Game]:
        """The game's class."""
        return self.position.rules

    @property
    def options(self) -> dict[str, Any]:
        """Every option's value."""
        return self.position.options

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
    def trace(self) -> str:
        """Each rule that has fired, and why, a line each. It names hidden cards, so show it to no player."""
        return "\n".join(entry.text for entry in self.position._log.entries() if entry.kind == "rule")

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

    def look(self, seat: int | None) -> dict[str, Any]:
        """How to draw that view, as JSON-ready data."""
        return self.position.look(seat)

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

    def save_scenario(self, path: str | os.PathLike[str]) -> None:
        """Write the present position as a .toml file to start from. It holds every secret."""
        self.position.save_scenario(path)

    def until_round(self, number: int) -> Match:
        """A copy that stops as soon as so many rounds have been resolved."""
        first = self._positions[0].round
        if not first <= number <= self.round:
            raise FeltworkError(f"This game has rounds {first} to {self.round}, not {number}.")
        twin = self.__copy__()
        moves = next(place for place, position in enumerate(self._positions) if position.round >= number)
        del twin._positions[moves + 1 :], twin._moves[moves:]
        return twin

    def __copy__(self) -> Match:
        """An independent match with the same past."""
        twin = object.__new__(Match)
        vars(twin).update(vars(self), _positions=self.history, _moves=self.moves)
        return twin

    def __deepcopy__(self, memo: object) -> Match:
        return self.__copy__()

    def __repr__(self) -> str:
        return repr(self.position).replace("Position", "Match", 1)
