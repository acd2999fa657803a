"""A designer's own game, spread over several files."""

from pathlib import Path

import pytest

_FILES = {
    "rules.py": """\
from feltwork import Deck, Game, Hand, Player, TurnOrder, measure, option, read_cards
from parts import Stunt


class Rider(Player):
    hand: Hand[Stunt]


class Stunts(Game):
    sheet: str = option("../sheets/stunts.csv")
    unlucky: int = option(-1)
    riders: TurnOrder[Rider]
    deck: Deck[Stunt]

    def setup(self) -> None:
        self.riders = TurnOrder(Rider(hand=Hand()) for _ in range(2))
        self.deck = Deck(read_cards(self.sheet, Stunt))

    def begin(self) -> None:
        self.deck.shuffle()
        for rider in self.riders:
            rider.hand.add(self.deck.draw())

    def turn(self) -> None:
        rider = self.riders.current
        rider.hand.add(self.deck.draw())
        stunt = self.choose(rider, rider.hand, "Try a stunt")
        rider.hand.remove(stunt)
        rider.score += stunt.points
        assert rider.score != self.unlucky
        if len(self.deck) <= 2:
            self.end_by_score("the crowd left")
        self.riders.advance()

    @measure
    def outcome(self) -> int:
        return len(self.deck)
""",
    "parts.py": "from feltwork import Card\n\n\nclass Stunt(Card):\n    points: int\n",
    "strategies/bold.txt": "priorities 1\nLoop\nFlip\n",
    "../sheets/stunts.csv": "Name,Points,Copies\nHop,1,3\nFlip,2,3\nLoop,5,2\n",
    "../meek.txt": "priorities 1\nHop\nFlip\n",
}


@pytest.fixture
def stunts(tmp_path, monkeypatch):
    """The name of the game's folder, in a new working directory that also has its sheet and `meek.txt`."""
    home = tmp_path / "private"
    for name, text in _FILES.items():
        path = (home / "stunts" / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.chdir(home)
    return str(Path("stunts"))
