"""Rizoma."""

from feltwork import FeltworkError, Look, Node, Shape, option
from feltwork.games.go import Go, Side

KEEP = Node(-1, -1, -1, "keep_prisoners")


class Rizoma(Go):
    """Go on several boards. Each stone that you capture may be played at once on another board, or kept."""

    boards: int = option(2, minimum=2, maximum=5, help="How many boards, unless shape names several with +.")
    board_komi: tuple[float, ...] = option((), help="For each board, points for whoever does not open it.")
    size, komi, ko, scoring = 7, 0.5, "none", "territory"

    extra: int = 0
    """The captured stones that the player may still place."""
    barred: int = 0
    """The board where they may not, on which they last captured."""
    ban: Node | None = None
    banned: Side | None = None
    """Who has lost a single stone on `ban`, and may not play their next there."""
    openers: list[Side | None]
    _choices: tuple[Node, ...]

    def lay_out(self) -> Shape:
        shape = super().lay_out()
        return shape if shape.parts[-1] else Shape.side_by_side([shape] * self.boards)

    def setup(self) -> None:
        super().setup()
        self.openers, self._choices = [None] * (self.board.shape.parts[-1] + 1), (KEEP, *self.board.points)
        if len(self.openers) > 5 or len(self.board_komi) not in (0, len(self.openers)):
            raise FeltworkError(
                "Rizoma has two to five boards, and board_komi has a number for each or none."
            )

    def ask(self, player: Side) -> Node | None:
        if not self.extra:
            return super().ask(player)
        point = self.choose(
            player,
            self._choices,
            "Place a prisoner on another board, or keep them",
            legal=lambda at: at.number < 0 or not self.objection(player, at),
            secret=self.secret_moves,
        )
        return None if point.number < 0 else point

    def may_pass(self, player: Side) -> bool:
        return not self.extra and super().may_pass(player)

    def pass_turn(self, player: Side) -> None:
        if not self.extra:
            super().pass_turn(player)
        player.prisoners, self.extra = player.prisoners + self.extra, 0

    def why_illegal(self, player: Side, point: Node) -> str:
        if self.extra and self.board.shape.parts[point.number] == self.barred:
            return "prisoners go on another board than the one they were taken from"
        if player is self.banned and point == self.ban:
            return "the ko rule forbids playing at once where you have lost a single stone"
        return super().why_illegal(player, point)

    def place(self, player: Side, point: Node) -> None:
        part = self.board.shape.parts[point.number]
        self.openers[part] = self.openers[part] or player
        self.extra = max(0, self.extra - 1)
        if player is self.banned:
            self.ban = self.banned = None
        super().place(player, point)

    def capture(self, player: Side, points: list[Node]) -> None:
        super().capture(player, points)
        if player is self.order.current:
            player.prisoners -= len(points)
            self.extra, self.barred = self.extra + len(points), self.board.shape.parts[points[0].number]
        if len(points) == 1:
            self.ban, self.banned = points[0], self.order.after(player)

    def hand_on(self, player: Side, point: Node | None) -> None:
        if not self.extra:
            super().hand_on(player, point)

    def count(self, player: Side) -> float:
        due = [
            komi
            for komi, opener in zip(self.board_komi, self.openers, strict=False)
            if opener and opener is not player
        ]
        return super().count(player) + sum(due)

    def accepts(self, player: Side, option: Node) -> bool:
        return option != KEEP and super().accepts(player, option)

    def read_move(self, player: Side, text: str) -> str:
        return KEEP.name if text.lower().replace(" ", "_") == KEEP.name else super().read_move(player, text)

    def dress(self, look: Look) -> None:
        super().dress(look)
        look.hide("barred", "ban", "banned", "openers", *([] if self.extra else ["extra"]))
        if self.extra:
            board = self.board
            look.mark(
                board, [at for at in board.points if board.shape.parts[at.number] == self.barred], "barred"
            )
