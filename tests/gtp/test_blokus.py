"""`feltwork gtp blokus`."""

import random

import feltwork
from feltwork.bots.gtp.dialects import dialect_for


def test_editions_have_their_own_colours_and_scores(engine):
    ask = engine("blokus")
    assert len(ask("all_legal 1").splitlines()) == 58
    assert [ask("play 1 B20,a20"), ask("final_score")] == ["=", "= 2 0 0 0"]
    assert ask("play b a1").startswith("? syntax error")
    assert [ask("set_game Blokus Duo"), ask("play B e10"), ask("final_score")] == ["=", "=", "= B+1"]
    assert ask("set_game Nexos").startswith("? invalid argument")


def test_moves_out_of_turn_and_undo(engine):
    ask = engine("blokus", edition="two-player")
    assert [ask("play 4 a1"), ask("play 4 b2,c2"), ask("final_score")] == ["=", "=", "= W+3"]
    assert ask("play 4 d2,e2,f2") == ask("play 1 pass") == "? illegal move"
    assert "t1" in ask("genmove 3").replace(" ", ",").split(",")
    assert [ask("undo"), ask("undo"), ask("final_score")] == ["=", "=", "= W+1"]


def test_a_blocked_colour_passes(engine):
    ask = engine("blokus", edition="duo")
    for colour in "bw":
        while ask(f"genmove {colour}") != "= pass":
            pass
        assert ask(f"all_legal {colour}") == ask(f"play {colour} pass") == "="


def test_loading_a_record_changes_the_edition(engine, tmp_path):
    ask, path = engine("blokus"), tmp_path / "game.blksgf"
    path.write_text("(;GM[Blokus Duo];B[e10];W[j5,j4])")
    assert [ask(f"loadsgf {path}"), ask("final_score")] == ["= b", "= W+1"]


def test_any_position_can_be_set_up_from_its_squares(engine):
    match, chance, ask = feltwork.start("blokus", edition="duo"), random.Random(1), engine("blokus")
    for _ in range(12):
        (seat,) = match.next_to_play()
        match.play_move(seat, chance.choice(match.legal_moves(seat)))
    assert {ask(line) for line in dialect_for(match).set_up(match.position)} == {"="}
    assert sorted(ask("all_legal b").split()[1:]) == sorted(match.legal_moves(0))
