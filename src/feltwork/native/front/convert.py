"""Conversions between types, and what to do when a guessed type proves too narrow."""

from __future__ import annotations

import dataclasses
import enum
from typing import TYPE_CHECKING, NoReturn

from feltwork.native.front import constants, mixtures
from feltwork.native.front.statics import cannot_store, is_static
from feltwork.native.generics import ascend, descend
from feltwork.native.ir import FALSE, NOTHING, TRUE, Aggregate, Constant, Op, Value, integer
from feltwork.native.lattice import join, kind_of, may_forget, mix_all, widens
from feltwork.native.library.sets import FrozenSet
from feltwork.native.problems import Failure, Limit, Unsupported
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
    Origin,
    Tuple,
    Type,
    present,
    underlying,
)

if TYPE_CHECKING:
    from feltwork.native.front.builder import Builder


class Revise(Exception):
    """A guess has been widened, so its owner must be checked again."""

    def __init__(self, origin: Origin) -> None:
        self.origin = origin


def revise(builder: Builder, guessed: Type, wider: Type) -> None:
    """If a container's type was a guess, change it. Otherwise just return."""
    if isinstance(guessed, List | Object) and isinstance(wider, List | Object) and guessed.origin:
        origin = guessed.origin
        if guessed != wider != builder.world.guesses.get(origin):
            builder.world.guesses.revise(origin, dataclasses.replace(wider, origin=origin))
            raise Revise(origin)


def _revise_towards(builder: Builder, source: Type, target: Type) -> None:
    """Look for a guess, on either side, that keeps one type from fitting the other."""
    source, target = present(source), present(target)
    match source, target:
        case Tuple(items), Tuple(wider):
            for item, another in zip(items, wider, strict=False):
                _revise_towards(builder, item, another)
        case Tuple(items), List(another):
            for item in items:
                _revise_towards(builder, item, another)
        case List(item, frozen), List(another, also_frozen) if frozen == also_frozen:
            _revise_towards(builder, item, another)
            if common := join(item, another):
                revise(builder, source, List(common, frozen))
                revise(builder, target, List(common, frozen))
        case Object(cls, arguments), Object(other_cls, others) if cls is other_cls:
            joined = [join(one, other) for one, other in zip(arguments, others, strict=True)]
            if None not in joined:
                revise(builder, source, Object(cls, tuple(filter(None, joined))))
                revise(builder, target, Object(cls, tuple(filter(None, joined))))


def mismatch(source: Type, target: Type) -> NoReturn:
    if source is TEXT:
        raise Unsupported(
            "text built during play can only be shown to people", "keep numbers, enums or fixed strings"
        )
    if target is NEVER or (isinstance(target, List) and target.item is NEVER):
        raise Unsupported(
            "the type of a container's items is not known",
            f"annotate it, as in `list[{source}]`; if it is module-level, make it a field of the game",
        )
    if source is TRUTH:
        raise Unsupported("the sides of an `and` or `or` differ in type", "wrap it in bool(...)")
    if is_static(source):
        raise cannot_store()
    advice = advice_on_mixing([source, target], "change the annotation or the value")
    raise Unsupported(f"this is {source} where {target} is needed", advice)


def advice_on_mixing(types: list[Type], otherwise: str) -> str:
    named = {each.cls for each in map(present, types) if isinstance(each, Tuple) and each.cls}
    if len(named) > 1:
        return "only frozen dataclasses can be mixed, so use those for NamedTuples"
    return otherwise


def widen(builder: Builder, value: Value, target: Type) -> Value:
    """Convert without any possibility of loss."""
    source = value.type
    if source == target:
        return value
    if isinstance(value, Constant) and constants.fits(value.value, target) and widens(source, target):
        return Constant(_as(value.value, present(target)), target)
    if isinstance(value, Constant) and _is_empty_frozenset(value.value, present(target)):
        return Constant(value.value, target)
    if not widens(source, target):
        _revise_towards(builder, source, target)
        mismatch(source, target)
    if isinstance(source, Tuple) and isinstance(target, Tuple):
        items = zip(parts(builder, value), target.items, strict=True)
        return Aggregate(tuple(widen(builder, item, type_) for item, type_ in items), target.cls)
    if isinstance(members := present(source), Enum) and present(target) in (INT, FLOAT):
        constants.require_64_bits(tuple(members.cls))
    return builder.emit(Op.WIDEN, target, value)


