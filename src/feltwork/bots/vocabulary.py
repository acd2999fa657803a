"""The names that a priority list may use in one configuration: its moves, cards, zones and numbers."""

from __future__ import annotations

import ast
import contextlib
import dataclasses
import enum
import re
import sys
import unicodedata
from collections.abc import Iterator
from types import ModuleType
from typing import Any, Generic, TypeVar

from feltwork.bots.labels import label
from feltwork.bots.quantities import RIVAL, Place
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import is_authors, syntax_of
from feltwork.engine.prompts import running
from feltwork.model.cards import Card
from feltwork.model.entity import Entity
from feltwork.model.fields import own_annotations
from feltwork.model.grid import Grid, Point
from feltwork.model.keys import text_key
from feltwork.model.marks import listed
from feltwork.model.moves import move_text
from feltwork.model.shapes.shape import Node, Shape
from feltwork.model.table import EVERYONE
from feltwork.model.zones import SeenBy, Zone
from feltwork.native.library.strings import first_word
from feltwork.native.objects import attributes

T = TypeVar("T")

_TYPOGRAPHY = str.maketrans("_\u2018\u2019\u201c\u201d\u2013\u2014\u2212", " ''\"\"---")


def plain(name: str) -> str:
    """A name whatever its case, spacing and typography."""
    return " ".join(unicodedata.normalize("NFC", name).translate(_TYPOGRAPHY).casefold().split())


class Names(Generic[T]):
    """What each name may stand for."""

    def __init__(self) -> None:
        self.spellings: dict[str, str] = {}
        self._meanings: dict[str, dict[T, None]] = {}

    def add(self, name: str, meaning: T) -> None:
        if key := plain(name):
            self.spellings.setdefault(key, name)
            self._meanings.setdefault(key, {})[meaning] = None

    def __getitem__(self, name: str) -> tuple[T, ...]:
        return tuple(self._meanings.get(plain(name), ()))


