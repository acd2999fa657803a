"""Calls: binding arguments, then inlining the callee or calling a specialisation of it."""

from __future__ import annotations

import ast
import dataclasses
import functools
import types
import typing
from collections.abc import Hashable
from typing import Any

from feltwork.native import hints, source
from feltwork.native.front import builtins, construction, convert, expressions, members, statements
from feltwork.native.front.arguments import bind, default_values, fit_arguments, parameters_of
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import (
    ClassOf,
    Closure,
    Consumer,
    Frame,
    Generator,
    Known,
    Method,
    Partial,
    is_static,
)
from feltwork.native.ir import NOTHING, Op, Temporary, Value
from feltwork.native.problems import Site, Unsupported
from feltwork.native.source import Definition
from feltwork.native.types import NEVER, NONE, List, Object, Optional, Tuple, Type

_DEEPEST_INLINING = 40
_LAZY_RESULTS = ("Iterator", "Iterable", "Generator", "Callable")


def call(
    builder: Builder,
    callee: Value,
    arguments: list[Value],
    keywords: dict[str, Value],
    expected: Type | None = None,
) -> Value:
    match callee:
        case Known(value):
            return call_python(builder, value, arguments, keywords, expected)
        case Partial(function, first):
            return call_python(builder, function, [first, *arguments], keywords, expected)
        case Closure(definition, frame, defaults):
            bound = bind(definition, arguments, keywords, defaults.get)
            return _call_closure(builder, callee, _frame(builder, frame.function, definition, frame), bound)
        case Method():
            return members.call_method(builder, callee, arguments, keywords)
        case ClassOf(instance):
            return members.for_each_class(
                builder, instance, lambda _, cls: call_python(builder, cls, arguments, keywords, expected)
            )
    return members.call_method(
        builder, Method(convert.not_none(builder, callee), "__call__"), arguments, keywords
    )


def library(builder: Builder, function: Any, *arguments: Value) -> Value:
    return call_python(builder, function, list(arguments), {})


def call_python(
    builder: Builder,
    callee: Any,
    arguments: list[Value],
    keywords: dict[str, Value],
    expected: Type | None = None,
) -> Value:
    callee = builder.checker.conventions.replacements.get(callee, callee)
    special = builtins.call(builder, callee, arguments, keywords, expected)
    if special is not None:
        return special
    if isinstance(typing.get_origin(callee) or callee, type):
        return construction.construct(builder, callee, arguments, keywords, expected)
    if not isinstance(callee, types.FunctionType) or hints.is_foreign(callee.__module__ or ""):
        raise builtins.refusal(callee)
    is_authors = builder.checker.conventions.is_authors(callee.__code__.co_filename)
    definition = source.definition_of(callee, is_authors)
    bound = bind(definition, arguments, keywords, default_values(builder, callee))
    frame = _frame(builder, callee, definition, None)
    fit_arguments(builder, frame, definition, bound)
    if source.names_in(definition).yields:
        return _generator(builder, frame, definition, bound)
    if _must_inline(definition, bound):
        return inline(builder, frame, definition, bound)
    return _call_specialised(builder, callee, frame, definition, bound)


def _frame(
    builder: Builder, function: types.FunctionType, definition: Definition, parent: Frame | None
) -> Frame:
    if len(builder.frame.path) > _DEEPEST_INLINING:
        advice = "pass it plain values, or keep a list of work to do"
        raise Unsupported("a generator, or a function that takes a function, cannot call itself", advice)
    names = source.names_in(definition)
    local_names = (names.assigned | {parameter.arg for parameter in parameters_of(definition)}) - names.outer
    is_authors = builder.checker.conventions.is_authors(function.__code__.co_filename)
    frame = Frame(function, local_names, parent, (*builder.frame.path, definition), is_authors)
    frame.volatile = names.volatile & local_names
    frame.bindings, frame.receiver = (dict(parent.bindings), parent.receiver) if parent else ({}, None)
    return frame


def _must_inline(definition: Definition, bound: dict[str, Value]) -> bool:
    """Static values cannot cross a call. Constructors are inlined to see which fields they always set."""
    if getattr(definition, "name", "") in ("__init__", "__post_init__"):
        return True
    return any(is_static(value.type) for value in bound.values()) or _returns_static(definition)


