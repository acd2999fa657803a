"""Quantum Go."""

from feltwork import FeltworkError, Look, Node, Shape
from feltwork.games.go import EMPTY, Go, Side


class QuantumGo(Go):
    """Go on two boards at once, which differ in the first two stones. A captured stone's twin goes too."""

    size, komi = 9, 7.5
    swapped_points: list[Node]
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
        if len(self.swapped_points) == 2 and points[own] in self.swapped_points:
            own = self.swapped_points[0].number + self.swapped_points[1].number - own
        return points[own + half if point.number < half else own]

    def may_pass(self, player: Side) -> bool:
        return len(self.swapped_points) == 2 and super().may_pass(player)

    def objection(self, player: Side, point: Node) -> str:
        if point.number >= len(self.board.points) // 2:
            return "moves are named on the first board"
        return super().objection(player, point)

    def why_illegal(self, player: Side, point: Node) -> str:
        point = self.meant(player, point)
        return super().why_illegal(player, point) or super().why_illegal(player, self.twin(point))

    def meant(self, player: Side, point: Node) -> Node:
        """To name either opening point is to play as one did at the opening."""
        return (
            self.swapped_points[player.index]
            if len(self.swapped_points) == 2 and point in self.swapped_points
            else point
        )

    def situation(self, player: Side, point: Node) -> int:
        # Each board has a ko rule of its own, so the other's stones are taken out of the key.
        half, points = len(self.board.points) // 2, self.board.points
        other = range(half, 2 * half) if point.number < half else range(half)
        return super().situation(player, point) ^ self.board.key_of(points[number] for number in other)

    def place(self, player: Side, point: Node) -> None:
        board = self.board
        if len(self.swapped_points) < 2:
            self.swapped_points.append(point)
            board[point] = self.stone_of(player)
            if len(self.swapped_points) == 2:
                for each in self.swapped_points:
                    board[self.twin(each)] = board[each]
                if not board.hidden:
                    first = self.swapped_points[0]
                    self.log(f"On the twin board, the stones at {first.name} and {point.name} change places")
            return
        point = self.meant(player, point)
        super().place(player, point)
        super().place(player, self.twin(point))
        for each in [each for each in board.points if board[each] and not board[self.twin(each)]]:
            board[each] = EMPTY

    def dress(self, look: Look) -> None:
        super().dress(look)
        board, last = self.board, self.board.last
        look.hide("swapped_points")
        if len(self.swapped_points) == 2:
            look.mark(
                board,
                [*self.swapped_points, *map(self.twin, self.swapped_points)],
                "highlight",
                text="swapped",
            )
            look.mark(board, [] if last is None else [last, self.twin(last)], "last")

    def gesture(self, player: Side, option: Node | bool) -> object:
        if isinstance(option, Node) and self.passes < len(self.order):
            return {option, self.board.points[option.number + len(self.board.points) // 2]}
        return super().gesture(player, option)
