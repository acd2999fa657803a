"""From a scenario's plain data to a game's values.

A value is read as its field's annotation says. Two forms need no annotation: `{ "@" = label }`
refers to a thing on the table, and `{ is = kind, ... }` spells out a type.
"""

from __future__ import annotations

import enum
import re
import string
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from types import MappingProxyType
from typing import Any

from feltwork.engine.arranging import ScenarioError
from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.document import Key, near, shown
from feltwork.engine.scenarios.shapes import Shape, declared, field_hint, shape_of, word_for
from feltwork.engine.scenarios.stored import field_named, stored_name
from feltwork.model import Card, Entity, Node, Player, Point, marks

PLAIN = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
SEQUENCES: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset, deque, bytes)}
MAPPINGS: dict[str, Any] = {
    kind.__name__: kind for kind in (dict, Counter, OrderedDict, defaultdict, MappingProxyType)
}
FACTORIES: dict[str, Any] = {kind.__name__: kind for kind in (int, float, bool, str, list, set, dict)}


def is_tagged(raw: Any) -> bool:
    return isinstance(raw, dict) and ("is" in raw or "@" in raw)


def point_named(text: str) -> Point | None:
    found = re.fullmatch(r"([a-zA-Z])([1-9][0-9]{0,3})", text)
    return found and Point(string.ascii_letters.index(found[1]), int(found[2]) - 1)


