"""`feltwork games`."""

import json
from pathlib import Path

from feltwork.cli import main
from feltwork.engine.loading import builtin_names


def test_json_lists_every_game_with_its_players_options_and_bots(capsys):
    assert main(["games", "--json"]) == 0
    games = {game["name"]: game for game in json.loads(capsys.readouterr().out)["games"]}
    assert list(games) == builtin_names()
    assert (games["blokus"]["players"], games["pig"]["options"][0]["default"]) == (4, 100)
    assert "duo" in games["blokus"]["options"][0]["choices"]
    assert "hold" in games["pig"]["bots"]


def test_the_list_shows_variants_under_their_base_with_only_their_own_options(command):
    listing = command("games").out
    assert "goal=100" in listing
    assert listing.index("\ngo ") < listing.index("\n  capture-go ") < listing.index("\ngoofspiel ")
    assert listing.count("handicap=0") == 1


def test_one_game_is_shown_in_full(command):
    shown = command("games", "tetris-go").out
    assert "a variant of go" in shown
    assert "chain of exactly four" in shown
    assert "komi=6.5  Points given to White." in shown


def test_a_page_beside_the_rules_replaces_the_docstring_and_stays_text(command, write_game):
    rules = write_game()
    Path("rules.md").write_text("# Trial\n[bold]Roll\x1b[2J")
    assert "# Trial\n[bold]Roll\\x1b[2J" in command("games", rules).out
    Path("rules.md").write_text("x" * 2**21)
    assert "too long for a rules page" in command("games", rules).err
