"""What players must agree on: taking a move back, a draw, and a rematch."""

from __future__ import annotations

import secrets

from feltwork.engine.prompts import DRAW_AGREED
from feltwork.engine.turns import SEED_BITS
from feltwork.server.dealers import positions
from feltwork.server.dealers.lines import Line, Standing
from feltwork.server.dealers.pool import Dealers
from feltwork.server.refusals import Refusal
from feltwork.server.tables.keeper import Change, Keeper
from feltwork.server.tables.playing import Playing
from feltwork.server.tables.seating import Seating, progress_of
from feltwork.server.tables.state import Offer, OfferKind, Table
from feltwork.server.uptime import Uptime


def objection(table: Table, kind: OfferKind, seat: int) -> str:
    """Why a seat cannot make an offer, or "" if it can."""
    if kind == "rematch":
        if table.status not in ("over", "aborted"):
            return "A rematch comes after a game that was played here."
        return "The rematch has been made." if table.rematch else ""
    if table.status != "playing" or seat in table.standing.departed:
        return "You are not playing."
    if kind == "draw":
        if not table.setup.agreed_draws:
            return "This game has no agreed draws."
        return "Bots play on." if any(table.seats[other].bot for other in _staying(table)) else ""
    if table.progress.latest[seat] < table.progress.final:
        return "You have no move to take back, or something has been revealed since."
    return ""


class Offers:
    def __init__(
        self, keeper: Keeper, playing: Playing, seating: Seating, dealers: Dealers, uptime: Uptime
    ) -> None:
        self._keeper, self._playing, self._seating = keeper, playing, seating
        self._dealers, self._uptime = dealers, uptime

    async def propose(self, table_id: str, user: int, kind: OfferKind, seat: int) -> Table:
        """To offer a draw or a rematch that is already on offer is to accept it."""

        async def decide(table: Table) -> Change:
            table.check_holder(user, seat)
            if reason := objection(table, kind, seat):
                raise Refusal("conflict", reason)
            offer = table.offer
            if offer is None or offer.kind != kind or (kind == "undo" and offer.seat != seat):
                offer = Offer(kind, seat, ())
            return await self._agreed(table, offer, user)

        return await self._keeper.change(table_id, decide)

    async def answer(self, table_id: str, user: int, kind: OfferKind, seat: int, accept: bool) -> Table:
        """Answer the offer that this seat has made. Anyone's no ends it, its maker's too."""

        async def decide(table: Table) -> Change:
            if not set(table.seats_of(user)) & set(_voters(table)):
                raise Refusal("forbidden", "Only the players answer an offer.")
            if table.offer is None or table.offer[:2] != (kind, seat):
                raise Refusal("stale", "That is no longer on offer.")
            return (
                await self._agreed(table, table.offer, user) if accept else Change(table.changed(offer=None))
            )

        return await self._keeper.change(table_id, decide)

    async def _agreed(self, table: Table, offer: Offer, user: int) -> Change:
        agreed = {*offer.agreed, *table.seats_of(user)}
        if not agreed >= set(_voters(table)):
            return Change(table.changed(offer=offer._replace(agreed=tuple(sorted(agreed)))))
        table = table.changed(offer=None)
        if offer.kind == "draw":
            return await self._playing.played(table, offer.seat, DRAW_AGREED, self._uptime.now())
        return await (
            self._undone(table, offer.seat) if offer.kind == "undo" else self._again(table, offer.seat)
        )

    async def _undone(self, table: Table, seat: int) -> Change:
        """Back to just before a seat's last move. Time that was spent stays spent."""
        old = table.progress
        kept = (await self._keeper.moves_of(table))[: old.latest[seat]]
        line = Line.whole(table.id, table.setup, kept)
        standing: Standing = await self._dealers.run(
            "quick", table.id, positions.at, line, positions.standing_of, may_linger=True
        )
        carried = {"final": old.final, "made": old.made, "undos": old.undos + 1}
        progress, now = progress_of(table.setup, kept).model_copy(update=carried), self._uptime.now()
        clocks = table.clocks and table.clocks.settled(now).waiting_for(standing.to_play, now)
        return Change(table.changed(standing=standing, progress=progress, clocks=clocks, problem=None))

    async def _again(self, table: Table, seat: int) -> Change:
        """The same game with a new seed, and everyone one seat on."""
        owner = table.seats[seat].user
        assert owner is not None
        await self._seating.check_room(owner)
        setup = table.setup.model_copy(update={"seed": str(secrets.randbits(SEED_BITS))})
        seats, control = (table.seats[-1], *table.seats[:-1]), table.clocks.control if table.clocks else None
        again = await self._seating.laid(
            setup, owner, seats, control, private=table.private, rated=table.rated
        )
        return Change(table.changed(rematch=again.id), offspring=again)


def _staying(table: Table) -> list[int]:
    return [seat for seat in range(len(table.seats)) if seat not in table.standing.departed]


def _voters(table: Table) -> list[int]:
    """Bots agree to anything that they are asked. An empty seat agrees to nothing while the game goes on."""
    if table.is_finished:
        return [number for number, seat in enumerate(table.seats) if seat.user is not None]
    return [seat for seat in _staying(table) if table.seats[seat].bot is None]
