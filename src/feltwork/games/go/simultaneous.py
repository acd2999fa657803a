"""What all Go with simultaneous moves shares."""

from __future__ import annotations

from feltwork import FeltworkError, Look
from feltwork.games.go.rules import Go
from feltwork.games.go.stones import EMPTY, NEUTRAL


class SimultaneousGo(Go):
    """All place a stone at once. Old chains without a liberty go first, and then new ones."""

    komi, ko, suicide = 0.0, "none", True
    # With so many stones dying, players who move at random would never all pass.
    move_limit = 1000
    table_options = {}  # noqa: RUF012

    skips = ("ask", "may_pass", "place", "capture", "hand_on")

    def setup(self) -> None:
        super().setup()
        if self.handicap or self.ko != "none" or not self.suicide or self.scoring != "area":
            raise FeltworkError(
                "With simultaneous moves, handicap, ko, suicide and scoring cannot be changed."
            )

    def collide(self, one: int, other: int) -> int:
        """What two stones that are played on one point become."""
        return one | other

    def play_round(self) -> None:
        board, sides = self.board, list(self.order)
        picks = self.choose_or_pass_together(
            sides,
            lambda side: board.points,
            "Place a stone",
            legal=lambda side, point: not self.objection(side, point),
            secret=self.secret_moves,
        )
        self.passes = len(sides) if all(point is None for point in picks) else 0
        stones: dict[int, int] = {}
        for side, point in zip(sides, picks, strict=True):
            # On a hidden board, a point that was on offer may be taken. The move is then lost.
            if point is not None and not self.why_illegal(side, point):
                stone = self.stone_of(side)
                stones[point.number] = (
                    self.collide(stones[point.number], stone) if point.number in stones else stone
                )
        self.place_all(stones)
        self.after_move()

    def place_all(self, stones: dict[int, int]) -> None:
        board = self.board
        while NEUTRAL in board.cells:
            board[board.points[board.cells.index(NEUTRAL)]] = EMPTY
        fresh = [board.points[number] for number, stone in stones.items() if stone != EMPTY]
        for point in fresh:
            board[point] = stones[point.number]
        captured = board.capture_around(fresh)
        captured += board.smother(fresh)
        if captured and not board.hidden:
            self.log(f"Captured: {', '.join(point.name for point in captured)}")

    def dress(self, look: Look) -> None:
        super().dress(look)
        look.hide("prisoners")
