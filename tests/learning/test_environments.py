"""Games as PettingZoo environments."""

import warnings

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

import feltwork
from feltwork import Game, Player, TurnOrder
from feltwork.engine.loading import builtin_names
from feltwork.engine.prompts import IllegalMove
from feltwork.errors import FeltworkError
from feltwork.learning import SimultaneousEnv, TurnEnv, survey


class Endless(Game):
    max_turns = 3

    def setup(self):
        self.order = TurnOrder([Player(), Player()])

    def turn(self):
        self.confirm(self.order.current)
        self.order.advance()


@pytest.mark.parametrize("name", builtin_names())
def test_every_game_passes_pettingzoos_own_tests(name, small, monkeypatch, capsys):
    # So short a survey misses much, which the environments must also bear.
    monkeypatch.setattr(survey, "MOST_STEPS", 12)
    monkeypatch.setattr(survey, "_OPENINGS", 1)
    monkeypatch.setattr(survey, "_found", {})
    options = {"edition": "duo"} if name == "blokus" else small(name)
    turns, together = TurnEnv(name, options=options), SimultaneousEnv(name, options=options)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="pettingzoo")
        api_test(turns, num_cycles=1)
        parallel_api_test(together, num_cycles=2)
    seed_test(lambda: TurnEnv(name, options=options), num_cycles=1)
    parallel_seed_test(lambda: SimultaneousEnv(name, options=options), num_cycles=1)
    assert capsys.readouterr().out.count("Passed") == 2


@pytest.mark.filterwarnings("ignore:::pettingzoo")
@pytest.mark.parametrize("game", ["kuhn-poker", Endless])
def test_whole_games_pass_them_too(game, capsys):
    api_test(TurnEnv(game))
    parallel_api_test(SimultaneousEnv(game))
    assert capsys.readouterr().out.count("Passed") == 2


def test_a_seed_gives_the_match_with_that_seed_and_then_a_series():
    environment = TurnEnv("kuhn-poker")
    environment.reset(seed=5)
    assert environment.match.position == feltwork.start("kuhn-poker", seed=5).position
    environment.reset()
    second = environment.match.seed
    environment.reset(seed=5)
    environment.reset()
    assert environment.match.seed == second != 5


def test_rewards_are_the_games_payoffs():
    environment = TurnEnv("kuhn-poker")
    environment.reset(seed=0)
    for move in ("bet", "fold"):
        assert set(environment.rewards.values()) == {0}
        actions = {text: action for action, text in environment.moves(environment.agent_selection).items()}
        environment.step(actions[move])
    assert environment.rewards == {"player_0": 0.75, "player_1": 0.25}
    assert all(environment.terminations.values())


def test_max_turns_truncates():
    environment = SimultaneousEnv(Endless)
    environment.reset(seed=0)
    for turn in range(3):
        _, rewards, terminations, truncations, _ = environment.step({f"player_{turn % 2}": 1})
    assert (set(rewards.values()), set(terminations.values()), set(truncations.values())) == (
        {0},
        {False},
        {True},
    )
    with pytest.raises(FeltworkError, match="call reset"):
        environment.step({})


def test_a_masked_action_forfeits():
    environment = TurnEnv("tic-tac-toe")
    environment.reset(seed=0)
    environment.step(4)
    environment.step(4)
    assert environment.rewards == {"player_0": 0, "player_1": -1}
    assert environment.infos["player_1"] == {"illegal": True}
    assert all(environment.terminations.values())


@pytest.mark.parametrize("action", [4, 9, -1, 1.0, None, "b2"])
def test_a_refused_action_changes_nothing(action):
    environment = TurnEnv("tic-tac-toe", illegal="raise")
    environment.reset(seed=0)
    environment.step(4)
    with pytest.raises(IllegalMove, match=r"[Ss]eat 1"):
        environment.step(action)
    assert (environment.agent_selection, len(environment.match.moves)) == ("player_1", 1)


def test_simultaneous_moves_are_one_step():
    environment = SimultaneousEnv("goofspiel", options={"cards": 3})
    observations, _ = environment.reset(seed=0)
    assert [each["action_mask"].sum() for each in observations.values()] == [3, 3]
    environment.step({"player_0": 0, "player_1": 2})
    assert environment.match.moves == [(0, "1"), (1, "3")]


def test_rendering_shows_what_a_spectator_sees(capsys):
    environment = TurnEnv("kuhn-poker", render_mode="ansi")
    environment.reset(seed=0)
    assert "Gambler 1" in environment.render()
    assert not any(name in environment.render() for name in ("Jack", "Queen", "King"))
    TurnEnv("kuhn-poker", render_mode="human").reset(seed=0)
    assert "Gambler 1" in capsys.readouterr().out


def test_mistakes_are_named():
    with pytest.raises(FeltworkError, match="Did you mean 'forfeit'"):
        TurnEnv("pig", illegal="forfiet")
    environment = TurnEnv("tic-tac-toe")
    with pytest.raises(FeltworkError, match="call reset"):
        environment.step(0)
    with pytest.raises(FeltworkError, match="no agent 'player_2'"):
        environment.observe("player_2")
    with pytest.raises(FeltworkError, match="whole number"):
        environment.reset(seed=np.float64(1))
