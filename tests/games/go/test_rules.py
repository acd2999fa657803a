"""Go itself: what is legal and why not, its options, and the count."""

import pytest

import feltwork
from feltwork import FeltworkError, IllegalMove
from feltwork.games import Go

KO = ".XO. X.XO .XO. ...."


def test_one_stone_each_leaves_white_the_komi(play):
    result = play("go", "cb cc pass pass", size=5).result
    assert (result.winners, result.scores, result.reason) == ([1], [1, 7.5], "by the count, W+6.5")


def test_equal_counts_draw(play):
    result = play("go", "cb cc pass pass", size=5, komi=0).result
    assert (result.winners, result.tied) == ([], True)


def test_pass_and_resign_are_never_the_points_pa_and_re(play, seen):
    match = play("go", "pass pa re")
    assert seen(match).replace(".", "").split() == ["O", "X"]
    match.play_move(1, "resign")
    assert (match.result.winners, match.result.reason) == ([0], "resignation")
    assert seen(match).replace(".", "").split() == ["O", "X"]


@pytest.mark.parametrize("spelling", ["dp", "DP", " dp ", "D4", "d4", "288"])
def test_a_point_may_be_given_as_the_board_labels_it(play, spelling):
    match = play("go")
    match.play_move(0, spelling)
    assert match.moves[0].text == "dp"


def test_letter_case_tells_points_apart_on_a_large_board(play):
    match = play("go", "aA aa", size=52)
    with pytest.raises(IllegalMove, match="occupied"):
        match.play_move(0, "aA")
    assert "Aa" in match.legal_moves(0)


@pytest.mark.parametrize(
    ("seat", "move", "why"),
    [(0, "ba", "occupied"), (0, "cb", "ko"), (0, "da", "suicide"), (1, "dd", "turn"), (0, "ee", "aa to dd")],
)
def test_an_illegal_move_says_why_and_changes_nothing(play, seat, move, why):
    match = play("go", "ad bb", rows=KO)
    before = match.position
    with pytest.raises(IllegalMove, match=why):
        match.play_move(seat, move)
    assert match.position is before
    assert match.next_to_play() == [0]


@pytest.mark.parametrize(
    ("ko", "at_once", "after_passes"),
    [
        ("situational", False, True),
        ("positional", False, False),
        ("simple", False, True),
        ("none", True, True),
    ],
)
def test_each_ko_rule_bars_its_own_repetitions(play, ko, at_once, after_passes):
    assert ("cb" in play("go", "ad bb", rows=KO, ko=ko).legal_moves(0)) == at_once
    # White's stone makes the position that Black's capture would bring back.
    match = play("go", "dd pass bb", rows=KO, to_play=1, ko=ko)
    assert ("cb" in match.legal_moves(0)) == (after_passes and ko != "simple")


def test_superko_bars_a_cycle_that_simple_ko_lets_by(play):
    # White gives two stones, Black takes them, and White would take one back.
    rows, moves = ".O.OO XXOO. .....", "ec pass aa ca"
    assert "ba" in play("go", moves, rows=rows, to_play=1, ko="simple").legal_moves(1)
    assert "ba" not in play("go", moves, rows=rows, to_play=1).legal_moves(1)


def test_suicide_is_an_option_that_gives_up_the_chain(play, seen):
    match = play("go", "aa", rows=".XO OO. ...", suicide=True, scoring="territory")
    assert seen(match) == "..O OO. ..."
    assert match.view(None)["players"][1]["fields"]["prisoners"] == 2


def test_territory_scoring_counts_prisoners_and_not_stones(play):
    rows = "O.X.O. X.XXOO ..X.O."
    assert play("go", "ba pass pass", rows=rows, komi=0).result.scores == [10, 6]
    assert play("go", "ba pass pass", rows=rows, komi=0, scoring="territory").result.scores == [5, 2]


@pytest.mark.parametrize(
    ("size", "stones", "labels"),
    [(19, 2, "dp pd"), (19, 3, "dp pd dd"), (19, 7, "dp pd dd pp dj pj jj"), (9, 5, "cg gc cc gg ee")],
)
def test_a_handicap_goes_on_the_star_points_and_white_moves_first(play, size, stones, labels):
    match = play("go", size=size, handicap=stones)
    everywhere = set(play("go", size=size).legal_moves(0))
    assert everywhere - set(match.legal_moves(1)) == set(labels.split())


def test_a_handicap_without_star_points_is_placed_freely(play):
    match = play("go", "0 5 9 12 3", shape="hexagonal:3", handicap=3)
    assert [move.seat for move in match.moves] == [0, 0, 0, 1, 0]


def test_an_edit_sets_stones_changes_the_turn_and_keeps_the_game_going(play, seen):
    edits = [{"move": 1, "to_play": 0}, {"move": 4, "white": ["cc"], "empty": ["aa"]}]
    match = play("go", "aa ba pass pass", size=3, edits=edits)
    assert (seen(match), match.result) == (".X. ... ..O", None)
    assert [move.seat for move in match.moves] == [0, 0, 1, 0]


def test_agreed_dead_stones_come_off_before_the_count(play):
    result = play("go", "pass pass aa pass yes", rows="O.X.O ..XOO ..XO.", komi=0, agree_dead=True).result
    assert result.scores == [9, 5]


def test_a_chain_that_is_named_again_lives(play):
    result = play(
        "go", "pass pass ca aa ca pass yes", rows="O.X.O ..XOO ..XO.", komi=0, agree_dead=True
    ).result
    assert result.scores == [9, 5]


def test_after_a_dispute_play_goes_on_and_the_next_two_passes_end_it(play):
    match = play("go", "pass pass aa pass no", rows="O.X.O ..XOO ..XO.", komi=0, agree_dead=True)
    assert "ba" in match.legal_moves(0)
    match.play_move(0, "pass")
    match.play_move(1, "pass")
    assert match.result.scores == [3, 6]


def test_a_move_limit_counts_the_board_as_it_stands(play):
    assert play("go", "bb", size=3, move_limit=1, komi=0).result.scores == [9, 0]


def test_three_colours_take_turns_and_all_must_pass(play):
    class ThreeColours(Go):
        colours = ("black", "white", "red")

    match = play(ThreeColours, "aa ba ab pass pass", size=3, komi=0)
    assert match.result is None
    match.play_move(2, "pass")
    assert match.result.scores == [0, 1, 1]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"shape": "sierpinski", "size": 10}, "10,000 points"),
        ({"size": 53}, "52"),
        ({"size": 3, "handicap": 9}, "fill the board"),
        ({"size": 3, "edits": [{"black": ["zz"]}]}, "'zz'"),
        ({"edits": [{"to_play": 2}]}, "from 0 to 1"),
        ({"ko": "super"}, "situational"),
    ],
)
def test_options_that_cannot_be_played_are_refused(options, why):
    with pytest.raises(FeltworkError, match=why):
        feltwork.start("go", **options)
