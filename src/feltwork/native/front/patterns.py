"""`match`."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from feltwork.native import source
from feltwork.native.front import (
    comparisons,
    conditions,
    convert,
    equality,
    expressions,
    instances,
    members,
    mixtures,
    statements,
    subscripts,
)
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.constants import lift, python_value
from feltwork.native.front.flow import Label
from feltwork.native.ir import FALSE, Value, integer
from feltwork.native.problems import Unsupported
from feltwork.native.types import NONE, List, Object, Optional, Tuple, present

_CAPTURED = object()
"""Owns what a pattern has captured so far. The names are bound only once all of it has matched."""
_MATCH_THEMSELVES = (bool, int, float, str, list, tuple, dict, set, frozenset)


def match_statement(builder: Builder, node: ast.Match) -> None:
    subject, done = expressions.evaluate(builder, node.subject), Label()
    name = node.subject.id if isinstance(node.subject, ast.Name) else None
    if any(name in _assigned(case.pattern, case.guard) for case in node.cases):
        name = None
    with reachable:
        for case in node.cases:
            matched, failed = Label(), Label()
            builder.move_to(case.pattern.lineno)
            with reachable:
                narrowed = _match(builder, case.pattern, subject, failed)
                if name and narrowed.type != subject.type:
                    builder.narrow(name, narrowed.type)
                for captured in sorted(_assigned(case.pattern, None)):
                    builder.assign(captured, builder.read(builder.environment.pop((_CAPTURED, captured))))
                conditions.test(
                    builder, case.guard or ast.Constant(True, lineno=case.pattern.lineno), matched, failed
                )
            statements.run_from(builder, matched, case.body, done)
            builder.place(failed)
            if isinstance(case.pattern, ast.MatchSingleton) and case.pattern.value is None and not case.guard:
                subject = convert.assume(builder, subject, present(subject.type))
        builder.jump(done)
    builder.place(done)


def _assigned(pattern: ast.pattern, guard: ast.expr | None) -> set[str]:
    return source.Names(ast.match_case(pattern, guard, [])).assigned


def _go_on_if(builder: Builder, condition: Value, failed: Label) -> None:
    holds = Label()
    builder.branch(condition, holds, failed)
    builder.place(holds)


def _match(builder: Builder, pattern: ast.pattern, subject: Value, failed: Label) -> Value:
    """Go on if the subject fits, and give it as the narrowest type that this shows it to have."""
    match pattern:
        case ast.MatchValue(value):
            _go_on_if(builder, equality.equal(builder, subject, expressions.evaluate(builder, value)), failed)
        case ast.MatchSingleton(value):
            _go_on_if(builder, equality.identical(builder, subject, lift(builder, value)), failed)
        case ast.MatchAs(inner, name):
            subject = _match(builder, inner, subject, failed) if inner else subject
            if name:
                builder.environment[_CAPTURED, name] = subject
        case ast.MatchOr(alternatives):
            matched = Label()
            with reachable:
                for alternative in alternatives:
                    following = Label()
                    with reachable:
                        builder.jump(matched, _match(builder, alternative, subject, following))
                    builder.place(following)
                builder.jump(failed)
            return builder.place_with_value(matched)
        case ast.MatchSequence(patterns):
            return _match_sequence(builder, patterns, subject, failed)
        case ast.MatchClass():
            return _match_class(builder, pattern, subject, failed)
        case _:
            raise Unsupported("a pattern cannot match a dict", "use `in` and indexing")
    return subject


def _match_sequence(builder: Builder, patterns: list[ast.pattern], subject: Value, failed: Label) -> Value:
    if subject.type is NONE or isinstance(subject.type, Optional):
        _go_on_if(builder, convert.negate(builder, convert.is_none(builder, subject)), failed)
        subject = convert.assume(builder, subject, present(subject.type))
    if mixtures.is_mixed(subject):
        holds, narrower, _ = instances.test(builder, subject, lift(builder, tuple))
        _go_on_if(builder, holds, failed)
        subject = convert.assume(builder, subject, narrower or subject.type)
    if isinstance(subject.type, Object) and issubclass(subject.type.cls, Sequence):
        raise Unsupported(f"a pattern cannot match {subject.type}", "match list(...) of it")
    if not isinstance(subject.type, Tuple | List):
        _go_on_if(builder, FALSE, failed)
    star = next((place for place, each in enumerate(patterns) if isinstance(each, ast.MatchStar)), None)
    length = subscripts.length(builder, subject)
    if star is None:
        _go_on_if(builder, equality.equal(builder, length, integer(len(patterns))), failed)
    else:
        _go_on_if(builder, comparisons.order(builder, ">=", length, integer(len(patterns) - 1)), failed)
    for each, item in zip(patterns, statements.unpack(builder, subject, len(patterns), star), strict=True):
        _match(
            builder, ast.MatchAs(None, each.name) if isinstance(each, ast.MatchStar) else each, item, failed
        )
    return subject


def _match_class(builder: Builder, pattern: ast.MatchClass, subject: Value, failed: Label) -> Value:
    named = expressions.evaluate(builder, pattern.cls)
    holds, narrower, _ = instances.test(builder, subject, named)
    _go_on_if(builder, holds, failed)
    subject, cls = convert.assume(builder, subject, narrower or subject.type), python_value(named)
    if cls in _MATCH_THEMSELVES and len(pattern.patterns) == 1:
        return _match(builder, pattern.patterns[0], subject, failed)
    positional = getattr(cls, "__match_args__", ())[: len(pattern.patterns)]
    if len(positional) < len(pattern.patterns):
        builder.fail(TypeError)
    for name, each in zip(
        (*positional, *pattern.kwd_attrs), (*pattern.patterns, *pattern.kwd_patterns), strict=True
    ):
        _go_on_if(builder, members.has(builder, subject, name), failed)
        _match(builder, each, members.get(builder, subject, name), failed)
    return subject
