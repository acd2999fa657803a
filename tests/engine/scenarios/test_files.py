"""Scenario files, and playing from them in bulk and on the command line."""

import re
from pathlib import Path

import pytest

import feltwork
from feltwork import FeltworkError
from feltwork.bots.runner import Runner
from feltwork.engine.scenarios.document import LARGEST
from feltwork.playtest import playtest

HEAD = 'version = 1\ngame = "kuhn-poker"\n'
KING = HEAD + '[players.0]\nhand = ["King"]\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("king.toml").write_text(KING)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (KING.replace('"King"', "King").encode(), "bad.toml is not valid TOML.*line 4"),
        (KING.replace("version", "verison").encode(), "needs the line version = 1.*'verison'"),
        (KING.encode("utf-16"), "line 1: this is not UTF-8"),
        (f"{HEAD}turn = 2024-01-01".encode(), "at turn: a scenario cannot hold a date"),
        (f"{HEAD}turn = {'[' * 5000}{']' * 5000}".encode(), "nested at most 60 deep"),
        (f"{HEAD}{'a.' * 500_000}a = 1".encode(), "nested at most 60 deep"),
        (b"#" * (LARGEST + 1), "at most 4 MiB"),
    ],
    ids=["syntax", "version", "encoding", "date", "lists", "keys", "size"],
)
def test_a_bad_file_is_refused(contents, message):
    Path("bad.toml").write_bytes(contents)
    with pytest.raises(FeltworkError, match=message):
        feltwork.start("kuhn-poker", scenario="bad.toml")


def test_a_missing_file_suggests_its_neighbour():
    with pytest.raises(FeltworkError, match=re.escape("Did you mean 'king.toml'")):
        feltwork.start("kuhn-poker", scenario="kign.toml")


def test_a_file_from_windows_is_read():
    Path("windows.toml").write_bytes(KING.replace("\n", "\r\n").encode("utf-8-sig"))
    hand = feltwork.start("kuhn-poker", scenario="windows.toml").view(0)["players"][0]["fields"]["hand"]
    assert hand["cards"][0]["name"] == "King"


def on_both_executors(game, games, **settings):
    native = playtest(game, games, seed=1, executor="native", jobs=2, **settings)
    interpreted = playtest(game, games, seed=1, executor="interpreter", jobs=1, **settings)
    assert (native.note, native.crash) == (None, None)
    assert (native.seats, native.mean_moves) == (interpreted.seats, interpreted.mean_moves)
    return native


def test_a_playtest_starts_each_game_from_the_description():
    # The King loses only by checking and then folding to a bet.
    assert 0.82 < on_both_executors("kuhn-poker", 400, scenario="king.toml").seats[0].win_rate < 0.93


def test_a_game_without_a_scenario_compiles_none_of_this():
    runner = Runner(feltwork.start("kuhn-poker")._configuration, executor="native")
    assert not re.search("arrange|resume|key_if_due", runner.blueprint.program.module.text, re.IGNORECASE)


def test_bots_do_not_know_what_the_scenario_hides():
    def calls(card):
        scenario = {"players": {0: {"hand": [card], "stake": 2}, 1: {"hand": ["Queen"]}}, "turn": 1}
        report = playtest("kuhn-poker", 40, bots="mcts:10", scenario=scenario, seed=1, executor="interpreter")
        score = report.seats[1].mean_score
        return (score + 1) / 3 if card == "Jack" else -1 - score

    assert calls("Jack") == pytest.approx(calls("King"))


@pytest.mark.parametrize("bots", ["random", "hold:20"])
def test_a_playtest_goes_on_from_the_middle_of_a_turn(bots):
    match = feltwork.start("pig", seed=2, goal=30, players=3)
    match.play_move(0, "roll")
    match.play_move(2, "resign")
    match.play_move(0, "roll")
    match.save_scenario("pig.toml")
    report = on_both_executors("pig", 60, scenario="pig.toml", bots=bots)
    assert report.seats[0].wins > report.seats[1].wins > report.seats[2].wins == 0


def test_perft_and_bench_take_a_scenario(command):
    Path("corner.toml").write_text('version = 1\ngame = "tic-tac-toe"\nstate.board = ["XO.", "...", "..."]')
    arguments = ("--scenario", "corner.toml", "--executor", "interpreter")
    assert command("perft", "tic-tac-toe", 2, *arguments).out == "42\n"
    assert command("bench", "tic-tac-toe", "--playouts", 20, "--json", *arguments).json["mean_moves"] <= 7


def test_perft_counts_from_the_middle_of_a_turn(command):
    match = feltwork.start("tricks", seed=1)
    match.play_move(0, match.legal_moves(0)[1])
    match.save_scenario("mid.toml")
    counted = command("perft", "tricks", 1, "--scenario", "mid.toml", "--executor", "interpreter")
    assert int(counted.out) == len(match.legal_moves(0))


def test_play_and_replay_save_positions(command, monkeypatch):
    answers = iter(["check", "bet", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt="": next(answers) if prompt else "")
    saving = ("--save", "game.json", "--save-scenario", "last.toml")
    assert command("play", "kuhn-poker", "--scenario", "king.toml", "--bots", "human", *saving).status == 0
    assert feltwork.start("kuhn-poker", scenario="last.toml").legal_moves(0) == ["fold", "call"]
    Path("king.toml").unlink()
    assert command("replay", "game.json", "--round", 1, "--save-scenario", "first.toml").status == 0
    assert feltwork.start("kuhn-poker", scenario="first.toml").legal_moves(1) == ["check", "bet"]
    assert "rounds 0 to 2, not 3" in command("replay", "game.json", "--round", 3).err


def test_a_report_names_its_scenario(command):
    arguments = ("--games", 5, "--executor", "interpreter")
    assert (
        "kuhn-poker from king.toml"
        in command("playtest", "kuhn-poker", "--scenario", "king.toml", *arguments).out
    )
    assert (
        "a scenario of 'kuhn-poker', not of 'pig'"
        in command("playtest", "pig", "--scenario", "king.toml").err
    )
