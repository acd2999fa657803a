"""The names under which a saved position holds the model's private fields and classes.

A stored name never changes, and nor does the meaning of its value, which docs/scenarios.md gives. To rename a
field, change the left side here. A stored name has a hyphen, so it is never a field of an author's.
"""

from __future__ import annotations

import functools
from typing import Any

from feltwork import model
from feltwork.model import Board, Card, Entity, Grid, Rule, RuleStack, Shape, Tally, Zone
from feltwork.model.chance import Randomiser
from feltwork.model.concealed import Concealed
from feltwork.model.marks import Property
from feltwork.model.memory import Memory
from feltwork.model.rules.pushed import Aim
from feltwork.model.table import Table

UNSAVED = None
"""For a field that play never changes, or that loading works out from the rest."""

FIELDS: dict[type, dict[str, str | None]] = {
    Entity: {
        "_serial": "serial-number",
        "_holder": "held-by",
        "_properties": "loose-properties",
        "_marks": "marks-hash",
        "_in_force": "in-force",
    },
    Randomiser: {
        "_stream": "chance-stream",
        "_epoch": "chance-epoch",
        "_drawn": "chance-drawn",
        "_low": UNSAVED,
        "_high": UNSAVED,
    },
    Card: {
        "_number": "card-number",
        "_face": "face-hash",
        "_seen": "seen-by",
        "_turned": "turned-as",
        "_taken": "taken-at",
        "_zone": UNSAVED,
    },
    Zone: {
        "_audience": "open-to",
        "_field": "field-name",
        "_foreign": "barred-faces",
        "_cards": UNSAVED,
        "_glimpsed": UNSAVED,
    },
    Concealed: {
        "_number": "secret-number",
        "_index": "value-place",
        "_size": "domain-size",
        "_seen": "seen-by",
        "_ruled_out": "ruled-out",
    },
    Tally: {"_start": "start-value"},
    Grid: {"_rings": UNSAVED, "_links": UNSAVED},
    Board: {"_blank": "filled-with", "_sights": "all-sights"},
    Shape: {
        "_onward": "onward-links",
        "_boards": "joined-shapes",
        "_touching": "touching-points",
        "_cells": "cells-shape",
    },
    Rule: {
        "_acts": "has-effect",
        "_moment": "answers-when",
        "_target": "answers-to",
        "_until": "lasts-until",
        "_pusher": "pushed-by",
    },
    RuleStack: {
        "_listeners": "all-listeners",
        "_suspensions": "all-suspensions",
        "_pushed": "pushed-names",
        "_names": UNSAVED,
        "_turnover": UNSAVED,
        "_chain": UNSAVED,
    },
    Aim: {"name": "rule-name", "entity": "rule-owner"},
    Property: {"name": "property-name", "value": "property-value", "key": "value-hash"},
    Memory: {"eyes": "kept-for", "lot_of": "card-lots", "copies": "unseen-faces", "lots": "all-lots"},
    Table: {
        "stack": "rule-stack",
        "cards": "all-cards",
        "secrets": "all-secrets",
        "memories": "seat-memories",
        "has_copies": "has-copies",
        "entities": "entities-made",
        "cards_taken": "cards-taken",
        "epoch": "chance-epoch",
        "begun": "has-begun",
        "turns": "turn-count",
        "rounds": "round-count",
        "moves": "move-count",
        "refusals": "failed-tries",
        "rounds_before_turn": "earlier-rounds",
        "up": "members-up",
        "up_before": "members-up-before",
        "departures": "departed-seats",
        "departures_told": "departures-told",
        "over": "is-over",
        "stalled": "is-stalled",
        "tied": "is-tied",
        "winners": "winning-seats",
        "reason": "reason-text",
        "ending": "reason-hash",
        **dict.fromkeys(("game", "host", "players", "seats", "teams", "prints", "hides_boards"), UNSAVED),
        # These go under [saved], and only if the turn has used chance.
        **dict.fromkeys(("key_low", "key_high"), UNSAVED),
    },
}

CLASSES: dict[type, str] = {
    Aim: "rule-aim",
    Property: "loose-property",
    Memory: "seat-memory",
    **{kind: name for name in model.__all__ if isinstance(kind := getattr(model, name), type)},
}
"""All of the model's that a scenario may name."""


@functools.lru_cache(maxsize=1024)
def _names(kind: type) -> dict[str, str | None]:
    return {field: name for base in reversed(kind.__mro__) for field, name in FIELDS.get(base, {}).items()}


def stored_name(kind: type, field: str) -> str | None:
    """An author's field, or a public one, is stored under its own name."""
    return _names(kind).get(field, field)


def field_named(kind: type, name: str) -> str | None:
    """The field that a file means. None if the name is a private field's own, which no file may use."""
    names = _names(kind)
    return next((field for field in names if names[field] == name), None if name in names else name)


def complete(thing: Any) -> None:
    """Give an object that a file has made the fields that are not saved."""
    if isinstance(thing, RuleStack):
        thing._chain = []
    elif isinstance(thing, Grid):
        like = Grid(thing.columns, thing.rows, None)
        vars(thing).update({field: getattr(like, field) for field in FIELDS[Grid]})
