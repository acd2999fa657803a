"""King of the Hill."""

from feltwork import Look
from feltwork.games.chess import Chess, squares

HILL = squares("d4 e4 d5 e5")


class KingOfTheHill(Chess):
    """Chess, where a king that reaches one of the four central squares wins too."""

    def judge(self) -> None:
        for square in HILL:
            if self.board.cells[square] in ("K", "k"):
                self.win(self.order[0 if self.board.cells[square] == "K" else 1], "the king is on the hill")
        super().judge()

    def lacks_material(self) -> bool:
        return False

    def can_win(self, seat: int) -> bool:
        return True

    def dress(self, look: Look) -> None:
        super().dress(look)
        look.mark(self.board, [self.board.points[square] for square in HILL], "highlight", text="the hill")
