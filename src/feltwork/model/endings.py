"""How a game ends, and who has won it."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import NoReturn

from feltwork.model.host import Ended
from feltwork.model.keys import reason_key
from feltwork.model.players import Player
from feltwork.model.table import Table, current


def side_of(seat: int) -> int:
    """A mask of a seat and of those that share a team with it, openly or not."""
    players, mask = current().players, 1 << seat
    for player in players:
        if player.seat == seat and (team := player._true_team()) is not None:
            for other in players:
                if other._true_team() == team:
                    mask |= 1 << other.seat
    return mask


def open_sides(table: Table) -> list[int]:
    """For each seat, the first of those that everyone knows to be on its side."""
    firsts = list(range(table.seats))
    for one, other in itertools.combinations(table.players, 2):
        if one._open_team() is not None and one._open_team() == other._open_team():
            kept, dropped = sorted((firsts[one.seat], firsts[other.seat]))
            firsts = [kept if first == dropped else first for first in firsts]
    return firsts


def seats_of(players: Player | Iterable[Player]) -> int:
    """A mask of the seats of one player or several, and of their teams."""
    if isinstance(players, Player):
        return 1 << players.seat if players._true_team() is None else side_of(players.seat)
    mask = 0
    for player in players:
        mask |= seats_of(player)
    return mask


def are_rivals(seats: int) -> bool:
    """Whether a mask holds seats of more than one side."""
    return seats.bit_count() > 1 and seats & ~side_of((seats & -seats).bit_length() - 1) != 0


def contenders() -> int:
    """A mask of the seats that have not left, less those of eliminated sides unless all are."""
    table = current()
    staying = (1 << table.seats) - 1 & ~table.departed()
    return seats_of(player for player in table.players if not player.eliminated) & staying or staying


def best_seats(lowest: bool) -> int:
    """A mask of the contenders with the best score."""
    table = current()
    contending = contenders()
    mask, best = 0, 0.0
    for seat in range(table.seats):
        if contending >> seat & 1:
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
        tied = tied and are_rivals(winners)
    table.over, table.tied, table.reason = True, tied, reason
    table.ending = reason_key(reason)
    table.winners = 0 if tied and winners == everyone else winners
    raise Ended
