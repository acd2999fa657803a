"""The commands that every game has. Its dialect adds the rest."""

from __future__ import annotations

import copy
import inspect
import math
import os
import re
import time
from collections.abc import Callable

from feltwork.bots.gtp.dialects import dialect_for
from feltwork.bots.outside import Forfeit
from feltwork.bots.specs import parse_bot
from feltwork.engine.match import Match
from feltwork.engine.prompts import RESIGN, TIMEOUT, IllegalMove
from feltwork.engine.turns import split_seed
from feltwork.errors import FeltworkError
from feltwork.gtp.clock import Clock
from feltwork.gtp.thinking import Thinker
from feltwork.model.bits import mix

_PREFIX, _PASS = "gtp_", "pass"


class Session:
    """A command that fails changes nothing. `tell` hears what is meant for a person."""

    def __init__(self, match: Match, bot: str, tell: Callable[[str], None]) -> None:
        self._dialect, self._rules = dialect_for(match), match.rules
        self._thinker, self._tell = Thinker(parse_bot(bot, self._rules)), tell
        self._clock: Clock | None = None
        self._told: str | None = None
        self._seed, self._thoughts = mix(*split_seed(match.seed)), 0
        self._commands: dict[str, Callable[..., str | None]] = {
            re.sub(r"^(kgs|gogui)_", r"\1-", name.removeprefix(_PREFIX)): getattr(owner, name)
            for owner in (self, self._dialect)
            for name in dir(owner)
            if name.startswith(_PREFIX)
        }

    def run(self, name: str, arguments: list[str]) -> str:
        """The text of a command's reply."""
        if name not in self._commands:
            raise FeltworkError("unknown command")
        signature = inspect.signature(self._commands[name])
        try:
            signature.bind(*arguments)
        except TypeError:
            wanted = " ".join(each.upper() for each in signature.parameters) or "no arguments"
            raise FeltworkError(f"syntax error: {name} takes {wanted}") from None
        return self._commands[name](*arguments) or ""

    def close(self) -> None:
        self._thinker.close()

    # About the engine

    def gtp_protocol_version(self) -> str:
        return "2"

    def gtp_name(self) -> str:
        return "Feltwork"

    def gtp_version(self) -> str:
        from importlib.metadata import version

        return version("feltwork")

    def gtp_known_command(self, name: str) -> str:
        return "true" if name in self._commands else "false"

    def gtp_list_commands(self) -> str:
        return "\n".join(sorted(self._commands))

    def gtp_cputime(self) -> str:
        return f"{time.process_time():.3f}"

    def gtp_set_random_seed(self, seed: str) -> None:
        self._seed, self._thoughts = mix(*split_seed(_whole(seed))), 0

    def gtp_quit(self) -> None:
        pass

    # Playing

    def gtp_clear_board(self) -> None:
        self._dialect.clear()
        if self._clock:
            self._clock.left.clear()

    def gtp_play(self, colour: str, move: str) -> None:
        dialect = self._dialect
        colour = dialect.read_colour(colour)
        if move.lower() in (RESIGN, TIMEOUT):
            raise FeltworkError(f"syntax error: {move} is not a move")
        move = _PASS if move.lower() == _PASS else dialect.read_move(dialect.match.position, move)
        match = dialect.turned_to(colour)
        if match is None and move == _PASS:
            return
        try:
            if match is None:
                raise IllegalMove(f"Colour {colour} has no move to make.")
            dialect._play(match, move)
        except IllegalMove as error:
            # Controllers look for just these words.
            self._tell(str(error))
            raise FeltworkError("illegal move") from None

    def gtp_genmove(self, colour: str) -> str:
        return self._generate(colour, is_played=True)

    def gtp_reg_genmove(self, colour: str) -> str:
        return self._generate(colour, is_played=False)

    def gtp_kgs_genmove_cleanup(self, colour: str) -> str:
        """Our bots count every stone as alive, so they always play as this asks."""
        return self.gtp_genmove(colour)

    def _generate(self, colour: str, is_played: bool) -> str:
        dialect, started = self._dialect, time.monotonic()
        colour = dialect.read_colour(colour)
        match = dialect.turned_to(colour)
        if match is None:
            return _PASS
        choices = len(match.legal_moves(match.next_to_play()[0]))
        seconds = self._clock.budget(colour, choices) if self._clock else None
        try:
            move = self._thinker.move(match, mix(self._seed, self._thoughts), seconds)
        except Forfeit as forfeit:
            self._tell(str(forfeit))
            return RESIGN
        if self._thinker.note and self._thinker.note != self._told:
            self._told = self._thinker.note
            self._tell(self._told)
        if move == RESIGN:
            return move
        if is_played:
            dialect._play(match, move)
            self._thoughts += 1
            if self._clock:
                self._clock.spend(colour, time.monotonic() - started)
        return dialect.write_move(match.position, move)

    def gtp_undo(self) -> None:
        if not self._dialect._earlier:
            raise FeltworkError("cannot undo")
        self._dialect.resume(self._dialect._earlier[-1])
        self._dialect._earlier.pop()

    def gtp_loadsgf(self, file: str, move_number: str | None = None) -> str:
        """Gives the colour to move."""
        from feltwork.formats.records import read_record

        kept = math.inf if move_number is None else max(0, _whole(move_number) - 1)
        try:
            # Reading a pipe or a terminal might never end.
            if not os.path.isfile(file):
                raise FeltworkError(f"There is no file {file!r}.")
            match = read_record(file, self._rules)
            while match.moves and (len(match.moves) > kept or match.position.departed):
                match.undo()
            if match.rules is not self._rules:
                raise FeltworkError(f"It is a game of {match.rules.__name__}.")
            dialect_for(match.until_round(match.history[0].round))
        except FeltworkError as error:
            raise FeltworkError(f"cannot load file\n{error}") from None
        dialect, earlier = self._dialect, [copy.copy(match)]
        while earlier[-1].moves:
            earlier.append(copy.copy(earlier[-1]))
            earlier[-1].undo()
        dialect.load(match)
        dialect._earlier = earlier[:0:-1]
        return "" if match.result else dialect.colour(match.position)

    # Time

    def gtp_time_settings(self, main_time: str, byo_yomi_time: str, byo_yomi_stones: str) -> None:
        main, period, stones = _time(main_time), _time(byo_yomi_time), _whole(byo_yomi_stones)
        is_unlimited = not stones if period else not main
        self._clock = None if is_unlimited else Clock(main, period, stones if period else 0)
        if self._clock:
            # Compile before the clock starts.
            self._thinker.prepare(self._dialect.match._configuration)

    def gtp_time_left(self, colour: str, seconds: str, stones: str) -> None:
        colour, left = self._dialect.read_colour(colour), (_time(seconds), _whole(stones))
        self._clock = self._clock or Clock(left[0], 0.0, 0)
        self._clock.left[colour] = left


def _whole(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,39}", text):
        raise FeltworkError(f"syntax error: {text[:40]!r} is not a whole number")
    return int(text)


def _time(text: str) -> float:
    if not re.fullmatch(r"-?[0-9]{1,10}(\.[0-9]*)?", text):
        raise FeltworkError(f"syntax error: {text[:40]!r} is not a number of seconds")
    return max(0.0, float(text))
