"""`feltwork gtp go`."""

import pytest


def run(ask, script):
    """The last reply. The others must be successes."""
    *first, last = script.split("; ")
    for line in first:
        assert ask(line).startswith("="), line
    return ask(last)


def stones(ask):
    return ["".join(row.split()[1:]) for row in ask("showboard").splitlines()[2:]]


@pytest.mark.parametrize("opening", ["komi 2; boardsize 5", "boardsize 5; komi 2; clear_board"])
def test_size_and_komi_come_in_any_order(engine, opening):
    assert run(engine("go", size=3), f"{opening}; play black C3; final_score") == "= B+23"


def test_komi_may_change_during_a_game_and_outlasts_undo(engine):
    ask = engine("go", size=5)
    assert run(ask, "play b c3; play w a1; komi -1.5; undo; final_score") == "= B+26.5"
    assert run(ask, "play w pass; play b pass; komi 25; final_score") == "= 0"


@pytest.mark.parametrize("size", ["0", "26", "999999"])
def test_an_unacceptable_size_changes_nothing(engine, size):
    ask = engine("go", size=2)
    assert run(ask, f"play b a1; boardsize {size}") == "? unacceptable size"
    assert stones(ask) == ["..", "X."]


def test_columns_leave_out_i(engine):
    ask = engine("go", size=9)
    assert run(ask, "play b j9; play w i1").startswith("? invalid vertex")
    assert stones(ask)[0] == "........X"


def test_moves_out_of_turn_capture_and_keep_the_ko(engine):
    ask = engine("go", size=4)
    run(ask, "play b b4; play b a3; play b b2; play w c4; play w c2; play w d3; play w b3; play b c3")
    assert stones(ask) == [".XO.", "X.XO", ".XO.", "...."]
    assert run(ask, "undo; play b c3; play w b3") == "? illegal move"
    assert "ko" in ask.notes[-1]


def test_play_goes_on_after_two_passes(engine):
    ask = engine("go", size=3)
    assert run(ask, "play b pass; play w PASS; play b pass; play b b2; play w a1; final_score") == "= W+6.5"
    assert run(ask, "undo; undo; undo; undo; undo; undo") == "? cannot undo"


def test_a_variant_that_is_won_stays_won(engine):
    ask = engine("capture-go", size=3, komi=20)
    assert run(ask, "play w a1; play b a2; play b b1; final_score") == "= B+"
    assert (ask("genmove w"), ask("play w c3"), ask("play w pass")) == ("= pass", "? illegal move", "=")


def test_only_genmove_plays_its_move(engine):
    ask = engine("go", size=5)
    move = ask("reg_genmove w")
    assert ask("final_status_list alive") == "="
    assert ask("kgs-genmove_cleanup w") == move == ask("final_status_list alive")
    assert "O" in "".join(stones(ask))
    assert ask("final_status_list dead") == "="


def test_handicaps(engine):
    ask = engine("go", size=9)
    assert ask("fixed_handicap 10") == ask("place_free_handicap 1") == "? invalid number of stones"
    assert ask("set_free_handicap a1 A1") == ask("set_free_handicap a1 pass") == "? bad vertex list"
    assert ask("fixed_handicap 3") == "= C3 G7 C7"
    assert ask("set_free_handicap a1 b1") == "? board not empty"
    assert ask("undo") == "? cannot undo"
    assert run(ask, "clear_board; set_free_handicap a1 b1; final_status_list alive") == "= A1 B1"
    assert len(set(run(ask, "clear_board; place_free_handicap 80").split()[1:])) == 80


def test_loading_a_record_up_to_a_move(engine, tmp_path):
    ask, path = engine("go", size=9), tmp_path / "game.sgf"
    path.write_text("(;GM[1]SZ[3]KM[1]AB[aa]RE[B+R];W[bb];B[cc];AW[ac];W[ba])")
    assert run(ask, f"loadsgf {path}; undo; undo; final_status_list alive") == "= A3 B2"
    assert run(ask, "play b c3; final_status_list alive") == "= A3 C3 B2"
    assert ask(f"loadsgf {path} 2") == "= b"
    assert run(ask, "play b c3; final_score") == "= 0"
    path.write_text("(;GM[1]SZ[5];B[aa];W[aa])")
    assert ask(f"loadsgf {path}").startswith("? cannot load file\n")
    assert ask(f"loadsgf {tmp_path}").startswith("? cannot load file\n")
    assert stones(ask) == ["X.X", ".O.", "..."]
