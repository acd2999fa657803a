"""Finding which fields of a table in play differ from those of the table as it was set up."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Container, Iterable, Mapping
from typing import Any

from feltwork.engine.cloning import is_frozen
from feltwork.engine.scenarios.catalogue import ATOMS, Catalogue
from feltwork.model.entity import Entity
from feltwork.model.table import Table
from feltwork.native.objects import attributes

ABSENT = object()


def parts_of(value: Any) -> Iterable[Any]:
    if isinstance(value, Mapping):
        return [*value, *value.values()]
    return value if isinstance(value, list | tuple | set | frozenset | deque) else attributes(value).values()


class Survey:
    """Every entity within reach of a table, and how often each other object is referred to."""

    def __init__(self, table: Table, constants: Container[int]) -> None:
        self.entities: list[Entity] = []
        self.references: Counter[int] = Counter({id(table): 1})
        waiting: list[Any] = [table]
        while waiting:
            for part in parts_of(waiting.pop()):
                if not isinstance(part, ATOMS) and id(part) not in constants:
                    self.references[id(part)] += 1
                    if self.references[id(part)] == 1:
                        waiting.append(part)
                        self.entities += [part] if isinstance(part, Entity) else []

    def is_shared(self, value: Any) -> bool:
        """Whether writing it out at each use would lose something, or say much twice."""
        if self.references[id(value)] < 2:
            return False
        return not is_frozen(value) or not all(isinstance(part, ATOMS) for part in parts_of(value))


class Differences:
    labels: dict[int, str]
    """By id, for the things in play that set-up made."""
    things: dict[str, Any]
    changed: dict[str, list[str]]
    """By label, the names of the fields that differ."""

    def __init__(self, catalogue: Catalogue, table: Table, survey: Survey) -> None:
        self._catalogue = catalogue
        serials = {(type(entity), entity._serial): entity for entity in reversed(survey.entities)}
        self.things = {}
        for label, old in catalogue.things.items():
            if isinstance(old, Entity):
                new: Any = serials.pop((type(old), old._serial), None)
            else:
                new = table if isinstance(old, Table) else old
            if new is not None:
                self.things[label] = new
        self.labels = {id(thing): label for label, thing in self.things.items()}
        self._pairs: dict[int, int] = {}
        self.changed = {
            label: [] for label, thing in self.things.items() if isinstance(thing, Entity | Table)
        }
        for label, names in self.changed.items():
            old, new = catalogue.things[label], self.things[label]
            for name in dict.fromkeys([*vars(old), *vars(new)]):
                if not self._same(getattr(old, name, ABSENT), getattr(new, name, ABSENT)):
                    names.append(name)
        self._add_sharers(survey)

    def _same(self, first: Any, second: Any) -> bool:
        waiting, met = [(first, second)], set()
        while waiting:
            old, new = waiting.pop()
            if old is new or (id(old), id(new)) in met:
                continue
            if isinstance(old, Entity | Table):
                if self.labels.get(id(new), ABSENT) != self._catalogue.labels.get(id(old)):
                    return False
            elif type(old) is not type(new) or (isinstance(old, ATOMS) and old != new):
                return False
            elif not isinstance(old, ATOMS):
                met.add((id(old), id(new)))
                if not is_frozen(old) and self._pairs.setdefault(id(old), id(new)) != id(new):
                    return False
                olds, news = _comparable(old), _comparable(new)
                if len(olds) != len(news):
                    return False
                waiting += zip(olds, news, strict=True)
        return True

    def _add_sharers(self, survey: Survey) -> None:
        """A list with two holders is written once for both, so if one holder is written, all must be."""
        holders: dict[int, list[tuple[str, str]]] = {}
        held: dict[tuple[str, str], set[int]] = {}
        fields = [
            (label, name, value) for label in self.changed for name, value in vars(self.things[label]).items()
        ]
        for label, name, value in fields:
            held[label, name] = _mutable_in(value, survey)
            for key in held[label, name]:
                holders.setdefault(key, []).append((label, name))
        waiting = [key for (label, name), keys in held.items() if name in self.changed[label] for key in keys]
        for entity in survey.entities:
            if id(entity) not in self.labels:
                waiting += [key for value in vars(entity).values() for key in _mutable_in(value, survey)]
        while waiting:
            for label, name in holders.pop(waiting.pop(), ()):
                if name not in self.changed[label]:
                    self.changed[label].append(name)
                    waiting += held[label, name]


def _comparable(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=lambda part: (getattr(part, "_serial", 0), repr(part)))
    if isinstance(value, Mapping | list | tuple | deque):
        return list(parts_of(value))
    if fields := attributes(value):
        return [*fields, *fields.values()]
    return [value.tobytes() if hasattr(value, "tobytes") else repr(value).partition(" at 0x")[0]]


def _mutable_in(root: Any, survey: Survey) -> set[int]:
    """The ids of the objects with several holders that a value holds, short of any entity."""
    met: dict[int, Any] = {}
    waiting = [root]
    while waiting:
        value = waiting.pop()
        if id(value) in survey.references and id(value) not in met and not isinstance(value, Entity | Table):
            met[id(value)] = value
            waiting += parts_of(value)
    return {key for key, value in met.items() if survey.references[key] > 1 and not is_frozen(value)}
