"""What must hold between the things of a table file, once each has the right types."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from feltwork.errors import FeltworkError, suggestion
from feltwork.formats.tables.limits import MOST_CARDS, MOST_NESTING, MOST_POINTS, MOST_TOKENS
from feltwork.formats.tables.problems import Problem
from feltwork.formats.tables.things import (
    BoardThing,
    CardThing,
    CounterThing,
    TableFile,
    Thing,
    TokenThing,
    ZoneThing,
)
from feltwork.formats.tables.values import KEY, KEY_RULE, shown
from feltwork.model.table import MOST_PLAYERS

_Faults = Iterator[tuple[str, str]]
"""Each is a thing's own key, such as "in", and what is wrong with it."""


def problems_in(table: TableFile) -> Iterator[Problem]:
    for section, keys in (("things", table.things), ("faces", table.faces)):
        for key in keys:
            if not KEY.fullmatch(key):
                yield Problem((section, key), f"cannot be a key. {KEY_RULE}")
    boards: dict[str, BoardThing] = {}
    totals = dict.fromkeys(("cards", "tokens", "players", "points"), 0)
    for key, thing in table.things.items():
        faults = list(_own_faults(thing, table))
        if isinstance(thing, BoardThing) and not faults:
            boards[key] = thing
        yield from (Problem(("things", key, field), text) for field, text in faults)
        if not faults and (share := _share(thing)):
            what, amount, most = share
            totals[what] += amount
            if totals[what] > most:
                yield Problem(("things", key), f"makes more than {most:,} {what}, the most on one table.")
                return
    for key, thing in table.things.items():
        for field, text in _faults_of_place(key, thing, table, boards):
            yield Problem(("things", key, field), text)


def _share(thing: Thing) -> tuple[str, int, int] | None:
    """What a thing counts as, for how many, and the limit of those."""
    if isinstance(thing, CardThing):
        return "cards", thing.copies, MOST_CARDS
    if isinstance(thing, TokenThing):
        return "tokens", thing.count, MOST_TOKENS
    if isinstance(thing, BoardThing):
        return "points", len(thing.shape.points), MOST_POINTS
    return ("players", 1, MOST_PLAYERS) if thing.kind == "player" else None


def _own_faults(thing: Thing, table: TableFile) -> _Faults:
    if isinstance(thing, CardThing | ZoneThing) and thing.face and thing.face not in table.faces:
        yield "face", f"there is no face {shown(thing.face)}.{suggestion(thing.face[:80], table.faces)}"
    if isinstance(thing, ZoneThing) and not thing.sheet and (thing.worksheet or thing.filter):
        yield "worksheet" if thing.worksheet else "filter", 'needs a sheet, such as sheet = "cards.xlsx".'
    if isinstance(thing, CounterThing):
        if thing.minimum is not None and thing.value < thing.minimum:
            yield "value", f"is {thing.value}, below the minimum of {thing.minimum}."
        if thing.maximum is not None and thing.value > thing.maximum:
            yield "value", f"is {thing.value}, above the maximum of {thing.maximum}."
    if isinstance(thing, BoardThing):
        yield from islice(_faults_of_board(thing), 1)


def _faults_of_board(board: BoardThing) -> _Faults:
    ways = [way for way in ("pattern", "grid", "points") if getattr(board, way)]
    if len(ways) > 1:
        yield ways[1], f"a board has one of pattern, grid and points, but this has {' and '.join(ways)}."
    for link in board.links:
        if not all(0 <= end < len(board.points) for end in link):
            yield "links", f"{list(link)} must join two of the {len(board.points)} points, counted from 0."
        if link[0] == link[1]:
            yield "links", f"{list(link)} joins a point to itself."
    if board.grid and min(board.grid) < 1:
        yield "grid", "needs at least one column and one row."
    try:
        board.shape  # noqa: B018
    except FeltworkError as error:
        yield ways[0], str(error)


def _faults_of_place(key: str, thing: Thing, table: TableFile, boards: dict[str, BoardThing]) -> _Faults:
    if thing.parent and thing.parent not in table.things:
        yield "in", f"there is no thing {shown(thing.parent)}.{suggestion(thing.parent[:80], table.things)}"
        return
    chain, outer = [key], thing.parent
    while outer in table.things and outer not in chain and len(chain) <= MOST_NESTING:
        chain.append(outer)
        outer = table.things[outer].parent
    if outer == key:
        yield "in", f"a thing cannot be in itself: {' is in '.join([*chain, key])}."
    elif len(chain) > MOST_NESTING:
        yield "in", f"things lie in one another at most {MOST_NESTING} deep."
    elif thing.kind == "player" and any(table.things[each].kind != "group" for each in chain[1:]):
        yield "in", "a player can be in a group, but in nothing else."
    if isinstance(thing, TokenThing) and thing.point is not None:
        if thing.parent in boards:
            try:
                boards[thing.parent].shape.point_named(str(thing.point))
            except ValueError:
                points = boards[thing.parent].shape.points
                known = f"Its points go from {points[0].name} to {points[-1].name}."
                yield "point", f"{thing.parent} has no point {shown(thing.point)}. {known}"
        elif not isinstance(table.things.get(thing.parent), BoardThing):
            yield "point", 'only a token in a board has a point. Say which, as in in = "board".'
