"""Ending a game of Go as people do: passing in time, settling dead stones, and resigning."""

from __future__ import annotations

from collections.abc import Iterable

from feltwork import Node
from feltwork.games.go.ownership import endings
from feltwork.games.go.rules import Go, Side
from feltwork.games.go.simultaneous import SimultaneousGo
from feltwork.games.go.stones import EMPTY

_DEAD, _DOUBT = 0.6, 0.25
"""A chain is dead if it is lost in that share of the playouts. Near that line, a rival is believed."""
_HOPELESS = 0.15
"""The share of the board by which a bot must trail, in every playout, to resign."""
_REVIEW = 10
"""Late in the game, it asks itself so once in this many moves."""
_STEPS = ("play_round", "attempt", "place", "capture", "after_move", "why_illegal", "_finish", "count")
"""If a variant changes one of these, playouts of plain Go cannot say who is winning it."""


def mannerly_move(game: Go, player: Side, seconds: float) -> str | None:
    """The game is a copy, and is changed."""
    if isinstance(game, SimultaneousGo):
        return "pass" if _is_sealed(game) else None
    if game.passes >= len(game.order):
        return _settle(game, player, Outlook(game, seconds))
    is_last = game.passes == len(game.order) - 1
    is_late = 2 * game.moves > len(game.board.points)
    if not is_last and not (is_late and game.moves % _REVIEW < len(game.order)):
        return None
    outlook = Outlook(game, seconds)
    is_plain = all(getattr(type(game), step) is getattr(Go, step) for step in _STEPS)
    best = max(outlook.leads(player)) if is_plain and is_late else 0.0
    if is_last:
        dead = outlook.lost(_DEAD) if game.agree_dead and not game.disputed else []
        if _lead_without(game, player, dead) > 0:
            return "pass"
    if best < -_HOPELESS * sum(map(game.worth, game.board.points)):
        return "resign"
    return "pass" if is_last and best < 0 else None


class Outlook:
    """What playouts make of a position."""

    def __init__(self, game: Go, seconds: float) -> None:
        self._game, board = game, game.board
        self._endings = endings(board.cells, board.shape.links, [side.stone for side in game.order], seconds)
        self._chains = [chain for side in game.order for chain in board.regions(side.stone)]

    def lost(self, share: float) -> list[Node]:
        """The first stone of each chain whose points go to others in more than this share of the playouts."""

        def losses(chain: list[Node]) -> int:
            kept = (EMPTY, self._game.board[chain[0]])
            return sum(ending[point.number] not in kept for ending in self._endings for point in chain)

        return [chain[0] for chain in self._chains if losses(chain) > share * len(chain) * len(self._endings)]

    def leads(self, player: Side) -> Iterable[float]:
        """By area, in each playout."""
        game = self._game
        worths = [game.worth(point) for point in game.board.points]
        for ending in self._endings:
            counts = [
                game.komi * (side.index == 1)
                + sum(worth for worth, owner in zip(worths, ending, strict=True) if owner == side.stone)
                for side in game.order
            ]
            yield counts.pop(player.index) - max(counts, default=0.0)


def _settle(game: Go, player: Side, outlook: Outlook) -> str:
    board, named = game.board, list(game._dead)
    if player is game.order.current:
        unnamed = [point for point in outlook.lost(_DEAD) if point not in named]
        return game.move_text(player, unnamed[0]) if unnamed else "pass"
    doomed, doubtful = outlook.lost(_DEAD + _DOUBT), outlook.lost(_DEAD - _DOUBT)
    is_robbed = any(board[point] == player.stone and point not in doubtful for point in named)
    is_cheated = any(board[point] != player.stone and point not in named for point in doomed)
    agrees = not (is_robbed or is_cheated) or _lead_without(game, player, named) > 0
    return game.move_text(player, agrees)


def _lead_without(game: Go, player: Side, dead: list[Node]) -> float:
    """A player's lead on the count, once these chains have been taken off."""
    board = game.board
    for point in dead:
        owner = next(side for side in game.order if side.stone == board[point])
        for stone in board.chain(point):
            board[stone] = EMPTY
            game.order.after(owner).prisoners += 1
    rivals = [game.count(side) for side in game.order if side.stone != player.stone]
    return game.count(player) - max(rivals, default=0.0)


def _is_sealed(game: Go) -> bool:
    """Whether the board is half full, and no empty point lies between unlike stones."""
    board = game.board
    return 2 * board.cells.count(EMPTY) < len(board.points) and all(
        len({board[point] for point in board.border(region)}) < 2 for region in board.regions(EMPTY)
    )
