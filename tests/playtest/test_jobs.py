"""Playtests from Python: their figures and findings."""

import dataclasses
import json
import math

import pytest

from feltwork.errors import FeltworkError
from feltwork.playtest import bench, playtest


def concerns(report):
    return [(finding.kind, finding.subject) for finding in report.findings if finding.concern]


def test_random_tic_tac_toe_has_its_known_odds():
    report = playtest("tic-tac-toe", 1500, seed=1)
    assert report.seats[0].win_rate == pytest.approx(737 / 1260, abs=0.04)
    assert report.draw_rate == pytest.approx(8 / 63, abs=0.03)
    assert (report.turns.shortest, report.turns.longest) == (5, 9)
    assert concerns(report) == [("seat-advantage", "seat 0")]


def test_the_reported_seed_repeats_the_series():
    first = playtest("kuhn-poker", 50)
    assert playtest("kuhn-poker", 50, seed=first.seed).seats == first.seats


def test_a_fair_game_is_not_accused(write_game):
    game = write_game("self.win(self.players[roll % self.seats])")
    reports = [
        playtest(game, 60, seed=seed, options={"seats": 6}, executor="interpreter") for seed in range(20)
    ]
    assert list(map(concerns, reports)) == [[]] * 20


def test_a_gap_between_different_bots_is_not_put_down_to_seats(write_game):
    game = write_game("self.win(player)")
    assert concerns(playtest(game, 40, seed=1, bots="random,mcts:2", executor="interpreter")) == []
    assert playtest(game, 40, seed=1, bots="random,random").findings[0].kind == "seat-advantage"


def test_a_team_shares_its_win(write_game):
    game = write_game("self.win([self.players[0], self.players[2]])")
    report = playtest(game, 10, options={"seats": 3})
    assert ([seat.wins for seat in report.seats], report.draw_rate) == ([10, 0, 10], 0)


def test_stalled_games_are_not_draws_and_come_with_a_seed(write_game):
    game = write_game("if roll == 1:", "    self.tie()")
    report = playtest(game, 200, seed=1, options={"sides": 12})
    assert 0 < report.unfinished < 200
    assert report.draws + report.unfinished == 200
    finding = report.findings[0]
    assert (finding.kind, finding.subject, report.crash) == ("stall", "max_turns", None)
    assert playtest(game, 1, seed=finding.seed, options={"sides": 12}).unfinished == 1


def test_a_score_that_is_not_finite_still_gives_json(write_game):
    game = write_game("self.tie()")
    with open(game, "a") as file:
        file.write(
            "\n    def seat_score(self, seat: int) -> float:\n        return 1e308 * self.sides * seat\n"
        )
    report = playtest(game, 3)
    assert json.loads(json.dumps(report.as_json(), allow_nan=False))["seats"][1]["mean_score"] is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "number of games"),
        ({"games": 1e3}, "whole number"),
        ({"jobs": 0}, "number of jobs"),
        ({"seed": -1}, "A seed"),
        ({"executor": "gpu"}, "executor"),
        ({"noise": 2}, "noise"),
        ({"effort": math.nan}, "effort"),
        ({"precision": 0}, "precision"),
        ({"precision": 0.1, "games": 5}, "cannot go with"),
        ({"bots": []}, "2 seats, but 0 bots"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(FeltworkError, match=message):
        playtest("tic-tac-toe", **arguments)


def test_bench_plays_the_games_that_a_playtest_does():
    speed = bench("tic-tac-toe", 200, seed=4)
    assert speed.mean_moves == playtest("tic-tac-toe", 200, seed=4).mean_moves
    assert math.isclose(speed.playouts_per_second * speed.seconds, 200)
    assert json.dumps(dataclasses.asdict(speed))


def test_usual_causes_are_suggested_only_when_one_seat_wins_every_game(write_game):
    assert "never shuffled" in playtest(write_game("self.win(player)"), 40, seed=1).findings[0].text
    assert "never shuffled" not in playtest("tic-tac-toe", 500, seed=1).findings[0].text
