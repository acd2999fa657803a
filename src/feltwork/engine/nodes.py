"""The parts of a view that are the same whoever looks: a board's shape, how a card lies, a thing's name."""

from __future__ import annotations

import enum
import functools
import json
import math
from typing import Any

from feltwork.model import Board, Card, Entity, Rule, Shape, Token, Zone
from feltwork.model.cards import TAPPED, TURNED_DOWN, TURNED_UP
from feltwork.model.fields import model_fields, own_annotations
from feltwork.model.rules.hooks import MODIFIES, responses_of

Node = dict[str, Any]

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


@functools.lru_cache(maxsize=4096)
def public_fields(kind: type, assigned: tuple[str, ...]) -> tuple[str, ...]:
    """The fields to show of an object that has these. The model's are left out: nodes have keys for them."""
    declared = [field for base in reversed(kind.__mro__) for field in own_annotations(base)]
    names = dict.fromkeys([*declared, *getattr(kind, "_fields", ()), *sorted(assigned)])
    return tuple(name for name in names if not name.startswith("_") and name not in model_fields(kind))


def stack_layers(owner: Entity, fields: Any) -> None:
    """Say of each board of corners or edges which of its owner's boards it lies on."""
    shapes = {
        name: board.shape
        for name, node in fields.items()
        if isinstance(board := getattr(owner, name, None), Board) and "cells" in node
    }
    for name, shape in shapes.items():
        if under := [other for other, cells in shapes.items() if cells is shape._cells]:
            fields[name]["on"] = under[0]


def shape_node(shape: Shape) -> Node:
    """Every list is new, so that whoever changes a view changes nothing else."""
    names = [point.name for point in shape.points]
    node: Node = {"pattern": shape.pattern, "names": names, "columns": shape.columns, "rows": shape.rows}
    if shape._boards:
        node["parts"], start = [], 0
        for board in shape._boards:
            prefix = names[start].removesuffix(board.points[0].name)
            node["parts"].append(shape_node(board) | {"prefix": prefix})
            start += len(board.points)
    elif not (shape.columns and shape.pattern in ("grid", "torus")):
        node |= {"coordinates": list(map(list, shape.coordinates)), "links": list(map(list, shape.links))}
    return node


def is_used_up(rule: Rule[Any]) -> bool:
    """Whether a one-shot rule can fire at all. One that only modifies queries stays."""
    moments = {response.moment for _, response in responses_of(type(rule))}
    return rule._acts or moments != {MODIFIES}


def lie_of(card: Card) -> Node:
    """What anyone can tell of a card, where it differs from the usual."""
    node: Node = {"back": side_node(str(card.back))} if card.back else {}
    if card._turned & (TURNED_UP | TURNED_DOWN):
        node["face_up"] = bool(card._turned & TURNED_UP)
    return node | ({"tapped": True} if card._turned & TAPPED else {})


def side_node(printed: str) -> Node:
    return {"image" if printed.lower().endswith(_IMAGES) else "text": printed}


def is_worded(value: Any) -> bool:
    """Whether it is a NamedTuple of plain values that says how it is written, as a square may."""
    has_words = isinstance(value, tuple) and "__str__" in vars(type(value))
    return has_words and all(isinstance(part, int | float | str | enum.Enum) for part in value)


def name_of(entity: Entity) -> str:
    return str(entity) if isinstance(entity, Zone) else entity.name


def reference_to(value: Any) -> Node:
    name = name_of(value) if isinstance(value, Entity) else ""
    node = {"kind": "reference", "name": name or type(value).__name__}
    # A pawn is drawn in its player's field, and on the board only its colour tells whose it is.
    is_open = isinstance(value, Token) and not hasattr(value, "appearance")
    colour = vars(value).get("colour") if is_open else None
    return node | {"colour": colour} if colour and type(colour) is str else node


def sorting_key(node: Any) -> tuple[float, str]:
    return (node, "") if isinstance(node, int | float) else (math.inf, json.dumps(node))
