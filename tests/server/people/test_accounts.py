"""Guests, accounts, logins and tokens."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from feltwork.server.people.accounts import checked_name
from feltwork.server.refusals import Refusal


def name_of(visitor):
    return (visitor.get("/api/me")["user"] or {}).get("name")


def bearing(site, token):
    visitor = site.stranger()
    visitor.http.headers["Authorization"] = f"Bearer {token}"
    return visitor


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("never")
    return closed.value.rcvd.code


@pytest.mark.parametrize("name", ["Ann", "Zoë_2", "李明", "Анна-1", "हिन्दी"])
def test_names_may_be_in_any_script(name):
    assert checked_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name",
    ["a", "a" * 25, "a b", "<b>", "-a", "a\0", "a\u202eb", "a\u3164", "\u0410nn", "Guest-1", "ADMIN", "a/b"],
)
def test_names_that_could_mislead_are_refused(name):
    with pytest.raises(Refusal):
        checked_name(name)


def test_a_guest_who_signs_up_keeps_their_games(site):
    guest, other = site.guest(), site.guest()
    table, copy = site.table("tic-tac-toe", guest, other), site.stranger()
    copy.http.cookies, socket, watching = guest.http.cookies, guest.socket(), other.socket()
    watching.watch(table)
    assert guest.post("/api/guests")["user"]["name"] == guest.name
    guest.post("/api/accounts", name="Straße", password="long enough")
    assert (closing_code(socket), name_of(copy)) == (4001, None)
    assert watching.next("table")["table"]["seats"][0]["user"] == "Straße"
    assert guest.move(table, "a1")["move"] == "a1"
    assert other.refused("POST", "/api/accounts", name="STRASSE", password="long enough")[0] == "conflict"
    assert site.sql("SELECT password FROM users WHERE name = 'Straße'")[0][0].startswith("$argon2id$")


def test_of_those_who_want_one_name_at_once_one_gets_it(site):
    def sign_up(visitor):
        return visitor.request("POST", "/api/accounts", name="Wanted", password="long enough").status_code

    with ThreadPoolExecutor(3) as threads:
        assert sorted(threads.map(sign_up, [site.stranger() for _ in range(3)])) == [201, 409, 409]


def test_a_failed_login_does_not_say_which_part_was_wrong(site):
    member, visitor = site.member(), site.stranger()
    names = (member.name, "nobody", site.guest().name, "a\0")
    assert len({visitor.refused("POST", "/api/login", name=name, password="wrong") for name in names}) == 1
    for weak in ("short", "12345678", "aaaaaaaaa", "Weakling"):
        assert visitor.refused("POST", "/api/accounts", name="weakling", password=weak)[0] == "invalid"


def test_logging_out_ends_one_login_and_a_new_password_ends_all_others(site):
    member, phone, tablet = site.member(), site.stranger(), site.stranger()
    for device in (phone, tablet):
        device.post("/api/login", name=member.name.upper(), password=member.password)
    script, copy = bearing(site, member.post("/api/tokens", name="bot")["token"]), site.stranger()
    copy.http.cookies = tablet.http.cookies
    tablet.post("/api/logout")
    assert [name_of(each) for each in (tablet, copy, phone)] == [None, None, member.name]
    socket = phone.socket()
    assert member.refused("POST", "/api/password", old="wrong", new="another one")[0] == "forbidden"
    member.post("/api/password", old=member.password, new="another one")
    assert closing_code(socket) == 4001
    assert [name_of(each) for each in (phone, member, script)] == [None, member.name, member.name]
    assert phone.refused("POST", "/api/login", name=member.name, password=member.password)[0] == "anonymous"
    assert phone.post("/api/login", name=member.name, password="another one")["user"]["name"] == member.name


def test_a_login_lapses_unless_it_is_used(lone_site):
    guest = lone_site.guest()

    def age(days):
        own = "user_id = (SELECT id FROM users WHERE name = :name)"
        lone_site.sql(
            f"UPDATE credentials SET used_at = used_at - {days * 86400} WHERE {own}", name=guest.name
        )
        return name_of(guest)

    assert [age(89), age(89), age(91)] == [guest.name, guest.name, None]
    assert guest.post("/api/guests")["user"]["name"] != guest.name


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(site):
    member = site.member()
    made = member.post("/api/tokens", name="<my bot>")
    script, path = bearing(site, made["token"]), f"/api/tokens/{made['id']}"
    assert script.post("/api/notices/read") == {}
    listed = member.get("/api/tokens")["tokens"]
    assert [(token["name"], token["used_at"] > 0) for token in listed] == [("<my bot>", True)]
    assert made["token"] not in str([listed, site.sql("SELECT * FROM credentials")])
    assert script.refused("POST", "/api/tokens", name="more")[0] == "forbidden"
    assert site.member().refused("DELETE", path)[0] == "missing"
    member.delete(path)
    assert script.refused("GET", "/api/me")[0] == "anonymous"


def test_a_script_gets_a_token_with_one_request(lone_site):
    member, script = lone_site.member(), lone_site.stranger()
    login = script.post("/api/login", name=member.name, password=member.password, token=True)
    for given in (script.post("/api/guests", token=True), login):
        assert name_of(bearing(lone_site, given["token"])) == given["user"]["name"]
    assert not script.http.cookies
