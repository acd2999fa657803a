"""Values that exist only while compiling, and the frames in which names are looked up."""

from __future__ import annotations

import types
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from feltwork.native.generics import Bindings
from feltwork.native.ir import Value
from feltwork.native.problems import Unsupported
from feltwork.native.source import Definition
from feltwork.native.types import STATIC, Tuple, Type

if TYPE_CHECKING:
    from feltwork.native.front.flow import Label

Consumer = Callable[[Value], None]
"""Compiles what is done with one item of an iteration."""


@dataclass(eq=False)
class Frame:
    """One activation of a function or comprehension, within the function being compiled."""

    function: types.FunctionType
    """Whose globals and closure apply. For a lambda or a comprehension, the function around it."""
    local_names: set[str]
    parent: Frame | None
    path: tuple[Hashable, ...]
    """The chain of inlined calls that led here. It is the same each time the function is checked."""
    is_authors: bool
    bindings: Bindings = field(default_factory=dict)
    volatile: set[str] = field(default_factory=set)
    looping: set[str] = field(default_factory=set)
    """The names that the innermost open loop assigns."""
    receiver: Value | None = None
    result: Type | None = None
    on_return: Label | None = None
    on_break: Label | None = None
    on_continue: Label | None = None
    on_yield: Consumer | None = None
    catching: tuple[Any, ...] = ()
    """The exception classes that the open `try` statements of this frame catch."""
    handling: Value | None = None
    """The status that the innermost open `except` caught."""

    @property
    def trusted(self) -> bool:
        is_marked = self.function.__globals__.get("TRUSTED") or hasattr(self.function, "is_unchecked")
        return not self.is_authors and bool(is_marked)


class Static(Value):
    type = STATIC


@dataclass(eq=False)
class Known(Static):
    """A Python function, class or module."""

    value: Any


@dataclass(eq=False)
class Closure(Static):
    """A lambda or a nested function."""

    definition: Definition
    frame: Frame
    defaults: dict[str, Value]


@dataclass(eq=False)
class Method(Static):
    """A method of a value. With `after`, as `super()` in that class finds it."""

    receiver: Value
    name: str
    after: type | None = None


@dataclass(eq=False)
class Partial(Static):
    """A function with its first argument."""

    function: Any
    first: Value


@dataclass(eq=False)
class Super(Static):
    receiver: Value
    after: type


@dataclass(eq=False)
class ClassOf(Static):
    """`type(value)`, where that is decided at run time."""

    value: Value


@dataclass(eq=False)
class Keywords(Static):
    """What `**keywords` received."""

    values: dict[str, Value]


@dataclass(eq=False)
class Generator(Static):
    """Not yet running. Whoever consumes it has it compiled in place, around the body of their loop."""

    run: Callable[[Consumer], None]
    loops: int
    """How many loops were open where it was made."""
    view_of: Value | None = None
    """The dict, if this is its keys, values or items. Those have a length, and can be used again."""


@dataclass(eq=False)
class Slice(Static):
    """`start:stop:step`."""

    bounds: list[Value]


@dataclass(eq=False)
class Caught(Static):
    """The `error` of `except ... as error`."""

    status: Value


def is_static(type_: Type) -> bool:
    return type_ is STATIC or (isinstance(type_, Tuple) and any(map(is_static, type_.items)))


def cannot_store() -> Unsupported:
    advice = "store a list, an enum, or an object with a method"
    return Unsupported("a function, class or generator cannot be stored", advice)
