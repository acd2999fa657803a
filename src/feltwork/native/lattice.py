"""How types relate: which widen to which without loss, and what two have in common."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from feltwork.native import generics
from feltwork.native.library.ranges import Range
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    STR,
    TEXT,
    TRUTH,
    Enum,
    List,
    Mixed,
    Object,
    Optional,
    Tuple,
    Type,
    is_reference,
    mixture,
    optional,
    present,
    underlying,
)
from feltwork.native.unions import union

_TUPLE_OPERATORS = [
    f"__{name}__"
    for name in "add mul rmul eq ne lt le gt ge len iter getitem contains".split()  # noqa: SIM905
]


def widens(source: Type, target: Type) -> bool:
    """Whether every value of `source` is also one of `target`, if perhaps held differently."""
    if source is target or source is NEVER or source == target:
        return True
    match source, target:
        case _, Optional(inner):
            return widens(present(source), inner)
        case _, Mixed(kinds):
            places = {kind_of(kind): kind for kind in kinds}
            return all(widens(each, places.get(kind_of(each), NEVER)) for each in _kinds(source))
        case Tuple(items, cls), Tuple(wider, wider_cls):
            named_alike = cls is wider_cls or (wider_cls is None and may_forget(cls))
            return named_alike and len(items) == len(wider) and all(map(widens, items, wider))
        case Tuple(items, cls), List(wider, True):
            return may_forget(cls) and all(widens(item, wider) for item in items)
        case (List(item, True), List(wider, True)) | (List(item, False), List(wider, narrower=True)):
            return item is NEVER or (is_reference(item) and is_reference(wider) and widens(item, wider))
        case Object(), Object(cls, wider):
            if not issubclass(source.cls, cls):
                return False
            arguments = generics.ascend(source, cls).arguments
            return all(arguments[index] == wider[index] for index in generics.stored_parameters(cls))
    if target is TRUTH:
        return source in (BOOL, NONE)
    acting = underlying(source)
    return acting is target or (acting, target) in ((INT, FLOAT), (STR, TEXT))


def join(one: Type, other: Type) -> Type | None:
    """The narrowest type that can hold both, if there is one.

    Two containers of different items have one only if the narrower was a guess, which can be revised.
    Failing that, lists of references have one through which they are only read.
    """
    if widens(other, one):
        return one
    if widens(one, other):
        return other
    if one is NONE or other is NONE or isinstance(one, Optional) or isinstance(other, Optional):
        inner = join(present(one), present(other))
        return None if inner is None else optional(inner)
    match one, other:
        case (Mixed(), _) | (_, Mixed()):
            return _join_kinds(one, other)
        case Tuple(items, cls), Tuple(others, other_cls) if len(items) == len(others):
            joined = _join_each(items, others)
            if cls is not other_cls and not _may_both_forget(one, other):
                return None
            return None if joined is None else Tuple(joined, cls if cls is other_cls else None)
        case ((Tuple() | List(_, True)), (Tuple() | List(_, True))) if _may_both_forget(one, other):
            item = join_all([*_items(one), *_items(other)])
            return None if item is None else List(item, frozen=True)
        case List(item, False), List(another, False):
            item_of_both = join(item, another)
            return None if item_of_both is None else _join_lists(item_of_both, one, other)
        case Object(), Object():
            return _join_objects(one, other)
    acting = underlying(one), underlying(other)
    return join(*acting) if acting != (one, other) else None


def join_all(types: Iterable[Type]) -> Type | None:
    start: Type | None = NEVER
    return reduce(lambda so_far, type_: so_far and join(so_far, type_), types, start)


def mix(one: Type, other: Type) -> Type | None:
    """As `join`, but kinds of thing that have nothing in common are kept side by side."""
    common = join(one, other)
    if common is not None:
        return common
    mixed = _join_kinds(present(one), present(other))
    return mixed and (optional(mixed) if Optional in (type(one), type(other)) else mixed)


def mix_all(types: Iterable[Type]) -> Type | None:
    start: Type | None = NEVER
    return reduce(lambda so_far, type_: so_far and mix(so_far, type_), types, start)


def kind_of(type_: Type) -> str:
    """A `Mixed` has one type of each kind. Empty for what cannot be mixed: containers, and built text."""
    acting = underlying(type_)
    if isinstance(acting, Enum):
        return f"member of {acting.cls.__module__}.{acting.cls.__qualname__}"
    if isinstance(acting, Object):
        return "" if hasattr(acting.cls, "stands_for") else "object"
    if isinstance(acting, Tuple) or (isinstance(acting, List) and acting.frozen):
        return "tuple"
    return "number" if acting in (INT, FLOAT) else "word" if acting is STR else ""


def _kinds(type_: Type) -> tuple[Type, ...]:
    return type_.kinds if isinstance(type_, Mixed) else (type_,)


def _join_kinds(one: Type, other: Type) -> Type | None:
    by_kind: dict[str, Type] = {}
    for each in (*_kinds(one), *_kinds(other)):
        so_far = by_kind.get(kind_of(each), NEVER)
        joined = join(so_far, each) or _mix_tuples(so_far, each)
        if joined is None or not kind_of(each):
            return None
        by_kind[kind_of(each)] = joined
    return mixture([by_kind[kind] for kind in sorted(by_kind)])


def _mix_tuples(one: Type, other: Type) -> Type | None:
    """Plain tuples such as `("play", card)` and `("bid", 3)`."""
    if not (isinstance(one, Tuple) and isinstance(other, Tuple)) or one.cls or other.cls:
        return None
    if len(one.items) != len(other.items):
        return None
    items = [mix(*pair) for pair in zip(one.items, other.items, strict=True)]
    return None if None in items else Tuple(tuple(filter(None, items)))


def aligned(source: Type, target: Mixed) -> Tuple:
    """A type with the words of `source`, which widens place by place to how `target` is held."""
    held = source.held.items if isinstance(source, Mixed) else (source,)
    places = {kind_of(present(each)): each for each in held}
    return Tuple(tuple(places.get(kind_of(kind), NONE) for kind in target.kinds))


def _may_both_forget(one: Type, other: Type) -> bool:
    """Two different NamedTuples are never mixed, since only their classes would tell them apart."""
    classes = [getattr(each, "cls", None) for each in (one, other)]
    return None in classes and all(map(may_forget, classes))


def _items(sequence: Tuple | List) -> tuple[Type, ...]:
    return sequence.items if isinstance(sequence, Tuple) else (sequence.item,)


def _join_each(types: tuple[Type, ...], others: tuple[Type, ...]) -> tuple[Type, ...] | None:
    joined = [join(one, other) for one, other in zip(types, others, strict=True)]
    return None if None in joined else tuple(filter(None, joined))


def _if_revisable(wide: List | Object, *narrow: List | Object) -> Type | None:
    if not all(type_.origin is not None or widens(type_, wide) for type_ in narrow):
        return None
    # Both will be revised to match, so either's guess can stand for them.
    alike = all(getattr(type_, "cls", None) is getattr(wide, "cls", None) for type_ in narrow)
    return replace(wide, origin=narrow[0].origin and narrow[1].origin) if alike else wide


def _join_lists(item: Type, one: List, other: List) -> Type | None:
    either = List(item, narrower=True)
    fits = widens(one, either) and widens(other, either)
    return _if_revisable(List(item), one, other) or (either if fits else None)


def _join_objects(one: Object, other: Object) -> Type | None:
    for base in one.cls.__mro__[:-1]:
        if issubclass(other.cls, base) and base.__module__ not in ("typing", "abc"):
            arguments = _join_each(
                generics.ascend(one, base).arguments, generics.ascend(other, base).arguments
            )
            if arguments is not None and (common := _if_revisable(Object(base, arguments), one, other)):
                return common
    if one.arguments or other.arguments:
        return None
    return Object(union(one.cls, other.cls))


def may_forget(cls: type | None) -> bool:
    """Whether a NamedTuple of this class behaves as a plain tuple would, so that it can be held as one."""
    return cls is None or (
        cls is not Range and all(getattr(cls, name) is getattr(tuple, name) for name in _TUPLE_OPERATORS)
    )
