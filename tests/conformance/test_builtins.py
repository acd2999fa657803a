"""Every built-in game passes the whole check, plays as its playthrough says, and rewards a search."""

from pathlib import Path

import pytest

import feltwork
from feltwork.bots import runner
from feltwork.bots.specs import parse_bot
from feltwork.conformance import playing
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import builtin_names, find_rules
from feltwork.engine.scoresheet import COLUMNS

PLAYTHROUGHS = Path(__file__).parents[1] / "playthroughs"

# The options, the simulations, the games, and by how much the search must beat an even share of wins.
USUAL = ({}, 100, 100, 0.25)
GO = ({}, 100, 10, 0.1)
TRIALS = {
    **dict.fromkeys(("connect-four", "goofspiel", "liars-dice", "pig", "tic-tac-toe"), USUAL),
    **dict.fromkeys(("go", "parallel-go", "phantom-go", "rengo"), GO),
    "blokus": ({"edition": "duo"}, 100, 4, 0.25),
    "chess": ({}, 250, 4, 0.1),
    "courtiers": ({}, 50, 16, 0.1),
    "hearts": ({}, 100, 100, 0.1),
}
"""One game of each kind. benchmarks/ladder.py tries them all."""
OPTIMISED = ("connect-four", "hearts", "pig")
"""Optimising takes most of the time, so only some games have it."""
SEARCHED_AS_THEIR_BASE = (
    *(f"{name}-go" for name in ("capture", "drift", "freeze", "keima", "pyramid", "tetris", "thue-morse")),
    "sequential-fractional-go",
    "chess960",
    "king-of-the-hill",
)
"""They change a rule or two and hide nothing more, so only a thorough run compiles a search for them."""


@pytest.fixture
def is_searched(game, sample):
    return game not in sample(SEARCHED_AS_THEIR_BASE, ())


@pytest.fixture
def searchers(game, is_searched, monkeypatch):
    """The check's searching runners, compiled to play whole games too, so that one program serves twice."""
    made, searcher = [], playing.searcher
    if game in TRIALS:
        monkeypatch.setitem(runner._ENTRIES, "advice", runner._ENTRIES["advice"] + runner._ENTRIES["results"])

    def keep(configuration, compiled):
        made.append(searcher(configuration, compiled and is_searched))
        return made[-1]

    monkeypatch.setattr(playing, "searcher", keep)
    return made


def last_seats_lead(game, like, small):
    """How far a search among random players is above the share of wins that it must have."""
    options, simulations, games, margin = TRIALS[game]
    configuration = Configuration(find_rules(game), small | options)
    seats = configuration.template.seats
    last = configuration.template.members_in(1 << seats - 1)
    names = [f"mcts:{simulations}" if last >> seat & 1 else "random" for seat in range(configuration.seats)]
    bots = [parse_bot(name, configuration.rules) for name in names]
    contest = runner.Runner(configuration, bots, "native", like=like)
    batch = contest.worker().play(1, 0, games)
    assert (batch.fault, contest.note) == (None, None)
    winners, tied = (batch.rows[COLUMNS.index(column) :: len(COLUMNS)] for column in ("winners", "tied"))
    wins = sum(mask == last and not shared for mask, shared in zip(winners, tied, strict=True))
    return wins / games - 1 / seats - margin


@pytest.mark.parametrize("game", builtin_names())
def test_a_built_in_game_passes_the_check_and_a_search_beats_random_play(
    game, is_searched, searchers, small, monkeypatch
):
    if game not in OPTIMISED:
        monkeypatch.setenv("FELTWORK_OPTIMISE", "0")
    report = feltwork.check(game, games=30, playthrough=PLAYTHROUGHS / f"{game}.txt", **small(game))
    assert not report.warnings, report
    assert report._checks["executors"].counts["searches" if is_searched else "random games"]
    assert report._checks["playthrough"].status == "passed", "commit the playthrough that has been written"
    if game in TRIALS:
        assert last_seats_lead(game, searchers, small(game)) > 0


def test_every_playthrough_is_of_a_built_in_game():
    assert {file.stem for file in PLAYTHROUGHS.iterdir()} <= set(builtin_names())
