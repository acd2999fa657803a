"""A tournament's folder: records, resuming and the page."""

import dataclasses
import json
import shlex
import sys
from pathlib import Path

import pytest

from feltwork import Interrupted
from feltwork.errors import FeltworkError
from feltwork.formats.records import open_record
from feltwork.playtest.lab import Lab, Stopped
from feltwork.tournaments import tournament
from feltwork.tournaments.page import render

BOTS = "lift:5,random,lift:4"


def scores_in_records(rules, name):
    for path in sorted(Path("out/records").iterdir()):
        bots, result = json.loads(path.read_text())["bots"], open_record(path, rules)[0].result
        yield from (result.scores[seat] for seat, bot in enumerate(bots) if bot == name)


def test_records_are_the_games_that_were_counted_even_if_asked_for_later(play, rules):
    play("random,random,lift:4", 12, out="out", keep_records=5)
    assert len(list(Path("out/records").iterdir())) == 5
    result = play("random,random,lift:4", 12, out="out", keep_records=12)
    assert sum(scores_in_records(rules, "lift:4")) / 8 == pytest.approx(result.bots[2].mean_score)
    assert sum(scores_in_records(rules, "random")) == pytest.approx(
        8 * sum(b.mean_score for b in result.bots[:2])
    )


def test_every_game_of_a_timed_bot_is_recorded_as_it_was_played(play, rules):
    result = play("mcts:0.001s,random", 4, out="out", keep_records=0)
    assert sum(scores_in_records(rules, "mcts:0.001s")) / 4 == pytest.approx(result.bots[0].mean_score)


def test_an_engine_that_dies_forfeits_its_games_and_they_are_kept(play):
    bots = ["gtp:" + shlex.join([sys.executable, "-IS", "-c", "pass"]), "random"]
    result = tournament("go", bots, 2, options={"size": 5}, seed=1, jobs=1, out="out", keep_records=0)
    assert (result.bots[0].score, result.bots[0].forfeits, result.bots[1].forfeits) == (0, {"crash": 2}, {})
    assert open_record(Path("out/records/000001.json"))[0].result.winners == [0]
    assert tournament("go", bots, options={"size": 5}, games=2, out="out").bots == result.bots


def test_moves_are_timed_in_games_with_an_engine(play):
    passer = "import sys\nfor line in sys.stdin: print('= pass' if 'genmove' in line else '=', end='\\n\\n')"
    bots = ["gtp:" + shlex.join([sys.executable, "-uIS", "-c", passer]), "random"]
    result = tournament("go", bots, 1, options={"size": 5}, seed=1, jobs=1)
    assert [bot.seconds_per_move > 0 for bot in result.bots] == [True, True]


def test_a_longer_tournament_goes_on_from_a_shorter_and_keeps_its_seed(play):
    play(BOTS, 7, out="out", keep_records=0)
    longer = play(BOTS, 30, out="out", seed=None, keep_records=0)
    assert longer.bots == play(BOTS, 30).bots
    assert json.loads(Path("out/results.json").read_text()) == longer.as_json()
    assert play(BOTS, 30, out="out", keep_records=0).executor is None


def test_ctrl_c_gives_the_whole_sets_so_far_and_the_rest_can_follow(play, monkeypatch):
    runs, run = [], Lab.run

    def stopping(lab, plan, games):
        runs.append(games)
        if len(runs) == 7:
            raise Stopped(run(lab, plan, 2))
        return run(lab, plan, games)

    monkeypatch.setattr(Lab, "run", stopping)
    with pytest.raises(Interrupted) as stop:
        play(BOTS, 30, out="out", keep_records=0)
    assert stop.value.partial.bots == play(BOTS, 6).bots
    assert play(BOTS, 30, out="out", keep_records=0).bots == play(BOTS, 30).bots


def test_a_line_cut_short_is_played_again_and_a_damaged_one_is_refused(play):
    whole, log = play(BOTS, 12, out="out", keep_records=0), Path("out/games.log")
    log.write_bytes(log.read_bytes()[:-20])
    assert play(BOTS, 12, out="out", keep_records=0).bots == whole.bots
    log.write_bytes(log.read_bytes().replace(b"[1,0,", b"[1,9,"))
    with pytest.raises(FeltworkError, match="damaged at line 2"):
        play(BOTS, 12, out="out")


def test_a_folder_of_something_else_is_left_alone(play):
    Path("notes.txt").write_text("mine")
    with pytest.raises(FeltworkError, match=r"other files, such as notes\.txt"):
        play(BOTS, 2, out=".")
    assert [path.name for path in Path().iterdir()] == ["notes.txt"]
    play(BOTS, 2, out="out", keep_records=0)
    with pytest.raises(FeltworkError, match="the option faces: 6 there, 4 here"):
        play(BOTS, 2, out="out", faces=4)


def test_names_stay_text_on_the_page(play):
    result = play(BOTS, 6)
    renamed = [dataclasses.replace(result.bots[0], name="<i>$x$</i>"), *result.bots[1:]]
    page = render(dataclasses.replace(result, bots=renamed), None)
    assert "&lt;i&gt;$x$&lt;/i&gt;" in page
    assert "<i>" not in page
    assert "Cross table" in page
