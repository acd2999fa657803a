"""The class of each thing: the one that the rules name for it, or else the model's or a generated one."""

from __future__ import annotations

import functools
import types
from collections.abc import Callable
from typing import Any, TypeVar, Union, get_args, get_origin

from feltwork.formats.tables.things import BoardThing, Thing
from feltwork.model import (
    Board,
    Card,
    Coin,
    Deck,
    Die,
    Entity,
    Grid,
    Hand,
    Pile,
    Player,
    SeenBy,
    Tableau,
    Tally,
    Token,
    Zone,
)
from feltwork.model.fields import declared_fields, own_annotations

T = TypeVar("T")

_USUAL: dict[str, type[Entity]] = {
    "card": Card,
    "deck": Deck,
    "pile": Pile,
    "tableau": Tableau,
    "hand": Hand,
    "die": Die,
    "coin": Coin,
    "token": Token,
    "counter": Tally,
    "player": Player,
    "board": Board,
    "group": Entity,
}


def usual_class(thing: Thing) -> type[Entity]:
    return Grid if isinstance(thing, BoardThing) and thing.squares else _USUAL[thing.kind]


def without_none(annotation: Any) -> Any:
    """`X` for `X | None`."""
    if get_origin(annotation) in (Union, types.UnionType):
        present = [part for part in get_args(annotation) if part is not types.NoneType]
        return present[0] if len(present) == 1 else annotation
    return annotation


def class_of(annotation: Any) -> Any:
    """`Deck` for `Deck[Trick]`."""
    return get_origin(annotation) or annotation


def argument_of(annotation: Any) -> Any:
    """`Trick` for `Deck[Trick]`, and for a subclass of that. None if it has no argument."""
    if get_args(annotation):
        return get_args(annotation)[0]
    bases = getattr(annotation, "__orig_bases__", ())
    return next((get_args(base)[0] for base in bases if get_args(base)), None)


def is_a(candidate: Any, base: type) -> bool:
    return isinstance(candidate, type) and issubclass(candidate, base)


def fitting_class(thing: Thing, annotation: Any) -> Any:
    """The class to make a thing of, for a field of this type. None if the field cannot hold it."""
    usual, named = usual_class(thing), class_of(annotation)
    if annotation in (None, Any) or (isinstance(named, type) and issubclass(usual, named)):
        return usual
    family = Zone if issubclass(usual, Zone) else usual
    if is_a(named, family) or (usual is Grid and is_a(named, Board)):
        return named
    return None


@functools.cache
def seen_by(zone: type[Zone[Any]], audience: SeenBy) -> type[Zone[Any]]:
    """Classes are kept, so that every set-up of a game has the same, and shares its compiled code."""
    if zone.seen_by is audience:
        return zone
    return type(zone.__name__, (zone,), {"seen_by": audience, "__module__": __name__})


@functools.cache
def player_with(zones: tuple[tuple[str, type], ...]) -> type[Player]:
    """A class that declares these zones, so that they change owner with their fields."""
    annotations = {field: zone[Card] for field, zone in zones}  # type: ignore[index]
    return (
        type("Player", (Player,), {"__annotations__": annotations, "__module__": __name__})
        if zones
        else Player
    )


def for_each_class(function: Callable[[type], T]) -> Callable[[type], T]:
    """Remembers the answers for the latest classes."""
    return functools.lru_cache(maxsize=256)(function)


fields_of = for_each_class(declared_fields)


@for_each_class
def authors_fields(cls: type) -> dict[str, Any]:
    """The fields that a class adds to the model's."""
    ours = (base for base in cls.__mro__ if base.__module__.startswith("feltwork.model."))
    inherited = {field for base in ours for field in own_annotations(base)}
    return {field: kind for field, kind in fields_of(cls).items() if field not in inherited}
