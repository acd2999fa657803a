"""Asking a bot for its move in a match."""

from __future__ import annotations

import secrets

from feltwork.bots.arena import MCTS
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.match import Match
from feltwork.engine.position import Position
from feltwork.errors import FeltworkError


class Adviser:
    """One bot, ready to move for any seat in matches with the same rules and options as the given one.

    Use one for each thread.

    >>> import feltwork
    >>> match = feltwork.start("tic-tac-toe")
    >>> adviser = Adviser(match, "mcts:50")
    >>> match.play_move(0, adviser.move(match, 0, seed=1))
    """

    def __init__(self, match: Match | Position | Configuration, bot: str = "mcts") -> None:
        configuration = match if isinstance(match, Configuration) else match._configuration
        self._configuration = configuration
        self._runner = Runner(
            configuration, [parse_bot(bot, configuration.rules)] * configuration.seats, purpose="advice"
        )
        self._worker = self._runner.worker()
        self._first_errors = 0

    @property
    def note(self) -> str | None:
        """Why the bot thinks on the interpreter, if it does, and whether its imagined games have raised."""
        # The count stays as it was first told, so that a new note is news.
        self._first_errors = self._first_errors or self._runner.errors
        return self._runner.note_with(self._first_errors)

    def move(
        self, match: Match | Position, seat: int, seed: int | None = None, *, seconds: float | None = None
    ) -> str:
        """The bot's move. It follows from the seed and from what the seat may know, and nothing else.

        `seconds` cuts a search short, whatever its own budget. An outside engine has chance and a clock of
        its own, and raises `Forfeit` if it fails.
        """
        self._check(match, seat)
        return self._worker.advise(match, seat, secrets.randbits(64) if seed is None else seed, seconds)

    def chances(
        self, match: Match | Position, seat: int, seed: int | None = None, *, seconds: float | None = None
    ) -> list[float] | None:
        """Each seat's expected `payoff`, as a search for this seat's move finds it. Only `mcts` can tell."""
        position = self._check(match, seat)
        if self._runner.bots[seat].brain.kind != MCTS:
            return None
        return self._worker.weigh(position, seat, secrets.randbits(64) if seed is None else seed, seconds)

    def _check(self, match: Match | Position, seat: int) -> Position:
        position = match.position if isinstance(match, Match) else match
        ours, theirs = self._configuration, position._configuration
        if (theirs.rules, theirs.options) != (ours.rules, ours.options):
            raise FeltworkError("This adviser was made for other rules or other options.")
        position._check_seat(seat, FeltworkError)
        if position._place_of(seat) is None:
            raise FeltworkError(f"Seat {seat} has no move to make.")
        return position

    def close(self) -> None:
        """End the process of an outside engine. Dropping the adviser does so too."""
        self._worker.close()
