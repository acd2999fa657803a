"""What a finished game does to ratings."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from feltwork.server.dealers.lines import Outcome, Standing
from feltwork.server.people.ratings import placings


def resign(person, table):
    person.post(f"/api/tables/{table}/moves", seat=person.see(table)["seat"], move="resign")


def ratings_of(person):
    return person.get(f"/api/people/{person.name}")["ratings"]


def changes_at(person, table):
    return person.get(f"/api/ratings/changes?table={table}")["tables"].get(table)


@pytest.mark.parametrize(
    ("sides", "winners", "ending", "departed", "expected"),
    [
        ((0, 1, 2, 3), (2,), "won", (0,), [(0, [2]), (1, [1]), (1, [3]), (2, [0])]),
        ((0, 1, 0, 1), (1, 3), "won", (), [(0, [1, 3]), (1, [0, 2])]),
        ((0, 1, 0, 1), (1,), "won", (3,), [(0, [1]), (1, [0, 2]), (2, [3])]),
        ((0, 1), (), "tied", (), [(1, [0]), (1, [1])]),
        ((0, 1, 2), (0, 1), "tied", (), [(0, [0]), (0, [1]), (1, [2])]),
        ((0, 1), (), "stalled", (), []),
        ((0, 0), (0,), "won", (1,), []),
        ((0, 1), (0, 1), "won", (), []),
        ((0, 1), (), "lost", (), []),
    ],
)
def test_who_is_placed_above_whom(sides, winners, ending, departed, expected):
    result = Outcome(
        winners=winners, scores=(), reason="", tied=ending == "tied", stalled=ending == "stalled"
    )
    standing = Standing(round=1, to_play=(), departed=departed, points=(), result=result)
    assert placings(standing, sides) == expected


def test_a_rated_game_counts_once(lone_site):
    one, two = lone_site.member(), lone_site.member()
    table = lone_site.table("tic-tac-toe", one, two, rated=True)
    resign(two, table)
    for seat, person in enumerate((one, two)):
        again = person.post(f"/api/tables/{table}/offers", kind="rematch", seat=seat)["rematch"]
    won, lost = changes_at(one, table)
    assert won["change"] == -lost["change"] == won["rating"] - 1500 > 0
    shown = {"rating": won["rating"], "games": 1, "provisional": True}
    assert ratings_of(one) == [{"game": "tic-tac-toe", **shown, "trail": [1500, won["rating"]]}]
    for person, move in zip(
        [two, one] * 5, ["b2", "a1", "a2", "c2", "b1", "b3", "c1", "a3", "c3"], strict=False
    ):
        person.move(again, move)
    weaker, stronger = changes_at(one, again)
    assert weaker["change"] > 0 > stronger["change"]
    lone_site.sql(
        "UPDATE ratings SET games = 10 WHERE user_id = (SELECT id FROM users WHERE name = :name)",
        name=two.name,
    )
    leaders = [
        each
        for each in one.get("/api/ratings?game=tic-tac-toe")["leaders"]
        if each["name"] in (one.name, two.name)
    ]
    assert [(each["name"], each["provisional"]) for each in leaders] == [(two.name, False), (one.name, True)]


def test_games_that_end_at_once_each_build_on_the_last(site):
    one, two = site.member(), site.member()
    tables = [site.table("tic-tac-toe", *pair, rated=True) for pair in [(one, two), (two, one)] * 3]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(resign, [one, two] * 3, tables))
    for person in (one, two):
        changes = [changes_at(one, table)[(at + (person is two)) % 2] for at, table in enumerate(tables)]
        assert sorted(change["games"] for change in changes) == [1, 2, 3, 4, 5, 6]
        assert 1500 + sum(change["change"] for change in changes) == ratings_of(person)[0]["rating"]


def test_a_team_rises_and_falls_together(lone_site):
    people = [lone_site.member() for _ in range(3)]
    table = lone_site.table("rengo", *people, options={"game": "tic-tac-toe", "teams": [1, 2]}, rated=True)
    resign(people[0], table)
    alone, first, second = (seat["change"] for seat in changes_at(people[0], table))
    assert first == second == -alone > 0


def test_one_person_in_both_seats_or_a_bot_or_a_guest_is_unrated(lone_site):
    one = lone_site.member()
    for holders, rated in [((one, one), True), ((one, "level:1"), True), ((one, lone_site.guest()), False)]:
        table = lone_site.table("tic-tac-toe", *holders, rated=rated)
        resign(one, table)
        assert (one.see(table)["table"]["rated"], changes_at(one, table)) == (False, None)
    assert ratings_of(one) == []
    table = lone_site.table("tic-tac-toe", one, "open", rated=True)
    assert lone_site.guest().refused("POST", f"/api/tables/{table}/seats/1")[0] == "forbidden"
