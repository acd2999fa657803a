"""Servers are killed under load, and the database too. No acknowledged move is lost, and all games go on.

FELTWORK_THOROUGH=1 kills servers as often on PostgreSQL as on SQLite.
"""

import contextlib
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from websockets.exceptions import WebSocketException

from feltwork.client import Client

KILLS = 20
CLOCK = {"kind": "fischer", "main": 3600, "increment": 1}
BOT = "level:1"
MARATHON = '''
from feltwork import Card, Deck, Die, Game, Hand, Pile, Player, TurnOrder


class Runner(Player):
    hand: Hand[Card]


class Marathon(Game):
    """It goes on until the first player ends it."""

    max_turns = 100_000
    runners: TurnOrder[Runner]
    deck: Deck[Card]
    discards: Pile[Card]
    die: Die[int]

    def setup(self) -> None:
        self.runners = TurnOrder([Runner(), Runner()])
        self.deck = Deck(Card(f"card {number}") for number in range(12))
        self.die = Die(6)

    def begin(self) -> None:
        self.deck.shuffle()

    def turn(self) -> None:
        runner = self.runners.current
        while len(runner.hand) < 2:
            if not self.deck:
                self.deck.take_all(self.discards)
                self.deck.shuffle()
            runner.hand.add(self.deck.draw())
        card = self.choose(runner, runner.hand) if runner.seat else self.choose_or_pass(runner, runner.hand)
        if card is None:
            self.win(runner, "finished")
        self.discards.add(card)
        runner.score += self.die.roll()
        self.runners.advance()
'''


class Outage(Exception):
    """The site has said that it cannot reach its database."""


AWAY = (httpx.TransportError, WebSocketException, OSError, Outage)


def checked(reply):
    if reply.get("error") == "unavailable":
        raise Outage
    return reply


def stored(site, table):
    rows = site.sql("SELECT number, seat, text FROM moves WHERE table_id = :id ORDER BY number", id=table)
    assert [row.number for row in rows] == list(range(len(rows)))
    return [(row.seat, row.text) for row in rows]


class Game:
    """A table whose people move one at a time, so that the order of what was acknowledged is known."""

    def __init__(self, site, game, holders, by_socket=False):
        self.site, self.holders = site, holders
        self.by_socket, self.sockets, self.chance = by_socket, {}, random.Random(1)
        self.id = site.table(game, *holders, clock=CLOCK)
        self.acknowledged, self.earlier, self.is_over = [], [], False
        self.in_doubt = None
        """The move that has been sent and not answered."""

    def see(self, seat):
        return checked(self.holders[seat].request("GET", f"/api/tables/{self.id}?log=false").json())

    def send(self, move):
        person = self.holders[move["seat"]]
        if not self.by_socket:
            return checked(person.request("POST", f"/api/tables/{self.id}/moves", **move).json())
        if person not in self.sockets:
            self.sockets[person] = person.socket()
        return checked(self.sockets[person].ask("move", table=self.id, **move))

    def step(self, finishing=False):
        """Make a move, if a person is to. Gives whether one was."""
        seen = self.see(0)
        self.is_over = seen["table"]["status"] != "playing"
        seats = [seat for seat in seen["table"]["to_play"] if self.holders[seat] != BOT]
        if not seats:
            return False
        seen = seen if seats[0] == 0 else self.see(seats[0])
        moves = seen["view"]["prompt"]["moves"]
        text = self.chance.choice([move for move in moves if move != "pass"])
        text = "pass" if finishing and "pass" in moves else text
        self.in_doubt = {"seat": seen["seat"], "position": seen["position"], "move": text}
        reply = self.send(self.in_doubt)
        assert reply.get("move") == text, reply
        self.acknowledged.append((seen["seat"], text))
        self.in_doubt = None
        return True

    def play_while(self, storm):
        with contextlib.suppress(*AWAY):
            while storm.is_set() and not self.is_over:
                if not self.step():
                    time.sleep(0.1)

    def settle(self):
        """Send the doubtful move again, as a client would. Whether or not it had got in, it is in once."""
        self.sockets = {}
        if move := self.in_doubt:
            reply = self.send(move)
            assert reply.get("move") == move["move"] or reply["error"] in ("stale", "conflict"), reply
            self.acknowledged.append((move["seat"], move["move"]))
            self.in_doubt = None
        moves = stored(self.site, self.id)
        assert [move for move in moves if self.holders[move[0]] != BOT] == self.acknowledged
        assert moves[: len(self.earlier)] == self.earlier
        self.earlier = moves


