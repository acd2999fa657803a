"""No secret reaches the wrong seat: games that differ only in secrets send that seat the same bytes."""

import json
import re

import pytest

import feltwork
from feltwork.server.dealers.lines import Setup, opening_digest

_TIMES = re.compile(r'"(now|created_at|since|at)":[0-9.]+')


class Ear:
    """Everything that one person can get from a table, by socket and by asking."""

    def __init__(self, person, table):
        self.person, self.table, self.socket, self.replies = person, table, person.socket(), []
        self.socket.watch(table)

    def listen(self, condition):
        self.socket.next("table", lambda message: condition(message["table"]))
        self.ask()

    def ask(self):
        tails = ["", "?seat=none", "?seat=0", "/chat", "/record", "/record?format=sgf", "/chances"]
        tails += [f"/rounds/{number}?seat={seat}" for number in range(3) for seat in ("0", "own")]
        self.replies += [self.person.http.get(f"/api/tables/{self.table}{tail}").text for tail in tails]
        listed = self.person.get("/api/tables")["tables"]
        self.replies += [json.dumps(each, separators=",:") for each in listed if each["id"] == self.table]

    def heard(self):
        self.socket.ask("ping")
        self.socket.close()
        told = [text for text in self.socket.heard if json.loads(text)["type"] != "notice"]
        return [_TIMES.sub("", text).replace(self.table, "") for text in (*told, *self.replies)]


def test_a_failed_try_in_phantom_go_reaches_nobody_else(site):
    black, white, watcher = site.guest(), site.guest(), site.stranger()

    def played(first, fails):
        table = site.table(
            "phantom-go", black, white, options={"size": 5}, clock={"kind": "simple", "main": 600}
        )
        black.move(table, first)
        white.move(table, "cc")
        ears, own = [Ear(white, table), Ear(watcher, table)], black.socket()
        own.watch(table)
        if fails:
            assert set(black.move(table, "cc")) == {"move", "position"}
            assert "occupied" in own.next("table")["view"]["log"][-1]["text"]
        for ear in ears:
            ear.ask()
        black.move(table, "ee")
        for ear in ears:
            ear.listen(lambda seen: seen["round"] == 3)
        return [ear.heard() for ear in ears]

    assert played("aa", fails=True) == played("ab", fails=False)


def test_a_sealed_bid_shows_only_that_it_was_made(lone_site):
    one, two = lone_site.guest(), lone_site.guest()

    def played(*bids):
        table = seeded(lone_site, "goofspiel", 5, one, two)
        ears = [Ear(two, table), Ear(lone_site.stranger(), table)]
        for bid in bids:
            one.move(table, bid)
        for ear in ears:
            ear.listen(lambda seen: seen["to_play"] == [1])
        return [ear.heard() for ear in ears]

    assert played("13") == played("2", "7")


def seeded(site, game, seed, one, two):
    """A table whose seed has been set behind the server's back, before anyone sat down."""
    model = one.post("/api/tables", game=game)["id"]
    ((setup, state),) = site.sql("SELECT setup, state FROM tables WHERE id = :table", table=model)
    setup, state, table = json.loads(setup) | {"seed": str(seed)}, json.loads(state), model[::-1]
    state["id"], state["progress"]["start"] = table, opening_digest(Setup(**setup))
    site.sql("DELETE FROM seats WHERE table_id = :model", model=model)
    changed = "UPDATE tables SET id = :table, setup = :setup, state = :state WHERE id = :model"
    site.sql(changed, table=table, setup=json.dumps(setup), state=json.dumps(state), model=model)
    two.post(f"/api/tables/{table}/seats/1")
    return table


def test_a_deal_reaches_only_its_own_seat(site):
    one, two = site.guest(), site.guest()
    deals = {}
    for seed in range(2**127, 2**127 + 40):
        match = feltwork.start("kuhn-poker", seed=seed)
        deals.setdefault(json.dumps(match.view(1)), {})[json.dumps(match.view(0))] = seed
    first, second = next(iter(deals.values())).values()

    def played(seed, listener):
        table = seeded(site, "kuhn-poker", seed, one, two)
        ear = Ear(listener, table)
        one.move(table, one.see(table)["view"]["prompt"]["moves"][0])
        ear.listen(lambda seen: seen["round"] == 1)
        return ear.heard()

    assert played(first, two) == played(second, two)
    assert played(first, one) != played(second, one)


@pytest.mark.parametrize("game", ["phantom-go", "hearts"])
def test_another_seats_view_is_refused_until_the_game_is_over(lone_site, game):
    one, two = lone_site.guest(), lone_site.guest()
    made = one.post("/api/tables", game=game)
    table, seats = made["id"], range(1, len(made["seats"]))
    assert one.see(table)["seat"] is None
    assert one.refused("GET", f"/api/tables/{table}?seat=0")[0] == "forbidden"
    for seat in seats:
        two.post(f"/api/tables/{table}/seats/{seat}")
    assert two.refused("GET", f"/api/tables/{table}?seat=0")[0] == "forbidden"
    assert two.socket().ask("watch", table=table, seat=0)["error"] == "forbidden"
    for seat in seats:
        two.post(f"/api/tables/{table}/moves", seat=seat, move="resign")
    assert two.see(table, 0)["view"]["seat"] == 0


def test_one_who_leaves_a_seat_stops_seeing_it_and_cannot_take_another(lone_site):
    one, two = lone_site.guest(), lone_site.guest()
    table, socket = lone_site.table("kuhn-poker", one, two), one.socket()
    assert socket.watch(table, seat=0)["seat"] == 0
    one.delete(f"/api/tables/{table}/seats/0")
    assert socket.next("table")["view"]["seat"] is None
    assert two.refused("POST", f"/api/tables/{table}/seats/0")[0] == "forbidden"
    assert one.post(f"/api/tables/{table}/seats/0")["yours"] == [0]
