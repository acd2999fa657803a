"""Tallies are exact, however a series is cut up."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork.bots.batch import Batch
from feltwork.engine.faults import Endless, Insatiable, RuleFault
from feltwork.engine.scoresheet import Scoresheet
from feltwork.playtest.ledger import Ledger
from feltwork.playtest.sums import Ending
from feltwork.playtest.tally import Tally


def batch_of(games, fault=None, keeping_rows=False):
    sheet, batch = Scoresheet(), Batch(measure_names=("third",), fault=fault)
    sheet.keeps_rows = keeping_rows
    for row, scores in games:
        sheet.scores += map(float, scores)
        sheet.measures.append(scores[-1] / 3)
        sheet.enter(row, row[0] % 3 << 20, len(scores))
    batch.add(sheet)
    return batch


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


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20))
def test_scores_add_up_without_rounding(scores):
    batch = batch_of([((0,) * 5, (1.0, score)) for score in scores])
    assert Tally.of(batch, 2, 0).scores[1] == sum(map(Fraction, scores))


@pytest.mark.parametrize("scores", [[1, math.inf], [math.nan, 1], [math.inf, -math.inf]])
def test_scores_that_are_not_finite_have_no_sum(scores):
    assert Tally.of(batch_of([((0,) * 5, (score,)) for score in scores]), 1, 0).scores == (None,)


def test_games_that_end_alike_are_counted_together_and_none_is_lost():
    games = invented_games(3000)
    rows, batch = [row for row, _ in games], batch_of(games)
    tally = Tally.of(batch, 3, first=5)
    assert len(batch.outcomes) < 1500
    assert (tally.turns, tally.moves) == (Counter(row[3] for row in rows), sum(row[4] for row in rows))
    assert tally.wins[0] == sum(row[0] & 1 and not row[1] for row in rows)
    assert tally.shortest_stall == min((row[4], 5 + number) for number, row in enumerate(rows) if row[2])
    for third in range(3):
        numbers = [5 + number for number, row in enumerate(rows) if row[0] % 3 == third]
        assert tally.endings[str(third << 20)] == Ending(len(numbers), numbers[0])
    assert tally == Tally.of(batch_of(games, keeping_rows=True), 3, first=5)


def test_whole_scores_take_no_room():
    assert list(batch_of([((0,) * 5, (score, 0.5)) for score in range(100)]).scores) == [4950, 50]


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
