"""Moves: checking who makes one and against what, charging the clocks, and ending the game."""

from __future__ import annotations

from typing import NamedTuple

from feltwork.engine.prompts import DRAW_AGREED, EVENTS, RESIGN, TIMEOUT, folded
from feltwork.server.dealers import jobs
from feltwork.server.dealers.lines import Move, digest_after
from feltwork.server.refusals import Refusal
from feltwork.server.tables.clocks import Clocks
from feltwork.server.tables.keeper import Change, Keeper
from feltwork.server.tables.state import RECENT, Offer, Progress, Seat, Table
from feltwork.server.uptime import Uptime


class Receipt(NamedTuple):
    move: str
    """As the game spells it."""
    position: str
    """What the seat's next move must answer, unless others move first."""


class Playing:
    def __init__(self, keeper: Keeper, uptime: Uptime) -> None:
        self._keeper, self._uptime = keeper, uptime

    async def move(
        self,
        table_id: str,
        holder: Seat,
        seat: int,
        text: str,
        position: str | None,
        thought: float | None = None,
    ) -> Receipt:
        """Make a move for a seat, if this person or bot holds it. It is stored when this returns."""
        arrived, is_resigning, spelt = self._uptime.now(), folded(text) == RESIGN, text

        async def decide(table: Table) -> Change:
            nonlocal spelt, arrived
            spelt = text
            table.check_seat(seat)
            if table.seats[seat] != holder:
                raise Refusal("forbidden", f"You do not hold seat {seat}.")
            table.check_playing()
            if folded(text) in (TIMEOUT, DRAW_AGREED):
                raise Refusal("illegal", f"Only the table itself plays {folded(text)!r}.")
            if position != table.position_for(seat) and not (is_resigning and position is None):
                raise Refusal("stale", "That move answers another position than the present one.")
            if holder.bot and table.clocks and (since := table.clocks.seats[seat].since) is not None:
                # A bot pays for its thinking, and not for the queue or the compiler.
                arrived = min(arrived, since + (thought or 0.0))
            lag = table.clocks.lag(seat, arrived, thought) if table.clocks else 0.0
            if table.clocks and not is_resigning and table.clocks.time_left(seat, arrived - lag) < 0:
                if not table.clocks.seats[seat].is_running:
                    raise Refusal("conflict", "There is no time left to replace your move, so it stands.")
                spelt = TIMEOUT
            change = await self.played(table, seat, spelt, arrived, lag)
            spelt = change.moves[0][1]
            return change

        table = await self._keeper.change(table_id, decide)
        if spelt == TIMEOUT:
            raise Refusal("conflict", "Your time had run out.")
        return Receipt(spelt, table.position_for(seat))

    async def expire(self, table_id: str) -> Table:
        """Play `timeout` for each seat whose time has run out, the earliest first."""
        has_expired = True

        async def decide(table: Table) -> Change | None:
            nonlocal has_expired
            now = self._uptime.now()
            flag = table.clocks.first_flag(table.bots_to_play) if table.clocks else None
            if flag is None or flag[0] > now:
                has_expired = False
                return None
            try:
                return await self.played(table, flag[1], TIMEOUT, now)
            except Refusal as refusal:
                if refusal.cause not in ("fault", "unplayable"):
                    raise
                return Change(halted(table, refusal.message))

        table = await self._keeper.change(table_id, decide)
        while has_expired:
            table = await self._keeper.change(table_id, decide)
        return table

    async def halt(self, table_id: str, problem: str) -> None:
        """Stop the clocks, since through no player's fault the game cannot go on."""

        async def decide(table: Table) -> Change | None:
            is_news = table.status == "playing" and table.problem != problem
            return Change(halted(table, problem)) if is_news else None

        await self._keeper.change(table_id, decide)

    async def played(self, table: Table, seat: int, text: str, arrived: float, lag: float = 0.0) -> Change:
        """What a move would make of a table."""
        viewers = self._keeper.audience.viewers(table) if self._keeper.audience else []
        played = await self._keeper.ask(table, jobs.play, seat, text, viewers)
        move, standing = (seat, played.text), played.standing
        resolved = standing.round != table.standing.round or standing.result is not None
        # A failed secret try must change nothing that others see.
        counts = resolved or seat not in standing.to_play
        after = table.changed(
            standing=standing,
            progress=advanced(table.progress, move, counts, played.is_final),
            clocks=table.clocks and self._clocks(table.clocks, move, played, resolved, arrived, lag),
            offer=_surviving(table.offer, move) if counts else table.offer,
            movers=table.movers if seat in table.movers or not counts else (*table.movers, seat),
            problem=None if counts else table.problem,
        )
        if standing.result is not None:
            after = after.changed(status="over", finished_at=self._uptime.wall(), offer=None)
        return Change(after, [move], pictures=played.pictures)

    def _clocks(
        self, clocks: Clocks, move: Move, played: jobs.Played, resolved: bool, arrived: float, lag: float
    ) -> Clocks:
        (seat, text), to_play = move, played.standing.to_play
        if text not in EVENTS and (resolved or seat not in to_play):
            clocks = clocks.submitted(seat, arrived, lag)
        # The next clock starts now, so that nobody pays for the time that the rules took.
        return (clocks.settled(arrived) if resolved else clocks).waiting_for(to_play, self._uptime.now())


def advanced(progress: Progress, move: Move, counts: bool, is_final: bool) -> Progress:
    """A move that does not count, as a failed try, makes no difference to what may be undone."""
    start, recent, seat = progress.start, (*progress.recent, move), move[0]
    if len(recent) > RECENT:
        start, recent = digest_after(start, recent[0]), recent[1:]
    latest = (*progress.latest[:seat], progress.count, *progress.latest[seat + 1 :])
    return Progress(
        count=progress.count + 1,
        start=start,
        recent=recent,
        final=progress.count + 1 if counts and is_final else progress.final,
        latest=latest if counts else progress.latest,
        made=(*progress.made[:seat], progress.made[seat] + 1, *progress.made[seat + 1 :]),
        undos=progress.undos,
    )


def halted(table: Table, problem: str) -> Table:
    return table.changed(problem=problem, clocks=table.clocks and table.clocks.suspended())


def _surviving(offer: Offer | None, move: Move) -> Offer | None:
    """One may offer a draw and then move. Any other move is a no."""
    stands = offer is not None and offer.kind == "draw" and move[0] in offer.agreed and move[1] not in EVENTS
    return offer if stands else None
