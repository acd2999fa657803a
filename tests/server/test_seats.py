"""Making tables, sitting down, calling games off, and chat."""

import pytest


def test_a_game_begins_when_its_last_seat_is_taken(site):
    one, two = site.guest(), site.guest()
    table = one.post("/api/tables", game="tic-tac-toe")["id"]
    path = f"/api/tables/{table}"
    assert one.refused("POST", f"{path}/moves", seat=0, move="a1", position="0.0.0")[0] == "conflict"
    assert two.refused("POST", f"{path}/seats/0")[0] == "conflict"
    assert two.refused("DELETE", f"{path}/seats/0")[0] == "forbidden"
    assert two.refused("POST", f"{path}/seats/1", bot="level:1")[0] == "forbidden"
    seen = two.post(f"{path}/seats/1")
    assert (seen["status"], [seat["user"] for seat in seen["seats"]]) == ("playing", [one.name, two.name])
    assert one.refused("DELETE", f"{path}/seats/1")[0] == "forbidden"


def test_a_private_table_is_listed_only_for_its_own_people(site):
    one, two = site.guest(), site.guest()
    public, private = (one.post("/api/tables", game="pig", private=hidden)["id"] for hidden in (False, True))

    def listed(person, query=""):
        return [each["id"] for each in person.get(f"/api/tables?user={one.name}&{query}")["tables"]]

    assert (listed(one), listed(two), listed(site.stranger())) == ([private, public], [public], [public])
    two.post(f"/api/tables/{private}/seats/1")
    assert listed(two, "mine=true") == listed(two, "status=playing&game=pig") == [private]
    assert listed(two, "game=chess") == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"game": "chses"}, "Did you mean 'chess'?"),
        ({"game": "rules.py"}, "has no game"),
        ({"game": "rengo", "options": {"game": "awkward.py"}}, "has no game"),
        ({"game": "awkward", "options": {"sheet": "../other/cards.csv"}}, "names a file"),
        ({"game": "pig", "options": {"gaol": 5}}, "Did you mean 'goal'?"),
        ({"game": "go", "options": {"shape": "sierpinski", "size": 10}}, "10,000"),
        ({"game": "pig", "seats": ["me", "gtp:true"]}, "no bot"),
        ({"game": "pig", "seats": ["me", "bot.py:Bot"]}, "no bot"),
        ({"game": "pig", "seats": ["me", "me", "me"]}, "has 2 seats"),
        ({"game": "pig", "clock": {"kind": "fischer", "main": 60}}, "clock.fischer.increment"),
        ({"game": "pig", "seed": 1}, "seed"),
        ({"game": "pig", "rated": True}, "need an account"),
    ],
)
def test_a_table_that_cannot_be_made_says_why(lone_site, body, words):
    assert words in lone_site.guest().refused("POST", "/api/tables", **body)[1]


def test_a_wrapper_takes_the_hosts_own_game(lone_site):
    one = lone_site.guest()
    table = lone_site.table("rengo", one, one, one, options={"game": "awkward", "teams": [1, 2]})
    for move in ("walk", "win"):
        one.move(table, move)
    assert one.see(table)["table"]["result"]["winners"] == [1, 2]


def test_an_open_table_is_removed_by_its_owner(site):
    one, two = site.guest(), site.guest()
    table, socket = one.post("/api/tables", game="pig")["id"], two.socket()
    socket.watch(table)
    assert two.refused("DELETE", f"/api/tables/{table}")[0] == "forbidden"
    one.delete(f"/api/tables/{table}")
    assert socket.next("gone")["table"] == table
    assert two.refused("GET", f"/api/tables/{table}")[0] == "missing"


def test_a_game_is_called_off_only_before_all_have_moved(lone_site):
    one, two = lone_site.guest(), lone_site.guest()
    young, old = (lone_site.table("connect-four", one, two) for _ in range(2))
    one.move(young, "a")
    assert lone_site.guest().refused("DELETE", f"/api/tables/{young}")[0] == "forbidden"
    one.delete(f"/api/tables/{young}")
    assert two.see(young)["table"]["status"] == "aborted"
    one.move(old, "a")
    two.move(old, "a")
    assert one.refused("DELETE", f"/api/tables/{old}")[0] == "forbidden"


def test_players_hear_spectators_only_once_the_game_is_over(site):
    one, two, watcher = site.guest(), site.guest(), site.guest()
    table, socket = site.table("pig", one, two), two.socket()
    socket.watch(table)
    watcher.post(f"/api/tables/{table}/chat", text="Hold!")
    one.post(f"/api/tables/{table}/chat", text="<b>'; --\0 hello")
    assert [(line["name"], line["text"]) for line in socket.next("chat")["lines"]] == [
        (one.name, "<b>'; --  hello")
    ]
    assert len(watcher.get(f"/api/tables/{table}/chat")["lines"]) == 2
    one.move(table, "resign")
    told = socket.next("chat")
    assert (told["whole"], told["lines"][0]["text"]) == (True, "Hold!")
    assert one.refused("POST", f"/api/tables/{table}/chat", text="x" * 501)[0] == "invalid"


def test_limits_hold(own_site):
    site = own_site("--limit=open-tables=2", "--limit=moves=3/hour", "--limit=socket_messages=5/hour")
    one = site.guest()
    table, _ = site.table("connect-four", one, one), site.table("pig", one, one)
    assert one.refused("POST", "/api/tables", game="pig")[0] == "too_many"
    for move in "abc":
        one.move(table, move)
    assert (
        "3 per 1 hour"
        in one.refused("POST", f"/api/tables/{table}/moves", seat=1, move="a", position="0.3.1")[1]
    )
    for messages, code in [(["x" * 70_000], 1009), (["{}"] * 6, 4029)]:
        connection = one.socket().connection
        for message in messages:
            connection.send(message)
        with pytest.raises(Exception, match=str(code)):
            list(connection)
