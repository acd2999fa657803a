"""Faults in a game's rules, told at the author's line."""

from __future__ import annotations

import ast
import functools
import inspect
import linecache
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from feltwork.engine.turns import step
from feltwork.engine.watchdog import FORBEARANCE, MOST_GROWTH, Bloated, Hung, Loop, Runaway, Watch, watched
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.decisions import EndlessTurn, NoOptions
from feltwork.model.host import Stop

PATIENCE = 3.0
"""The seconds that the interpreter gives one `while` loop, unless FELTWORK_PATIENCE says otherwise."""

_PACKAGE = Path(__file__).parents[1]
_short_patience = 0.0


class RuleFault(FeltworkError):
    """The rules raised an error, never finished a turn, or offered no option."""

    def __init__(self, problem: str, file: str, line: int, seed: int | None, story: str = "") -> None:
        super().__init__(problem, file, line, seed, story)
        self.problem, self.file, self.line, self.seed, self.story = problem, file, line, seed, story

    def __str__(self) -> str:
        lines = [
            f"{shorten(self.file)}:{self.line}: {self.problem}" if self.file else self.problem,
            self.story,
        ]
        if self.seed is not None:
            lines.append(f"It happens with seed {self.seed}.")
        return "\n".join(filter(None, lines))


class Endless(RuleFault):
    """A turn never finished."""


class Insatiable(Endless):
    """A turn kept taking memory. To meet it again would take as much more."""


def shorten(file: str) -> str:
    """A path from the working directory, if it lies within."""
    path = Path(file)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else file


@functools.cache
def is_authors(file: str) -> bool:
    """Whether a source file holds rules, rather than our library, Python's or a package's."""
    path = Path(file)
    if path.is_relative_to(_PACKAGE):
        return path.is_relative_to(_PACKAGE / "games")
    standard = path.is_relative_to(sysconfig.get_path("stdlib")) and "site-packages" not in path.parts
    return not standard and not file.startswith(("<frozen", "<string>", "<generated"))


def lose_patience_after(seconds: float) -> None:
    """Give one `while` loop only so long in this process, since another stands by to try again."""
    global _short_patience
    _short_patience = seconds


@contextmanager
def guarded(seed: int | None, patience: float | None = None) -> Iterator[None]:
    """Run rules on the interpreter. Whatever goes wrong in them comes out as a `RuleFault`."""
    seconds = (patience is None and _short_patience) or max(patience or PATIENCE, _patience_asked_for())
    watch = Watch(seconds, _loops_in, _rounds_in, _caller())
    try:
        with watched(watch):
            yield
    except FeltworkError:
        raise
    except BaseException as error:
        if isinstance(error, Exception | Runaway | SystemExit) or _is_authors_own(error):
            raise _fault(error, seed, watch) from error
        raise


def _is_authors_own(error: BaseException) -> bool:
    """Whether rules raised it themselves. Ctrl-C can land in them too, and stops pass through them."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return is_authors(frame.f_code.co_filename) and not isinstance(error, KeyboardInterrupt | Stop)


def _caller() -> FrameType:
    """The frame with the `with` statement, beyond the generators of any context managers."""
    frame = sys._getframe(1)
    while frame.f_code.co_flags & inspect.CO_GENERATOR and frame.f_back and frame.f_back.f_back:
        frame = frame.f_back.f_back
    return frame


def _patience_asked_for() -> float:
    text = os.environ.get("FELTWORK_PATIENCE") or "0"
    try:
        return float(text)
    except ValueError:
        raise FeltworkError(f"FELTWORK_PATIENCE is a number of seconds, not {text!r}.") from None


def _fault(error: BaseException, seed: int | None, watch: Watch) -> RuleFault:
    trail = [
        call for call in traceback.walk_tb(error.__traceback__) if is_authors(call[0].f_code.co_filename)
    ]
    if isinstance(error, Hung):
        how = f"it ran for more than {watch.patience:g} s"
        if not watch.culprits:
            how = f"one turn ran for more than {FORBEARANCE * watch.patience:g} s"
        problem = (
            f"this seems to loop for ever: {how}. If it is only slow, set FELTWORK_PATIENCE to more seconds"
        )
        trail = _up_to(trail, watch.culprits)
    elif isinstance(error, Bloated):
        problem = f"this seems to eat memory for ever: the game took more than {MOST_GROWTH / 2**30:g} GB"
    elif isinstance(error, NoOptions | EndlessTurn):
        problem = str(error)
    else:
        problem = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, AttributeError) and error.name and error.obj is not None:
            hint = suggestion(error.name, [name for name in dir(error.obj) if not name.startswith("_")])
            problem += f".{hint}" if hint else ""
    if isinstance(error, EndlessTurn):
        loops = [
            (frame, loop) for frame, line in trail for loop in _loops_around(frame.f_code.co_filename, line)
        ]
        trail = _up_to(trail, loops)
    places = [(frame.f_code.co_filename, line or 0, frame.f_code.co_name) for frame, line in trail]
    is_endless = isinstance(error, Hung | EndlessTurn)
    kind = Insatiable if isinstance(error, Bloated) else Endless if is_endless else RuleFault
    if not places:
        return kind(problem, "", 0, seed)
    file, line, _ = places[-1]
    callers = list(dict.fromkeys(reversed(places[:-1])))[:3]
    story = [f"    {linecache.getline(file, line).strip()}"]
    # A finite loop inside an endless one may be where the watchdog happens to look every time.
    story += [
        f"  or else the loop around it, at {shorten(frame.f_code.co_filename)}:{number}"
        for frame, number in reversed(watch.culprits[:-1])
    ]
    story += [f"  called from {shorten(where)}:{number}, in {name}" for where, number, name in callers]
    return kind(problem, file, line, seed, "\n".join(story))


def _up_to(trail: list[Loop], loops: list[Loop]) -> list[Loop]:
    """An interruption lands anywhere, so cut the trail at the innermost of the loops to blame."""
    for depth, (frame, _) in enumerate(trail):
        if loops and frame is loops[-1][0]:
            return [*trail[:depth], loops[-1]]
    return trail


def syntax_of(file: str) -> ast.Module:
    """A source file's tree, which is empty if the file is gone or has been broken since it was imported."""
    return _parsed("".join(linecache.getlines(file)))


@functools.lru_cache(maxsize=32)
def _parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


@functools.lru_cache(maxsize=256)
def _whiles(tree: ast.Module) -> list[tuple[int, int]]:
    return sorted(
        (node.lineno, node.end_lineno or 0) for node in ast.walk(tree) if isinstance(node, ast.While)
    )


def _loops_around(file: str, line: int | None) -> list[int]:
    return [first for first, last in _whiles(syntax_of(file)) if first <= (line or 0) <= last]


def _loops_in(frame: FrameType) -> list[int]:
    file = frame.f_code.co_filename
    return _loops_around(file, frame.f_lineno) if is_authors(file) else []


def _rounds_in(frame: FrameType) -> int:
    """A loop that makes decisions is not stuck. If it never ends, it raises `EndlessTurn`."""
    return int(frame.f_locals["table"].rounds) if frame.f_code is step.__code__ else 0
