"""Copying a table on the interpreter, sharing whatever cannot change."""

from __future__ import annotations

import copy
import enum
import functools
import itertools
import operator
import types
from collections.abc import Iterable
from typing import Any

from feltwork.model.host import Host
from feltwork.model.table import Table
from feltwork.native.objects import attributes

_SHARED: set[type] = {
    *(int, bool, float, str, bytes, range, type(None), type),
    *(types.FunctionType, types.BuiltinFunctionType, types.ModuleType, types.MappingProxyType),
}
_NEVER_COPIED = (enum.Enum, Host, type)
_set = object.__setattr__


def is_frozen(value: object) -> bool:
    """Whether a value is a tuple, a frozenset or a frozen dataclass. Its parts may still change."""
    kind: type = type(value)
    return _is_frozen_kind(kind)


@functools.cache
def _is_frozen_kind(kind: type) -> bool:
    parameters = getattr(kind, "__dataclass_params__", None)
    return issubclass(kind, tuple | frozenset) or (parameters is not None and parameters.frozen)


@functools.cache
def _is_plain(kind: Any) -> bool:
    return kind.__new__ is object.__new__ and not any(vars(base).get("__slots__") for base in kind.__mro__)


@functools.cache
def _is_ordinary(kind: Any) -> bool:
    """Whether its instances are just their fields, as entities are."""
    parameters = getattr(kind, "__dataclass_params__", None)
    is_special = issubclass(kind, enum.Enum | Host) or (parameters is not None and parameters.frozen)
    return _is_plain(kind) and kind.__dictoffset__ != 0 and not is_special


class Cloner:
    """Copies the tables of one game. It finds their constants once, and never copies those."""

    def __init__(self, template: Table) -> None:
        copier = _Copier({})
        copier.copy(template)
        self.constants = {key: value for key, value in copier.copies.items() if id(value) == key}

    def __call__(self, table: Table) -> Table:
        """An independent copy. Only its host is the same."""
        clone: Table = _Copier(self.constants).copy(table)
        return clone

    def with_parts(self, table: Table) -> tuple[Table, list[Any]]:
        """A copy, and every object in it that is no constant."""
        copier = _Copier(self.constants)
        return copier.copy(table), list(copier.copies.values())


class _Copier:
    def __init__(self, constants: dict[int, Any]) -> None:
        self.constants = constants
        self.copies: dict[int, Any] = {}
        self.unfilled: list[tuple[Any, Any]] = []

    def copy(self, root: Any) -> Any:
        """Objects are filled from a queue, so a long chain of them cannot overflow the stack."""
        result = self._shell(root)
        shell, constants, copies, shared = self._shell, self.constants, self.copies, _SHARED
        while self.unfilled:
            original, clone = self.unfilled.pop()
            # Setting it this way goes round any `__setattr__`.
            _set(clone, "__dict__", fields := original.__dict__.copy())
            for field, value in fields.items():
                if type(value) not in shared and (key := id(value)) not in constants:
                    fields[field] = copies[key] if key in copies else shell(value)
        return result

    def _shell(self, value: Any) -> Any:
        kind: type = type(value)
        key = id(value)
        if key in self.copies:
            return self.copies[key]
        if kind in _SHARED or key in self.constants:
            return value
        clone: Any
        if _is_ordinary(kind):
            clone = self.copies[key] = object.__new__(kind)
            self.unfilled.append((value, clone))
        elif kind is list:
            clone = self.copies[key] = value.copy()
            if value and not _SHARED.issuperset(map(type, value)) and not self._are_shared(value):
                clone[:] = self._shells(value)
        elif kind is tuple:
            clone = self.copies[key] = value if _SHARED.issuperset(map(type, value)) else self._tuple(value)
        elif isinstance(value, _NEVER_COPIED):
            return value
        elif is_frozen(value):
            clone = self.copies[key] = self._frozen(value)
        elif isinstance(value, (dict, set)):
            clone = self.copies[key] = copy.copy(value)
            clone.clear()
            if isinstance(value, set):
                clone.update(value if _SHARED.issuperset(map(type, value)) else map(self._shell, value))
            else:
                for part, entry in value.items():
                    clone[self._shell(part)] = self._shell(entry)
        else:
            clone = copy.deepcopy(value, _Memo(self))
            self.copies[key] = clone
        return clone

    def _shells(self, values: Iterable[Any]) -> list[Any]:
        # Most cards are met twice, in the table's list and in a zone.
        copies = self.copies
        return [copies[key] if (key := id(value)) in copies else self._shell(value) for value in values]

    def _tuple(self, value: tuple[Any, ...]) -> tuple[Any, ...]:
        clones = self._shells(value)
        return value if all(map(operator.is_, clones, value)) else tuple(clones)

    def _are_shared(self, items: list[Any]) -> bool:
        """Whether a quick look shows that none needs copying. The first copier must meet each, to note it."""
        kinds = set(map(type, items))
        if kinds == {tuple} and self.constants:
            return _SHARED.issuperset(map(type, itertools.chain.from_iterable(items)))
        return all(issubclass(kind, enum.Enum) for kind in kinds)

    def _frozen(self, value: Any) -> Any:
        parts = list(value if isinstance(value, (tuple, frozenset)) else attributes(value).values())
        if _SHARED.issuperset(map(type, parts)):
            return value
        clones = list(map(self._shell, parts))
        if all(map(operator.is_, clones, parts)):
            return value
        if isinstance(value, tuple):
            return tuple.__new__(type(value), clones)
        if isinstance(value, frozenset):
            return frozenset(clones)
        clone = object.__new__(type(value))
        for field, part in zip(attributes(value), clones, strict=True):
            object.__setattr__(clone, field, part)
        return clone


class _Memo(dict[int, Any]):
    """Lets `copy.deepcopy`, which handles exotic containers, share our copies of the entities in them."""

    def __init__(self, copier: _Copier) -> None:
        super().__init__()
        self.copies = copier.copies

    def get(self, key: int, default: Any = None) -> Any:
        return self.copies.get(key, super().get(key, default))

    def __setitem__(self, key: int, value: Any) -> None:
        super().__setitem__(key, value)
        if key != id(self):
            self.copies[key] = value
