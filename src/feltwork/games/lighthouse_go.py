"""Lighthouse Go."""

from feltwork import FeltworkError, Node
from feltwork.games.go import EMPTY, Side
from feltwork.games.go.hidden import HiddenGo

LIT, DARK = "", "dark"


class LighthouseGo(HiddenGo):
    """Go in the dark. Each of your stones lights the lines from it, as far as the first stone."""

    suicide = True

    def setup(self) -> None:
        super().setup()
        if self.scoring == "territory":
            raise FeltworkError("Prisoners are not counted in the dark, so lighthouse Go is scored by area.")

    def is_surprise(self, player: Side, point: Node) -> bool:
        """Whether a point is dark, and has another's stone on it."""
        return self.board[point] != EMPTY and self.board.sight(player).marks[point.number] == DARK

    def objection(self, player: Side, point: Node) -> str:
        sight = self.board.sight(player)
        if sight[point] != EMPTY and sight.marks[point.number] == LIT:
            return "the point is occupied"
        return super().objection(player, point)

    def accepts(self, player: Side, option: Node) -> bool:
        return self.is_surprise(player, option) or super().accepts(player, option)

    def attempt(self, player: Side, point: Node) -> None:
        if self.is_surprise(player, point):
            self.board.sight(player)[point] = self.board[point]
            self.board.start_move(None)
        else:
            super().attempt(player, point)
            self.board.sight(player)[point] = player.stone

    def look_around(self) -> None:
        board = self.board
        for side in self.order:
            side.prisoners = 0  # Their number would tell of captures in the dark.
            self.show_losses(side)
        for viewer in [None, *self.order]:
            board.sight(viewer).marks[:] = [DARK] * len(board.points)
        for side in self.order:
            for point in board.points:
                if board[point] & side.stone:
                    self.shine(side, point)

    def shine(self, side: Side, lamp: Node) -> None:
        board = self.board
        self.light(side, lamp)
        for towards in board.neighbours(lamp):
            end = lamp
            for end in board.ray(lamp, towards):
                self.light(side, end)
                if board[end] != EMPTY:
                    break
            # Spectators see the lines between rivals, which both of those see too.
            if board[end] != EMPTY and not board[end] & side.stone:
                for point in board.ray(lamp, towards):
                    self.light(None, point)
                    if point == end:
                        break

    def light(self, viewer: Side | None, point: Node) -> None:
        sight = self.board.sight(viewer)
        sight[point], sight.marks[point.number] = self.board[point], LIT

    def show_losses(self, owner: Side) -> None:
        board, sight = self.board, self.board.sight(owner)
        lost = [point for point in board.points if sight[point] == owner.stone != board[point]]
        if lost:
            for point in lost + board.border(lost):
                sight[point] = board[point]
                if len(lost) > 1 or lost[0] != board.last:
                    board.sight(None)[point] = board[point]

    def reckon(self, player: Side, side: Side) -> int:
        return self.board.count(player.stone)  # With nothing else to go by: as many as one's own.

    def suspects(self, player: Side) -> list[Node]:
        sight = self.board.sight(player)
        seen = [point for point in self.board.points if sight[point] not in (EMPTY, player.stone)]
        return sorted(seen, key=lambda point: sight.marks[point.number] == DARK)

    def may_hide(self, player: Side, point: Node) -> bool:
        return self.board.sight(player).marks[point.number] == DARK
