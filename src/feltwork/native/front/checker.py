"""Checking a whole program: each function for each way it is called, until the world stops growing."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from feltwork.native import library
from feltwork.native.front import calls, convert, specialisations
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.convert import Revise
from feltwork.native.front.effort import Effort
from feltwork.native.front.foresight import likely_constructed
from feltwork.native.front.ports import signature_of
from feltwork.native.front.statics import Frame, Method
from feltwork.native.ir import Block, Function, Op, Temporary, Value
from feltwork.native.lattice import join, widens
from feltwork.native.problems import Unsupported
from feltwork.native.types import NEVER, Object, Origin, Type, components, origin_of
from feltwork.native.world import World

Body = Callable[[Builder, list[Temporary]], Value]

_MOST_REVISIONS = 500
_DEEPEST_SPECIALISATION = 150
_PYTHON_STACK = 20_000


@dataclass(frozen=True)
class Conventions:
    """All that the compiler is told about the code base that it serves."""

    is_authors: Callable[[str], bool] = lambda file: not library.holds(file)
    """Whether a file is the user's. Messages point at such files, and only their loops burn fuel."""
    replacements: Mapping[Any, Any] = field(default_factory=dict)
    """Functions to compile in place of others."""
    tabulated: Collection[Any] = ()
    """Pure functions of one string or enum member. Their answers are worked out beforehand."""
    ports: Collection[type] = ()
    """Protocols through which one program calls another."""
    is_private: Callable[[type, str], bool] = lambda cls, name: False
    """Which fields `digest` and `substitute` leave out."""
    outlines: Collection[str] = ()
    """A text that is built to one of these outlines is kept as the outline, and not as its first word."""
    constructed: Sequence[type] = ()
    """Classes that the code is sure to construct. Knowing them beforehand saves a pass over all of it."""
    uncompiled: Collection[str] = ()
    """Methods that only Python runs, so that what they construct is no guide to what play will."""


def check_program(
    conventions: Conventions, root: object, driver: object, entries: Sequence[str], read_only: list[object]
) -> tuple[dict[str, Function], World]:
    """Check these methods of the driver, and all that they reach. Raises `Unsupported`."""
    checker = Checker(conventions, root, driver, read_only)
    foreseen = likely_constructed(checker.world.instances, conventions.is_authors, conventions.uncompiled)
    for cls in foreseen:
        checker.world.enliven(cls)
    try:
        return checker.check(entries), checker.world
    except Unsupported:
        # The fault may lie with a class that play never constructs after all.
        if not foreseen:
            raise
    checker = Checker(conventions, root, driver, read_only)
    return checker.check(entries), checker.world


