"""The Python client: coming in, tables, playing, following, and what it does when the line drops."""

import contextlib
import http.server
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from feltwork.client import Client, SiteError
from feltwork.client.calls import Caller
from feltwork.client.following import Follower


def first(view):
    return view["prompt"]["moves"][0]


def moves_at(site, table):
    return [
        row.text for row in site.sql("SELECT * FROM moves WHERE table_id = :id ORDER BY number", id=table)
    ]


def refusal(function, *arguments, **named):
    with pytest.raises(SiteError) as caught:
        function(*arguments, **named)
    return caught.value.cause, str(caught.value)


def test_two_guests_find_each_other_and_play_a_game(lone_site):
    host, guest = Client(lone_site.url), Client(f"{lone_site.url}/")
    table = host.create("connect-four", options={"connect": 3}, clock={"kind": "absolute", "main": 600})
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(host.play, table, first)
        assert guest.tables(status="open", game="connect-four", user=host.name)[0]["id"] == table
        assert guest.join(table) == 1
        assert guest.play(table, lambda view: "g") == waiting.result()
    assert waiting.result()["winners"] == [0]
    assert moves_at(lone_site, table) == ["a", "g", "a", "g", "a"]


def test_it_plays_several_seats_at_once_and_each_sees_its_whole_log(lone_site):
    client, views = Client(lone_site.url), []
    table = client.create("goofspiel", ["me", "me"])
    assert client.play(table, lambda view: views.append(view) or first(view)) is not None
    assert len(views) == len(moves_at(lone_site, table))
    whole = client.request("GET", f"/api/tables/{table}", seat=views[-1]["seat"])["view"]["log"]
    assert len(views[-1]["log"]) > 20
    assert views[-1]["log"] == whole[: len(views[-1]["log"])]


def test_a_token_is_its_holder(lone_site):
    person = lone_site.member()
    token = person.post("/api/tokens", name="bot")["token"]
    client = Client(lone_site.url, f"{token}\n")
    assert client.name == person.name
    assert client.play(client.create("tic-tac-toe", ["me", "me"]), first)["winners"] == [0]
    guest = Client(lone_site.url)
    assert Client(lone_site.url, guest.token).name == guest.name


def test_it_stops_when_its_token_is_revoked(lone_site):
    client = Client(lone_site.url)
    updates = client.follow(client.create("pig"))
    next(updates)
    client.request("POST", "/api/logout")
    assert refusal(next, updates)[0] == "anonymous"


def test_it_plays_at_all_of_its_tables_and_at_those_that_come_later(lone_site):
    client = Client(lone_site.url)
    tables = [client.create("tic-tac-toe", ["me", "me"]) for _ in range(2)]
    with contextlib.closing(client.play_all(first)) as ended:
        assert {next(ended)["id"], next(ended)["id"]} == set(tables)
        later = client.create("tic-tac-toe", ["me", "me"])
        assert next(ended)["id"] == later


def test_one_tables_broken_rules_do_not_stop_play_at_the_others(lone_site, caplog):
    client = Client(lone_site.url)
    broken, sound = (client.create(game, ["me", "me"]) for game in ("awkward", "tic-tac-toe"))
    call = client._caller.call

    def failing(method, path, body=None):
        if path.endswith(f"{broken}/moves"):
            raise SiteError("fault", "The game's rules failed here.")
        return call(method, path, body)

    client._caller.call = failing
    with contextlib.closing(client.play_all(first)) as ended:
        assert next(ended)["id"] == sound
    assert broken in caplog.text


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_a_move_that_may_be_lost_is_made_once(lone_site, monkeypatch, lost):
    client, call, sent, chosen = Client(lone_site.url), Caller.call, [], []

    def unreliable(self, method, path, body=None):
        is_lost = path.endswith("/moves") and body not in sent
        sent.append(body)
        answer = None if is_lost and lost == "request" else call(self, method, path, body)
        if is_lost:
            raise SiteError("unreachable", "The line has dropped.")
        return answer

    # Here the same seat often moves twice running, with the same text.
    table = client.create("pig", ["me", "me"], options={"goal": 6})
    monkeypatch.setattr(Caller, "call", unreliable)
    client.play(table, lambda view: chosen.append(max(view["prompt"]["moves"])) or chosen[-1])
    assert moves_at(lone_site, table) == chosen


def test_it_catches_up_when_its_socket_drops(lone_site, monkeypatch):
    from feltwork.client import following

    connect, sockets = following.connect, []

    @contextlib.contextmanager
    def noted(*arguments, **named):
        with connect(*arguments, **named) as connection:
            sockets.append(connection)
            yield connection

    monkeypatch.setattr(following, "connect", noted)
    one = lone_site.guest()
    table = lone_site.table("tic-tac-toe", one, one)
    one.move(table, "a1")
    with contextlib.closing(Client(lone_site.url).follow(table)) as updates:
        assert next(updates)["table"]["round"] == 1
        sockets[0].socket.shutdown(socket.SHUT_RDWR)
        one.move(table, "b2")
        one.move(table, "c3")
        assert next(updates)["view"] == one.see(table, "none")["view"]
    assert len(sockets) == 2


def test_it_passes_over_what_a_later_site_may_add(lone_site, monkeypatch):
    hear = Follower._hear

    def with_more(following, message):
        hear(following, {"type": "weather", "table": message.get("table")})
        hear(following, {"type": "notice", "kind": "birthday"})
        hear(following, message | {"mood": "fine"})

    monkeypatch.setattr(Follower, "_hear", with_more)
    client = Client(lone_site.url)
    table = client.create("tic-tac-toe", seats=["me", "me"])
    assert client.play(table, lambda view: view["prompt"]["moves"][0])["winners"] == [0]


def test_refusals_give_their_causes(lone_site):
    client, other = Client(lone_site.url), Client(lone_site.url)
    table = client.create("tic-tac-toe", ["me", "me"])
    assert "Did you mean 'chess'?" in refusal(client.create, "ches")[1]
    assert refusal(client.create, "pig", clok=None)[0] == "invalid"
    assert refusal(client.play, "nowhere", first)[0] == "missing"
    assert refusal(client.play, table, lambda view: "z9")[0] == "illegal"
    assert "A move is text" in refusal(client.play, table, lambda view: None)[1]
    assert "no free seat" in refusal(other.join, table)[1]
    assert "holds no seat" in refusal(other.play, table, first)[1]
    assert refusal(Client, lone_site.url, "not-a-token")[0] == "anonymous"
    assert refusal(Client, lone_site.url, "two\nlines")[0] == "invalid"
    assert refusal(Client, "localhost:8000")[0] == "invalid"
    assert refusal(client.request, "GET", "api/me")[0] == "invalid"
    client.request("DELETE", f"/api/tables/{table}")
    assert client.play(table, first) is None


def test_what_is_no_site_is_told_at_once_and_is_not_followed_elsewhere():
    asked = []

    class Redirecting(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(302)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Redirecting) as server:
        threading.Thread(target=server.handle_request).start()
        assert "status 302" in refusal(Client, f"http://127.0.0.1:{server.server_port}", "token")[1]
    assert asked == ["/api/me"]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert refusal(Client, f"http://127.0.0.1:{deaf.getsockname()[1]}")[0] == "unreachable"
