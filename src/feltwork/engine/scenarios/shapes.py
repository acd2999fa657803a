"""What annotations say of a value, so that a scenario need not spell out its type."""

from __future__ import annotations

import enum
import functools
import types
import typing
from typing import Any, NamedTuple

from feltwork.model.entity import Entity
from feltwork.model.players import Player
from feltwork.model.shapes.shape import Node
from feltwork.native import hints


class Shape(NamedTuple):
    kind: type | None = None
    """None if the annotation leaves it open."""
    arguments: tuple[Any, ...] = ()
    optional: bool = False
    alternatives: tuple[Any, ...] = ()
    """The members of a union of several."""
    literals: tuple[Any, ...] = ()

    def argument(self, place: int) -> Any:
        if self.kind is tuple and self.arguments[-1:] == (...,):
            return self.arguments[0]
        return self.arguments[place] if place < len(self.arguments) else Any

    def is_a(self, base: Any) -> bool:
        return self.kind is not None and issubclass(self.kind, base)

    def reads_none(self) -> bool:
        """Whether the text "none" can mean nothing else here."""
        members = getattr(self.kind, "__members__", ())
        return self.optional and self.kind not in (None, str) and "none" not in map(word_for, members)


def word_for(name: str) -> str:
    """An enum's member as views spell it."""
    return name.casefold().replace("_", " ").replace("-", " ")


def shape_of(hint: Any) -> Shape:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if inner := getattr(hint, "__supertype__", None) or getattr(hint, "__value__", None):
        return shape_of(inner)
    if origin in (typing.Annotated, typing.Final):
        return shape_of(arguments[0])
    if origin in (types.UnionType, typing.Union):
        present = tuple(part for part in arguments if part is not type(None))
        optional = len(present) < len(arguments)
        if len(present) == 1:
            return shape_of(present[0])._replace(optional=optional)
        entities = all(shape_of(part).is_a(Entity) for part in present)
        return Shape(Entity if entities else None, (), optional, present)
    if origin is typing.Literal:
        kinds = set(map(type, arguments))
        return Shape(kinds.pop(), literals=arguments) if len(kinds) == 1 else Shape()
    kind = origin or hint
    is_concrete = isinstance(kind, type) and kind.__module__ not in ("typing", "collections.abc")
    return Shape(kind, arguments) if is_concrete and kind is not object else Shape()


def declared(kind: type) -> list[str]:
    """The fields that a class and its bases annotate."""
    return [name for base in reversed(kind.__mro__) for name in hints.written_on(base) if _own(base, name)]


def _own(base: type, name: str) -> bool:
    return "ClassVar" not in str(hints.written_on(base)[name])


def field_hint(kind: type, hint: Any, name: str) -> Any:
    """The type of a field in an object of this class, whose own annotation may give type arguments."""
    owner, written = _declaration(kind, name)
    if owner is None:
        return Any
    shape = shape_of(hint)
    start = shape.kind if shape.kind is not None and issubclass(shape.kind, owner) else kind
    return _bound(written, _bindings(start, shape.arguments if start is shape.kind else (), owner))


@functools.lru_cache(maxsize=4096)
def _declaration(kind: Any, name: str) -> tuple[type | None, Any]:
    for base in kind.__mro__:
        member, written = vars(base).get(name), hints.written_on(base)
        if isinstance(member, property):
            written = {name: getattr(member.fget, "__annotations__", {}).get("return", Any)}
        if name in written:
            return base, hints.evaluate(written[name], hints.names_in(base))
    return None, Any


def argument_of(kind: type, hint: Any, generic: type) -> Any:
    """What the one type variable of a generic base stands for, as `Trick` does in `Hand[Trick]`."""
    shape = shape_of(hint)
    start = shape.kind if shape.kind is not None and issubclass(shape.kind, generic) else kind
    return next(iter(_bindings(start, shape.arguments if start is shape.kind else (), generic).values()), Any)


def _bindings(kind: Any, arguments: tuple[Any, ...], owner: type) -> dict[Any, Any]:
    bindings = dict(zip(getattr(kind, "__parameters__", ()), arguments, strict=False))
    for base in () if kind is owner else vars(kind).get("__orig_bases__", kind.__bases__):
        origin = typing.get_origin(base) or base
        if isinstance(origin, type) and issubclass(origin, owner):
            return _bindings(origin, tuple(_bound(part, bindings) for part in typing.get_args(base)), owner)
    return bindings


def _bound(hint: Any, bindings: dict[Any, Any]) -> Any:
    if isinstance(hint, typing.TypeVar):
        return bindings.get(hint, Any)
    if typing.get_origin(hint) and (variables := getattr(hint, "__parameters__", ())):
        return hint[tuple(bindings.get(variable, Any) for variable in variables)]
    return hint


def hint_from(value: Any) -> Any:
    """For a field that has no annotation, a type from what it holds."""
    if isinstance(value, Player):
        return Player
    if isinstance(value, list | set) and value:
        container: Any = type(value)
        parts = {hint_from(part) for part in value}
        return container[parts.pop() if len(parts) == 1 else Any] if container in (list, set) else Any
    return type(value) if isinstance(value, int | float | str | enum.Enum | Node) else Any


def is_complete(hint: Any) -> bool:
    """Whether a hint leaves nothing open, and can be understood outside its own module."""
    if typing.get_origin(hint) is typing.Literal:
        return True
    if hint is Any or isinstance(hint, str | typing.ForwardRef):
        return False
    return all(map(is_complete, typing.get_args(hint)))
