"""Object code is reused whenever it can be, and never when it is stale."""

import linecache
import sys

import pytest

from feltwork import Card, Deck, Game, Player, TurnOrder, option
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.native.back import cache, jit, splitting
from feltwork.native.problems import Unsupported

from .harness import Batch, load, load_text


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FELTWORK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def double(n):
    return 2 * n


def was_cached(function):
    batch = Batch([function])
    batch.check(function)
    return batch.program.code.was_cached


def test_the_second_compilation_is_a_hit():
    assert [was_cached(double), was_cached(double)] == [False, True]


def test_editing_a_callee_in_another_file_is_a_miss(tmp_path, monkeypatch):
    def compile_with(body):
        (tmp_path / "callee.py").write_text(f"BONUS = 1\ndef points(n):\n    return {body}\n")
        linecache.clearcache()
        monkeypatch.setitem(sys.modules, "callee", load(tmp_path / "callee.py"))
        return was_cached(
            load_text(tmp_path, "from callee import points\ndef score(n): return points(n)").score
        )

    assert [compile_with(body) for body in ("n + BONUS", "n - BONUS", "n + BONUS")] == [False, False, True]


def test_a_file_that_changed_after_its_import_is_refused(tmp_path):
    path = tmp_path / "rules.py"
    path.write_text("def score(n):\n    return n + 1\n")
    module = load(path)
    path.write_text("def score(n):\n    return n + 2\n")
    with pytest.raises(Unsupported, match="has changed"):
        Batch([module.score])


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + b"?"])
def test_a_damaged_file_is_replaced(folder, damage):
    was_cached(double)
    for path in folder.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert [was_cached(double), was_cached(double)] == [False, True]


def test_a_folder_that_cannot_be_written_costs_only_time(folder):
    folder.write_text("a file stands where the folder should be")
    assert [was_cached(double), was_cached(double)] == [False, False]


class Prize(Card):
    points: int


class Lottery(Game):
    goal: int = option(5)
    top: int = option(3)
    seats: int = option(2)
    players: TurnOrder[Player]
    deck: Deck[Prize]

    def setup(self) -> None:
        self.players = TurnOrder(Player() for _ in range(self.seats))
        self.deck = Deck(Prize(f"Prize {points}", points=points) for points in range(1, self.top + 1))

    def turn(self) -> None:
        self.deck.shuffle()
        self.players.current.score += self.deck.top.points
        if self.players.current.score >= self.goal:
            self.win(self.players.current)
        self.players.advance()


def test_a_sweep_of_options_and_card_values_compiles_once():
    sweep = [{}, {"goal": 50}, {"top": 40}, {"seats": 5}]
    runners = [Runner(Configuration(Lottery, options), executor="native") for options in sweep]
    assert [runner.blueprint.program.code.was_cached for runner in runners] == [False, True, True, True]


class Dicing(Game):
    def setup(self):
        self.players, self.deck = TurnOrder([Player(), Player()]), Deck(map(Card, "ABCDE"))

    def turn(self):
        self.deck.shuffle()
        self.players.current.score += len(self.choose_several(self.players.current, self.deck))
        if self.players.current.score > 9:
            self.end_by_score()
        self.players.advance()


@pytest.mark.parametrize("python", [sys.executable, "/no/such/python"], ids=["processes", "none to be had"])
def test_a_program_that_is_compiled_in_parts_plays_the_same(python, monkeypatch):
    configuration, parts = Configuration(Dicing), []
    monkeypatch.setattr(splitting, "_LEAST_LINES", 500)
    monkeypatch.setattr(jit, "cores", lambda: 3)
    monkeypatch.setattr(cache, "store", lambda key, images: parts.extend(images))
    monkeypatch.setattr(sys, "executable", python)
    played = Runner(configuration, executor="native").worker().play(1, 0, 20)
    assert played == Runner(configuration, executor="interpreter").worker().play(1, 0, 20)
    assert len(parts) == 3
