"""Chess960, or Fischer Random: chess from any of 960 back ranks."""

from itertools import combinations

from feltwork import FeltworkError, option
from feltwork.games.chess import Chess, Move

_KNIGHTS = tuple(combinations(range(5), 2))


def back_rank(number: int) -> list[str]:
    """The pieces from file a to h, by Scharnagl's numbering. 518 is the usual order."""
    number, light_bishop = divmod(number, 4)
    number, dark_bishop = divmod(number, 4)
    knights, queen = divmod(number, 6)
    rank = ["R", "K", "R"]
    for file in _KNIGHTS[knights]:
        rank.insert(file, "N")
    rank.insert(queen, "Q")
    for file in sorted([2 * light_bishop + 1, 2 * dark_bishop]):
        rank.insert(file, "B")
    return rank


class Chess960(Chess):
    """Chess, with the back rank shuffled alike for both sides."""

    number: int | None = option(None, minimum=0, maximum=959, help="The back rank. By default, any.")
    castles_anywhere = True

    def setup(self) -> None:
        if self.fen and self.number is not None:
            raise FeltworkError("Set the option fen or the option number, not both.")
        super().setup()

    def begin(self) -> None:
        if self.fen:
            return
        rank = back_rank(self.at_random(range(960)) if self.number is None else self.number)
        for file, letter in enumerate(rank):
            self.board[file, 0], self.board[file, 7] = letter, letter.lower()
        king, rooks = rank.index("K"), [file for file in range(7, -1, -1) if rank[file] == "R"]
        self.castling = [
            Move(corner + king, corner + rook, castles=True) for corner in (0, 56) for rook in rooks
        ]
