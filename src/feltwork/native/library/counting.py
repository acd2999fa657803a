"""`collections.Counter` and `defaultdict`.

Each holds a dict rather than being one. A subclass's methods would be candidates at every use of a dict.
"""

from __future__ import annotations

import collections
from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeVar

from feltwork.native.library.primitives import inlined, refuse, view
from feltwork.native.library.reflection import emptied

K = TypeVar("K")
V = TypeVar("V")

FACTORIES = (int, float, bool, list, set, dict)


class _Mapping(Generic[K, V]):
    held: dict[K, V]

    def __len__(self) -> int:
        return len(self.held)

    def __contains__(self, key: object) -> bool:
        return key in self.held

    def __iter__(self) -> Iterator[K]:
        yield from self.held

    def __setitem__(self, key: K, value: V) -> None:
        self.held[key] = value

    def __delitem__(self, key: K) -> None:
        del self.held[key]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and self.held == other

    def get(self, key: Any, default: Any = None) -> Any:
        return self.held.get(key, default)

    def pop(self, key: Any, *default: Any) -> Any:
        return self.held.pop(key, *default)

    def clear(self) -> None:
        self.held.clear()

    @view
    def keys(self) -> Iterator[K]:
        yield from self.held

    @view
    def values(self) -> Iterator[V]:
        yield from self.held.values()

    @view
    def items(self) -> Iterator[tuple[K, V]]:
        yield from self.held.items()


class DefaultDict(_Mapping[K, V], Generic[K, V]):
    stands_for: ClassVar[type] = collections.defaultdict
    blank: V

    def __init__(self, factory: Any, /) -> None:
        if isinstance(factory, collections.defaultdict):
            self._stand_in_for(factory)
            return
        if factory not in FACTORIES:
            refuse("this defaultdict's factory does not compile", "use int, float, bool, list, set or dict")
        self._start(factory())

    def _stand_in_for(self, mapping: Any) -> None:
        """Only Python runs this, as it freezes one that was made before play."""
        self.held = dict(mapping)
        # Another factory is then refused as a mismatch with the field's annotation.
        self.blank = mapping.default_factory() if mapping.default_factory in FACTORIES else mapping

    def _start(self, blank: V) -> None:
        self.held, self.blank = {}, blank

    def __getitem__(self, key: K) -> V:
        if key not in self.held:
            self.held[key] = emptied(self.blank) if isinstance(self.blank, list | set | dict) else self.blank
        return self.held[key]


class Counter(_Mapping[K, int], Generic[K]):
    stands_for: ClassVar[type] = collections.Counter

    def __init__(self, items: Any = None, /, **named: int) -> None:
        self.held = {}
        if items is not None:
            self.update(items)
        for name, count in named.items():
            self._change(name, count)  # type: ignore[arg-type]

    def __getitem__(self, key: Any) -> int:
        return self.held.get(key, 0)

    def __delitem__(self, key: Any) -> None:
        self.held.pop(key, 0)

    def _change(self, key: K, count: int) -> None:
        self.held[key] = self.held.get(key, 0) + count

    def _count(self, items: Any, sign: int) -> None:
        if isinstance(items, dict):
            for key, count in items.items():
                self._change(key, sign * count)
        else:
            for key in items:
                self._change(key, sign)

    def update(self, items: Any) -> None:
        self._count(items, 1)

    def subtract(self, items: Any) -> None:
        self._count(items, -1)

    def total(self) -> int:
        return sum(self.held.values())

    def most_common(self, n: int | None = None) -> list[tuple[K, int]]:
        ranked = sorted(self.held.items(), key=lambda entry: entry[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[K]:
        for key, count in self.held.items():
            for _ in range(count):
                yield key

    @inlined
    def copy(self) -> Any:
        return Counter(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Counter):
            return self <= other and other <= self
        return isinstance(other, dict) and self.held == other

    def __le__(self, other: Any) -> bool:
        return all(self[key] <= _a_counter(other)[key] for key in self) and all(
            self[key] <= other[key] for key in other
        )

    def __ge__(self, other: Any) -> bool:
        return _a_counter(other) <= self

    def __lt__(self, other: Any) -> bool:
        return self <= other and not other <= self

    def __gt__(self, other: Any) -> bool:
        return _a_counter(other) < self

    @inlined
    def __add__(self, other: Any) -> Any:
        return self.copy()._merge(other, 1)

    @inlined
    def __sub__(self, other: Any) -> Any:
        return self.copy()._merge(other, -1)

    def __iadd__(self, other: Any) -> Any:
        return self._merge(other, 1)

    def __isub__(self, other: Any) -> Any:
        return self._merge(other, -1)

    def _merge(self, other: Any, sign: int) -> Any:
        """The operators keep only positive counts."""
        self._count(_a_counter(other), sign)
        for key in [key for key, count in self.held.items() if count <= 0]:
            del self.held[key]
        return self


def _a_counter(other: Any) -> Counter[Any]:
    if not isinstance(other, Counter):
        refuse("a Counter's operators need another Counter", "wrap the other side in Counter(...)")
    return other
