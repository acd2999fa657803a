"""`bench --profile` finds a slow line that was planted."""

import json
import textwrap

import pytest

from feltwork.cli import main
from feltwork.playtest import bench, profiling

RULES = """\
from feltwork import Card, Deck, Game, Player, TurnOrder


class Slow(Game):
    def setup(self):
        self.players, self.deck = TurnOrder([Player(), Player()]), Deck(Card(str(n)) for n in range(300))

    def turn(self):
        player = self.players.current
        player.score += self.choose(player, [1, 2])
        self.dawdle(player)
        if player.score > 9:
            self.win(player)
        self.players.advance()

    def dawdle(self, player):
{}


def refuse(number):
    if number:
        raise ValueError
"""
SLOW_LINES = {
    "its own": "player.score += sum(n * n % (7 + player.score) for n in range(3000)) < 0",
    "the engine's, after a failure": "try:\n    refuse(1)\nexcept ValueError:\n    self.deck.shuffle()",
}


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(profiling, "_LEAST_SECONDS", 0.3)


def planted(folder, body):
    path = folder / "slow.py"
    path.write_text(RULES.format(textwrap.indent(body, " " * 8)))
    return str(path)


@pytest.mark.parametrize("work", SLOW_LINES)
def test_the_slow_line_comes_first(tmp_path, work):
    body = SLOW_LINES[work].split("\n")
    profile = bench(planted(tmp_path, SLOW_LINES[work]), 200, executor="native", profile=True).profile
    function, line = profile.functions[0], profile.lines[0]
    assert (function.function, function.line) == ("Slow.dawdle", 16)
    assert (line.line, line.text, line.share > 0.4) == (16 + len(body), body[-1].strip(), True)
    for shares in (profile.functions, profile.lines):
        assert sum(each.share for each in shares) + profile.rest == pytest.approx(1)


def test_the_command_finds_it_on_the_interpreter_too(tmp_path, capsys):
    command = [
        "bench",
        planted(tmp_path, SLOW_LINES["its own"]),
        "--playouts",
        "1",
        "--executor",
        "interpreter",
    ]
    assert main([*command, "--profile"]) == 0
    functions, lines = capsys.readouterr().out.split("The hottest lines\n")
    assert "slow.py:16  Slow.dawdle" in functions
    assert "%  the rest" in functions
    assert "slow.py:17  player.score += sum(" in lines.split("\n")[0]
    assert main([*command, "--profile", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["profile"]["lines"][0]["line"] == 17
