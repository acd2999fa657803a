"""Headers, hosts, origins, CSRF, and the limits on size and rate."""

import asyncio
import http.client
import json

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from feltwork.errors import FeltworkError
from feltwork.server.app import application
from feltwork.server.guards import address_of, origin_of
from feltwork.server.settings import Limits, Settings
from feltwork.server.site import Site

JSON = {"Content-Type": "application/json"}
PUBLIC = "https://games.test"


@pytest.fixture
def inside(tmp_path):
    """Makes a site in this process, with no socket and no dealers, and gives a way to send it a request."""
    sites = []

    def make(limits=None, **settings):
        database = str(tmp_path / f"{len(sites)}.db")
        sites.append(Site(Settings(database=database, games={}, limits=Limits(**limits or {}), **settings)))
        app = application(sites[-1])

        async def send(method, path, *, peer="127.0.0.1", at="http://localhost", **request):
            transport = httpx.ASGITransport(app, client=(peer, 1))
            async with httpx.AsyncClient(transport=transport, base_url=at) as client:
                return await client.request(method, path, **request)

        return lambda *arguments, **request: asyncio.run(send(*arguments, **request))

    yield make
    for site in sites:
        asyncio.run(site.close())


def test_every_reply_has_the_policy_and_the_api_is_never_stored(lone_site):
    visitor = lone_site.stranger()
    for path in ("/", "/api/me", "/api/tables/none", "/nowhere"):
        headers = visitor.request("GET", path).headers
        assert "script-src 'self';" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert (headers.get("Cache-Control") == "no-store") == path.startswith("/api/")


def test_the_reply_to_an_uncaught_error_has_the_policy_too(tmp_path):
    site = Site(Settings(database=str(tmp_path / "site.db"), games={}))
    app = application(site)
    app.add_api_route("/broken", lambda: 1 / 0)

    async def ask():
        transport = httpx.ASGITransport(app, raise_app_exceptions=False)
        async with httpx.AsyncClient(transport=transport) as client:
            answer = await client.get("http://localhost/broken")
        await site.close()
        return answer

    answer = asyncio.run(ask())
    assert (answer.status_code, answer.text) == (500, "Internal Server Error")
    assert "script-src 'self';" in answer.headers["Content-Security-Policy"]


def test_a_change_that_rests_on_a_cookie_needs_its_own_csrf_token(lone_site):
    one, two = lone_site.guest(), lone_site.guest()
    for proof, status in [("", 403), (two.get("/api/me")["csrf"], 403), (b"\xff", 403)]:
        assert one.http.post("/api/notices/read", headers={"X-CSRF-Token": proof}).status_code == status
    # A proxy's own authorisation is no token, and so no way round.
    basic = {"X-CSRF-Token": "", "Authorization": "Basic YTpi"}
    assert one.http.post("/api/notices/read", headers=basic).status_code == 403
    assert one.post("/api/notices/read") == {}


@pytest.mark.parametrize("origin", ["https://elsewhere.test", "null", "http://127.0.0.1:1"])
def test_another_sites_page_neither_changes_anything_nor_opens_the_socket(lone_site, origin):
    assert lone_site.stranger().http.post("/api/guests", headers={"Origin": origin}).status_code == 403
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws{lone_site.url.removeprefix('http')}/api/socket", origin=origin, proxy=None),
    ):
        pass


def test_a_site_on_loopback_answers_only_to_its_own_names(inside):
    local, proxied, wide = inside(), inside(url=PUBLIC), inside(host="0.0.0.0")
    for host, statuses in {
        "localhost:8000": [200, 200, 200],
        "[::1]:8000": [200, 200, 200],
        "games.test": [403, 200, 200],
        "127.0.0.1.elsewhere.test": [403, 403, 200],
    }.items():
        found = [send("GET", "/api/me", headers={"Host": host}) for send in (local, proxied, wide)]
        assert [response.status_code for response in found] == statuses, host
    assert local("POST", "/api/guests", headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    # Cookies ignore ports.
    assert local("POST", "/api/guests").cookies.keys() != wide("POST", "/api/guests").cookies.keys()


def test_under_https_cookies_are_secure_and_the_plain_origin_is_a_stranger(inside):
    send = inside(url=PUBLIC)
    assert send("POST", "/api/guests", at=PUBLIC, headers={"Origin": "http://games.test"}).status_code == 403
    response = send("POST", "/api/guests", at=PUBLIC, headers={"Origin": PUBLIC})
    cookie = response.headers["Set-Cookie"]
    assert cookie.startswith("__Host-")
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))
    assert "max-age" in response.headers["Strict-Transport-Security"]


