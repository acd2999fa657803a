"""A playtest's intervals cover the exact figures about 95 times in 100."""

import json
from pathlib import Path

import pytest

from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.statistics import wilson

FIGURES = Path(__file__).resolve().parents[3] / "shared" / "reference" / "known_figures.json"
RUNS = 400


@pytest.mark.parametrize(
    ("game", "bot", "games", "exact"),
    [
        ("tic-tac-toe", "random", 500, lambda known: known["tic_tac_toe"]["random_play_float"][0]),
        ("pig", "hold:20", 40, lambda known: known["pig"]["first_player_both_hold_at_20"]),
    ],
)
def test_the_first_seats_interval_covers_its_exact_rate(game, bot, games, exact):
    if not FIGURES.is_file():
        pytest.skip("../shared/reference/known_figures.json is absent")
    rate = exact(json.loads(FIGURES.read_text()))
    # Any stretch of a series is the series that starts from its first game's seed.
    columns = Lab(1).run(Plan(game, {}, [bot], 1, keeps_rows=True), RUNS * games).columns()
    wins = ((columns["winners"] == 1) & (columns["tied"] == 0)).reshape(RUNS, games).sum(axis=1)
    covered = sum(low <= rate <= high for low, high in (wilson(int(count), games) for count in wins))
    assert covered / RUNS == pytest.approx(0.95, abs=0.03)
