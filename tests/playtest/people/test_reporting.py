"""Reports on people's games."""

import json
import random

import pytest

import feltwork
from feltwork.engine.examining.counts import Topic
from feltwork.engine.turns import seed_of_game
from feltwork.formats.records import to_record, write_record
from feltwork.playtest import playtest
from feltwork.playtest.people.counting import tally_of
from feltwork.playtest.plan import Plan
from feltwork.playtest.watching import watch


def finished(moves, game="tic-tac-toe", **options):
    match = feltwork.start(game, **options)
    for move in moves.split():
        match.play_move(match.next_to_play()[0], move)
    return match


def test_recorded_games_give_the_figures_that_the_same_games_gave_between_bots(command, tmp_path):
    for number in range(12):
        match = watch(Plan("kuhn-poker", {}, ["random"], seed_of_game(1, number))).match
        write_record(match, tmp_path / f"{number:02}.json")
    ours = command("playtest", "kuhn-poker", "--records", tmp_path, "--json").json
    theirs = playtest("kuhn-poker", 12, seed=1, jobs=1, executor="interpreter").as_json()
    for key in ("games", "draws", "mean_turns", "mean_moves", "turns", "endings", "examined"):
        assert ours[key] == theirs[key]
    assert [seat | {"bot": "random"} for seat in ours["seats"]] == theirs["seats"]
    answers = [{each["topic"]: each for each in report["answers"]} for report in (ours, theirs)]
    assert answers[0]["dead"]["listings"] == answers[1]["dead"]["listings"]
    assert not {"luck", "runaway", "strategies"} & set(answers[0])


def test_games_that_would_mislead_are_left_out_and_counted(command, tmp_path):
    won = to_record(finished("a a b b c", "connect-four", connect=3))
    records = [
        won,
        won,
        to_record(finished("a resign", "connect-four", connect=3)),
        to_record(finished("a resign", "connect-four")),
        to_record(finished("a", "connect-four", connect=3)),
        to_record(finished("a1 resign")),
        won | {"recorded": {"bots": [1]}},
        won | {"rules_version": 0},
        won | {"seed": "x"},
    ]
    for number, record in enumerate(records):
        (tmp_path / f"{number}.json").write_text(json.dumps(record))
    report = command("playtest", "connect-four", "--records", tmp_path, "--json").json
    assert (report["games"], report["options"]["connect"], report["seed"]) == (2, 3, None)
    assert list(report["people"]["left_out"].values()) == [1] * 7
    assert report["endings"]["resignation"] == report["people"]["cut_short"] == 1
    told = " ".join(
        command("playtest", "connect-four", "--records", tmp_path, "--set", "connect=4").out.split()
    )
    assert "1 game between people, and 8 left out" in told
    assert "2 with other options" in told


def test_a_few_games_claim_little(command, tmp_path):
    for number, moves in enumerate(["a1 b1 a2 b2 a3", "a1 b1 a2 b2 c3 c1 a3"]):
        write_record(finished(moves), tmp_path / f"{number}.json")
    report = command("playtest", "tic-tac-toe", "--records", tmp_path, "--json").json
    length = next(each for each in report["findings"] if each["subject"] == "turns")
    assert length["high"] == pytest.approx(6 + 12.706, abs=0.01)
    assert not any(each["concern"] for each in report["findings"])
    assert "the best wins 100% (34% to 100%)" in json.dumps(report)


@pytest.mark.parametrize(
    ("game", "options"),
    [("goofspiel", {"players": 3}), ("phantom-go", {"size": 3}), ("pig", {"players": 3, "goal": 15})],
)
def test_games_with_departures_failed_tries_and_replaced_moves_are_examined(game, options):
    for seed in range(4):
        match, chance = feltwork.start(game, seed=seed, **options), random.Random(seed)
        while match.next_to_play():
            seat = chance.choice([seat for seat in range(match.num_players) if match.legal_moves(seat)])
            leaves = len(match.moves) in (4 + seed, 8 * seed)
            match.play_move(seat, "resign" if leaves else chance.choice(match.legal_moves(seat)))
        tally = tally_of(match, 0)
        assert tally.census.total(Topic.GAMES) == 1
        assert tally.census.total(Topic.LENGTH, *tally.turns) == 1


def test_the_page_is_written_with_links_and_never_over_other_files(command, tmp_path):
    write_record(finished("a1 b1 a2 b2 a3"), tmp_path / "game.json")
    arguments = ["playtest", "tic-tac-toe", "--records", tmp_path / "game.json", "--out"]
    assert "holds other files" in command(*arguments, tmp_path).err
    assert [command(*arguments, tmp_path / "out").status for _ in range(2)] == [0, 0]
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "/import#record=" in page
    assert "played by <strong>people" in page


def test_bad_input_is_named(command, tmp_path):
    assert "There is no file" in command("playtest", "pig", "--records", tmp_path / "gone.json").err
    assert "No record was found" in command("playtest", "pig", "--records", tmp_path).err
    assert "cannot be read" in command("playtest", "pig", "--database", tmp_path / "gone.db").err
    assert command("playtest", "pig", "--records", tmp_path, "--games", 5).status == 2
    assert list(tmp_path.iterdir()) == []
