"""Reading and writing .blksgf."""

import random

import pytest

import feltwork
from feltwork import RecordError
from feltwork.games.blokus import Board, Move
from feltwork.games.blokus.records import Blksgf


def read(data, variation=1):
    transcript = Blksgf().read(data, 1, variation)
    return transcript.options, [move.text for move in transcript.moves]


def write(options, moves):
    match = feltwork.start("blokus", **options)
    for move in moves:
        match.play_move(match.next_to_play()[0], move)
    return Blksgf().write(match)


@pytest.mark.parametrize("name", ["classic-1", "classic-2", "duo-101", "duo-102"])
def test_pentobis_files_are_read_and_written_back_as_they_were(pentobi_folder, pentobi_games, name):
    data, game = (pentobi_folder / f"{name}.blksgf").read_bytes(), pentobi_games[name]
    options, moves = read(data)
    assert options == {"edition": game["variant"]}
    assert [set(move.split(",")) for move in moves] == [set(move["squares"]) for move in game["moves"]]
    assert write(options, moves).split() == data.decode().split()


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"edition": "classic"}, "Blokus"),
        ({"edition": "duo", "any_corner": True}, "Blokus Duo"),
        ({"edition": "two-player"}, "Blokus Two-Player"),
        ({"edition": "three-player"}, "Blokus Three-Player"),
    ],
)
def test_a_whole_game_survives_writing_and_reading(options, title):
    luck, board, moves = random.Random(2), Board.empty(**options), []
    for colour in list(range(len(board._territories))) * 21:
        if legal := board.legal_moves(colour):
            moves.append(str(luck.choice(legal)))
            board = board.place(colour, Move.parse(moves[-1]))
    text = write(options, moves)
    assert f"GM[{title}]" in text
    assert read(text.encode()) == (options, moves)


def test_comments_are_passed_over_and_a_variation_can_be_chosen():
    data = b"\xef\xbb\xbf(;GM[Blokus]P1[Ann]C[1[a1\\] \xff;2]"
    data += b";1[a20](;2[t20]C[good](;3[t1])(;3[s1,t1]))(;2[t19,t20]))"
    assert read(data)[1] == ["a20", "t20", "t1"]
    assert read(data, variation=3)[1] == ["a20", "t20,t19"]


def test_colours_may_be_spelt_out_and_squares_listed_apart():
    assert read(b"(;GM[Blokus];BLUE[a19][A20];YELLOW[t20])")[1] == ["a20,a19", "t20"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "holds no game"),
        (b"(;GM[Blokus];1[a20", "line 1, .* no closing"),
        (b"(;GM[Blokus Trigon])", "'Blokus Trigon', which is none of"),
        (b"(;GM[Blokus]A1[a20])", "node 1: pieces are set up"),
        (b"(;GM[Blokus];1[a20];3[t1])", r"move 2 \('t1'\): it is yellow's turn"),
        (b"(;GM[Blokus];1[a20];2[t19])", r"move 2 \('t19'\): .* starting square"),
        (b"(;GM[Blokus];1[a20,c20])", "move 1 .* joined by their edges"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(data, reason):
    with pytest.raises(RecordError, match=reason):
        read(data)


def test_a_move_after_the_end_is_refused(pentobi_folder):
    data = (pentobi_folder / "duo-101.blksgf").read_bytes().replace(b")", b";B[a1])")
    with pytest.raises(RecordError, match=r"move 32 .* already over"):
        read(data)
