"""Which field of the game, or of a player, each thing is kept in."""

from __future__ import annotations

import functools
import keyword
import re
from typing import NamedTuple

from feltwork.formats.tables.things import CardThing, DieThing, TableFile, Thing, TokenThing, ZoneThing
from feltwork.model import Game, Player
from feltwork.model.fields import instance_fields

ORDER = "order"
"""The game's field for its players, unless it declares another."""
# As fields, these would hide a name that annotations or constructors use, or be taken for a digit.
_AWKWARD = ("bool", "float", "int", "list", "str", "option", "self", "l", *keyword.kwlist)


class Home(NamedTuple):
    owner: str
    """A player's key, or empty for the game."""
    field: str


@functools.cache
def reserved(base: type) -> frozenset[str]:
    """The names that a subclass's own fields cannot have."""
    return frozenset([*dir(base), *instance_fields(base), *_AWKWARD, *([ORDER] if base is Game else [])])


def is_several(thing: Thing) -> bool:
    """Whether it is more than one entity, and so a list."""
    return getattr(thing, "copies", 1) * getattr(thing, "count", 1) > 1


def homes_of(table: TableFile) -> dict[str, Home]:
    """For each thing that has a field without being asked for. Like things of different players share one."""
    homes: dict[str, Home] = {}
    taken: set[Home] = set()
    sorts: dict[str, tuple[object, ...]] = {}
    numbers: dict[Home, int] = {}
    for key, thing in table.things.items():
        if not _needs_field(key, table):
            continue
        owner = table.owner(key) or ""
        stem = field_name(_stem(key, owner), Player) if owner else field_name(key, Game)
        home, sort = Home(owner, stem), _sort(thing)
        while home in taken or (owner and sorts.setdefault(home.field, sort) != sort):
            number = numbers[Home(owner, stem)] = numbers.get(Home(owner, stem), 1) + 1
            home = Home(owner, f"{stem.rstrip('_')}_{number}")
        homes[key] = home
        taken.add(home)
    return homes


def field_name(key: str, base: type) -> str:
    return key.lower() + "_" * (key.lower() in reserved(base))


def _needs_field(key: str, table: TableFile) -> bool:
    """A field is public, so it would give away where a card lies, and with that what is on the card."""
    thing = table.things[key]
    if isinstance(thing, CardThing) and isinstance(table.things.get(thing.parent), ZoneThing):
        return False
    if thing.kind == "player" or (isinstance(thing, TokenThing) and thing.point is not None):
        return False
    return all(table.things[outer].kind != "card" for outer in table.ancestors(key))


def _stem(key: str, owner: str) -> str:
    """
    >>> [_stem(key, "ann") for key in ("hand_2", "ann_hand", "hand_ann", "ann_2", "d6")]
    ['hand', 'hand', 'hand', 'ann', 'd6']
    """
    bare = key.removeprefix(f"{owner}_").removesuffix(f"_{owner}")
    return re.sub(r"(_\d+)+$", "", bare if bare[:1].isalpha() else key)


def _sort(thing: Thing) -> tuple[object, ...]:
    """Things of one sort fit one annotation."""
    sides = type(thing.labels[0]) if isinstance(thing, DieThing) else None
    return thing.kind, is_several(thing), sides, getattr(thing, "squares", None) is None
