"""An entity and all that it holds, as an indented text for people."""

from __future__ import annotations

import enum
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from feltwork import model
from feltwork.model.fields import instance_fields, model_fields
from feltwork.model.marks import listed
from feltwork.model.reflection import Purpose
from feltwork.model.searching import Parts

if TYPE_CHECKING:
    from feltwork.model.entity import Entity

_WIDEST_VALUE = 100
_NOT_LISTED = ("name", "tags", "components")
_IMPLIED = (
    "extras",
    "seat",
    "index",
    "place",
    "members",
    "points",
    "shape",
    "cells",
    "columns",
    "rows",
    "sides",
    "owner",
)
"""Fields of the model's that a heading or the lines under it already show."""


class Tree(str):
    """Text that shows as it is at a prompt or in a notebook, without `print`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


class _Words(str):
    """Text that is shown without quotation marks."""

    __slots__ = ()


class _Line(NamedTuple):
    label: str
    value: Any
    is_home: bool = False
    """Whether the value is a card in its zone, or a component on its holder."""


class _Listed(Purpose):
    @staticmethod
    def concerns(cls: Any, field: str) -> bool:
        is_implied = field in _IMPLIED and field in model_fields(cls)
        return not (field.startswith("_") or field in _NOT_LISTED or is_implied)


def tree_of(root: Entity, deepest: int | None) -> Tree:
    """Each entity is opened once, where it lies or else nearest to the root. Elsewhere it is only named."""
    lines = []
    waiting: list[Any] = [(0, _Line("", root), _branches(root))]
    while waiting:
        depth, line, below = waiting.pop()
        text = _heading(line.value) if below is not None else _brief(line.value)
        text = f"{line.label}: {text}".rstrip() if line.label else text
        lines.append(("  " * (depth - 1) + "↳ " if depth else "") + _harmless(text))
        waiting += [(depth + 1, *branch) for branch in reversed(below or ()) if depth != deepest]
    return Tree("\n".join(lines))


def _branches(root: Entity) -> list[Any]:
    """Each line under the root, with the like list for the lines under that one. None if it is not opened."""
    top: list[Any] = []
    opened = {id(root): root}
    queue: deque[tuple[Any, list[Any]]] = deque([(root, top)])
    while queue:
        value, below = queue.popleft()
        for line in _lines(value):
            part = line.value
            is_elsewhere = line.label in ("owner", "holder") or (_lies_somewhere(part) and not line.is_home)
            if is_elsewhere or id(part) in opened or not _has_parts(part):
                below.append((line, None))
            else:
                opened[id(part)] = part
                below.append((line, []))
                queue.append((part, below[-1][1]))
    return top


def _lies_somewhere(value: Any) -> bool:
    return getattr(value, "_holder", None) is not None or getattr(value, "_zone", None) is not None


def _has_parts(value: Any) -> bool:
    if isinstance(value, model.Entity):
        return not isinstance(value, model.Game)
    return isinstance(value, list | tuple | set | frozenset | dict) and not Parts.overlooks([value])


def _lines(value: Any) -> Iterator[_Line]:
    if isinstance(value, dict):
        yield from (_Line(_brief(key), part) for key, part in value.items())
    elif isinstance(value, set | frozenset):
        yield from (_Line("", part) for part in sorted(value, key=_brief))
    elif isinstance(value, list | tuple):
        yield from map(_Line, getattr(value, "_fields", [""] * len(value)), value)
    else:
        if tags := listed(value.tags):
            ordered = (
                sorted(map(_word, tags)) if isinstance(value.tags, set | frozenset) else map(_word, tags)
            )
            yield _Line("tags", _Words(", ".join(ordered)))
        yield from _field_lines(value)
        yield from (_Line(held.name, held.value) for held in value._properties)
        yield from (_Line("", component, True) for component in value.components)
        yield from _contents(value)


def _field_lines(entity: Any) -> Iterator[_Line]:
    kind: Any = type(entity)
    ours = model_fields(kind)
    for field in _Listed.select(kind, frozenset(vars(entity)).union(instance_fields(kind))):
        if hasattr(entity, field):
            value = getattr(entity, field)
            is_idle = field in ours and field != "score" and value is getattr(kind, field, _Words())
            is_in_heading = field == "value" and isinstance(entity, model.Die | model.Tally)
            is_limit = field in ("minimum", "maximum") and isinstance(entity, model.Tally)
            if not (is_idle or is_in_heading or is_limit):
                yield _Line(field, value)


def _contents(entity: Entity) -> Iterator[_Line]:
    if isinstance(entity, model.TurnOrder):
        yield from (_Line("", member) for member in entity.members)
    elif isinstance(entity, model.Board):
        yield from _points(entity)
    elif isinstance(entity, model.Grid):
        yield from _squares(entity)
    for field in entity._contents:
        if field in model_fields(type(entity)):
            # A zone's top card comes first, as it would be dealt.
            yield from (_Line("", content, True) for content in reversed(getattr(entity, field)))


def _squares(grid: Any) -> Iterator[_Line]:
    if _has_parts(grid.cells):
        yield from (_Line(str(point), grid[point]) for point in grid.points if grid[point] not in (None, []))
        return
    words = ["." if cell is None else _word(cell) or "." for cell in grid.cells]
    width, digits = max(map(len, words)), len(str(grid.rows))
    for row in reversed(range(grid.rows)):
        cells = words[row * grid.columns : (row + 1) * grid.columns]
        yield _Line(str(row + 1).rjust(digits), _Words(" ".join(cell.rjust(width) for cell in cells)))


def _points(board: Any) -> Iterator[_Line]:
    """A grid's rows, from the top, or else each point that is not blank."""
    looks, columns = [board._true_look(cell) for cell in board.cells], board.shape.columns
    if not columns or _has_parts(looks):
        for point, cell, look in zip(board.points, board.cells, looks, strict=True):
            if cell != board._blank:
                yield _Line(point.name, look)
        return
    words = ["." if look is None else _word(look) or "." for look in looks]
    width, starts = max(map(len, words)), board.points[::columns]
    margin = max(len(point.name) for point in starts)
    for point in starts:
        cells = words[point.number : point.number + columns]
        yield _Line(point.name.rjust(margin), _Words(" ".join(cell.rjust(width) for cell in cells)))


