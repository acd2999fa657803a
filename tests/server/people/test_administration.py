"""Administrators, the host's command, and the clearing away of guests."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from feltwork.server.settings import Settings
from feltwork.server.site import Site


def test_only_administrators_administer_and_not_each_other(lone_site):
    member, admin = lone_site.member(), lone_site.administrator()
    path = f"/api/users/{admin.name}"
    for method, route in [
        ("GET", "/api/users"),
        ("GET", f"{path}/seats"),
        ("POST", f"{path}/password"),
        ("DELETE", path),
    ]:
        assert member.refused(method, route)[0] == "forbidden"
        assert lone_site.stranger().refused(method, route)[0] == "anonymous"
    assert admin.refused("DELETE", path)[0] == admin.refused("POST", f"{path}/password")[0] == "forbidden"


def test_an_administrator_finds_people_resets_passwords_and_vacates_seats_but_sees_no_hands(site):
    member, admin = site.member("Needle_1"), site.administrator()
    assert [user["name"] for user in admin.get("/api/users?search=EEDLE_")["users"]] == ["Needle_1"]
    assert admin.get("/api/users?search=%25")["users"] == []
    table = site.table("tic-tac-toe", member, site.guest(), private=True)
    assert admin.refused("GET", f"/api/tables/{table}?seat=0")[0] == "forbidden"
    assert admin.get("/api/users/needle_1/seats")["seats"] == [
        {"table": table, "game": "tic-tac-toe", "seat": 0}
    ]
    assert admin.delete(f"/api/tables/{table}/seats/0")["seats"][0]["user"] is None
    member.post("/api/tokens", name="bot")
    password = admin.post("/api/users/needle_1/password")["password"]
    assert member.get("/api/me")["user"] is None
    member.post("/api/login", name=member.name, password=password)
    assert member.get("/api/tokens")["tokens"] == []


def test_a_removed_user_leaves_free_seats_and_whole_finished_games(site):
    gone, other, admin = site.member(), site.member(), site.administrator()
    over, playing = (site.table("tic-tac-toe", gone, other, rated=True) for _ in range(2))
    waiting = site.table("tic-tac-toe", gone, "open")
    gone.move(over, "a1")
    other.post(f"/api/tables/{over}/moves", seat=1, move="resign")
    gone.post(f"/api/tables/{playing}/chat", text="Something rude")
    socket, view = gone.socket(), other.see(over)["view"]
    admin.delete(f"/api/users/{gone.name}")
    with pytest.raises(ConnectionClosed):
        socket.next("never")
    assert gone.get("/api/me")["user"] is None
    assert (other.see(over)["table"]["seats"][0]["user"], other.see(over)["view"]) == ("(removed)", view)
    left = other.see(playing)["table"]
    assert (left["seats"][0]["user"], left["status"], left["rated"]) == (None, "playing", False)
    assert "rude" not in str([site.sql("SELECT text FROM chat"), other.get(f"/api/tables/{playing}/chat")])
    for path in (f"/api/tables/{waiting}", f"/api/people/{gone.name}"):
        assert other.refused("GET", path)[0] == "missing"
    assert gone.name not in [each["name"] for each in other.get("/api/ratings?game=tic-tac-toe")["leaders"]]


def test_the_host_changes_people_while_the_site_runs(site, command):
    member = site.member()
    socket, users = member.socket(), ("users", "--database", site.database, member.name)
    assert command(*users, "--admin")[0] == 0
    with pytest.raises(ConnectionClosed):
        socket.next("never")
    assert member.get("/api/me")["user"]["admin"]
    password = command(*users, "--no-admin", "--reset-password")[1].split()[-1]
    assert member.get("/api/me")["user"] is None
    assert not member.post("/api/login", name=member.name, password=password)["user"]["admin"]


def test_the_host_makes_an_administrator_before_the_site_has_run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "There is no database" in command("users")[2]
    assert not list(tmp_path.iterdir())
    assert "password is now" in command("users", "Ann", "--new", "--admin")[1]
    assert command("users")[1].splitlines()[1].split()[:2] == ["Ann", "administrator"]
    assert "taken" in command("users", "ann", "--new")[2]
    assert "Nobody here is called 'Bob'" in command("users", "Bob", "--admin")[2]


def test_guests_who_never_played_are_cleared_away(site):
    idle, recent, player, member = site.guest(), site.guest(), site.guest(), site.member()
    site.table("tic-tac-toe", member, player)
    for person in (idle, player, member):
        site.sql("UPDATE users SET seen_at = seen_at - 8 * 86400 WHERE name = :name", name=person.name)

    async def tidy():
        another = Site(Settings(database=site.database, games={}))
        await another.caretaker.tidy()
        await another.close()

    asyncio.run(tidy())
    assert [each.get("/api/me")["user"] is None for each in (idle, recent, player, member)] == [
        True,
        False,
        False,
        False,
    ]
