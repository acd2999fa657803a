"""A user's bot made ready in its own process: loaded, compiled if it can be, and asked for moves."""

from __future__ import annotations

import inspect
import operator
import random
import sys
import traceback
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from types import FrameType
from typing import Any

from feltwork.bots import specs
from feltwork.bots.arena import MIND, Brain
from feltwork.bots.outside import Forfeit
from feltwork.bots.own.api import Bot
from feltwork.bots.own.mind import OwnMind
from feltwork.bots.runner import Runner
from feltwork.bots.styles import BotError
from feltwork.engine.aside import WORDS
from feltwork.engine.compiled import NotCompiled, explain
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import shorten
from feltwork.engine.importing import PREFIX, import_file
from feltwork.engine.position import Position
from feltwork.engine.prompts import RESIGN, IllegalMove, folded
from feltwork.errors import suggestion
from feltwork.model.chance import Randomiser
from feltwork.native.problems import Stopped, Unsupported

_MOST_COMPARED = 1000


class _Resigned(BaseException):
    pass


class _Words:
    """The texts of one decision."""

    def __init__(self, position: Position, seat: int, place: int) -> None:
        self._position, self._seat, self._prompt = position, seat, position._halt.prompts[place]

    @cached_property
    def view(self) -> dict[str, Any]:
        return self._position.view(self._seat)

    def text(self, move: int) -> str:
        if move not in self._prompt.question.keys:
            raise ValueError("text() takes one of the situation's moves")
        return self._prompt.moves[self._prompt.question.keys.index(move)]

    def key_of(self, answer: Any) -> int:
        if hasattr(answer, "__index__"):
            return operator.index(answer)
        if not isinstance(answer, str):
            raise IllegalMove(f"{answer!r:.80} is neither one of situation.moves nor a move's text.")
        if folded(answer) == RESIGN:
            raise _Resigned
        return self._prompt.question.keys[self._prompt.read(answer[:1000])]


