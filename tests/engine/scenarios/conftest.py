import itertools
import random

import pytest

import feltwork


@pytest.fixture
def reload(tmp_path):
    """Saves a match, starts another from the file, and checks that nothing tells them apart but the log."""
    numbers = itertools.count()

    def run(match, seed=99):
        run.path = tmp_path / f"saved{next(numbers)}.toml"
        match.save_scenario(run.path)
        loaded = feltwork.start(match.rules, seed=seed, scenario=run.path)
        assert loaded.position == match.position
        for seat in (None, *range(match.num_players)):
            assert {**loaded.view(seat), "log": []} == {**match.view(seat), "log": []}
        return loaded

    return run


@pytest.fixture
def play_on():
    """Makes up to so many random moves."""

    def run(match, moves, seed=0):
        chance = random.Random(seed)
        for _ in range(moves):
            if seats := match.next_to_play():
                seat = chance.choice(seats)
                match.play_move(seat, chance.choice(match.legal_moves(seat)))
        return match

    return run
