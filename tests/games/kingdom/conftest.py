"""Tables at which every card lies where a test wants it."""

from pathlib import Path

import pytest

import feltwork
from feltwork.games.kingdom import Kingdom, market
from feltwork.games.kingdom.market import BASICS


def names(text):
    """`"2 Penny, Croft"` as three names."""
    listed = []
    for item in filter(None, text.split(", ")):
        count, _, name = item.partition(" ") if item[0].isdigit() else ("1", "", item)
        listed += [name] * int(count)
    return listed


class Table:
    """A match, and short ways to ask about it. Each ruler is a dict of zones, with decks from the top."""

    def __init__(self, *rulers, piles=None, shuffled=(), seed=1):
        rulers = [*rulers, {"hand": "5 Penny"}] if len(rulers) == 1 else rulers
        piles = piles or {}
        used = [name for zones in rulers for text in zones.values() for name in names(text)]
        wanted = dict.fromkeys(name for name in [*used, *piles, *FILLERS] if name not in BASICS)

        class Arranged(Kingdom):
            def setup(self):
                super().setup()
                for ruler, zones in zip(self.rulers, rulers, strict=True):
                    self.trashed.take_all(ruler.deck)
                    for field, text in zones.items():
                        for name in names(text)[:: -1 if field == "deck" else 1]:
                            getattr(ruler, field).add(self.supply[name].top.copy())
                    ruler.count_points()
                for name, size in piles.items():
                    self.supply[name].draw(len(self.supply[name]) - size)
                self.trashed.draw(len(self.trashed))

            def begin(self):
                for index in shuffled:
                    ruler = self.rulers[index]
                    ruler.deck.shuffle()
                    self.draw_cards(ruler, 5, ruler.hand)

        self.match = feltwork.start(Arranged, seed, players=len(rulers), market=",".join(list(wanted)[:10]))

    def play(self, moves):
        for move in names(moves):
            self.match.play_move(self.seat, move)
        return self

    @property
    def seat(self):
        return self.match.next_to_play()[0]

    @property
    def asked(self):
        """The seat that is to move, and the first word of its prompt."""
        return self.seat, self.match.view(self.seat)["prompt"]["text"].split()[0]

    @property
    def moves(self):
        return set(self.match.legal_moves(self.seat))

    @property
    def purse(self):
        state = self.match.view(None)["state"]
        return state["actions"], state["buys"], state["coins"]

    @property
    def trashed(self):
        return [card["name"] for card in self.match.view(None)["state"]["trashed"]["cards"]]

    def zone(self, field, seat=0, viewer=None):
        """Names from the bottom up, as the owner or another seat sees them, with None for a back."""
        view = self.match.view(seat if viewer is None else viewer)
        return [card.get("name") for card in view["players"][seat]["fields"][field]["cards"]]

    def score(self, seat=0):
        return self.match.view(None)["players"][seat]["score"]


FILLERS = names(
    "Winnower, Portcullis, Alehouse, Joiner, Surveyor, Thatcher, Quayside, Maypole, Assayer, Clockmaker"
)


@pytest.fixture(scope="session")
def sheet():
    """Read once, which saves a third of each table's set-up."""
    path = Path(market.__file__).with_name("cards.csv")
    return feltwork.read_cards(path, market.Stock), feltwork.read_cards(path, market.KINDS)


@pytest.fixture
def table(monkeypatch, sheet):
    monkeypatch.setattr(market, "read_cards", lambda _, kinds: sheet[kinds is market.KINDS])
    return Table
