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


@pytest.mark.parametrize(
    ("operation", "taken", "left"),
    [
        (lambda deck: [deck.draw_from_bottom()], "A", "ABCDE"),
        (lambda deck: [deck.draw_at(2), deck.draw_at(-2)], "BD", "AACE"),
        (lambda deck: deck.draw(2), "ED", "AABC"),
        (lambda deck: deck.draw(0), "", "AABCDE"),
        (lambda deck: deck.draw_until(lambda card: card.name < "D"), "EDC", "AAB"),
        (lambda deck: deck.draw_until(lambda card: False), "EDCBAA", ""),
        (lambda deck: deck.peek(2), "ED", "AABCDE"),
        (lambda deck: deck.peek(9), "EDCBAA", "AABCDE"),
        (lambda deck: [deck.bottom, deck[deck.index(deck.top)]], "AE", "AABCDE"),
        (lambda deck: deck.cut(2), "", "DEAABC"),
        (lambda deck: deck.cut(0), "", "AABCDE"),
        (lambda deck: deck.reverse(), "", "EDCBAA"),
        (lambda deck: deck.insert(1, deck.top), "", "AEABCD"),
        (lambda deck: deck.take_all([deck[2], deck[0]]), "", "ACDEBA"),
        (lambda deck: deck.take_all(deck), "", "AABCDE"),
        (lambda deck: deck.sort(lambda card: card.name != "C", reverse=True), "", "AABDEC"),
        (lambda deck: deck.shuffle() or deck.sort(), "", "AABCDE"),
    ],
)
def test_what_can_be_done_with_a_deck(game, operation, taken, left):
    assert (names(operation(game.deck) or []), names(game.deck)) == (taken, left)


@pytest.mark.parametrize(
    "operation",
    [
        lambda game: game.deck.draw(7),
        lambda game: game.deck.draw(-1),
        lambda game: game.deck.draw_at(6),
        lambda game: game.deck.cut(7),
        lambda game: game.deck.deal([game.ann.hand, game.bob.hand], 4),
    ],
)
def test_asking_for_too_many_cards_moves_none(game, operation):
    with pytest.raises(IndexError, match=r"deck cannot give -?\d cards: it has 6"):
        operation(game)
    assert names(game.deck) == "AABCDE"


def test_chance_can_cut_or_insert_anywhere_and_nobody_sees_where(lay):
    cuts, places = set(), set()
    for seed in range(60):
        game = lay(seed=seed)
        card = game.deck.top
        game.deck.add_at_random(card)
        places.add(game.deck.index(card))
        assert not card._seen
        game = lay(seed=seed)
        game.deck.cut()
        cuts.add(names(game.deck))
    assert places == set(range(6))
    assert cuts == {"AABCDE"[cut:] + "AABCDE"[:cut] for cut in range(1, 6)}


def test_cards_are_flipped_and_tapped_where_they_lie_and_lie_plain_once_moved(game):
    game.deck.shuffle()
    card = game.deck.top
    game.pile.add(card, face_down=True)
    assert (card.face_up, card._seen, card.zone) == (False, 0, game.pile)
    card.flip()
    card.tap()
    assert (card.face_up, card.tapped, card._seen) == (True, True, EVERYONE)
    card.flip()
    assert (card.face_up, card.tapped, card._seen) == (False, True, EVERYONE)
    game.pile.shuffle()
    assert (card.face_up, card._seen) == (False, 0)
    game.ann.hand.add(card)
    assert (card.face_up, card.tapped, card._seen) == (False, False, ANN)


def test_a_card_that_is_face_up_in_a_hand_stays_known_when_others_leave(game):
    game.deck.shuffle()
    game.deck.deal([game.ann.hand], 3)
    shown, glimpsed, leaving = game.ann.hand
    shown.flip()
    game.reveal(glimpsed)
    game.pile.add(leaving)
    assert (shown._seen, glimpsed._seen) == (EVERYONE, ANN)
