"""Moves over HTTP and sockets: who may make them, and that each is stored once."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import feltwork
from feltwork.engine.loading import builtin_names


def stored(site, table):
    return site.sql("SELECT seat, text FROM moves WHERE table_id = :table ORDER BY number", table=table)


def test_two_people_finish_a_game_while_a_stranger_watches(site):
    one, two = site.guest(), site.guest()
    table = site.table("tic-tac-toe", one, two)
    sockets, watcher = [one.socket(), two.socket()], site.stranger().socket()
    seen, shown = [each.watch(table) for each in sockets], watcher.watch(table)
    assert (shown["seat"], shown["view"]["prompt"], shown["table"]["seed"]) == (None, None, None)
    log = []
    for number, move in enumerate(["A1", "b1", "a2", "b2", "a3"]):
        seat = number % 2
        reply = sockets[seat].ask("move", table=table, seat=seat, move=move, position=seen[seat]["position"])
        assert (reply["type"], reply["move"]) == ("done", move.lower())
        seen, shown = [each.next("table") for each in sockets], watcher.next("table")
        assert shown["log_from"] == len(log)
        log += shown["view"]["log"]
    assert (shown["table"]["status"], shown["table"]["result"]["winners"]) == ("over", [0])
    match = feltwork.start("tic-tac-toe", seed=int(shown["table"]["seed"]))
    for seat, move in stored(site, table):
        match.play_move(seat, move)
    assert shown["view"] | {"log": log} == match.view(None)
    assert match.seed >> 96


def test_nobody_moves_for_a_seat_that_they_do_not_hold(site):
    one, two = site.guest(), site.guest()
    table = site.table("tic-tac-toe", one, two)
    path, position = f"/api/tables/{table}/moves", one.see(table)["position"]
    for move in ("a1", "resign"):
        for other, cause in [(two, "forbidden"), (site.guest(), "forbidden"), (site.stranger(), "anonymous")]:
            assert other.refused("POST", path, seat=0, move=move, position=position)[0] == cause
            assert (
                other.socket().ask("move", table=table, seat=0, move=move, position=position)["error"]
                == cause
            )
    assert two.refused("POST", path, seat=-1, move="resign")[0] == "missing"
    assert stored(site, table) == []


@pytest.mark.parametrize("move", ["draw agreed", " TIMEOUT", "e5", "\0", "\ud800"])
def test_a_move_that_is_not_the_players_to_make_is_refused(lone_site, move):
    one = lone_site.guest()
    table = lone_site.table("chess", one, lone_site.guest())
    body = f'{{"seat": 0, "move": {json.dumps(move)}, "position": "0.0.0"}}'
    response = one.http.post(
        f"/api/tables/{table}/moves", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == 400
    assert stored(lone_site, table) == []


def test_the_same_move_sent_many_times_at_once_is_stored_once(site):
    one = site.guest()
    table = site.table("awkward", one, one)
    twins = [site.stranger() for _ in range(6)]
    for twin in twins:
        twin.http.cookies = one.http.cookies

    def send(twin):
        return twin.request("POST", f"/api/tables/{table}/moves", **move).status_code

    with ThreadPoolExecutor(len(twins)) as threads:
        for number in range(4):
            move = {"seat": number % 2, "move": "walk", "position": one.see(table)["position"]}
            assert sorted(threads.map(send, twins)) == [200] + [409] * 5
    assert stored(site, table) == [(0, "walk"), (1, "walk")] * 2


def test_simultaneous_moves_sent_at_once_all_count(site):
    people = [site.guest() for _ in range(4)]
    table = site.table("parallel-go", *people, options={"players": 4, "size": 5})
    with ThreadPoolExecutor(4) as threads:
        for row in "abc":
            list(
                threads.map(lambda person, column, row=row: person.move(table, column + row), people, "abcd")
            )
    assert people[0].see(table)["table"]["round"] == 3
    assert len(stored(site, table)) == 12


def test_a_client_that_comes_back_catches_up(site):
    one, two = site.guest(), site.guest()
    table = site.table("connect-four", one, two)
    socket = two.socket()
    socket.watch(table)
    socket.close()
    one.move(table, "d")
    seen = two.socket().watch(table)
    assert (seen["table"]["to_play"], seen["log_from"], len(seen["view"]["log"])) == ([1], 0, 1)


def test_a_long_game_is_followed_by_a_server_that_has_not_seen_it(site):
    one, other = site.guest(), site.stranger()
    table = site.table("connect-four", one, one)
    for move in "abcdefg" * 2 + "b":
        one.move(table, move)
    assert other.see(table)["view"] == one.see(table, "none")["view"]


def test_resigning_out_of_turn_loses_in_every_game(lone_site, small):
    one = lone_site.guest()
    for game in builtin_names():
        made = one.post("/api/tables", game=game, options=small(game))
        path, seats = f"/api/tables/{made['id']}", range(len(made["seats"]))
        for seat in seats[1:]:
            made = one.post(f"{path}/seats/{seat}")
        idle = max(seats, key=lambda seat, made=made: seat not in made["to_play"])
        one.post(f"{path}/moves", seat=idle, move="resign")
        table = one.see(made["id"])["table"]
        assert idle in table["departed"], game
        assert idle not in (table["result"] or {"winners": []})["winners"], game


@pytest.mark.parametrize("move", ["raise", "die", "spin"])
def test_rules_that_fail_spoil_neither_their_table_nor_another(lone_site, move):
    one = lone_site.guest()
    table, other = lone_site.table("awkward", one, one), lone_site.table("awkward", one, one)
    one.move(other, "walk")
    cause, message = one.refused("POST", f"/api/tables/{table}/moves", seat=0, move=move, position="0.0.0")
    assert cause == "fault"
    assert not any(map(str.isdigit, message))
    assert table in lone_site.servers[0].log.read_text()
    assert one.move(table, "walk")["move"] == one.move(other, "walk")["move"] == "walk"
