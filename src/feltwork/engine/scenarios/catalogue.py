"""The names that a scenario may use: labels for what set-up laid out, and the game's own classes."""

from __future__ import annotations

import contextlib
import enum
import sys
from collections import Counter, deque
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from pathlib import Path as FilePath
from types import FunctionType, ModuleType
from typing import Any

from feltwork.engine.prompts import running
from feltwork.engine.scenarios.changes import Index, Path
from feltwork.engine.scenarios.shapes import field_hint, shape_of
from feltwork.engine.scenarios.stored import CLASSES, stored_name
from feltwork.model.entity import Entity
from feltwork.model.game import Game
from feltwork.model.host import Host
from feltwork.model.shapes.shape import Node, Shape
from feltwork.model.table import Table
from feltwork.native.objects import attributes

GAME, TABLE = "state", "the-engine"
ATOMS = (int, float, str, bytes, range, type(None), type, enum.Enum, FunctionType, ModuleType, Host)

_LARGE = 32
"""A constant with more items is referred to, and not written out."""


class Catalogue:
    """Labels for a table as it was set up. A label is a path such as `players.0.hand`, or a card's name."""

    def __init__(self, table: Table, constants: Container[int]) -> None:
        self.table, self._constants = table, constants
        self.things: dict[str, Any] = {}
        self.labels: dict[int, str] = {}
        self.hints: dict[str, Any] = {}
        self.paths: dict[str, Path] = {}
        self._numbers: Counter[str] = Counter()
        self._shapes: list[Shape] = []
        self._kinds: set[type] = set()
        self._waiting: deque[tuple[Any, str, Any, Path]] = deque()
        self._met: set[int] = set()
        with running(table, None):
            names = [str(card) for card in table.cards]
        for number, player in enumerate(table.players):
            self._meet(player, f"players.{number}", Any, ("players", Index(number)))
        self._meet(table.game, GAME, Any, ("game",))
        copies = Counter(names)
        for number, (card, name) in enumerate(zip(table.cards, names, strict=True)):
            self._meet(card, self.numbered(name) if copies[name] > 1 else name, Any, ("cards", Index(number)))
        # Cards and the engine's lists lead to most things too, but the game's own fields give better labels.
        cards = [self._waiting.pop() for _ in table.cards]
        self._explore()
        self._waiting += reversed(cards)
        self._meet(table, TABLE, Any, ())
        self._explore()

    def _explore(self) -> None:
        while self._waiting:
            self._open(*self._waiting.popleft())

    def numbered(self, name: str) -> str:
        """A label that is not yet taken, such as `Penny #3`."""
        while True:
            self._numbers[name] += 1
            if (label := f"{name} #{self._numbers[name]}") not in self.things:
                return label

    def copies_of(self, name: str) -> list[Any]:
        """The things whose labels are this name and a number. None, if the name is a label itself."""
        copies: list[Any] = []
        while name not in self.things and (label := f"{name} #{len(copies) + 1}") in self.things:
            copies.append(self.things[label])
        return copies

    def points_named(self, name: str) -> list[Node]:
        """The different points that the game's boards have by this name."""
        found: dict[Node, None] = {}
        for shape in self._shapes:
            with contextlib.suppress(ValueError):
                found[shape.point_named(name)] = None
        return list(found)

    def add(self, label: str, thing: Any) -> None:
        self.things[label], self.labels[id(thing)] = thing, label

    def _meet(self, value: Any, label: str, hint: Any, path: Path) -> None:
        if isinstance(value, ATOMS) or id(value) in self._met:
            return
        self._met.add(id(value))
        self._kinds.add(type(value))
        is_constant = id(value) in self._constants and isinstance(value, tuple | frozenset)
        if isinstance(value, Entity | Table | Shape) or (is_constant and len(value) > _LARGE):
            label = self.numbered(label) if label in self.things else label
            self.add(label, value)
            self.hints[label], self.paths[label] = hint, path
        if isinstance(value, Shape):
            self._shapes.append(value)
        elif not is_constant:
            self._waiting.append((value, label, hint, path))

    def _open(self, value: Any, label: str, hint: Any, path: Path) -> None:
        prefix, shape = "" if value is self.table.game else f"{label}.", shape_of(hint)
        if isinstance(value, Mapping):
            for place, (key, part) in enumerate(value.items()):
                name = (
                    key.name if isinstance(key, enum.Enum) else key if isinstance(key, int | str) else place
                )
                self._meet(key, f"{prefix}keys.{place}", shape.argument(0), ())
                self._meet(part, f"{prefix}{name}", shape.argument(1), (*path, Index(key)))
        elif isinstance(value, list | tuple | deque):
            for place, part in enumerate(value):
                if not isinstance(part, ATOMS):
                    inner = shape.argument(place if isinstance(value, tuple) else 0)
                    self._meet(part, f"{prefix}{place}", inner, (*path, Index(place)))
        elif not callable(value):
            kind = type(value)
            for field, part in attributes(value).items():
                if not isinstance(part, ATOMS) and id(part) not in self._met:
                    name = stored_name(kind, field) or field
                    self._meet(part, f"{prefix}{name}", field_hint(kind, hint, field), (*path, field))

    @cached_property
    def classes(self) -> dict[str, type]:
        """By name, the only classes that a scenario can make an instance of."""
        found = _own_classes(type(self.table.game), self._kinds)
        # Those that set-up used come first, should a function have defined two of one name.
        found.sort(key=lambda kind: (kind not in self._kinds, kind in CLASSES))
        classes: dict[str, type] = {}
        for kind in found:
            name = CLASSES.get(kind, kind.__name__)
            module = "feltwork" if kind in CLASSES else kind.__module__.rpartition(".")[2]
            classes.setdefault(f"{module}.{name}" if name in classes else name, kind)
        return classes


