"""Decisions that must not give a hand away by being asked, or by not being asked."""

import pytest

import feltwork
from feltwork import Card, Deck, Game, Hand, Player, TurnOrder


class Holder(Player):
    hand: Hand[Card]


class Ambush(Game):
    def setup(self):
        self.order = TurnOrder(Holder() for _ in range(3))
        self.deck = Deck(Card(name) for name in ["Shield", "Shield", "Stone", "Stone", "Stone"])

    def begin(self):
        self.deck.shuffle()
        self.deck.deal([player.hand for player in self.order])

    def shields(self, player):
        return [card for card in player.hand if card.name == "Shield"]

    def turn(self):
        reaction = self.react(self.order.others(self.order[0]), self.shields, "Block?")
        self.win(self.order[0] if reaction is None else reaction[0])


class Sifting(Ambush):
    def turn(self):
        for player in self.order.others(self.order[0]):
            self.choose_several(player, self.shields(player))
        self.tie()


@pytest.mark.parametrize("rules", [Ambush, Sifting])
def test_others_cannot_tell_who_could_have_acted(rules):
    histories, offers = set(), set()
    for seed in range(20):
        match, history = feltwork.start(rules, seed=seed), []
        while seats := match.next_to_play():
            offers.add(tuple(match.legal_moves(seats[0])))
            history.append(match.view(None))
            match.play_move(seats[0], "pass")
        histories.add(repr(history))
    assert len(histories) == 1
    assert offers == {("pass",), ("pass", "Shield")}


def test_the_first_to_react_closes_the_window():
    matches = (feltwork.start(Ambush, seed=seed) for seed in range(20))
    match = next(match for match in matches if "Shield" in match.legal_moves(1))
    match.play_move(1, "Shield")
    assert list(match.result.winners) == [1]
