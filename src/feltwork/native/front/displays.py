"""Making containers: literals and comprehensions."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Callable

from feltwork.native import source
from feltwork.native.front import (
    arguments,
    calls,
    conditions,
    construction,
    convert,
    expressions,
    loops,
    members,
    statements,
)
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.constants import lift, python_value
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import Consumer, Generator
from feltwork.native.ir import Aggregate, Op, Value, integer
from feltwork.native.lattice import join, join_all, mix_all, widens
from feltwork.native.library import lists
from feltwork.native.problems import Unsupported
from feltwork.native.types import INT, LARGEST_TUPLE, NEVER, List, Object, Tuple, Type, present, size_of

_FIRST_CAPACITY = 16
_LONGEST_WRITTEN_OUT, _STEPS_AN_ITEM = 100, 16
"""LLVM takes time by the square of a run of stores. So a longer list is copied from a table, if it can be."""


def _expected_item(expected: Type | None) -> Type | None:
    wanted = expected and present(expected)
    return wanted.item if isinstance(wanted, List) and wanted.item is not NEVER else None


def _list_type(builder: Builder, place: ast.AST | str, expected: Type | None, seen: Type) -> List:
    """As declared, or else a guess that starts from the items seen so far."""
    item = _expected_item(expected)
    if item is not None:
        return List(item)
    origin = builder.origin(place)
    guess = builder.world.guesses.get(origin)
    return List(join(guess.item, seen) or seen if isinstance(guess, List) else seen, origin=origin)


def collect(
    builder: Builder, produce: Callable[[Consumer], None], place: ast.AST | str, expected: Type | None
) -> Value:
    """A new list of all that `produce` hands to its consumer."""
    type_ = _list_type(builder, place, expected, NEVER)
    items = builder.emit(Op.NEW_LIST, type_, integer(_FIRST_CAPACITY))

    def add(item: Value) -> None:
        # Nothing has used the list yet, so its first item can still decide its type.
        if isinstance(items.type, List) and items.type.item is NEVER:
            items.type = dataclasses.replace(items.type, item=item.type)
        calls.library(builder, lists.append, items, item)

    produce(add)
    return items


def refit(builder: Builder, fresh: Value, expected: Type | None) -> Value:
    """Nothing else refers to a list that was just made, so it can take the declared type, or a new guess."""
    type_ = fresh.type
    if not isinstance(type_, List):
        return fresh
    item = _expected_item(expected)
    if item is not None and join(type_.item, item) is not None:
        wanted = List(item)
    elif type_.frozen:
        return fresh
    else:
        wanted = _list_type(builder, "refit", None, type_.item)
    if type_.frozen and widens(type_, List(wanted.item, frozen=True)):
        return fresh
    if wanted == type_:
        return builder.emit(Op.REINTERPRET, wanted, fresh)
    copy = builder.emit(Op.NEW_LIST, wanted, builder.emit(Op.LENGTH, INT, fresh))
    calls.library(builder, lists.extend, copy, fresh)
    return frozen(builder, copy) if type_.frozen else copy


def frozen(builder: Builder, fresh: Value) -> Value:
    assert isinstance(fresh.type, List)
    return builder.emit(Op.REINTERPRET, List(fresh.type.item, frozen=True), fresh)


def _spread(builder: Builder, nodes: list[ast.expr], expected: Type | None, add: Consumer) -> None:
    for node in nodes:
        if isinstance(node, ast.Starred):
            loops.iterate(builder, expressions.evaluate(builder, node.value), add)
        else:
            add(expressions.evaluate(builder, node, expected))


def list_display(builder: Builder, node: ast.List | ast.Tuple, expected: Type | None) -> Value:
    wanted = _expected_item(expected)
    if any(isinstance(item, ast.Starred) for item in node.elts):
        return collect(builder, lambda add: _spread(builder, node.elts, wanted, add), node, expected)
    return _list_of(
        builder, [expressions.evaluate(builder, item, wanted) for item in node.elts], node, expected
    )


def _list_of(builder: Builder, values: list[Value], place: ast.AST | str, expected: Type | None) -> Value:
    common = _expected_item(expected) or mix_all(value.type for value in values)
    if common is None:
        kinds = " and ".join(dict.fromkeys(str(value.type) for value in values))
        advice = "keep containers and built text apart from other kinds of thing"
        raise Unsupported(
            f"this list mixes {kinds}", convert.advice_on_mixing([each.type for each in values], advice)
        )
    type_ = _list_type(builder, place, expected, common)
    if len(values) > _LONGEST_WRITTEN_OUT:
        if (table := _as_table(builder, values)) is not None:
            items = builder.emit(Op.NEW_LIST, type_, integer(len(values)))
            calls.library(builder, lists.extend, items, table)
            return items
        builder.spend(_STEPS_AN_ITEM * len(values))
    values = [arguments.as_item(builder, value, type_) for value in values]
    items = builder.emit(Op.NEW_LIST, type_, integer(len(values) or _FIRST_CAPACITY // 4))
    for index, value in enumerate(values):
        builder.do(Op.SET_ITEM, items, integer(index), value)
    if values:
        builder.do(Op.SET_LENGTH, items, integer(len(values)))
    return items


def _as_table(builder: Builder, values: list[Value]) -> Value | None:
    try:
        known = tuple(map(python_value, values))
    except LookupError:
        return None
    return convert.sequence(builder, lift(builder, known))


def tuple_display(builder: Builder, node: ast.Tuple, expected: Type | None) -> Value:
    if any(isinstance(item, ast.Starred) for item in node.elts):
        return frozen(builder, list_display(builder, node, expected))
    wanted = expected and present(expected)
    hints = wanted.items if isinstance(wanted, Tuple) and len(wanted.items) == len(node.elts) else None
    values = [
        expressions.evaluate(builder, item, hints[place] if hints else _expected_item(expected))
        for place, item in enumerate(node.elts)
    ]
    return tuple_of(builder, values, expected)


def tuple_of(builder: Builder, values: list[Value], expected: Type | None) -> Value:
    """One that is too large to hold by value is held as a list, if its items allow."""
    types = [value.type for value in values]
    if sum(map(size_of, types)) <= LARGEST_TUPLE or join_all(types) is None:
        return Aggregate(tuple(values))
    return frozen(builder, _list_of(builder, values, "large tuple", expected))


def set_display(builder: Builder, node: ast.Set, expected: Type | None) -> Value:
    members_ = construction.construct(builder, set, [], {}, expected)
    _spread(builder, node.elts, None, lambda item: _do(builder, members_, "add", item))
    return members_


def _expected_entry(entries: Value) -> Type | None:
    assert isinstance(entries.type, Object)
    return None if entries.type.origin else entries.type.arguments[1]


def dict_display(builder: Builder, node: ast.Dict, expected: Type | None) -> Value:
    entries = construction.construct(builder, dict, [], {}, expected)
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            _do(builder, entries, "update", expressions.evaluate(builder, value))
        else:
            name = expressions.evaluate(builder, key)
            _do(
                builder,
                entries,
                "__setitem__",
                name,
                expressions.evaluate(builder, value, _expected_entry(entries)),
            )
    return entries


def _do(builder: Builder, container: Value, method: str, *values: Value) -> None:
    members.call_special(builder, container, method, *values)


def comprehension(builder: Builder, node: source.Comprehension, expected: Type | None) -> Value:
    # Python evaluates the first iterable at once, even for a generator.
    first = expressions.evaluate(builder, node.generators[0].iter)
    outer, site = builder.frame, builder.site

    def run(innermost: Callable[[], None]) -> None:
        names = {name for clause in node.generators for name in source.targets_of(clause.target)}
        frame = dataclasses.replace(
            outer,
            local_names=names,
            parent=outer,
            path=(*outer.path, node),
            volatile=set(),
            looping=names,
            catching=(),
        )
        builder.frames.append(frame)
        try:
            with builder.within(frame, builder.handler, site):
                _clauses(builder, node.generators, first, innermost)
        finally:
            builder.retire(frame)

    if isinstance(node, ast.DictComp):
        entries = construction.construct(builder, dict, [], {}, expected)

        def add_entry() -> None:
            key = expressions.evaluate(builder, node.key)
            _do(
                builder,
                entries,
                "__setitem__",
                key,
                expressions.evaluate(builder, node.value, _expected_entry(entries)),
            )

        run(add_entry)
        return entries

    def produce(consumer: Consumer) -> None:
        run(lambda: consumer(expressions.evaluate(builder, node.elt, _expected_item(expected))))

    if isinstance(node, ast.ListComp):
        return collect(builder, produce, node, expected)
    generator = Generator(produce, builder.loops)
    return (
        generator
        if isinstance(node, ast.GeneratorExp)
        else construction.construct(builder, set, [generator], {}, expected)
    )


def _clauses(
    builder: Builder, clauses: list[ast.comprehension], iterable: Value, innermost: Callable[[], None]
) -> None:
    clause, *rest = clauses

    def each(item: Value) -> None:
        statements.assign(builder, clause.target, item)
        following = Label()
        with reachable:
            for condition in clause.ifs:
                holds = Label()
                conditions.test(builder, condition, holds, following)
                builder.place(holds)
            if rest:
                _clauses(builder, rest, expressions.evaluate(builder, rest[0].iter), innermost)
            else:
                innermost()
            builder.jump(following)
        builder.place(following)

    builder.frame.looping = {name for each_ in clauses for name in source.targets_of(each_.target)}
    loops.iterate(builder, iterable, each)
