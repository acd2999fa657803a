"""How bots' time is shared out, and spent."""

import asyncio
from types import SimpleNamespace

import pytest

from feltwork.server.bots.pace import fair_share, pace_of
from feltwork.server.bots.turns import Ledger, Rank, Turns
from feltwork.server.settings import Limits
from feltwork.server.tables.clocks import Clocks
from feltwork.server.tables.controls import Absolute, ByoYomi, Canadian, Fischer, Simple
from feltwork.server.tables.state import Seat


def order_of(width, jobs, ledger=None):
    """Who starts when, and the most idle jobs that ever ran at once."""
    started, idle, most = [], [], [0]

    async def work(turns, who, rank):
        async with turns.turn(who, rank):
            started.append(who)
            idle.append(rank)
            most[0] = max(most[0], sum(idle))
            await asyncio.sleep(0)
            idle.remove(rank)

    async def main():
        turns = Turns(width, ledger or Ledger("100/second"))
        await asyncio.gather(*(work(turns, *job) for job in jobs))

    asyncio.run(main())
    return "".join(started), most[0]


def test_people_take_turns_however_many_tables_each_has():
    assert order_of(1, [(who, Rank.AWAITED) for who in "aaaabbc"])[0] == "abcabaa"


def test_idle_work_gives_way_and_never_takes_the_last_place():
    jobs = [*((who, Rank.IDLE) for who in "xyz"), *((who, Rank.AWAITED) for who in "ab")]
    assert order_of(2, jobs) == ("xabyz", 1)


def test_someone_past_the_limit_waits_and_holds_nobody_up():
    ledger = Ledger("1000/second")
    ledger.charge("a", 1200)
    assert order_of(1, [("a", Rank.AWAITED), ("b", Rank.IDLE)], ledger)[0] == "ba"


def test_time_is_forgiven_at_the_limits_rate():
    now = [0.0]
    ledger = Ledger("30/minute", lambda: now[0])
    ledger.charge(1, 40)
    assert (ledger.wait(1), ledger.wait(2)) == (20, 0)
    now[0] = 20
    assert ledger.wait(1) == 0


@pytest.mark.parametrize(
    "control",
    [
        Absolute(main=1),
        Simple(main=1),
        Fischer(main=1, increment=10),
        ByoYomi(main=0, period=1, periods=1),
        Canadian(main=1, period=1, moves=25),
    ],
)
def test_a_bot_that_spends_its_whole_share_never_runs_out(control):
    clocks, now = Clocks.set_to(control, 1), 0.0
    for _ in range(300):
        clocks = clocks.waiting_for([0], now)
        now += fair_share(clocks, 0)
        assert clocks.time_left(0, now) > 0
        clocks = clocks.submitted(0, now).settled(now)


def pace(hides_things, first):
    table = SimpleNamespace(
        setup=SimpleNamespace(hides_things=hides_things),
        seats=(first, Seat(bot="level:5")),
        standing=SimpleNamespace(departed=()),
        clocks=None,
    )
    return pace_of(table, 1, Limits())


def test_where_things_are_hidden_every_move_takes_the_same_time():
    hidden, open_ = pace(True, Seat(1)), pace(False, Seat(1))
    assert hidden.thinking < hidden.least == hidden.most
    assert open_.least < open_.thinking < open_.most == Limits().bot_seconds


def test_bots_alone_think_briefly():
    assert pace(False, Seat(bot="level:5")).most == 1
