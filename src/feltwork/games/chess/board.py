"""A position: the pieces, the rights that go with them, and what is kept beside the board for speed."""

from typing import ClassVar, Self, TypeVar

from feltwork import Game, Grid, Player, Point, TurnOrder
from feltwork.games.chess.masks import BITS, first_square
from feltwork.games.chess.moves import BLACK, WHITE, Move
from feltwork.games.chess.pieces import PIECES, Piece, Reach, reach_of, targets, threats_by

T = TypeVar("T")


class Chessboard(Game):
    """The part of chess that holds a position. `Movement` adds the moves, and `Chess` the game."""

    promotions: ClassVar[tuple[str, ...]] = ("Q", "R", "B", "N")
    castles_anywhere: ClassVar[bool] = False
    """Whether the king and rooks may start on other squares of the back rank than the usual ones."""

    order: TurnOrder[Player]
    board: Grid[str | None]
    """Each piece is its letter, as in FEN. During a turn, change it with `put`."""
    castling: list[Move]
    """The rights to castle. One counts only while its king and rook are in place."""
    en_passant: Point | None = None
    """The square that a pawn has just passed over, if it can be taken there."""
    clock: int = 0
    """The moves by either side since a capture or a pawn's move."""
    move_number: int = 1

    _reach: tuple[tuple[Reach, ...], ...]
    """By the `ord` of a piece's letter, then by square."""
    _threats: tuple[int, ...]
    """For each square, a mask of those from which any kind of piece could attack it."""
    # The rest follow from the board, and spare each move a look at every square. `put` keeps them true.
    _surveyed: list[str | None]
    _key: int = 0
    _armies: list[int]
    """For each side, a mask of its pieces."""
    _kings: list[int]
    """For each side, a mask of its king."""
    _attacks: list[int]
    """For each square with a piece, a mask of what that would attack on an empty board."""
    _routes: list[int]
    """For each square, how many moves its piece would have on an empty board."""
    _all_routes: list[int]
    """For each side, the sum of those."""

    # Set-up, which may be any Python

    def setup(self) -> None:
        self.order = TurnOrder([Player("White", colour="white"), Player("Black", colour="black")])
        self.board = Grid(8, 8, None)
        self._surveyed, self._attacks, self._routes = [None] * 64, [0] * 64, [0] * 64
        self._armies, self._kings, self._all_routes = [0, 0], [0, 0], [0, 0]
        table: list[tuple[Reach, ...]] = [()] * 128
        for capital, piece in self.pieces().items():
            for letter in (capital, capital.lower()):
                routes = (tuple(self.routes(letter, square)) for square in range(64))
                table[ord(letter)] = tuple(reach_of(letter, piece, *pair) for pair in enumerate(routes))
        self._reach, self._threats = tuple(table), threats_by(tuple(self.pieces().values()))

    def pieces(self) -> dict[str, Piece]:
        """The kinds of piece, by capital letter."""
        return dict(PIECES)

    def routes(self, piece: str, square: int) -> list[Move]:
        """Every move that a piece could ever make from a square, but for castling."""
        ends = list(targets(self.pieces()[piece.upper()], square, piece.isupper()))
        if piece.upper() != "P":
            return [Move(square, end) for end in ends]
        step, home_rank = (8, 1) if piece.isupper() else (-8, 6)
        ends += [square + step, square + 2 * step] if square // 8 == home_rank else [square + step]
        return [
            Move(square, end, letter)
            for end in ends
            for letter in (("",) if 8 <= end < 56 else self.promotions)
            if 0 <= end < 64
        ]

    # The board

    @property
    def side(self) -> int:
        """The side to move: 0 for White, 1 for Black."""
        return self.order.place

    @property
    def occupied(self) -> int:
        return self._armies[WHITE] | self._armies[BLACK]

    def _own(self, letter: str) -> str:
        """A piece's letter for the side to move."""
        return letter.upper() if self.side == WHITE else letter.lower()

    def _king_square(self, side: int) -> int | None:
        return first_square(self._kings[side]) if self._kings[side] else None

    def _reach_from(self, square: int) -> Reach:
        piece = self.board.cells[square]
        assert piece is not None
        return self._reach[ord(piece)][square]

    def put(self, square: int, piece: str | None) -> None:
        """Put a piece on a square in place of whatever is there, or with None clear it."""
        old = self._surveyed[square]
        if old is not None:
            reach = self._toggle(square, old)
            self._all_routes[reach.side] -= self._routes[square]
            self._routes[square] = self._attacks[square] = 0
        if piece is not None:
            reach = self._toggle(square, piece)
            self._routes[square], self._attacks[square] = len(reach.moves), reach.attacks
            self._all_routes[reach.side] += self._routes[square]
        self.board.cells[square] = self._surveyed[square] = piece

    def _toggle(self, square: int, piece: str) -> Reach:
        reach = self._reach[ord(piece)][square]
        self._key ^= reach.key
        self._armies[reach.side] ^= BITS[square]
        self._kings[reach.side] ^= BITS[square] if piece.upper() == "K" else 0
        return reach

    def _survey(self) -> None:
        """Take stock of a board whose squares were set directly."""
        for square, piece in enumerate(self.board.cells):
            # A scenario's file has no None, so these are what people write to clear a square.
            if piece is None or piece in ("", ".", "none"):
                self.put(square, None)
            elif len(piece) == 1 and ord(piece) < 128 and self._reach[ord(piece)]:
                self.put(square, piece)
            else:
                raise ValueError(f"{piece!r} on {self.board.points[square]} is no piece's letter")

    def _scratch(self) -> Self:
        """A copy of just the position, to try a move on."""
        scratch = _twin(self)
        scratch.board, scratch.order = _twin(self.board), _twin(self.order)
        scratch.board.cells = list(self.board.cells)
        for field in ("_surveyed", "_armies", "_kings", "_attacks", "_routes", "_all_routes"):
            setattr(scratch, field, list(getattr(self, field)))
        return scratch


def _twin(thing: T) -> T:
    """As `copy.copy`, which would take a third of the time that writing a move does."""
    twin = object.__new__(type(thing))
    vars(twin).update(vars(thing))
    return twin