class Decoder:
    def __init__(self, catalogue: Catalogue, strict: bool) -> None:
        """Only play can have made entities or belied an annotation, so a `strict` one allows neither."""
        self.catalogue, self.strict = catalogue, strict
        self._unfilled: list[tuple[Key, Callable[[], object]]] = []

    def finish(self) -> None:
        """Fill the sets and dicts. That waits until now, since their keys must be whole to be hashed."""
        for key, fill in self._unfilled:
            _hashing(key, fill)
        self._unfilled.clear()

    def value(self, raw: Any, hint: Any, key: Key) -> Any:
        shape = shape_of(hint)
        if is_tagged(raw):
            value = self.thing(raw["@"], Shape(), key) if "@" in raw else self._tagged(raw, key)
            if (
                self.strict
                and shape.kind
                and not (shape.optional if value is None else isinstance(value, shape.kind))
            ):
                raise key.error(
                    f"it should be of the type {shape.kind.__name__}, not {type(value).__name__}."
                )
            return value
        if raw == "none" and shape.reads_none():
            return None
        if shape.kind is None:
            return self._open(raw, shape, key)
        if shape.is_a(enum.Enum):
            return _member(raw, shape.kind, key)
        if shape.kind in PLAIN:
            return _plain(raw, shape, key)
        if shape.is_a(Entity):
            return self.thing(raw, shape, key)
        if shape.kind is Point and isinstance(raw, str) and (point := point_named(raw)) is not None:
            return point
        if shape.kind is Node and type(raw) in (str, int):
            return self._node(str(raw), key)
        return self.filled(self.shell(shape.kind, key), raw, shape, key)

    def _node(self, name: str, key: Key) -> Node:
        found = self.catalogue.points_named(name)
        if not found:
            raise key.error(f"no board has a point called {shown(name)}.")
        if len(found) > 1:
            listed = ", ".join(f"{field} = {shown(part)}" for field, part in found[0]._asdict().items())
            raise key.error(f"several boards have a point of this name. Say which, as in {{ {listed} }}.")
        return found[0]

    def from_text(self, text: str, hint: Any, key: Key) -> Any:
        """A dict's key or a square in a row, where TOML has no type but text."""
        shape, raw = shape_of(hint), text
        if (shape.kind in (int, float) or shape.is_a(Player)) and re.fullmatch(r"-?[0-9]{1,19}", text):
            return self.value(int(text), hint, key)
        if shape.kind is bool:
            return self.value({"true": True, "false": False}.get(text, text), hint, key)
        return self.value(raw, hint, key)

    def thing(self, raw: Any, shape: Shape, key: Key) -> Any:
        """The thing with this label. A player also goes by their number or name, and a card by its name."""
        things, players = self.catalogue.things, self.catalogue.table.players
        kinds: Any = tuple(shape_of(part).kind for part in shape.alternatives) or shape.kind or object
        label = f"players.{raw}" if type(raw) is int and shape.is_a(Player) else raw
        if isinstance(label, str):
            if isinstance(things.get(label), kinds) and label in things:
                return things[label]
            for name in (label, f"{label} #1"):
                named: list[Any] = [player for player in players if player.name == name]
                named = named or [things.get(name)]
                if shape.kind is not None and len(named) == 1 and isinstance(named[0], kinds):
                    return named[0]
        known = [label for label, thing in things.items() if isinstance(thing, kinds)]
        if shape.is_a(Player):
            names = [player.name for player in players]
            listed = ", ".join(f"{number} ({name})" for number, name in enumerate(names))
            raise key.error(f"there is no player {shown(raw)}.{near(raw, names)} The players are {listed}.")
        what = "card" if shape.is_a(Card) else "thing"
        raise key.error(f"no {what} that fits here is called {shown(raw)}.{near(raw, known)}")

    def _open(self, raw: Any, shape: Shape, key: Key) -> Any:
        """A value whose annotation is missing, or a union."""
        alternatives = sorted(shape.alternatives, key=lambda part: shape_of(part).kind is not type(raw))
        for alternative in alternatives:
            try:
                return self.value(raw, alternative, key)
            except ScenarioError:
                if alternative is alternatives[-1]:
                    raise
        return self.filled(type(raw)(), raw, Shape(type(raw)), key) if isinstance(raw, list | dict) else raw

    def kind_of(self, raw: dict[str, Any], key: Key) -> type:
        name, classes = raw["is"], self.catalogue.classes
        kind = (SEQUENCES | MAPPINGS).get(name) or classes.get(name) if isinstance(name, str) else None
        if kind is None:
            raise (key / "is").error(f"this game has no class {shown(name)}.{near(name, classes)}")
        return kind

    def _tagged(self, raw: dict[str, Any], key: Key) -> Any:
        if raw["is"] == "none":
            return None
        if raw["is"] == "plain" and type(raw.get("value")) in PLAIN:
            return raw["value"]
        if raw["is"] == "range":
            bounds = self.value(raw.get("items"), tuple[int, int, int], key / "items")
            return _hashing(key, lambda: range(*bounds))
        kind = self.kind_of(raw, key)
        if kind is Node and raw.keys() == {"is", "name"}:
            return self._node(str(raw["name"]), key / "name")
        if issubclass(kind, enum.Enum):
            return _member(raw.get("value"), kind, key / "value")
        return self.spelt_out(self.shell(kind, key), kind, raw, key)

    def shell(self, kind: type, key: Key) -> Any:
        """An empty object, made without running any of its code. None, for those that are made whole."""
        if kind in (tuple, frozenset, bytes, MappingProxyType):
            return None
        if kind in SEQUENCES.values() or kind in MAPPINGS.values():
            return kind()
        if kind not in self.catalogue.classes.values() or issubclass(kind, enum.Enum):
            raise key.error(f"a scenario cannot make a {kind.__name__}, which is no class of this game's.")
        if self.strict and issubclass(kind, Entity):
            raise key.error("only a saved position, or a function, makes new entities.")
        return None if issubclass(kind, tuple) else _hashing(key, lambda: object.__new__(kind))

    def spelt_out(self, shell: Any, kind: type, raw: dict[str, Any], key: Key) -> Any:
        if kind is defaultdict:
            shell.default_factory = FACTORIES.get(str(raw.get("default")))
        if kind is deque and type(raw.get("most")) is int:
            _hashing(key, lambda: shell.__init__((), raw["most"]))
        if kind in SEQUENCES.values() or kind in MAPPINGS.values():
            return self.filled(shell, raw.get("items", []), Shape(kind), key / "items")
        fields = {name: part for name, part in raw.items() if name != "is"}
        return self._object(shell, fields, Shape(kind), key, any_field=True)

    def filled(self, shell: Any, raw: Any, shape: Shape, key: Key) -> Any:
        kind: Any = shape.kind
        if kind in MAPPINGS.values():
            entries, target = self._entries(raw, shape, key), {} if shell is None else shell
            self._unfilled.append((key, lambda: [target.__setitem__(*entry) for entry in entries]))
            return kind(target) if shell is None else shell
        if kind not in SEQUENCES.values():
            return self._object(shell, raw, shape, key, any_field=False)
        if not isinstance(raw, list):
            raise key.error(f"it should be a list, not {shown(raw)}.")
        if (
            kind is tuple
            and shape.arguments
            and ... not in shape.arguments
            and len(raw) != len(shape.arguments)
        ):
            raise key.error(f"it should have {len(shape.arguments)} items, not {len(raw)}.")
        items = [
            self.value(part, shape.argument(place if kind is tuple else 0), key / place)
            for place, part in enumerate(raw)
        ]
        if shell is None:
            return _hashing(key, lambda: kind(items))
        if kind is set:
            self._unfilled.append((key, lambda: shell.update(items)))
        else:
            shell.extend(items)
        return shell

    def _entries(self, raw: Any, shape: Shape, key: Key) -> list[tuple[Any, Any]]:
        key_hint, hint = shape.argument(0), shape.argument(1)
        if isinstance(raw, dict):
            return [
                (self.from_text(name, key_hint, key / name), self.value(part, hint, key / name))
                for name, part in raw.items()
            ]
        if not isinstance(raw, list) or not all(isinstance(pair, list) and len(pair) == 2 for pair in raw):
            raise key.error(f"it should be a table, or a list of [key, value] pairs, not {shown(raw)}.")
        return [
            (self.value(name, key_hint, key / place), self.value(part, hint, key / place))
            for place, (name, part) in enumerate(raw)
        ]

    def _object(self, shell: Any, raw: Any, shape: Shape, key: Key, any_field: bool) -> Any:
        kind: Any = shape.kind
        own = getattr(kind, "_fields", None) or declared(kind)
        names = {name: field for field in own if (name := stored_name(kind, field))}
        if isinstance(raw, list) and shell is None and len(raw) == len(names):
            raw = dict(zip(names, raw, strict=True))
        if not isinstance(raw, dict):
            listed = ", ".join(names)
            raise key.error(f"it should be a {kind.__name__}: a table of {listed}. It is {shown(raw)}.")
        fields = dict(getattr(kind, "_field_defaults", {}))
        for name, part in raw.items():
            field = field_named(kind, name)
            if field is None or (name not in names and (shell is None or not any_field)):
                raise (key / name).error(f"{kind.__name__} has no such field.{near(name, names)}")
            fields[field] = self.value(part, field_hint(kind, Any, field), key / name)
        for name, field in names.items() if shell is None or not any_field else ():
            if field not in fields and (shell is None or not hasattr(kind, field)):
                raise key.error(f"a {kind.__name__} needs {name!r}.")
        if shell is None:
            return tuple.__new__(kind, [fields[name] for name in kind._fields])
        for name, value in fields.items():
            store(shell, name, value, key / name)
        if kind is marks.Property:
            shell.__class__ = type(marks._new_property("", fields.get("value")))
        return shell


