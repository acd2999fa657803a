"""The lists and objects that pointers can point to, and what they hold before the program runs."""

from __future__ import annotations

import enum
import functools
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from feltwork.native import context as at
from feltwork.native.freezing import Constants, Freezer
from feltwork.native.layout import ABSENT, Kind, Layout, class_default, list_header, words
from feltwork.native.memory import GrowingRegion, read
from feltwork.native.tailoring.facts import (
    ANYTHING,
    FALSE,
    NO_VALUE,
    NULL,
    OUTSIDE,
    TRUE,
    Fact,
    Facts,
    bits,
    join,
)
from feltwork.native.types import STR, Object, Type
from feltwork.native.world import Field

_MOST_THINGS = 50_000
"""Each has a bit in a pointer's fact, so their bits alone take memory by the square of this."""
_MOST_VISITS = 3_000_000
"""To things, in all. The largest built-in games make about a hundredth of these."""
_CELLS_A_VISIT = 20
_A_PORT = 1
"""In place of its address, which no machine has given it yet."""


class TooMany(Exception):
    """Following the pointers would take too long, as it does along a chain of thousands of objects."""


class Home(enum.Enum):
    STATE = enum.auto()
    DRIVER = enum.auto()
    CONSTANTS = enum.auto()
    PLAY = enum.auto()
    """Such a thing stands for all that one instruction makes, or all new objects of one type."""


@dataclass(eq=False)
class Thing:
    home: Home
    type: Type
    value: Any = None
    address: int = 0
    """0 for a list that is made in play."""


