"""Matching a call's arguments to a function's parameters and their annotations."""

from __future__ import annotations

import ast
import functools
import types
import typing
from collections.abc import Callable
from typing import Any

from feltwork.native import hints
from feltwork.native.front import convert, mixtures
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import lift
from feltwork.native.front.statics import Frame, Keywords, is_static
from feltwork.native.generics import ascend, bindings_of, parameters, stored_as
from feltwork.native.ir import Aggregate, Value
from feltwork.native.lattice import join, mix, widens
from feltwork.native.problems import Unsupported
from feltwork.native.source import Definition
from feltwork.native.types import List, Object, Optional, Type, present


@functools.lru_cache(maxsize=4096)
def parameters_of(definition: Definition) -> list[ast.arg]:
    spec = definition.args
    return [
        each for each in (*spec.posonlyargs, *spec.args, spec.vararg, *spec.kwonlyargs, spec.kwarg) if each
    ]


def default_values(builder: Builder, function: types.FunctionType) -> Callable[[str], Value | None]:
    def default(name: str) -> Value | None:
        positional = function.__code__.co_varnames[: function.__code__.co_argcount]
        defaults = dict(zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False))
        defaults.update(function.__kwdefaults__ or {})
        return lift(builder, defaults[name]) if name in defaults else None

    return default


def bind(
    definition: Definition,
    arguments: list[Value],
    keywords: dict[str, Value],
    default: Callable[[str], Value | None],
) -> dict[str, Value]:
    """The value of each parameter, in the order of the parameters."""
    spec, title = definition.args, getattr(definition, "name", "the lambda")
    positional = [parameter.arg for parameter in (*spec.posonlyargs, *spec.args)]
    named = {parameter.arg for parameter in (*spec.args, *spec.kwonlyargs)}
    given = dict(zip(positional, arguments, strict=False))
    if spec.vararg:
        given[spec.vararg.arg] = Aggregate(tuple(arguments[len(positional) :]))
    elif len(arguments) > len(positional):
        raise Unsupported(f"{title}() is given {len(arguments)} arguments, but takes {len(positional)} here")
    others = {name: value for name, value in keywords.items() if name not in named}
    for name, value in keywords.items():
        if (name in given and name in named) or (name in others and not spec.kwarg):
            raise Unsupported(f"{title}() does not expect `{name}` here")
        given.update({name: value} if name in named else {})
    if spec.kwarg:
        given[spec.kwarg.arg] = Keywords(others)
    bound = {}
    for parameter in parameters_of(definition):
        found = given.get(parameter.arg) or default(parameter.arg)
        if found is None:
            raise Unsupported(f"{title}() is called without `{parameter.arg}`")
        bound[parameter.arg] = found
    return bound


@functools.lru_cache(maxsize=16384)
def meaning(function: types.FunctionType, annotation: ast.expr | None) -> Any:
    """What an annotation inside this function evaluates to."""
    return Any if annotation is None else hints.evaluate(ast.unparse(annotation), names_in(function))


@functools.lru_cache(maxsize=4096)
def _type_variables(function: types.FunctionType) -> dict[str, Any]:
    """Those declared in brackets after the name of the function or of its class."""
    outermost = function.__globals__.get(function.__qualname__.partition(".")[0])
    variables = [each for scope in (outermost, function) for each in getattr(scope, "__type_params__", ())]
    return {variable.__name__: variable for variable in variables}


def names_in(function: types.FunctionType) -> hints.Names:
    local = dict(_type_variables(function))
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            local[name] = cell.cell_contents
        except ValueError:
            continue
    return hints.Names(function.__globals__, local)


def annotated(frame: Frame, annotation: ast.expr | None) -> Type | None:
    """The type that an annotation gives, if it gives just one."""
    meant = meaning(frame.function, annotation)
    return None if meant is Any else hints.resolve(meant, names_in(frame.function), frame.bindings)


def fit_arguments(builder: Builder, frame: Frame, definition: Definition, bound: dict[str, Value]) -> None:
    """Learn the type variables from the first argument, and lean the others towards their annotations."""
    declared = [
        each
        for each in parameters_of(definition)
        if each not in (definition.args.vararg, definition.args.kwarg)
    ]
    container, variables = None, ()
    if declared and frame.parent is None:
        frame.receiver = bound[declared[0].arg]
        container = frame.receiver.type
        variables = _bind_variables(frame, container, meaning(frame.function, declared[0].annotation))
    for parameter in declared:
        value, meant = bound[parameter.arg], meaning(frame.function, parameter.annotation)
        if meant is Any or is_static(value.type):
            continue
        if container is not None and meant in variables:
            bound[parameter.arg] = _as_item(builder, value, container, variables.index(meant))
        else:
            value = mixtures.as_annotated(builder, value, meant)
            bound[parameter.arg] = convert.lean(builder, value, annotated(frame, parameter.annotation))
    frame.result = annotated(frame, getattr(definition, "returns", None))


def _bind_variables(frame: Frame, container: Type, meant: Any) -> tuple[Any, ...]:
    """Returns the variables that stand for those of the container's type arguments that it stores."""
    if isinstance(container, List) and typing.get_origin(meant) is list:
        (variable,) = typing.get_args(meant)
        if isinstance(variable, typing.TypeVar):
            frame.bindings[variable] = container.item
            return (variable,)
    elif isinstance(container, Object) and meant is Any:
        frame.bindings[typing.Self] = container
        name = frame.function.__name__
        owner = next((base for base in container.cls.__mro__ if _defines(base, name, frame.function)), None)
        if owner is not None and parameters(owner):
            frame.bindings.update(bindings_of(ascend(container, owner)))
            return stored_as(container.cls, owner)
    return ()


def _defines(cls: type, name: str, function: types.FunctionType) -> bool:
    member = vars(cls).get(name)
    return member is function or (isinstance(member, property) and function in (member.fget, member.fset))


def _as_item(builder: Builder, value: Value, container: Type, place: int) -> Value:
    assert isinstance(container, List | Object)
    held = list(container.arguments if isinstance(container, Object) else [container.item])
    item = held[place]
    narrower = (
        present(value.type) if isinstance(value.type, Optional) and not container.origin else value.type
    )
    widest = mix if isinstance(container, List) else join
    if not widens(narrower, item) and (common := widest(item, value.type)):
        held[place] = common
        wider = (
            Object(container.cls, tuple(held))
            if isinstance(container, Object)
            else List(common, container.frozen)
        )
        convert.revise(builder, container, wider)
    return convert.convert(builder, value, item)


def as_item(builder: Builder, value: Value, items: List) -> Value:
    """Make a value fit a list, or widen the list if its type was a guess."""
    return _as_item(builder, value, items, 0)
