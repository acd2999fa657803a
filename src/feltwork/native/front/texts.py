"""Text built during play. All that is kept of it is a fixed string that starts as it does, up to a space."""

from __future__ import annotations

from feltwork.native.front import convert, equality
from feltwork.native.front.builder import Builder
from feltwork.native.ir import SOME_TEXT, Constant, Op, Value
from feltwork.native.types import STR, TEXT, Optional


def _literal(value: Value) -> str:
    return value.value if isinstance(value, Constant) and value.type is STR else ""


def starting_with(start: str) -> Value:
    """A text that goes on from this string in a way that is not known."""
    head, space, _ = start.partition(" ")
    return Constant(head + space, TEXT) if space else SOME_TEXT


def joined(builder: Builder, left: Value, right: Value) -> Value:
    """One string or text after another."""
    if isinstance(left, Constant) and left.type is STR:
        return starting_with(_literal(left) + _literal(right))
    if isinstance(left, Constant) and left.type is TEXT:
        return left
    if left.type in (STR, TEXT) and _literal(right).startswith(" "):
        # An empty start must not make the whole text look empty.
        start = opening(builder, left)
        is_empty = equality.equal(builder, start, Constant("", STR))
        return builder.choose(
            is_empty, lambda: Constant(" ", TEXT), lambda: convert.widen(builder, left, TEXT)
        )
    return SOME_TEXT


def filled(template: Value, marker: str) -> Value:
    """What `%` or `format` makes of a template, in which `marker` starts a gap."""
    return starting_with(_literal(template).partition(marker)[0].partition("}")[0])


def opening(builder: Builder, text: Value, /) -> Value:
    """See `strings.opening`."""
    if text.type is TEXT:
        return builder.emit(Op.REINTERPRET, Optional(STR), text)
    return convert.convert(builder, text, STR)
