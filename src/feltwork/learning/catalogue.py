"""Every move that a game could offer, worked out from a sample of those that it did."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
import enum
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from feltwork.model import Card, Entity, Player, Point, Zone
from feltwork.model.keys import PASS
from feltwork.model.moves import move_key
from feltwork.model.table import EVERYONE, Table
from feltwork.native.objects import attributes

MOST_COMBINATIONS = 100_000
_LISTED_SHARE = 0.75
"""If set-up made so many of the records that were offered, it is taken to have listed the moves."""


class Catalogue:
    """Options are generalised by type: one card stands for all faces, and one point for its board."""

    def __init__(self, template: Table) -> None:
        self._template = template
        self._made: dict[type, list[Any]] = defaultdict(list)
        for value in _within(template):
            self._made[type(value)].append(value)
        self.zones = [zone for kind, made in self._made.items() if issubclass(kind, Zone) for zone in made]
        self._faces = list({card._face: card for card in template.cards}.values())
        self.samples: dict[int, Any] = {}
        """By key."""
        self._grids: list[tuple[int, int]] = []

    def lists(self, option: Any) -> bool:
        """Whether set-up has made options of this class, as in a table of moves."""
        return _is_record(option) and type(option) in self._made

    def note(self, option: Any, eyes: int) -> None:
        key = move_key(option, eyes)
        if key not in self.samples:
            self.samples[key] = _as_it_lies(option, eyes)

    def numbered(self, grids: list[tuple[int, int]], declared: Iterable[Any] | None) -> dict[int, int]:
        """A number for each key, from 0 with no gaps. Declared moves come first, in their own order."""
        self._grids = grids
        if declared is not None:
            keys = [*(move_key(option, EVERYONE) for option in declared), *sorted(self.samples)]
            return {key: number for number, key in enumerate(dict.fromkeys(keys))}
        ranks: dict[int, tuple[int, ...]] = {key: _rank(key, None) for key in self.samples}
        for option in self._like(list(self.samples.values())):
            key = move_key(option, 1)
            ranks[key] = _rank(key, option)
            if isinstance(option, Card) and option._zone is not None and not hasattr(option, "move_key"):
                # The same card is the same action for every seat, though its key tells their hands apart.
                zone = self._kin(option._zone)[0]
                ranks[key] = (2, zone._serial, option._face if option._seen else option._taken)
        numbers = {rank: number for number, rank in enumerate(sorted(set(ranks.values())))}
        return {key: numbers[rank] for key, rank in ranks.items()}

    def _like(self, samples: list[Any]) -> list[Any]:
        groups: dict[tuple[type, int], list[Any]] = defaultdict(list)
        for sample in samples:
            groups[type(sample), len(sample) if isinstance(sample, tuple | list) else 0].append(sample)
        return [option for group in groups.values() for option in self._generalised(group)]

    def _generalised(self, samples: list[Any]) -> list[Any]:
        first = samples[0]
        if isinstance(first, Card):
            return list(self._cards(samples))
        if isinstance(first, Player):
            return list(self._template.players)
        if isinstance(first, Entity):
            return list({each._serial: each for each in (*samples, *self._made[type(first)])}.values())
        if isinstance(first, enum.Enum):
            return list(type(first))
        if isinstance(first, Point) and self._grids:
            points = (Point(x, y) for across, up in self._grids for y in range(up) for x in range(across))
            return list(dict.fromkeys([*points, *samples]))
        if type(first) is int:
            span = range(min(samples), max(samples) + 1)
            return list(span if span.stop - span.start <= 2 * len(set(samples)) else set(samples))
        if not _is_record(first):
            return list({repr(each): each for each in samples}.values())
        listed = {move_key(each, 1): each for each in self._made[type(first)]} if self.lists(first) else {}
        rest = [each for each in samples if move_key(each, 1) not in listed]
        if len(rest) <= (1 - _LISTED_SHARE) * len(samples):
            return [*listed.values(), *self._combinations(rest)]
        return self._combinations(samples)

    def _combinations(self, samples: list[Any]) -> list[Any]:
        """Records with every value that each of their fields may have."""
        if not samples:
            return []
        domains = [self._like(list(values)) for values in zip(*map(_parts, samples), strict=True)]
        if math.prod(map(len, domains)) > MOST_COMBINATIONS:
            return samples
        kind, found = type(samples[0]), {move_key(sample, 1): sample for sample in samples}
        for parts in itertools.product(*domains):
            # A class may refuse the combinations that make no sense.
            with contextlib.suppress(Exception):
                record = kind(parts) if kind in (tuple, list) else kind(*parts)
                found[move_key(record, 1)] = record
        return list(found.values())

    def _kin(self, zone: Zone[Any]) -> list[Zone[Any]]:
        """A zone of set-up's, and those that other players have in its place."""
        found = [
            other
            for other in self.zones
            if other._serial == zone._serial or (zone.owner and other.owner and other._field == zone._field)
        ]
        return sorted(found, key=lambda other: other._serial) or [zone]

    def _cards(self, samples: list[Card]) -> Iterator[Card]:
        places = {(0 if card._zone is None else card._zone._serial, card._seen): card for card in samples}
        for sample in places.values():
            zones: list[Any] = [None] if sample._zone is None else self._kin(sample._zone)
            for zone in zones:
                if sample._seen:
                    faces = (card for card in self._faces if zone is None or card._face not in zone._foreign)
                    yield from (_placed(card, zone, EVERYONE, 0) for card in faces)
                else:
                    yield from (_placed(sample, zone, 0, place) for place in range(len(self._template.cards)))