class Things:
    """Freezes a root and a driver, and numbers each thing in them when a pointer to it is first met."""

    def __init__(
        self,
        layout: Layout,
        root: object,
        driver: object,
        shared: Container[int],
        lent: Sequence[object],
    ) -> None:
        # The program's own constants may be out of date, if the interpreter has changed a module-level value.
        constants = Constants(layout, is_private=lambda cls, name: False)
        self.layout, self._constants = layout, constants
        self._visits = 0
        self.stand_ins: dict[int, Any] = {}
        self._all: list[Thing | None] = [None, None]
        self._bits: dict[Hashable, int] = {0: NULL, _A_PORT: OUTSIDE}
        own, state = (
            Freezer(self.layout, GrowingRegion(), constants, shared, lambda _: _A_PORT, self.stand_ins)
            for _ in range(2)
        )
        self._freezers = {Home.DRIVER: own, Home.STATE: state, Home.CONSTANTS: constants}
        (driver_address,) = (state if driver is root else own).freeze(driver, Object(type(driver)))
        state.borrow(own.lend(lent))
        (root_address,) = state.freeze(root, Object(type(root)))
        self.root, self.driver = self._pointer(root_address), self._pointer(driver_address)
        for name in ("field", "items", "length", "of_classes", "at_home", "strings"):
            setattr(self, name, functools.cache(getattr(self, name)))

    def _number(self, key: Hashable, thing: Thing) -> int:
        if key not in self._bits:
            if len(self._all) > _MOST_THINGS:
                raise TooMany
            self._bits[key] = 1 << len(self._all)
            self._all.append(thing)
        return self._bits[key]

    def _visit(self, count: int) -> None:
        self._visits += count
        if self._visits > _MOST_VISITS:
            raise TooMany

    def _pointer(self, address: int) -> int:
        if address in self._bits:
            return self._bits[address]
        for home, freezer in self._freezers.items():
            if address in freezer.origins:
                value, type_ = freezer.origins[address]
                return self._number(address, Thing(home, type_, value, address))
        # Instances of a generic class get mixed up, and the word of another one need be no pointer.
        return NO_VALUE

    def _fact(self, kind: Kind, values: Sequence[int]) -> Fact:
        if not values:
            return NO_VALUE
        if kind == "ptr":
            return functools.reduce(join, map(self._pointer, set(values)))
        bounds = int(min(values)), int(max(values))
        # In another instance of a generic class, the word of a flag may be any number.
        is_unknown = kind == "double" or (kind == "i1" and bounds not in (FALSE, TRUE))
        return ANYTHING[kind] if is_unknown else bounds

    def constant(self, value: Any, type_: Type) -> Facts:
        frozen = [0] * len(words(type_)) if value is None else self._constants.freeze(value, type_)
        return tuple(self._fact(kind, [word]) for kind, word in zip(words(type_), frozen, strict=True))

    def new_object(self, type_: Object) -> int:
        return self._bits.get(type_) or self._number(
            type_, Thing(Home.PLAY, type_, address=self._constants.prototype(type_))
        )

    def new_list(self, maker: Hashable, type_: Type) -> int:
        return self._number(maker, Thing(Home.PLAY, type_))

    def among(self, mask: int) -> Iterator[Thing]:
        return filter(None, (self._all[place] for place in bits(mask)))

    def only(self, mask: int) -> Thing | None:
        """The one list or object that a pointer always points to, if there is such a one."""
        thing = self._all[mask.bit_length() - 1] if mask.bit_count() == 1 else None
        return None if thing is None or thing.home is Home.PLAY else thing

    def mask_of(self, thing: Thing) -> int:
        """For one that is there from the start."""
        return self._bits[thing.address]

    def type_of(self, thing: Thing) -> Type:
        """The most that is known of it. A constant may have been met again, with its type's arguments."""
        return self._freezers[thing.home].origins[thing.address][1]

    def _where(self, mask: int, test: Callable[[Thing], bool]) -> int:
        self._visit(mask.bit_count())
        return sum(1 << place for place in bits(mask) if (thing := self._all[place]) and test(thing))

    def at_home(self, mask: int, home: Home) -> int:
        return self._where(mask, lambda thing: thing.home is home)

    def strings(self, mask: int) -> int:
        return self._where(mask, lambda thing: thing.type is STR)

    def of_classes(self, mask: int, classes: frozenset[type]) -> int:
        return self._where(mask, lambda thing: isinstance(thing.type, Object) and thing.type.cls in classes)

    def _read(self, mask: int, kinds: Sequence[Kind], cells: Sequence[int]) -> Facts:
        self._visit(mask.bit_count() + len(cells) // _CELLS_A_VISIT)
        return tuple(
            join(self._fact(kind, cells[place :: len(kinds)]), mask & OUTSIDE and ANYTHING[kind])
            for place, kind in enumerate(kinds)
        )

    def field(self, mask: int, field: Field, kinds: tuple[Kind, ...]) -> Facts:
        cells: list[int] = []
        for thing in self.among(mask):
            if isinstance(thing.type, Object) and field in self.layout.fields[thing.type.cls]:
                # Where no flag is needed, a new object is sure to be given the field before it is read.
                is_blank = thing.home is Home.PLAY and class_default(thing.type.cls, field.name) is ABSENT
                if not is_blank or field in self.layout.flagged:
                    cells += read(thing.address + self.layout.offsets[field] * at.WORD, len(kinds))
        return self._read(mask, kinds, cells)

    def _lists(self, mask: int) -> Iterator[Sequence[int]]:
        """The header, length, capacity and buffer of each list that is there from the start."""
        for thing in self.among(mask):
            if thing.address and not isinstance(thing.type, Object):
                yield read(thing.address, at.LIST_SIZE // at.WORD)

    def items(self, mask: int, item: Type) -> Facts:
        cells: list[int] = []
        for header, length, _, buffer in self._lists(mask):
            if header & ~at.CONSTANT_BIT == list_header(item):
                cells += read(buffer, length * len(words(item)))
        return self._read(mask, words(item), cells)

    def length(self, mask: int) -> Fact:
        return self._read(mask, ["i64"], [length for _, length, _, _ in self._lists(mask)])[0]

    def tabulated(self, mask: int, function: Callable[[str], Any]) -> Facts:
        tabulated = self.layout.world.tabulated
        offset = at.LIST_SIZE + list(tabulated).index(function) * at.WORD
        cells = [read(thing.address + offset, 1)[0] for thing in self.among(mask) if thing.type is STR]
        return self._read(mask, words(tabulated[function]), cells)
