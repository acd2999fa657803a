"""A board game. rules.md explains it to players."""

from feltwork import Board, FeltworkError, Game, Node, Player, Shape, TurnOrder, option

COLOURS = ("red", "blue", "green", "yellow")


class Settler(Player):
    last: Node | None = None  # Plain fields are public: every seat sees them.


class NewGame(Game):
    """Build the largest island, but never next to the stone that you placed last."""

    # Change one for a run with --set shape=hexagonal.
    players: int = option(2, minimum=2, maximum=4, help="How many play.")
    size: int = option(5, minimum=1, help="Points along a side.")
    shape: str = option("grid", help="The board: grid, torus, hexagonal, and others.")

    settlers: TurnOrder[Settler]
    board: Board[Settler | None]
    stuck: int = 0  # How many players in a row have had no move.

    def setup(self) -> None:
        """Lay out the table, and refuse options that do not go together."""
        colours = COLOURS[: self.players]
        self.settlers = TurnOrder(Settler(c.title(), colour=c) for c in colours)
        self.board = Board(Shape.parse(self.shape, self.size), None)
        if len(self.board.points) < 2 * self.players:
            raise FeltworkError(
                f"{self.players} players need {2 * self.players} points, and this "
                f"board has {len(self.board.points)}. Raise size."
            )

    def turn(self) -> None:
        """Play one turn. This is called again and again until the game ends."""
        settler = self.settlers.current
        point = self.choose_if_able(
            settler,
            self.board.points,
            "Place a stone",
            legal=lambda point: self.may_place(settler, point),
        )
        if point is not None:
            self.place(settler, point)
        self.stuck = self.stuck + 1 if point is None else 0
        if self.stuck == self.players:
            self.end_by_score("nobody can place a stone")
        self.settlers.advance()

    def may_place(self, settler: Settler, point: Node) -> bool:
        """Whether a move is legal."""
        if self.board[point] is not None:
            return False
        return settler.last is None or settler.last not in self.board.neighbours(point)

    def place(self, settler: Settler, point: Node) -> None:
        """Put a stone down, and score its island if that is now the largest."""
        self.board[point] = settler
        settler.last = point
        settler.score = max(settler.score, len(self.board.chain(point)))
