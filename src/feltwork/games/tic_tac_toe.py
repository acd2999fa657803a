"""Tic-tac-toe."""

from feltwork import Game, Grid, Look, Player, TurnOrder


class TicTacToe(Game):
    """Take turns to mark a square. Three in a row wins."""

    order: TurnOrder[Player]
    board: Grid[Player | None]

    def setup(self) -> None:
        self.order = TurnOrder([Player("X", colour="red"), Player("O", colour="blue")])
        self.board = Grid(3, 3, None)

    def turn(self) -> None:
        player, board = self.order.current, self.board
        square = self.choose(player, board.points, "Mark a square", legal=lambda point: board[point] is None)
        board[square] = player
        if board.longest_line(square) == 3:
            self.win(player, "three in a row")
        if None not in board.cells:
            self.tie("the board is full")
        self.order.advance()

    def dress(self, look: Look) -> None:
        look.piece(self.order[0], "cross")
        look.piece(self.order[1], "ring")
