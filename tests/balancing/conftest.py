"""A tiny game whose figures are known exactly."""

from pathlib import Path

import pytest

# Seat 0 wins if a die of ten shows at most `odds`, after as many turns as the cards weigh.
RULES = """\
from feltwork import Card, Deck, Die, Game, Player, TurnOrder, measure, option, read_cards


class Stone(Card):
    weight: int


class Wager(Game):
    max_turns = 40
    odds: int = option(7, minimum=0, maximum=10)
    players: int = option(2)
    brittle: int = option(0)
    seats: TurnOrder[Player]
    deck: Deck[Stone]
    die: Die[int]
    length: int = 0
    taken: int = 0
    roll: int = 0

    def setup(self) -> None:
        stones = read_cards("stones.csv", Stone)
        self.seats = TurnOrder(Player() for _ in range(self.players))
        self.length = sum(stone.weight for stone in stones)
        self.deck = Deck(stones)
        self.die = Die(10)

    def turn(self) -> None:
        self.taken += 1
        if self.taken >= self.length:
            self.roll = self.die.roll()
            assert self.roll > self.brittle, "it broke"
            if self.roll <= self.odds:
                self.win(self.seats[0], "rolled low")
            self.win(self.seats[1], "rolled high")

    @measure
    def pips(self) -> int:
        return self.roll
"""
STONES = "Name;Weight;Copies\r\n# Light ones\r\nPebble;1;2\r\n=1+1;3;1\r\n"


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Shared, so that the rules are imported and compiled once."""
    folder = tmp_path_factory.mktemp("wager")
    (folder / "wager.py").write_text(RULES)
    (folder / "stones.csv").write_bytes(STONES.encode())
    return folder


@pytest.fixture
def wager(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return str(folder / "wager.py")


@pytest.fixture
def copy_of_wager(wager):
    """Writes the game in the working directory, with some text replaced."""

    def write(old, new):
        assert old in RULES
        Path("stones.csv").write_bytes(STONES.encode())
        Path("other.py").write_text(RULES.replace(old, new))
        return "other.py"

    return write
