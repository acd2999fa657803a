"""A bot's hint, where that is fair."""

from __future__ import annotations

from collections import Counter

from feltwork.server.bots import thoughts
from feltwork.server.bots.thinking import Thinking
from feltwork.server.bots.turns import Rank
from feltwork.server.refusals import Refusal
from feltwork.server.settings import Limits
from feltwork.server.tables.state import Table

_SECONDS = 1.0
_MOST_WAITING = 3
"""For one person."""


def may_hint(table: Table, user: int | None) -> bool:
    """Whether someone is playing, and no other person is, was, or could sit down."""
    people = table.people | {sitter for sitter, _ in table.sitters}
    return (
        table.status == "playing"
        and people == {user} == table.people
        and not any(seat.is_free for seat in table.seats)
    )


class Hints:
    def __init__(self, thinking: Thinking, limits: Limits) -> None:
        self._thinking, self._seconds = thinking, min(_SECONDS, limits.bot_seconds)
        self._waiting: Counter[int | str] = Counter()

    async def now(self, table: Table, user: int, seat: int) -> str:
        table.check_holder(user, seat)
        table.check_playing()
        if not may_hint(table, user):
            raise Refusal("forbidden", "With another person in the game, hints come only once it is over.")
        return await self._ask(table, user, seat, None)

    async def in_hindsight(self, table: Table, who: int | str, seat: int, number: int) -> str:
        """From what the seat knew as a round began."""
        table.check_seat(seat)
        if not table.is_finished:
            raise Refusal("forbidden", "Hints for earlier rounds come only once the game is over.")
        if not 0 <= number <= table.standing.round:
            raise Refusal("missing", f"This game has rounds 0 to {table.standing.round}.")
        return await self._ask(table, who, seat, number)

    async def _ask(self, table: Table, who: int | str, seat: int, number: int | None) -> str:
        self._thinking.check_time(who)
        if self._waiting[who] >= _MOST_WAITING:
            raise Refusal("too_many", f"You are waiting for {_MOST_WAITING} hints already.")
        self._waiting[who] += 1
        try:
            job = (thoughts.hint, seat, number, self._seconds)
            move: str = (await self._thinking.run(table, thoughts.STRONGEST, who, Rank.AWAITED, *job)).answer
            return move
        finally:
            self._waiting -= Counter([who])
