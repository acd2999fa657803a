"""Changes to fields, and changes by a function, in a form that compiles.

Compiled code knows a field only by a fixed name and type. So each step of a path gets a class
of its own, with the name in a constant tuple, over which the compiler unrolls a loop. Values stay
data, and nothing in a file becomes code.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from types import FunctionType
from typing import Any, ClassVar, NamedTuple, cast

from feltwork.engine.arranging import Change, Dealer
from feltwork.model.cards import Card
from feltwork.model.table import Table
from feltwork.model.zones import Zone


class Index(NamedTuple):
    """A step into a list, a tuple or a dict. Any other step is a field's name."""

    place: Any


Path = tuple[str | Index, ...]
"""The way to a value from the table."""


class _Start:
    def find(self, table: Table) -> Any:
        return table


class _Field:
    names: ClassVar[tuple[str]]
    holder: Any

    def find(self, table: Table) -> Any:
        for name in self.names:
            return getattr(self.holder.find(table), name)
        raise AttributeError


class _Item:
    holder: Any
    place: Any

    def find(self, table: Table) -> Any:
        return self.holder.find(table)[self.place]


class _SetField(Change):
    names: ClassVar[tuple[str]]
    holder: Any
    value: Any

    def apply(self, table: Table, dealer: Dealer) -> None:
        for name in self.names:
            setattr(self.holder.find(table), name, self.value)


class _SetItems(Change):
    holder: Any
    places: tuple[int, ...]
    value: Any

    def apply(self, table: Table, dealer: Dealer) -> None:
        items = self.holder.find(table)
        for place, item in zip(self.places, self.value, strict=True):
            items[place] = item


class _SetPoints(Change):
    holder: Any
    places: tuple[int, ...]
    value: Any

    def apply(self, table: Table, dealer: Dealer) -> None:
        board = self.holder.find(table)
        for place, item in zip(self.places, self.value, strict=True):
            board[board.points[place]] = item


class _SetTags(Change):
    holder: Any
    tags: tuple[str, ...]

    def apply(self, table: Table, dealer: Dealer) -> None:
        entity = self.holder.find(table)
        for tag in entity.tags:
            entity.remove_tag(tag)
        for tag in self.tags:
            entity.add_tag(tag)


class _SetProperty(Change):
    holder: Any
    name: str
    value: Any

    def apply(self, table: Table, dealer: Dealer) -> None:
        self.holder.find(table).set_property(self.name, self.value)


class _Disclose(Change):
    holder: Any
    audience: int

    def apply(self, table: Table, dealer: Dealer) -> None:
        self.holder.find(table)._disclose(self.audience)


class ZoneFinder:
    """Finds a zone by its path, since `begin()` may have put a new one in its field."""

    holder: Any

    def zone(self, table: Table) -> Zone[Card]:
        return cast("Zone[Card]", self.holder.find(table))


class _Call(Change):
    functions: ClassVar[tuple[Callable[[Any], object], ...]]

    def apply(self, table: Table, dealer: Dealer) -> None:
        before = [(_place_of(card), card._seen) for card in table.cards]
        # Nobody watches cards being moved. They know only what they can see now, or are shown.
        dealer.shown.clear()
        dealer.hints.clear()
        for card in table.cards:
            card._seen = 0
        for function in self.functions:
            function(table.game)
        for number, card in enumerate(table.cards):
            stayed = number < len(before) and _place_of(card) == before[number][0]
            let_know(card, dealer.shown.get(number, 0) | (before[number][1] if stayed else 0))


def let_know(card: Card, audience: int) -> None:
    """Make a card known to these players and to those who can see it, and to nobody else."""
    zone = card._zone
    card._seen = audience if zone is None else audience | card._in_sight_of()
    if zone is not None and card._seen & ~zone._audience:
        zone._glimpsed = True


def _place_of(card: Card) -> tuple[int, int]:
    return (0, 0) if card._zone is None else (card._zone._serial, card._zone._cards.index(card))


class Changes:
    """Makes the changes of one scenario."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)

    def set_field(self, path: Path, name: str, value: Any, hint: Any) -> Change:
        """A change that stores a value of the hinted type. With `Any`, the type is the value's."""
        holder, constants = self._finder(path), {"names": (name,)}
        return cast(Change, self._made(_SetField, constants, {"value": hint}, holder=holder, value=value))

    def set_items(self, path: Path, items: dict[int, Any], hint: Any, on_board: bool = False) -> Change:
        """A change to some of a list's items, or of a board's points. The hint is that of a list of them."""
        hints = {"places": tuple[int, ...], "value": hint}
        fields = {"holder": self._finder(path), "places": tuple(items), "value": list(items.values())}
        return cast(Change, self._made(_SetPoints if on_board else _SetItems, {}, hints, **fields))

    def set_tags(self, path: Path, tags: tuple[str, ...]) -> Change:
        return cast(
            Change, self._made(_SetTags, {}, {"tags": tuple[str, ...]}, holder=self._finder(path), tags=tags)
        )

    def set_property(self, path: Path, name: str, value: Any) -> Change:
        holder = self._finder(path)
        return cast(
            Change, self._made(_SetProperty, {}, {"value": Any}, holder=holder, name=name, value=value)
        )

    def disclose(self, path: Path, audience: int) -> Change:
        return cast(Change, self._made(_Disclose, {}, {}, holder=self._finder(path), audience=audience))

    def zone_finder(self, path: Path) -> ZoneFinder:
        return cast(ZoneFinder, self._made(ZoneFinder, {}, {}, holder=self._finder(path)))

    def call(self, function: Callable[[Any], object]) -> Change:
        return cast(Change, self._made(_Call, {"functions": (function,)}, {}))

    def _finder(self, path: Path) -> Any:
        finder: Any = _Start()
        for step in path:
            if isinstance(step, Index):
                finder = self._made(_Item, {}, {}, holder=finder, place=step.place)
            else:
                finder = self._made(_Field, {"names": (step,)}, {}, holder=finder)
        return finder

    def _made(self, base: type, constants: dict[str, Any], hints: dict[str, Any], **fields: Any) -> Any:
        """The one instance of a new subclass, which declares the exact type of each field."""
        annotations = {field: type(value) for field, value in fields.items()}
        members = {"__annotations__": annotations | hints, "__module__": __name__, **constants}
        # A method is compiled apart only for classes that do not share it.
        for name, method in vars(base).items():
            if isinstance(method, FunctionType):
                members[name] = FunctionType(method.__code__, method.__globals__)
        made: Any = type(f"{base.__name__}{next(self._numbers)}", (base,), members)()
        vars(made).update(fields)
        return made
