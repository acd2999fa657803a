"""Tallies are exact, however a series is cut up and whichever reader is used."""

import math
import random
from array import array
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork.bots.batch import Batch
from feltwork.engine.faults import Endless, Insatiable, RuleFault
from feltwork.playtest.columns import Columns, VectorColumns
from feltwork.playtest.ledger import Ledger
from feltwork.playtest.tally import Tally

READERS = pytest.mark.parametrize("reader", [Columns, VectorColumns])


def batch_of(games, fault=None):
    rows = array("q", [number for row, _ in games for number in row])
    scores = array("d", [score for _, scores in games for score in scores])
    endings, measures = (
        array("q", [row[0] << 20 for row, _ in games]),
        array("d", [s[-1] / 3 for _, s in games]),
    )
    return Batch(rows, scores, fault, endings=endings, measures=measures, measure_names=("third",))


def invented_games(count):
    chance = random.Random(1)
    endings = [(1, 0, 0), (2, 0, 0), (5, 0, 0), (3, 1, 0), (0, 1, 0), (0, 0, 0), (0, 0, 1)]
    return [
        (
            (*chance.choice(endings), chance.randrange(50), chance.randrange(99)),
            (chance.random() * 1e9, chance.random() / 7, float(chance.randrange(-5, 5))),
        )
        for _ in range(count)
    ]


@READERS
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20))
def test_scores_add_up_without_rounding(reader, scores):
    batch = batch_of([((0,) * 5, (1.0, score)) for score in scores])
    assert reader(batch, 2).score(1) == sum(map(Fraction, scores))


@READERS
@pytest.mark.parametrize("scores", [[1, math.inf], [math.nan, 1], [math.inf, -math.inf]])
def test_scores_that_are_not_finite_have_no_sum(reader, scores):
    assert reader(batch_of([((0,) * 5, (score,)) for score in scores]), 1).score(0) is None


def test_both_readers_count_alike():
    batch = batch_of([*invented_games(500), ((1 << 40, 0, 0, 10**6, 1), (0, 0, 0))])
    plain, vector = Columns(batch, 3), VectorColumns(batch, 3)
    assert plain.counts("turns") == vector.counts("turns")
    assert plain.total("moves") == vector.total("moves")
    assert plain.endings() == vector.endings()
    assert plain.measure("third") == vector.measure("third")
    assert {**plain.victories(), 0: 0} == {**vector.victories(), 0: 0}


def test_teams_win_together_and_ties_are_nobodys_win():
    rows = [(0b101, 0, 0, 1, 1), (0b010, 0, 0, 1, 1), (0b011, 1, 0, 1, 1), (0, 0, 0, 1, 1), (0, 0, 1, 9, 9)]
    tally = Tally.of(batch_of([(row, (0, 0, 0)) for row in rows]), 3, first=10)
    assert (tally.wins, tally.decided, tally.stalls, tally.shortest_stall) == ((1, 1, 1), 2, 1, (9, 14))


@pytest.mark.parametrize("seed", range(5))
def test_chunks_of_any_size_in_any_order_come_to_the_same(seed):
    games, chance = invented_games(2000), random.Random(seed)
    ledger, chunks = Ledger(len(games), 3, jobs=3), []
    while chunk := ledger.claim(chance.choice([1, 7, 400])):
        chunks.append(chunk)
    chance.shuffle(chunks)
    for chunk in chunks:
        assert not ledger.finished.is_set()
        ledger.enter(Tally.of(batch_of(games[chunk.start : chunk.stop]), 3, chunk.start))
    assert ledger.finished.is_set()
    assert ledger.tally == Tally.of(batch_of(games), 3, 0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("kind", "faults"), [(RuleFault, 100), (Endless, 10), (Insatiable, 1)])
def test_a_failing_series_stops_at_the_same_game_in_any_order(seed, kind, faults):
    games, ledger = invented_games(3), Ledger(10_000, 3, jobs=2)
    pieces = [Tally.of(batch_of(games, kind("bad", "rules.py", 7, 0)), 3, 4 * n) for n in range(150)]
    random.Random(seed).shuffle(pieces)
    for piece in pieces:
        ledger.enter(piece)
    assert ledger.finished.is_set()
    assert not ledger.claim(10)
    [fault] = ledger.tally.faults.values()
    assert (ledger.tally.games, ledger.tally.played, fault.count, fault.game) == (
        4 * faults,
        3 * faults,
        faults,
        3,
    )


def test_games_beyond_a_slow_one_are_kept_as_one_stretch():
    ledger = Ledger(1000, 3, jobs=2)
    for number, game in enumerate(invented_games(500), start=1):
        ledger.enter(Tally.of(batch_of([game]), 3, number))
    assert [stretch.games for stretch in ledger._stretches] == [0, 500]
