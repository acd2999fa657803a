"""What the search needs to play Go well: which moves to look at first, and playouts that answer threats."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork import BotHints, Node
from feltwork.games.go.chains import ChainedStones
from feltwork.games.go.manners import mannerly_move
from feltwork.games.go.patterns import is_urgent, squares_round, urgent_shapes
from feltwork.games.go.rules import Go, Side
from feltwork.games.go.stones import EMPTY
from feltwork.games.go.tactics import NONE, is_eye, liberties_after, rescue, vital_point

# Priors, as logarithms. They rank the usual advice to beginners, and RAVE soon outweighs them.
_CAPTURE, _ESCAPE, _ATARI, _SHAPE = 2.0, 2.0, 0.8, 1.2
_SELF_ATARI, _OWN_EYE, _IDLE_PASS = -3.0, -12.0, -5.0
_NEAR_LAST = (0.0, 0.0, 1.4, 1.2, 0.8, 0.5, 0.3)
"""By the sum of the steps across, the steps down, and the larger of the two."""
_LONELY = (-2.5, -1.0, 0.4, 0.4)
"""By line from the edge, for a point with no stone round it."""
_THROW_IN = 3
"""A playout puts a chain of more stones than this in atari only if nothing else is left."""
_UNANSWERED = 8
"""One threat in so many is ignored, so that playouts do not all settle a fight the same way."""
_LONGEST_PLAYOUT = 3
"""In moves for each point. A longer one is in a fight over several kos."""


class GoHints(BotHints):
    game = Go
    levels = ("random", "mcts:10", "mcts:50", "mcts:300", "mcts:2000", "mcts:15000")
    search = {"rave": 1500, "exploration": 0.5, "caution": 0.0, "expand": 4, "prune": 8}  # noqa: RUF012

    squares: tuple[tuple[int, ...], ...]
    shapes: tuple[int, ...]

    @staticmethod
    def suit(game: Go) -> bool:
        return isinstance(game.board, ChainedStones) and len(game.order) == 2

    @staticmethod
    def manners(game: Go, player: Side, seconds: float) -> str | None:
        return mannerly_move(game, player, seconds)

    def setup(self, game: Go) -> None:
        self.squares, self.shapes = squares_round(game.board.shape), urgent_shapes()

    def priors(self, game: Go, player: Side, moves: list[Any]) -> list[float]:
        board = game.board
        if not isinstance(board, ChainedStones) or board.hidden or game.passes > 1:
            return []
        return [self._prior(board, player.stone, move) if isinstance(move, Node) else 0.0 for move in moves]

    def pass_prior(self, game: Go, player: Side) -> float:
        return 0.0 if game.passes else _IDLE_PASS

    def _prior(self, board: ChainedStones, stone: int, point: Node) -> float:
        number, cells = point.number, board.cells
        if number < 0:
            return 0.0
        square = self.squares[number]
        if is_eye(board, number, stone, square):
            return _OWN_EYE
        liberties = liberties_after(board, number, stone, 3)
        prior = _SHAPE * is_urgent(self.shapes, cells, square) + _SELF_ATARI * (liberties < 2)
        tactic = 0.0
        for other in board.shape.links[number]:
            if cells[other] != EMPTY:
                weight = 1 + 0.15 * min(board._chain_size(other) - 1, 6)
                if board._only_liberty(other) != number:
                    is_atari = cells[other] != stone and liberties_after(board, number, cells[other], 3) < 3
                    tactic = max(tactic, _ATARI * weight * is_atari)
                elif cells[other] != stone:
                    tactic = max(tactic, _CAPTURE * weight - _SELF_ATARI * (liberties < 2))
                else:
                    tactic = max(tactic, _ESCAPE * weight * (liberties - 1) / 2)
        if square and all(other < 0 or cells[other] == EMPTY for other in square):
            shape = board.shape
            line = min(point.column, point.row, shape.columns - 1 - point.column, shape.rows - 1 - point.row)
            prior += _LONELY[min(line, len(_LONELY) - 1)]
        if board.last is not None and square:
            across, down = abs(point.column - board.last.column), abs(point.row - board.last.row)
            distance = across + down + max(across, down)
            prior += _NEAR_LAST[distance] if distance < len(_NEAR_LAST) else 0.0
        return prior + tactic

    def playout(self, game: Go, player: Side, options: Any, legal: Callable[[int], bool]) -> int | None:
        board, stone = game.board, player.stone
        if game.agree_dead and game.passes > 1:
            # The dead have been captured by now, so nothing is named, and that is agreed.
            return self.PASS if legal(self.PASS) else 1
        if len(options) > len(board.points) and isinstance(off := options[0], Node) and off.number < 0:
            # A variant's way out of placing, such as keeping a prisoner. Random stones would fill eyes.
            return 0 if legal(0) else None
        # Only the usual question is answered, in which an option's index is its point's number.
        if not isinstance(board, ChainedStones) or len(options) != len(board.points) or game.passes > 1:
            return None
        if board.last is not None and self.below(_UNANSWERED):
            reply = self._reply(board, stone, board.last.number)
            if reply != NONE and legal(reply):
                return reply
        count, reserve = len(board.points), self.PASS
        number, stride = self.below(count), 1 if self.below(2) else count - 1
        # A few jumps come first, since a walk favours the points that follow a row of stones.
        for tries in range(-6, count):
            number = self.below(count) if tries < 0 else number + stride - count * (number + stride >= count)
            if board.cells[number] == EMPTY and not is_eye(board, number, stone, self.squares[number]):
                liberties = liberties_after(board, number, stone, 2)
                if liberties == 2 or (
                    liberties and board.size_after(board.points[number], stone) <= _THROW_IN
                ):
                    if legal(number):
                        return number
                elif liberties and board.size_after(board.points[number], stone) <= 2 * _THROW_IN - 1:
                    reserve = number
        return reserve if legal(reserve) else self.PASS

    def _reply(self, board: ChainedStones, stone: int, last: int) -> int:
        """An urgent answer to the last move, if there is one."""
        cells = board.cells
        if cells[last] not in (EMPTY, stone) and (liberty := board._only_liberty(last)) != NONE:
            return liberty
        for other in board.shape.links[last]:
            if cells[other] == stone and (liberty := board._only_liberty(other)) != NONE:
                if (escape := rescue(board, other, liberty)) != NONE:
                    return escape
            elif cells[other] == EMPTY:
                vital = vital_point(board, other)
                if vital != NONE and liberties_after(board, vital, stone, 2) == 2:
                    return vital
        square, start = self.squares[last], self.below(8)
        for step in range(len(square)):
            near = square[(start + step) % 8]
            if (
                near >= 0
                and cells[near] == EMPTY
                and is_urgent(self.shapes, cells, self.squares[near])
                and liberties_after(board, near, stone, 2) == 2
                and not is_eye(board, near, stone, self.squares[near])
            ):
                return near
        return NONE

    def is_settled(self, game: Go, moves: int) -> bool:
        return moves > _LONGEST_PLAYOUT * len(game.board.points)

    def payoffs(self, game: Go) -> list[float]:
        if game.has_ended():
            return super().payoffs(game)
        lead = game.count(game.order[0]) - game.count(game.order[1])
        return [float(lead > 0), float(lead < 0)]
