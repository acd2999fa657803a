"""The game: its opening position, its turn, and how it ends."""

from __future__ import annotations

from typing import Any, ClassVar, Literal, Self

from feltwork import Entity, Look, Player, option
from feltwork.games.chess.fen import STANDARD, field_error, read_fen, write_fen
from feltwork.games.chess.masks import squares_in
from feltwork.games.chess.movement import Candidates, Movement
from feltwork.games.chess.moves import BLACK, NAMES, NULL, WHITE, Move, castled
from feltwork.games.chess.notation import is_null, read_move, write_san
from feltwork.games.chess.pieces import key_for

Draws = Literal["claimed", "automatic", "none"]

_MARKS = tuple(key_for(name) for name in NAMES)
"""For a rook that may castle, or a square that a pawn has passed."""
_BLACK_TO_MOVE = key_for("Black")
_FORMS: dict[str, Any] = {name: name for name in ("king", "queen", "rook", "bishop", "knight", "pawn")}
"""The pieces that the table has a picture of. A variant's own are discs with their letter."""


class Caption(Entity):
    """Shows a game's position in views, as FEN, and costs nothing until one is asked for."""

    game: Movement

    def appearance(self) -> str:
        return write_fen(self.game)


class Chess(Movement):
    """Checkmate the other king."""

    fen: str = option("", help="The position to start from, as FEN.")
    draws: Draws = option(
        "claimed",
        help="When a game is drawn by rule. claimed: threefold repetition or 50 moves. "
        "automatic: fivefold or 75 moves. none: by stalemate alone.",
    )
    null_moves: bool = option(False, help="Let a side that is not in check pass, as in analysis.")
    agreed_draws = True
    perft_options: ClassVar[dict[str, object]] = {"draws": "none"}

    position: Caption
    _history: list[int]
    """The key of each position since the last capture or pawn's move."""
    _is_drawn: bool = False

    def setup(self) -> None:
        super().setup()
        self.position = Caption(game=self)
        read_fen(self, self.fen or self.opening())
        self.check_opening()

    @classmethod
    def _outside_a_match(cls, fen: str, **fields: Any) -> Self:
        """A position on which to read, write and `play` moves. Nothing can end it."""
        game = cls(fen=fen, **fields)
        game.setup()
        game._note_position()
        return game

    def opening(self) -> str:
        """The FEN to start from, unless the option gives one."""
        return STANDARD

    def check_opening(self) -> None:
        cells = self.board.cells
        for side, king in zip(self.order, "Kk", strict=True):
            if cells.count(king) != 1:
                raise field_error("placement", f"{side} should have one king, not {cells.count(king)}")
        for square in (*range(8), *range(56, 64)):
            if cells[square] in ("P", "p"):
                raise field_error("placement", f"a pawn cannot stand on {NAMES[square]}")
        if self.in_check(1 - self.side):
            raise field_error("side to move", f"{self.order.next} is in check, so it must be their turn")

    def turn(self) -> None:
        if self.board.cells != self._surveyed:
            # A scenario or a variant's own rule has set squares directly.
            self._survey()
            self._history.clear()
        if not self._history:
            self._note_position()
            self.judge()
        player, prompt = self.order.current, "Move a piece"
        if self.null_moves and not self.in_check(self.side):
            move = self.choose_or_pass(player, Candidates(self), prompt, legal=self.is_legal) or NULL
        else:
            move = self.choose(player, Candidates(self), prompt, legal=self.is_legal)
        self.play(move)
        self.judge()

    def play(self, move: Move) -> None:
        """Make the move that was chosen. Afterwards it is the other side's turn."""
        self.make(move)
        if self.clock == 0 or self.draws == "none":
            self._history.clear()
        self._note_position()

    def _note_position(self) -> None:
        key = self._key ^ (0 if self.side == WHITE else _BLACK_TO_MOVE)
        for right in self.castling:
            if self._has_right(right):
                key ^= _MARKS[right.target]
        if self.en_passant is not None:
            key ^= _MARKS[self.en_passant.y * 8 + self.en_passant.x]
        self._history.append(key)

    # Endings

    def judge(self) -> None:
        """End the game, if the position calls for it. Mate outranks every draw."""
        reason = self._drawing_rule()
        if not self._can_move():
            if self.in_check(self.side):
                self.win(self.order.previous, "checkmate")
            if reason != "insufficient material":
                reason = "stalemate"
        if reason:
            self._is_drawn = True
            self.tie(reason)

    def _drawing_rule(self) -> str:
        """The name of the rule by which the game is drawn, if there is one."""
        if self.draws == "none":
            return ""
        # Material changes only with moves that restart the history.
        if len(self._history) == 1 and self.lacks_material():
            return "insufficient material"
        claimed = self.draws == "claimed"
        if self.clock >= (100 if claimed else 150):
            return "the fifty-move rule" if claimed else "the seventy-five-move rule"
        if self._history.count(self._history[-1]) >= (3 if claimed else 5):
            return "threefold repetition" if claimed else "fivefold repetition"
        return ""

    def lacks_material(self) -> bool:
        """Whether the kings are left with one knight at most, or only with bishops on one colour."""
        knights = light_bishops = dark_bishops = 0
        for square, piece in enumerate(self.board.cells):
            if piece is None or piece.upper() == "K":
                continue
            if piece.upper() == "N":
                knights += 1
            elif piece.upper() != "B":
                return False
            elif (square // 8 + square % 8) % 2:
                light_bishops = 1
            else:
                dark_bishops = 1
        return knights + light_bishops + dark_bishops <= 1

    def can_win(self, seat: int) -> bool:
        """Not with a bare king, nor with one knight or bishop against a bare king."""
        own = self._armies[WHITE if seat == self.order[0].seat else BLACK]
        return own.bit_count() > 1 and not self.lacks_material()

    def evaluate(self, seat: int) -> float:
        """The lead in pawns: material, and a little for pieces in the centre and pawns that have advanced."""
        if self._is_drawn:
            return 0.0
        lead = sum(self._reach_from(square).worth for square in squares_in(self.occupied))
        return (lead if seat == self.order[0].seat else -lead) / 100

    # The table

    def dress(self, look: Look) -> None:
        look.board(self.board, "chequered", upside_down=look.viewer is self.order[1])
        look.hide("position", "castling", "en_passant", "clock", "move_number")
        for capital, piece in sorted(self.pieces().items(), key=lambda pair: -pair[1].value):
            shape = _FORMS.get(piece.name, "disc")
            for letter, side in zip((capital, capital.lower()), self.order, strict=True):
                text = capital if shape == "disc" else ""
                look.piece(letter, shape, side.colour, name=f"{side.colour} {piece.name}", text=text)
        king = self._king_square(self.side)
        if king is not None and self.in_check(self.side):
            look.mark(self.board, [self.board.points[king]], "danger", text="in check")

    def gesture(self, player: Player, option: Move) -> object:
        points = self.board.points
        origin, target = points[option.origin], points[option.target]
        # In Chess960 the king may land next door, where a click already means a plain step.
        if option.castles and abs((landing := castled(option)[0]) - option.origin) > 1:
            return origin, {target, points[landing]}
        return origin, target, self._own(option.promotion) or None

    # Notation

    def move_text(self, player: Player, option: Move) -> str:
        return write_san(self, option)

    def read_move(self, player: Player, text: str) -> str:
        if not is_null(text):
            return write_san(self, read_move(self, text))
        if not self.null_moves:
            raise ValueError("a side cannot pass, unless the option null_moves is set")
        if self.in_check(self.side):
            raise ValueError("a side that is in check cannot pass")
        return "pass"
