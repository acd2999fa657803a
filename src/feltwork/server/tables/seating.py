"""Making tables, taking and leaving their seats, and calling them off."""

from __future__ import annotations

import secrets
import string
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from feltwork.server.dealers import jobs, positions
from feltwork.server.dealers.lines import Line, Move, Setup, Standing, digests, opening_digest
from feltwork.server.dealers.pool import Dealers
from feltwork.server.people.identity import User
from feltwork.server.refusals import Refusal
from feltwork.server.settings import Limits
from feltwork.server.storage.database import Database
from feltwork.server.tables import rows
from feltwork.server.tables.clocks import Clocks
from feltwork.server.tables.controls import Control
from feltwork.server.tables.keeper import Change, Keeper
from feltwork.server.tables.state import RECENT, Progress, Seat, Table
from feltwork.server.uptime import Uptime

_ID_LENGTH = 16
"""95 bits. A private table's address is its invitation, so it must not be guessable."""


class Seating:
    def __init__(
        self, keeper: Keeper, database: Database, dealers: Dealers, uptime: Uptime, limits: Limits
    ) -> None:
        self._keeper, self._database, self._dealers = keeper, database, dealers
        self._uptime, self._limits = uptime, limits

    async def create(
        self,
        user: User,
        game: str,
        options: dict[str, Any],
        seats: Sequence[Seat],
        control: Control | None = None,
        private: bool = False,
        rated: bool = False,
    ) -> Table:
        """The seats that are not given are free."""
        await self.check_room(user.id)
        bots = [seat.bot for seat in seats if seat.bot is not None]
        setup = await self._dealers.run("slow", game, jobs.set_up, game, options, bots)
        if len(seats) > len(setup.seat_names):
            raise Refusal("invalid", f"This game has {len(setup.seat_names)} seats, not {len(seats)}.")
        if rated and user.is_guest:
            raise Refusal("forbidden", "Rated games need an account.")
        table = await self.laid(setup, user.id, seats, control, private=private, rated=rated)
        return await self._keeper.add(table)

    async def laid(
        self, setup: Setup, owner: int | None, seats: Sequence[Seat], control: Control | None, **fields: Any
    ) -> Table:
        """A new table that is not yet stored."""
        table_id, count = new_id(), len(setup.seat_names)
        opening = Line.whole(table_id, setup, [])
        standing: Standing = await self._dealers.run(
            "quick", table_id, positions.at, opening, positions.standing_of, may_linger=True
        )
        table = Table(
            id=table_id,
            setup=setup,
            owner=owner,
            created_at=self._uptime.wall(),
            seats=(Seat(),) * count,
            clocks=None if control is None else Clocks.set_to(control, count),
            standing=standing,
            progress=progress_of(setup, []),
            **fields,
        )
        return self._seated(table, (*seats, *table.seats[len(seats) :]))

    async def check_room(self, user: int) -> None:
        def count(connection: Connection) -> tuple[int, int]:
            return rows.count_unfinished(connection, user), rows.count_unfinished(connection)

        own, everyones = await self._database.read(count)
        if own >= self._limits.open_tables:
            raise Refusal(
                "too_many", f"You have {own} unfinished tables, which is the limit. Finish one first."
            )
        if everyones >= self._limits.all_open_tables:
            raise Refusal("too_many", "This site has as many unfinished tables as it allows.")

    async def sit(self, table_id: str, user: User, seat: int, bot: str | None = None) -> Table:
        """Take a free seat, or as the table's owner put a bot in it."""

        async def decide(table: Table) -> Change:
            table.check_seat(seat)
            if table.is_finished or not table.seats[seat].is_free:
                raise Refusal("conflict", "The game is over." if table.is_finished else "That seat is taken.")
            if bot is not None:
                # Once the game has begun, its owner may be the one who left.
                if user.id != table.owner and not (table.status == "playing" and table.seats_of(user.id)):
                    raise Refusal("forbidden", "Only the table's owner can seat a bot.")
                await self._dealers.run("slow", table_id, jobs.check_bots, table.setup, [bot])
            else:
                _check_sitter(table, user, seat)
            return Change(self._seated(table, _with(table, seat, Seat(None if bot else user.id, bot))))

        return await self._keeper.change(table_id, decide)

    async def stand(self, table_id: str, user: User, seat: int) -> Table:
        """Free a seat: one's own, or any as an administrator, or any as the owner before the game begins."""

        async def decide(table: Table) -> Change | None:
            table.check_seat(seat)
            if table.is_finished:
                raise Refusal("conflict", "The game is over.")
            if not user.is_admin and not (table.status == "open" and user.id == table.owner):
                table.check_holder(user.id, seat)
                if table.rated and table.status == "playing":
                    raise Refusal("conflict", "The way to leave a rated game is to resign.")
            return None if table.seats[seat].is_free else Change(vacated(table, seat))

        return await self._keeper.change(table_id, decide)

    async def abort(self, table_id: str, user: User) -> None:
        """Remove a table that has not begun or was imported, or end a game with no result."""

        def check(table: Table) -> None:
            if not may_abort(table, user):
                raise Refusal(
                    "forbidden", "You cannot call this game off. Once all have moved, resign instead."
                )

        def check_open(table: Table) -> None:
            check(table)
            if table.status not in ("open", "imported"):
                raise Refusal("stale", "The game has just begun.")

        async def decide(table: Table) -> Change:
            check(table)
            clocks = table.clocks and table.clocks.suspended()
            ending = {"status": "aborted", "finished_at": self._uptime.wall(), "rated": False, "offer": None}
            return Change(table.changed(clocks=clocks, **ending))

        if (await self._keeper.get(table_id)).status in ("open", "imported"):
            await self._keeper.remove(table_id, check_open)
        else:
            await self._keeper.change(table_id, decide)

    def _seated(self, table: Table, seats: tuple[Seat, ...]) -> Table:
        """With these seats. The game begins when the last is taken."""
        table = table.changed(seats=seats)
        if table.status != "open" or any(seat.is_free for seat in seats):
            return table
        table = table.changed(status="playing", rated=table.rated and len(table.people) == len(seats) > 1)
        if table.standing.result is not None:
            return table.changed(status="over", finished_at=self._uptime.wall(), rated=False)
        return table


