"""Inside a dealer: positions that belong to no table, for previews and for trying a game alone."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

from feltwork.engine.position import Position
from feltwork.engine.prompts import IllegalMove
from feltwork.server.dealers.jobs import Picture, picture, table_defaults
from feltwork.server.dealers.lines import Move, Setup, digests, opening_digest
from feltwork.server.dealers.positions import SHELF
from feltwork.server.dealers.rulebooks import configuration_of, new_setup
from feltwork.server.refusals import Refusal

_MOST_SECONDS = 5.0
"""Of the processor, for one request. What it reached is kept, so the next one carries on."""


def try_out(
    game: str, options: dict[str, Any], seed: int, moves: Sequence[Move], seat: int | None
) -> tuple[dict[str, Any], Picture]:
    """The position after some moves, as a seat sees it: by default, the first that is to move."""
    setup = new_setup(game, table_defaults(game, options) | options, seed)
    if seat is not None and not 0 <= seat < len(setup.seat_names):
        raise Refusal("invalid", f"There is no seat {seat}: this game has {len(setup.seat_names)}.")
    position = _reached(setup, moves)
    if seat is None:
        seat = next(iter(position.next_to_play()), moves[-1][0] if moves else 0)
    return {"options": setup.options, "seats": setup.seat_names, "seat": seat}, picture(position, seat)


def _reached(setup: Setup, moves: Sequence[Move]) -> Position:
    trail, started = digests(opening_digest(setup), moves), time.thread_time()
    key = f"trial {trail[0]}"
    kept = ((done, SHELF.find(key, trail[done])) for done in reversed(range(len(trail))))
    done, position = next((pair for pair in kept if pair[1] is not None), (0, None))
    position = position or Position._opening(configuration_of(setup), int(setup.seed))
    try:
        while done < len(moves):
            if time.thread_time() - started > _MOST_SECONDS:
                raise Refusal("too_large", f"Those moves take over {_MOST_SECONDS:g} s to play.")
            position = position.after(*moves[done])
            done += 1
    except IllegalMove as error:
        raise Refusal("illegal", f"Move {done + 1}: {error}") from None
    finally:
        SHELF.keep(key, trail[done], position)
    return position
