"""Dispatch on an object's class: a short chain of tests, with code compiled apart for each outcome."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

from feltwork.native.front import convert
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.flow import Label
from feltwork.native.generics import descend
from feltwork.native.ir import TRUE, Op, Value
from feltwork.native.types import Object

ABSENT = object()


def class_member(cls: type, name: str, after: type | None = None) -> tuple[type, Any]:
    """The class that supplies an attribute, and the attribute."""
    order = cls.__mro__[cls.__mro__.index(after) + 1 :] if after else cls.__mro__
    return next(((base, vars(base)[name]) for base in order if name in vars(base)), (cls, ABSENT))


def _likeness(member: Any) -> Hashable:
    plain = isinstance(member, int | str) or (
        type(member) is tuple and all(type(item) is str for item in member)
    )
    return repr(member) if plain else id(member)


def dispatch(
    builder: Builder,
    receiver: Value,
    look_up: Callable[[type], tuple[type, Any]],
    action: Callable[[Value, Any], Value],
) -> Value:
    """Compile `action` once for each different member that the receiver's possible classes have."""
    groups: dict[Hashable, tuple[list[type], type, Any]] = {}
    for cls in convert.classes_of(builder, receiver):
        owner, member = look_up(cls)
        classes, common, _ = groups.get(_likeness(member), ([], owner, member))
        common = next(base for base in common.__mro__ if base in cls.__mro__)
        groups[_likeness(member)] = [*classes, cls], common, member
    if not groups:
        builder.abandon()
    done = Label()
    for place, (classes, owner, member) in enumerate(groups.values(), start=1):
        yes, no = Label(), Label()
        builder.branch(
            TRUE if place == len(groups) else convert.has_class(builder, receiver, classes), yes, no
        )
        with reachable:
            builder.place(yes)
            narrowed = convert.as_class(builder, receiver, owner)
            if isinstance(narrowed.type, Object) and not issubclass(narrowed.type.cls, owner):
                # The member comes from another branch of the classes' family than the receiver's type.
                shared = (base for base in classes[0].__mro__ if all(base in cls.__mro__ for cls in classes))
                nearest = next(base for base in shared if issubclass(base, owner))
                narrowed = builder.emit(Op.REINTERPRET, descend(Object(object), nearest), receiver)
            builder.jump(done, action(narrowed, member))
        if place < len(groups):
            builder.place(no)
    return builder.place_with_value(done)


def for_each_class(builder: Builder, receiver: Value, action: Callable[[Value, type], Value]) -> Value:
    """Compile `action` for each possible class, with the receiver known to be exactly of it."""

    def exactly(value: Value, cls: type) -> Value:
        if value not in builder.exact:
            value = builder.emit(Op.REINTERPRET, value.type, value)
            builder.exact[value] = cls
        return action(value, cls)

    return dispatch(builder, receiver, lambda cls: (cls, cls), exactly)
