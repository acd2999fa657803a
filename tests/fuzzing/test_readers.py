"""Damaged input is read, or refused by an error that names its place. Nothing else may happen.

    FELTWORK_THOROUGH=1 FELTWORK_FUZZ_SEED=7 pytest tests/fuzzing

runs for some minutes, on other damage. The input that failed is left in the test's folder.
"""

import os
import random
import time

import pytest

from feltwork import FeltworkError
from feltwork.engine.faults import RuleFault

from .mutating import mutated
from .readers import READERS

SEED = os.environ.get("FELTWORK_FUZZ_SEED", "0")
SLOW = {"gtp", "pgn", "priority_lists", "results", "tournaments"}
ENDLESS = 30
"""Seconds of the processor's time. No input here needs a tenth of it."""


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", READERS)
def test_damaged_input_is_read_or_refused(name, sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    readers, tries = READERS[name](), sample(1, 400) if name in SLOW else sample(5, 2000)
    # Damage to a sample that is refused anyway would show little.
    readers[0].read(readers[0].samples[0])
    for number in range(tries):
        chance = random.Random(f"{SEED} {number}")
        reader = chance.choice(readers)
        data = mutated(chance, chance.choice(reader.samples), reader.samples)
        (tmp_path / "last-input").write_bytes(data)
        started = time.process_time()
        try:
            reader.read(data)
        except FeltworkError as error:
            _judge(error, name, reader.place, f"The input is {tmp_path / 'last-input'}.")
        assert time.process_time() - started < ENDLESS


def _judge(error, name, place, where):
    if isinstance(error, RuleFault):
        # A scenario can set a game's fields to what its rules never expected, and the error is at their line.
        assert name == "scenarios", where
        assert error.file, where
    else:
        assert place in str(error), where
