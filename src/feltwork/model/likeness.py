"""Likeness: whether two entities differ in nothing but which copy they are."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from feltwork import model
from feltwork.model.fields import model_fields
from feltwork.model.marks import has_tag, listed, property_of
from feltwork.model.reflection import (
    Purpose,
    by_class,
    fields_in,
    identity,
    in_any_order,
    is_record,
    over_tuples,
    paired,
    same_class,
    with_field,
)
from feltwork.model.searching import entities_in

if TYPE_CHECKING:
    from feltwork.model.entity import Entity

_OF_THE_MODEL_LEFT_OUT = ("owner", "extras", "points")
"""Whose a zone is, a card's unclaimed columns, and a grid's squares, which follow from its size."""


class _Compared(Purpose):
    @staticmethod
    def concerns(cls: Any, field: str) -> bool:
        if not issubclass(cls, model.Entity):
            return True
        if field.startswith("_"):
            return field in cls._contents
        is_left_out = field in _OF_THE_MODEL_LEFT_OUT and field in model_fields(cls)
        return not is_left_out and field not in ("name", "tags", "components")

    @staticmethod
    def overlooks(values: list[Any]) -> bool:
        return all(value is values[0] for value in values)


class _Comparison:
    """A pair that is met again counts as alike: if it is not, its first meeting will say so."""

    waiting: list[tuple[Entity, Entity]]
    met: set[tuple[int, int]]

    def __init__(self) -> None:
        self.waiting, self.met = [], set()

    def alike(self, one: Any, other: Any) -> bool:
        """False if they differ. The entities in them may be left waiting."""
        if one is None or other is None:
            return one is None and other is None
        if isinstance(one, model.Entity):
            if not same_class(one, other):
                return False
            if self._is_new(one, other):
                # In `waiting`, compiled code would no longer know what a `Grid[T]` holds.
                if one._is_generic:
                    return self.entities(one, other)
                self.waiting.append((one, other))
            return True
        if isinstance(one, tuple):
            if not isinstance(other, tuple) or len(one) != len(other):
                return False
            return all(over_tuples(lambda left, right: self.alike(left, right), one, other))
        if isinstance(one, list):
            return isinstance(other, list) and (not self._is_new(one, other) or self._in_order(one, other))
        if isinstance(one, dict):
            return isinstance(other, dict) and (not self._is_new(one, other) or self._dicts(one, other))
        if isinstance(one, set | frozenset):
            return isinstance(other, set | frozenset) and self._sets(one, other)
        if is_record(one):
            return same_class(one, other) and (not self._is_new(one, other) or self._fields(one, other))
        return _equal(one, other)

    def _is_new(self, one: Any, other: Any) -> bool:
        pair = identity(one), identity(other)
        if pair[0] == pair[1] or pair in self.met:
            return False
        self.met.add(pair)
        return True

    def _in_order(self, one: Any, other: Any) -> bool:
        return len(one) == len(other) and all(self.alike(one[at], other[at]) for at in range(len(one)))

    def _dicts(self, one: Any, other: Any) -> bool:
        if not all(self.alike(part, other[key]) for key, part in one.items() if key in other):
            return False
        # Keys that are entities differ between copies, so those are matched by their order.
        ours = [entry for entry in one.items() if entry[0] not in other]
        return self._in_order(ours, [entry for entry in other.items() if entry[0] not in one])

    def _sets(self, one: Any, other: Any) -> bool:
        plain = all(isinstance(member, model.Entity) or member in other for member in in_any_order(one))
        return len(one) == len(other) and plain and self._in_order(entities_in(one), entities_in(other))

    def entities(self, one: Any, other: Any) -> bool:
        return (
            one.name == other.name
            and _tags_within(one, other)
            and _tags_within(other, one)
            and self._fields(one, other)
            and self._properties(one, other)
            and self._in_order(one.components, other.components)
        )

    def _properties(self, one: Entity, other: Entity) -> bool:
        for held in one._properties:
            rival = property_of(other, held.name)
            if rival is None:
                return False
            if not same_class(held, rival):
                if not (held.kin and held.kin == rival.kin and held.key == rival.key):
                    return False
            elif not by_class(held, lambda exact: self.alike(exact.value, paired(exact, rival).value)):  # noqa: B023
                return False
        return len(one._properties) == len(other._properties)

    def _fields(self, one: Any, other: Any) -> bool:
        def compare_exactly(exact: Any) -> bool:
            rival = paired(exact, other)
            for field in fields_in(_Compared, exact, rival):
                if hasattr(exact, field) != hasattr(rival, field):
                    return False
                if hasattr(exact, field) and not self.alike(getattr(exact, field), getattr(rival, field)):
                    return False
            return True

        return by_class(one, compare_exactly)


def _equal(one: Any, other: Any) -> bool:
    # An array's `==` gives an array.
    return bool(
        one.tolist() == other.tolist()
        if hasattr(one, "tolist") and hasattr(other, "tolist")
        else one == other
    )


def _tags_within(one: Entity, other: Entity) -> bool:
    return with_field(one, "tags", lambda held: all(has_tag(other, tag) for tag in listed(held)))


def are_alike(one: Any, other: Any) -> bool:
    """Whether an entity and anything else are of one class, and alike in all their parts."""
    comparison = _Comparison()
    if not isinstance(other, model.Entity) or not comparison.alike(one, other):
        return False
    return all(comparison.entities(left, right) for left, right in comparison.waiting)