class Vocabulary:
    """Gathered from the table after set-up, and from the modules that the rules are written in."""

    fields: dict[str, tuple[str, ...]]
    """The names that a `Counter` for this game lists."""
    has_points = False

    def __init__(self, configuration: Configuration) -> None:
        self.cards: Names[int] = Names()
        self.kinds: Names[int] = Names()
        """The faces of each class of card."""
        self.tagged: Names[int] = Names()
        """The faces that set-up gives each tag."""
        self.players: Names[int] = Names()
        self.things: Names[int] = Names()
        """The labels of all other options that have a name: entities, members, yes, no and pass."""
        self.classes: Names[int] = Names()
        """The dataclasses, which may be options."""
        self.strings: Names[int] = Names()
        """Any of them may be an option, or the name of a card that is made in play."""
        self.zones: Names[Place] = Names()
        self.numbers: Names[Place] = Names()
        """Of a name's places, the first counts."""
        self.points: dict[str, dict[int, None]] = {}
        """The labels of boards' points, by exact name, since capitals are the columns past z."""
        self.first_words: set[str] = set()
        self._table = table = configuration.template
        self._packages = {base.__module__.partition(".")[0] for base in configuration.rules.__mro__}
        self._zones: list[Zone[Any]] = []
        for constant in (None, True, False):
            self.things.add(move_text(constant, EVERYONE), label(constant, EVERYONE, []))
        self._survey(table.game)
        for player in table.players:
            for name in (player.name, self._words(player)):
                self.players.add(name, player.index)
        self.players.add("rival", RIVAL)
        self.fields = {
            "player_numbers": self._add_fields(self.numbers, table.players, (int, float), own=True),
            "game_numbers": self._add_fields(self.numbers, [table.game], (int, float), own=False),
            "player_zones": self._add_fields(self.zones, table.players, (Zone,), own=True),
            "game_zones": self._add_fields(self.zones, [table.game], (Zone,), own=False),
        }
        self._add_named_zones()

    def is_in_sight(self, place: Place, is_theirs: bool) -> bool:
        """Whether the deciding player always sees the cards of a zone, which may be another's."""
        holders = self._table.players if place.own else [self._table.game]
        zones: list[Any] = [zone for zone in self._zones if zone._serial in place.serials]
        sights = (SeenBy.EVERYONE, SeenBy.OWNER) if place.own and is_theirs else (SeenBy.EVERYONE,)
        zones = zones or [getattr(holder, place.field, None) for holder in holders]
        return all(getattr(zone, "seen_by", None) in sights for zone in zones)

    def _is_ours(self, module: str) -> bool:
        """Whether a module is one of the rules', rather than a library's."""
        file = getattr(sys.modules.get(module), "__file__", None)
        if not isinstance(file, str) or not is_authors(file):
            return False
        return "site-packages" not in file or module.partition(".")[0] in self._packages

    def _home(self, thing: Any) -> list[ModuleType]:
        """The module that defines a class or a function, if it is one of the rules'."""
        name = getattr(thing, "__module__", None) or ""
        return [sys.modules[name]] if self._is_ours(name) else []

    def _survey(self, root: object) -> None:
        waiting: list[Any] = [root]
        met: dict[int, Any] = {}
        while waiting:
            value = waiting.pop()
            if id(value) not in met:
                met[id(value)] = value
                waiting += (part for part in self._meet(value) if type(part) is not int)

    def _meet(self, value: Any) -> Iterator[Any]:
        """Take a value's names, and give the values within it."""
        self.has_points |= value is Point or isinstance(value, Grid | Point)
        if isinstance(value, enum.Enum):
            for name in (value.name or "", self._words(value)):
                self.things.add(name, label(value, EVERYONE, []))
            yield from (type(value), value.value)
        elif isinstance(value, str):
            self.strings.add(value, text_key(value))
            self.first_words.add(first_word(value))
        elif isinstance(value, Node):
            self.points.setdefault(value.name, {})[label(value, EVERYONE, [])] = None
        elif isinstance(value, Shape):
            yield from value.points
        elif isinstance(value, list | tuple | set | frozenset | dict):
            yield from value
            yield from value.values() if isinstance(value, dict) else ()
        elif isinstance(value, ModuleType):
            if not self._is_ours(value.__name__):
                return
            yield from _strings_in(value)
            yield from (part for name, part in vars(value).items() if not name.startswith("__"))
        elif isinstance(value, type):
            yield from self._meet_class(value)
        elif callable(value):
            yield from self._home(value)
        elif isinstance(value, Entity) or self._home(type(value)):
            yield from self._meet_entity(value) if isinstance(value, Entity) else ()
            yield type(value)
            yield from attributes(value).values()

    def _meet_class(self, cls: type) -> Iterator[Any]:
        if issubclass(cls, enum.Enum) and not cls.__module__.startswith("feltwork.model."):
            yield from cls
        for base in cls.__mro__:
            if home := self._home(base):
                yield from home
                yield from (part for name, part in vars(base).items() if not name.startswith("_"))
        if dataclasses.is_dataclass(cls) and self._home(cls) and not hasattr(cls, "move_key"):
            self.classes.add(cls.__name__, text_key(cls.__name__))

    def _meet_entity(self, entity: Entity) -> Iterator[str]:
        if isinstance(entity, Card):
            # One that set-up did not lay out, such as a module's own, has no face on this table.
            if 0 <= entity._number < len(self._table.cards) and self._table.cards[entity._number] is entity:
                for name in (entity.name, self._words(entity)):
                    self.cards.add(name, entity._face)
                    self.cards.add(name, text_key(entity.name or name))
                for kind in type(entity).__mro__:
                    if issubclass(kind, Card) and kind is not Card:
                        self.kinds.add(kind.__name__, entity._face)
                for tag in listed(getattr(entity, "tags", None)):
                    self.tagged.add(tag.name if isinstance(tag, enum.Enum) else str(tag), entity._face)
        elif entity is not self._table.game:
            for name in (entity.name, self._words(entity)):
                self.things.add(name, label(entity, EVERYONE, []))
            self._zones += [entity] if isinstance(entity, Zone) else []
        yield self._words(entity)

    def _words(self, option: Any) -> str:
        """The author's own `__str__` may need a game that has begun."""
        with running(self._table, None), contextlib.suppress(Exception):
            return move_text(option, EVERYONE)
        return ""

    def _add_fields(
        self, names: Names[Place], holders: Any, kinds: tuple[type, ...], own: bool
    ) -> tuple[str, ...]:
        fields = sorted({field for holder in holders for field in _fields(holder, kinds)})
        for field in fields:
            names.add(field, Place(own, field))
        return tuple(fields)

    def _add_named_zones(self) -> None:
        named: Names[Zone[Any]] = Names()
        by_content: Names[Zone[Any]] = Names()
        for zone in sorted(self._zones, key=lambda zone: zone._serial):
            key = re.fullmatch(r".*\['(.*)'\]", zone._field)
            named.add(zone.name or (key[1] if key else zone._field), zone)
            if zone.owner is None and len({card._face for card in zone._cards}) == 1:
                by_content.add(zone._cards[0].name, zone)
        for names in (named, by_content):
            for name in names.spellings.values():
                owned = [zone for zone in names[name] if zone.owner is not None]
                own = len(owned) > 1
                if own or len(names[name]) == 1:
                    serials = tuple(zone._serial for zone in (owned if own else names[name]))
                    self.zones.add(name, Place(own, "", serials))


def _fields(holder: Entity, kinds: tuple[type, ...]) -> Iterator[str]:
    """The public fields that hold one of these kinds now, or are declared to and are set later."""
    declared = {
        name: kind for base in type(holder).__mro__[::-1] for name, kind in own_annotations(base).items()
    }
    defaults = [
        name
        for base in type(holder).__mro__
        if "feltwork.model." not in base.__module__
        for name in vars(base)
    ]
    for field in {*declared, *vars(holder), *defaults}:
        if not field.startswith("_") and not isinstance(getattr(type(holder), field, None), property):
            annotation = getattr(declared.get(field), "__origin__", declared.get(field))
            kind = type(getattr(holder, field)) if hasattr(holder, field) else annotation
            if isinstance(kind, type) and issubclass(kind, kinds) and not issubclass(kind, enum.Enum):
                yield field


def _strings_in(module: ModuleType) -> list[str]:
    nodes = list(ast.walk(syntax_of(module.__file__ or "")))
    documentation = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in documentation
    ]
