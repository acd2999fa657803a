"""A batch plays the games that single environments play."""

import numpy as np
import pytest

from feltwork import Die, Game, Player, TurnOrder
from feltwork.engine.compiled import NotCompiled
from feltwork.engine.faults import RuleFault
from feltwork.engine.prompts import IllegalMove
from feltwork.errors import FeltworkError
from feltwork.learning import BatchEnv, TurnEnv


def compare(batch, game, options=None, steps=30, slips=0.05):
    """Play at random, with some masked actions too. Returns the steps."""
    singles, random = [TurnEnv(game, options=options) for _ in range(batch.games)], np.random.default_rng(0)
    for place, single in enumerate(singles):
        single.reset(seed=40 + place)
    history = [batch.reset(seed=40)]
    for _ in range(steps):
        before = history[-1]
        actions = (random.random(before.masks.shape) + (before.masks ^ (random.random() < slips))).argmax(
            axis=1
        )
        history.append(after := batch.step(actions))
        for place, single in enumerate(singles):
            observed = single.last()[0]
            assert single.agent_selection == f"player_{before.seats[place]}"
            assert np.array_equal(observed["observation"], before.observations[place])
            assert np.array_equal(observed["action_mask"], before.masks[place])
            single.step(actions[place])
            assert list(single.rewards.values()) == pytest.approx(after.rewards[place])
            ending = single.terminations["player_0"], single.truncations["player_0"]
            assert ending == (after.terminated[place], after.truncated[place])
            if any(ending):
                single.reset()
    return history


@pytest.mark.parametrize(
    ("game", "options"),
    [("connect-four", {}), ("kuhn-poker", {}), ("goofspiel", {"cards": 3}), ("phantom-go", {"size": 3})],
)
@pytest.mark.filterwarnings("error")
def test_compiled_games_agree_with_single_ones(game, options):
    history = compare(BatchEnv(game, 3, options=options, executor="native"), game, options)
    assert any(step.terminated.any() for step in history)


class Hoard(Game):
    """It outgrows its memory, passes 64 bits, is cut off, and is sometimes over before it begins."""

    max_turns = 6
    lives = 3
    _gold: list[int]

    def setup(self):
        self.order, self.die = TurnOrder([Player(), Player()]), Die(4)

    def begin(self):
        if self.die.roll() == 1:
            self.lose()

    def turn(self):
        if self.confirm(self.order.current, f"Dig with {self.lives} lives?"):
            self._gold += [1] * 200
        elif self.die.roll() == 1:
            self.lives = (self.lives + 2**62) * 4 % 7
        self.order.advance()


def test_games_that_meet_a_limit_go_on_unchanged():
    batch = BatchEnv(Hoard, 3, executor="native")
    with pytest.warns(UserWarning, match="interpreter played"):
        history = compare(batch, Hoard, steps=25, slips=0)
    assert sum(step.truncated.sum() for step in history) == 3 * 4


class Fragile(Game):
    streak: int = 0

    def setup(self):
        self.order = TurnOrder([Player()])

    def turn(self):
        self.streak += self.confirm(self.order.current)
        self.order.current.score = 1 // (2 - self.streak)


@pytest.mark.filterwarnings("ignore:.*interpreter")
def test_a_fault_in_the_rules_is_told_at_its_line():
    batch = BatchEnv(Fragile, 2, executor="native")
    batch.reset(seed=0)
    batch.step([0, 1])
    with pytest.raises(RuleFault, match="ZeroDivisionError"):
        batch.step([0, 1])
    with pytest.raises(FeltworkError, match="call reset"):
        batch.step([0, 0])


class Wordy(Fragile):
    def turn(self):
        self.word = f"{self.confirm(self.order.current)}!"
        if self.word == "True!":
            self.win(self.order.current)


def test_rules_that_do_not_compile_run_on_the_interpreter():
    with pytest.warns(UserWarning, match="interpreter"):
        batch = BatchEnv(Wordy, 2)
    assert batch.executor == "interpreter"
    assert any(step.rewards.any() for step in compare(batch, Wordy, steps=8))
    with pytest.raises(NotCompiled):
        BatchEnv(Wordy, 2, executor="native")


@pytest.mark.parametrize("actions", [[0], [0, 9], [0, -1], [0.0, 1.0], [[0], [1, 2]], None, [0, 4]])
def test_refused_actions_change_no_game(actions):
    batch = BatchEnv("tic-tac-toe", 2, illegal="raise", executor="interpreter")
    batch.reset(seed=0)
    batch.step([4, 4])
    with pytest.raises(IllegalMove):
        batch.step(actions)
    assert batch.step([0, 0]).masks.sum() == 2 * 7


@pytest.mark.parametrize("games", [0, 2**16 + 1, 2.0])
def test_the_number_of_games_is_checked(games):
    with pytest.raises(FeltworkError, match="from 1 to"):
        BatchEnv("tic-tac-toe", games)
