"""When two positions are the same: a digest of all that can still bear on play.

Objects are numbered as they are met, so it matters neither where they lie in memory nor which
copy of a card is which. Counters and the key of the coming chance are left out.
"""

from __future__ import annotations

import enum
import functools
import hashlib
import weakref
from collections import deque
from collections.abc import Iterable, Mapping
from types import FunctionType, MethodType, ModuleType
from typing import Any

from feltwork.engine.cloning import Cloner, is_frozen
from feltwork.engine.presenter import Halt
from feltwork.engine.redealing import Redealer
from feltwork.model.board import Board
from feltwork.model.entity import Entity
from feltwork.model.fields import model_fields
from feltwork.model.host import Host
from feltwork.model.table import Table
from feltwork.native.objects import attributes

_PLAIN = {int, bool, float, str, bytes, range, type(None)}
_MEANINGFUL = {
    *("_cards", "_audience", "_seen", "_turned", "_index", "_ruled_out", "_sights"),
    *("_marks", "_properties", "_moment", "_target", "_until", "_listeners", "_suspensions"),
}
"""The only ones of the model's private fields that are not bookkeeping."""
_ABSENT = object()
_DEEPEST = 50
"""Frozen values that lie deeper in others wait their turn like objects, so that no chain is too long."""

_constant_digests: weakref.WeakKeyDictionary[Cloner, dict[int, bytes]] = weakref.WeakKeyDictionary()


def fingerprint(halt: Halt, staged: tuple[int | None, ...], clone: Cloner) -> bytes:
    """128 bits that are the same for equal positions, even of different matches."""
    table = halt.table
    walk = _Walk(clone.constants, _constant_digests.setdefault(clone, {}))
    departed = [seat for seat, _ in table.departures]
    walk.tokens += [table.over, table.stalled, table.tied, table.winners, table.reason, table.up, staged]
    walk.tokens += [sorted(departed), departed[table.departures_told :]]
    walk.visit(table.game)
    walk.tokens += [_knowledge(table, memory.eyes) for memory in table.memories if memory.copies]
    for prompt in halt.prompts:
        walk.tokens += [prompt.player.index, prompt.text]
        walk.visit(tuple(map(prompt.option, range(len(prompt.question.keys)))))
    for frame in halt.frames:
        walk.tokens += [frame.code.co_qualname, frame.offset]
        walk.visit(frame.variables)
    if (halt.script or halt.outcomes) and any(frame.holds_more() for frame in halt.frames):
        # Python does not show such values, so only the same way of getting here proves them equal.
        walk.tokens += [halt.script, halt.outcomes]
    return walk.digest()


def _knowledge(table: Table, eyes: int) -> list[Any]:
    redealer = Redealer()
    redealer.survey(table, eyes)
    places = [(slot.lot, slot.zone, slot.place if slot.zone else 0) for slot in redealer.slots]
    return [eyes, places, sorted(zip(redealer.matching.faces, redealer.matching.reach, strict=True))]


@functools.lru_cache(maxsize=1024)
def _bookkeeping(kind: type) -> frozenset[str]:
    own = frozenset(name for name in model_fields(kind) if name[0] == "_") - _MEANINGFUL
    return own.union(kind.caches) if issubclass(kind, Board) else own


class _Walk:
    """Flattens values into tokens. Plain values stand for themselves, and tuples mark all else."""

    def __init__(self, constants: Mapping[int, Any], digests: dict[int, bytes]) -> None:
        self.constants, self.digests = constants, digests
        self.tokens: list[Any] = []
        self.numbers: dict[int, int] = {}
        self.met: list[Any] = []
        self.opened = self.depth = 0

    def digest(self) -> bytes:
        return hashlib.blake2b(repr(self.tokens).encode(), digest_size=16).digest()

    def visit(self, root: Any) -> None:
        self._meet((root,))
        while self.opened < len(self.met):
            self.opened += 1
            self._open(self.met[self.opened - 1])

    def _meet(self, values: Iterable[Any]) -> None:
        tokens, numbers = self.tokens, self.numbers
        for value in values:
            kind = type(value)
            if kind in _PLAIN:
                tokens.append(int(value) if kind is float and value.is_integer() else value)
            elif id(value) in numbers:
                tokens.append((numbers[id(value)],))
            elif isinstance(value, enum.Enum):
                tokens.append((kind.__qualname__, repr(value.value), value.name))
            elif is_frozen(value) and self.depth < _DEEPEST:
                self.depth += 1
                if isinstance(value, tuple) and len(value) <= 4:
                    tokens.append((kind.__qualname__, len(value)))
                    self._meet(value)
                else:
                    self._meet_frozen(value)
                self.depth -= 1
            else:
                numbers[id(value)] = len(self.met)
                tokens.append((len(self.met),))
                self.met.append(value)

    def _meet_frozen(self, value: Any) -> None:
        """A frozen value that holds nothing mutable becomes one token, which is kept if it is a constant."""
        digest = self.digests.get(id(value))
        if digest is None:
            start, met = len(self.tokens), len(self.met)
            self._open(value)
            own = self.tokens[start:]
            if met < len(self.met) or any(type(token) is tuple and len(token) == 1 for token in own):
                return
            del self.tokens[start:]
            digest = hashlib.blake2b(repr(own).encode(), digest_size=16).digest()
            if id(value) in self.constants:
                self.digests[id(value)] = digest
        self.tokens.append(("frozen", digest))

    def _open(self, value: Any) -> None:
        kind = type(value)
        if isinstance(value, list | tuple | deque):
            self.tokens.append((kind.__qualname__, len(value)))
            self._meet(value)
        elif isinstance(value, set | frozenset | Mapping):
            self.tokens.append((kind.__qualname__, len(value)))
            members = sorted(value, key=self._rank)
            self._meet(members)
            if isinstance(value, Mapping):
                self._meet([value[member] for member in members])
        elif isinstance(value, FunctionType | MethodType | ModuleType | type):
            self.tokens.append(("named", getattr(value, "__qualname__", value.__name__)))
        elif isinstance(value, Table | Host):
            self.tokens.append((kind.__qualname__, 0))
        elif fields := attributes(value):
            self._open_fields(kind, fields)
        else:
            self.tokens.append((kind.__qualname__, _opaque(value)))

    def _open_fields(self, kind: type, fields: dict[str, Any]) -> None:
        ignored = _bookkeeping(kind)
        names = []
        for name in sorted(fields):
            if name not in ignored:
                # A field that was never assigned is the same as one that was given its default.
                value, default = fields[name], getattr(kind, name, _ABSENT)
                plain = type(default) in _PLAIN and type(value) in _PLAIN
                if not (value is default or (plain and value == default)):
                    names.append(name)
        self.tokens.append((kind.__qualname__, names))
        self._meet([fields[name] for name in names])

    def _rank(self, member: Any) -> tuple[int, int, str]:
        """An order for the members of a set and the keys of a dict, however they were added."""
        if id(member) in self.numbers:
            return 0, self.numbers[id(member)], ""
        if isinstance(member, Entity):
            return 1, member._serial, ""
        return 2, 0, repr(member)


def _opaque(value: Any) -> Any:
    """What can be told of an object without fields, such as an array or a fraction."""
    if hasattr(value, "tobytes"):
        return value.tobytes()
    text = repr(value)
    return "" if " at 0x" in text else text
