"""Zones hold cards, and know who sees them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Game, Hand, Player
from feltwork.model.setup import SetupError, set_up
from feltwork.model.table import EVERYONE, current

ANN, BOB = 1, 2


def names(zone):
    return "".join(map(str, zone))


def test_cards_keep_their_order_from_bottom_to_top(game):
    game.deck.deal([game.ann.hand, game.bob.hand], 2)
    assert (names(game.ann.hand), names(game.bob.hand), names(game.deck)) == ("EC", "DB", "AA")
    game.pile.take_all(game.ann.hand)
    game.pile.add_to_bottom(game.bob.hand.top)
    assert (names(game.pile), names(game.ann.hand), names(game.bob.hand)) == ("BEC", "", "D")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3), st.integers(0, 3), st.integers(0, 5))))
def test_whatever_is_done_each_card_lies_in_one_zone_whose_audience_sees_it(lay, steps):
    game = lay()
    zones, cards = [game.deck, game.pile, game.ann.hand, game.bob.hand], current().cards
    for action, first, second, number in steps:
        target, source = zones[first], zones[second]
        if action == 0:
            target.add(cards[number])
        elif action == 1:
            target.add_to_bottom(cards[number])
        elif action == 2:
            target.shuffle()
        elif action == 3:
            target.take_all(source)
        elif source:
            target.add(source.draw_at_random())
    assert sorted(card._number for zone in zones for card in zone) == list(range(6))
    for zone in zones:
        assert all(card in zone and card._seen & zone._audience == zone._audience for card in zone)


def test_a_shuffle_hides_a_deck_and_a_drawn_card_is_seen_where_it_lands(game):
    assert game.deck.top._seen == EVERYONE
    game.deck.shuffle()
    card = game.deck.draw()
    assert card._seen == 0
    game.ann.hand.add(card)
    assert card._seen == ANN
    game.bob.hand.add(card)
    assert card._seen == ANN | BOB
    game.pile.add(card)
    game.deck.add(card)
    assert card._seen == EVERYONE


def test_others_lose_track_of_a_known_card_when_any_card_leaves_the_hand(game):
    game.deck.shuffle()
    game.deck.deal([game.ann.hand], 2)
    known, other = game.ann.hand
    game.peek(game.bob, known)
    assert known._seen == ANN | BOB
    game.deck.add(other)
    assert known._seen == ANN


def test_mistakes_name_the_zone(game):
    with pytest.raises(IndexError, match="Ann's hand is empty"):
        game.ann.hand.draw()
    with pytest.raises(ValueError, match="not in pile"):
        game.pile.remove(game.deck.top)
    with pytest.raises(RuntimeError, match="deck changed inside a loop"):
        [game.pile.add(card) for card in game.deck]


def test_a_hand_needs_an_owner():
    class Ownerless(Game):
        def setup(self):
            self.me, self.hand = Player(), Hand()

    with pytest.raises(SetupError, match=r"self\.hand has no owner"):
        set_up(Ownerless, {})
