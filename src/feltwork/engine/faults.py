"""Faults in a game's rules, told at the author's line."""

from __future__ import annotations

import ast
import functools
import linecache
import os
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from feltwork.engine.watchdog import Hung, watched
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.decisions import EndlessTurn, NoOptions

PATIENCE = 3.0
"""The seconds that the interpreter gives one turn, unless FELTWORK_PATIENCE says otherwise."""

_PACKAGE = Path(__file__).parents[1]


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


@contextmanager
def guarded(seed: int | None, patience: float = PATIENCE) -> Iterator[None]:
    """Run rules on the interpreter. Whatever goes wrong in them comes out as a `RuleFault`."""
    patience = max(patience, float(os.environ.get("FELTWORK_PATIENCE") or 0))
    try:
        with watched(patience):
            yield
    except FeltworkError:
        raise
    except (Exception, Hung) as error:
        raise _fault(error, seed, patience) from error


def _fault(error: BaseException, seed: int | None, patience: float) -> RuleFault:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_authors(frame.filename)]
    places = [(frame.filename, frame.lineno or 0, frame.name) for frame in frames]
    if isinstance(error, Hung):
        problem = f"this seems to loop for ever: one turn ran for more than {patience:g} s"
    elif isinstance(error, NoOptions | EndlessTurn):
        problem = str(error)
    else:
        problem = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, AttributeError) and error.name and error.obj is not None:
            hint = suggestion(error.name, [name for name in dir(error.obj) if not name.startswith("_")])
            problem += f".{hint}" if hint else ""
    if isinstance(error, Hung | EndlessTurn):
        places = _up_to_loop(places)
    if not places:
        return RuleFault(problem, "", 0, seed)
    file, line, _ = places[-1]
    callers = list(dict.fromkeys(reversed(places[:-1])))[:3]
    story = [f"    {linecache.getline(file, line).strip()}"]
    story += [f"  called from {shorten(where)}:{number}, in {name}" for where, number, name in callers]
    return RuleFault(problem, file, line, seed, "\n".join(story))


def _up_to_loop(places: list[tuple[str, int, str]]) -> list[tuple[str, int, str]]:
    """An interruption lands anywhere. Blame the innermost `while` around it, if there is one."""
    for depth in reversed(range(len(places))):
        file, line, name = places[depth]
        loops = [
            node.lineno
            for node in ast.walk(ast.parse("".join(linecache.getlines(file))))
            if isinstance(node, ast.While) and node.lineno <= line <= (node.end_lineno or 0)
        ]
        if loops:
            return [*places[:depth], (file, max(loops), name)]
    return places
