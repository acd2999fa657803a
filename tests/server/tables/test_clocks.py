"""Time controls and clocks, as values."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from feltwork.server.tables.clocks import Clocks
from feltwork.server.tables.controls import Absolute, ByoYomi, Canadian, Control, Fischer, Simple


def after(control, *spans):
    left = control.full()
    for span in spans:
        assert span <= control.allowance(left)
        left = control.renewed(control.charged(left, span))
    return left


@pytest.mark.parametrize(
    ("control", "spans", "left", "allowance"),
    [
        (Absolute(main=60), [10, 20], (30, 0, 0), 30),
        (Simple(main=60), [59, 59], (60, 0, 0), 60),
        (Fischer(main=60, increment=5), [1, 1], (68, 0, 0), 68),
        (Fischer(main=60, increment=5, cap=65), [1, 1, 10], (60, 0, 0), 60),
        (ByoYomi(main=60, period=30, periods=3), [50], (10, 30, 3), 100),
        (ByoYomi(main=60, period=30, periods=3), [89, 30, 29], (0, 30, 3), 90),
        (ByoYomi(main=60, period=30, periods=3), [91], (0, 30, 2), 60),
        (ByoYomi(main=0, period=30, periods=3), [60], (0, 30, 2), 60),
        (ByoYomi(main=0, period=30, periods=3), [61], (0, 30, 1), 30),
        (Canadian(main=60, period=100, moves=3), [59], (1, 100, 3), 101),
        (Canadian(main=60, period=100, moves=3), [70, 20], (0, 70, 1), 70),
        (Canadian(main=60, period=100, moves=3), [70, 20, 69], (0, 100, 3), 100),
    ],
)
def test_moves_leave_the_time_that_players_expect(control, spans, left, allowance):
    assert after(control, *spans) == left
    assert control.allowance(after(control, *spans)) == allowance


@given(st.integers(0, 20), st.integers(1, 9), st.integers(1, 4), st.lists(st.integers(0, 40), max_size=8))
def test_byo_yomi_agrees_with_counting_the_seconds(main, period, periods, spans):
    control = ByoYomi(main=main, period=period, periods=periods)
    left = control.full()
    for span in spans:
        into_period = 0
        for _ in range(span):
            if main:
                main -= 1
            elif into_period == period:
                periods, into_period = periods - 1, 1
            else:
                into_period += 1
        assert (span > control.allowance(left)) == (periods < 1)
        if periods < 1:
            return
        left = control.renewed(control.charged(left, span))
        assert left == (main, period, periods)


@pytest.mark.parametrize(
    "control",
    [
        {"kind": "absolute", "main": 0},
        {"kind": "absolute", "main": float("nan")},
        {"kind": "simple", "main": 1e12},
        {"kind": "fischer", "main": 60, "increment": 1, "cap": 30},
        {"kind": "byo-yomi", "main": 60, "period": 10, "periods": 0},
        {"kind": "absolute", "main": 60, "increment": 1},
    ],
)
def test_senseless_controls_are_refused(control):
    with pytest.raises(ValidationError):
        TypeAdapter(Control).validate_python(control)


def begun(seats):
    """Clocks that all run from the time 0."""
    clocks = Clocks.set_to(Fischer(main=60, increment=5), seats).waiting_for(range(seats), -100)
    assert clocks.first_flag() is None
    for seat in range(seats):
        clocks = clocks.submitted(seat, 0)
    return clocks.settled(0).waiting_for(range(seats), 0)


def mains(clocks):
    return [seat["main"] for seat in clocks.as_data()["seats"]]


def test_the_first_move_is_free():
    assert mains(begun(2)) == [60, 60]


def test_a_staged_move_stops_its_clock_and_is_charged_to_its_latest_version_and_renewed_once():
    clocks = begun(2).submitted(0, 10).waiting_for([1], 10)
    assert (mains(clocks), clocks.first_flag()[1]) == ([50, 60], 1)
    clocks = clocks.submitted(0, 20).waiting_for([1], 20).submitted(1, 40).settled(40)
    assert (mains(clocks), clocks.first_flag()) == ([45, 25], None)


def test_lag_is_refunded_but_a_liar_gains_little():
    clocks = begun(1)
    assert clocks.lag(0, 10, thought=9.9) == pytest.approx(0.1)
    for start in range(0, 50, 5):
        lag = clocks.lag(0, start + 5, thought=0)
        clocks = clocks.submitted(0, start + 5, lag).settled(start + 5).waiting_for([0], start + 5)
    assert mains(clocks) == [61.2]
