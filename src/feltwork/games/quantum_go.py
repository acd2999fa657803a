"""Quantum Go."""

from feltwork import FeltworkError, Node, Shape
from feltwork.games.go import EMPTY, Go, Side


class QuantumGo(Go):
    """Go on two boards at once, which differ in the first two stones. A captured stone's twin goes too."""

    size, komi = 9, 7.5
    opening: list[Node]
    """The first two points. Each is the other's twin on the second board."""

    def lay_out(self) -> Shape:
        shape = super().lay_out()
        return Shape.side_by_side([shape, shape], ["", "twin "])

    def setup(self) -> None:
        super().setup()
        if self.handicap or self.edits:
            raise FeltworkError("Quantum Go starts on empty boards, with no handicap and no edits.")

    def twin(self, point: Node) -> Node:
        half = len(self.board.points) // 2
        own, points = point.number % half, self.board.points
        if len(self.opening) == 2 and points[own] in self.opening:
            own = self.opening[0].number + self.opening[1].number - own
        return points[own + half if point.number < half else own]

    def may_pass(self, player: Side) -> bool:
        return len(self.opening) == 2 and super().may_pass(player)

    def objection(self, player: Side, point: Node) -> str:
        if point.number >= len(self.board.points) // 2:
            return "moves are named on the first board"
        return super().objection(player, point)

    def why_illegal(self, player: Side, point: Node) -> str:
        point = self.meant(player, point)
        return super().why_illegal(player, point) or super().why_illegal(player, self.twin(point))

    def meant(self, player: Side, point: Node) -> Node:
        """To name either opening point is to play as one did at the opening."""
        return self.opening[player.index] if len(self.opening) == 2 and point in self.opening else point

    def situation(self, player: Side, point: Node) -> int:
        # Each board has a ko rule of its own, so the other's stones are taken out of the key.
        half, points = len(self.board.points) // 2, self.board.points
        other = range(half, 2 * half) if point.number < half else range(half)
        return super().situation(player, point) ^ self.board.key_of(points[number] for number in other)

    def place(self, player: Side, point: Node) -> None:
        board = self.board
        if len(self.opening) < 2:
            self.opening.append(point)
            board[point] = self.stone_of(player)
            if len(self.opening) == 2:
                for each in self.opening:
                    board[self.twin(each)] = board[each]
            return
        point = self.meant(player, point)
        super().place(player, point)
        super().place(player, self.twin(point))
        for each in [each for each in board.points if board[each] and not board[self.twin(each)]]:
            board[each] = EMPTY
