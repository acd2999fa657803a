"""Ports: calls from one program into another, through the methods of a Protocol."""

from __future__ import annotations

import inspect
import types

from feltwork.native import hints
from feltwork.native.front import convert
from feltwork.native.front.builder import Builder
from feltwork.native.ir import Op, Value
from feltwork.native.types import NONE, Type


def port_methods(protocol: type) -> list[str]:
    return [
        name
        for name, member in vars(protocol).items()
        if inspect.isfunction(member) and not name.startswith("_")
    ]


def call(builder: Builder, port: Value, protocol: type, name: str, arguments: list[Value]) -> Value:
    *parameters, result = signature_of(vars(protocol)[name])
    fitted = [
        convert.convert(builder, value, type_) for value, type_ in zip(arguments, parameters, strict=True)
    ]
    return builder.emit(Op.CALL_PORT, result, port, *fitted, detail=port_methods(protocol).index(name))


def signature_of(method: types.FunctionType) -> list[Type]:
    """The types of an entry's or a port's parameters after `self`, and then of its result."""
    names = hints.Names(method.__globals__)
    written = {"return": None, **method.__annotations__}
    parameters = method.__code__.co_varnames[1 : method.__code__.co_argcount]
    return [hints.resolve(written[name], names, {}) or NONE for name in (*parameters, "return")]
