"""What the sandbox's routes ask of their worker. Each job is given the file's bytes, and keeps nothing."""

from __future__ import annotations

import enum
from typing import Any, Literal

from feltwork.engine.loading import builtin_names, find_rules
from feltwork.engine.prompts import running
from feltwork.engine.scenarios.document import as_scenario
from feltwork.engine.wrapping import chosen_rules
from feltwork.errors import FeltworkError
from feltwork.model import Card, Entity, Zone
from feltwork.odds import Draw, Facts, Roll, odds_of_draw, odds_of_roll
from feltwork.server.dealers.catalogue import _field
from feltwork.studio.sandbox.actions import act
from feltwork.studio.sandbox.arrangement import Arrangement, SandboxError, Start, read_arrangement
from feltwork.studio.sandbox.differences import arrangement_of, laid_out
from feltwork.studio.sandbox.ground import Source, ground_of
from feltwork.studio.sandbox.requests import Action
from feltwork.studio.sandbox.saving import caveats, scenario_of
from feltwork.studio.sandbox.showing import items_of
from feltwork.studio.sandbox.tabletop import Tabletop

Scene = dict[str, Any]
When = Literal["now", "start"]

_STARTS = {"table": "the model", "setup": "the set-up", "opening": "the opening"}


def scene(source: Source, data: bytes | None, viewer: str) -> Scene:
    """It has a `problem` in place of items if the table cannot be laid."""
    start = None
    try:
        arrangement = _arrangement(source, data)
        start = arrangement.start.model_dump(exclude={"scenario"})
        return _scene(_top(source, arrangement), arrangement, viewer)
    except FeltworkError as error:
        return {"problem": str(error), "start": start}


def perform(
    source: Source, data: bytes | None, action: Action, seed: int, viewer: str
) -> tuple[bytes, Scene]:
    """The new file and its scene."""
    old = _arrangement(source, data)
    top = _top(source, old)
    text = act(top, action, seed)
    with running(top.table, seed):
        new = arrangement_of(top)
    new.log = old.logged(text, seed, action.ids[:100] if action.do == "roll" else [])
    return new.as_bytes(), _scene(top, new, viewer)


def begin(source: Source, start: Start, path: str | None, viewer: str) -> tuple[bytes, Scene]:
    """It never reads the old file, and so is a way out of any trouble with that."""
    if path is not None:
        start = Start(kind="scenario", seed=start.seed, name=start.name, scenario=as_scenario(path).data)
    new = Arrangement(start=start)
    new.log = new.logged(f"Started from {_STARTS.get(start.kind, start.name)}", start.seed)
    return new.as_bytes(), _scene(_top(source, new), new, viewer)


def save(source: Source, data: bytes | None, name: str, shuffles: bool) -> tuple[bytes, list[str]]:
    return scenario_of(source, _arrangement(source, data), name, shuffles)


def options(source: Source, given: dict[str, Any]) -> list[dict[str, Any]]:
    """The rules' options, as the site's form takes them."""
    if source.rules is None:
        return []
    rules = chosen_rules(find_rules(source.rules), given)
    return [_field(rules, name, {}, builtin_names()) for name in rules._options]


def cards(source: Source, data: bytes | None, zone: str, when: When) -> list[dict[str, Any]]:
    """From the top."""
    return [{"id": label, **facts._asdict()} for label, facts in _facts(source, data, zone, when).items()]


def draw_odds(source: Source, data: bytes | None, zone: str, when: When, draw: Draw) -> dict[str, Any]:
    return odds_of_draw(list(_facts(source, data, zone, when).values()), draw).model_dump()


def roll_odds(roll: Roll) -> dict[str, Any]:
    return odds_of_roll(roll).model_dump()


def _arrangement(source: Source, data: bytes | None) -> Arrangement:
    if data is not None:
        return read_arrangement(data)
    return Arrangement(start=Start(kind="opening" if source.rules and not source.table_file else "table"))


def _top(source: Source, arrangement: Arrangement) -> Tabletop:
    return laid_out(ground_of(source, arrangement.start), arrangement)


def _scene(top: Tabletop, arrangement: Arrangement, viewer: str) -> Scene:
    with running(top.table, 0):
        lost = caveats(top)
    return {
        "items": items_of(top, viewer),
        "start": arrangement.start.model_dump(exclude={"scenario"}),
        "log": [entry.model_dump() for entry in arrangement.log],
        "notes": top.notes,
        "caveats": lost,
    }


def _facts(source: Source, data: bytes | None, label: str, when: When) -> dict[str, Facts]:
    """At the "start", a zone has all the cards that are at home in it, before any were dealt."""
    top = _top(source, _arrangement(source, data))
    if not isinstance(zone := top.get(label), Zone):
        raise SandboxError("That holds no cards.")
    held = list(reversed(zone._cards))
    if when == "start":
        own = [top.entities[card] for card, home in top.ground.homes.items() if home == label]
        held = own or [top.entities[top.label(card)] for card in Tabletop(top.ground).entities[label]]
    with running(top.table, 0):
        return {top.label(card): _facts_of(card) for card in held}


def _facts_of(card: Card) -> Facts:
    own: dict[str, object] = {
        field: value
        for field, value in vars(card).items()
        if isinstance(value, int | float | str | enum.Enum)
    }
    own |= {field: getattr(card, field, None) for field in card._printed}
    columns = {**card.extras, **{held.name: held.value for held in card._properties}, **own}
    return Facts(
        str(card),
        [kind.__name__ for kind in type(card).__mro__ if issubclass(kind, Entity) and kind is not Entity],
        [_text(tag) for tag in getattr(card, "tags", ())],
        {
            name: _text(value)
            for name, value in columns.items()
            if not name.startswith("_") and name not in ("name", "back", "tags")
        },
    )


def _text(value: object) -> str:
    if isinstance(value, enum.Enum):
        return str(value.name).lower().replace("_", " ")
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(map(_text, value))
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
