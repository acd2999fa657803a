"""Bots hold seats."""

import json

import pytest

BLITZ = {"kind": "absolute", "main": 60}


def summary(person, table):
    return person.see(table)["table"]


def bots_alone(person, game, seats, **settings):
    return person.post("/api/tables", game=game, seats=["level:1"] * seats, **settings)["id"]


def test_a_bot_answers_a_person_once_and_again_after_an_undo(site, wait_for):
    person = site.guest()
    table = site.table("tic-tac-toe", person, "level:1")
    for _ in range(2):
        person.move(table, "b2")
        wait_for(lambda: summary(person, table)["round"] == 2)
        assert site.sql("SELECT count(*) FROM moves WHERE table_id = :table", table=table) == [(2,)]
        person.post(f"/api/tables/{table}/offers", kind="undo", seat=0)


def test_a_bot_in_the_second_of_two_seats_to_move_does_not_wait_for_the_first(lone_site, wait_for):
    person = lone_site.guest()
    table = lone_site.table("goofspiel", person, "level:1", options={"cards": 3})
    assert wait_for(lambda: summary(person, table)["to_play"] == [0])


def test_bots_finish_games_in_teams_and_on_a_hidden_board(lone_site, wait_for):
    person = lone_site.guest()
    tables = [
        bots_alone(person, "rengo", 4, options={"game": "tic-tac-toe"}, clock=BLITZ),
        bots_alone(person, "phantom-go", 2, options={"size": 3, "move_limit": 12}),
    ]
    assert wait_for(lambda: all(summary(person, table)["status"] == "over" for table in tables))


@pytest.mark.parametrize("site", ["postgresql"], indirect=True)
def test_a_move_that_a_dead_process_owed_is_made_and_the_wait_is_not_charged(site, wait_for):
    person, other = site.guest(), site.guest()
    table = site.table("connect-four", person, other, clock=BLITZ)
    for mover in (person, other, person):
        mover.move(table, "a")
    # Behind the servers' backs, the seat on the move becomes a bot's, whose clock ran out long ago.
    state = json.loads(site.sql("SELECT state FROM tables WHERE id = :table", table=table)[0][0])
    state["seats"][1], state["version"] = [None, "level:1"], state["version"] + 1
    change = "UPDATE tables SET state = :state, version = version + 1 WHERE id = :table"
    site.sql(change, state=json.dumps(state), table=table)
    site.skip(100)
    wait_for(lambda: summary(person, table)["round"] == 4)
    assert summary(person, table)["clocks"]["seats"][1]["main"] > 50


def test_a_bot_that_meets_a_fault_halts_the_game_until_someone_opens_it(lone_site, wait_for):
    person, flag = lone_site.guest(), lone_site.servers[0].folder / "broken"
    flag.touch()
    table = lone_site.table("brittle", "level:1", person)
    query = "SELECT state FROM tables WHERE id = :table AND wake_at IS NULL"
    ((state,),) = wait_for(lambda: lone_site.sql(query, table=table))
    flag.unlink()
    assert "could not move" in state
    assert "secret is" not in state
    wait_for(lambda: summary(person, table)["round"] == 1)
    assert summary(person, table)["problem"] is None
