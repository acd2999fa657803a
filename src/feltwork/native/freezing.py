"""Freezing: copying a graph of Python objects into flat memory, checking each value against its type."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Container, Iterable
from typing import Any

from feltwork.native import context as at
from feltwork.native.generics import descend, stored_parameters
from feltwork.native.hints import CONTAINERS, RANGE
from feltwork.native.inference import in_places
from feltwork.native.ir import Pin
from feltwork.native.layout import ABSENT, Layout, class_default, list_header, member_numbers, words
from feltwork.native.memory import GrowingRegion, Region, float_bits, write
from feltwork.native.problems import Unsupported
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    STR,
    TEXT,
    UNKNOWN,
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
from feltwork.native.world import Field

Placed = tuple[int, Any, Type]
"""An address, and what lies there."""

_SPARE_ITEMS = 4
_MOST_SHAPE_WORDS = 1 << 17


class Mismatch(Unsupported):
    def __init__(self, value: Any, type_: Type) -> None:
        shown = f"a {type(value).__name__}" if not isinstance(value, int | float | None) else repr(value)
        super().__init__(f"holds {shown} where {type_} is declared", "change the annotation or the value")


class Freezer:
    """Freezes into one region. Whatever is `shared` goes to the freezer of constants instead."""

    def __init__(
        self,
        layout: Layout,
        region: Region,
        constants: Constants,
        shared: Container[int] = (),
        ports: Callable[[type], int] = lambda protocol: 0,
        stand_ins: dict[int, Any] | None = None,
    ) -> None:
        """Freezers that share `stand_ins` freeze each dict and set by way of the very same objects."""
        self.layout, self.region, self.constants = layout, region, constants
        self.shared, self.ports = shared, ports
        self.flags = 0
        self.origins: dict[int, tuple[Any, Type]] = {}
        """What lies at each address."""
        self._stand_ins = {} if stand_ins is None else stand_ins
        self._pinned: dict[int, Pin] = {}
        self._placed: dict[Any, Placed] = {}
        self._waiting: deque[tuple[Any, Field | None]] = deque()
        self._field: Field | None = None

    def freeze(self, value: Any, type_: Type) -> list[int]:
        """The words of a value, with everything that it refers to written."""
        try:
            frozen = self.words(value, type_)
            self.drain()
            self.constants.drain()
        except Mismatch as problem:
            field = self._field or self.constants._field
            holder = f"{field.owner.__name__}.{field.name}" if field else "a constant"
            problem.reason = f"{holder} {problem.reason}"
            problem.site = (field and field.first_read) or None
            raise
        return frozen

    def words(self, value: Any, type_: Type) -> list[int]:
        if type_ is INT and isinstance(value, int) and -(1 << 63) <= value < 1 << 63:
            return [int(value)]
        if type_ is BOOL and isinstance(value, bool):
            return [value]
        if type_ is FLOAT and (
            isinstance(value, float) or (isinstance(value, int) and abs(value) <= 1 << 53)
        ):
            return [float_bits(value)]
        if type_ is STR and isinstance(value, str):
            return [self.constants.string(str.__str__(value))]
        if type_ is TEXT:
            return [self.constants.string(value) if type(value) is str else 0]
        if type_ is NONE and value is None:
            return []
        match type_:
            case Optional(inner):
                if value is None:
                    return [0] * len(words(type_))
                return self.words(value, inner) if is_reference(inner) else [1, *self.words(value, inner)]
            case Mixed() if any(each is not None for each in in_places(value, type_)):
                return self.words(in_places(value, type_), type_.held)
            case Enum(cls) if isinstance(value, cls):
                return [member_numbers(cls)[value]]
            case Tuple() if type_ == RANGE and isinstance(value, range):
                return [
                    word for part in (value.start, value.stop, value.step) for word in self.words(part, INT)
                ]
            case Tuple(items, cls) if (
                isinstance(value, tuple) and len(value) == len(items) and cls in (None, type(value))
            ):
                return [
                    word for part, item in zip(value, items, strict=True) for word in self.words(part, item)
                ]
            case List(_, frozen) if isinstance(value, tuple) if frozen else type(value) is list:
                return [self._address(value, type_)]
            case Object(cls):
                actual = CONTAINERS.get(type(value), type(value))
                if issubclass(actual, cls) and actual in self.layout.numbers:
                    return [self._address(value, descend(type_, actual))]
        raise Mismatch(value, type_)

    def _address(self, value: Any, type_: List | Object) -> int:
        if id(value) in self.shared:
            self.constants._field = self._field
            return self.constants._address(value, type_)
        key = _key(value, type_)
        if key not in self._placed:
            size = self.layout.size_of(type_, self._capacity(value) if isinstance(type_, List) else 0)
            self._place(value, type_, self.region.allocate(size))
        address, _, before = self._placed[key]
        if before != type_ and not _says_less(type_, before):
            if not _says_less(before, type_):
                raise Mismatch(value, type_)
            self._place(value, type_, address)
        return address

    def _place(self, value: Any, type_: Type, address: int) -> None:
        key = _key(value, type_)
        self._placed[key], self.origins[address] = (address, value, type_), (value, type_)
        self._waiting.append((key, self._field))

    def pin(self, pin: Pin, address: int) -> None:
        """Before anything is frozen, settle where something goes."""
        self._pinned[address] = pin
        self._place(pin.value, pin.type, address)

    def lend(self, values: Iterable[object]) -> list[Placed]:
        return [(self.freeze(each, Object(type(each)))[0], each, Object(type(each))) for each in values]

    def borrow(self, loans: Iterable[Placed]) -> None:
        """Refer to another freezer's copies of these objects, and make none."""
        self._placed.update({id(loan[1]): loan for loan in loans})

    def _capacity(self, items: Any) -> int:
        is_fixed = isinstance(items, tuple) or self.flags
        return len(items) + (0 if is_fixed else _SPARE_ITEMS)

    def _as_library_object(self, value: Any) -> Any:
        """The library's dict and set are Python too, so they can build their own tables."""
        if type(value) in CONTAINERS and id(value) not in self._stand_ins:
            self._stand_ins[id(value)] = CONTAINERS[type(value)](value)
        return self._stand_ins.get(id(value), value)

    def drain(self) -> None:
        while self._waiting:
            key, self._field = self._waiting.popleft()
            address, value, type_ = self._placed[key]
            if isinstance(type_, Object):
                write(address, self.object_words(self._as_library_object(value), type_))
            elif isinstance(type_, List):
                self._write_list(address, value, type_.item)

    def _write_list(self, address: int, items: Any, item: Type) -> None:
        header, pin = list_header(item) | self.flags, self._pinned.get(address)
        capacity, holder = len(items) if pin else self._capacity(items), address
        if pin and pin.room is not None:
            capacity = pin.room
            holder = self.region.allocate(at.LIST_SIZE // at.WORD + capacity * len(words(item)))
            write(address, [header | at.DETACHED_BIT, len(items), capacity, holder + at.LIST_SIZE])
        cells = [word for each in items for word in self.words(each, item)]
        write(holder, [header, len(items), capacity, holder + at.LIST_SIZE, *cells])

    def object_words(self, instance: Any, type_: Object) -> list[int]:
        """With no instance, the words of a new object: its class's defaults."""
        layout = self.layout
        frozen = [0] * layout.sizes[type_.cls]
        frozen[0] = self.constants.header(type_) | (0 if instance is None else self.flags)
        for field, field_type in self.constants.typed_fields(type_):
            self._field, offset = field, layout.offsets[field]
            default = class_default(type_.cls, field.name)
            value = default if instance is None else getattr(instance, field.name, ABSENT)
            if isinstance(field_type, Port):
                frozen[offset] = self.ports(field_type.cls)
            elif value is not ABSENT:
                # A class's own list or object is one for all its instances, like a module's.
                own = (self.constants if value is default else self).words(value, field_type)
                frozen[offset : offset + len(own)] = own
                if field in layout.flagged:
                    frozen[offset + layout.widths[field]] = 1
            elif instance is not None and field not in layout.flagged:
                raise Mismatch(None, field_type)
        return frozen


def _says_less(one: Type, other: Type) -> bool:
    """Whether two views of one object lay it out alike, as far as the first knows its type arguments."""
    if not isinstance(one, Object) or not isinstance(other, Object):
        return False
    return all(
        one.arguments[place] in (UNKNOWN, other.arguments[place]) for place in stored_parameters(one.cls)
    )


def _key(value: Any, type_: Type) -> Any:
    return (id(value), type_) if isinstance(value, tuple | frozenset) else id(value)


class Constants(Freezer):
    """What never changes, and is shared by all of a program's machines: values, strings and shapes."""

    def __init__(self, layout: Layout, is_private: Callable[[type, str], bool]) -> None:
        super().__init__(layout, GrowingRegion(), self)
        self.flags, self._is_private = at.CONSTANT_BIT, is_private
        self.shapes = Region(_MOST_SHAPE_WORDS * at.WORD)
        self._headers: dict[Object, int] = {}
        self._typed_fields: dict[Object, list[tuple[Field, Type]]] = {}
        row = dict(layout.strings)
        start = self.region.allocate(sum(map(layout.size_of_string, row)))
        self._strings = {text: start + offset for text, offset in row.items()}
        for text in row:
            self._write_string(text)

    def string(self, text: str) -> int:
        """There is only one copy of each, so equal strings have one address."""
        if text not in self._strings:
            self._strings[text] = self.region.allocate(self.layout.size_of_string(text))
            self._write_string(text)
        return self._strings[text]

    def _write_string(self, text: str) -> None:
        address, tabulated = self._strings[text], self.layout.world.tabulated
        self.origins[address] = text, STR
        answers = [self.words(function(text), type_)[0] for function, type_ in tabulated.items()]
        characters = address + at.LIST_SIZE + len(answers) * at.WORD
        header = [list_header(STR) | self.flags, len(text), len(text), characters]
        write(address, header + answers + [self.string(character) for character in text])

    def prototype(self, type_: Object) -> int:
        """The address of what a new object is a copy of."""
        address = self.region.allocate(self.layout.sizes[type_.cls])
        write(address, self.object_words(None, type_))
        self.drain()
        return address

    def typed_fields(self, type_: Object) -> list[tuple[Field, Type]]:
        """The fields that code can reach in an instance of this type."""
        if type_ not in self._typed_fields:
            self._typed_fields[type_] = found = []
            for field in self.layout.fields[type_.cls]:
                try:
                    field_type = self.layout.world.type_of(field, type_)
                except Unsupported:
                    continue
                is_used = any(words(field_type) == words(used) for used in field.types)
                if is_used and field.text_stored_at is False:
                    found.append((field, field_type))
        return self._typed_fields[type_]

    def header(self, type_: Object) -> int:
        if type_ not in self._headers:
            size = self.layout.sizes[type_.cls]
            shape = [size] + [at.PRIVATE_WORD] * (size - 1)
            for field, field_type in self.typed_fields(type_):
                private = at.PRIVATE_WORD * self._is_private(type_.cls, field.name)
                for place, kind in enumerate(words(field_type), start=self.layout.offsets[field]):
                    shape[place] = private | (at.POINTER_WORD if kind == "ptr" else 0)
            address = self.shapes.allocate(size)
            write(address, shape)
            offset = (address - self.shapes.start) // at.WORD
            self._headers[type_] = at.OBJECT_TAG | offset << 8 | self.layout.numbers[type_.cls] << 32
        return self._headers[type_]