def _own_classes(rules: type[Game], set_up: set[type]) -> list[type]:
    """The stored classes of our model, and those of the modules that lie with a game's rules."""
    modules = [base.__module__ for base in rules.__mro__ if issubclass(base, Game) and base is not Game]
    roots = [sys.modules.get(module) for module in modules]
    folders = {FilePath(file).parent for root in roots if (file := getattr(root, "__file__", None))}
    verdicts = dict.fromkeys(modules, True)

    def is_own(module: str) -> bool:
        if module not in verdicts:
            file = FilePath(getattr(sys.modules.get(module), "__file__", None) or "")
            below = [file.relative_to(folder) for folder in folders if file.is_relative_to(folder)]
            ours = module.startswith("feltwork.") and not module.startswith("feltwork.games")
            foreign = ours or module.partition(".")[0] in sys.stdlib_module_names
            verdicts[module] = not foreign and any("site-packages" not in path.parts for path in below)
        return verdicts[module]

    waiting: deque[Any] = deque([*sorted(set_up, key=lambda kind: kind.__qualname__), *roots])
    found: dict[Any, None] = dict.fromkeys(CLASSES)
    while waiting:
        thing = waiting.popleft()
        if isinstance(thing, ModuleType) and thing not in found and is_own(thing.__name__):
            found[thing] = None
            waiting += _members(thing)
        elif isinstance(thing, type) and thing not in found:
            generated = thing in set_up and issubclass(thing, Entity)
            if generated or is_own(thing.__module__):
                found[thing] = None
                waiting += [*_members(thing), sys.modules.get(thing.__module__)]
                # A class that a function defines is in no module's namespace.
                subclasses: list[type] = type.__subclasses__(thing)
                waiting += [kind for kind in subclasses if kind.__module__ == rules.__module__]
    barred = (Table, Host, Game, BaseException)
    return [kind for kind in found if isinstance(kind, type) and not issubclass(kind, barred)]


def _members(holder: Any) -> Iterator[Any]:
    for member in list(vars(holder).values()):
        if isinstance(member, type | ModuleType):
            yield member
        elif isinstance(member, FunctionType):
            yield sys.modules.get(member.__module__)