def _rank(key: int, option: Any) -> tuple[int, ...]:
    """Squares go in the order of a plane, and passing last, so that a point's action is its number."""
    return (3,) if key == PASS else (0, option.y, option.x) if isinstance(option, Point) else (1, key)


def _placed(card: Card, zone: Zone[Any] | None, seen: int, place: int) -> Card:
    """A stand-in for a card at a place in a zone, which is enough to give its key."""
    twin = copy.copy(card)
    twin._seen, twin._turned, twin._taken, twin._zone = seen, 0, place, copy.copy(zone)
    if twin._zone is not None:
        twin._zone._cards = [card] * place + [twin]
    return twin


def _as_it_lies(option: Any, eyes: int) -> Any:
    """An option that stays as it is while the game goes on."""
    if isinstance(option, Card):
        return _placed(
            option, option._zone, EVERYONE if option._seen & eyes or option._zone is None else 0, 0
        )
    if not _is_record(option):
        return option
    parts = [_as_it_lies(part, eyes) for part in _parts(option)]
    if all(new is old for new, old in zip(parts, _parts(option), strict=True)):
        return option
    if isinstance(option, tuple | list):
        return tuple.__new__(type(option), parts) if isinstance(option, tuple) else parts
    twin = copy.copy(option)
    for field, part in zip(dataclasses.fields(option), parts, strict=True):
        object.__setattr__(twin, field.name, part)
    return twin


def _is_record(value: Any) -> bool:
    return isinstance(value, tuple | list) or (
        dataclasses.is_dataclass(value) and not isinstance(value, Entity)
    )


def _parts(record: Any) -> list[Any]:
    if isinstance(record, tuple | list):
        return list(record)
    return [getattr(record, field.name) for field in dataclasses.fields(record)]


def _within(table: Table) -> Iterator[Any]:
    """The entities, named tuples and dataclasses that set-up made, in private fields too."""
    waiting: list[Any] = [table.game]
    met = {id(table.game)}
    for value in waiting:
        parts: Iterable[Any]
        if isinstance(value, dict):
            parts = [*value, *value.values()]
        else:
            parts = value if isinstance(value, tuple | list) else attributes(value).values()
        if type(value) not in (tuple, list, dict):
            yield value
        for part in parts:
            if (
                type(part) is not int
                and id(part) not in met
                and (isinstance(part, Entity | dict) or _is_record(part))
            ):
                met.add(id(part))
                waiting.append(part)
