"""Blokus over the Go Text Protocol, as Pentobi speaks it."""

from __future__ import annotations

from feltwork import GtpDialect, Match, Position
from feltwork.games.blokus.board import EDGES, Board
from feltwork.games.blokus.editions import EDITIONS, edition_named
from feltwork.games.blokus.moves import Move
from feltwork.games.blokus.rules import Blokus
from feltwork.games.blokus.territory import Territory


class BlokusDialect(GtpDialect):
    game = Blokus

    def colour(self, position: Position) -> str:
        return self._labels()[position.inspect(lambda game: int(game.colours.current.index))]

    def _labels(self) -> str:
        return "bw" if len(edition_named(self.options["edition"]).colours) == 2 else "1234"

    def read_colour(self, text: str) -> str:
        labels = self._labels()
        others = ("black", "white") if labels == "bw" else ("", "", "", "")
        for number, name in enumerate(edition_named(self.options["edition"]).colours):
            if text.lower() in (labels[number], str(number + 1), name, others[number]):
                return labels[number]
        raise ValueError(f"syntax error: {text[:40]!r} is not a colour. They are: {', '.join(labels)}")

    def read_move(self, position: Position, text: str) -> str:
        return "pass" if text.lower() == "pass" else str(Move.parse(text))

    def set_up(self, position: Position) -> list[str]:
        title, labels = edition_named(self.options["edition"]).title, self._labels()
        plays = [f"play {labels[colour]} {move}" for colour, move in _placements(_board(position))]
        return [f"set_game {title}", "clear_board", *plays]

    def turned_to(self, colour: str) -> Match | None:
        if match := super().turned_to(colour):
            return match
        mover = self._labels().index(colour)
        if self.match.result is not None or not _board(self.match.position).legal_moves(mover):
            return None

        def turn(game: Blokus) -> None:
            game.colours.current = game.colours[mover]

        return self.altered(turn)

    def load(self, match: Match) -> None:
        self.match, self.options = match, match.options

    def gtp_set_game(self, *title: str) -> None:
        for edition in EDITIONS:
            if " ".join(title).casefold() in (edition.title.casefold(), edition.name):
                return self.clear(edition=edition.name)
        raise ValueError(f"invalid argument: the games are {', '.join(each.title for each in EDITIONS)}")

    def gtp_all_legal(self, colour: str) -> str:
        index = self._labels().index(self.read_colour(colour))
        return "\n".join(map(str, _board(self.match.position).legal_moves(index)))

    def gtp_showboard(self) -> str:
        rows = str(_board(self.match.position)).splitlines()
        letters = " ".join(chr(ord("a") + column) for column in range(len(rows)))
        return "\n".join(["", f"   {letters}", *(f"{len(rows) - n:2} {row}" for n, row in enumerate(rows))])

    def gtp_final_score(self) -> str:
        scores = self.match.position.scores
        if len(scores) != 2:
            return " ".join(f"{score:g}" for score in scores)
        first, second = scores
        return "0" if first == second else f"{'B' if first > second else 'W'}+{abs(first - second):g}"


def _board(position: Position) -> Board:
    board: Board = position.inspect(lambda game: game.board)
    return board


def _placements(board: Board) -> list[tuple[int, Move]]:
    """Moves that build a board, each legal when it comes. The colours take turns while they can."""
    waiting = [_pieces(board, colour) for colour in range(len(board._territories))]
    bare = (Territory(each.name, each.starts, (0,) * board.size) for each in board._territories)
    built, count = Board(board.size, tuple(bare)), -1
    placed: list[tuple[int, Move]] = []
    while count < len(placed):
        count = len(placed)
        for colour, moves in enumerate(waiting):
            if move := next((move for move in moves if not built.why_illegal(colour, move)), None):
                built = built.place(colour, move)
                moves.remove(move)
                placed.append((colour, move))
    return placed


def _pieces(board: Board, colour: int) -> list[Move]:
    """Those of one colour share no edge, so its squares tell them apart."""
    covers, sides = board._territories[colour].covers, range(board.size)
    left, moves = {(x, y) for x in sides for y in sides if covers(x, y)}, []
    while left:
        squares = [min(left)]
        for x, y in squares:
            left.discard((x, y))
            squares += [
                near for dx, dy in EDGES if (near := (x + dx, y + dy)) in left and near not in squares
            ]
        moves.append(Move.covering(squares))
    return moves
