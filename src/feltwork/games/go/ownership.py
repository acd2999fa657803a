"""Who will hold each point, by playing a position out at random many times. It is plain Python."""

from __future__ import annotations

import random
import time
from collections.abc import Sequence

from feltwork.games.go.stones import EMPTY

Links = Sequence[Sequence[int]]

_PLAYOUTS, _FEWEST = 64, 8
_THROW_IN = 3
"""No playout puts a longer chain than this in atari, so that both sides of a seki stay alive."""


def endings(cells: Sequence[int], links: Links, stones: Sequence[int], seconds: float) -> list[list[int]]:
    """For each playout, the stone that holds each point in the end. One position always gives the same."""
    luck, deadline, found = random.Random(0), time.monotonic() + seconds, list[list[int]]()
    for count in range(_PLAYOUTS):
        if count >= _FEWEST and time.monotonic() > deadline:
            break
        board = list(cells)
        _play_out(board, links, stones, count, luck)
        found.append([cell or _surrounder(board, links[number]) for number, cell in enumerate(board)])
    return found


def _surrounder(board: list[int], around: Sequence[int]) -> int:
    stones = {board[other] for other in around} - {EMPTY}
    return stones.pop() if len(stones) == 1 else EMPTY


def _play_out(board: list[int], links: Links, stones: Sequence[int], first: int, luck: random.Random) -> None:
    empty = [number for number, cell in enumerate(board) if cell == EMPTY]
    passes, ko, urgent = 0, -1, list[int]()
    for turn in range(first, first + 3 * len(board)):
        stone, start = stones[turn % len(stones)], luck.randrange(len(empty) or 1)
        passes, tries = passes + 1, (*urgent, *empty[start:], *empty[:start])
        barred, ko, urgent = ko, -1, []
        for number in tries:
            if number != barred and (taken := _place(board, links, number, stone)) is not None:
                empty.remove(number)
                empty += taken
                passes, urgent = 0, _ataris(board, links, number)
                ko = taken[0] if len(taken) == 1 and _chain(board, links, number) == ([number], taken) else -1
                # Otherwise the points that follow a run of eyes would be drawn too often.
                if empty:
                    other = luck.randrange(len(empty))
                    empty[other], empty[-1] = empty[-1], empty[other]
                break
        if passes > len(stones):
            return


def _place(board: list[int], links: Links, number: int, stone: int) -> list[int] | None:
    """Play there and give the points captured, unless it fills an eye or throws a chain away."""
    around = links[number]
    is_ringed = all(board[other] == stone for other in around)
    if is_ringed and all(len(_chain(board, links, other)[1]) > 1 for other in around):
        return None
    board[number], taken = stone, list[int]()
    for other in around:
        if board[other] not in (EMPTY, stone):
            chain, liberties = _chain(board, links, other, 1)
            if not liberties:
                taken += chain
                for each in chain:
                    board[each] = EMPTY
    if not taken:
        chain, liberties = _chain(board, links, number)
        if len(liberties) < 1 + (len(chain) > _THROW_IN):
            board[number] = EMPTY
            return None
    return taken


def _ataris(board: list[int], links: Links, number: int) -> list[int]:
    """The last liberties of the chain just played, and of its neighbours."""
    near = (other for other in links[number] if board[other] not in (EMPTY, board[number]))
    return [found[0] for each in (number, *near) if len(found := _chain(board, links, each)[1]) == 1]


def _chain(board: list[int], links: Links, start: int, enough: int = 2) -> tuple[list[int], list[int]]:
    """A chain's stones and liberties, as far as it must be followed to find enough of those."""
    stone, chain, met, liberties = board[start], [start], {start}, []
    for number in chain:
        for other in links[number]:
            if other not in met:
                met.add(other)
                if board[other] == stone:
                    chain.append(other)
                elif board[other] == EMPTY:
                    liberties.append(other)
                    if len(liberties) == enough:
                        return chain, liberties
    return chain, liberties
