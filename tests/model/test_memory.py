"""Memories, over random histories of a few cards: the truth always fits, and never shows through."""

import random

import pytest

from feltwork import Card, Deck, Game, Hand, Pile, Player
from feltwork.engine.identity import _knowledge
from feltwork.engine.redealing import Redealer
from feltwork.engine.remembering import Remembering
from feltwork.model.generators import Luck
from feltwork.model.memory import Memory, remember
from feltwork.model.table import current

ME = 1


class Holder(Player):
    hand: Hand[Card]


class Parlour(Game):
    def setup(self):
        self.me, self.rival, self.third = Holder(), Holder(), Holder()
        self.deck, self.aside, self.pile = Deck(Card(name) for name in "AABBCD"), Deck(), Pile()


class Watcher(Remembering):
    def __init__(self):
        super().__init__()
        self.observed = []

    def saw(self, audience, card):
        super().saw(audience, card)
        if audience & ME:
            self.observed.append(card.name)

    def hinted(self, hint, card, told):
        super().hinted(hint, card, told)
        self.observed.append(told)


def play(lay, plot, seed):
    """The plot is public. The seed decides the shuffles, and which cards rivals pick from their hands."""
    game, script, whim = lay(Parlour, seed), random.Random(plot), random.Random(seed)
    table = current()
    table.host = watcher = Watcher()
    remember(table, [ME])
    game.deck.shuffle()
    game.deck.deal([game.rival.hand, game.third.hand], 2)
    zones = [game.deck, game.aside, game.pile, game.me.hand, game.rival.hand, game.third.hand]
    for _ in range(8):
        source, target = script.choice([zone for zone in zones if zone]), script.choice(zones)
        place, letter = script.randrange(len(source)), script.choice("ABC")
        match script.randrange(9):
            case 0:
                source.shuffle() if source is not game.pile and source is not game.me.hand else None
            case 1:
                game.peek(game.me, source[place])
            case 2:
                game.hint(source, lambda card, letter=letter: card.name <= letter)
            case 3:
                target.take_all(source)
            case _:
                is_rivals = source.owner in (game.rival, game.third)
                target.add(source[whim.randrange(len(source)) if is_rivals else place])
        # Which cards lie where, in sight, is observed too.
        watcher.observed.append([[card.name for card in zone if card._seen & ME] for zone in zones])
        yield table, repr(watcher.observed)


def fits(table):
    redealer = Redealer()
    redealer.survey(table, ME)
    matching = redealer.matching
    matching.wanted[:] = [table.cards[slot.occupant]._face for slot in redealer.slots]
    return all(matching.mend(place, Luck()) for place in range(len(redealer.slots)))


@pytest.mark.parametrize("plot", range(25))
def test_the_true_deal_fits_and_equal_observations_give_equal_knowledge(lay, plot):
    known, shared = {}, 0
    for seed in range(30):
        for table, observed in play(lay, plot, seed):
            assert fits(table)
            shared += observed in known
            knowledge = _knowledge(table, ME)
            assert known.setdefault(observed, knowledge) == knowledge
    assert shared


def test_with_more_lots_than_there_are_bits_some_are_forgotten(lay):
    class Many(Parlour):
        def setup(self):
            super().setup()
            self.deck = Deck(Card(f"{number:03}") for number in range(90))

    game, table = lay(Many), current()
    table.host = Remembering()
    remember(table, [ME])
    game.deck.shuffle()
    for card in game.deck:
        game.hint(card, lambda other, card=card: other.name <= card.name)
    memory: Memory = table.memories[0]
    assert memory.lots.bit_count() in range(50, 63)
    assert fits(table)
