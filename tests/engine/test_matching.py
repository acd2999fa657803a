"""Random matchings, against brute force."""

import random
from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chisquare

from feltwork.engine.matching import Matching
from feltwork.model.generators import Luck


def built(lots, reach):
    matching = Matching()
    for face, (lot, within) in enumerate(zip(lots, reach, strict=True), start=1):
        matching.add(face, within, lot)
    return matching


def puzzle(seed):
    """Six places in up to four lots, with any reaches."""
    luck = random.Random(seed)
    count = luck.randint(2, 4)
    lots = sorted(1 << number for number in [*range(count), *luck.choices(range(count), k=6 - count)])
    return lots, [luck.randrange(1, 1 << count) for _ in lots]


def all_matchings(lots, reach):
    return [
        order
        for order in permutations(range(len(lots)))
        if all(reach[copy] & lot for copy, lot in zip(order, lots, strict=True))
    ]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("at_once", [False, True])
def test_mending_finds_a_matching_if_there_is_one_and_pruning_keeps_just_the_lots_in_use(seed, at_once):
    lots, reach = puzzle(seed)
    matching, possible = built(lots, reach), all_matchings(lots, reach)
    is_mended = matching.mend_all() if at_once else all(matching.mend(place, Luck()) for place in range(6))
    assert is_mended == bool(possible)
    if possible:
        assert tuple(matching.copy_at) in possible
        matching.prune()
        assert matching.reach == [sum({lots[order.index(copy)] for order in possible}) for copy in range(6)]


@pytest.mark.parametrize(
    ("lots", "reach"),
    [
        ([1] * 500 + [2] * 500, [2] * 500 + [3] * 500),
        # One copy can come only by way of two other lots.
        ([1] + [2] * 333 + [4] * 333 + [8] * 333, [8] + [3] * 333 + [6] * 333 + [12] * 333),
    ],
    ids=["many misfits", "a long chain"],
)
def test_mending_looks_at_each_of_many_copies_only_a_few_times(monkeypatch, lots, reach):
    matching, fits, looks = built(lots, reach), Matching.fits, []
    monkeypatch.setattr(Matching, "fits", lambda *arguments: looks.append(None) or fits(*arguments))
    assert matching.mend_all()
    assert all(reach[copy] & lot for copy, lot in zip(matching.copy_at, lots, strict=True))
    assert len(looks) < 15 * len(lots)


# In the first, no two copies can change lots with each other: only all three at once.
@pytest.mark.parametrize(
    ("lots", "reach"),
    [([1, 2, 4], [3, 6, 5]), *(each for each in map(puzzle, range(12)) if all_matchings(*each))],
)
@pytest.mark.parametrize("blind_deals", [0, 1000])
def test_stirring_reaches_every_matching_equally_often(monkeypatch, blind_deals, lots, reach):
    monkeypatch.setattr("feltwork.engine.matching._BLIND_DEALS", blind_deals)
    matching, luck, possible = built(lots, reach), Luck(), all_matchings(lots, reach)
    for place in range(len(lots)):
        matching.mend(place, luck)
    matching.prune()
    opening, counts = list(matching.copy_at), Counter()
    for _ in range(max(300, 15 * len(possible))):
        matching.copy_at[:] = opening
        matching.stir(luck)
        counts[tuple(matching.copy_at)] += 1
    assert set(counts) == set(possible)
    assert len(counts) == 1 or chisquare(list(counts.values())).pvalue > 0.001
