"""Calls that stay calls: the callee is compiled once for each combination of argument types."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Hashable

from feltwork.native import library, source
from feltwork.native.front import calls, convert
from feltwork.native.front.builder import Builder
from feltwork.native.front.statics import Closure, Frame, is_static
from feltwork.native.ir import NOTHING, Constant, Function, Op, Temporary, Value
from feltwork.native.lattice import join
from feltwork.native.problems import Unsupported
from feltwork.native.source import Definition
from feltwork.native.types import NEVER, NONE, List, Object, Tuple, Type, components, origin_of, with_parts


class ReturnsStatic(Exception):
    """The callee gives a function or a generator, so it has to be inlined after all."""


def call(
    builder: Builder, identity: Hashable, frame: Frame, definition: Definition, bound: dict[str, Value]
) -> Value:
    def body(inner: Builder, parameters: list[Temporary]) -> Value:
        own = dataclasses.replace(frame, path=(), receiver=parameters[0] if parameters else None)
        return calls.inline(inner, own, definition, dict(zip(bound, parameters, strict=True)))

    return _call(builder, identity, frame, list(bound.values()), body)


def _call(
    builder: Builder,
    identity: Hashable,
    frame: Frame,
    arguments: list[Value],
    body: Callable[[Builder, list[Temporary]], Value],
) -> Value:
    if frame.is_authors:
        arguments = _with_growing_tuples_widened(builder, identity, arguments)
    types = [value.type for value in arguments]
    key, checker = (identity, *types), builder.checker
    if key in checker.inlined:
        raise ReturnsStatic

    def checked_body(inner: Builder, parameters: list[Temporary]) -> Value:
        result = body(inner, parameters)
        if is_static(result.type):
            checker.inlined.add(key)
            raise ReturnsStatic
        return result

    name = getattr(identity, "__qualname__", None) or getattr(identity, "name", "lambda")
    if frame.is_authors:
        checker.effort.copy(identity, name, key)
    function = checker.specialise(key, name, types, frame.result, checked_body)
    function.cold, function.apart = hasattr(identity, "is_cold"), hasattr(identity, "is_apart")
    function.moves_buffers = hasattr(identity, "moves_buffers")
    if function.result is NEVER:
        builder.do(Op.CALL, *arguments, detail=function)
        builder.abandon()
    result = _result_type(
        function, types, keeps_guesses=not library.holds(frame.function.__code__.co_filename)
    )
    value = builder.emit(Op.CALL, result, *arguments, detail=function)
    return NOTHING if result is NONE else value


def _with_growing_tuples_widened(builder: Builder, identity: Hashable, arguments: list[Value]) -> list[Value]:
    """A function that passes itself `path + (step,)` takes tuples of any length, not each length in turn."""
    assert isinstance(builder.key, tuple)
    caller, *own_types = builder.key
    if caller is not identity:
        return arguments

    def widened(value: Value, before: Type) -> Value:
        common = join(before, value.type) if isinstance(value.type, Tuple) else None
        return convert.widen(builder, value, common) if isinstance(common, List) else value

    return list(map(widened, arguments, own_types))


def _result_type(function: Function, given: list[Type], keeps_guesses: bool) -> Type:
    """The type of a call's result, with this caller's guesses in place of those of the first caller.

    The callee's own guesses are shared by all its callers, so those of the library are not for revising.
    """
    assert function.result is not None
    if not any(isinstance(part, List | Object) for part in components(function.result)):
        return function.result
    passed_in = {origin_of(part) for each in function.parameters for part in components(each.type)}
    ours = {part: part for type_ in given for part in components(type_) if origin_of(part)}

    def adopted(type_: Type) -> Type:
        if not isinstance(type_, List | Object):
            return with_parts(type_, adopted)
        origin = type_.origin
        if origin is None or origin in passed_in or not (keeps_guesses or origin.owner is None):
            return ours.get(type_) or with_parts(dataclasses.replace(type_, origin=None), adopted)
        return with_parts(type_, adopted)

    return adopted(function.result)


def call_recursive_closure(
    builder: Builder, closure: Closure, frame: Frame, bound: dict[str, Value]
) -> Value:
    """A nested function that calls itself cannot be inlined, so what it reads becomes its arguments."""
    captured = _captured(builder, closure)
    values = {name: value for name, value in captured.items() if not isinstance(value, Closure)}
    if any(is_static(value.type) for value in (*bound.values(), *values.values())):
        raise Unsupported("a nested function that calls itself can use only plain values", "make it a method")

    def body(inner: Builder, parameters: list[Temporary]) -> Value:
        outer = Frame(frame.function, set(captured), None, (), frame.is_authors, frame.bindings)
        inner.environment.update(
            {(outer, name): value for name, value in zip(values, parameters[len(bound) :], strict=True)}
        )
        for name, value in captured.items():
            if isinstance(value, Closure):
                inner.environment[outer, name] = Closure(value.definition, outer, value.defaults)
        own = dataclasses.replace(frame, path=(), parent=outer, receiver=None)
        return calls.inline(inner, own, closure.definition, dict(zip(bound, parameters, strict=False)))

    try:
        return _call(builder, closure.definition, frame, [*bound.values(), *values.values()], body)
    except ReturnsStatic:
        raise Unsupported("a function that calls itself cannot return a generator", "return a list") from None


def _captured(builder: Builder, closure: Closure) -> dict[str, Value]:
    """The variables around it that a nested function uses, itself or through others of the same scope."""
    captured: dict[str, Value] = {}
    waiting = [closure]
    with builder.within(closure.frame, builder.handler, builder.site):
        while waiting:
            each = waiting.pop()
            names = source.names_in(each.definition)
            is_simple = all(isinstance(value, Constant) for value in each.defaults.values())
            if names.outer or each.frame is not closure.frame or not is_simple:
                raise Unsupported(
                    "a nested function that calls itself can only read the variables around it",
                    "pass them as arguments, and return what changes",
                )
            for name in sorted(names.read - names.assigned - set(captured)):
                if variable := builder.variable(name):
                    value = captured[name] = builder.read(builder.environment.get(variable))
                    waiting += [value] if isinstance(value, Closure) else []
    return captured
