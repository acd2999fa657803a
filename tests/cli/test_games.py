"""`feltwork games`."""

import json

from feltwork.cli import main
from feltwork.engine.loading import builtin_names


def test_json_lists_every_game_with_its_players_options_and_bots(capsys):
    assert main(["games", "--json"]) == 0
    games = {game["name"]: game for game in json.loads(capsys.readouterr().out)["games"]}
    assert list(games) == builtin_names()
    assert (games["blokus"]["players"], games["pig"]["options"][0]["default"]) == (4, 100)
    assert "duo" in games["blokus"]["options"][0]["choices"]
    assert "hold" in games["pig"]["bots"]


def test_the_list_shows_options_as_they_are_set(capsys):
    assert main(["games"]) == 0
    assert "goal=100" in capsys.readouterr().out