class Checker:
    def __init__(
        self, conventions: Conventions, root: object, driver: object, read_only: list[object]
    ) -> None:
        self.conventions, self.effort = conventions, Effort()
        self.world = World(conventions.ports)
        self.world.survey(root)
        self.world.survey(driver)
        self.world.guard(read_only)
        for cls in conventions.constructed:
            self.world.enliven(cls)
        self.root, self.driver = Object(type(root)), Object(type(driver))
        self.lifted: dict[int, tuple[Any, Value]] = {}
        self.inlined: set[Hashable] = set()
        """The keys of the functions that turned out to return a static value."""
        self._functions: dict[Hashable, Function] = {}
        self._open: dict[Hashable, Builder] = {}

    def check(self, entries: Sequence[str]) -> dict[str, Function]:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, _PYTHON_STACK))
        try:
            for _ in range(_MOST_REVISIONS):
                self.world.begin_pass()
                self._functions.clear()
                try:
                    checked = {name: self._entry(name) for name in entries}
                    self._check_fields()
                except Revise:
                    continue
                except Unsupported:
                    if not self.world.stale:
                        raise
                if not self.world.stale:
                    return checked
        finally:
            sys.setrecursionlimit(limit)
        raise Unsupported("the types of the fields do not settle", "annotate them")

    def _entry(self, name: str) -> Function:
        method = getattr(self.driver.cls, name)
        *parameters, result = signature_of(method)

        def body(builder: Builder, arguments: list[Temporary]) -> Value:
            with builder.within(Frame(method, set(), None, (), False), None, None):
                value = calls.call(builder, Method(arguments[0], name), list(arguments[1:]), {})
                return convert.convert(builder, value, result)

        return self.specialise(("entry", name), f"entry.{name}", [self.driver, *parameters], result, body)

    def _check_fields(self) -> None:
        for each in self.world.fields.values():
            if each.text_stored_at is not False and each.first_read is not False:
                reason = (
                    f"text built during play is stored in {each.owner.__name__}.{each.name}, which rules read"
                )
                raise Unsupported(
                    reason, "store numbers, enums or fixed strings", each.text_stored_at or each.first_read
                )

    def specialise(
        self, key: Hashable, name: str, parameters: list[Type], declared: Type | None, body: Body
    ) -> Function:
        """The function for this key, checked now if it has not been."""
        function = self._functions.get(key)
        if function is None:
            if len(self._open) > _DEEPEST_SPECIALISATION:
                if sum(each.name == name for each in map(self._functions.get, self._open) if each) < 2:
                    raise Unsupported(f"the calls that lead to {name} nest too deeply", "use a loop")
                raise Unsupported(f"{name} calls itself with ever different types", "annotate its parameters")
            function = self._functions[key] = Function(name, [Temporary(type_) for type_ in parameters])
            try:
                self._check_until_settled(key, function, declared, body)
            except (Revise, specialisations.ReturnsStatic):
                self._forget_callers(key)
                del self._functions[key]
                raise
        elif key in self._open:
            function.recursive = True
            function.result = declared or self.world.guesses.get(Origin(key, "result"), NEVER)
        return function

    def _forget_callers(self, key: Hashable) -> None:
        """Functions that were checked while a recursive one was open may rest on what was guessed of it."""
        if self._functions[key].recursive:
            while next(reversed(self._functions)) != key:
                self._functions.popitem()

    def _check_until_settled(
        self, key: Hashable, function: Function, declared: Type | None, body: Body
    ) -> None:
        for _ in range(_MOST_REVISIONS):
            function.entry, function.result = Block(), None
            builder = self._open[key] = Builder(self, function, key)
            try:
                with reachable:
                    value = body(builder, function.parameters)
                    if function.result is not None:
                        value = _as_promised(builder, value, function, is_guess=declared is None)
                    function.result = value.type
                    builder.end(Op.RETURN, value)
                function.result = function.result or NEVER
                return
            except Revise as revision:
                if revision.origin.owner != key:
                    if revision.origin.owner in self._open or _is_passed(revision.origin, function):
                        raise
                    self.world.reconsider()
                self._forget_callers(key)
            except Unsupported as problem:
                problem.site = problem.site or builder.site
                raise
            except specialisations.ReturnsStatic:
                raise
            except Exception as error:
                # Code that Python itself would reject can upset the checker. The interpreter will say why.
                reason = f"the compiler cannot follow this ({type(error).__name__}: {error})"
                raise Unsupported(reason, "write it more plainly", builder.site) from error
            finally:
                del self._open[key]
        raise Unsupported(
            f"the types in {function.name} do not settle", "annotate its variables", builder.site
        )


def _is_passed(origin: Origin, function: Function) -> bool:
    return any(origin_of(part) == origin for each in function.parameters for part in components(each.type))


def _as_promised(builder: Builder, value: Value, function: Function, is_guess: bool) -> Value:
    """A recursive function's calls to itself have already been told the type of its result."""
    promised = function.result
    assert promised is not None
    if is_guess and not widens(value.type, promised):
        wider = join(promised, value.type)
        if wider is None:
            raise Unsupported(f"the type of what {function.name} returns does not settle", "annotate it")
        if wider != promised:
            origin = Origin(builder.key, "result")
            builder.world.guesses.revise(origin, wider)
            raise Revise(origin)
    return convert.convert(builder, value, promised)
