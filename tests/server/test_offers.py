"""Undo, draws and rematches, which need everyone's yes."""

import pytest


def offer(person, table, kind, seat):
    return person.post(f"/api/tables/{table}/offers", kind=kind, seat=seat)


def answer(person, table, kind, seat, accept=True):
    return person.post(f"/api/tables/{table}/answers", kind=kind, seat=seat, accept=accept)


def test_an_agreed_undo_goes_back_to_before_the_askers_move(site):
    one, two = site.guest(), site.guest()
    table = site.table("connect-four", one, two, clock={"kind": "absolute", "main": 600})
    for person, move in zip([one, two] * 4, "abababcc", strict=True):
        person.move(table, move)
    before = one.see(table)
    one.move(table, "c")
    two.move(table, "c")
    socket = two.socket()
    socket.watch(table)
    assert offer(one, table, "undo", 0)["round"] == 10
    assert (
        site.guest().refused("POST", f"/api/tables/{table}/answers", kind="undo", seat=0, accept=True)[0]
        == "forbidden"
    )
    assert answer(one, table, "undo", 0)["round"] == 10
    answer(two, table, "undo", 0)
    now = one.see(table)
    assert now["view"] == before["view"]
    assert [each["since"] is not None for each in now["table"]["clocks"]["seats"]] == [True, False]
    told = socket.next("table", lambda message: message["table"]["round"] == 8)
    assert (told["log_from"], len(told["view"]["log"])) == (0, 8)
    late = {"seat": 0, "move": "c", "position": before["position"]}
    assert one.refused("POST", f"/api/tables/{table}/moves", **late)[0] == "stale"
    one.move(table, "g")
    assert site.sql("SELECT text FROM moves WHERE table_id = :table AND number > 7", table=table) == [("g",)]


@pytest.mark.parametrize(
    ("game", "moves"),
    [("pig", ["roll"]), ("phantom-go", ["aa"]), ("goofspiel", ["1"]), ("parallel-go", ["aa", "bb"])],
)
def test_what_has_revealed_anything_is_not_undone(lone_site, game, moves):
    one = lone_site.guest()
    table = lone_site.table(game, one, one)
    for move in moves:
        one.move(table, move)
    assert one.see(table)["table"]["may_offer"]["undo"] == []
    assert "revealed" in one.refused("POST", f"/api/tables/{table}/offers", kind="undo", seat=0)[1]


def test_a_move_since_the_last_roll_is_undone(lone_site):
    one = lone_site.guest()
    table = lone_site.table("pig", one, one)
    one.move(table, "roll")
    seat = one.see(table)["seat"]
    one.move(table, "hold")
    assert offer(one, table, "undo", seat)["round"] == 1


def test_a_draw_offer_outlasts_its_makers_move_but_not_the_reply(lone_site):
    one, two = lone_site.guest(), lone_site.guest()
    table = lone_site.table("chess", one, two)
    offer(one, table, "draw", 0)
    one.move(table, "e4")
    assert two.see(table)["table"]["offer"]["kind"] == "draw"
    two.move(table, "e5")
    assert two.refused("POST", f"/api/tables/{table}/answers", kind="draw", seat=0, accept=True)[0] == "stale"
    offer(two, table, "draw", 1)
    assert answer(one, table, "draw", 1, accept=False)["offer"] is None
    offer(two, table, "draw", 1)
    result = offer(one, table, "draw", 0)["result"]
    assert (result["winners"], result["reason"]) == ([], "agreement")


def test_a_rematch_has_a_new_seed_and_moves_everyone_on_a_seat(site):
    one, two = site.guest(), site.guest()
    table = site.table(
        "pig", one, two, options={"goal": 30}, clock={"kind": "simple", "main": 90}, private=True
    )
    one.move(table, "resign")
    assert offer(one, table, "rematch", 0)["rematch"] is None
    again = answer(two, table, "rematch", 0)["rematch"]
    assert site.stranger().see(table)["table"]["rematch"] is None
    assert one.refused("POST", f"/api/tables/{table}/offers", kind="rematch", seat=0)[0] == "conflict"
    two.move(again, "resign")
    old, new = one.see(table)["table"], one.see(again)["table"]
    assert [seat["user"] for seat in new["seats"]] == [two.name, one.name]
    assert (new["options"], new["clocks"]["control"]) == (old["options"], old["clocks"]["control"])
    assert new["seed"] != old["seed"]
