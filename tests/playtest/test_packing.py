import json
import math
from array import array
from collections import Counter
from fractions import Fraction

import pytest

from feltwork.engine.examining.examiner import Examination
from feltwork.playtest.lab import Lab
from feltwork.playtest.packing import pack, unpack
from feltwork.playtest.plan import Plan


def through_json(value):
    return unpack(json.loads(json.dumps(pack(value))))


@pytest.mark.parametrize(
    "value",
    [
        {(1, 2): [Fraction(1, 3), None], "tuple": {"dict": 2**128}},
        Counter({0.5: 2, math.inf: 1}),
        ("a", "b") * 40,
        (b"\0\xff", array("d", [0.1]), frozenset({1, "x"})),
        Examination(3, whims=0.25),
    ],
)
def test_values_come_back_as_they_were(value):
    assert through_json(value) == value
    assert type(through_json(value)) is type(value)


def test_a_tally_comes_back_with_all_its_fields(stunts):
    plan = Plan(stunts, {"unlucky": 10}, ["random"], 1, examination=Examination(10))
    tally = Lab(1, "interpreter").run(plan, 60)
    assert all([tally.faults, tally.measures, tally.endings, tally.census.totals])
    assert through_json(tally) == tally


@pytest.mark.parametrize(
    "data",
    [{"pathlib:Path": ["x"]}, {"feltwork.playtest.lab:Lab": []}, {"Fraction": [1, 0]}, {}, {"tuple": 3}],
)
def test_only_our_own_plain_records_are_built(data):
    with pytest.raises(ValueError, match=r"\w"):
        unpack(data)
