"""Python values as the compiler meets them: globals, defaults and class attributes."""

from __future__ import annotations

import enum
import types
import typing
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from feltwork.native.front.statics import Known, Partial
from feltwork.native.hints import SIMPLE, is_named_tuple, is_plain_class
from feltwork.native.inference import infer
from feltwork.native.ir import Aggregate, Constant, Value
from feltwork.native.problems import Unsupported
from feltwork.native.types import FLOAT, TEXT, TRUTH, Enum, Mixed, Type, components

if TYPE_CHECKING:
    from feltwork.native.front.builder import Builder

_CODE = (type, types.ModuleType, types.UnionType, types.NotImplementedType, typing.NewType, typing.TypeVar)
_ROWS_LOOKED_AT = 16
_LONGEST_IN_CODE = 512
_EXACT_IN_A_FLOAT = 2**53


def _leaves(value: Any, kinds: tuple[type[Any], ...], most: int) -> Iterator[Any]:
    """What lies in the first so many items of nested sequences. They may share parts, or hold themselves."""
    waiting, visited = [value], set()
    while waiting:
        each = waiting.pop()
        if not isinstance(each, kinds):
            yield each
        elif id(each) not in visited:
            visited.add(id(each))
            waiting += each[:most]


def require_64_bits(value: Any) -> None:
    """Small tuples go straight into the code. Anything else is checked when it is frozen."""
    for each in _leaves(value, (tuple,), _LONGEST_IN_CODE):
        for number in (each.start, each.stop, each.step) if isinstance(each, range) else (each,):
            if isinstance(number, int) and not -(1 << 63) <= number < 1 << 63:
                raise Unsupported("a constant does not fit 64 bits", "split it over several ints")


def _is_code(value: Any) -> bool:
    if type(value) in SIMPLE:
        return False
    if isinstance(value, tuple | list):
        # Tables can be very large. Code further down one is refused when its type is inferred.
        return any(map(_is_code, _leaves(value, (tuple, list), _ROWS_LOOKED_AT)))
    if isinstance(value, _CODE) or typing.get_origin(value):
        return True
    return callable(value) and not isinstance(value, enum.Enum) and not is_plain_class(type(value))


def lift(builder: Builder, value: Any) -> Value:
    """A Python value as a constant, or as a static value if it is code."""
    if type(value) is range:
        require_64_bits(value)
    if type(value) in SIMPLE:
        return Constant(value, SIMPLE[type(value)])
    if isinstance(value, enum.Enum) and not isinstance(value, enum.Flag):
        return Constant(value, Enum(type(value)))
    lifted = builder.checker.lifted
    if id(value) not in lifted:
        lifted[id(value)] = value, _lift(builder, value)
    return lifted[id(value)][1]


def _lift(builder: Builder, value: Any) -> Value:
    if not _is_code(value):
        type_ = infer([value], None, builder.world.guesses)
        require_64_bits(value)
        builder.world.survey(value, constant=True)
        return Constant(value, type_)
    if isinstance(value, tuple | list):
        named = type(value) if is_named_tuple(type(value)) else None
        return Aggregate(tuple(lift(builder, item) for item in value), named)
    if isinstance(value, types.MethodType):
        return Partial(value.__func__, lift(builder, value.__self__))
    return Known(value)


def fits(value: Any, target: Type) -> bool:
    """Whether a constant can simply be relabelled with a wider type."""
    inside = list(components(target))
    if FLOAT in inside and isinstance(value, int):
        return abs(value) <= _EXACT_IN_A_FLOAT
    return not any(each in (TEXT, TRUTH) or isinstance(each, Mixed) for each in inside)


def python_value(value: Value) -> Any:
    """What a value is in Python. Raises LookupError unless that is known while compiling."""
    if isinstance(value, Constant | Known) and value.type is not TEXT:
        return value.value
    if isinstance(value, Aggregate) and getattr(value.type, "cls", None) is None:
        return tuple(map(python_value, value.items))
    raise LookupError
