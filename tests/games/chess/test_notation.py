"""Moves are read as people type them, and a wrong one says why."""

import pytest

import feltwork
from feltwork.conformance.texts import _clashes
from feltwork.games.chess import MoveError, to_san, to_uci
from feltwork.games.chess960 import Chess960

BUSY = "r3k2r/1P6/8/3pP3/8/2N3N1/8/R3K2R w KQkq d6 0 1"


@pytest.mark.parametrize(
    ("san", "uci", "spellings"),
    [
        ("O-O", "e1g1", "0-0 o-o OO O-O+ e1h1 Kg1 Ke1-g1 Kxh1 O\N{EN DASH}O"),
        ("O-O-O", "e1c1", "0-0-0 ooo e1a1"),
        ("b8=Q+", "b7b8q", "b8Q b8q b8=Q b8(Q) b8/Q# b7-b8=Q"),
        ("bxa8=N", "b7a8n", "ba8N b7xa8=n b:a8N"),
        ("exd6", "e5d6", "ed6 exd6e.p. xd6 Pe5xd6 EXD6"),
        ("Nce4", "c3e4", "Nc3e4 Nc3-e4 Ncxe4!? nce4 C3E4 ♘ce4"),
        ("Nxd5", "c3d5", "Nd5 N3d5 Nxd5?? ND5"),
    ],
)
def test_a_move_has_many_spellings(san, uci, spellings):
    assert {to_san(BUSY, text) for text in [san, uci, *spellings.split()]} == {san}
    assert to_uci(BUSY, san) == uci


def test_chess960_writes_castling_as_taking_the_rook():
    assert to_uci(BUSY, "O-O", Chess960) == "e1h1"


def test_san_names_as_little_of_the_origin_as_will_do():
    fen = "1k6/8/8/8/4Q2Q/8/8/K6Q w"
    assert [to_san(fen, move) for move in ("e4e1", "h1e1", "h4e1")] == ["Qee1", "Q1e1", "Qh4e1"]


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        (BUSY, "knight to f3", "cannot be read"),
        (BUSY, "e9", "cannot be read"),
        (BUSY, "Sf3", "no piece S"),
        (BUSY, "Ne4", "ambiguous, and could be Nce4 or Nge4"),
        (BUSY, "a2a3", "no piece on a2"),
        (BUSY, "d5d4", "pawn on d5 is not White's"),
        (BUSY, "Bc3e5", "on c3 is a knight"),
        (BUSY, "Qd1", "White has no queen"),
        (BUSY, "d6", "no pawn on file d"),
        (BUSY, "Nf3", "no knight of White's can go to f3"),
        (BUSY, "a1e1", "own king is on e1"),
        (BUSY, "b8", "promotion needs a piece"),
        (BUSY, "b8=K", "one of Q, R, B, N, not K"),
        (BUSY, "e6=Q", "only a pawn that reaches the last rank"),
        ("4r1k1/8/8/8/8/8/4N3/4K2R w K", "Nc3", "puts the king in check"),
        ("4r1k1/8/8/8/8/8/8/4K2R w K", "Rh2", "leaves the king in check"),
        ("4r1k1/8/8/8/8/8/8/4K2R w K", "O-O", "out of check"),
        ("5rk1/8/8/8/8/8/8/4K2R w K", "e1g1", "through check, on f1"),
        ("k5r1/8/8/8/8/8/8/4K2R w K", "O-O", "puts the king in check"),
        ("k7/8/8/8/8/8/8/4KB1R w K", "O-O", "in the way"),
        ("k7/8/8/8/8/8/8/4K2R w -", "e1g1", "no right to castle kingside"),
        ("7k/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "cannot go to d6"),
    ],
)
def test_a_wrong_move_says_why(fen, move, reason):
    with pytest.raises(MoveError, match=reason):
        to_san(fen, move)


def test_a_match_keeps_san_and_refuses_with_the_reason(play):
    match = play("e2e4 e7-e5 Qh5!?")
    assert [move.text for move in match.moves] == ["e4", "e5", "Qh5"]
    for move, reason in (("f6", "'f6' is not legal: it puts the king in check"), ("--", "null_moves")):
        with pytest.raises(feltwork.IllegalMove, match=reason):
            match.play_move(1, move)


def test_case_tells_a_bishop_from_a_pawn_and_the_check_allows_it():
    fen = "7k/8/8/8/8/2n5/1P6/K3B3 w - - 99"
    assert [to_uci(fen, move) for move in ("bxc3", "Bxc3")] == ["b2c3", "e1c3"]
    [prompt] = feltwork.start("chess", fen=fen).position._halt.prompts
    assert not list(_clashes(prompt))
