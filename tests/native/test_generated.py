"""Random programs give CPython's answer, or stop at a limit. `python -m tests.native.fuzzing` tries more."""

from functools import partial
from random import Random

import pytest

from .fuzzing import matches, scenes
from .fuzzing.trials import compare

TRIALS = {
    "broad": partial(scenes.try_some, scenes.broad, 1),
    "certain": partial(scenes.try_some, scenes.certain, 5),
    "tangled": partial(scenes.try_some, scenes.tangled, 3),
    "game": partial(matches.try_one, bots=["random"]),
}


@pytest.mark.parametrize("kind", TRIALS)
def test_generated_programs_agree_with_python(tmp_path, sample, monkeypatch, kind):
    monkeypatch.setenv("FELTWORK_OPTIMISE", sample("0", "1"))
    assert sum(compare(TRIALS[kind], Random(seed), tmp_path) for seed in range(1, sample(2, 6)))
