"""Copying an entity: first deciding which entities are its own, then making each anew."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from feltwork import model
from feltwork.model.reflection import (
    Purpose,
    behind,
    by_class,
    emptied,
    fields_in,
    handle,
    identity,
    in_any_order,
    is_record,
    over_tuples,
    shallow,
)
from feltwork.model.searching import Parts, Walk
from feltwork.model.table import EVERYONE, current

if TYPE_CHECKING:
    from feltwork.model.cards import Card
    from feltwork.model.entity import Entity
    from feltwork.model.zones import Zone

T = TypeVar("T")

_COPIED_APART = ("components", "_holder", "_properties", "_zone", "_cards")


class _Kept(Walk):
    """Reaches a card only through its zone, and a component only through its holder."""

    def admits(self, entity: Entity, born_after: int) -> bool:
        lies_in_zone = isinstance(entity, model.Card) and entity._zone is not None
        return entity._holder is None and not lies_in_zone


class _Owned(_Kept):
    """Leaves out what the root only refers to."""

    root: Entity
    elsewhere: _Kept | None = None

    def __init__(self, root: Entity) -> None:
        super().__init__()
        self.root = root

    def admits(self, entity: Entity, born_after: int) -> bool:
        if isinstance(entity, model.Game) or not super().admits(entity, born_after):
            return False
        if isinstance(self.root, model.Game):
            return True
        if isinstance(entity, model.Zone):
            if entity.owner is not None and identity(entity.owner) in self.met:
                return True
            if entity._serial < born_after and self._is_a_reference(entity):
                return False
        return not isinstance(entity, model.Player) and identity(entity) not in self._the_games()

    def _is_a_reference(self, zone: Zone[Any]) -> bool:
        """A table or a box is built around its zones, but a card or a rule only points at older ones."""
        return zone.owner is not None or isinstance(self.root, model.Card | model.Rule)

    def _the_games(self) -> set[int]:
        """What the game would still have without the root."""
        walk = self.elsewhere
        if walk is None:
            walk = self.elsewhere = _Kept()
            walk.met.add(identity(self.root))
            if hasattr(current(), "game"):
                for _ in walk.each(current().game):
                    pass
        return walk.met


class _Mutable(Purpose):
    holding = "mutables"

    @staticmethod
    def concerns(cls: Any, field: str) -> bool:
        return not issubclass(cls, model.Entity) or field not in (*_COPIED_APART, *cls._constant)

    @staticmethod
    def overlooks(values: list[Any]) -> bool:
        return Parts.overlooks(values)


class _Copier:
    twins: dict[int, Any]
    """Handles of the copies, by the identities of their originals."""
    filled: set[int]

    def __init__(self) -> None:
        self.twins, self.filled = {}, set()

    def twin(self, value: Any) -> Any:
        """What stands in the copy where this value stands in the original."""
        if value is None:
            return None
        if isinstance(value, model.Entity):
            if identity(value) not in self.twins:
                return value
            # Later, compiled code would no longer know what a `Grid[T]` holds.
            if value._is_generic:
                self.fill(value)
            return self._known(value)
        if isinstance(value, tuple):
            return over_tuples(lambda part: self.twin(part), value)
        if isinstance(value, frozenset):
            return frozenset(self._member(member) for member in in_any_order(value))
        if isinstance(value, list | dict | set):
            return self._known(value) if identity(value) in self.twins else self._container(value)
        if is_record(value):
            if identity(value) not in self.twins:
                self.twins[identity(value)] = handle(shallow(value))
                self._fill_fields(value)
            return self._known(value)
        return value

    def _known(self, value: Any) -> Any:
        return behind(self.twins[identity(value)], value)

    def _member(self, member: Any) -> Any:
        return self.twin(member) if isinstance(member, model.Entity | tuple) else member

    def _container(self, value: Any) -> Any:
        twin = emptied(value)
        self.twins[identity(value)] = handle(twin)
        if isinstance(value, list):
            for part in value:
                twin.append(self.twin(part))
        elif isinstance(value, dict):
            for key, part in value.items():
                twin[self._member(key)] = self.twin(part)
        else:
            for member in in_any_order(value):
                twin.add(self._member(member))
        return twin

    def fill(self, entity: Any) -> None:
        if identity(entity) in self.filled:
            return
        self.filled.add(identity(entity))
        self._fill_fields(entity)
        twin = self._known(entity)
        if entity._properties:
            twin._properties = self.twin(entity._properties)
        if entity.components:
            twin.components = self.twin(entity.components)
        holder = entity._holder
        if holder is not None:
            twin._holder = self._known(holder) if identity(holder) in self.twins else None

    def _fill_fields(self, value: Any) -> None:
        def fill_exactly(twin: Any) -> None:
            for field in fields_in(_Mutable, twin):
                if hasattr(twin, field):
                    object.__setattr__(twin, field, self.twin(getattr(twin, field)))

        by_class(self._known(value), fill_exactly)


def copy_of(root: T) -> T:
    """A like entity that shares nothing of its own with `root`."""
    source: Any = root
    originals = list(_Owned(source).each(source))
    copier, table = _Copier(), current()
    for original in originals:
        twin = shallow(original)
        table.entities += 1
        twin._serial = table.entities
        twin._start_afresh()
        if isinstance(twin, model.Card):
            _leave_the_table(twin)
        copier.twins[identity(original)] = handle(twin)
    result: T = copier.twin(source)
    for original in originals:
        copier.fill(original)
    for original in originals:
        if isinstance(original, model.Zone):
            zone = copier.twin(original)
            zone._cards = []
            for card in original._cards:
                _lay_like(card, copier.twin(card), zone)
    return result


def _lay_like(original: Card, card: Card, zone: Zone[Any]) -> None:
    """Tapped if the original is, and shown to nobody if that is face down."""
    model.Zone.add(zone, card, face_down=original._in_sight_of() == 0 and zone._audience != 0)
    card._turned = original._turned


def _leave_the_table(card: Card) -> None:
    """A copied card is a new one, which registers itself when it is first added to a zone."""
    card._face, card._number, card._seen, card._zone = 0, -1, EVERYONE, None
