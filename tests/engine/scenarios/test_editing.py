"""An edit to a saved position takes effect, or is refused. It is never ignored."""

import tomllib

import pytest

import feltwork
from feltwork import Card, Deck, FeltworkError, Game, Hand, Player, Secret, TurnOrder


class Bidder(Player):
    hand: Hand[Card]
    dice: list[Secret[int]]
    bid: Secret[int]


class Auction(Game):
    order: TurnOrder[Bidder]
    deck: Deck[Card]

    def setup(self):
        self.order = TurnOrder(
            Bidder(dice=[Secret(range(1, 7)) for _ in range(2)], bid=Secret(range(50))) for _ in range(2)
        )
        self.deck = Deck(Card(name) for name in "AAABBBCD")

    def begin(self):
        self.order[1].dice.pop()
        for bidder in self.order:
            bidder.hand.add(self.deck.draw())
            bidder.bid.value = 14
            for die in bidder.dice:
                die.value = 3
        self.deck.shuffle()
        self.order.advance()

    def turn(self):
        self.win(self.choose(self.order.current, self.order))


@pytest.fixture
def saved(tmp_path):
    feltwork.start(Auction, seed=1).save_scenario(tmp_path / "saved.toml")
    return tomllib.loads((tmp_path / "saved.toml").read_text())


def game_of(saved):
    return feltwork.start(Auction, scenario=saved).position._halt.table.game


def test_dice_are_saved_where_a_description_has_them(saved):
    first, second = saved["players"].values()
    assert (first["dice"], second["dice"]) == ([3, 3], [3])
    first["dice"], second["dice"] = [6, "?"], [5]
    assert [[die.value for die in bidder.dice] for bidder in game_of(saved).order] == [[6, 1], [5]]


def test_a_field_that_is_set_twice_is_refused(saved):
    saved["objects"] = {"players.0.dice.1": {"value": 6}}
    with pytest.raises(FeltworkError, match=r"set at players.0.dice\[1\] too"):
        game_of(saved)


def test_a_secret_can_be_shown_to_another(saved):
    saved["players"]["0"]["bid"] = {"value": 20, "known_to": [1]}
    assert feltwork.start(Auction, scenario=saved).view(1)["players"][0]["fields"]["bid"]["value"] == 20


@pytest.mark.parametrize("edit", [{"turn": 0}, {"state": {"order": {"place": 1, "current": 0}}}])
def test_the_turn_can_be_given_to_another(saved, edit):
    saved |= edit | {"state": saved["state"] | edit.get("state", {})}
    assert game_of(saved).order.current.index == 0


@pytest.mark.parametrize(("card", "sizes"), [("A", (2, 1, 5)), ("B #2", (2, 1, 5)), ("C", (2, 0, 6))])
def test_a_card_that_is_added_to_a_hand_leaves_its_old_zone(saved, card, sizes):
    saved["players"]["0"]["hand"].append(card)
    game = game_of(saved)
    assert game.order[0].hand.top.name == card[0]
    assert game.order[0].hand.top._seen == 1
    assert (len(game.order[0].hand), len(game.order[1].hand), len(game.deck)) == sizes


def test_a_card_that_is_added_to_the_deck_leaves_its_hand(saved):
    saved["state"]["deck"].append("D")
    game = game_of(saved)
    assert (game.deck.top.name, game.deck.top._seen, len(game.order[0].hand)) == ("D", 0, 0)
