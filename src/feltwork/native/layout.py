"""Where things lie: the words that make up a value, and the offset of each field."""

from __future__ import annotations

import enum
import functools
from collections.abc import Container, Sequence
from typing import Any, Literal, TypeVar

from feltwork.native import context as at
from feltwork.native.ir import Pin
from feltwork.native.problems import Unsupported
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    TEXT,
    TRUTH,
    Enum,
    List,
    Mixed,
    Object,
    Optional,
    Port,
    Tuple,
    Type,
    is_reference,
)
from feltwork.native.world import Field, World, class_order

S = TypeVar("S", bound=Sequence[Any])

_CACHE_LINE = 64

Kind = Literal["i64", "i1", "double", "ptr"]
"""What a word holds, in LLVM's terms. In memory, each takes 8 bytes."""


@functools.lru_cache(maxsize=4096)
def words(type_: Type) -> tuple[Kind, ...]:
    """A tuple is its items side by side. None is a null pointer, or else a flag in front that is false."""
    if is_reference(type_) or type_ is TEXT:
        return ("ptr",)
    if type_ is INT or isinstance(type_, Enum):
        return ("i64",)
    if isinstance(type_, Optional):
        return ("i1", *words(type_.inner))
    if isinstance(type_, Mixed):
        return words(type_.held)
    if isinstance(type_, Tuple):
        return tuple(kind for item in type_.items for kind in words(item))
    return ("i1",) if type_ in (BOOL, TRUTH) else ("double",) if type_ is FLOAT else ()


@functools.lru_cache(maxsize=256)
def member_numbers(cls: type[enum.Enum]) -> dict[enum.Enum, int]:
    """The word for each member."""
    return {member: number for number, member in enumerate(cls)}


def split_words(value: S, type_: Tuple) -> list[S]:
    """The words of each of a tuple's items."""
    parts: list[Any] = []
    start = 0
    for item in type_.items:
        parts.append(value[start : start + len(words(item))])
        start += len(words(item))
    return parts


def list_header(item: Type) -> int:
    kinds = words(item)
    if len(kinds) > at.WIDEST_ITEM:
        raise Unsupported(f"{item} is too large to be a list's item", "use a frozen dataclass")
    pointers = sum(1 << place for place, kind in enumerate(kinds) if kind == "ptr")
    return at.LIST_TAG | len(kinds) << 8 | pointers << 16


class Layout:
    """The layout of every live class. Only fields that the program touches take up room."""

    def __init__(
        self, world: World, needed: Container[object] | None = None, pins: Sequence[Pin] = ()
    ) -> None:
        """If the `needed` fields are given, no other takes up room. The first of any pins is the root's."""
        self.world = world
        self.numbers = {cls: number for number, cls in enumerate(sorted(world.instances, key=class_order))}
        self.fields = {
            cls: [field for field in world.fields_of(cls) if needed is None or field in needed]
            for cls in self.numbers
        }
        self.offsets: dict[Field, int] = {}
        """In words from the header."""
        self.widths: dict[Field, int] = {}
        self.flagged: set[Field] = set()
        """Fields that may be unset. The word after such a field says whether it is set."""
        self.sizes = dict.fromkeys(self.numbers, 1)
        holders: dict[Field, list[type]] = {}
        for cls, fields in self.fields.items():
            for field in fields:
                holders.setdefault(field, []).append(cls)
        # A field has one offset in all its classes. The most widely shared come first, so few gaps are left.
        for field, classes in sorted(holders.items(), key=lambda entry: -len(entry[1])):
            self._place(field, classes)
        self.strings = {"": 0}
        """Those that code names lie in a row, so that LLVM can compare them: bytes from the empty one."""
        self.pins: dict[Pin, int] = {}
        """These and the next two are in bytes from the context."""
        own_end = self._pin([pin for pin in pins if not pin.is_state], at.CONTEXT_SIZE)
        self.heap = own_end + -own_end % _CACHE_LINE
        self.pinned_end = self._pin([pin for pin in pins if pin.is_state], self.heap)

    def _pin(self, pins: list[Pin], offset: int) -> int:
        for pin in pins:
            assert isinstance(pin.type, List | Object)
            self.pins[pin], is_bare = offset, isinstance(pin.type, Object) or pin.room is not None
            offset += self.size_of(pin.type, 0 if is_bare else len(pin.value)) * at.WORD
        return offset

    def place_string(self, text: str) -> int:
        if text not in self.strings:
            last, offset = next(reversed(self.strings.items()))
            self.strings[text] = offset + self.size_of_string(last) * at.WORD
        return self.strings[text]

    def size_of_string(self, text: str) -> int:
        """In words: a list's header, the answer of each tabulated function, and its characters."""
        return at.LIST_SIZE // at.WORD + len(self.world.tabulated) + len(text)

    def size_of(self, type_: List | Object, capacity: int) -> int:
        """In words."""
        if isinstance(type_, Object):
            return self.sizes[type_.cls]
        return at.LIST_SIZE // at.WORD + capacity * len(words(type_.item))

    def _place(self, field: Field, classes: list[type]) -> None:
        self.widths[field] = (
            0 if field.text_stored_at is not False else max(len(words(each)) for each in field.types)
        )
        if field.may_be_unset or any(self._may_lack(cls, field) for cls in classes):
            self.flagged.add(field)
        self.offsets[field] = max(self.sizes[cls] for cls in classes)
        for cls in classes:
            self.sizes[cls] = self.offsets[field] + self.widths[field] + (field in self.flagged)

    def _may_lack(self, cls: type, field: Field) -> bool:
        if (
            any(isinstance(type_, Port) for type_ in field.types)
            or class_default(cls, field.name) is not ABSENT
        ):
            return False
        constructions = (certain for type_, certain in self.world.constructed.items() if type_.cls is cls)
        return any(not hasattr(instance, field.name) for instance in self.world.instances[cls]) or any(
            certain is not None and field.name not in certain for certain in constructions
        )


ABSENT = object()


def class_default(cls: type, name: str) -> object:
    value = getattr(cls, name, ABSENT)
    return ABSENT if type(value).__name__ == "member_descriptor" else value
