"""The bot `gtp:COMMAND`: an outside engine in a seat."""

from __future__ import annotations

import os
import shlex
import shutil
import threading
from collections.abc import Sequence

from feltwork.bots.gtp.dialects import GtpDialect, dialect_for
from feltwork.bots.gtp.process import EngineProcess
from feltwork.bots.outside import Forfeit, Outsider, time_limit
from feltwork.engine.configuration import Configuration
from feltwork.engine.match import Match, Move
from feltwork.engine.position import Position
from feltwork.engine.prompts import RESIGN, TIMEOUT
from feltwork.errors import FeltworkError

DEFAULT_SECONDS = 60.0
"""For each reply, unless FELTWORK_GTP_SECONDS says otherwise."""


def words_of(command: str) -> list[str]:
    """A command as a shell would split it. Nothing is expanded but a ~ before the program."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise FeltworkError(f"The command in gtp:{command} cannot be read: {str(error).lower()}.") from None
    if not words or "\0" in command:
        raise FeltworkError("The bot gtp takes a command, as in 'gtp:gnugo --mode gtp'.")
    return [os.path.expanduser(words[0]), *words[1:]]


class GtpSeat(Outsider):
    """Its process starts with the first move, and serves game after game."""

    def __init__(self, words: Sequence[str], configuration: Configuration) -> None:
        self._dialect: GtpDialect = dialect_for(Match(configuration, 0))
        if shutil.which(words[0]) is None:
            raise FeltworkError(
                f"There is no program {words[0]!r} to run as an engine. If it is not on PATH, give its path."
            )
        self._words, self._seconds = words, time_limit("FELTWORK_GTP_SECONDS", DEFAULT_SECONDS)
        self._process: EngineProcess | None = None
        self._starting, self._is_interrupted = threading.Lock(), False
        self._shown: tuple[Position, str] | None = None
        """The position in which the engine last moved, and its move. Its board holds the outcome."""

    def move(self, game: Match | Position, seat: int, seed: int) -> str:
        history, moves = (game.history, game.moves) if isinstance(game, Match) else ([game], [])
        dialect, position, process = self._dialect, history[-1], self._running()
        for command in self._news(history, moves):
            process.ask(command)
        command = f"genmove {dialect.colour(position)}"
        self._shown, reply = None, process.ask(command)
        if reply.lower() == RESIGN:
            return RESIGN
        try:
            if len(reply.split()) != 1 or reply.lower() == TIMEOUT:
                raise ValueError("that is not a move")
            move = dialect.read_move(position, reply)
        except (ValueError, FeltworkError) as error:
            raise Forfeit("nonsense", f"it answered {command!r} with {reply[:100]!r}: {error}") from None
        self._shown = position, move
        return move

    def _news(self, history: list[Position], moves: list[Move]) -> list[str]:
        """The commands that bring the engine's board up to date."""
        dialect, known = self._dialect, None
        if history[-1].departed:
            # A seat that has left makes moves that are not in the list.
            return dialect.set_up(history[-1])
        for number in reversed(range(len(history))):
            if number == 0 or dialect.is_set_by_hand(history[number]):
                break
            if self._shown and history[number - 1] is self._shown[0]:
                known = number if moves[number - 1].text == self._shown[1] else None
                if known:
                    break
        plays = [
            f"play {dialect.colour(position)} {dialect.write_move(position, move.text)}"
            for position, move in zip(history[number:], moves[number:], strict=False)
        ]
        return plays if known else [*dialect.set_up(history[number]), *plays]

    def _running(self) -> EngineProcess:
        with self._starting:
            if self._is_interrupted:
                raise Forfeit("crash", "it was interrupted")
            self._process = self._process or EngineProcess(self._words, self._seconds)
            return self._process

    def close(self) -> None:
        if process := self._process:
            process.close()
        self._process = self._shown = None

    def interrupt(self) -> None:
        with self._starting:
            self._is_interrupted = True
            if process := self._process:
                process.kill()
