"""Options are checked against their declarations."""

import enum
from typing import Literal

import pytest

from feltwork import Game, option
from feltwork.model.options import OptionError, validate_options


class Pace(enum.Enum):
    SLOW = 1
    VERY_FAST = 2


class Race(Game):
    goal: int = option(15, minimum=1, maximum=99)
    head_start: float = option(0.5)
    pace: Pace = option(Pace.SLOW)
    course: Literal["flat", "hilly"] = option("flat")
    timed: bool = option(False)
    gates: tuple[int, ...] = option(())


def checked(rules=Race, **given):
    return validate_options(rules, rules._options, given)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("goal", "20", 20),
        ("head-start", "1.5", 1.5),
        ("pace", "very-fast", Pace.VERY_FAST),
        ("timed", "yes", True),
        ("gates", "[1, 2]", (1, 2)),
    ],
)
def test_text_becomes_the_declared_type(name, text, value):
    assert checked(**{name: text})[name.replace("-", "_")] == value


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"gaol": 3}, "Did you mean 'goal'"),
        ({"goal": 0}, "at least 1"),
        ({"goal": "100"}, "at most 99"),
        ({"goal": 2.5}, "goal cannot be 2.5"),
        ({"goal": "many"}, "goal cannot be 'many'"),
        ({"head_start": "nan"}, "head_start cannot be"),
        ({"course": "hily"}, "Did you mean 'hilly'"),
    ],
)
def test_a_value_that_does_not_fit_is_explained(given, expected):
    with pytest.raises(OptionError, match=expected):
        checked(**given)


def test_a_variant_changes_a_default_and_keeps_the_limits():
    class Marathon(Race):
        goal = 42

    assert (checked(Marathon)["goal"], checked()["goal"], Race.goal) == (42, 15, 15)
    with pytest.raises(OptionError, match="at most 99"):
        checked(Marathon, goal=100)
