"""Inside a dealer: what bots are asked. Their seeds are new each time, and owe nothing to the game's."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from feltwork.bots.manners import mannerly_move
from feltwork.engine.position import Position
from feltwork.model.bot_hints import hints_classes
from feltwork.model.game import Game
from feltwork.server.bots.thinkers import THINKERS
from feltwork.server.dealers.lines import Line, Setup
from feltwork.server.dealers.positions import reach
from feltwork.server.dealers.rulebooks import configuration_of
from feltwork.server.playback.reels import position_at
from feltwork.server.refusals import Refusal

if TYPE_CHECKING:
    from feltwork.bots.runner import Runner

STRONGEST = "best"
_MOST_TRIES = 1000
"""Rules that refuse a seat for ever get no more at one go."""


class Unprepared:
    """In place of an answer: the bot has yet to be compiled."""


def prepare(setup: Setup, bot: str) -> None:
    if not _is_random(setup, bot):
        THINKERS.make(setup, bot)


def with_bot(line: Line, bot: str, may_compile: bool, function: Callable[..., Any], *arguments: Any) -> Any:
    """Call one of the functions below. A bot that plays at random needs no runner."""
    if _is_random(line.setup, bot):
        return function(line, None, *arguments)
    runner = THINKERS.find(line.setup, bot) or (THINKERS.make(line.setup, bot) if may_compile else None)
    return Unprepared if runner is None else function(line, runner, *arguments)


def think(line: Line, runner: Runner | None, seat: int, seconds: float) -> list[str]:
    """A seat's move, after any tries that fail on a hidden board."""
    position = reach(line)[0]
    deadline, may_fail = time.monotonic() + seconds, position._halt.table.hides_boards
    if move := mannerly_move(position, seat, seconds / 2):
        return [move]
    tries: list[str] = []
    while len(tries) < _MOST_TRIES:
        left = deadline - time.monotonic()
        tries.append(_advice(None if tries and left <= 0 else runner, position, seat, left / (1 + may_fail)))
        if not may_fail:
            break
        before, position = position, position.after(seat, tries[-1])
        if position.round != before.round or seat not in position.next_to_play():
            break
    return tries


def hint(line: Line, runner: Runner, seat: int, number: int | None, seconds: float) -> str:
    """For the line's end, or as a round began. Whether a try would fail is not looked up."""
    position = reach(line)[0] if number is None else position_at(line, number)
    if not position.legal_moves(seat):
        raise Refusal("conflict", f"Seat {seat} has no move to make in that round.")
    deadline = time.monotonic() + seconds
    move = mannerly_move(position, seat, seconds / 2, may_resign=False)
    return move or _advice(runner, position, seat, deadline - time.monotonic())


def weigh(line: Line, runner: Runner, number: int, seconds: float) -> list[float] | None:
    """Each seat's chances as a round began, as far as a seat that was to move could tell."""
    position = position_at(line, None if line.standing and number == line.standing.round else number)
    if position.result is not None:
        seats = [position._halt.table.seat_of(member) for member in range(position.num_players)]
        return position.inspect(lambda game: [Game.payoff(game, seat) for seat in seats])
    with THINKERS.lent(runner) as worker:
        return worker.weigh(position, position.next_to_play()[0], number, seconds)


def _advice(runner: Runner | None, position: Position, seat: int, seconds: float) -> str:
    if runner is None:
        return secrets.choice(position.legal_moves(seat))
    with THINKERS.lent(runner) as worker:
        return worker.advise(position, seat, secrets.randbits(64), seconds)


def _is_random(setup: Setup, bot: str) -> bool:
    levels = hints_classes(configuration_of(setup).rules)[0].levels
    return any(bot == f"level:{number}" and name == "random" for number, name in enumerate(levels, start=1))
