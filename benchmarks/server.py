"""How a real `feltwork serve` bears many tables, on loopback, beside a bare relay.

    python benchmarks/server.py [--tables 1000] [--rate 200] [--seconds 60] [--games chess:3,hearts:1]

Each table has a clock and two people, with a socket each, who share its seats and move at random. A game that
ends is replaced. Moves are due on a fixed schedule, and a move's time runs from when it was due until the
other person has the new position, so a stall counts against every move that it holds up.

The relay is FastAPI with no rules: it commits each move to SQLite and passes on a message as large as the
site's. Memory is the peak of the resident sizes of all of a server's processes, summed.
"""

import argparse
import asyncio
import collections
import contextlib
import gc
import http.client
import itertools
import math
import random
import re
import resource
import socket
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import orjson
import psutil
import uvloop
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

GAMES = "chess:3,go:2,connect-four:1,blokus:1,hearts:1,tricks:1,liars-dice:1"
CLOCK = {"kind": "fischer", "main": 3600, "increment": 10}
PARTS = ("plain", "bot", "hang", "length", "relay")
PATIENCE = 60
RECEIVED = collections.Counter()
HANGING = """
from feltwork import Game, Player, TurnOrder

class Hanging(Game):
    players: TurnOrder[Player]

    def setup(self) -> None:
        self.players = TurnOrder([Player(), Player()])

    def turn(self) -> None:
        move = self.choose(self.players.current, ["walk", "spin"])
        while move == "spin":
            pass
"""