def _is_empty_frozenset(value: object, target: Type) -> bool:
    return value == frozenset() and type(value) is frozenset and getattr(target, "cls", None) is FrozenSet


def _as(value: object, target: Type) -> object:
    if isinstance(value, enum.Enum) and not isinstance(target, Enum):
        value = value.value
    if isinstance(value, int) and target in (INT, FLOAT):
        return int(value) if target is INT else float(value)
    return value


def convert(builder: Builder, value: Value, target: Type) -> Value:
    """Make a value fit a declared type. Where only some of its type's values do, check as the game runs."""
    source = value.type
    if widens(source, target):
        return widen(builder, value, target)
    if isinstance(source, Optional):
        if isinstance(target, Optional):
            return builder.choose(
                is_none(builder, value),
                lambda: Constant(None, target),
                lambda: convert(builder, assume(builder, value, source.inner), target),
            )
        return convert(builder, unwrap(builder, value, Limit.TYPE), target)
    wanted = present(target)
    if isinstance(source, Mixed):
        places = set(map(kind_of, wanted.kinds if isinstance(wanted, Mixed) else [wanted]))
        kept = mixtures.keep(builder, value, lambda kind: kind_of(kind) in places, Limit.TYPE)
        if kept is not value:
            return convert(builder, kept, target)
    if isinstance(source, Object) and isinstance(wanted, Object) and wanted.cls is not source.cls:
        if _may_be(builder, source, wanted):
            builder.require(has_class(builder, value, builder.world.under(wanted.cls)), Limit.TYPE)
            return widen(builder, builder.emit(Op.REINTERPRET, wanted, value), target)
    elif isinstance(wanted, Tuple) and (
        isinstance(source, Tuple) or (isinstance(source, List) and source.frozen)
    ):
        named = getattr(source, "cls", None)
        if named is wanted.cls or (wanted.cls is None and may_forget(named)):
            items = zip(unpack(builder, value, len(wanted.items), Limit.TYPE), wanted.items, strict=True)
            fitted = Aggregate(tuple(convert(builder, item, type_) for item, type_ in items), wanted.cls)
            return widen(builder, fitted, target)
    elif isinstance(source, Tuple) and may_forget(source.cls) and isinstance(wanted, List) and wanted.frozen:
        fitted = Aggregate(tuple(convert(builder, item, wanted.item) for item in parts(builder, value)))
        return widen(builder, fitted, target)
    return widen(builder, value, target)


def _may_be(builder: Builder, source: Object, wanted: Object) -> bool:
    """Whether some instances of one type are of another: a subclass, or a class that they also inherit."""
    if issubclass(wanted.cls, source.cls):
        return widens(ascend(wanted, source.cls), source)
    classes = builder.world.under(source.cls)
    return not wanted.arguments and any(issubclass(cls, wanted.cls) for cls in classes)


def lean(builder: Builder, value: Value, annotated: Type | None) -> Value:
    """Follow an annotation as far as that changes nothing. Python ignores them, so an int stays an int."""
    if annotated is None or value.type is TEXT or present(annotated) is FLOAT:
        return value
    if not widens(value.type, annotated):
        _revise_towards(builder, value.type, annotated)
        return value
    keeps_name = (
        isinstance(value.type, Tuple) and value.type.cls is not None and value.type != present(annotated)
    )
    return value if keeps_name or isinstance(value.type, Enum) else widen(builder, value, annotated)


def assume(builder: Builder, value: Value, narrower: Type) -> Value:
    """View a value as the type that a test has just shown it to have."""
    if narrower is NONE:
        return NOTHING
    if value.type == narrower or isinstance(narrower, Optional):
        return value
    if isinstance(value.type, Optional):
        inner = value.type.inner
        if isinstance(value, Constant) and value.value is not None:
            value = Constant(value.value, inner)
        else:
            value = builder.emit(Op.UNWRAP, inner, value)
    if isinstance(value.type, Mixed) and value.type != narrower:
        return mixtures.assume(builder, value, narrower)
    if isinstance(narrower, Object) and value.type != narrower:
        return builder.emit(Op.REINTERPRET, narrower, value)
    return value


def as_class(builder: Builder, value: Value, cls: type) -> Value:
    """View an object as an instance of a class that it is known to be of, if that says more."""
    assert isinstance(value.type, Object)
    if value in builder.exact or not issubclass(cls, value.type.cls):
        return value
    return assume(builder, value, descend(value.type, cls))


