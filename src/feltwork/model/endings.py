"""How a game ends, and who has won it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn

from feltwork.model.host import Ended
from feltwork.model.players import Player
from feltwork.model.table import current


def seats_of(players: Player | Iterable[Player]) -> int:
    """A mask of the seats of one player or several."""
    if isinstance(players, Player):
        return 1 << players.seat
    mask = 0
    for player in players:
        mask |= 1 << player.seat
    return mask


def best_seats(lowest: bool) -> int:
    """A mask of the seats with the best score, among those that have not left."""
    table = current()
    departed = table.departed()
    mask, best = 0, 0.0
    for seat in range(table.seats):
        if not departed >> seat & 1:
            score = -table.game.seat_score(seat) if lowest else table.game.seat_score(seat)
            if not mask or score > best:
                mask, best = 1 << seat, score
            elif score == best:
                mask |= 1 << seat
    return mask


def finish(winners: int, tied: bool, reason: str) -> NoReturn:
    """Record the result and stop the turn. A seat that has left neither wins nor draws."""
    table = current()
    everyone = (1 << table.seats) - 1
    departed = table.departed()
    if departed and (winners or tied):
        staying = everyone & ~departed
        if winners and not winners & staying:
            winners, tied = staying, True
        winners = (winners or everyone) & staying
        tied = tied and winners.bit_count() > 1
    table.over, table.tied, table.reason = True, tied, reason
    table.winners = 0 if tied and winners == everyone else winners
    raise Ended
