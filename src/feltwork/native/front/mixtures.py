"""Values that may be of several kinds, such as a pick from `[*hand, "pass"]`.

Code that tells kinds apart is compiled for each. Code that needs one kind checks for it as the game runs.
"""

from __future__ import annotations

import types
import typing
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from feltwork.native.front import builtin_members, convert
from feltwork.native.ir import NOTHING, Aggregate, Op, Value, boolean
from feltwork.native.lattice import kind_of
from feltwork.native.problems import Failure, Limit, Unsupported
from feltwork.native.types import NONE, STR, Mixed, Object, Optional, Type, mixture, optional, present

if TYPE_CHECKING:
    from feltwork.native.front.builder import Builder


def is_mixed(value: Value) -> bool:
    return isinstance(present(value.type), Mixed)


def refusal(type_: Type) -> Unsupported:
    return Unsupported(f"this may be {type_}, and must be of one kind here", "test it with isinstance()")


def _part(builder: Builder, value: Value, kind: Type) -> Value:
    """The value if it is of this kind, and else None."""
    assert isinstance(value.type, Mixed)
    place = list(map(kind_of, value.type.kinds)).index(kind_of(kind))
    return convert.parts(builder, builder.emit(Op.REINTERPRET, value.type.held, value))[place]


def assume(builder: Builder, value: Value, narrower: Type) -> Value:
    """View a value as one of its kinds, or a few, which a test has shown it to be."""
    if not isinstance(narrower, Mixed):
        return convert.assume(builder, _part(builder, value, narrower), narrower)
    parts = (
        builder.emit(Op.REINTERPRET, Optional(kind), _part(builder, value, kind)) for kind in narrower.kinds
    )
    return builder.emit(Op.REINTERPRET, narrower, Aggregate(tuple(parts)))


def split(builder: Builder, values: Sequence[Value], action: Callable[..., Value]) -> Value:
    """Compile `action` for each kind that each of its arguments can be of."""
    place = next((place for place, value in enumerate(values) if is_mixed(value)), None)
    if place is None:
        return action(*values)
    value, type_ = values[place], present(values[place].type)
    assert isinstance(type_, Mixed)

    def given(narrower: Type) -> Value:
        narrowed = convert.assume(builder, value, narrower)
        return split(builder, [*values[:place], narrowed, *values[place + 1 :]], action)

    if isinstance(value.type, Optional):
        return builder.choose(convert.is_none(builder, value), lambda: given(NONE), lambda: given(type_))
    first, *others = type_.kinds
    is_another = convert.is_none(builder, _part(builder, value, first))
    return builder.choose(is_another, lambda: given(mixture(others)), lambda: given(first))


def keep(builder: Builder, value: Value, suits: Callable[[Type], bool], failure: Failure) -> Value:
    """Go on only if a value is None or of a kind that suits. If no kind does, it is left as it is."""
    type_ = present(value.type)
    kept = [kind for kind in type_.kinds if suits(kind)] if isinstance(type_, Mixed) else []
    if not isinstance(type_, Mixed) or len(kept) in (0, len(type_.kinds)):
        return value

    def checked(one: Value) -> Value:
        builder.require(boolean(one is NOTHING or one.type in kept), failure)
        return convert.widen(builder, one, optional(mixture(kept)) if value.type != type_ else mixture(kept))

    return split(builder, [value], checked)


def as_number(builder: Builder, value: Value) -> Value:
    """What is reckoned with is meant to be a number, if it can be."""
    return keep(builder, value, lambda kind: kind_of(kind) == "number", Limit.UNSURE)


def as_compound(builder: Builder, value: Value) -> Value:
    """What is indexed, unpacked or looped over is meant to be an object or a tuple."""
    kept = keep(builder, value, lambda kind: kind_of(kind) in ("object", "tuple"), Limit.UNSURE)
    if is_mixed(kept):
        raise refusal(kept.type)
    return kept


def as_annotated(builder: Builder, value: Value, annotation: Any) -> Value:
    """Only the kinds that a parameter's annotation allows are compiled for."""
    return keep(builder, value, lambda kind: _allows(annotation, kind), Limit.TYPE)


def _allows(annotation: Any, kind: Type) -> bool:
    origin, written = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType):
        return any(_allows(member, kind) for member in written)
    if isinstance(annotation, typing.TypeVar):
        return _allows(annotation.__bound__ or Any, kind)
    if not isinstance(origin, type) or origin is Any or getattr(origin, "_is_protocol", False):
        return True
    if isinstance(kind, Object) and issubclass(origin, kind.cls):
        return True
    cls = builtin_members.python_class(kind)
    if cls is str and origin is not str and issubclass(origin, Iterable):
        return all(_allows(item, STR) for item in written) and issubclass(str, origin)
    classes = getattr(cls, "alternatives", [cls])
    return any(issubclass(each, (float, int) if origin is float else origin) for each in classes)
