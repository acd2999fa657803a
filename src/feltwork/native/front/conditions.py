"""Truth, and what a test reveals about the types of the names in it."""

from __future__ import annotations

import ast
from typing import Any

from feltwork.native.front import (
    builtin_members,
    calls,
    comparisons,
    convert,
    expressions,
    instances,
    members,
    mixtures,
    subscripts,
)
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.dispatching import class_member, dispatch
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import Generator, Keywords, Known, Static
from feltwork.native.hints import RANGE
from feltwork.native.ir import FALSE, NOTHING, TRUE, Constant, Op, Value, boolean, integer
from feltwork.native.lattice import join_all
from feltwork.native.library import strings
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    STR,
    TEXT,
    TRUTH,
    Enum,
    List,
    Object,
    Optional,
    Tuple,
    Type,
    present,
)


def truth(builder: Builder, value: Value) -> Value:
    """`bool(value)`."""
    type_ = value.type
    if type_ is BOOL:
        return value
    if mixtures.is_mixed(value):
        return mixtures.split(builder, [value], lambda one: truth(builder, one))
    if type_ is TRUTH:
        return builder.emit(Op.REINTERPRET, BOOL, value)
    if type_ is TEXT:
        return calls.call_python(builder, strings.is_filled, [value], {})
    if (
        isinstance(value, Constant)
        and not isinstance(present(type_), Object | Enum | Tuple)
        and present(type_) is not TEXT
    ):
        return TRUE if value.value else FALSE
    if isinstance(type_, Optional):
        return builder.choose(
            convert.is_none(builder, value),
            lambda: FALSE,
            lambda: truth(builder, convert.assume(builder, value, type_.inner)),
        )
    if type_ in (INT, FLOAT):
        return builder.emit(Op.COMPARE, BOOL, value, convert.widen(builder, integer(0), type_), detail="!=")
    if builtin_members.own_method(type_, "__bool__"):
        return members.call_special(builder, value, "__bool__")
    if isinstance(type_, Enum):
        return builtin_members.tabulate(builder, bool, value)
    if type_ is STR and not isinstance(value, Constant):
        return builder.emit(Op.COMPARE, BOOL, value, Constant("", STR), detail="!=")
    if isinstance(type_, Tuple | List) or type_ is STR:
        return truth(builder, subscripts.length(builder, value))
    if isinstance(type_, Object):
        return dispatch(builder, value, _truth_method, lambda instance, name: _ask(builder, instance, name))
    if isinstance(value, Keywords) or (isinstance(value, Generator) and value.view_of):
        return truth(builder, subscripts.length(builder, value))
    return TRUE if isinstance(value, Static) else FALSE


def _truth_method(cls: type) -> tuple[type, Any]:
    name = next((name for name in ("__bool__", "__len__") if hasattr(cls, name)), None)
    return (class_member(cls, name)[0], name) if name else (cls, None)


def _ask(builder: Builder, instance: Value, method: str | None) -> Value:
    return truth(builder, members.call_special(builder, instance, method)) if method else TRUE


def test(builder: Builder, node: ast.expr, yes: Label, no: Label) -> None:
    """Go on at `yes` if the expression is true, and at `no` if not. It ends the current path."""
    with reachable:
        _test(builder, node, yes, no)


def _test(builder: Builder, node: ast.expr, yes: Label, no: Label) -> None:
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            _test(builder, operand, no, yes)
        case ast.BoolOp(operator, [*leading, last]):
            for operand in leading:
                undecided = Label()
                test(
                    builder,
                    operand,
                    *((undecided, no) if isinstance(operator, ast.And) else (yes, undecided)),
                )
                builder.place(undecided)
            _test(builder, last, yes, no)
        case ast.IfExp(condition, body, orelse):
            first, second = Label(), Label()
            test(builder, condition, first, second)
            with reachable:
                builder.place(first)
                _test(builder, body, yes, no)
            builder.place(second)
            _test(builder, orelse, yes, no)
        case ast.Compare(subject, [ast.Is() | ast.IsNot() as operator], [ast.Constant(None)]):
            value = expressions.evaluate(builder, subject)
            absent, there = (yes, no) if isinstance(operator, ast.Is) else (no, yes)
            is_none = convert.is_none(builder, value)
            narrowing(builder, is_none, subject, (absent, NONE), (there, present(value.type)))
        case ast.Call(ast.Name("isinstance") as name, [subject, classes]) if _means(
            builder, name, isinstance
        ):
            value = expressions.evaluate(builder, subject)
            holds, if_so, if_not = instances.test(builder, value, expressions.evaluate(builder, classes))
            narrowing(builder, holds, subject, (yes, if_so), (no, if_not))
        case _:
            value = expressions.evaluate(builder, node)
            if_so = present(value.type) if isinstance(value.type, Optional) else None
            narrowing(builder, truth(builder, value), node, (yes, if_so), (no, None))


