"""Refusing rules that would catch the signals that end a game or pause a turn."""

from __future__ import annotations

import ast
import builtins
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType

from feltwork.engine.faults import RuleFault, is_authors, syntax_of

_SWALLOWED = (
    "this would catch the signal that stops a turn, at a decision or when the game ends. "
    "Write `except Exception:` in place of a bare `except:` or `except BaseException:`"
)


def refuse_swallowing(rules: type) -> None:
    """Raise a `RuleFault` at the first handler within reach of play that catches everything for good."""
    for code in _played(rules):
        if not any("except" in line or "suppress" in line for line in linecache.getlines(code.co_filename)):
            continue
        lines = {line for inner in _nested(code) for _, _, line in inner.co_lines()}
        for node in ast.walk(syntax_of(code.co_filename)):
            line = _swallowing_line(node)
            if line is not None and line in lines:
                source = linecache.getline(code.co_filename, line).strip()
                raise RuleFault(_SWALLOWED, code.co_filename, line, None, f"    {source}")


def _played(rules: type) -> Iterator[CodeType]:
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
                thing.__globals__.get(name) for code in _nested(thing.__code__) for name in code.co_names
            ]
            in_play = thing.__name__ != "setup"
            waiting += [other for other in named if in_play or isinstance(other, type)]
            if in_play:
                yield thing.__code__


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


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