class Stand:
    notes: list[str]
    stopped: Stopped | None = None
    """How compiled code failed in this move, while Python is finding out more."""

    def __init__(self, file: Path, name: str, configuration: Configuration) -> None:
        self._file, self._configuration, self.notes = file, configuration, []
        self._kind = self._load(name)
        code = getattr(inspect.unwrap(self._kind.move), "__code__", None)
        self.home = _place(code.co_filename, code.co_firstlineno) if code else shorten(str(file))
        mind = type("OwnMind", (OwnMind,), {"kind": self._kind, "__module__": OwnMind.__module__})
        bots = [specs.Bot(name, Brain(MIND), mind=lambda _, hints: mind(hints))] * configuration.seats
        try:
            self._runner = Runner(configuration, bots, "native", "advice")
        except NotCompiled as refusal:
            self._runner = Runner(configuration, bots, "interpreter", "advice")
            self.notes.append(f"{refusal}\nSo {name} runs as Python. Other bots are not slowed.")
        self._native = self._runner.worker()._native
        self._kept: dict[str, object] | None = self._shared_state()

    def _load(self, name: str) -> type[Bot]:
        try:
            module = import_file(self._file)
        except SyntaxError as error:
            raise BotError(f"{_place(error.filename or '', error.lineno or 0)}: {error.msg}.") from None
        except BaseException as error:
            raise BotError(self._told(error, shorten(str(self._file)))) from None
        known = [
            each
            for each, value in vars(module).items()
            if isinstance(value, type) and issubclass(value, Bot) and value.move is not Bot.move
        ]
        if name not in known:
            raise BotError(
                f"{shorten(str(self._file))} has no subclass of feltwork.Bot named {name!r} "
                f"with a move() method.{suggestion(name, known)}"
            )
        kind: type[Bot] = getattr(module, name)
        return kind

    def move(self, position: Position, seat: int, seed: int) -> str:
        """Raises `Forfeit` for whatever the bot does wrong."""
        place, halt = position._place_of(seat), position._halt
        assert place is not None
        words, self.stopped = _Words(position, seat, place), None
        table, parts = self._configuration.clone.with_parts(halt.snapshot)
        for part in parts:
            if isinstance(part, Randomiser):
                part._forget_ahead()
        try:
            key = self._think(table, [halt.script_before(place), seat, seed], words)
            if key not in halt.prompts[place].question.keys:
                raise IllegalMove(f"{key} is not one of situation.moves.")
        except _Resigned:
            return RESIGN
        except IllegalMove as error:
            raise Forfeit("illegal move", f"{self.home}: it played an illegal move: {error}") from None
        except BaseException as error:
            raise Forfeit("crash", self._told(error, self.home)) from None
        return words.text(key)

    def _think(self, table: Any, arguments: list[Any], words: _Words) -> int:
        problem: Stopped | Unsupported | None = None
        while self._native is not None and problem is None:
            try:
                self._native.load(table)
                return self._heard(self._native.call("move", *arguments), self._native.call("take_errors"))
            except Unsupported as refusal:
                problem = refusal
            except Stopped as stopped:
                if not self._native.recover(stopped):
                    problem = self.stopped = stopped
                    self._native.renew()
        machine = self._runner.interpreter()
        machine.load(table)
        machine._context.run(WORDS.set, words)
        random.seed(arguments[-1])
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(arguments[-1] % 2**32)
        key = self._heard(machine.call("move", *arguments), machine.call("take_errors"))
        if problem is not None and not self.notes:
            self.notes.append(explain(problem).replace("played that game", "made that move"))
        self._mind_shared_state()
        return key

    def _heard(self, key: int, errors: int) -> int:
        if errors and not self._runner.errors:
            self._runner.errors = errors
            self.notes.append(f"Some of {self._kind.__name__}'s imagined games raised an error, and paid 0.")
        return key

    def _shared_state(self) -> dict[str, object]:
        """The plain data of the bot's class and module, a level deep."""
        state: dict[str, object] = {}
        for space in (sys.modules[self._kind.__module__], *self._kind.__mro__):
            for name, value in vars(space).items() if space is not object else ():
                if isinstance(value, int | float | str) and not name.startswith("__"):
                    state[name] = repr(value)
                elif isinstance(value, list | dict | set) and not name.startswith("__"):
                    parts = value.values() if isinstance(value, dict) else value
                    few = parts if len(value) <= _MOST_COMPARED else ()
                    state[name] = len(value), [repr(part) for part in few if isinstance(part, int | float)]
        return state

    def _mind_shared_state(self) -> None:
        if self._kept is not None and (state := self._shared_state()) != self._kept:
            name = next(name for name in (*state, *self._kept) if state.get(name) != self._kept.get(name))
            self._kept = None
            self.notes.append(
                f"{self.home}: {self._kind.__name__} keeps state between moves, in {name}. "
                "If its moves depend on that, a seed will not repeat its games."
            )

    def _told(self, error: BaseException, otherwise: str) -> str:
        where = self.line_in(traceback.walk_tb(error.__traceback__)) or otherwise
        return f"{where}: it raised {type(error).__name__}: {str(error)[:500]}".removesuffix(": ")

    def blame(self, stopped: Stopped) -> str:
        return f"{_place(*stopped.site) if stopped.site else self.home}: {stopped}"

    def line_in(self, calls: Iterable[tuple[FrameType, int]]) -> str | None:
        """The last of these calls that is in the bot's own files."""
        package, found = None, None
        for frame, line in calls:
            module = frame.f_globals.get("__name__", "")
            if frame.f_code.co_filename == str(self._file) and module.startswith(PREFIX):
                package = module.partition(".")[0]
            if module.partition(".")[0] == package:
                found = _place(frame.f_code.co_filename, line)
        return found


def _place(file: str, line: int) -> str:
    return f"{shorten(file)}:{line}"
