"""What the board allows, against brute force and against Pentobi."""

import random

import pytest

from feltwork import Point
from feltwork.errors import FeltworkError
from feltwork.games.blokus import Board, IllegalPlacement, MalformedMove, Move, Piece, UnknownColour

EDGES = ((0, 1), (1, 0), (0, -1), (-1, 0))
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def every_move(size):
    for piece in Piece:
        for orientation in range(len(piece.orientations)):
            for x in range(-1, size):
                for y in range(size + 1):
                    yield Move(piece, orientation, Point(x, y))


def brute_force(size, history, colour, starts):
    """The rulebook, on sets of squares."""
    own = {square for mover, move in history if mover == colour for square in move.squares()}
    used = {move.piece for mover, move in history if mover == colour}
    free = {(x, y) for x in range(size) for y in range(size)}
    free -= {square for _, move in history for square in move.squares()}
    free -= {(x + dx, y + dy) for x, y in own for dx, dy in EDGES}
    needed = {(x + dx, y + dy) for x, y in own for dx, dy in CORNERS} or starts
    covered = ((move, set(move.squares())) for move in every_move(size) if move.piece not in used)
    return {move for move, squares in covered if squares <= free and squares & needed}


@pytest.mark.parametrize(
    ("edition", "any_corner", "starts", "checked"),
    [
        ("duo", False, [{(4, 9)}, {(9, 4)}], (0, 1, 2, 7, 12, 19, 25)),
        ("classic", True, [{(0, 0), (0, 19), (19, 0), (19, 19)}] * 4, (0, 2, 21, 40, 55)),
    ],
)
def test_legal_moves_are_those_of_brute_force_each_once(edition, any_corner, starts, checked):
    luck, board, history = random.Random(1), Board.empty(edition, any_corner=any_corner), []
    for turn in range(max(checked) + 1):
        colour = turn % len(starts)
        moves = board.legal_moves(colour)
        if turn in checked:
            expected = brute_force(board.size, history, colour, starts[colour])
            assert len(moves) == len(expected)
            assert set(moves) == expected
            assert {
                move for move in every_move(board.size) if not board.why_illegal(colour, move)
            } == expected
            candidates = board._candidates(colour)
            assert [candidates[n].move for n in range(len(candidates)) if candidates[n].fits] == moves
        if moves:
            history.append((colour, luck.choice(moves)))
            board = board.place(*history[-1])


def test_every_count_and_score_is_pentobis(pentobi_games):
    assert pentobi_games
    for name, game in pentobi_games.items():
        board, labels = Board.empty(game["variant"]), list(game["points"])
        for number, move in enumerate(game["moves"], start=1):
            colour = labels.index(move["color"])
            assert len(board.legal_moves(colour)) == move["legal"], f"{name}, move {number}"
            board = board.place(colour, Move.parse(",".join(move["squares"])))
        assert {label: board.score(colour) for colour, label in enumerate(labels)} == game["points"], name
        assert not any(board.legal_moves(colour) for colour in range(len(labels))), name


@pytest.mark.parametrize(("last", "score"), [(Piece.I1, 89 + 15 + 5), (Piece.I2, 89 + 15)])
def test_placing_every_piece_earns_15_and_the_single_square_last_5_more(last, score):
    board = Board.empty()
    for piece in [*(piece for piece in reversed(Piece) if piece is not last), last]:
        assert board.score(0) == 89 - sum(left.size for left in board.unplayed(0))
        board = board.place(0, next(move for move in board.legal_moves(0) if move.piece is piece))
    assert board.score(0) == score
    assert board.legal_moves(0) == []
    assert len(board._candidates(0)) == 0


@pytest.mark.parametrize(
    ("colour", "text", "reason"),
    [
        (0, "c18,d18,d17", "played already"),
        (0, "I5 1 c3", "wholly on the board"),
        (1, "t20,u20", "wholly on the board"),
        (1, "b19", "overlap"),
        (1, "t1", "starting square"),
        (0, "c18,c19", "share an edge"),
        (0, "j10", "at a corner"),
    ],
)
def test_an_illegal_move_is_told_the_rule_that_it_breaks(colour, text, reason):
    board = Board.empty().place(0, Move.parse("a20,b20,b19"))
    with pytest.raises(IllegalPlacement, match=reason):
        board.place(colour, Move.parse(text))


def test_boards_are_values():
    empty, blue, yellow = Board.empty(), Move.parse("a20"), Move.parse("t20,t19")
    one, other = empty.place(0, blue).place(1, yellow), empty.place(1, yellow).place(0, blue)
    assert len({empty, Board.empty(), one, other}) == 2
    assert empty.colour_at((0, 19)) is None
    assert [one.colour_at(point) for point in ((0, 19), (19, 18), (-1, 19), (0, -1))] == [0, 1, None, None]


def test_a_board_shows_its_colours():
    board = Board.empty("duo").place(0, Move.parse("e10,f10")).place(1, Move.parse("j5"))
    grid = board.appearance()
    shown = {str(point): grid[point] for point in grid.points if grid[point]}
    assert shown == {"e10": "purple", "f10": "purple", "j5": "orange"}
    assert str(board).splitlines()[4] == ". . . . P P . . . . . . . ."


def test_an_unknown_edition_is_offered_the_nearest():
    with pytest.raises(FeltworkError, match="Did you mean 'classic'"):
        Board.empty("clasic")


@pytest.mark.parametrize("colour", ["blue", 4, -1, None])
def test_an_unknown_colour_is_refused_with_the_known_ones(colour):
    board = Board.empty()
    for query in (board.legal_moves, board.score, board.unplayed, lambda c: board.place(c, Move.parse("a1"))):
        with pytest.raises(UnknownColour, match="0 for blue, 1 for yellow, 2 for red, 3 for green"):
            query(colour)


def test_text_in_place_of_a_move_is_pointed_to_parse():
    with pytest.raises(MalformedMove, match=r"not 'a20'.*Move\.parse"):
        Board.empty().place(0, "a20")
