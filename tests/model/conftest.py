"""Tables to try the model on."""

import pytest

from feltwork import Card, Deck, Die, Game, Hand, Pile, Player
from feltwork.model.setup import set_up
from feltwork.model.table import CURRENT


class Holder(Player):
    hand: Hand[Card]


class Parlour(Game):
    def setup(self):
        self.ann, self.bob, self.cat = Holder("Ann"), Holder("Bob"), Holder("Cat")
        self.deck = Deck(Card(name) for name in "AABCDE")
        self.pile = Pile()
        self.die = Die()


@pytest.fixture(scope="session")
def lay():
    """Sets a game up with a seed, makes its table the current one, and gives the game."""

    def lay(rules=Parlour, seed=1):
        table = set_up(rules, {})
        table.rekey(seed, 0)
        table.host.luck.seed(seed)
        CURRENT.set(table)
        return table.game

    lay.rules = Parlour
    return lay


@pytest.fixture(autouse=True)
def _leave_no_table_current():
    token = CURRENT.set(CURRENT.get())
    yield
    CURRENT.reset(token)


@pytest.fixture
def game(lay):
    return lay()