def store(holder: Any, name: str, value: Any, key: Key) -> None:
    """Set a field, and nothing else: no method is hidden, and no property or `__setattr__` runs."""
    member = getattr(type(holder), name, None)
    if name.startswith("__") or isinstance(member, property) or callable(member):
        raise key.error(f"this is no field of {type(holder).__name__}.")
    _hashing(key, lambda: object.__setattr__(holder, name, value))


def _hashing(key: Key, build: Callable[[], Any]) -> Any:
    try:
        return build()
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise key.error(f"this value cannot be made: {error}.") from error


def _plain(raw: Any, shape: Shape, key: Key) -> Any:
    assert shape.kind is not None
    if type(raw) is not shape.kind and not (shape.kind is float and type(raw) is int):
        none = ', or "none"' if shape.reads_none() else ""
        raise key.error(f"it should be {PLAIN[shape.kind]}{none}, not {shown(raw)}.")
    if shape.literals and raw not in shape.literals:
        listed = ", ".join(map(repr, shape.literals))
        raise key.error(
            f"it should be one of {listed}, not {shown(raw)}.{near(raw, map(str, shape.literals))}"
        )
    return raw


def _member(raw: Any, kind: Any, key: Key) -> Any:
    words = {word_for(name): member for name, member in kind.__members__.items()}
    if isinstance(raw, str) and (raw in kind.__members__ or word_for(raw) in words):
        return kind.__members__.get(raw, words[word_for(raw)])
    if type(raw) is int and issubclass(kind, enum.Flag):
        return _hashing(key, lambda: kind(raw))
    for member in kind:
        if type(raw) is type(member.value) and raw == member.value:
            return member
    raise key.error(f"it should be one of {', '.join(words)}, not {shown(raw)}.{near(raw, words)}")
