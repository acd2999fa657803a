"""Deep search: every entity within another, nearest first."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from types import UnionType
from typing import TYPE_CHECKING, Any

from feltwork import model
from feltwork.model.fields import model_fields
from feltwork.model.marks import has_tag
from feltwork.model.reflection import Purpose, by_class, fields_in, identity, in_any_order, is_record, known

if TYPE_CHECKING:
    from feltwork.model.entity import Entity

_UPWARD = ("owner", "holder")
_CLASSES = (type, tuple, UnionType)


class Parts(Purpose):
    """The fields that lead down to other entities, apart from components and properties."""

    holding = "objects"

    @staticmethod
    def concerns(cls: Any, field: str) -> bool:
        if not issubclass(cls, model.Entity):
            return field not in _UPWARD
        if field.startswith("_") and field in model_fields(cls):
            return field in cls._contents
        return field not in (*_UPWARD, *cls._constant, "components", "_properties")

    @staticmethod
    def overlooks(values: list[Any]) -> bool:
        walk = Walk()
        walk.meet(values, 0)
        return not walk.found


def _made_by_class(cls: Any, field: str) -> bool:
    return field in dict(getattr(cls, "_made", ()))


class Walk:
    """Gathers entities without recursion, so that a long chain of them does no harm."""

    found: list[Entity]
    met: set[int]

    def __init__(self) -> None:
        self.found, self.met = [], set()

    def admits(self, entity: Entity, born_after: int) -> bool:
        """Whether to go into an entity in a field. `born_after` is its keeper's serial, or 0 if declared."""
        return not isinstance(entity, model.Game)

    def each(self, root: Any) -> Iterator[Entity]:
        """The root, and then all within it."""
        self.enter(root)
        for entity in self.found:
            yield entity
            if not entity._is_generic:
                self._open(entity)

    def enter(self, entity: Any) -> None:
        if self._is_new(identity(entity)):
            self.found.append(entity)
            # In `found`, compiled code would no longer know what a `Grid[T]` holds.
            if entity._is_generic:
                self._open(entity)

    def meet(self, value: Any, born_after: int) -> None:
        if value is None:
            return
        if isinstance(value, model.Entity):
            if identity(value) not in self.met and self.admits(value, born_after):
                self.enter(value)
        elif isinstance(value, tuple):
            for part in value:
                self.meet(part, born_after)
        elif isinstance(value, set | frozenset):
            for member in entities_in(value):
                self.meet(member, born_after)
        elif isinstance(value, list):
            if self._is_new(identity(value)):
                for part in value:
                    self.meet(part, born_after)
        elif isinstance(value, dict):
            if self._is_new(identity(value)):
                for part in value.values():
                    self.meet(part, born_after)
        elif is_record(value) and self._is_new(identity(value)):
            self._open_fields(value, born_after)

    def _is_new(self, number: int) -> bool:
        if number in self.met:
            return False
        self.met.add(number)
        return True

    def _open(self, entity: Any) -> None:
        self._open_fields(entity, 0 if isinstance(entity, model.Player | model.Game) else entity._serial)
        for held in entity._properties:
            self._open_fields(held, entity._serial)
        for component in entity.components:
            self.enter(component)

    def _open_fields(self, value: Any, born_after: int) -> None:
        def open_exactly(exact: Any) -> None:
            for field in fields_in(Parts, exact):
                if known(_is_contents, type(exact), field):
                    for content in getattr(exact, field):
                        self.enter(content)
                elif hasattr(exact, field):
                    declared = known(_made_by_class, type(exact), field)
                    self.meet(getattr(exact, field), 0 if declared else born_after)

        by_class(value, open_exactly)


@functools.lru_cache(maxsize=4096)
def _is_contents(cls: Any, field: str) -> bool:
    return field in getattr(cls, "_contents", ()) and field in model_fields(cls)


def entities_in(members: Any) -> list[Any]:
    """The entities in a set, oldest first."""
    entities = [member for member in in_any_order(members) if isinstance(member, model.Entity)]
    return sorted(entities, key=lambda entity: entity._serial)


def search(root: Any, kind: Any, name: Any, tag: Any, where: Any) -> Iterator[Any]:
    """The entities within `root` that pass each test that is given. `kind` may be a name or a test."""
    for entity in Walk().each(root):
        if entity is root or not _is_called(entity, name) or not (tag is None or has_tag(entity, tag)):
            continue
        if kind is None or isinstance(kind, str):
            if _is_called(entity, kind) and (where is None or where(entity)):
                yield entity
        elif not isinstance(kind, _CLASSES):
            if kind(entity) and (where is None or where(entity)):
                yield entity
        elif isinstance(entity, kind) and (where is None or where(entity)):
            yield entity


def _is_called(entity: Entity, name: Any) -> bool:
    if name is None or entity.name == name:
        return True
    return isinstance(entity, model.Zone) and entity.name == "" and entity._field == name
