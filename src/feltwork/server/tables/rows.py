"""Tables and their moves, to and from the database."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from feltwork.formats.versions import too_new
from feltwork.server.dealers.lines import Move
from feltwork.server.refusals import Refusal
from feltwork.server.storage.schema import moves, seats, tables
from feltwork.server.tables.state import FORMAT_VERSION, UNFINISHED, Table

_VERSION = select(tables.c.version).where(tables.c.id == bindparam("table"))
_REPLACE = update(tables).where(tables.c.id == bindparam("table"), tables.c.version == bindparam("expected"))
_ADD_TABLE, _ADD_SEAT, _ADD_MOVE = insert(tables), insert(seats), insert(moves)
_DROP_SEATS = delete(seats).where(seats.c.table_id == bindparam("table"))
_UNFINISHED = select(func.count()).where(tables.c.status.in_(UNFINISHED))
_OWN = _UNFINISHED.where(tables.c.owner_id == bindparam("owner"))
_DUE = select(tables.c.id).where(tables.c.wake_at <= bindparam("now"))


class Overtaken(Exception):
    """Another process has changed the table since it was read."""


def table_from(setup: str, state: str) -> Table:
    fields = json.loads(state)
    if (version := fields["format_version"]) > FORMAT_VERSION:
        raise Refusal("unavailable", too_new(f"Table {fields.get('id')}", version, FORMAT_VERSION))
    return Table.model_validate({**fields, "setup": json.loads(setup)})


def read_table(connection: Connection, table_id: str) -> Table | None:
    row = connection.execute(select(tables.c.setup, tables.c.state).where(tables.c.id == table_id)).first()
    return None if row is None else table_from(*row)


def read_version(connection: Connection, table_id: str) -> int | None:
    return connection.execute(_VERSION, {"table": table_id}).scalar()


def read_moves(connection: Connection, table_id: str) -> list[Move]:
    query = select(moves.c.seat, moves.c.text).where(moves.c.table_id == table_id).order_by(moves.c.number)
    return [(seat, text) for seat, text in connection.execute(query)]


def count_unfinished(connection: Connection, owner: int | None = None) -> int:
    count: int = connection.execute(_UNFINISHED if owner is None else _OWN, {"owner": owner}).scalar_one()
    return count


def due(connection: Connection, now: float) -> list[str]:
    """The tables at which a clock has run out, or a bot is late."""
    return list(connection.scalars(_DUE, {"now": now}))


def add_table(connection: Connection, table: Table, wake_at: float | None) -> None:
    fixed = {"id": table.id, "game": table.setup.game, "private": table.private, "owner_id": table.owner}
    fixed |= {"setup": json.dumps(table.setup.model_dump()), "created_at": table.created_at}
    connection.execute(_ADD_TABLE, fixed | _changing(table, wake_at))
    _write_seats(connection, table)


def replace_table(connection: Connection, before: Table, after: Table, wake_at: float | None) -> None:
    """It is the one gate for every change: of two that start from one version, only one passes."""
    values = {"table": before.id, "expected": before.version, **_changing(after, wake_at)}
    if after.status == before.status:
        # Naming it would have SQLite rewrite two indexes.
        del values["status"]
    if connection.execute(_REPLACE, values).rowcount != 1:
        raise Overtaken
    if after.seats != before.seats:
        connection.execute(_DROP_SEATS, {"table": after.id})
        _write_seats(connection, after)
    if after.progress.count < before.progress.count:
        connection.execute(
            delete(moves).where(moves.c.table_id == after.id, moves.c.number >= after.progress.count)
        )


def add_moves(connection: Connection, table: Table, made: Sequence[Move], now: float) -> None:
    """They are the table's last."""
    rows = [
        {"table_id": table.id, "number": number, "seat": seat, "text": text, "made_at": now}
        for number, (seat, text) in enumerate(made, start=table.progress.count - len(made))
    ]
    if rows:
        connection.execute(_ADD_MOVE, rows)


def remove_table(connection: Connection, table: Table) -> None:
    query = delete(tables).where(tables.c.id == table.id, tables.c.version == table.version)
    if connection.execute(query).rowcount != 1:
        raise Overtaken


def _changing(table: Table, wake_at: float | None) -> dict[str, Any]:
    state = table.model_dump_json(exclude={"setup"})
    return {"version": table.version, "state": state, "status": table.status, "wake_at": wake_at}


def _write_seats(connection: Connection, table: Table) -> None:
    held = [(number, seat.user) for number, seat in enumerate(table.seats) if seat.user is not None]
    if held:
        rows = [{"table_id": table.id, "seat": number, "user_id": user} for number, user in held]
        connection.execute(_ADD_SEAT, rows)
