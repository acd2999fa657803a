"""The types of the language, and which of them fit into which."""

from __future__ import annotations

import enum
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from feltwork.native.problems import Unsupported

LARGEST_TUPLE = 500
"""In parts, however they nest. `(pair, pair)` again and again would soon outgrow any memory."""


class Origin(NamedTuple):
    """Where the checker guessed a container's type, so that it can go back and guess wider."""

    owner: Hashable
    """The function to check again, or None for the whole program."""
    key: Hashable

    def within(self, step: Hashable) -> Origin:
        return Origin(self.owner, (self.key, step))


class Type:
    __slots__ = ()


class Basic(Type):
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


INT, BOOL, FLOAT, STR, NONE = Basic("int"), Basic("bool"), Basic("float"), Basic("str"), Basic("None")
TEXT = Basic("text built during play")
"""A string that is only for people to read, such as an f-string. Compiled code never builds it.

Its one word points to a fixed string that is the same up to the first space, or is null if none is known.
"""
TRUTH = Basic("a mix of types from `and` or `or`")
"""What `cards and cards[0].is_red` gives: a list or a bool, of which only the truth is kept."""
NEVER = Basic("nothing")
"""The type of the items of a container into which nothing has been put."""
STATIC = Basic("a function, class or generator")
"""The type of what exists only while compiling."""
UNKNOWN = Basic("an unknown type")
"""A type argument that a downcast could not recover."""


@dataclass(frozen=True, slots=True, repr=False)
class Enum(Type):
    cls: type[enum.Enum]

    def __repr__(self) -> str:
        return self.cls.__name__


@dataclass(frozen=True, slots=True, repr=False)
class Optional(Type):
    inner: Type

    def __repr__(self) -> str:
        return f"{self.inner} | None"


@dataclass(frozen=True, slots=True, repr=False)
class Tuple(Type):
    """A tuple of known length, held by value. `cls` is its NamedTuple class, if it has one."""

    items: tuple[Type, ...]
    cls: type | None = None
    size: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", sum(map(size_of, self.items)))
        if self.size > LARGEST_TUPLE:
            reason = f"a tuple of different kinds of thing has more than {LARGEST_TUPLE} parts in all"
            raise Unsupported(reason, "use lists, or frozen dataclasses")

    def __repr__(self) -> str:
        return self.cls.__name__ if self.cls else f"tuple[{', '.join(map(repr, self.items)) or '()'}]"


@dataclass(frozen=True, slots=True, repr=False)
class Mixed(Type):
    """One of several kinds of thing that have no common type, such as a card or a word."""

    kinds: tuple[Type, ...]
    """In the order of `lattice.kind_of`."""

    @property
    def held(self) -> Tuple:
        """It has a place for each kind, and all but one are None."""
        return Tuple(tuple(map(Optional, self.kinds)))

    def __repr__(self) -> str:
        return " | ".join(map(repr, self.kinds))


@dataclass(frozen=True, slots=True, repr=False)
class List(Type):
    """A list or, if frozen, a tuple of any length."""

    item: Type
    frozen: bool = False
    origin: Origin | None = field(default=None, compare=False)
    narrower: bool = False
    """Whether the list itself may be one of a narrower item. It can then be read, but not stored into."""

    def __repr__(self) -> str:
        if self.narrower:
            return f"a list of some kind of {self.item}"
        return f"tuple[{self.item}, ...]" if self.frozen else f"list[{self.item}]"


@dataclass(frozen=True, slots=True, repr=False)
class Object(Type):
    """A reference to an instance of `cls` or of a subclass. Dicts and sets are classes of the library."""

    cls: type
    arguments: tuple[Type, ...] = ()
    origin: Origin | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        name = getattr(self.cls, "stands_for", self.cls).__name__
        return f"{name}[{', '.join(map(repr, self.arguments))}]" if self.arguments else name


@dataclass(frozen=True, slots=True, repr=False)
class Port(Type):
    """An object in another program's memory, reached only through the methods of a Protocol."""

    cls: type

    def __repr__(self) -> str:
        return self.cls.__name__


def size_of(type_: Type) -> int:
    """About how many `components` it has, without visiting them all."""
    if isinstance(type_, Basic):
        return 1
    if isinstance(type_, Tuple):
        return 1 + type_.size
    if isinstance(type_, Object):
        return 1 + sum(map(size_of, type_.arguments))
    if isinstance(type_, List):
        return 1 + size_of(type_.item)
    if isinstance(type_, Mixed):
        return size_of(type_.held)
    return size_of(type_.inner) if isinstance(type_, Optional) else 1


def optional(inner: Type) -> Type:
    if inner is NEVER:
        return NONE
    return inner if inner in (NONE, TRUTH) or isinstance(inner, Optional) else Optional(inner)


def mixture(kinds: Sequence[Type]) -> Type:
    return Mixed(tuple(kinds)) if len(kinds) > 1 else kinds[0] if kinds else NEVER


def present(type_: Type) -> Type:
    """The type without None."""
    return type_.inner if isinstance(type_, Optional) else NEVER if type_ is NONE else type_


def is_reference(type_: Type) -> bool:
    """Whether a value is one pointer, which may then be null for None."""
    inner = type_.inner if isinstance(type_, Optional) else type_
    return inner is STR or isinstance(inner, List | Object | Port)


def underlying(type_: Type) -> Type:
    """What a value acts as in arithmetic and comparisons: a bool or an IntEnum is an int."""
    if isinstance(type_, Enum):
        return INT if issubclass(type_.cls, int) else STR if issubclass(type_.cls, str) else type_
    return INT if type_ is BOOL else type_


def origin_of(type_: Type) -> Origin | None:
    return type_.origin if isinstance(type_, List | Object) else None


def with_parts(type_: Type, change: Callable[[Type], Type]) -> Type:
    """The same kind of type, with `change` applied to each type directly inside it."""
    match type_:
        case Optional(inner):
            return Optional(change(inner))
        case Tuple(items, cls):
            return Tuple(tuple(map(change, items)), cls)
        case Mixed(kinds):
            return Mixed(tuple(map(change, kinds)))
        case List(item):
            return replace(type_, item=change(item))
        case Object(_, arguments) if arguments:
            return replace(type_, arguments=tuple(map(change, arguments)))
    return type_


def components(type_: Type) -> Iterable[Type]:
    """The type and all the types inside it."""
    yield type_
    inside: tuple[Type, ...] = ()
    match type_:
        case Optional(inner) | List(inner):
            inside = (inner,)
        case Tuple(items) | Object(_, items) | Mixed(items):
            inside = items
    for part in inside:
        yield from components(part)