class RemoteBots:
    """Two clients at one table, which look after their own sockets and their own doubtful moves."""

    def __init__(self, site, storm):
        self.storm, self.chosen, self.results, self.is_finishing = storm, [], [], False
        clients = [Client(site.servers[seat % len(site.servers)].url, patience=60) for seat in range(2)]
        self.id = clients[0].create("marathon", clock=CLOCK)
        clients[1].join(self.id)
        for client in clients:
            threading.Thread(target=self.play, args=[client], daemon=True).start()

    def play(self, client):
        self.results.append(client.play(self.id, self.choose))

    def choose(self, view):
        self.storm.wait()
        move = view["prompt"]["moves"][0 if self.is_finishing else -1]
        self.chosen.append((view["seat"], move))
        return move


class Trial:
    def __init__(self, site, wait_for):
        self.site, self.wait_for, self.storm, self.chance = (
            site,
            wait_for,
            threading.Event(),
            random.Random(7),
        )
        self.games = [
            Game(site, "marathon", [site.guest(), BOT]),
            Game(site, "marathon", [site.guest(), site.guest()]),
            Game(site, "marathon", [site.guest(), site.guest()], by_socket=True),
            Game(site, "goofspiel", [site.guest(), site.guest()], by_socket=True),
        ]
        self.remote = RemoteBots(site, self.storm)

    def strike(self, blow, with_bot=True):
        """Deal a blow while moves are in flight, once every game between people has shown that it goes on."""
        counts = {game: len(game.acknowledged) for game in self.games[1:]}
        games = self.games if with_bot else self.games[1:]
        self.storm.set()
        with ThreadPoolExecutor(len(self.games)) as threads:
            playing = [threads.submit(game.play_while, self.storm) for game in games]
            try:
                self.wait_for(
                    lambda: (
                        any(each.done() and each.exception() for each in playing)
                        or all(
                            game.is_over or len(game.acknowledged) > count for game, count in counts.items()
                        )
                    )
                )
                time.sleep(self.chance.uniform(0, 0.05))
                blow()
            finally:
                self.storm.clear()
        for each in playing:
            each.result()

    def kill(self, server, with_bot=True):
        dealers = []

        def blow():
            dealers.extend(psutil.Process(server.process.pid).children(recursive=True))
            server.kill()

        self.strike(blow, with_bot)
        assert dealers
        self.wait_for(lambda: not any(map(is_alive, dealers)))
        server.start()
        server.wait()
        self.settle()

    def settle(self):
        for game in self.games:
            game.settle()

    def see_the_bots_move(self):
        """A seated bot's move is taken over once its lease has run out, which takes seconds."""
        game, count = self.games[0], len(self.remote.chosen)
        self.site.skip(5)
        self.wait_for(game.step)
        self.storm.set()
        self.wait_for(lambda: len(self.remote.chosen) > count + 2)
        self.storm.clear()

    def finish(self):
        self.remote.is_finishing = True
        self.storm.set()
        for game in self.games:
            while not game.is_over:
                if not game.step(finishing=True):
                    time.sleep(0.1)
            table = game.see(0)["table"]
            assert (table["status"], table["departed"], table["problem"]) == ("over", [], None)
            assert all(clock["since"] is None and clock["main"] > 3000 for clock in table["clocks"]["seats"])
        self.settle()
        self.wait_for(lambda: len(self.remote.results) == 2)
        assert [result["reason"] for result in self.remote.results] == ["finished"] * 2
        assert stored(self.site, self.remote.id) == self.remote.chosen
        assert any(seat == 1 for seat, _ in self.games[0].earlier)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def trial(own_site, tmp_path, wait_for):
    (tmp_path / "marathon.py").write_text(MARATHON)
    return lambda **settings: Trial(own_site("marathon.py", limited=False, **settings), wait_for)


def test_killing_the_server_loses_no_move(trial):
    trial = trial()
    for number in range(KILLS):
        # Each time that the bot plays, another process must start.
        trial.kill(trial.site.servers[0], with_bot=number % 5 == 4)
        if number % 5 == 4:
            trial.see_the_bots_move()
    trial.finish()


def test_killing_either_of_two_servers_or_their_database_loses_no_move(
    trial, own_postgresql, wait_for, sample
):
    trial = trial(database=own_postgresql(), count=2)
    servers = trial.site.servers
    for number in range(sample(2, KILLS)):
        trial.kill(servers[number % 2])
    watchers = [trial.site.stranger().socket() for _ in servers]

    trial.strike(own_postgresql.crash)
    for watcher in watchers:
        # News may have been lost, so the site has every client come back for the whole table.
        with pytest.raises(WebSocketException, match="4001"):
            watcher.next("table")
    for server in servers:
        wait_for(lambda server=server: httpx.get(f"{server.url}/health", verify=False).is_success)
    trial.settle()
    trial.see_the_bots_move()
    trial.finish()
    assert not any("Traceback" in server.log.read_text() for server in servers)
