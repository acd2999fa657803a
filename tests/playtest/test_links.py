"""The links that open a report's games at the table."""

import base64
import json
import zlib
from urllib.parse import parse_qs, urlsplit

import pytest

from feltwork.engine.turns import number_of_game, seed_of_game
from feltwork.formats.records import from_record
from feltwork.playtest import playtest
from feltwork.playtest.plan import Plan
from feltwork.playtest.watching import watch


@pytest.fixture(autouse=True)
def _no_drawing(monkeypatch):
    monkeypatch.setattr("feltwork.playtest.page.write_page", lambda report, path: None)


def run(game, folder, games=6, **settings):
    return playtest(game, games, seed=1, jobs=1, executor="interpreter", effort=0, out=folder, **settings)


def carried(address):
    parts = parse_qs(urlsplit(address).fragment)
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(parts["record"][0] + "=="))), int(
        parts["round"][0]
    )


def test_a_games_number_follows_from_its_seed():
    for seed in (0, 1, 2**127 + 5):
        assert [number_of_game(seed, seed_of_game(seed, number)) for number in (0, 7, 10**9)] == [0, 7, 10**9]


@pytest.mark.parametrize("bots", ["random", "hold:5"])
def test_each_link_carries_the_game_that_its_command_shows(tmp_path, bots):
    options, scenario = {"goal": 12}, tmp_path / "start.toml"
    scenario.write_text('version = 1\ngame = "pig"\n[players.0]\nscore = 3\n')
    report = run("pig", tmp_path / "out", bots=bots, options=options, scenario=scenario)
    cited = [finding for finding in report.findings if finding.command]
    assert cited
    assert report._links.command == "feltwork serve"
    for finding in cited:
        match = from_record(carried(report._links.addresses[finding])[0])
        shown = watch(
            Plan("pig", options, [bots], finding.seed, match._configuration.scenario), "interpreter"
        )
        assert (match.seed, match.moves, match.result) == (
            finding.seed,
            shown.match.moves,
            shown.match.result,
        )
        assert match.history[0].scores[0] == 3


def test_a_crash_opens_just_before_its_move_and_says_which(write_game, tmp_path):
    report = run(write_game("assert roll != 6, 'a six'"), tmp_path / "out")
    record, number = carried(report._links.addresses[report.crash])
    assert report._links.command == "feltwork serve rules.py:Trial"
    assert number == from_record(record, "rules.py").round
    assert "a six" in record["recorded"]["note"]


def test_a_stalled_game_opens_at_its_end(write_game, tmp_path):
    report = run(write_game("pass"), tmp_path / "out", 1)
    assert carried(report._links.addresses[report.findings[0]])[1] == 20


def test_games_with_another_sheet_have_no_link_and_the_report_says_why(tmp_path):
    from feltwork.engine.configuration import Configuration
    from feltwork.games import Tricks

    sheet = Configuration(Tricks).readings[0].path
    report = run("tricks", tmp_path / "out", 1, sheet=sheet)
    assert not report._links.addresses
    assert "sheets" in report._links.lack
