"""From a game's values to a scenario's plain data: the shortest form that `decoding` reads back."""

from __future__ import annotations

import enum
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.decoding import FACTORIES, MAPPINGS, PLAIN, SEQUENCES, is_tagged, point_named
from feltwork.engine.scenarios.document import DEEPEST, NONE, Key
from feltwork.engine.scenarios.shapes import Shape, declared, field_hint, shape_of, word_for
from feltwork.engine.scenarios.stored import stored_name
from feltwork.model import Card, Entity, Node, Player, Point
from feltwork.model.marks import Property
from feltwork.native.objects import attributes

_INLINE = 24
"""An object that lies deeper than this gets an entry of its own, so that a chain may be of any length."""


class Encoder:
    def __init__(
        self, catalogue: Catalogue, labels: dict[int, str], is_shared: Callable[[Any], bool]
    ) -> None:
        self._catalogue, self.labels, self.is_shared = catalogue, labels, is_shared
        self._class_names = {kind: name for name, kind in catalogue.classes.items()}
        self.unwritten: deque[tuple[str, Any]] = deque()
        """Things that set-up did not make, which have been given a label and need an entry."""

    def label(self, thing: Any) -> str:
        if id(thing) not in self.labels:
            label = self._catalogue.numbered(getattr(thing, "name", "") or type(thing).__name__)
            self.labels[id(thing)] = label
            self.unwritten.append((label, thing))
        return self.labels[id(thing)]

    def value(self, value: Any, hint: Any, key: Key) -> Any:
        shape, kind = shape_of(hint), type(value)
        if len(key.steps) > DEEPEST - 5:
            raise Key(key.source, key.steps[:3]).error("this is nested too deeply to be saved.")
        if value is None:
            return "none" if shape.reads_none() else dict(NONE)
        if kind in PLAIN:
            return value if _reads_plainly(value, shape) else {"is": "plain", "value": value}
        if isinstance(value, enum.Enum):
            word = _word(value)
            return word if shape.kind is kind else {"is": self.name_of(kind, key), "value": word}
        if isinstance(value, Entity) or id(value) in self.labels or self._needs_an_entry(value, key):
            return self._reference(value, shape)
        if shape.kind is kind is Point and point_named(str(value)) == value:
            return str(value)
        if kind is Node and self._catalogue.points_named(value.name) == [value]:
            return value.name if shape.kind is Node else {"is": self.name_of(Node, key), "name": value.name}
        if shape.kind is kind or (shape == Shape() and kind in (list, dict)):
            brief = self._contents(value, shape, key) if self._can_be_brief(value, shape) else None
            if brief is not None and not is_tagged(brief):
                return brief
        return self.spelt_out(value, key)

    def _needs_an_entry(self, value: Any, key: Key) -> bool:
        whole = isinstance(value, tuple | frozenset | bytes | range) or type(value).__name__ == "mappingproxy"
        return not whole and (self.is_shared(value) or len(key.steps) > _INLINE)

    def _reference(self, thing: Any, shape: Shape) -> Any:
        label = self.label(thing)
        kinds: Any = tuple(shape_of(part).kind for part in shape.alternatives) or shape.kind
        if not (isinstance(thing, Card | Player) and shape.is_a(Entity) and isinstance(thing, kinds)):
            return {"@": label}
        namesakes = [player for player in self._catalogue.table.players if player.name == thing.name]
        if len(namesakes) == 1 and self._catalogue.labels[id(namesakes[0])] == label:
            label = label if thing.name in self._catalogue.things else thing.name
        return {"@": self.label(thing)} if label == "none" else label

    def _can_be_brief(self, value: Any, shape: Shape) -> bool:
        kind = type(value)
        if kind is tuple:
            return not shape.arguments or ... in shape.arguments or len(shape.arguments) == len(value)
        if kind in self._class_names and not isinstance(value, tuple):
            return set(attributes(value)) == set(declared(kind))
        return kind in (list, set, frozenset, dict) or kind in self._class_names

    def spelt_out(self, value: Any, key: Key) -> dict[str, Any]:
        kind = _class_of(value)
        if kind is range:
            return {"is": "range", "items": [value.start, value.stop, value.step]}
        if kind not in SEQUENCES.values() and kind not in MAPPINGS.values():
            return {"is": self.name_of(kind, key), **self._fields(value, key)}
        raw = {"is": kind.__name__, "items": self._contents(value, Shape(kind), key / "items")}
        if isinstance(value, deque) and value.maxlen is not None:
            raw["most"] = value.maxlen
        if isinstance(value, defaultdict) and value.default_factory is not None:
            if value.default_factory not in FACTORIES.values():
                raise key.error("a defaultdict with a function of its own cannot be saved.")
            raw["default"] = value.default_factory.__name__
        return raw

    def _contents(self, value: Any, shape: Shape, key: Key) -> Any:
        if type(value) in MAPPINGS.values():
            return self._entries(value, shape, key)
        if type(value) not in SEQUENCES.values():
            return self._fields(value, key)
        if isinstance(value, set | frozenset):
            value = sorted(value, key=lambda part: (getattr(part, "_serial", 0), _order(part)))
        return [
            self.value(part, shape.argument(place if shape.kind is tuple else 0), key / place)
            for place, part in enumerate(value)
        ]

    def _entries(self, value: Mapping[Any, Any], shape: Shape, key: Key) -> Any:
        pairs = [
            [
                self.value(name, shape.argument(0), key / place / 0),
                self.value(part, shape.argument(1), key / place / 1),
            ]
            for place, (name, part) in enumerate(value.items())
        ]
        # A table's keys are text, and a number's may be read as one.
        worded = all(
            type(name) is str and name not in ("is", "@") and not name.lstrip("-").isdigit()
            for name, _ in pairs
        )
        return dict(map(tuple, pairs)) if worded else pairs if shape.kind else {"is": "dict", "items": pairs}

    def _fields(self, value: Any, key: Key) -> dict[str, Any]:
        return self.fields(value, getattr(value, "_fields", None) or attributes(value), key)

    def fields(self, holder: Any, fields: Iterable[str], key: Key) -> dict[str, Any]:
        kind = _class_of(holder)
        return {
            name: self.value(getattr(holder, field), field_hint(kind, Any, field), key / name)
            for field in fields
            if (name := stored_name(kind, field))
        }

    def name_of(self, kind: type, key: Key) -> str:
        if kind not in self._class_names or issubclass(kind, list | dict | set):
            raise key.error(
                f"a {kind.__name__} cannot be saved. A scenario holds plain values and containers, "
                "and objects of the game's own classes."
            )
        return self._class_names[kind]


def _class_of(value: Any) -> type:
    """A loose property's exact class is made on demand, and follows from its value."""
    return Property if isinstance(value, Property) else type(value)


def _reads_plainly(value: Any, shape: Shape) -> bool:
    if shape.alternatives:
        return any(part is type(value) for part in shape.alternatives)
    fits = shape.kind in (None, type(value)) or (shape.kind is float and type(value) is int)
    return fits and (not shape.literals or value in shape.literals)


def _word(member: enum.Enum) -> str | int:
    members = type(member).__members__
    if member.name not in members:
        return int(member.value)
    word = word_for(member.name)
    return word if [word_for(name) for name in members].count(word) == 1 else member.name


def _order(part: Any) -> tuple[float, str]:
    return (part, "") if isinstance(part, int | float) else (0, repr(part))
