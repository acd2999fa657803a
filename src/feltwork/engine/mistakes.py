"""Refusing rules whose mistakes would raise no error, but quietly give wrong games."""

from __future__ import annotations

import ast
import builtins
import difflib
import functools
import linecache
import random
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from feltwork.engine.faults import RuleFault, is_authors, syntax_of
from feltwork.model.game import Game
from feltwork.native.objects import nested_code

_SWALLOWED = (
    "this would catch the signal that stops a turn, at a decision or when the game ends. "
    "Write `except Exception:` in place of a bare `except:` or `except BaseException:`"
)
_UNSEEDED = (
    "Python's `random` does not follow the game's seed, so games would not replay. "
    "Use a Die, a zone's shuffle() or self.at_random(options)"
)
_HOOKS = ("setup", "begin", "turn", "on_leave", "payoff", "seat_score", "move_text", "read_move")


def refuse_mistakes(rules: type[Game]) -> None:
    """Raise a `RuleFault` at the first one."""
    played = list(_played(rules))
    for function in played:
        code = function.__code__
        if any("except" in line or "suppress" in line for line in linecache.getlines(code.co_filename)):
            _refuse(code, _swallowing_line, _SWALLOWED)
        if any(
            _is_unseeded(function.__globals__.get(name))
            for inner in nested_code(code)
            for name in inner.co_names
        ):
            _refuse(code, functools.partial(_unseeded_line, function.__globals__), _UNSEEDED)
    _refuse_misspelt_hooks(rules, played)


def _refuse(code: CodeType, line_of: Callable[[ast.AST], int | None], problem: str) -> None:
    lines = {line for inner in nested_code(code) for _, _, line in inner.co_lines()}
    for line in map(line_of, ast.walk(syntax_of(code.co_filename))):
        if line is not None and line in lines:
            raise _fault(problem, code.co_filename, line)


def _fault(problem: str, file: str, line: int) -> RuleFault:
    return RuleFault(problem, file, line, None, f"    {linecache.getline(file, line).strip()}")


def _is_unseeded(thing: object) -> bool:
    return thing is random or getattr(thing, "__self__", None) is getattr(random.random, "__self__")  # noqa: B009


def _unseeded_line(names: dict[str, Any], node: ast.AST) -> int | None:
    match node:
        case ast.Call(ast.Name(name)) if _is_unseeded(names.get(name)):
            return node.lineno
        case ast.Call(ast.Attribute(ast.Name(name), function)) if (
            names.get(name) is random and function != "Random"
        ):
            return node.lineno
    return None


def _refuse_misspelt_hooks(rules: type[Game], played: list[FunctionType]) -> None:
    """A method that nothing calls, named almost as one that the engine would have."""
    unwritten = [hook for hook in _HOOKS if getattr(rules, hook) is getattr(Game, hook)]
    methods = [
        member for base in rules.__mro__ for member in vars(base).values() if isinstance(member, FunctionType)
    ]
    named = {
        name
        for method in (*methods, *played)
        for code in nested_code(method.__code__)
        for name in code.co_names
    }
    for method in methods:
        name, code = method.__name__, method.__code__
        if (
            name not in named
            and name not in _HOOKS
            and is_authors(code.co_filename)
            and not hasattr(method, "is_strategy")
            and not hasattr(method, "is_measure")
        ):
            for hook in difflib.get_close_matches(name.lower(), unwritten, 1, 0.8):
                raise _fault(
                    f"nothing calls {name}(). Did you mean {hook!r}?", code.co_filename, code.co_firstlineno
                )


def _played(rules: type) -> Iterator[FunctionType]:
    """The author's functions that the rules name, directly or not, apart from those of set-up."""
    waiting: list[object] = [rules]
    met: set[int] = set()
    # Libraries know their business, and never call the game back.
    packages = {base.__module__.partition(".")[0] for base in rules.__mro__}
    while waiting:
        thing = waiting.pop()
        thing = thing.fget if isinstance(thing, property) else thing
        thing = thing.__func__ if isinstance(thing, staticmethod | classmethod) else thing
        if id(thing) in met:
            continue
        met.add(id(thing))
        if isinstance(thing, type):
            waiting += [member for base in thing.__mro__[:-1] for member in vars(base).values()]
        elif isinstance(thing, FunctionType) and is_authors(thing.__code__.co_filename):
            package = (thing.__module__ or "").partition(".")[0]
            if package not in packages and "site-packages" in thing.__code__.co_filename:
                continue
            named = [
                thing.__globals__.get(name) for code in nested_code(thing.__code__) for name in code.co_names
            ]
            in_play = thing.__name__ != "setup"
            waiting += [other for other in named if in_play or isinstance(other, type)]
            if in_play:
                yield thing


def _swallowing_line(node: ast.AST) -> int | None:
    if isinstance(node, ast.Try) and _may_stop(node.body):
        for handler in node.handlers:
            raises = any(isinstance(part, ast.Raise) for part in ast.walk(handler))
            if not raises and (handler.type is None or _names(handler.type, "BaseException")):
                return handler.lineno
    if isinstance(node, ast.With) and _may_stop(node.body):
        for item in node.items:
            if _names(item.context_expr, "suppress") and _names(item.context_expr, "BaseException"):
                return node.lineno
    return None


def _names(expression: ast.expr, name: str) -> bool:
    return any(name in (getattr(part, "id", ""), getattr(part, "attr", "")) for part in ast.walk(expression))


def _may_stop(body: list[ast.stmt]) -> bool:
    """Whether these statements call anything but Python's builtins."""
    calls = [part.func for statement in body for part in ast.walk(statement) if isinstance(part, ast.Call)]
    return any(not hasattr(builtins, getattr(function, "id", "")) for function in calls)
