"""Finding the syntax tree of a live function, and the names that it uses."""

from __future__ import annotations

import ast
import contextlib
import functools
import linecache
import types
import warnings
from collections.abc import Iterable
from typing import Any

from feltwork.native.objects import nested_code
from feltwork.native.problems import Site, Unsupported

Definition = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)


class _File:
    def __init__(self, name: str, text: str) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.name, self.tree = name, ast.parse(text, name)

    @functools.cached_property
    def definitions(self) -> dict[int, list[Definition]]:
        """By the line at which Python says that they start."""
        return self._index(ast.walk(self.tree))

    @functools.cached_property
    def outer_definitions(self) -> dict[int, list[Definition]]:
        """Functions and methods only, which are much quicker to find."""
        members = [node.body if isinstance(node, ast.ClassDef) else [node] for node in self.tree.body]
        return self._index(node for nodes in members for node in nodes)

    @staticmethod
    def _index(nodes: Iterable[ast.AST]) -> dict[int, list[Definition]]:
        found: dict[int, list[Definition]] = {}
        for node in nodes:
            if isinstance(node, Definition):
                first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
                found.setdefault(first, []).append(node)
        return found

    @functools.cached_property
    def codes(self) -> set[Any]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return {
                _essence(code)
                for code in nested_code(compile(self.tree, self.name, "exec", dont_inherit=True))
            }


def _essence(code: types.CodeType) -> Any:
    constants = [_essence(each) if isinstance(each, types.CodeType) else each for each in code.co_consts]
    return code.co_firstlineno, code.co_code, code.co_names, tuple(constants)


@functools.lru_cache(maxsize=256)
def _parse(name: str, text: str) -> _File:
    return _File(name, text)


def _file(name: str, module: dict[str, Any]) -> _File:
    return _parse(name, "".join(linecache.getlines(name, module)))


@functools.lru_cache(maxsize=4096)
def definition_of(function: types.FunctionType, verify: bool) -> Definition:
    """The function's tree. With `verify`, make sure that its file has not changed since it was imported."""
    code = function.__code__
    site = Site(code.co_filename, code.co_firstlineno)
    changed = Unsupported("the file has changed since it was loaded", "load it again", site)
    try:
        file = _file(code.co_filename, function.__globals__)
    except SyntaxError:
        raise changed from None
    if not file.tree.body:
        raise Unsupported(f"the source of {function.__qualname__} cannot be found", "define it in a file")
    # Test runners rewrite assertions, and leave names that no source could hold.
    rewritten = not all(name.isidentifier() for each in nested_code(code) for name in each.co_names)
    if verify and not rewritten and _essence(code) not in file.codes:
        raise changed
    nested = "<" in code.co_qualname or code.co_qualname.count(".") > 1
    candidates = (file.definitions if nested else file.outer_definitions).get(
        site.line
    ) or file.definitions.get(site.line, [])
    named = [node for node in candidates if getattr(node, "name", "<lambda>") == code.co_name]
    if len(named) > 1:
        spans = {(start, end) for _, _, start, end in code.co_positions()}
        named = [
            node
            for node in named
            if isinstance(node, ast.Lambda) and (node.body.col_offset, node.body.end_col_offset) in spans
        ]
    if len(named) != 1:
        raise Unsupported(f"the source of {function.__qualname__} cannot be found", "write it as a plain def")
    return named[0]


def imports_for_checkers(module: dict[str, Any]) -> dict[str, Any]:
    """The names that a module imports under `if TYPE_CHECKING`."""
    return _imports_for_checkers(_file(module.get("__file__") or "", module), module.get("__package__"))


@functools.lru_cache(maxsize=256)
def _imports_for_checkers(file: _File, package: str | None) -> dict[str, Any]:
    names: dict[str, Any] = {"__package__": package}
    for guard in file.tree.body:
        if isinstance(guard, ast.If) and ast.unparse(guard.test).endswith("TYPE_CHECKING"):
            for statement in guard.body:
                if isinstance(statement, ast.Import | ast.ImportFrom):
                    with contextlib.suppress(ImportError):
                        exec(compile(ast.Module([statement], []), file.name, "exec"), names)
    return names


def annotation_in_methods(cls: type, field: str) -> str | None:
    """The annotation in a statement such as `self.field: list[int] = []` in one of the class's methods."""
    for method in vars(cls).values():
        if isinstance(method, types.FunctionType) and field in method.__code__.co_names:
            with contextlib.suppress(Unsupported):
                for node in ast.walk(definition_of(method, False)):
                    if isinstance(node, ast.AnnAssign) and getattr(node.target, "attr", None) == field:
                        return ast.unparse(node.annotation)
    return None


class Names:
    """What the statements of one scope, or of one loop, do with names."""

    def __init__(self, node: ast.AST) -> None:
        self.assigned: set[str] = set()
        self.read: set[str] = set()
        """Here or in a scope inside, unless that scope has a variable of its own by the name."""
        self.outer: set[str] = set()
        """Declared nonlocal here."""
        self.volatile: set[str] = set()
        """Assigned from inside an expression or a nested function, so by loops that stand elsewhere."""
        self.walruses: set[str] = set()
        self.yields = False
        for child in ast.iter_child_nodes(node):
            self._visit(child)

    def _visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            (self.read if isinstance(node.ctx, ast.Load) else self.assigned).add(node.id)
        elif isinstance(node, _SCOPES):
            self.assigned.update([] if isinstance(node, ast.Lambda) else [node.name])
            inner = names_in(node)
            self.volatile |= inner.outer | inner.volatile
            self.read |= inner.read - (inner.assigned - inner.outer)
        elif isinstance(node, Comprehension):
            inner = names_in(node)
            self.assigned |= inner.walruses
            self.walruses |= inner.walruses
            self.volatile |= inner.volatile
            self.read |= (inner.read - inner.assigned) | Names(ast.Expr(node.generators[0].iter)).read
        else:
            self._note(node)
            for child in ast.iter_child_nodes(node):
                self._visit(child)

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, ast.arg):
            self.assigned.add(node.arg)
        elif isinstance(node, ast.Nonlocal):
            self.outer.update(node.names)
        elif isinstance(node, ast.NamedExpr):
            self.volatile.add(node.target.id)
            self.walruses.add(node.target.id)
        elif isinstance(node, ast.Yield | ast.YieldFrom):
            self.yields = True
        elif isinstance(node, ast.MatchAs | ast.MatchStar | ast.ExceptHandler) and node.name:
            self.assigned.add(node.name)


@functools.lru_cache(maxsize=16384)
def names_in(node: ast.AST) -> Names:
    return Names(node)


def targets_of(target: ast.expr) -> list[str]:
    return [
        node.id for node in ast.walk(target) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
