"""The variants in plain sight, where reference games say nothing, and variants combined."""

import pytest

import feltwork
from feltwork import FeltworkError, IllegalMove
from feltwork.games import CaptureGo, KeimaGo, ParallelGo, PhantomGo, PyramidGo, TetrisGo, ThueMorseGo


def rounds(match, *picks):
    for moves in picks:
        for seat, move in zip(match.next_to_play(), moves.split(), strict=True):
            match.play_move(seat, move)
    return match


def test_a_keima_needs_room_for_its_second_stone(play):
    with pytest.raises(IllegalMove, match="no second stone"):
        play("keima-go", "bb", size=3)


@pytest.mark.parametrize(("move", "why"), [("bb", "knight"), ("pass", "may not be a pass")])
def test_a_keima_must_be_finished(play, move, why):
    with pytest.raises(IllegalMove, match=why):
        play("keima-go", f"aa {move}", size=5)


def test_a_keima_wraps_round_a_torus(play):
    assert len(play("keima-go", "aa", shape="torus:7").legal_moves(0)) == 8


def test_a_captured_opening_stone_is_paired_again_when_it_is_replayed(play):
    # Black's aa is captured on the first board, and its twin at ee goes from the second.
    match = play("quantum-go", "aa ee cc ba cd ab", size=5)
    cells = match.view(None)["state"]["board"]["cells"]
    assert (cells[0], cells[24], cells[25], cells[49]) == ("", "white", "white", "")
    match = play("quantum-go", "aa ee ed pass de pass", size=5)
    assert match.view(None)["state"]["board"]["cells"][24:26] == ["", ""]
    match = play("quantum-go", "bb ee cc ba ce ab de bc da cb", size=5)
    for move in ("bb", "ee"):
        assert move not in match.legal_moves(0)


def test_quantum_go_opens_at_any_node_of_a_graph(play):
    cells = play("quantum-go", "60 5", shape="sunflower:2").view(None)["state"]["board"]["cells"]
    stones = {number: cell for number, cell in enumerate(cells) if cell}
    assert stones == {60: "black", 5: "white", 78 + 60: "white", 78 + 5: "black"}


def test_the_quantum_opening_allows_no_pass(play):
    assert "pass" not in play("quantum-go", "aa").legal_moves(1)


@pytest.mark.parametrize(
    ("collision", "board"), [("merge", ".+. ..."), ("pass", "... ..."), ("ko", ".#. ...")]
)
def test_stones_that_collide(play, seen, collision, board):
    match = rounds(play("parallel-go", shape="grid:3x2", collision=collision), "ba ba")
    assert seen(match) == board


def test_a_neutral_stone_stays_one_round_even_without_a_liberty(play, seen):
    match = rounds(play("parallel-go", size=3, collision="ko"), "ba ab", "aa aa")
    assert seen(match) == "#X. O.. ..."
    assert seen(rounds(match, "pass cc")) == ".X. O.. ..O"


def test_a_staged_stone_is_secret_and_can_be_replaced(play, seen):
    match, other = play("parallel-go", size=3), play("parallel-go", size=3)
    match.play_move(0, "aa")
    other.play_move(0, "cc")
    assert match.view(1) == other.view(1)
    match.play_move(0, "bb")
    match.play_move(1, "ab")
    assert seen(match) == "... OX. ..."


def test_players_who_time_out_are_out_and_the_last_one_left_wins(play):
    match = play("parallel-go", size=3, players=4)
    for seat, move in enumerate(["aa", "timeout", "timeout", "cc"]):
        match.play_move(seat, move)
    assert (match.round, match.next_to_play()) == (1, [0, 3])
    match.play_move(0, "resign")
    assert match.result.winners == [3]


def test_fractional_go_is_won_by_a_primary_colour(play):
    match = play("fractional-go", size=3)
    result = rounds(match, "bb pass pass pass pass pass", "pass " * 6).result
    assert (result.winners, result.scores) == ([0, 1, 2], [9, 9, 9, 0, 0, 0])


def test_kept_prisoners_score_in_rizoma(play):
    match = play("rizoma", "0:ba 0:aa 0:ab", size=3, komi=0)
    assert not any(move.startswith("0:") or move == "pass" for move in match.legal_moves(0))
    for seat, move in [(0, "keep_prisoners"), (1, "pass"), (0, "pass")]:
        match.play_move(seat, move)
    assert match.result.scores == [7 + 1, 0]


def test_a_pyramid_on_a_graph_is_highest_at_its_centre(play):
    # One point weighs 3, six weigh 2 and twelve weigh 1.
    assert play("pyramid-go", "0 pass pass", shape="hexagonal:3", komi=0).result.scores == [27, 0]


def test_one_colour_go_shows_whose_is_whose_at_the_end(play, seen):
    match = play("one-color-go", "aa bb", size=2)
    assert seen(match, 0) == "O. .O"
    match.play_move(0, "resign")
    assert seen(match, 0) == "X. .O"


@pytest.mark.parametrize(
    ("game", "options", "why"),
    [
        ("keima-go", {"shape": "sunflower:1"}, "grid"),
        ("drift-go", {"shape": "cube:3"}, "grid"),
        ("super-tic-tac-go", {"size": 13}, "nine"),
        ("pyramid-go", {"size": 3, "weights": [1, 2]}, "2 weights"),
        ("fractional-go", {"stones": ["black"]}, "2 to 30"),
        ("sequential-fractional-go", {"secondary": ["black"]}, "unlike"),
        ("rizoma", {"board_komi": [1]}, "board_komi"),
        ("quantum-go", {"handicap": 2}, "handicap"),
        ("parallel-go", {"ko": "simple"}, "simultaneous"),
    ],
)
def test_a_variant_refuses_what_it_cannot_be_played_with(game, options, why):
    with pytest.raises(FeltworkError, match=why):
        feltwork.start(game, **options)


class PhantomTetris(PhantomGo, TetrisGo):
    shape = "torus"


def test_phantom_tetris_on_a_torus_has_all_three_rules(play, seen):
    match = play(PhantomTetris, "da cc ea ac aa ce ba", size=5)
    assert match.view(0)["log"][-1]["text"] == "That fails: that would make a chain of four"
    assert seen(match, 0) == "X..XX ..... ..... ..... ....."
    assert not feltwork.check(PhantomTetris, games=30, size=4).warnings


def test_the_order_of_bases_makes_no_difference_to_variants_that_agree(play):
    bases = (CaptureGo, PyramidGo, ThueMorseGo, PhantomGo)
    for order in (bases, bases[::-1]):
        match = play(type("Mixed", order, {}), "aa ba aa ab", size=3)
        assert (match.result.winners, match.result.reason) == ([1], "first capture")


def test_variants_that_contradict_each_other_are_refused():
    with pytest.raises(FeltworkError, match=r"ThueMorseGo and KeimaGo .* hand_on"):
        type("Both", (ThueMorseGo, KeimaGo), {})
    with pytest.raises(FeltworkError, match="SimultaneousGo"):
        type("Both", (ParallelGo, KeimaGo), {})
    with pytest.raises(FeltworkError, match="SimultaneousGo"):
        type("Both", (KeimaGo, ParallelGo), {})