@functools.lru_cache(maxsize=4096)
def _returns_static(definition: Definition) -> bool:
    returns = getattr(definition, "returns", None)
    return returns is not None and ast.unparse(returns).partition("[")[0].endswith(_LAZY_RESULTS)


def inline(builder: Builder, frame: Frame, definition: Definition, bound: dict[str, Value]) -> Value:
    """Compile a function's body in place, and give what it returns."""
    frame.on_return = Label()
    builder.frames.append(frame)
    builder.environment.update({(frame, name): value for name, value in bound.items()})
    site = Site(frame.function.__code__.co_filename, definition.lineno) if frame.is_authors else builder.site
    result: Value = NOTHING
    try:
        with builder.within(frame, builder.handler, site):
            with reachable:
                if isinstance(definition, ast.Lambda):
                    builder.jump(frame.on_return, expressions.evaluate(builder, definition.body))
                else:
                    statements.run(builder, definition.body)
                    builder.jump(frame.on_return, NOTHING)
            result = builder.place_with_value(frame.on_return)
    finally:
        # A generator or closure that is returned still needs the frame.
        if not is_static(result.type):
            builder.retire(frame)
    return result


def _generator(builder: Builder, frame: Frame, definition: Definition, bound: dict[str, Value]) -> Value:
    def run(consumer: Consumer) -> None:
        frame.on_yield = consumer
        inline(builder, frame, definition, bound)

    return Generator(run, builder.loops)


def _call_closure(builder: Builder, closure: Closure, frame: Frame, bound: dict[str, Value]) -> Value:
    definition = closure.definition
    fit_arguments(builder, frame, definition, bound)
    names = source.names_in(definition)
    if names.yields:
        return _generator(builder, frame, definition, bound)
    if not isinstance(definition, ast.FunctionDef) or definition.name not in names.read or names.outer:
        return inline(builder, frame, definition, bound)
    # One that calls itself cannot be inlined, so the variables that it uses become arguments.
    with builder.within(closure.frame, builder.handler, builder.site):
        for name in sorted(names.read - frame.local_names - {definition.name}):
            if variable := builder.variable(name):
                bound[name] = builder.read(builder.environment.get(variable))
    frame.parent, frame.local_names = None, {*frame.local_names, *bound, definition.name}
    return _call_specialised(builder, (frame.function, definition), frame, definition, bound, closure)


def _call_specialised(
    builder: Builder,
    identity: Hashable,
    frame: Frame,
    definition: Definition,
    bound: dict[str, Value],
    itself: Closure | None = None,
) -> Value:
    name = getattr(identity, "__qualname__", None) or getattr(definition, "name", "lambda")
    types_ = [value.type for value in bound.values()]

    def body(inner: Builder, parameters: list[Temporary]) -> Value:
        given: dict[str, Value] = dict(zip(bound, parameters, strict=True))
        own = dataclasses.replace(frame, path=(), receiver=parameters[0] if parameters else None)
        if itself is not None:
            given[name] = Closure(definition, own, itself.defaults)
        return inline(inner, own, definition, given)

    function = builder.checker.specialise((identity, *types_), name, types_, frame.result, body)
    function.cold = hasattr(identity, "is_cold")
    assert function.result is not None
    if function.result is NEVER:
        builder.do(Op.CALL, *bound.values(), detail=function)
        builder.abandon()
    # The annotation's type carries this caller's guesses; the function's own may carry another's.
    result = frame.result if frame.result == function.result else _without_guesses(function.result)
    value = builder.emit(Op.CALL, result or NONE, *bound.values(), detail=function)
    return NOTHING if result is NONE else value


def _without_guesses(type_: Type) -> Type:
    match type_:
        case Optional(inner):
            return Optional(_without_guesses(inner))
        case Tuple(items, cls):
            return Tuple(tuple(map(_without_guesses, items)), cls)
        case List(item, frozen, origin) if not origin or origin.owner is not None:
            return List(_without_guesses(item), frozen)
        case Object(cls, arguments, origin) if not origin or origin.owner is not None:
            return Object(cls, tuple(map(_without_guesses, arguments)))
    return type_