def may_abort(table: Table, user: User) -> bool:
    if table.status in ("open", "imported"):
        return user.is_admin or user.id == table.owner
    # Clocks start with their owners' first moves, so someone who never makes one could stall for ever.
    is_young = any(seat not in table.movers for seat in table.standing.to_play)
    is_stuck = table.problem is not None or any(seat.is_free for seat in table.seats)
    is_party = bool(table.seats_of(user.id)) or (user.id == table.owner and not table.people)
    may = is_party and (is_young or is_stuck or len(table.people) < 2)
    return table.status == "playing" and (user.is_admin or may)


def vacated(table: Table, seat: int) -> Table:
    user, table = table.seats[seat].user, table.changed(seats=_with(table, seat, Seat()), offer=None)
    if table.status == "open":
        return table
    sitters = table.sitters if user is None else tuple(sorted({*table.sitters, (user, seat)}))
    return table.changed(rated=False, sitters=sitters)


def progress_of(setup: Setup, moves: Sequence[Move]) -> Progress:
    """After these moves, none of which can be taken back."""
    latest, older = [-1] * len(setup.seat_names), max(0, len(moves) - RECENT)
    for number, (seat, _) in enumerate(moves):
        latest[seat] = number
    return Progress(
        count=len(moves),
        start=digests(opening_digest(setup), moves[:older])[-1],
        recent=tuple(moves[older:]),
        final=len(moves),
        latest=tuple(latest),
        made=(0,) * len(latest),
    )


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(_ID_LENGTH))


def _with(table: Table, number: int, seat: Seat) -> tuple[Seat, ...]:
    return (*table.seats[:number], seat, *table.seats[number + 1 :])


def _check_sitter(table: Table, user: User, seat: int) -> None:
    if table.rated and user.is_guest:
        raise Refusal("forbidden", "Rated games need an account.")
    known = {*table.seats_of(user.id), *(held for sitter, held in table.sitters if sitter == user.id)}
    if (
        table.status == "playing"
        and table.setup.hides_things
        and known
        and (user.id, seat) not in table.sitters
    ):
        raise Refusal("forbidden", "You have seen another seat's secrets in this game.")
