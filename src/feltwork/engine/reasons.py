"""Naming what ended a game, alike on both executors, though compiled code never builds a text.

A reason that is written out in the rules is its own name. One that is built during play is named by its
outline, as in "… piles ran out". Both are found in the source.
"""

from __future__ import annotations

import ast
import inspect
import os
import re
import sys
from collections.abc import Iterator, Mapping
from weakref import WeakKeyDictionary

from feltwork.engine.faults import is_authors, syntax_of
from feltwork.model.game import Game
from feltwork.model.keys import text_key
from feltwork.model.table import Table, current
from feltwork.native.outlines import GAP, outline

UNFINISHED, UNSTATED, OTHER = "(unfinished)", "(no reason given)", "(another reason)"
STALLED = 1
"""The key of a game that reached `max_turns`."""

_ENDINGS = {"win": 1, "lose": 0, "tie": 0, "end_by_score": 0}
"""The place of the reason among each one's arguments."""
_ASKING = dict.fromkeys(
    (
        *("choose", "choose_or_pass", "choose_if_able", "choose_several"),
        *("choose_together", "choose_or_pass_together", "react"),
    ),
    2,
) | {"confirm": 1}
"""The place of the prompt among each one's arguments."""
_found: WeakKeyDictionary[type[Game], tuple[Reasons, Reasons]] = WeakKeyDictionary()


class Reasons:
    def __init__(
        self, nodes: list[ast.AST], calls: Mapping[str, int] = _ENDINGS, word: str = "reason"
    ) -> None:
        """Other texts, such as prompts, are found by their methods' names, their place and their keyword."""
        built = [node for node in nodes if isinstance(node, ast.JoinedStr | ast.BinOp)]
        pieces = {piece for node in built for piece in ast.iter_child_nodes(node)}
        self._literals = {
            node.value
            for node in nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in pieces
        }
        found = list(_reasons_in(nodes, calls, word))
        self.written = {
            each.value for each in found if isinstance(each, ast.Constant) and isinstance(each.value, str)
        }
        self.outlines = frozenset(filter(None, map(outline, found)))
        self.texts = sorted({"", *self.written, *self.outlines})
        # The more of a text an outline accounts for, the better it fits.
        self._patterns = [
            (re.compile(".*".join(map(re.escape, each.split(GAP))), re.DOTALL), each)
            for each in sorted(self.outlines, key=lambda each: (each.count(GAP) - len(each), each))
        ]
        self._names = {text_key(text): text for text in (*self._literals, *self.outlines)}
        self._names |= {text_key(""): UNSTATED, STALLED: UNFINISHED}

    def key(self, reason: str) -> int:
        """What compiled code notes for a reason that the interpreter has built."""
        if reason not in self._literals:
            reason = next((each for pattern, each in self._patterns if pattern.fullmatch(reason)), reason)
        return text_key(reason)

    def name(self, key: int) -> str:
        return self._names.get(key, OTHER)


def _texts_of(rules: type[Game]) -> tuple[Reasons, Reasons]:
    if rules not in _found:
        trees = [syntax_of(file) for file in _files_of(rules)]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        _found[rules] = Reasons(nodes), Reasons(nodes, _ASKING, "prompt")
    return _found[rules]


def reasons_of(rules: type[Game]) -> Reasons:
    return _texts_of(rules)[0]


def prompts_of(rules: type[Game]) -> Reasons:
    return _texts_of(rules)[1]


def prompt_key(prompt: str) -> int:
    """Compiled code has its own, since it holds a prompt that is built during play as its outline."""
    return prompts_of(type(current().game)).key(str(prompt))


def opening_of(prompt: str) -> str | None:
    """A string with the same first word. Compiled code gives None if that word is built during play."""
    return str(prompt)


def ending_of(table: Table) -> int:
    """The key of what ended a game. Compiled code reads `table.ending` instead."""
    return reasons_of(type(table.game)).key(str(table.reason))


def _files_of(rules: type[Game]) -> set[str]:
    """Those of the game's classes, and the ones beside them that they import."""
    methods = [each for cls in rules.__mro__ for each in vars(cls).values() if inspect.isfunction(each)]
    files = set(filter(is_authors, (method.__code__.co_filename for method in methods)))
    waiting = [sys.modules.get(cls.__module__) for cls in rules.__mro__]
    own = {file for module in waiting if (file := getattr(module, "__file__", None)) and is_authors(file)}
    folders, seen = tuple(os.path.dirname(file) + os.sep for file in own), set()
    while waiting:
        module = waiting.pop()
        file = getattr(module, "__file__", None) or ""
        is_near = file in own or (file.startswith(folders) and "site-packages" not in _below(file, folders))
        if is_near and file not in seen and is_authors(file):
            seen.add(file)
            waiting += [
                each if inspect.ismodule(each) else sys.modules.get(each.__module__)
                for each in list(vars(module).values())
                if inspect.ismodule(each) or inspect.isclass(each) or inspect.isfunction(each)
            ]
    return files | seen


def _below(file: str, folders: tuple[str, ...]) -> str:
    return min((file.removeprefix(folder) for folder in folders), key=len)


def _reasons_in(nodes: list[ast.AST], takers: Mapping[str, int], word: str) -> Iterator[ast.expr]:
    """The expressions that may become a reason. Variables, parameters and results are followed by name."""
    calls: dict[str, list[ast.Call]] = {}
    for node in nodes:
        if isinstance(node, ast.Call):
            calls.setdefault(_name(node.func), []).append(node)
    sources: dict[str, list[ast.expr]] = {}
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                sources.setdefault(_name(target), []).append(node.value)
        elif isinstance(node, ast.FunctionDef):
            returns = [each.value for each in ast.walk(node) if isinstance(each, ast.Return) and each.value]
            sources.setdefault(node.name, []).extend(returns)
            names = [each.arg for each in (*node.args.args, *node.args.kwonlyargs) if each.arg != "self"]
            for place, name in enumerate(names):
                sources.setdefault(name, []).extend(_arguments(calls.get(node.name, []), place, name))
    waiting = [
        each for name, place in takers.items() for each in _arguments(calls.get(name, []), place, word)
    ]
    while waiting:
        yield (reason := waiting.pop())
        if isinstance(reason, ast.IfExp):
            waiting += [reason.body, reason.orelse]
        elif isinstance(reason, ast.BoolOp):
            waiting += reason.values
        elif followed := _name(reason.func if isinstance(reason, ast.Call) else reason):
            waiting += sources.pop(followed, [])


def _arguments(calls: list[ast.Call], place: int, name: str) -> Iterator[ast.expr]:
    for call in calls:
        yield from call.args[place : place + 1]
        yield from (keyword.value for keyword in call.keywords if keyword.arg == name)


def _name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
