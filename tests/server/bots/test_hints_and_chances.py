"""Hints and win chances. All share one compiled program."""

from feltwork.server.bots.chances import coarse_to_fine


def played(site, moves):
    person = site.guest()
    table = site.table("tic-tac-toe", person, person)
    for move in moves.split():
        person.move(table, move)
    return person, table


def test_someone_who_plays_alone_gets_a_hint_and_nobody_else_does(lone_site):
    (person, table), watcher = played(lone_site, "a1 a2 b1 b2"), lone_site.guest()
    path = f"/api/tables/{table}/hints"
    assert (person.see(table)["table"]["may_hint"], watcher.see(table)["table"]["may_hint"]) == (True, False)
    assert person.post(path, seat=0) == {"move": "c1"}
    assert person.refused("POST", path, seat=1)[0] == "conflict"
    assert watcher.refused("POST", path, seat=0)[0] == "forbidden"


def test_with_another_person_in_the_game_there_is_no_help_even_if_they_stand_up(lone_site):
    person, other = lone_site.guest(), lone_site.guest()
    table = lone_site.table("tic-tac-toe", person, other)
    path = f"/api/tables/{table}"
    for _ in range(2):
        assert not person.see(table)["table"]["may_hint"]
        assert person.refused("POST", f"{path}/hints", seat=0)[0] == "forbidden"
        assert person.refused("POST", f"{path}/hints", seat=0, round=0)[0] == "forbidden"
        assert person.refused("GET", f"{path}/chances")[0] == "forbidden"
        other.request("DELETE", f"{path}/seats/1")


def test_anyone_gets_a_hint_for_any_round_of_a_finished_game(lone_site):
    path, stranger = f"/api/tables/{played(lone_site, 'a1 a2 b1 b2 c3 c2')[1]}/hints", lone_site.stranger()
    assert stranger.post(path, seat=0, round=4) == {"move": "c1"}
    assert stranger.refused("POST", path, seat=0, round=7)[0] == "missing"
    assert stranger.refused("POST", path, seat=2, round=4)[0] == "missing"


def test_chances_show_the_blunder_and_end_with_the_result(lone_site, wait_for):
    path, stranger = f"/api/tables/{played(lone_site, 'a1 a2 b1 b2 c3 c2')[1]}/chances", lone_site.stranger()
    wait_for(lambda: stranger.get(path)["done"])
    rounds = stranger.get(path)["rounds"]
    assert [each["round"] for each in rounds] == list(range(7))
    assert [each["chances"] for each in rounds[4:]] == [[1, 0], [0, 1], [0, 1]]
    assert 0.4 < rounds[0]["chances"][0] < 0.9


def test_a_bot_that_searches_blocks_a_line(lone_site, wait_for):
    person, table = played(lone_site, "a1 b2 b1")
    person.delete(f"/api/tables/{table}/seats/1")
    person.post(f"/api/tables/{table}/seats/1", bot="level:5")
    wait_for(lambda: person.see(table)["table"]["round"] == 4)
    assert "c1" not in person.see(table)["view"]["prompt"]["moves"]


def test_a_graph_is_filled_coarse_to_fine_and_is_bounded():
    assert coarse_to_fine(8) == [8, 0, 4, 2, 6, 1, 3, 5, 7]
    assert coarse_to_fine(0) == [0]
    assert len(set(coarse_to_fine(10**6))) == 200
