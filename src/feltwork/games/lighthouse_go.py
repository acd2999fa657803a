"""Lighthouse Go."""

from itertools import pairwise

from feltwork import Board, FeltworkError, Look, Node
from feltwork.games.go import EMPTY, HiddenGo, Side

LIT, DARK = "", "dark"
BETWEEN_RIVALS = 1 << 60
"""In place of a colour: the light on a line from one player's stone to another's, which spectators see."""


def whole_lines(board: Board[int]) -> tuple[tuple[int, ...], ...]:
    """Each straight line from edge to edge, by its points' numbers. One that has no end goes round twice."""
    lines, covered = [], set[frozenset[int]]()
    for point in board.points:
        for other in board.neighbours(point):
            if frozenset((point.number, other.number)) not in covered:
                back, on = list(board.ray(other, point)), list(board.ray(point, other))
                lines.append(tuple(each.number for each in (*reversed(back), *on)))
                covered.update(map(frozenset, pairwise(lines[-1])))
    return tuple(lines)


class LighthouseGo(HiddenGo):
    """Go in the dark. Each of your stones lights the lines from it, as far as the first stone."""

    suicide = True
    # Players who move at random keep finding stones in the dark, and would seldom both pass.
    move_limit = 2000
    _lines: tuple[tuple[int, ...], ...]

    def setup(self) -> None:
        super().setup()
        self._lines = whole_lines(self.board)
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
        lights = self.lights()
        for side in self.order:
            side.prisoners = 0  # Their number would tell of captures in the dark.
            self.show_losses(side)
            self.light(side, lights, side.stone)
        self.light(None, lights, BETWEEN_RIVALS)

    def lights(self) -> list[int]:
        """For each point, the colours that light it."""
        cells, lights = self.board.cells, self.board.cells.copy()
        for line in self._lines:
            start, lamp = 0, EMPTY
            for place, number in enumerate(line):
                if stone := cells[number]:
                    light = lamp | stone | (BETWEEN_RIVALS if lamp and not lamp & stone else 0)
                    for between in range(start, place + 1):
                        lights[line[between]] |= light
                    start, lamp = place, stone
                lights[number] |= lamp
        return lights

    def light(self, viewer: Side | None, lights: list[int], wanted: int) -> None:
        seen, marks = self.board.sight(viewer).cells, self.board.sight(viewer).marks
        for number, cell in enumerate(self.board.cells):
            marks[number] = LIT if lights[number] & wanted else DARK
            seen[number] = cell if lights[number] & wanted else seen[number]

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

    def dress(self, look: Look) -> None:
        super().dress(look)
        look.hide("prisoners")
