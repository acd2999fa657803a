"""Expressions."""

from __future__ import annotations

import ast
import builtins
import typing
from collections.abc import Callable
from typing import Any

from feltwork.errors import suggestion
from feltwork.native.front import (
    calls,
    comparisons,
    conditions,
    convert,
    displays,
    loops,
    members,
    operators,
    subscripts,
    texts,
    zipping,
)
from feltwork.native.front.arguments import annotated, names_in
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.constants import lift
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import Closure, Keywords, Known, Slice
from feltwork.native.ir import SOME_TEXT, Constant, Value, integer
from feltwork.native.outlines import outline
from feltwork.native.problems import Limit, Site, Unsupported
from feltwork.native.source import Definition
from feltwork.native.types import FLOAT, INT, STR, TEXT, List, Tuple, Type

_SAMPLES: dict[Type, object] = {INT: 0, FLOAT: 0.0, STR: ""}


def evaluate(builder: Builder, node: ast.expr, expected: Type | None = None) -> Value:
    """Compile an expression. `expected` is only a hint, for a container whose items do not show its type."""
    if type(node) not in _EXPRESSIONS:
        raise Unsupported(
            f"`{ast.unparse(node)}` does not compile",
            "yield only as a statement" if "Yield" in type(node).__name__ else "",
        )
    outer = builder.site
    if builder.frame.is_authors and outer is not None and outer.line != node.lineno:
        builder.site = Site(outer.file, node.lineno)
    value = _EXPRESSIONS[type(node)](builder, node, expected)
    builder.site = outer
    if isinstance(node, ast.JoinedStr | ast.BinOp) and value.type is TEXT:
        kept = outline(node)
        return Constant(kept, TEXT) if kept in builder.checker.conventions.outlines else value
    return value


def load_name(builder: Builder, name: str) -> Value:
    variable = builder.variable(name)
    if variable is not None:
        return builder.read(builder.environment.get(variable))
    function = builder.frame.function
    for scope in (names_in(function) if function.__closure__ else {}, function.__globals__, vars(builtins)):
        if name in scope:
            return lift(builder, scope[name])
    known = [*builder.frame.local_names, *function.__globals__, *vars(builtins)]
    raise Unsupported(f"`{name}` is not defined", suggestion(name, known).strip())


def mangled(builder: Builder, name: str) -> str:
    """Inside a class, Python reads `__name` as `_Class__name`."""
    if not name.startswith("__") or name.endswith("__"):
        return name
    return next((each for each in builder.frame.function.__code__.co_names if each.endswith(name)), name)


def closure(builder: Builder, definition: Definition) -> Value:
    spec = definition.args
    positional = [*spec.posonlyargs, *spec.args]
    given = [*zip(positional[len(positional) - len(spec.defaults) :], spec.defaults, strict=True)]
    given += [
        (each, default) for each, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True) if default
    ]
    return Closure(
        definition, builder.frame, {each.arg: evaluate(builder, default) for each, default in given}
    )


def _call(builder: Builder, node: ast.Call, expected: Type | None) -> Value:
    match node.func:
        case ast.Attribute(receiver, name):
            callee = members.get_to_call(builder, evaluate(builder, receiver), mangled(builder, name))
        case _:
            callee = evaluate(builder, node.func)
    if isinstance(callee, Known) and callee.value is typing.cast and len(node.args) == 2:
        return _cast(builder, node.args[0], node.args[1])
    match node.args:
        case [ast.IfExp() as choice] if _is_one_of(callee, bool, len) and isinstance(node.func, ast.Name):
            # Each arm is measured by itself, so they need not be of one type.
            arms = [ast.Call(node.func, [arm], node.keywords) for arm in (choice.body, choice.orelse)]
            each = ast.IfExp(choice.test, *(ast.copy_location(arm, node) for arm in arms))
            return evaluate(builder, ast.copy_location(each, node))
        case [ast.Starred(rows)] if isinstance(callee, Known) and callee.value is zip:
            callee, node = Known(zipping.zip_all), ast.Call(node.func, [rows], node.keywords)
    arguments: list[Value] = []
    written = node.args
    if _is_one_of(callee, min, max) and any(isinstance(each, ast.Starred) for each in written):
        arguments, written = [_gathered(builder, node)], []
    for argument in written:
        if not isinstance(argument, ast.Starred):
            arguments.append(evaluate(builder, argument))
            continue
        spread = convert.not_none(builder, evaluate(builder, argument.value))
        if not isinstance(spread.type, Tuple) or loops.is_range(spread):
            raise Unsupported("`*` in a call needs a tuple of known length", "pass the items one by one")
        arguments += convert.parts(builder, spread)
    keywords: dict[str, Value] = {}
    for keyword in node.keywords:
        value = evaluate(builder, keyword.value)
        if keyword.arg is None and not isinstance(value, Keywords):
            raise Unsupported(
                "`**` in a call can only pass on a function's own `**keywords`", "name the arguments"
            )
        keywords.update(
            value.values if isinstance(value, Keywords) and keyword.arg is None else {str(keyword.arg): value}
        )
    return calls.call(builder, callee, arguments, keywords, expected)


