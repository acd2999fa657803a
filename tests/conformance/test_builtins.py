"""Every built-in game passes the whole check, and plays as its committed playthrough says."""

from pathlib import Path

import pytest

import feltwork
from feltwork.engine.loading import builtin_names

PLAYTHROUGHS = Path(__file__).parents[1] / "playthroughs"


@pytest.mark.parametrize("game", builtin_names())
def test_a_built_in_game_passes_the_check(game):
    report = feltwork.check(game, games=60, playthrough=PLAYTHROUGHS / f"{game}.txt")
    assert not report.warnings, report
    assert report.checks["executors"].counts["searches"]
    assert report.checks["playthrough"].status == "passed", "commit the playthrough that has been written"


def test_every_playthrough_is_of_a_built_in_game():
    assert {file.stem for file in PLAYTHROUGHS.iterdir()} <= set(builtin_names())
