"""Where pieces may go, what they attack, and what a move does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from feltwork.games.chess.board import Chessboard
from feltwork.games.chess.masks import BITS, between, squares_in
from feltwork.games.chess.moves import NULL, WHITE, Move, castled, span


class Movement(Chessboard):
    """The part of chess that knows how pieces move."""

    # Which moves are legal

    def is_legal(self, move: Move) -> bool:
        """Whether one of the `Candidates` may be played."""
        return self.can_go(move) and self.is_safe(move)

    def can_go(self, move: Move) -> bool:
        """Whether the way is clear, and the piece may land where it ends."""
        if move.castles:
            return (
                move.origin // 8 == 7 * self.side and self._has_right(move) and self._has_room_to_castle(move)
            )
        if BITS[move.target] & self._armies[self.side]:
            return False
        occupied = self.occupied
        if self._is_blocked(move.origin, move.target, occupied):
            return False
        if self.board.cells[move.origin] not in ("P", "p"):
            return True
        takes = BITS[self._victim_square(move)] & occupied != 0
        return takes == (move.origin % 8 != move.target % 8)

    def is_safe(self, move: Move) -> bool:
        """Whether a move keeps its king out of check, and in castling on its way there too."""
        side, gone = self.side, BITS[move.origin] | BITS[self._victim_square(move)]
        if move.castles:
            way = span(move.origin, castled(move)[0])
            return not any(self.is_attacked(square, 1 - side, gone) for square in way)
        king = self._king_square(side)
        if king is None:
            return True
        return not self.is_attacked(
            move.target if king == move.origin else king, 1 - side, gone, BITS[move.target]
        )

    def is_attacked(self, square: int, by_side: int, gone: int = 0, arrived: int = 0) -> bool:
        """The masks suppose that some squares have been cleared, and then some filled by the other side."""
        occupied, target = self.occupied & ~gone | arrived, BITS[square]
        for origin in squares_in(self._armies[by_side] & self._threats[square] & ~gone):
            if self._attacks[origin] & target and not self._is_blocked(origin, square, occupied):
                return True
        return False

    def _is_blocked(self, origin: int, target: int, occupied: int) -> bool:
        return between(origin, target) & occupied != 0 and not self._reach_from(origin).leaps & BITS[target]

    def in_check(self, side: int) -> bool:
        king = self._king_square(side)
        return king is not None and self.is_attacked(king, 1 - side)

    def _can_move(self) -> bool:
        for square in squares_in(self._armies[self.side]):
            if any(self.is_legal(move) for move in self._reach_from(square).moves):
                return True
        return any(self.is_legal(move) for move in self.castling)

    def _victim_square(self, move: Move) -> int:
        """Where the piece that a move takes would stand: on its target, but for en passant."""
        cells, passed = self.board.cells, self.en_passant
        if passed is None or move.target != passed.y * 8 + passed.x or move.origin % 8 == passed.x:
            return move.target
        beside = move.origin // 8 * 8 + passed.x
        are_pawns = (cells[move.origin], cells[beside]) in (("P", "p"), ("p", "P"))
        return beside if are_pawns and cells[move.target] is None else move.target

    def _has_right(self, move: Move) -> bool:
        """Whether the king and the rook of one of `castling` are in place."""
        king, rook = self.board.cells[move.origin], self.board.cells[move.target]
        return (king == "K" and rook == "R") if move.origin < 8 else (king == "k" and rook == "r")

    def _has_room_to_castle(self, move: Move) -> bool:
        king, rook = castled(move)
        way = span(min(move.origin, move.target, king, rook), max(move.origin, move.target, king, rook))
        return all(self.board.cells[square] is None or square in (move.origin, move.target) for square in way)

    # Moving

    def make(self, move: Move) -> None:
        """Move the pieces and pass the turn. Notation tries it on a copy of the board, to look for check."""
        self.clock += 1
        is_double_step = move != NULL and self._shift(move)
        self.move_number += self.side
        self.order.advance()
        self.en_passant = None
        if is_double_step:
            self._offer_en_passant((move.origin + move.target) // 2)

    def _shift(self, move: Move) -> bool:
        """Returns whether a pawn took a double step."""
        victim = self._victim_square(move)
        piece, taken = self.board.cells[move.origin], self.board.cells[victim]
        self.put(move.origin, None)
        if victim != move.target or move.castles:
            self.put(victim, None)
        if move.castles:
            king, rook = castled(move)
            self.put(king, piece)
            self.put(rook, taken)
        else:
            self.put(move.target, self._own(move.promotion) if move.promotion else piece)
        is_pawn = piece in ("P", "p")
        if is_pawn or (taken is not None and not move.castles):
            self.clock = 0
        if any(_disturbs(move, right) for right in self.castling):
            self.castling = [right for right in self.castling if not _disturbs(move, right)]
        return is_pawn and abs(move.target - move.origin) == 16

    def _offer_en_passant(self, square: int) -> None:
        """Note the square that a pawn has passed, but only if it can be taken, since repetition cares."""
        self.en_passant = self.board.points[square]
        # Those who attack a square stand where an enemy pawn on it would attack.
        for origin in squares_in(self._reach[ord("p" if self.side == WHITE else "P")][square].attacks):
            if self.board.cells[origin] == self._own("P") and self.is_legal(Move(origin, square)):
                return
        self.en_passant = None


def _disturbs(move: Move, right: Move) -> bool:
    return move.origin in (right.origin, right.target) or move.target in (right.origin, right.target)


@Sequence.register
@dataclass
class Candidates:
    """What the side to move could play on an empty board. A playout looks up only those that it draws."""

    game: Movement

    def __len__(self) -> int:
        return self.game._all_routes[self.game.side] + len(self.game.castling)

    def __getitem__(self, index: int) -> Move:
        routes = self.game._routes
        for square in squares_in(self.game._armies[self.game.side]):
            if index < routes[square]:
                return self.game._reach_from(square).moves[index]
            index -= routes[square]
        return self.game.castling[index]

    def __iter__(self) -> Iterator[Move]:
        for square in squares_in(self.game._armies[self.game.side]):
            yield from self.game._reach_from(square).moves
        yield from self.game.castling
