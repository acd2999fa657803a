"""`feltwork replay`."""

import json
from pathlib import Path

import pytest

import feltwork
from feltwork.cli import main
from feltwork.formats.records import write_record

BLOKUS = Path(__file__).parents[3] / "shared" / "reference" / "blokus"


def test_json_gives_the_counts_and_the_result(tmp_path, capsys):
    match = feltwork.start("tic-tac-toe")
    for number, move in enumerate(["a1", "a2", "b1", "b2", "c1"]):
        match.play_move(number % 2, move)
    write_record(match, tmp_path / "game.json")
    assert main(["replay", str(tmp_path / "game.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "game": "tic-tac-toe",
        "moves": 5,
        "placements": [9, 8, 7, 6, 5],
        "over": True,
        "scores": [0, 0],
        "winners": [0],
        "reason": "three in a row",
        "recorded": {},
        "games": 1,
        "variations": 1,
    }


def test_a_seats_cards_are_shown_only_when_that_seat_is_chosen(tmp_path, capsys):
    match = feltwork.start("kuhn-poker", seed=1)
    card = match.view(1)["players"][1]["fields"]["hand"]["cards"][0]["name"]
    write_record(match, tmp_path / "game.json")
    for arguments, shown in (([], False), (["--seat", "1"], True)):
        assert main(["replay", str(tmp_path / "game.json"), *arguments]) == 0
        assert (card in capsys.readouterr().out) == shown


def test_a_missing_file_is_a_short_fault(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none.json"), "--json"]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)


@pytest.mark.skipif(not BLOKUS.exists(), reason="the reference games are absent")
@pytest.mark.parametrize("name", ["classic-1", "duo-101"])
def test_pentobis_files_give_pentobis_counts(name, capsys):
    games = map(json.loads, (BLOKUS / "games.jsonl").read_text().splitlines())
    expected = next(game for game in games if game["id"] == name)
    assert main(["replay", str(BLOKUS / f"{name}.blksgf"), "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["placements"] == [move["legal"] for move in expected["moves"]]
    assert (figures["game"], figures["over"]) == ("blokus", True)
