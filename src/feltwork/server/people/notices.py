"""Telling people what needs them. Whose move it is comes from the tables; the rest is stored."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from feltwork.server.dealers.jobs import encoded
from feltwork.server.live.hub import Hub
from feltwork.server.storage.news import Item
from feltwork.server.storage.schema import notices, seats, tables, users
from feltwork.server.tables.rows import table_from
from feltwork.server.tables.state import Offer, Table
from feltwork.server.uptime import Uptime

NOTICE = "notice"
"""The topic of a message for one person's sockets. Its key holds the message, so that nobody must read it."""
MOST_LISTED = 50

_STORED = (
    select(notices.c.id, notices.c.kind, notices.c.table_id.label("table"), tables.c.game)
    .add_columns(users.c.name.label("by"), notices.c.created_at, notices.c.read)
    .join_from(notices, tables)
    .outerjoin(users, users.c.id == notices.c.by_id)
)
# Building a statement costs several times as much as running it.
_ALIKE = (
    notices.c.table_id == bindparam("table"),
    notices.c.kind == bindparam("kind"),
    notices.c.user_id.in_(bindparam("audience", expanding=True)),
)
_ADD, _DROP_ALIKE = insert(notices), delete(notices).where(*_ALIKE)
_READ_ALIKE = _STORED.add_columns(notices.c.user_id).where(*_ALIKE)


def herald(uptime: Uptime, connection: Connection, before: Table | None, table: Table) -> list[Item]:
    """A consequence of every change. It looks only at what all may know, and a plain move runs no query."""
    news = list(_turn_news(before, table))
    if before is None:
        return news
    if before.offer is not None and _gist(table.offer) != _gist(before.offer):
        withdrawn = delete(notices).where(
            notices.c.table_id == table.id, notices.c.kind == f"{before.offer.kind}_offer"
        )
        news += [changed(user) for user in connection.scalars(withdrawn.returning(notices.c.user_id))]
    for kind, by, audience in _events(before, table):
        if audience := audience - {by}:
            news += _store(connection, table, kind, by, audience, uptime.wall())
    return news


def push(hub: Hub, key: str) -> None:
    user, _, message = key.partition(" ")
    for visitor in hub.visitors(int(user)):
        visitor.send(message.encode())


def changed(user: int) -> Item:
    """The news that some of a person's stored notices have been read or withdrawn."""
    return _item(user, {"kind": "changed"})


def notices_for(connection: Connection, user: int) -> list[dict[str, Any]]:
    """Every table that waits for them, and then the latest stored notices."""
    own = select(seats.c.table_id).where(seats.c.user_id == user)
    playing = select(tables.c.setup, tables.c.state).where(tables.c.status == "playing", tables.c.id.in_(own))
    found = [table_from(*row) for row in connection.execute(playing.order_by(tables.c.created_at))]
    turns = [_turn(table, waiting) for table in found if (waiting := _awaited(table).get(user))]
    stored = _STORED.where(notices.c.user_id == user).order_by(notices.c.id.desc()).limit(MOST_LISTED)
    return turns + [row._asdict() for row in connection.execute(stored)]


def mark_read(connection: Connection, user: int, through: int | None, table: str | None) -> None:
    query = update(notices).where(notices.c.user_id == user, ~notices.c.read).values(read=True)
    query = query if through is None else query.where(notices.c.id <= through)
    connection.execute(query if table is None else query.where(notices.c.table_id == table))


def _awaited(table: Table | None) -> dict[int, list[int]]:
    """For each person who is to move, their seats that are."""
    awaited: dict[int, list[int]] = {}
    if table is not None and table.status == "playing":
        for seat in table.standing.to_play:
            if (user := table.seats[seat].user) is not None:
                awaited.setdefault(user, []).append(seat)
    return awaited


def _turn(table: Table, waiting: list[int]) -> dict[str, Any]:
    kind = "new_round" if len(table.standing.to_play) > 1 else "your_move"
    place = {"table": table.id, "game": table.setup.game}
    return {"kind": kind, **place, "seats": waiting, "round": table.standing.round}


def _turn_news(before: Table | None, table: Table) -> Iterator[Item]:
    was, now = _awaited(before), _awaited(table)
    is_new = before is None or _moment(before) != _moment(table)
    for user, waiting in now.items():
        if is_new or not set(waiting) <= set(was.get(user, ())):
            yield _item(user, _turn(table, waiting))
    for user in was.keys() - now.keys():
        yield _item(user, {"kind": "waiting", "table": table.id})


def _moment(table: Table) -> tuple[int, int]:
    """A failed secret try changes neither."""
    return table.progress.undos, table.standing.round


def _gist(offer: Offer | None) -> object:
    """It stays the same offer while people agree to it."""
    return offer and (offer.kind, offer.seat)


def _events(before: Table, table: Table) -> Iterator[tuple[str, int | None, set[int]]]:
    """Each one's kind, who brought it about, and whom it concerns."""
    if table.seats != before.seats:
        hosts = {table.owner} if before.status == "open" and table.owner is not None else set()
        for old, new in zip(before.seats, table.seats, strict=True):
            if new.user is not None and new.user != old.user:
                yield "seat_taken", new.user, table.people | hosts
    if table.is_finished and not before.is_finished:
        yield "game_over" if table.status == "over" else "called_off", None, table.people
    if table.offer is not None and _gist(before.offer) != _gist(table.offer):
        gone = () if table.is_finished else table.standing.departed
        asked = {seat.user for number, seat in enumerate(table.seats) if seat.user and number not in gone}
        yield f"{table.offer.kind}_offer", table.seats[table.offer.seat].user, asked
    if table.rematch != before.rematch and before.offer is not None:
        agreed = {user for seat in before.offer.agreed if (user := table.seats[seat].user)}
        yield "rematch", None, agreed


def _store(
    connection: Connection, table: Table, kind: str, by: int | None, audience: set[int], now: float
) -> list[Item]:
    """It replaces the last of its kind from that table, so that sitting down over and over is no flood."""
    about = table.rematch if kind == "rematch" else table.id
    alike = {"table": about, "kind": kind, "audience": sorted(audience)}
    connection.execute(_DROP_ALIKE, alike)
    row = {"table_id": about, "kind": kind, "by_id": by, "created_at": now}
    connection.execute(_ADD, [{"user_id": user, **row} for user in sorted(audience)])
    stored = [row._asdict() for row in connection.execute(_READ_ALIKE, alike)]
    return [_item(notice.pop("user_id"), notice) for notice in stored]


def _item(user: int, notice: Mapping[str, Any]) -> Item:
    return NOTICE, f"{user} {encoded({'type': 'notice', **notice}).decode()}"
