"""`raise`, `assert` and `try`. Compiled code keeps only an exception's class: a replay makes the message."""

from __future__ import annotations

import ast
from typing import Any

from feltwork.native.front import conditions, expressions, statements
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.constants import python_value
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import Caught, Known
from feltwork.native.ir import Op
from feltwork.native.problems import Failure, Limit, Unsupported
from feltwork.native.types import BOOL, INT


def _evaluate_message(builder: Builder, parts: list[ast.expr]) -> None:
    """For its effects and errors. The library's messages have none."""
    for part in parts if builder.frame.is_authors else ():
        expressions.evaluate(builder, part)


def assert_statement(builder: Builder, node: ast.Assert) -> None:
    if __debug__:
        holds, fails = Label(), Label()
        conditions.test(builder, node.test, holds, fails)
        with reachable:
            builder.place(fails)
            _evaluate_message(builder, [node.msg] if node.msg else [])
            builder.fail(AssertionError)
        builder.place(holds)


def exhaustion(builder: Builder) -> Failure:
    """StopIteration becomes another error if it leaves a generator, so it is sure only if caught at once."""
    return StopIteration if issubclass(StopIteration, builder.frame.catching) else Limit.UNSURE


def raise_statement(builder: Builder, node: ast.Raise) -> None:
    if node.exc is None:
        builder.fail(builder.frame.handling or Limit.UNSURE)
    raised = expressions.evaluate(builder, node.exc.func if isinstance(node.exc, ast.Call) else node.exc)
    if isinstance(raised, Caught):
        builder.fail(raised.status)
    cls = raised.value if isinstance(raised, Known) else None
    if not isinstance(cls, type) or not issubclass(cls, BaseException):
        raise Unsupported("only an exception class, or a call of one, can be raised here")
    if isinstance(node.exc, ast.Call):
        _evaluate_message(builder, [*node.exc.args, *(keyword.value for keyword in node.exc.keywords)])
    builder.fail(exhaustion(builder) if cls is StopIteration else cls)


def try_statement(builder: Builder, node: ast.Try) -> None:
    if node.finalbody:
        raise Unsupported("`finally` does not compile", "put those statements after the `try`")
    failed, done, frame = Label(), Label(), builder.frame
    caught_by = [_classes_caught(builder, handler) for handler in node.handlers]
    outer = frame.catching, frame.handling
    with reachable:
        frame.catching += tuple(caught_by)
        with builder.within(frame, failed, builder.site):
            statements.run(builder, node.body)
        frame.catching, frame.handling = outer
        statements.run(builder, node.orelse)
        builder.jump(done)
    frame.catching, frame.handling = outer
    with reachable:
        builder.place(failed)
        status = frame.handling = builder.emit(Op.STATUS, INT)
        for handler, classes in zip(node.handlers, caught_by, strict=True):
            caught, uncaught = Label(), Label()
            builder.branch(builder.emit(Op.CATCHES, BOOL, status, detail=classes), caught, uncaught)
            with reachable:
                builder.place(caught)
                if handler.name:
                    builder.assign(handler.name, Caught(status))
                statements.run(builder, handler.body)
                builder.jump(done)
            builder.place(uncaught)
        builder.fail(status)
    frame.catching, frame.handling = outer
    builder.place(done)


def _classes_caught(builder: Builder, handler: ast.ExceptHandler) -> Any:
    builder.move_to(handler.lineno)
    try:
        classes = python_value(expressions.evaluate(builder, handler.type)) if handler.type else BaseException
    except LookupError:
        raise Unsupported("`except` needs its classes written out") from None
    if issubclass(BaseException, classes):
        raise Unsupported(
            "this `except` would swallow the engine's own stops",
            "name the errors, or write `except Exception`",
        )
    return classes
