"""What engine code can do to the state as a whole.

These are the interpreter's versions. The native executor replaces each by one of its own that
works on flat memory. After `restore` or `tidy`, references into the state are void: ask
`current()` again.
"""

from __future__ import annotations

import enum
import functools
import time
from contextvars import ContextVar
from typing import Any

from feltwork.engine.cloning import Cloner
from feltwork.engine.watchdog import feed
from feltwork.model.cards import Card
from feltwork.model.fields import model_fields
from feltwork.model.table import CURRENT, Table, current
from feltwork.native.objects import attributes


class Snapshots:
    """The stack of saved tables behind one interpreter."""

    def __init__(self, clone: Cloner) -> None:
        self.clone = clone
        self.saved: list[Table] = []


SNAPSHOTS: ContextVar[Snapshots] = ContextVar("snapshots")


def save() -> int:
    """Push a copy of the state on a stack, and return its handle."""
    snapshots = SNAPSHOTS.get()
    snapshots.saved.append(snapshots.clone(current()))
    return len(snapshots.saved) - 1


def restore(handle: int) -> None:
    """Make the state what it was when it was saved. The snapshot stays."""
    snapshots = SNAPSHOTS.get()
    CURRENT.set(snapshots.clone(snapshots.saved[handle]))


def release(handle: int) -> None:
    """Drop a snapshot and all later ones."""
    del SNAPSHOTS.get().saved[handle:]


def tidy() -> None:
    """Mark the end of a turn, when temporaries may go and the allowance of work starts again."""
    feed()


def fingerprint() -> int:
    """Just after `save`, a hash that only equal states share. It is 0 here, where it would cost too much."""
    return 0


def now() -> float:
    """The time in seconds, for bots that have a budget of it. Rules may not read the clock."""
    return time.time()


@functools.cache
def is_private(cls: type, field: str) -> bool:
    """Whether a field is the engine's own or a card's, rather than plain public state."""
    return issubclass(cls, Card) or (field.startswith("_") and field in model_fields(cls))


def digest(root: object) -> int:
    """A hash of the public fields within reach. Executors differ in its value, not in when it changes."""
    return hash(tuple(_Walk({}).visit(root)))


def substitute(root: object, old: list[Card], new: list[Card]) -> None:
    """In the public fields within reach, put each card of `new` in place of the one in `old`."""
    _Walk({id(card): other for card, other in zip(old, new, strict=True)}).visit(root)


class _Walk:
    def __init__(self, substitutes: dict[int, Card]) -> None:
        self.substitutes = substitutes
        self.constants = SNAPSHOTS.get().clone.constants
        self.visited: set[int] = set()
        self.waiting: list[Any] = []
        self.trail: list[Any] = []

    def visit(self, root: object) -> list[Any]:
        self._meet(root)
        while self.waiting:
            value = self.waiting.pop()
            if isinstance(value, list):
                value[:] = map(self._meet, value)
            elif isinstance(value, dict):
                entries = [(self._meet(key), self._meet(entry)) for key, entry in value.items()]
                value.clear()
                dict.update(value, entries)
            elif isinstance(value, set):
                self.trail.append(frozenset(part for part in value if isinstance(part, int | str | tuple)))
                members = [self.substitutes.get(id(member), member) for member in value]
                value.clear()
                value.update(members)
            else:
                kind: type = type(value)
                for field, part in sorted(attributes(value).items()):
                    if not is_private(kind, field):
                        object.__setattr__(value, field, self._meet(part))
            self.trail.append(len(self.waiting))
        return self.trail

    def _meet(self, value: Any) -> Any:
        """Note a value, and return what should stand in its place."""
        if value is None or isinstance(value, int | float | str | enum.Enum):
            # The text, because hash(-1) == hash(-2).
            self.trail.append(repr(value))
        elif isinstance(value, Card):
            self.trail.append("card")
            return self.substitutes.get(id(value), value)
        elif id(value) in self.constants:
            self.trail.append(id(value))
        elif isinstance(value, tuple):
            return tuple.__new__(type(value), [self._meet(part) for part in value])
        elif id(value) not in self.visited and not callable(value):
            self.visited.add(id(value))
            self.waiting.append(value)
        return value