def _means(builder: Builder, name: ast.Name, builtin: Any) -> bool:
    value = expressions.load_name(builder, name.id)
    return isinstance(value, Known) and value.value is builtin


def narrowing(
    builder: Builder, condition: Value, subject: ast.expr | None, *outcomes: tuple[Label, Type | None]
) -> None:
    """Branch, and if the subject is a name, give it on each side the type that goes with that outcome."""
    subject = subject.target if isinstance(subject, ast.NamedExpr) else subject
    if not isinstance(subject, ast.Name) or (
        isinstance(condition, Constant) and not _is_optional(builder, subject)
    ):
        builder.branch(condition, outcomes[0][0], outcomes[1][0])
        return
    sides = Label(), Label()
    builder.branch(condition, *sides)
    for side, (label, type_) in zip(sides, outcomes, strict=True):
        with reachable:
            builder.place(side)
            if type_ is not None:
                builder.narrow(subject.id, type_)
            builder.jump(label)


def _is_optional(builder: Builder, name: ast.Name) -> bool:
    return isinstance(expressions.load_name(builder, name.id).type, Optional)


def boolean_operator(builder: Builder, node: ast.BoolOp, expected: Type | None) -> Value:
    """`and` and `or` where their value is wanted: it is the operand that decided."""
    done, is_and = Label(), isinstance(node.op, ast.And)
    early, verdict = boolean(not is_and), (done, "truth")
    types: list[Type] = []
    with reachable:
        for operand in node.values[:-1]:
            decided, undecided = Label(), Label()
            sides = (undecided, decided) if is_and else (decided, undecided)
            value: Value = early
            if _is_test(operand):
                test(builder, operand, *sides)
            else:
                value = expressions.evaluate(builder, operand, expected)
                if_so = present(value.type) if isinstance(value.type, Optional) else None
                narrowing(builder, truth(builder, value), operand, (sides[0], if_so), (sides[1], None))
            with reachable:
                builder.place(decided)
                value = _deciding(builder, value, is_and)
                types.append(value.type)
                builder.environment[verdict] = early
                builder.jump(done, value)
            builder.place(undecided)
        value = expressions.evaluate(builder, node.values[-1], expected)
        types.append(value.type)
        if join_all(types) is None:
            builder.environment[verdict] = truth(builder, value)
        builder.jump(done, value)
    builder.place(done)
    result, its_truth = builder.environment.pop((done, "")), builder.environment.pop(verdict, None)
    if join_all(types) is None:
        return builder.emit(Op.REINTERPRET, TRUTH, builder.read(its_truth))
    return builder.read(result)


def _deciding(builder: Builder, value: Value, is_false: bool) -> Value:
    """An operand that has ended an `and` by being false, or an `or` by being true."""
    inner = present(value.type)
    if not is_false:
        return convert.assume(builder, value, inner)
    if isinstance(inner, Object):
        only_none_is_false = not any(_truth_method(cls)[1] for cls in builder.world.under(inner.cls))
    elif isinstance(inner, Enum):
        only_none_is_false = all(inner.cls)
    else:
        only_none_is_false = (
            isinstance(inner, Tuple)
            and inner.cls is not None
            and not hasattr(inner.cls, "__bool__")
            and inner != RANGE
        )
    return NOTHING if only_none_is_false else value


def _is_test(node: ast.expr) -> bool:
    """Whether an expression is surely a bool, and one from which types can be learnt."""
    match node:
        case (
            ast.UnaryOp(ast.Not())
            | ast.Compare(_, [ast.Is() | ast.IsNot()])
            | ast.Call(ast.Name("isinstance"))
        ):
            return True
        case ast.BoolOp(_, operands):
            return all(map(_is_test, operands))
    return False


def comparison_chain(builder: Builder, node: ast.Compare) -> Value:
    def link(left: Value, place: int) -> Value:
        right = expressions.evaluate(builder, node.comparators[place])
        result = comparisons.compare(builder, node.ops[place], left, right)
        if place == len(node.ops) - 1:
            return result
        return builder.choose(truth(builder, result), lambda: link(right, place + 1), lambda: FALSE)

    return link(expressions.evaluate(builder, node.left), 0)
