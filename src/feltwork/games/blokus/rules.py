"""The game: who plays which colour, in what order, and when it ends."""

from feltwork import Game, Look, Player, Point, TurnOrder, option
from feltwork.games.blokus.board import Board
from feltwork.games.blokus.candidates import Candidate
from feltwork.games.blokus.editions import SHARED, EditionName, edition_named
from feltwork.games.blokus.moves import Move
from feltwork.games.blokus.pieces import OUTLINES, Piece


class Colour(Player):
    pieces: list[Piece]
    """Those still to be played."""
    shared: bool = False
    """Whether the seats take turns to play it. It then scores for nobody."""
    blocked: bool = False


class Blokus(Game):
    """Place pieces that touch your own only at the corners. Whoever covers the most squares wins."""

    edition: EditionName = option("classic", help="The board, and who plays which colours.")
    any_corner: bool = option(False, help="Let each colour start on any free starting square.")

    colours: TurnOrder[Colour]
    board: Board

    def setup(self) -> None:
        edition = edition_named(self.edition)
        self.colours = TurnOrder(
            Colour(name.title(), colour=name, shared=seat == SHARED, seat=0 if seat == SHARED else seat)
            for name, seat in zip(edition.colours, edition.seats, strict=True)
        )
        self.board = Board.empty(self.edition, any_corner=self.any_corner)
        for colour in self.colours:
            colour.pieces = list(Piece)

    def turn(self) -> None:
        colour = self.colours.current
        candidates = self.board._candidates(colour.index)
        choice = self.choose_if_able(colour, candidates, "Place a piece", legal=lambda choice: choice.fits)
        if choice is None:
            colour.blocked = True
            self.log(f"{colour} has no move left")
        else:
            self.place(colour, choice.move)
        if all(other.blocked for other in self.colours):
            self.end_by_score("no colour can move")
        self.colours.advance()
        while self.colours.current.blocked:
            self.colours.advance()

    def place(self, colour: Colour, move: Move) -> None:
        self.board = self.board.place(colour.index, move)
        colour.pieces.remove(move.piece)
        if colour.shared:
            colour.seat = (colour.seat + 1) % (len(self.colours) - 1)
        else:
            colour.score = self.board.score(colour.index)

    def move_text(self, player: Colour, option: Candidate | Move) -> str:
        # The default would look through each of hundreds of placements for a face-down card.
        return str(option)

    def read_move(self, player: Colour, text: str) -> str:
        move = Move.parse(text)
        if reason := self.board.why_illegal(player.index, move):
            raise ValueError(reason)
        return str(move)

    def dress(self, look: Look) -> None:
        look.board(self.board, "squares", shape="tile")
        look.hide("colours", "pieces", "shared", "blocked")
        look.piece("+", "ring", "grey", name="starting square")
        for colour in self.colours:
            look.piece(colour.colour[0], "ring", colour.colour, name=f"{colour}'s starting square")
            look.tray(colour, self.board, {piece.name: OUTLINES[piece.value] for piece in colour.pieces})

    def gesture(self, player: Colour, option: Candidate) -> list[Point]:
        return option.squares()

    def possible_moves(self) -> list[Move]:
        """Every placement that lies on the board: the actions of a learning environment."""
        sides = range(self.board.size)
        turned = [(piece, orientation) for piece in Piece for orientation in range(len(piece.orientations))]
        moves = (Move(*shape, Point(x, y)) for shape in turned for y in sides for x in sides)
        return [move for move in moves if all(x in sides and y in sides for x, y in move.squares())]