class Server:
    def __init__(self, command, folder):
        log = Path(folder, "log")
        with log.open("w") as file:
            self.process = psutil.Popen([sys.executable, *map(str, command)], cwd=folder, stderr=file)
        while not (found := re.search(r"http://\S+:(\d+)", log.read_text())):
            if self.process.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.05)
        self.port = int(found[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def usage(self):
        """The seconds of CPU so far, by who used them; and the megabytes in use."""
        seconds = collections.Counter(load=time.process_time())
        megabytes = 0
        for process in [self.process, *self.process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error), process.oneshot():
                is_aside = process.nice() > self.process.nice()
                who = "web" if process is self.process else "aside" if is_aside else "dealers"
                seconds[who] += sum(process.cpu_times()[:2])
                megabytes += process.memory_info().rss / 1e6
        return seconds, megabytes

    def request(self, method, path, body=None, headers=()):
        headers = dict(headers, **{"Content-Type": "application/json"})
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            connection.request(method, path, body and orjson.dumps(body), headers)
            response = connection.getresponse()
            data = orjson.loads(response.read())
        if response.status >= 400:
            raise RuntimeError(f"{method} {path}: {data}")
        return data


class Person:
    """It keeps its latest table unread until it has to move, which keeps the load generator light."""

    async def come_in(self, server, path=None):
        self.server, self.headers, self.latest = server, {}, b""
        if path is None:
            guest = await self.call("POST", "/api/guests", token=True)
            self.headers = {"Authorization": f"Bearer {guest['token']}"}
        self.socket = await connect(
            f"ws://127.0.0.1:{server.port}{path or '/api/socket'}",
            additional_headers=self.headers,
            proxy=None,
            compression=None,
            ping_interval=None,
            max_size=None,
            open_timeout=PATIENCE,
        )
        self.waiting = {}
        self.listening = asyncio.create_task(self.listen())
        return self

    async def listen(self):
        while True:
            try:
                data = await self.socket.recv(decode=False)
            except ConnectionClosed:
                return
            if data.startswith(b'{"type":"table"'):
                kind, value, self.latest = "table", time.perf_counter(), data
                RECEIVED.update(messages=1, bytes=len(data))
            else:
                value = orjson.loads(data)
                kind = "reply" if value["type"] in ("done", "error") else None
            if (future := self.waiting.pop(kind, None)) and not future.done():
                future.set_result(value)

    def expect(self, kind):
        self.waiting[kind] = asyncio.get_running_loop().create_future()
        return self.waiting[kind]

    async def ask(self, **message):
        reply = self.expect("reply")
        await self.socket.send(orjson.dumps(message), text=True)
        return await reply

    async def call(self, method, path, **body):
        return await asyncio.to_thread(self.server.request, method, path, body or None, self.headers)

    def head(self):
        return orjson.loads(self.latest[: self.latest.index(b',"view":')] + b"}")


class Table:
    def __init__(self, game, people, chance):
        self.game, self.people, self.chance, self.id, self.is_over = game, people, chance, None, False

    async def open(self, **options):
        one, other = self.people
        for person in self.people if self.id else ():
            await person.ask(type="unwatch", table=self.id)
        table = await one.call("POST", "/api/tables", game=self.game, options=options, clock=CLOCK)
        self.id, self.is_over = table["id"], False
        for seat in range(1, len(table["seats"])):
            await self.people[seat % 2].call("POST", f"/api/tables/{self.id}/seats/{seat}")
        for person in (one, other):
            shown = person.expect("table")
            await person.ask(type="watch", table=self.id)
            await shown

    async def move(self):
        """When the other person had it."""
        side = self.people[0].head()["table"]["to_play"][0] % 2
        mover, other = self.people[side], self.people[1 - side]
        seen = orjson.loads(mover.latest)
        moves = seen["view"]["prompt"]["moves"]
        move = self.chance.choice([move for move in moves if move != "pass"] or moves)
        arrival = await self.send(mover, other, seat=seen["seat"], position=seen["position"], move=move)
        self.is_over = mover.head()["table"]["status"] != "playing"
        return arrival

    async def send(self, mover, other, **move):
        own, others = mover.expect("table"), other.expect("table")
        async with asyncio.timeout(PATIENCE):
            if (reply := await mover.ask(type="move", table=self.id, **move))["type"] == "error":
                raise RuntimeError(f"{self.game}: {reply['message']}")
            await own
            return await others

    async def play(self, moves):
        for _ in range(moves):
            await self.move()
            if self.is_over:
                await self.open()


class RelayedTable(Table):
    async def move(self):
        return await self.send(*self.chance.sample(self.people, 2), seat=0, position="0.0.0", move="e2e4")


async def few_at_once(jobs):
    room = asyncio.Semaphore(8)

    async def run(job):
        async with room:
            return await job

    return await asyncio.gather(*map(run, jobs))


async def new_table(server, game, number, **options):
    table = Table(game, [await Person().come_in(server) for _ in range(2)], random.Random(number))
    await table.open(**options)
    return table


async def measure(title, server, tables, rate, seconds):
    idle, delays, peak = asyncio.Queue(), [], 0
    for table in tables:
        idle.put_nowait(table)

    async def move(due):
        table = await idle.get()
        delays.append(await table.move() - due)
        if table.is_over:
            await table.open()
        idle.put_nowait(table)

    gc.collect()
    gc.freeze()
    before, start = server.usage()[0], time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for number in range(round(rate * seconds)):
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            group.create_task(move(due))
            if number % math.ceil(2 * rate) == 0:
                peak = max(peak, server.usage()[1])
    after, megabytes = server.usage()
    delays.sort()
    times = [1000 * delays[math.ceil(share * len(delays)) - 1] for share in (0.5, 0.99, 1)]
    costs = [1000 * (after[who] - before[who]) / len(delays) for who in ("web", "dealers", "aside", "load")]
    prompt = sum(delay <= 0.1 for delay in delays) / len(delays)
    cells = [*(f"{each:.1f}" for each in times), f"{prompt:.2%}", *(f"{each:.2f}" for each in costs)]
    print(f"| {title} | {len(delays):,} | {' | '.join(cells)} | {max(peak, megabytes):.0f} |", flush=True)


@contextlib.asynccontextmanager
async def bots_thinking(server):
    """Two strong bots play Go, so one of them is always thinking."""
    host = await Person().come_in(server)
    table = await host.call("POST", "/api/tables", game="go", seats=["level:5", "level:5"])
    path = f"/api/tables/{table['id']}"
    async with asyncio.timeout(5 * PATIENCE):
        while (await host.call("GET", path))["table"]["round"] == 0:
            await asyncio.sleep(0.5)
    yield
    assert (await host.call("GET", path))["table"]["status"] == "playing", "the bots stopped early"
    await host.call("DELETE", path)


@contextlib.asynccontextmanager
async def rules_hanging(server):
    """A fresh table's rules loop for ever as soon as the last one's have been stopped."""

    async def hang():
        for number in itertools.count():
            table = await new_table(server, "hanging", number)
            move = {"seat": 0, "position": table.people[0].head()["position"], "move": "spin"}
            assert (await table.people[0].ask(type="move", table=table.id, **move))["error"] == "fault"

    async with asyncio.TaskGroup() as group:
        hanging = group.create_task(hang())
        yield
        hanging.cancel()


async def compare_lengths(server, count):
    """Pig's position stays the same size, and Go's grows."""
    rows = ["", "| Game | CPU for moves 1 to 5, ms each | Moves 298 to 302 |", "|---|--:|--:|"]
    for game, options in (("pig", {"goal": 10_000}), ("go", {"size": 19})):
        tables = await few_at_once(new_table(server, game, number, **options) for number in range(count))
        costs = []
        for moves in (5, 292, 5):
            before = server.usage()[0]
            await few_at_once(table.play(moves) for table in tables)
            used = server.usage()[0] - before
            costs.append(1000 * (used["web"] + used["dealers"]) / moves / count)
        assert all(table.people[0].head()["table"]["round"] == 302 for table in tables)
        rows.append(f"| {game} | {costs[0]:.1f} | {costs[2]:.1f} |")
    return rows


async def try_site(given, folder):
    from feltwork.server.settings import Limits

    Path(folder, "hanging.py").write_text(HANGING)
    rates = [f"--limit={name}=100000/second" for name, value in Limits() if isinstance(value, str)]
    command = ["-m", "feltwork", "serve", "hanging.py", "--port=0", f"--database={given.database}", *rates]
    mix = [game.partition(":") for game in given.games.split(",")]
    games = itertools.cycle([name for name, _, weight in mix for _ in range(int(weight or 1))])
    with Server([*command, *([f"--jobs={given.jobs}"] if given.jobs else [])], folder) as server:
        tables = await few_at_once(new_table(server, next(games), number) for number in range(given.tables))
        await few_at_once(table.play(table.chance.randint(0, 2 * given.depth)) for table in tables)
        random.Random(0).shuffle(tables)
        for part, title, trouble in (
            ("plain", "Feltwork", contextlib.nullcontext),
            ("bot", "With a bot thinking", bots_thinking),
            ("hang", "With rules that hang", rules_hanging),
        ):
            if part in given.parts:
                async with trouble(server):
                    await measure(title, server, tables, given.rate, given.seconds)
        return await compare_lengths(server, max(2, given.tables // 50)) if "length" in given.parts else []


async def try_relay(given, folder):
    size = RECEIVED["bytes"] // max(1, RECEIVED["messages"])
    with Server([Path(__file__).resolve(), f"--relay={size}"], folder) as server:

        async def table(number):
            people = [await Person().come_in(server, f"/{number}") for _ in range(2)]
            return RelayedTable("relay", people, random.Random(number))

        tables = await few_at_once(map(table, range(given.tables)))
        await measure(f"Bare relay of {size:,} bytes", server, tables, given.rate, given.seconds)


def relay(size):
    import uvicorn
    from fastapi import FastAPI, WebSocket

    app, rooms, writer = FastAPI(), collections.defaultdict(list), ThreadPoolExecutor(1)
    database = sqlite3.connect("relay.db", isolation_level=None, check_same_thread=False)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves(room, text)")
    padding = "x" * size

    @app.websocket("/{room}")
    async def converse(socket: WebSocket, room: int):
        rooms[room].append(socket)
        await socket.accept()
        async for text in socket.iter_text():
            stored = writer.submit(database.execute, "INSERT INTO moves VALUES (?, ?)", (room, text))
            await asyncio.wrap_future(stored)
            await socket.send_text('{"type":"done"}')
            for each in rooms[room]:
                await each.send_text(f'{{"type":"table","move":{text},"view":"{padding}"}}')

    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
    gc.freeze()
    uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="websockets-sansio")).run([listener])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=200, help="moves a second")
    parser.add_argument("--seconds", type=float, default=60, help="for each row")
    parser.add_argument("--games", default=GAMES, help="each game, and its share of the tables")
    parser.add_argument("--depth", type=int, default=10, help="moves played first at a table, on average")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--database", default="site.db", help="an empty PostgreSQL database's URL")
    parser.add_argument("--jobs", type=int, help="as for feltwork serve")
    parser.add_argument("--relay", type=int, help=argparse.SUPPRESS)
    given = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * given.tables + 1000), most))
    if given.relay is not None:
        relay(given.relay)
        return
    print(f"{given.tables:,} tables of {given.games}; {given.rate:g} moves a second. Times are in ms.\n")
    print(
        "| Server | Moves | Median | 99% | Worst | Within 100 ms "
        "| CPU a move: web | Dealers | Bots and slow lane | Load generator | MB |"
    )
    print(f"|---|{'--:|' * 10}", flush=True)
    # The load generator's own pauses would count against the server.
    gc.set_threshold(100_000, 100, 100)
    with tempfile.TemporaryDirectory() as folder:
        lengths = uvloop.run(try_site(given, folder))
        if "relay" in given.parts:
            uvloop.run(try_relay(given, folder))
    print("\n".join(lengths))


if __name__ == "__main__":
    main()
