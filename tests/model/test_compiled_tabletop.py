"""The whole of an entity gives the same answers on both executors."""

import pytest

from feltwork import Entity, Grid, Player, Token, TurnOrder
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration

from .tabletop_games import GAMES, Marks, Noting, Pieces


def play(rules, executor, count=2, bot="random"):
    configuration = Configuration(rules)
    runner = Runner(configuration, [parse_bot(bot, rules)] * configuration.seats, executor)
    return runner.worker().play(1, 0, count), runner.note


@pytest.mark.parametrize("rules", GAMES)
def test_it_compiles_and_plays_the_same(rules):
    compiled, note = play(rules, "native")
    assert (note, compiled.fault, len(compiled)) == (None, None, 2)
    assert compiled == play(rules, "interpreter")[0]


@pytest.mark.parametrize("rules", [Marks, Pieces])
def test_it_survives_the_snapshots_of_a_search(rules):
    compiled, note = play(rules, "native", 1, "mcts:6")
    assert (note, compiled.fault) == (None, None)
    assert compiled == play(rules, "interpreter", 1, "mcts:6")[0]


class Mistyped(Noting):
    def setup(self):
        self.players = TurnOrder([Player(), Player()])

    def act(self, player, pick):
        player.set_property("share", 2.5)
        self.note(player.get_property("share", 0) * 2)


class Untyped(Noting):
    def setup(self):
        self.players = TurnOrder([Player(), Player()])
        self.box = Entity(components=[Grid(1, 1, Token())])

    def act(self, player, pick):
        self.note(len(self.box.find_all(Token)))


@pytest.mark.parametrize("rules", [Mistyped, Untyped])
def test_what_compiled_code_cannot_read_is_left_to_the_interpreter(rules):
    compiled, note = play(rules, "native")
    assert "the interpreter played that game" in note
    assert compiled == play(rules, "interpreter")[0]