def _heading(value: Any) -> str:
    if not isinstance(value, model.Entity):
        return ""
    return ", ".join([_brief(value), *_summary(value)])


def _summary(entity: Entity) -> Iterator[str]:
    if isinstance(entity, model.Zone):
        yield f"{len(entity) or 'no'} card{'s' * (len(entity) != 1)}"
    elif isinstance(entity, model.Die):
        yield f"{len(entity.sides)} sides, showing {_word(entity.value)}"
    elif isinstance(entity, model.Tally):
        yield f"at {entity.value}" + ("" if entity.maximum is None else f" of {entity.maximum}")
    elif isinstance(entity, model.Grid):
        yield f"{entity.columns} by {entity.rows}"
    elif isinstance(entity, model.Board):
        yield f"{entity.shape.pattern} of {len(entity.points)} points"
    elif isinstance(entity, model.TurnOrder) and entity.members:
        yield f"{entity.current} to play"
    elif isinstance(entity, model.Card) and getattr(entity, "tapped", None) is True:
        yield from () if "tapped" in vars(entity) else ("tapped",)


def _brief(value: Any) -> str:
    if isinstance(value, model.Entity):
        return f"{type(value).__name__} {value.name!r}" if value.name else type(value).__name__
    if isinstance(value, _Words):
        return value
    text = _word(value) if isinstance(value, enum.Enum | model.Point | model.Node) else repr(value)
    return text if len(text) <= _WIDEST_VALUE else text[: _WIDEST_VALUE - 1] + "…"


def _word(value: Any) -> str:
    return str(value.name) if isinstance(value, enum.Enum) else str(value)


def _harmless(text: str) -> str:
    """Line breaks and a terminal's escapes are shown, not obeyed."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)
