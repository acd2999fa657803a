"""Quick readings of a position, for bots: eyes, ataris and the ways out of them. Points are numbers."""

from __future__ import annotations

from feltwork.games.go.chains import ChainedStones
from feltwork.games.go.stones import EMPTY

NONE = -1
_CORNERS = (0, 2, 5, 7)
"""The diagonal ones among the eight points round another."""


def is_eye(board: ChainedStones, number: int, stone: int, square: tuple[int, ...]) -> bool:
    """Whether a point is ringed by a player's stones, and a rival holds too few corners to make it false."""
    for other in board.shape.links[number]:
        if board.cells[other] != stone:
            return False
    if not square:
        return all(board._only_liberty(other) == NONE for other in board.shape.links[number])
    rivals = edge = 0
    for corner in _CORNERS:
        if square[corner] < 0:
            edge = 1
        else:
            rivals += board.cells[square[corner]] not in (EMPTY, stone)
    return rivals + edge < 2


def liberties_after(board: ChainedStones, number: int, stone: int, enough: int) -> int:
    """How many liberties a stone here would have, counting no further than `enough`, which is at most 3."""
    cells, links = board.cells, board.shape.links
    first = second = NONE
    found = 0
    for other in links[number]:
        if cells[other] == EMPTY or (cells[other] != stone and board._only_liberty(other) == number):
            first, second, found = (
                other,
                first,
                found + 1 + (cells[other] != EMPTY and board._chain_size(other) > 1),
            )
    for friend in links[number]:
        if found < enough and cells[friend] == stone:
            for member in board._ring(friend):
                for other in links[member]:
                    if cells[other] == EMPTY and other not in (number, first, second):
                        first, second, found = other, first, found + 1
                if found >= enough:
                    break
    return min(found, enough)


def rescue(board: ChainedStones, number: int, liberty: int) -> int:
    """A move that gets a chain out of atari: a capture next to it, or running. Or else `NONE`."""
    stone = board.cells[number]
    for member in board._ring(number):
        for other in board.shape.links[member]:
            if board.cells[other] not in (EMPTY, stone) and (taken := board._only_liberty(other)) != NONE:
                return taken
    return liberty if liberties_after(board, liberty, stone, 2) == 2 else NONE


def vital_point(board: ChainedStones, number: int) -> int:
    """The middle of an empty space of exactly three points that holds this one, or else `NONE`."""
    count, near = _empty_neighbours(board, number)
    middle = near if count == 1 else number
    if _empty_neighbours(board, middle)[0] != 2:
        return NONE
    ends = (other for other in board.shape.links[middle] if board.cells[other] == EMPTY)
    return middle if all(_empty_neighbours(board, end)[0] == 1 for end in ends) else NONE


def _empty_neighbours(board: ChainedStones, number: int) -> tuple[int, int]:
    """How many there are, and one of them."""
    count, one = 0, NONE
    for other in board.shape.links[number]:
        if board.cells[other] == EMPTY:
            count, one = count + 1, other
    return count, one
