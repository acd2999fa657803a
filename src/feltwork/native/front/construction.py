"""Calling a class: objects, dataclasses, NamedTuples and enums."""

from __future__ import annotations

import dataclasses
import enum
import inspect
import typing
from typing import Any

from feltwork.native import hints
from feltwork.native.front import builtins, calls, convert, members
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import lift
from feltwork.native.front.dispatching import class_member, for_each_class
from feltwork.native.generics import ascend, bound_of, descend, parameters
from feltwork.native.hints import CONTAINERS
from feltwork.native.ir import Aggregate, Op, Value
from feltwork.native.library import records
from feltwork.native.problems import Unsupported
from feltwork.native.types import NEVER, UNKNOWN, Object, Type, present


def construct(
    builder: Builder, callee: Any, arguments: list[Value], keywords: dict[str, Value], expected: Type | None
) -> Value:
    cls: Any = typing.get_origin(callee) or callee
    if cls is not callee:
        return calls.call_python(
            builder, cls, arguments, keywords, hints.resolve(callee, hints.names_in(cls), {})
        )
    if cls in CONTAINERS:
        return construct(builder, CONTAINERS[cls], arguments, keywords, expected)
    if isinstance(cls, enum.EnumType) and len(arguments) == 1:
        if class_member(cls, "_missing_")[0] is not enum.Enum:
            raise Unsupported(f"{cls.__name__} has a _missing_ method", "look the member up in a dict")
        return calls.library(builder, records.member_with_value, lift(builder, tuple(cls)), arguments[0])
    if hints.is_named_tuple(cls):
        given = _bind(builder, cls, arguments, keywords)
        declared = zip(given.values(), hints.tuple_fields(cls), strict=True)
        return Aggregate(
            tuple(convert.convert(builder, item, type_) if type_ else item for item, type_ in declared), cls
        )
    if not hints.is_plain_class(cls):
        raise builtins.refusal(cls)
    if inspect.isabstract(cls):
        builder.fail(TypeError)
    type_ = _instance_type(builder, cls, expected)
    instance = new(builder, type_)
    if records.is_generated(cls.__init__):
        _initialise_dataclass(builder, instance, cls, _bind(builder, cls, arguments, keywords))
    elif cls.__init__ is not object.__init__:
        calls.call_python(builder, cls.__init__, [instance, *arguments], keywords)
    elif arguments or keywords:
        raise Unsupported(
            f"{cls.__name__}() takes no arguments", "give it an __init__, or make it a dataclass"
        )
    finish(builder, instance, type_)
    return instance


def new(builder: Builder, type_: Object) -> Value:
    builder.world.enliven(type_.cls)
    instance = builder.emit(Op.NEW, type_)
    builder.world.constructed.setdefault(type_, None)
    builder.exact[instance], builder.unfinished[instance] = type_.cls, None
    return instance


def finish(builder: Builder, instance: Value, type_: Object) -> None:
    """Note which fields the construction is sure to have set before anything else could see the object."""
    certain = builder.expose(instance)
    del builder.unfinished[instance]
    so_far = builder.world.constructed[type_]
    builder.world.constructed[type_] = certain if so_far is None else so_far & certain
    for variable in [variable for variable in builder.environment if variable[0] is instance]:
        del builder.environment[variable]


def _instance_type(builder: Builder, cls: type, expected: Type | None) -> Object:
    if not parameters(cls):
        return Object(cls)
    wanted = expected and present(expected)
    if isinstance(wanted, Object) and issubclass(cls, wanted.cls):
        fitted = descend(wanted, cls)
        if UNKNOWN not in fitted.arguments and ascend(fitted, wanted.cls) == wanted:
            return fitted
    origin = builder.origin(cls.__name__)
    guess = builder.world.guesses.get(origin)
    if isinstance(guess, Object):
        return guess
    return Object(cls, tuple(bound_of(variable, NEVER) for variable in parameters(cls)), origin)


def _bind(
    builder: Builder, cls: type, arguments: list[Value], keywords: dict[str, Value]
) -> dict[str, Value]:
    """Arguments by name, for a constructor that Python generated. One left to a factory is left out."""
    signature = inspect.signature(cls)
    try:
        given = signature.bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise Unsupported(f"{cls.__name__}() is called wrongly: {error}") from None
    made = {
        name
        for name, field in getattr(cls, "__dataclass_fields__", {}).items()
        if callable(field.default_factory)
    }
    return {
        name: given.get(name) or lift(builder, parameter.default)
        for name, parameter in signature.parameters.items()
        if name in given or name not in made
    }


def _initialise_dataclass(builder: Builder, instance: Value, cls: Any, given: dict[str, Value]) -> None:
    for field in dataclasses.fields(cls):
        value = given.pop(field.name, None)
        if value is None and callable(field.default_factory):
            value = calls.call(builder, lift(builder, field.default_factory), [], {})
        elif value is None and field.default is not dataclasses.MISSING:
            value = lift(builder, field.default)
        if value is not None:
            members.put(builder, instance, field.name, value, thawed=True)
    if hasattr(cls, "__post_init__"):
        calls.library(builder, cls.__post_init__, instance, *given.values())


def replace(builder: Builder, record: Value, /, **changes: Value) -> Value:
    """`dataclasses.replace`."""

    def of_class(instance: Value, cls: Any) -> Value:
        kept = [field.name for field in dataclasses.fields(cls) if field.init and field.name not in changes]
        given = {name: members.get(builder, instance, name) for name in kept}
        return construct(builder, cls, [], given | changes, instance.type)

    return for_each_class(builder, convert.not_none(builder, record), of_class)
