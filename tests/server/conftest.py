"""Real servers, on SQLite and on PostgreSQL, and people who visit them."""

import contextlib
import glob
import itertools
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import pytest
import sqlalchemy
from websockets.sync.client import connect

from feltwork.server.settings import Limits
from feltwork.server.storage.database import url_of

PATIENCE = 60
"""Seconds. It is long, since it is only ever used up by a test that fails."""
PASSWORD = "correct horse"
_NAMES = (f"member{number}" for number in itertools.count())
GAMES = Path(__file__).with_name("games")
_UNLIMITED = [
    f"--limit={name}={'100000/second' if isinstance(value, str) else 100000}"
    for name, value in Limits()
    if isinstance(value, str) or name == "sockets"
]
_UNLIMITED.append("--limit=bot_pause=0")


def wait_for(condition):
    """The first true value that a function gives."""
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return outcome


class Server:
    """One `feltwork serve`. What it prints is in `log`."""

    def __init__(self, folder, *arguments):
        self.folder, self.arguments, self.port = folder, [str(each) for each in arguments], 0
        self.log = Path(tempfile.mkstemp(".log", dir=folder)[1])
        self.start()

    def start(self):
        command = [
            sys.executable,
            "-m",
            "feltwork",
            "serve",
            "--jobs=1",
            f"--port={self.port}",
            *self.arguments,
        ]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=log)

    def wait(self):
        def announced():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"http://\S+:(\d+)", self.log.read_text())

        self.port = int(wait_for(announced)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        assert httpx.get(f"{self.url}/health", timeout=PATIENCE, verify=False).json() == {"status": "ok"}
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()


class Site:
    """Servers that share a database. Each new visitor is sent to the next one."""

    def __init__(self, folder, database, count, *arguments):
        self.database = str(database)
        self.servers = [Server(folder, "--database", database, *arguments) for _ in range(count)]
        self.engine = sqlalchemy.create_engine(url_of(self.database), poolclass=sqlalchemy.NullPool)
        self._turns = itertools.cycle(self.servers)
        self.visitors = []

    @property
    def url(self):
        return self.servers[0].url

    def stranger(self):
        self.visitors.append(Visitor(next(self._turns).url))
        return self.visitors[-1]

    def guest(self):
        visitor = self.stranger()
        visitor.post("/api/guests")
        visitor.name = visitor.get("/api/me")["user"]["name"]
        return visitor

    def member(self, name=None):
        """Someone with an account, whose password is `password`."""
        visitor = self.stranger()
        visitor.name, visitor.password = name or next(_NAMES), PASSWORD
        visitor.post("/api/accounts", name=visitor.name, password=PASSWORD)
        return visitor

    def administrator(self):
        visitor = self.member()
        self.sql("UPDATE users SET admin = true WHERE name = :name", name=visitor.name)
        return visitor

    def table(self, game, *holders, **settings):
        """The id of a table, at which each of these people or bots has taken a seat."""
        owner = next(holder for holder in holders if not isinstance(holder, str))
        seats = [
            "me" if holder is owner else holder if isinstance(holder, str) else "open" for holder in holders
        ]
        table = owner.post("/api/tables", game=game, seats=seats, **settings)["id"]
        for seat, holder in enumerate(holders):
            if holder is not owner and not isinstance(holder, str):
                holder.post(f"/api/tables/{table}/seats/{seat}")
        return table

    def sql(self, statement, **values):
        with self.engine.begin() as connection:
            result = connection.execute(sqlalchemy.text(statement), values)
            return result.all() if result.returns_rows else None

    def skip(self, seconds):
        """Let time pass on every game clock."""

        def now(server):
            return httpx.get(f"{server.url}/api/tables?limit=1", timeout=PATIENCE, verify=False).json()["now"]

        then = now(self.servers[0]) + seconds
        self.sql("UPDATE uptime SET lost = lost - :seconds", seconds=seconds)
        wait_for(lambda: all(now(server) >= then for server in self.servers))

    def dismiss(self):
        while self.visitors:
            self.visitors.pop().close()


class Visitor:
    """A browser's worth of cookies. `get`, `post` and `delete` must succeed, and `refused` must not."""

    def __init__(self, url):
        self.url, self.sockets = url, []
        # There is no TLS here, and loading the certificates takes longer than most tests.
        self.http = httpx.Client(base_url=url, headers={"Origin": url}, timeout=PATIENCE, verify=False)
        self.http.event_hooks["request"].append(self._prove)
        self._proofs = {}

    def _prove(self, request):
        """As a page does, send the CSRF token that goes with the cookie."""
        cookie = request.headers.get("Cookie")
        if cookie and request.method != "GET" and "X-CSRF-Token" not in request.headers:
            if cookie not in self._proofs:
                self._proofs[cookie] = self.http.get("/api/me").json()["csrf"] or ""
            request.headers["X-CSRF-Token"] = self._proofs[cookie]

    def request(self, method, path, **body):
        return self.http.request(method, path, json=body if method == "POST" else None)

    def _succeed(self, method, path, **body):
        response = self.request(method, path, **body)
        assert response.is_success, response.text
        return response.json()

    def get(self, path):
        return self._succeed("GET", path)

    def post(self, path, **body):
        return self._succeed("POST", path, **body)

    def delete(self, path):
        return self._succeed("DELETE", path)

    def refused(self, method, path, **body):
        """The cause and the message."""
        response = self.request(method, path, **body)
        assert response.is_error, response.text
        return response.json()["error"], response.json()["message"]

    def see(self, table, seat="own"):
        return self.get(f"/api/tables/{table}?seat={seat}")

    def move(self, table, move, seat="own"):
        seen = self.see(table, seat)
        return self.post(
            f"/api/tables/{table}/moves", seat=seen["seat"], move=move, position=seen["position"]
        )

    def socket(self):
        self.sockets.append(Socket(self))
        return self.sockets[-1]

    def close(self):
        for each in self.sockets:
            each.close()
        self.http.close()


class Socket:
    """`heard` is every message so far, as it came."""

    def __init__(self, visitor):
        cookies = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
        address, headers = f"ws{visitor.url.removeprefix('http')}/api/socket", {"Cookie": cookies}
        self.connection = connect(
            address, origin=visitor.url, additional_headers=headers, proxy=None, max_queue=None
        ).__enter__()
        self.heard, self._unread, self._ids = [], [], itertools.count()
        assert self.next("hello")["version"] == 1

    def next(self, kinds, condition=lambda message: True):
        """Takes the first unread message of these kinds that fits."""
        while True:
            for message in self._unread:
                if message["type"] in kinds.split() and condition(message):
                    self._unread.remove(message)
                    return message
            self.heard.append(self.connection.recv(PATIENCE))
            self._unread.append(json.loads(self.heard[-1]))

    def ask(self, kind, **fields):
        number = next(self._ids)
        self.connection.send(json.dumps({"type": kind, "id": number, **fields}))
        return self.next("done error", lambda message: message["id"] == number)

    def watch(self, table, **fields):
        assert self.ask("watch", table=table, **fields)["type"] == "done"
        return self.next("table", lambda message: message["table"]["id"] == table)

    def close(self):
        self.connection.close()


@pytest.fixture(scope="session")
def postgresql():
    """Makes empty databases on a server of our own, and gives their URLs."""
    yield from _cluster()


@pytest.fixture
def own_postgresql():
    """As `postgresql`, for this test alone. Its `crash()` stops it with no warning, and starts it again."""
    yield from _cluster()


def _cluster():
    found = [shutil.which("pg_ctl"), *sorted(glob.glob("/usr/lib/postgresql/*/bin/pg_ctl"), reverse=True)]
    control = os.environ.get("FELTWORK_PG_CTL") or next(filter(None, found), None)
    if control is None:
        pytest.skip("PostgreSQL's pg_ctl is not on PATH, and FELTWORK_PG_CTL names none.")
    # It refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as probe:
        port, numbers = probe.getsockname()[1], itertools.count()
        if user:
            shutil.chown(folder, user)

        def run(*arguments):
            command = [control, "--silent", "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True)

        def create():
            name, url = f"site{next(numbers)}", f"postgresql://tests@127.0.0.1:{port}"
            engine = sqlalchemy.create_engine(url_of(f"{url}/postgres"), isolation_level="AUTOCOMMIT")
            with engine.connect() as connection:
                connection.exec_driver_sql(f"CREATE DATABASE {name}")
            engine.dispose()
            return f"{url}/{name}"

        run("init", "--options", "--no-sync --auth=trust --username=tests --encoding=UTF8 --locale=C")
        probe.close()
        run("start", "--log", "log", "--options", f"-h 127.0.0.1 -p {port} -k {folder}")
        create.crash = lambda: run("restart", "--mode", "immediate", "--log", "log")
        yield create
        run("stop", "--mode", "immediate")


@contextlib.contextmanager
def running(folder, database, count, *arguments):
    site = Site(folder, database, count, *arguments)
    try:
        for server in site.servers:
            server.wait()
        yield site
    finally:
        site.dismiss()
        for server in site.servers:
            server.kill()


def _shared(folder, database, count):
    with running(folder, database, count, *sorted(GAMES.glob("*.py")), *_UNLIMITED) as site:
        yield site
        for server in site.servers:
            assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="session")
def _sqlite_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    yield from _shared(folder, folder / "site.db", 1)


@pytest.fixture(scope="session")
def _postgresql_site(tmp_path_factory, postgresql):
    yield from _shared(tmp_path_factory.mktemp("site"), postgresql(), 2)


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request):
    """A site that other tests use too, with no limits on rates: once on each database."""
    site = request.getfixturevalue(f"_{request.param}_site")
    yield site
    site.dismiss()


@pytest.fixture
def lone_site(_sqlite_site):
    """As `site`, but only on SQLite, for tests that the database makes no difference to."""
    yield _sqlite_site
    _sqlite_site.dismiss()


@pytest.fixture
def own_site(tmp_path):
    """Starts a site for this test alone, given arguments for `feltwork serve`. That takes seconds."""
    with contextlib.ExitStack() as stack:

        def start(*arguments, database=tmp_path / "site.db", count=1, limited=True):
            arguments = arguments if limited else (*_UNLIMITED, *arguments)
            return stack.enter_context(running(tmp_path, database, count, *arguments))

        yield start


@pytest.fixture(name="wait_for")
def _wait_for():
    return wait_for
