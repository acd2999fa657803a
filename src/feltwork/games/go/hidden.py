"""What all Go on a hidden board shares: secret moves, tries that fail, and guessing the rest."""

from __future__ import annotations

from feltwork import FeltworkError, Node
from feltwork.games.go.rules import Go, Side
from feltwork.games.go.stones import EMPTY

OCCUPIED, ILLEGAL = "occupied", "illegal"
"""Marks on the points that a player has tried in this turn."""


class HiddenGo(Go):
    """A variant says what each player sees, in `look_around`, and what they may infer."""

    secret_moves = True
    table_options = {}  # noqa: RUF012

    def setup(self) -> None:
        super().setup()
        self.board.hidden = True
        if self.agree_dead:
            raise FeltworkError("Players cannot agree on dead stones that they do not see.")

    def begin(self) -> None:
        super().begin()
        self.look_around()

    def on_arranged(self) -> None:
        super().on_arranged()
        self.look_around()

    def turn(self) -> None:
        super().turn()
        self.look_around()

    def look_around(self) -> None:
        """Bring every sight up to date, and take off the marks of this turn's tries."""
        raise NotImplementedError

    def objection(self, player: Side, point: Node) -> str:
        sight = self.board.sight(player)
        if sight[point] & player.stone:
            return "the point is occupied"
        return "you have just tried that" if sight.marks[point.number] in (OCCUPIED, ILLEGAL) else ""

    def attempt(self, player: Side, point: Node) -> None:
        if reason := self.why_illegal(player, point):
            self.board.sight(player).marks[point.number] = OCCUPIED if self.board[point] else ILLEGAL
            self.refuse(player, reason)
        super().attempt(player, point)

    def pass_turn(self, player: Side) -> None:
        super().pass_turn(player)
        self.log(f"{player} passes")

    # Guessing

    def imagine(self, player: Side) -> None:
        board, sight = self.board, self.board.sight(player)
        stones = [self.reckon(player, side) for side in self.order]
        own_last = board.last if board.last is not None and sight[board.last] & player.stone else None
        board.clear()
        board._forget()
        for point in board.points:
            if sight[point] & player.stone:
                board[point] = sight[point]
        rivals = [side for side in self.order if side.stone != player.stone]
        for point in self.suspects(player):
            rival = next((side for side in rivals if side.stone & sight[point]), self.at_random(rivals))
            stones[rival.index] -= self._suppose(rival, point)
        unknown = [point for point in board.points if not board[point] and self.may_hide(player, point)]
        for rival in rivals:
            while stones[rival.index] > 0 and unknown:
                place = self.at_random(range(len(unknown)))
                unknown[place], unknown[-1] = unknown[-1], unknown[place]
                stones[rival.index] -= self._suppose(rival, unknown.pop())
        if own_last is not None or self.passes or not self.moves:
            board.last = own_last
        for viewer in [None, *self.order.others(player)]:
            other = board.sight(viewer)
            for point in board.points:
                other[point], other.marks[point.number] = EMPTY, ""
        self._show_own(player)

    def _suppose(self, rival: Side, point: Node) -> bool:
        """Put a rival's stone down, unless it could not be standing there."""
        board = self.board
        if board[point] or board.is_suicide(point, rival.stone) or board.would_capture(point, rival.stone):
            return False
        board[point], board.last = rival.stone, point
        return True

    def _show_own(self, imaginer: Side) -> None:
        """In a guess, let the other players see their own stones."""
        for side in self.order.others(imaginer):
            sight = self.board.sight(side)
            for point in self.board.points:
                if self.board[point] & side.stone:
                    sight[point] = self.board[point]

    def reckon(self, player: Side, side: Side) -> int:
        """How many stones a player takes a side to have."""
        raise NotImplementedError

    def suspects(self, player: Side) -> list[Node]:
        """The points where a player has found others' stones, the surest first."""
        raise NotImplementedError

    def may_hide(self, player: Side, point: Node) -> bool:
        """Whether, for all that a player knows, another's stone could be on a point."""
        return self.board.sight(player).marks[point.number] != ILLEGAL
