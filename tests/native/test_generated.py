"""Random programs give CPython's answer, or stop at a limit. `python -m tests.native.fuzzing` tries more."""

from random import Random

import pytest

from .fuzzing import matches, scenes
from .fuzzing.trials import compare, try_function


def test_generated_functions_agree_with_python(tmp_path, sample):
    assert sum(compare(try_function, Random(seed), tmp_path) for seed in range(sample(2, 10)))


@pytest.mark.parametrize(
    "trial",
    [lambda random, folder: scenes.try_some(random, folder, 6), matches.try_one],
    ids=["scenes", "games"],
)
def test_generated_state_is_kept_as_python_keeps_it(tmp_path, sample, monkeypatch, trial):
    monkeypatch.setenv("FELTWORK_OPTIMISE", sample("0", "1"))
    assert sum(compare(trial, Random(seed), tmp_path) for seed in range(1, sample(2, 6)))
