"""Calls: binding arguments, then inlining the callee or calling a specialisation of it."""

from __future__ import annotations

import ast
import contextlib
import dataclasses
import types
import typing
from typing import Any

from feltwork.native import hints, source
from feltwork.native.front import (
    builtins,
    construction,
    convert,
    expressions,
    members,
    mixtures,
    specialisations,
    statements,
)
from feltwork.native.front.arguments import bind, default_values, fit_arguments, meaning
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.constants import python_value
from feltwork.native.front.dispatching import for_each_class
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
from feltwork.native.ir import NOTHING, Aggregate, Value
from feltwork.native.library import primitives
from feltwork.native.problems import Site, Unsupported
from feltwork.native.source import Definition
from feltwork.native.types import Type

_DEEPEST_INLINING = 40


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
            return for_each_class(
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
    if callee is primitives.positional:
        return _positional(builder, arguments, keywords)
    special = builtins.call(builder, callee, arguments, keywords, expected)
    if special is not None:
        return special
    if isinstance(callee, typing.NewType):
        return arguments[0]
    if isinstance(typing.get_origin(callee) or callee, type):
        return construction.construct(builder, callee, arguments, keywords, expected)
    if not isinstance(callee, types.FunctionType) or _is_foreign(callee):
        raise builtins.refusal(callee)
    definition = source.definition_of(callee, verify=builder.is_authors(callee))
    if any(map(mixtures.is_mixed, arguments)) and _sorts_by_kind(builder, callee, definition, arguments):
        return mixtures.split(
            builder, arguments, lambda *each: call_python(builder, callee, [*each], keywords)
        )
    bound = bind(definition, arguments, keywords, default_values(builder, callee))
    frame = _frame(builder, callee, definition, None)
    fit_arguments(builder, frame, definition, bound)
    if source.names_in(definition).yields:
        return _generator(builder, frame, definition, bound)
    if not _must_inline(builder, definition, bound) and not hasattr(callee, "is_inlined"):
        with contextlib.suppress(specialisations.ReturnsStatic):
            return specialisations.call(builder, callee, frame, definition, bound)
    return inline(builder, frame, definition, bound)


def _sorts_by_kind(
    builder: Builder, function: types.FunctionType, definition: Definition, arguments: list[Value]
) -> bool:
    """Whether a function of ours takes anything at all, and so counts on knowing the type while compiling."""
    if builder.is_authors(function) or source.names_in(definition).yields:
        return False
    annotations = [each.annotation for each in (*definition.args.posonlyargs, *definition.args.args)]
    return any(
        mixtures.is_mixed(value) and meaning(function, annotation) in (Any, object)
        for value, annotation in zip(arguments, annotations, strict=False)
    )


def _positional(builder: Builder, arguments: list[Value], keywords: dict[str, Value]) -> Value:
    function = python_value(arguments[0])
    definition = source.definition_of(function, verify=builder.is_authors(function))
    bound = bind(definition, arguments[1:], keywords, default_values(builder, function))
    return Aggregate(tuple(bound.values()))


def _is_foreign(function: types.FunctionType) -> bool:
    """Python's own functions do not compile, except for the comparisons that `total_ordering` adds."""
    is_derived_comparison = function.__module__ == "functools" and "_from_" in function.__code__.co_name
    return hints.is_foreign(function.__module__ or "") and not is_derived_comparison


def _frame(
    builder: Builder, function: types.FunctionType, definition: Definition, parent: Frame | None
) -> Frame:
    if len(builder.frame.path) > _DEEPEST_INLINING:
        advice = "pass it plain values, or keep a list of work to do"
        raise Unsupported("a generator, or a function that takes a function, cannot call itself", advice)
    names = source.names_in(definition)
    local_names = names.assigned - names.outer
    frame = Frame(
        function, local_names, parent, (*builder.frame.path, definition), builder.is_authors(function)
    )
    frame.volatile = names.volatile & local_names
    frame.bindings, frame.receiver = (dict(parent.bindings), parent.receiver) if parent else ({}, None)
    return frame


def _must_inline(builder: Builder, definition: Definition, bound: dict[str, Value]) -> bool:
    """Static values cannot cross a call. Constructors are inlined to see which fields they set."""
    is_constructor = getattr(definition, "name", "") in ("__init__", "__post_init__", "__setattr__")
    is_constructor &= definition not in builder.frame.path
    return is_constructor or any(is_static(value.type) for value in bound.values())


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
        inline(builder, dataclasses.replace(frame, on_yield=consumer), definition, bound)

    return Generator(run, builder.loops, frame.receiver if hasattr(frame.function, "is_view") else None)


def _call_closure(builder: Builder, closure: Closure, frame: Frame, bound: dict[str, Value]) -> Value:
    definition = closure.definition
    fit_arguments(builder, frame, definition, bound)
    names = source.names_in(definition)
    if names.yields:
        return _generator(builder, frame, definition, bound)
    if isinstance(definition, ast.FunctionDef) and definition.name in names.read:
        return specialisations.call_recursive_closure(builder, closure, frame, bound)
    return inline(builder, frame, definition, bound)
