"""Whole games play alike on both executors, and the interpreter takes over wherever compiled code stops."""

import textwrap

import pytest

from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration

from . import games
from .harness import load_text

GAME = """\
from feltwork import *

LOOKUP = [1, 2, 3]

class Trial(Game):
    players: TurnOrder[Player]
    numbers: list[int]
    total: int = 1
    later: int

    def setup(self):
        self.players = TurnOrder([Player(), Player()])

    def turn(self):
        player = self.players.current
        player.score += self.choose(player, (1, 2))
{}
        if player.score > 9:
            self.end_by_score()
"""
FIRST_LINE = GAME.splitlines().index("{}") + 1


def play(rules, executor, count=5, bot="random"):
    configuration = Configuration(rules)
    runner = Runner(configuration, [parse_bot(bot, rules)] * configuration.seats, executor)
    return runner.worker().play(1, 0, count), runner.note


@pytest.fixture
def trial(tmp_path):
    return lambda text: load_text(tmp_path, GAME.format(textwrap.indent(text, " " * 8))).Trial


@pytest.mark.parametrize("rules", games.GAMES)
def test_a_game_compiles_and_plays_the_same(rules, sample, monkeypatch):
    # Optimising takes most of the time. These two make the most of memory, where it could go wrong.
    if rules not in sample((games.ThingsMadeInPlay, games.ZonesAsSequences), games.GAMES):
        monkeypatch.setenv("FELTWORK_OPTIMISE", "0")
    (compiled, note), (interpreted, _) = play(rules, "native"), play(rules, "interpreter")
    assert (note, compiled.fault, len(compiled)) == (None, None, 5)
    assert compiled == interpreted


def test_things_made_in_play_survive_the_snapshots_of_a_search():
    compiled, note = play(games.ThingsMadeInPlay, "native", 1, "mcts:8")
    assert (note, compiled.fault) == (None, None)
    assert compiled == play(games.ThingsMadeInPlay, "interpreter", 1, "mcts:8")[0]


def test_whatever_has_an_order_can_be_offered(trial, monkeypatch):
    monkeypatch.setenv("FELTWORK_OPTIMISE", "0")
    offers = "(n for n in (1, 2) if n > 1)", "filter(lambda n: n > 2, range(4))", "{4: 0}", "{0: 5}.values()"
    rules = trial("player.score = " + " + ".join(f"self.choose(player, {offer})" for offer in offers))
    compiled, note = play(rules, "native", 1)
    assert (list(compiled.scores), note) == ([14, 0], None)
    assert compiled == play(rules, "interpreter", 1)[0]


def test_memory_grows_on_demand(trial):
    rules = trial("self.numbers += [player.score] * 200_000\nplayer.score += self.numbers[-1] % 2")
    assert play(rules, "native") == (play(rules, "interpreter")[0], None)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("self.total *= 10**10\nplayer.score += self.total % 7", "did not fit 64 bits"),
        ("LOOKUP[0] = 1", "a module-level value was changed"),
        ("deep = sum_to(600)\nplayer.score += deep % 2", "nested very deeply"),
        ("self.total = self.numbers[0] if self.numbers else None", "not of its annotated type"),
    ],
)
def test_the_interpreters_answer_stands_with_a_note(tmp_path, text, reason):
    recursive = "\ndef sum_to(n):\n    return n and n + sum_to(n - 1)\n"
    rules = load_text(tmp_path, GAME.format(textwrap.indent(text, " " * 8)) + recursive).Trial
    batch, note = play(rules, "native")
    assert batch == play(rules, "interpreter")[0]
    assert (len(batch), batch.fault) == (5, None)
    assert reason in note


def test_rules_that_change_a_module_level_value_are_not_tailored(trial):
    runner = Runner(Configuration(trial("LOOKUP[0] = 1")))
    runner.worker().play(1, 0, 1)
    runner.tailor()
    assert (runner.executor, runner.tailored) == ("native", None)


@pytest.mark.parametrize(
    "text", ["player.score += self.later", "self.numbers.pop()", "next(iter(self.numbers))"]
)
def test_an_error_is_told_by_the_interpreter_at_its_line(trial, text):
    batch, note = play(trial(text), "native")
    assert (len(batch), batch.fault.line, note) == (0, FIRST_LINE, None)


def test_rules_that_do_not_compile_still_run(trial):
    rules = trial("player.score += sum(hash(number) for number in LOOKUP)")
    batch, note = play(rules, "auto")
    assert batch == play(rules, "interpreter")[0]
    assert f":{FIRST_LINE}: hash() does not compile. To compile it: use " in note


def test_a_hint_at_one_secret_compiles(trial):
    rules = trial(
        "cup = Secret((1, 2, 3))\nplayer.score += cup.roll()\nself.hint(cup, lambda value: value > 1)"
    )
    assert play(rules, "native") == (play(rules, "interpreter")[0], None)


def test_a_list_in_two_fields_takes_its_type_from_the_one_that_says_more(tmp_path):
    turn = """\
        player.score += sum(self.same) + sum(self.row) + sum(self.last) + len(self.other)
        for numbers in (self.numbers, self.rows[0], self.guessed[1]):
            numbers.append(1)
        player.score += len(self.twin)
        self.one = self.numbers"""
    setup = """rows: list[list[int]]
    def setup(self):
        self.numbers = self.same = []
        self.one = self.twin = []
        self.row, self.last, self.other = [], [], []
        self.rows, self.guessed = [self.row], [[1], self.last, self.other]
"""
    rules = load_text(tmp_path, GAME.format(turn).replace("def setup(self):\n", setup)).Trial
    assert play(rules, "native") == (play(rules, "interpreter")[0], None)
