"""Inside a dealer: what bots are asked. Their seeds are new each time, and owe nothing to the game's."""

from __future__ import annotations

import secrets
import time

from feltwork.engine.position import Position
from feltwork.model.bot_hints import hints_classes
from feltwork.server.bots.thinkers import THINKERS
from feltwork.server.dealers.lines import Line, Setup
from feltwork.server.dealers.positions import reach
from feltwork.server.dealers.rulebooks import configuration_of

STRONGEST = "best"
_MOST_TRIES = 1000
"""Rules that refuse a seat for ever get no more at one go."""


def prepare(setup: Setup, bot: str) -> None:
    if not _is_random(setup, bot):
        THINKERS.make(setup, bot)


def think(line: Line, seat: int, bot: str, seconds: float, is_prepared: bool) -> list[str] | None:
    """A seat's move, after any tries that fail on a hidden board. None if the bot has yet to be compiled."""
    from feltwork.bots.manners import mannerly_move

    setup, runner = line.setup, None
    if not _is_random(setup, bot):
        runner = THINKERS.find(setup, bot) or (THINKERS.make(setup, bot) if is_prepared else None)
        if runner is None:
            return None
    position = reach(line)[0]
    deadline, may_fail = time.monotonic() + seconds, position._halt.table.hides_boards
    if move := mannerly_move(position, seat, seconds / 2, may_resign=bot != STRONGEST):
        return [move]
    tries: list[str] = []
    while len(tries) < _MOST_TRIES:
        left = deadline - time.monotonic()
        if runner is None or (tries and left <= 0):
            tries.append(secrets.choice(position.legal_moves(seat)))
        else:
            with THINKERS.lent(runner) as worker:
                tries.append(worker.advise(position, seat, secrets.randbits(64), left / (1 + may_fail)))
        if not may_fail or not _has_failed(position, after := position.after(seat, tries[-1]), seat):
            break
        position = after
    return tries


def _has_failed(before: Position, after: Position, seat: int) -> bool:
    return after.round == before.round and seat in after.next_to_play()


def _is_random(setup: Setup, bot: str) -> bool:
    kind, _, level = bot.partition(":")
    levels = hints_classes(configuration_of(setup).rules)[0].levels
    return kind == "level" and levels[int(level) - 1] == "random"
