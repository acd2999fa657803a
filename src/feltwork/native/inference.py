"""The types of live Python values, for constants and for fields that have no usable annotation."""

from __future__ import annotations

import dataclasses
import enum
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from feltwork.native import hints
from feltwork.native.generics import Bindings, bound_of, parameters
from feltwork.native.guesses import Guesses
from feltwork.native.hints import CONTAINERS, SIMPLE
from feltwork.native.lattice import join, mix
from feltwork.native.library.counting import FACTORIES
from feltwork.native.problems import Unsupported
from feltwork.native.types import (
    FLOAT,
    INT,
    NEVER,
    STR,
    Enum,
    List,
    Mixed,
    Object,
    Origin,
    Tuple,
    Type,
    underlying,
)

LONGEST_BY_VALUE = 4
"""A longer tuple whose items are alike is held by reference."""
_DEEPEST = 16

INSTEAD = {
    "deque": "use a list",
    "ndarray": "use a list or a Grid",
    "function": "store an enum, or an object with a method",
    "method": "store an enum, or an object with a method",
    "builtin_function_or_method": "store an enum, or an object with a method",
    "type": "store an enum, or an object with a method",
    "mappingproxy": "declare a typed field for the column",
    "Random": "use a Die, a Deck or self.at_random(), so that games replay",
}


def infer(
    values: Sequence[Any], origin: Origin | None, guesses: Guesses, depth: int = 0, mixing: bool = False
) -> Type:
    """One type for all these values. Containers get an origin, if one is given, so they can be widened."""
    if origin in guesses and origin is not None:
        return guesses[origin]
    if depth > _DEEPEST:
        raise Unsupported("a value is nested too deeply", "annotate its type")
    by_class: dict[type, list[Any]] = {}
    # Tables that share their parts would otherwise multiply at each level.
    for value in {id(value): value for value in values}.values():
        by_class.setdefault(type(value), []).append(value)
    found: Type = NEVER
    for cls, alike in by_class.items():
        type_ = _Inference(origin and origin.within(cls), guesses, depth + 1).of_class(cls, alike)
        joined = (mix if mixing else join)(found, type_)
        if joined is None:
            raise Unsupported(
                f"{found} and {type_} are mixed", "keep to one type, or use a common base class"
            )
        found = joined
    return found


def in_places(value: Any, type_: Mixed) -> tuple[Any, ...]:
    """A value as it is held: in the place for its kind, with None in the others."""

    def suits(kind: Type) -> bool:
        acting = underlying(kind)
        if isinstance(acting, Enum | Object):
            return issubclass(type(value), acting.cls)
        return isinstance(value, str if acting is STR else (int, float) if acting in (INT, FLOAT) else tuple)

    return tuple(value if suits(kind) else None for kind in type_.kinds)


def _blank_of(mapping: defaultdict[Any, Any]) -> Any:
    if mapping.default_factory not in FACTORIES:
        raise Unsupported(
            "this defaultdict's factory does not compile", "use int, float, bool, list, set or dict"
        )
    return mapping.default_factory()


@dataclasses.dataclass
class _Inference:
    origin: Origin | None
    guesses: Guesses
    depth: int

    def _parts(self, step: Any, values: Sequence[Any], mixing: bool = False) -> Type:
        return infer(values, self.origin and self.origin.within(step), self.guesses, self.depth, mixing)

    def of_class(self, cls: type, values: list[Any]) -> Type:
        if self.origin is not None and cls in (list, dict, set, Counter, defaultdict):
            self.origin = self.guesses.home_of(values, self.origin)
        if self.origin is not None and self.origin in self.guesses:
            return self.guesses[self.origin]
        if cls in SIMPLE:
            return SIMPLE[cls]
        if issubclass(cls, enum.Enum) and not issubclass(cls, enum.Flag):
            return Enum(cls)
        if cls is list:
            items = [item for value in values for item in value]
            return self.guesses.reconciled(
                values, List(self._parts(0, items, mixing=True), origin=self.origin)
            )
        if cls in CONTAINERS:
            arguments = [self._parts(0, [key for value in values for key in value])]
            if cls in (dict, defaultdict):
                entries = [entry for value in values for entry in value.values()]
                entries += [_blank_of(value) for value in values if cls is defaultdict]
                arguments.append(self._parts(1, entries))
            return self.guesses.reconciled(values, Object(CONTAINERS[cls], tuple(arguments), self.origin))
        if cls is tuple:
            return self._tuple(values)
        if hints.is_named_tuple(cls):
            return hints.resolve(cls, hints.names_in(cls), {}) or Tuple(self._columns(values), cls)
        if issubclass(cls, enum.Flag):
            raise Unsupported(
                f"{cls.__name__} is a Flag, which does not compile", "use a set of an enum's members"
            )
        if not hints.is_plain_class(cls):
            raise Unsupported(
                f"a {cls.__name__} cannot be used in compiled code", INSTEAD.get(cls.__name__, "")
            )
        return Object(cls, self._arguments(cls, values), self.origin)

    def _columns(self, values: list[Any]) -> tuple[Type, ...]:
        return tuple(self._parts(index, column) for index, column in enumerate(zip(*values, strict=True)))

    def _tuple(self, values: list[Any]) -> Type:
        lengths = set(map(len, values))
        if len(lengths) > 1 or max(lengths) > LONGEST_BY_VALUE:
            try:
                return List(self._parts(-1, [item for value in values for item in value]), frozen=True)
            except Unsupported:
                if len(lengths) > 1:
                    raise
        return Tuple(self._columns(values))

    def _arguments(self, cls: type, values: list[Any]) -> tuple[Type, ...]:
        """Recover a generic class's arguments from what its fields hold."""
        if not parameters(cls):
            return ()
        found: Bindings = {}
        for base in cls.__mro__:
            for name, written in hints.written_on(base).items() if parameters(base) else ():
                meaning = hints.evaluate(written, hints.names_in(base))
                if {meaning, *getattr(meaning, "__parameters__", ())} & set(parameters(cls)):
                    held = [getattr(value, name) for value in values if hasattr(value, name)]
                    hints.match(meaning, self._parts(name, held), found)
        return tuple(found.get(each) or bound_of(each, NEVER) for each in parameters(cls))
