"""Statements."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from feltwork.native.front import (
    comparisons,
    conditions,
    convert,
    displays,
    equality,
    exceptions,
    expressions,
    fields,
    loops,
    members,
    operators,
    patterns,
    subscripts,
)
from feltwork.native.front.arguments import annotated
from feltwork.native.front.builder import Builder, Unreachable, reachable
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import Known, Slice
from feltwork.native.ir import NOTHING, Value, integer
from feltwork.native.problems import Unsupported
from feltwork.native.types import TEXT, List, Tuple, Type

_ADVICE: dict[type[ast.stmt], tuple[str, str]] = {
    ast.With: ("`with`", "call the methods directly"),
    ast.Global: ("`global`", "keep what changes in the game's fields"),
    ast.Import: ("an import inside a function", "import at the top of the file"),
    ast.ImportFrom: ("an import inside a function", "import at the top of the file"),
    ast.ClassDef: ("a class inside a function", "define it at the top of the file"),
}


def run(builder: Builder, body: list[ast.stmt]) -> None:
    for node in body:
        builder.move_to(node.lineno)
        if type(node) not in _STATEMENTS:
            what, advice = _ADVICE.get(type(node), ("this kind of statement", ""))
            raise Unsupported(f"{what} does not compile", advice)
        _STATEMENTS[type(node)](builder, node)


def assign(builder: Builder, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name(name):
            builder.assign(name, value)
        case ast.Attribute(receiver, name):
            members.put(
                builder, expressions.evaluate(builder, receiver), expressions.mangled(builder, name), value
            )
        case ast.Subscript(container, key):
            subscripts.Place(builder, container, key).put(value)
        case ast.Tuple(targets) | ast.List(targets):
            star = next((place for place, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
            for each, item in zip(targets, unpack(builder, value, len(targets), star), strict=True):
                assign(builder, each.value if isinstance(each, ast.Starred) else each, item)


def unpack(builder: Builder, value: Value, count: int, star: int | None) -> list[Value]:
    """The values for so many targets, of which the one at `star` takes a list of the rest."""
    value = convert.not_none(builder, value)
    fixed = isinstance(value.type, Tuple) and not loops.is_range(value)
    if not fixed and not isinstance(value.type, List):
        value = displays.collect(builder, lambda add: loops.iterate(builder, value, add), "unpack", None)
    if star is None:
        return list(convert.unpack(builder, value, count, ValueError))
    after = count - star - 1
    enough = comparisons.order(builder, ">=", subscripts.length(builder, value), integer(count - 1))
    builder.require(enough, ValueError)
    middle = subscripts.get(
        builder, value, Slice([integer(star), integer(-after) if after else NOTHING, NOTHING])
    )
    rest = displays.collect(builder, lambda add: loops.iterate(builder, middle, add), "rest", None)
    items = [subscripts.get(builder, value, integer(place)) for place in (*range(star), *range(-after, 0))]
    return [*items[:star], rest, *items[star:]]


def _expected(builder: Builder, target: ast.expr) -> Type | None:
    """The declared type of `name.field`, which an empty container on the right can take."""
    match target:
        case ast.Attribute(ast.Name() as receiver, name) if (
            builder.variable(receiver.id) in builder.environment
        ):
            return fields.expected(builder, expressions.evaluate(builder, receiver), name)
    return None


def _assign(builder: Builder, node: ast.Assign) -> None:
    target = node.targets[0]
    expected = _expected(builder, target)
    if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
        expected = Tuple(tuple(_expected(builder, each) or TEXT for each in target.elts))
    value = expressions.evaluate(builder, node.value, expected)
    for target in node.targets:
        assign(builder, target, value)


def _annotated_assign(builder: Builder, node: ast.AnnAssign) -> None:
    if node.value is not None:
        declared = annotated(builder.frame, node.annotation)
        value = expressions.evaluate(builder, node.value, declared)
        assign(builder, node.target, convert.lean(builder, value, declared))


def _augmented_assign(builder: Builder, node: ast.AugAssign) -> None:
    def updated(old: Value, expected: Type | None = None) -> Value:
        return operators.in_place(builder, node.op, old, expressions.evaluate(builder, node.value), expected)

    match node.target:
        case ast.Name(name):
            builder.assign(name, updated(expressions.load_name(builder, name)))
        case ast.Attribute(receiver, name):
            instance, name = expressions.evaluate(builder, receiver), expressions.mangled(builder, name)
            declared = fields.expected(builder, instance, name)
            value = updated(members.get(builder, instance, name), declared)
            members.put(builder, instance, name, value, was_read=True)
        case ast.Subscript(container, key):
            place = subscripts.Place(builder, container, key)
            place.put(updated(place.get()))


def _delete(builder: Builder, node: ast.Delete) -> None:
    for target in node.targets:
        if not isinstance(target, ast.Subscript):
            raise Unsupported("`del` compiles only for an item of a list or a dict", "assign None instead")
        subscripts.Place(builder, target.value, target.slice).delete()


def _expression(builder: Builder, node: ast.Expr) -> None:
    consumer = builder.frame.on_yield
    if isinstance(node.value, ast.Yield) and consumer:
        consumer(expressions.evaluate(builder, node.value.value) if node.value.value else NOTHING)
    elif isinstance(node.value, ast.YieldFrom) and consumer:
        loops.iterate(builder, expressions.evaluate(builder, node.value.value), consumer)
    elif not isinstance(node.value, ast.Constant):
        expressions.evaluate(builder, node.value)


def _if(builder: Builder, node: ast.If) -> None:
    yes, no, done = Label(), Label(), Label()
    conditions.test(builder, node.test, yes, no)
    for label, body in ((yes, node.body), (no, node.orelse)):
        run_from(builder, label, body, done)
    builder.place(done)


def run_from(builder: Builder, start: Label, body: list[ast.stmt], end: Label) -> None:
    with reachable:
        builder.place(start)
        run(builder, body)
        builder.jump(end)


def _leave(builder: Builder, label: Label | None, value: Value | None = None) -> None:
    assert label is not None
    builder.jump(label, value)
    raise Unreachable


def _return(builder: Builder, node: ast.Return) -> None:
    frame = builder.frame
    value = expressions.evaluate(builder, node.value, frame.result) if node.value else NOTHING
    if isinstance(value, Known) and value.value is NotImplemented:
        value = equality.declined(builder)
    _leave(
        builder, frame.on_return, NOTHING if frame.on_yield else convert.lean(builder, value, frame.result)
    )


def _define(builder: Builder, node: ast.FunctionDef) -> None:
    if node.decorator_list:
        raise Unsupported("a nested function cannot have a decorator", "move it to the top of the file")
    builder.assign(node.name, expressions.closure(builder, node))


_STATEMENTS: dict[type[ast.stmt], Callable[[Builder, Any], None]] = {
    ast.Assign: _assign,
    ast.AnnAssign: _annotated_assign,
    ast.AugAssign: _augmented_assign,
    ast.Delete: _delete,
    ast.Expr: _expression,
    ast.If: _if,
    ast.While: lambda builder, node: loops.while_statement(builder, node),
    ast.For: lambda builder, node: loops.for_statement(builder, node),
    ast.Match: lambda builder, node: patterns.match_statement(builder, node),
    ast.Break: lambda builder, _: _leave(builder, builder.frame.on_break),
    ast.Continue: lambda builder, _: _leave(builder, builder.frame.on_continue),
    ast.Return: _return,
    ast.Assert: lambda builder, node: exceptions.assert_statement(builder, node),
    ast.Raise: lambda builder, node: exceptions.raise_statement(builder, node),
    ast.Try: lambda builder, node: exceptions.try_statement(builder, node),
    ast.FunctionDef: _define,
    ast.Pass: lambda builder, node: None,
    ast.Nonlocal: lambda builder, node: None,
}