def is_none(builder: Builder, value: Value) -> Value:
    if value.type is TRUTH:
        mismatch(TRUTH, NONE)
    if isinstance(value, Constant) and value.type is not TEXT:
        return TRUE if value.value is None else FALSE
    if isinstance(value.type, Optional):
        return builder.emit(Op.IS_NONE, BOOL, value)
    return TRUE if value.type is NONE else FALSE


def negate(builder: Builder, condition: Value) -> Value:
    if isinstance(condition, Constant):
        return FALSE if condition.value else TRUE
    return builder.emit(Op.WRAPPING, BOOL, condition, TRUE, detail="^")


def not_none(builder: Builder, value: Value, failure: Failure = TypeError) -> Value:
    """A value that is about to be used, and so must be there and of one kind."""
    return mixtures.as_compound(builder, unwrap(builder, value, failure))


def operand(builder: Builder, value: Value) -> Value:
    return not_none(builder, mixtures.as_number(builder, value))


def unwrap(builder: Builder, value: Value, failure: Failure) -> Value:
    if value.type is not NONE and not isinstance(value.type, Optional):
        return value
    builder.require(negate(builder, is_none(builder, value)), failure)
    return assume(builder, value, present(value.type))


def plain(builder: Builder, value: Value) -> Value:
    """What a value acts as in arithmetic: not None, and an int rather than a bool or an IntEnum."""
    value = operand(builder, value)
    if isinstance(value.type, Enum) and issubclass(value.type.cls, float | tuple):
        raise Unsupported(f"{value.type} compiles only as a plain enum", "use the member's .value")
    return widen(builder, value, underlying(value.type))


def index(builder: Builder, value: Value) -> Value:
    value = plain(builder, value)
    if value.type is not INT:
        raise Unsupported(f"this is {value.type} where a whole number is needed", "use // or int(...)")
    return value


def classes_of(builder: Builder, value: Value) -> list[type]:
    assert isinstance(value.type, Object)
    if isinstance(value, Constant):
        return [type(value.value)] if type(value.value) in builder.world.instances else [value.type.cls]
    return [builder.exact[value]] if value in builder.exact else builder.world.under(value.type.cls)


def has_class(builder: Builder, value: Value, classes: list[type]) -> Value:
    possible = classes_of(builder, value)
    passing = [cls for cls in possible if cls in classes]
    if len(passing) in (0, len(possible)):
        return TRUE if passing else FALSE
    return builder.emit(Op.HAS_CLASS, BOOL, value, detail=passing)


def parts(builder: Builder, value: Value) -> tuple[Value, ...]:
    """The items of a tuple of known length."""
    assert isinstance(value.type, Tuple)
    if isinstance(value, Aggregate):
        return value.items
    types = value.type.items
    if isinstance(value, Constant):
        held = value.value
        items = (held.start, held.stop, held.step) if isinstance(held, range) else held
        return tuple(
            Constant(_as(item, present(type_)), type_) for item, type_ in zip(items, types, strict=True)
        )
    return tuple(builder.emit(Op.PART, type_, value, detail=place) for place, type_ in enumerate(types))


def unpack(builder: Builder, value: Value, count: int, failure: Failure) -> tuple[Value, ...]:
    """The items of a tuple or a list, which must number `count`."""
    if isinstance(value.type, Tuple):
        builder.require(TRUE if len(value.type.items) == count else FALSE, failure)
        return parts(builder, value)
    assert isinstance(value.type, List)
    length = builder.emit(Op.LENGTH, INT, value)
    builder.require(builder.emit(Op.COMPARE, BOOL, length, integer(count), detail="=="), failure)
    return tuple(builder.emit(Op.GET_ITEM, value.type.item, value, integer(place)) for place in range(count))


def sequence(builder: Builder, value: Value) -> Value:
    """A tuple of known length as one that can be indexed at run time; a string as its characters."""
    if value.type is STR:
        return builder.emit(Op.REINTERPRET, List(STR, frozen=True), value)
    if not isinstance(value.type, Tuple):
        return value
    plain_tuple = Aggregate(parts(builder, value)) if value.type.cls else value
    return widen(builder, plain_tuple, sequence_type(value.type))


def sequence_type(type_: Tuple) -> List:
    item = mix_all(type_.items)
    if item is None:
        raise Unsupported(f"the items of {type_} differ in type", "unpack it, or index it with a literal")
    return List(item, frozen=True)
