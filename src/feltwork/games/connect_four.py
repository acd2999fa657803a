"""Connect Four, on a board of any size."""

from string import ascii_lowercase

from feltwork import BotHints, Game, Grid, Look, Player, Point, TurnOrder, option


class ConnectFour(Game):
    """Take turns to drop a disc down a column. Four in a line wins."""

    columns: int = option(7, minimum=1, maximum=26, help="The width of the board.")
    rows: int = option(6, minimum=1, maximum=26, help="The height of the board.")
    connect: int = option(4, minimum=2, maximum=26, help="How many discs in a line win.")

    order: TurnOrder[Player]
    board: Grid[Player | None]
    heights: list[int]
    """How many discs are in each column."""

    def setup(self) -> None:
        self.order = TurnOrder([Player("Red", colour="red"), Player("Yellow", colour="yellow")])
        self.board = Grid(self.columns, self.rows, None)
        self.heights = [0] * self.columns

    def turn(self) -> None:
        player = self.order.current
        column = self.choose(player, range(self.columns), "Drop a disc", legal=self.has_room)
        square = Point(column, self.heights[column])
        self.board[square] = player
        self.heights[column] += 1
        if self.board.longest_line(square) >= self.connect:
            self.win(player, "completed a line")
        if not any(self.has_room(x) for x in range(self.columns)):
            self.tie("the board is full")
        self.order.advance()

    def has_room(self, column: int) -> bool:
        return self.heights[column] < self.rows

    def dress(self, look: Look) -> None:
        look.board(self.board, "holes", falls=True)
        look.hide("heights")

    def gesture(self, player: Player, option: int) -> Point:
        return Point(option, self.heights[option])

    def move_text(self, player: Player, option: int) -> str:
        return ascii_lowercase[option]

    def read_move(self, player: Player, text: str) -> str:
        """A column is its letter, or its number from 1."""
        for column, letter in enumerate(ascii_lowercase[: self.columns]):
            if text.strip().lower() in (letter, str(column + 1)):
                if not self.has_room(column):
                    raise ValueError(f"column {letter} is full")
                return letter
        return text


class ConnectFourHints(BotHints):
    game = ConnectFour
    search = {"rave": 50, "exploration": 1.2}  # noqa: RUF012

    def priors(self, game: ConnectFour, player: Player, moves: list[int]) -> list[float]:
        """The middle columns are in the most lines."""
        return [-0.3 * abs(column - (game.columns - 1) / 2) for column in moves]