def _is_one_of(callee: Value, *functions: Any) -> bool:
    return isinstance(callee, Known) and any(callee.value is function for function in functions)


def _gathered(builder: Builder, node: ast.Call) -> Value:
    """The arguments of `min` or `max` as one list. A lone one would be looped over: that is for Python."""
    items = evaluate(builder, ast.copy_location(ast.List(node.args, ast.Load()), node))
    builder.require(
        comparisons.order(builder, ">", subscripts.length(builder, items), integer(1)), Limit.UNSURE
    )
    return items


def _cast(builder: Builder, annotation: ast.expr, operand: ast.expr) -> Value:
    """Python does not check a cast, but compiled code must: it relies on it."""
    target = annotated(builder.frame, annotation)
    value = evaluate(builder, operand, target)
    match operand:
        case ast.Subscript(_, ast.Name(key)) if target and isinstance(load_name(builder, key), Slice):
            # A `__getitem__` that was written for indices has been given a slice.
            return displays.refit(builder, value, List(target))
    return value if target is None else convert.convert(builder, value, target)


def _conditional(builder: Builder, node: ast.IfExp, expected: Type | None) -> Value:
    yes, no, done = Label(), Label(), Label()
    conditions.test(builder, node.test, yes, no)
    for label, arm in ((yes, node.body), (no, node.orelse)):
        with reachable:
            builder.place(label)
            builder.jump(done, evaluate(builder, arm, expected))
    return builder.place_with_value(done)


def _named(builder: Builder, node: ast.NamedExpr, expected: Type | None) -> Value:
    value = evaluate(builder, node.value, expected)
    builder.assign(node.target.id, value)
    return value


def _formatted(builder: Builder, node: ast.JoinedStr, _: Type | None) -> Value:
    """The parts are evaluated, for their effects and errors. The text is never built."""
    if all(isinstance(part, ast.Constant) for part in node.values):
        return lift(builder, "".join(map(ast.literal_eval, node.values)))
    pieces = []
    for part in node.values:
        if not isinstance(part, ast.FormattedValue):
            pieces.append(lift(builder, ast.literal_eval(part)))
        else:
            value = evaluate(builder, part.value)
            is_plain = value.type in (STR, TEXT) and part.conversion < 0 and part.format_spec is None
            pieces.append(value if is_plain else SOME_TEXT)
            match part.format_spec:
                case ast.JoinedStr([ast.Constant(str(spec))]) if (
                    value.type in _SAMPLES and part.conversion < 0
                ):
                    try:
                        format(_SAMPLES[value.type], spec)
                    except ValueError as error:
                        raise Unsupported(f"this format does not suit {value.type}: {error}") from None
                case ast.expr():
                    evaluate(builder, part.format_spec)
    return texts.joined(builder, *pieces[:2]) if len(pieces) > 1 else convert.widen(builder, pieces[0], TEXT)


def _binary(builder: Builder, node: ast.BinOp, expected: Type | None) -> Value:
    left = evaluate(builder, node.left, expected)
    return operators.binary(builder, node.op, left, evaluate(builder, node.right, expected), expected)


def _subscript(builder: Builder, node: ast.Subscript, expected: Type | None) -> Value:
    return subscripts.Place(builder, node.value, node.slice).get(expected)


_EXPRESSIONS: dict[type[ast.expr], Callable[[Builder, Any, Type | None], Value]] = {
    ast.Constant: lambda builder, node, _: lift(builder, node.value),
    ast.Name: lambda builder, node, _: load_name(builder, node.id),
    ast.Attribute: lambda builder, node, _: members.get(
        builder, evaluate(builder, node.value), mangled(builder, node.attr)
    ),
    ast.Subscript: _subscript,
    ast.Call: _call,
    ast.BinOp: _binary,
    ast.UnaryOp: lambda builder, node, _: operators.unary(builder, node.op, evaluate(builder, node.operand)),
    ast.BoolOp: lambda builder, node, expected: conditions.boolean_operator(builder, node, expected),
    ast.Compare: lambda builder, node, _: conditions.comparison_chain(builder, node),
    ast.IfExp: _conditional,
    ast.NamedExpr: _named,
    ast.JoinedStr: _formatted,
    ast.Lambda: lambda builder, node, _: closure(builder, node),
    ast.Tuple: lambda builder, node, expected: displays.tuple_display(builder, node, expected),
    ast.List: lambda builder, node, expected: displays.list_display(builder, node, expected),
    ast.Set: lambda builder, node, expected: displays.set_display(builder, node, expected),
    ast.Dict: lambda builder, node, expected: displays.dict_display(builder, node, expected),
    **dict.fromkeys(
        (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
        lambda builder, node, expected: displays.comprehension(builder, node, expected),
    ),
}
