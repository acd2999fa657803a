"""Players that are answered from Python, such as other programs, and how they lose a game by failing."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Literal

from feltwork.bots.styles import BotError
from feltwork.engine.match import Match
from feltwork.engine.position import Position
from feltwork.errors import FeltworkError

OUTSIDE = -100
"""The kind of such a player's `Brain`. Compiled code never meets it."""
NOMINAL_SECONDS = 0.1
"""What budgets suppose one of its moves to take."""

Cause = Literal["timeout", "crash", "nonsense", "illegal move"]


def time_limit(variable: str, default: float) -> float:
    """The seconds that an environment variable allows an outside player."""
    text = os.environ.get(variable) or str(default)
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise BotError(f"{variable} is a number of seconds above 0, not {text!r}.")


class Forfeit(FeltworkError):
    """An outside player has failed, and so loses this game. The message names it, and says what it did."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(cause, message)
        self.cause, self.message = cause, message

    def __str__(self) -> str:
        return self.message

    @property
    def move(self) -> str:
        """How its seat leaves the match."""
        return "timeout" if self.cause == "timeout" else "resign"


class Outsider:
    """Holds one seat, in one thread, for game after game.

    It is our own code, and is trusted with the true game. It passes on only what its seat may know.
    """

    notes: Sequence[str] = ()
    """What its user should hear of how it runs."""

    def move(self, game: Match | Position, seat: int, seed: int) -> str:
        """A move or "resign". The caller checks that it is legal. May raise `Forfeit`."""
        raise NotImplementedError

    def close(self) -> None:
        """Let go of everything, as after a forfeit. Another move starts afresh."""

    def interrupt(self) -> None:
        """From any thread, make this move and all later ones fail at once."""
