"""The server keeps the time."""

import pytest

HOUR = {"kind": "absolute", "main": 3600}


def clocks(person, table):
    return person.see(table)["table"]["clocks"]["seats"]


@pytest.mark.parametrize(
    "clock",
    [
        HOUR,
        {"kind": "simple", "main": 3600},
        {"kind": "fischer", "main": 3600, "increment": 10},
        {"kind": "byo-yomi", "main": 600, "period": 1000, "periods": 3},
        {"kind": "canadian", "main": 600, "period": 3000, "moves": 5},
    ],
    ids=lambda clock: clock["kind"],
)
def test_a_flag_falls_by_itself_and_every_clock_stops(lone_site, clock):
    one, two = lone_site.guest(), lone_site.guest()
    table = lone_site.table("connect-four", one, two, clock=clock)
    one.move(table, "a")
    assert [each["since"] for each in clocks(one, table)] == [None, None]
    two.move(table, "a")
    lone_site.skip(3400)
    assert one.see(table)["table"]["status"] == "playing"
    socket = two.socket()
    socket.watch(table)
    lone_site.skip(201)
    ended = socket.next("table")["table"]
    assert (ended["result"]["winners"], ended["result"]["reason"]) == ([1], "timeout")
    assert [(each["main"] + each["period"] > 0, each["since"]) for each in ended["clocks"]["seats"]] == [
        (False, None),
        (True, None),
    ]


@pytest.mark.parametrize("late", [[3], [0, 2]])
def test_only_the_simultaneous_players_who_are_late_are_out(site, wait_for, late):
    people = [site.guest() for _ in range(4)]
    table = site.table("parallel-go", *people, options={"players": 4, "size": 5}, clock=HOUR)
    for seat, person in enumerate(people):
        person.move(table, "abcd"[seat] + "a")
    punctual = [seat for seat in range(4) if seat not in late]
    for seat in punctual:
        people[seat].move(table, "abcd"[seat] + "c")
    site.skip(3601)
    wait_for(lambda: people[0].see(table)["table"]["round"] == 2)
    seen = people[0].see(table)["table"]
    assert (seen["departed"], seen["to_play"], seen["status"]) == (late, punctual, "playing")
    assert [each["main"] > 3500 and each["since"] is not None for each in seen["clocks"]["seats"]] == [
        seat in punctual for seat in range(4)
    ]


def test_a_staged_move_cannot_be_replaced_once_its_time_has_gone(lone_site):
    one, two = lone_site.guest(), lone_site.guest()
    table = lone_site.table("goofspiel", one, two, clock=HOUR)
    one.move(table, "1")
    two.move(table, "1")
    two.move(table, "2")
    lone_site.skip(2000)
    one.move(table, "2")
    one.move(table, "3")
    lone_site.skip(2000)
    position = one.see(table)["position"]
    assert (
        "stands" in one.refused("POST", f"/api/tables/{table}/moves", seat=0, move="4", position=position)[1]
    )
    assert one.see(table)["view"]["prompt"]["staged"] == ["3"]


def test_a_win_on_the_board_stops_the_clocks(site):
    one = site.guest()
    table = site.table("tic-tac-toe", one, one, clock=HOUR)
    for move in ["a1", "b1", "a2", "b2", "a3"]:
        one.move(table, move)
    assert [each["since"] for each in clocks(one, table)] == [None, None]
    assert site.sql("SELECT wake_at FROM tables WHERE id = :table", table=table) == [(None,)]


def test_clocks_survive_a_restart_and_stand_still_through_it(own_site, wait_for):
    site = own_site()
    one = site.guest()
    table = site.table("connect-four", one, one, clock=HOUR)
    one.move(table, "a")
    one.move(table, "a")
    site.skip(1000)
    site.servers[0].kill()
    # It has been down for a day.
    site.sql("UPDATE uptime SET alive_at = alive_at - 86400, lost = lost - 86400")
    site.servers[0].start()
    site.servers[0].wait()
    seen = one.see(table)
    assert 1000 <= seen["now"] - seen["table"]["clocks"]["seats"][0]["since"] < 1100
    site.skip(2601)
    assert wait_for(lambda: one.see(table)["table"]["result"])["winners"] == [1]
