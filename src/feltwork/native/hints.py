"""From Python's annotations to the language's types."""

from __future__ import annotations

import builtins
import collections
import contextlib
import enum
import functools
import inspect
import os
import sys
import types
import typing
from collections.abc import Callable
from typing import Any

from feltwork.native import generics, lattice, source
from feltwork.native.library.counting import Counter, DefaultDict
from feltwork.native.library.mappings import Dict
from feltwork.native.library.ranges import Range
from feltwork.native.library.sets import FrozenSet, Set
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    STR,
    UNKNOWN,
    Enum,
    List,
    Object,
    Tuple,
    Type,
    present,
)

RANGE = Tuple((INT, INT, INT), Range)
SIMPLE: dict[Any, Type] = {int: INT, bool: BOOL, float: FLOAT, str: STR, type(None): NONE, range: RANGE}
CONTAINERS: dict[Any, type] = {
    dict: Dict,
    set: Set,
    frozenset: FrozenSet,
    collections.Counter: Counter,
    collections.defaultdict: DefaultDict,
}
_HEAP_TYPE = 1 << 9
_HOOKS = ("__getattr__", "__getattribute__", "__new__", "__del__")
T = typing.TypeVar("T")


def _per_class(function: Callable[[type], T]) -> Callable[[type], T]:
    """`functools.cache`, whose own signature does not allow for classes as arguments."""
    return functools.cache(function)


class Names(dict[str, Any]):
    """The names that an annotation may use: a module's, and those it imports only for type checkers."""

    def __init__(self, module: dict[str, Any], local: dict[str, Any] | None = None) -> None:
        super().__init__(local or {})
        self.module = module

    def __missing__(self, name: str) -> Any:
        if name in self.module:
            return self.module[name]
        if hasattr(builtins, name):
            return getattr(builtins, name)
        return source.imports_for_checkers(self.module)[name]


def namespace_of(module: str) -> Names:
    return Names(getattr(sys.modules.get(module), "__dict__", {}))


@functools.cache
def written_on(cls: type) -> dict[str, Any]:
    """A class's own annotations, as they were written."""
    if sys.version_info >= (3, 14):
        import annotationlib

        return annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)
    return inspect.get_annotations(cls)


def names_in(cls: type) -> Names:
    local = {name: member for name, member in vars(cls).items() if isinstance(member, type)}
    local.update({variable.__name__: variable for variable in getattr(cls, "__type_params__", ())})
    return Names(namespace_of(cls.__module__).module, {cls.__name__: cls, **local})


@functools.lru_cache(maxsize=4096)
def _compiled(text: str) -> types.CodeType:
    return compile(text, "<annotation>", "eval")


def evaluate(annotation: Any, names: Names) -> Any:
    """What an annotation means, or `Any` if it cannot be worked out."""
    while isinstance(annotation, str | typing.ForwardRef):
        text = annotation if isinstance(annotation, str) else annotation.__forward_arg__
        annotation = Any
        with contextlib.suppress(Exception):
            annotation = eval(_compiled(text), {}, names)
    return annotation


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields")


@functools.cache
def is_foreign(module: str) -> bool:
    """Whether a module is one of Python's own, rather than an author's with the same name."""
    package = module.partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None)
    return package in sys.stdlib_module_names and (
        file is None or file.startswith(os.path.dirname(os.__file__))
    )


@_per_class
def is_plain_class(cls: type) -> bool:
    """Whether instances are bags of fields, with nothing of them written in C or hidden behind hooks."""
    for base in cls.__mro__[:-1]:
        foreign = not base.__flags__ & _HEAP_TYPE or is_foreign(base.__module__)
        if foreign and base.__module__ not in ("typing", "abc", "collections.abc"):
            return False
    return not any(hook in vars(base) for base in cls.__mro__[:-1] for hook in _HOOKS)


def resolve(annotation: Any, names: Names, bindings: generics.Bindings) -> Type | None:
    """The one type that an annotation stands for. None if it allows many, as `Sequence[int]` or `Any` do."""
    annotation = evaluate(annotation, names)
    kind, written = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if annotation is None:
        return NONE
    if isinstance(annotation, typing.TypeVar) or annotation is typing.Self:
        return bindings.get(annotation)
    if kind in (typing.Annotated, typing.Final, typing.ClassVar):
        return resolve(written[0], names, bindings) if written else None
    if kind is typing.Literal:
        return lattice.join_all(SIMPLE.get(type(value)) or Enum(type(value)) for value in written)
    if not isinstance(kind, type) and kind is not typing.Union:
        alias = getattr(annotation, "__supertype__", None) or getattr(annotation, "__value__", None)
        return alias and resolve(alias, names, bindings)
    arguments = [resolve(argument, names, bindings) for argument in written if argument is not ...]
    known = tuple(filter(None, arguments))
    complete = len(known) == len(arguments)
    if kind in (typing.Union, types.UnionType):
        return lattice.join_all(known) if complete else None
    if kind in (list, tuple, *CONTAINERS):
        if not complete or annotation is kind:
            return None
        if kind in CONTAINERS:
            return Object(CONTAINERS[kind], known)
        return Tuple(known) if kind is tuple and ... not in written else List(known[0], frozen=kind is tuple)
    return SIMPLE.get(kind) or _class_type(typing.cast(type, kind), arguments)


def _class_type(cls: type, given: list[Type | None]) -> Type | None:
    if issubclass(cls, enum.Enum):
        return None if issubclass(cls, enum.Flag) or not len(cls) else Enum(cls)
    if is_named_tuple(cls):
        return _named_tuple_type(cls)
    abstract = cls in (Any, object) or cls.__module__ == "collections.abc" or vars(cls).get("_is_protocol")
    if abstract or not is_plain_class(cls):
        return None
    variables = generics.parameters(cls)
    given = given or [None] * len(variables)
    arguments = tuple(
        one or generics.bound_of(each, UNKNOWN) for one, each in zip(given, variables, strict=False)
    )
    return None if UNKNOWN in arguments else Object(cls, arguments)


_being_resolved: set[type] = set()


def tuple_fields(cls: type) -> list[Type | None]:
    """The declared type of each field of a NamedTuple."""
    declaring = next(base for base in cls.__mro__ if "_fields" in vars(base))
    return [
        resolve(written_on(declaring).get(name, Any), names_in(declaring), {})
        for name in vars(declaring)["_fields"]
    ]


@_per_class
def _named_tuple_type(cls: type) -> Type | None:
    if cls in _being_resolved:
        return None
    _being_resolved.add(cls)
    try:
        items = tuple_fields(cls)
    finally:
        _being_resolved.remove(cls)
    return None if None in items else Tuple(tuple(filter(None, items)), cls)


def match(annotation: Any, actual: Type, found: generics.Bindings) -> None:
    """Add what the type variables in an evaluated annotation must be, for it to describe `actual`."""
    kind, written = typing.get_origin(annotation), typing.get_args(annotation)
    if isinstance(annotation, typing.TypeVar):
        found[annotation] = lattice.join(found.get(annotation, NEVER), actual) or actual
    elif kind in (typing.Union, types.UnionType):
        for member in written:
            match(member, present(actual), found)
    elif kind in (list, tuple) and isinstance(actual, List):
        match(written[0], actual.item, found)
    elif kind is tuple and isinstance(actual, Tuple):
        for index, item in enumerate(actual.items):
            match(written[0 if ... in written else min(index, len(written) - 1)], item, found)
    elif isinstance(actual, Object) and CONTAINERS.get(kind, kind) is actual.cls:
        for part, argument in zip(written, actual.arguments, strict=False):
            match(part, argument, found)
