"""The odds of rolls, against brute force."""

import itertools
from collections import Counter

import pytest

from feltwork.odds import OddsError, Roll, odds_of_roll

D4, D6, FATE = range(1, 5), range(1, 7), ["hit", "hit", "miss"]
ROLLS = [
    ({"pool": {"typed": "3d6+2"}}, [D6] * 3, lambda dice: sum(dice) + 2),
    (
        {"pool": {"typed": "4D4kh3 - dF"}},
        [D4] * 4 + [[-1, 0, 1]],
        lambda dice: sum(sorted(dice[:4])[1:]) - dice[4],
    ),
    ({"pool": {"typed": "2d{0, 0, 5}kl"}}, [[0, 0, 5]] * 2, min),
    (
        {"pool": {"typed": "2d4+d6", "read": "lowest", "keep": 2}},
        [D4, D4, D6],
        lambda dice: sum(dice) - max(dice),
    ),
    (
        {
            "pool": {
                "dice": [{"name": "Fate", "sides": FATE, "count": 2}],
                "typed": "d6",
                "read": "count",
                "faces": ["Hit", "6"],
            }
        },
        [FATE, FATE, D6],
        lambda dice: dice.count("hit") + dice.count(6),
    ),
    (
        {"pool": {"typed": "3d4", "read": "highest"}, "against": {"typed": "d6-1"}},
        [D4, D4, D4, D6],
        lambda dice: max(dice[:3]) - dice[3] + 1,
    ),
]


@pytest.mark.parametrize(("question", "dice", "outcome"), ROLLS)
def test_exact_and_simulated_odds_agree_with_every_roll(question, dice, outcome):
    counts = Counter(map(outcome, itertools.product(*dice)))
    truth = {value: count / counts.total() for value, count in counts.items()}
    exact, guess = odds_of_roll(Roll(**question)), odds_of_roll(Roll(**question), budget=0)
    assert {row.low: row.exactly for row in exact.rows} == pytest.approx(truth)
    assert {row.low: row.exactly for row in guess.rows} == pytest.approx(truth, abs=0.005)
    assert exact.chance == pytest.approx(sum(share for value, share in truth.items() if value >= 1))
    assert (exact.trials, guess.trials) == (0, 200_000)


def test_a_contest_reads_as_one():
    answer = odds_of_roll(Roll(pool={"typed": "d6"}, against={"typed": "d6"}, how="exactly", number=0))
    assert (answer.sentence, answer.fraction) == (
        "The chance of d6 tying with d6 is 16.7%, or 1 in 6.",
        "1/6",
    )


def test_the_largest_roll_is_simulated_into_a_short_table():
    answer = odds_of_roll(Roll(pool={"typed": "1000d1000"}, number=999_999))
    assert answer.trials
    assert len(answer.rows) <= 202
    assert "probably under" in answer.sentence
    assert answer.mean == pytest.approx(500_500, rel=0.001)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("print(1)", "cannot be read"),
        ("2**3", "cannot be read"),
        ("d6 d6", "cannot be read"),
        ("1001d6", "to 1,000 dice"),
        ("600d6+600d8", "at most 1,000 dice"),
        ("d999999999", "to 1,000 sides"),
        ("d0", "to 1,000 sides"),
        ("2d6kh3", "cannot be kept"),
        ("d{hit,miss}", "Count faces instead"),
        ("", "Pick some dice"),
    ],
)
def test_what_is_no_roll_or_too_large_is_refused(typed, message):
    with pytest.raises(OddsError, match=message):
        odds_of_roll(Roll(pool={"typed": typed}))