def test_the_public_address_is_checked_and_written_as_browsers_do(command):
    assert origin_of("HTTPS://Games.test:443/") == PUBLIC
    assert origin_of("http://[::1]:8080") == "http://[::1]:8080"
    for url in ("games.test", "ftp://games.test", f"{PUBLIC}/play", "https://a@b", f"{PUBLIC}:99999", ""):
        with pytest.raises(FeltworkError, match="--url cannot be"):
            origin_of(url)
    assert command("serve", "--port=0", "--url", "games.test")[0] == 1


def test_a_large_body_is_refused_before_it_is_sent(lone_site):
    connection = http.client.HTTPConnection("127.0.0.1", lone_site.servers[0].port, timeout=60)
    connection.request("POST", "/api/guests", headers={"Content-Length": str(2**30)})
    assert json.load(connection.getresponse())["error"] == "too_large"
    connection.close()


def test_a_streamed_body_is_cut_off_and_records_may_be_larger(inside):
    send, sent = inside({"message_bytes": 100, "record_bytes": 1000}), []

    async def endless():
        while True:
            sent.append(b" " * 60)
            yield sent[-1]

    assert (send("POST", "/api/guests", content=endless()).status_code, len(sent)) == (413, 2)
    assert send("POST", "/api/records", content=b" " * 1000).status_code != 413
    assert send("POST", "/api/records", content=b" " * 1001).status_code == 413


def test_deep_json_is_refused_but_brackets_in_text_are_not(lone_site):
    visitor = lone_site.guest()
    for body in ("[" * 60_000, '{"game": "\\\\", "options": ' + '{"a":' * 70 + "1" + "}" * 71):
        assert "nested" in visitor.http.post("/api/tables", content=body, headers=JSON).json()["message"]
    assert visitor.refused("POST", "/api/login", name="x", password='"' + "[" * 100)[0] == "anonymous"


def test_requests_are_counted_for_each_person_and_made_up_tokens_for_the_address(inside):
    send = inside({"requests": "4/hour"})
    own = {"Authorization": f"Bearer {send('POST', '/api/guests', json={'token': True}).json()['token']}"}
    assert send("GET", "/api/me", headers=own).status_code == 200
    made_up = [send("GET", "/api/me", headers={"Authorization": f"Bearer {each}"}) for each in "abc"]
    assert [response.status_code for response in made_up] == [401, 401, 429]
    assert [send("GET", "/api/me", headers=own).status_code for _ in range(5)] == [200] * 4 + [429]


def test_a_forwarded_address_is_believed_only_from_a_declared_proxy(inside):
    def statuses(send, peer="127.0.0.1"):
        chains = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"]
        return [
            send("POST", "/api/guests", peer=peer, headers={"X-Forwarded-For": chain}).status_code
            for chain in chains
        ]

    proxied = inside({"new_guests": "1/hour"}, url=PUBLIC)
    assert statuses(proxied) == [201, 201, 429]
    assert statuses(proxied, "192.0.2.9") == statuses(inside({"new_guests": "1/hour"})) == [201, 429, 429]
    assert address_of({"client": ("2001:db8::1", 1)}) == address_of({"client": ("2001:db8::2", 1)})


def test_logins_are_limited_by_name_and_by_address(inside):
    send = inside({"logins": "3/hour", "password_guesses": "2/hour"})

    def status(name, peer, password="wrong guess"):
        return send("POST", "/api/login", peer=peer, json={"name": name, "password": password}).status_code

    send("POST", "/api/accounts", json={"name": "Ann", "password": "right guess"})
    assert [status("Ann", "192.0.2.1"), status("Ann", "192.0.2.1", "right guess")] == [401, 200]
    assert [status(name, f"192.0.2.{2 + at}") for at, name in enumerate(["Ann", "ANN", "ann"])] == [
        401,
        401,
        429,
    ]
    assert [status(name, "192.0.2.1") for name in ("Bob", "Cid")] == [401, 429]
