"""What a game writes to be played over the Go Text Protocol: a `GtpDialect`."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from feltwork.engine.configuration import Configuration
from feltwork.engine.match import Match
from feltwork.engine.position import Position
from feltwork.engine.presenter import Halt, advance
from feltwork.engine.prompts import running
from feltwork.errors import FeltworkError
from feltwork.model.game import Game


class GtpDialect:
    """Subclass this beside a game. Importing the subclass is enough.

    It spells colours and moves for both ends, and holds the game of `feltwork gtp`. A method named
    `gtp_something` is the command `something`, and gets its arguments as text. Any method may raise
    `FeltworkError` or `ValueError`, whose message becomes the reply.
    """

    game: ClassVar[type[Game]]
    """The dialect serves this game, and all that derive from it."""

    match: Match
    """The game on the engine's board."""
    options: dict[str, Any]
    """Those that the next game starts with."""
    _earlier: list[Match]
    """What `undo` goes back to, the latest last."""

    def __init__(self, match: Match) -> None:
        self.match, self.options, self._earlier = match, dict(match.options), []

    # For both ends

    def objection(self, position: Position) -> str:
        """Why the protocol cannot express this game, or "" if it can."""
        return ""

    def colour(self, position: Position) -> str:
        """The colour that is to move."""
        raise NotImplementedError

    def read_colour(self, text: str) -> str:
        """A colour as `colour` spells it."""
        return text.lower()

    def write_move(self, position: Position, move: str) -> str:
        """One of our moves as the protocol spells it."""
        return move

    def read_move(self, position: Position, text: str) -> str:
        """Our move for the protocol's. It need not be legal."""
        return text

    # For an outside engine

    def set_up(self, position: Position) -> list[str]:
        """The commands that put a position on an engine's board, whatever was there."""
        raise NotImplementedError

    def is_set_by_hand(self, position: Position) -> bool:
        """Whether more has happened than the last move tells."""
        return False

    # For `feltwork gtp`

    def turned_to(self, colour: str) -> Match | None:
        """The present game with this colour to move, or None if it can only pass. Nothing is changed."""
        is_due = self.match.result is None and self.colour(self.match.position) == colour
        return self.match if is_due else None

    def started(self, **changes: Any) -> Match:
        """A new match with `options`, and these changes to them."""
        configuration, options = self.match._configuration, {**self.options, **changes}
        if options != configuration.options:
            configuration = Configuration(configuration.rules, options)
        return Match(configuration, self.match.seed)

    def altered(self, change: Callable[[Any], None], *, reopen: bool = False) -> Match:
        """The present match, with its game changed by hand between turns. `reopen` takes back its end."""
        position, match = self.match.position, copy.copy(self.match)
        halt, clone = position._halt, position._configuration.clone
        if halt.script:
            raise FeltworkError("that cannot be done in the middle of a turn")
        table = clone(halt.snapshot)
        with running(table, match.seed):
            change(table.game)
        if reopen:
            table.over, table.tied, table.winners, table.reason = False, False, 0, ""
        halt = Halt(table, (), table) if table.over else advance(clone, table, (), match.seed, -1)[0]
        match._positions[-1] = dataclasses.replace(position, _halt=halt, _staged=(None,) * len(halt.prompts))
        return match

    def clear(self, **changes: Any) -> None:
        """Start a new game, with lasting changes to the options. If that fails, nothing changes."""
        match = self.started(**changes)
        if reason := self.objection(match.position):
            raise FeltworkError(reason)
        self.match, self.options, self._earlier = match, {**self.options, **changes}, []

    def _play(self, match: Match, move: str) -> None:
        """Make a move in a match that `turned_to` gave."""
        match = copy.copy(match)
        match.play_move(match.next_to_play()[0], move)
        self._earlier.append(self.match)
        self.match = match

    def resume(self, match: Match) -> None:
        """Go on from an earlier state of this game."""
        self.match = match

    def load(self, match: Match) -> None:
        """Go on from a game that was read from a file."""
        self.match = match


def dialect_for(match: Match) -> GtpDialect:
    """That of a game, or else of the nearest that it derives from. Raises if there is none to suit."""
    rules, kinds = match.rules, list(_kinds(GtpDialect))[::-1]
    kind = next((each for base in rules.__mro__ for each in kinds if getattr(each, "game", 0) is base), None)
    cannot, halt = f"{rules.__name__} cannot be played over GTP", match.position._halt
    if kind is None:
        raise FeltworkError(f"{cannot}: neither it nor a game that it extends has a GtpDialect.")
    if halt.table.may_hide_things() or len(halt.prompts) > 1:
        raise FeltworkError(f"{cannot}: it has hidden information, and an engine is told every move.")
    dialect = kind(match)
    if reason := dialect.objection(match.position):
        raise FeltworkError(f"{cannot}: {reason}.")
    return dialect


def _kinds(base: type[GtpDialect]) -> Iterator[type[GtpDialect]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)
