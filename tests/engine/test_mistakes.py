"""Slips that are easy to make, and would otherwise give wrong games or obscure errors."""

import enum
import random
from random import randint

import pytest

import feltwork
from feltwork import Card, Deck, Die, FeltworkError, Game, Grid, Hand, Pile, Player, Point, TurnOrder
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration


class Gem(Card):
    value: int


class Trader(Player):
    hand = Hand()


class Base(Game):
    order: TurnOrder[Trader]
    deck: Deck[Gem]
    pile: Pile[Gem]

    def setup(self):
        self.order = TurnOrder([Trader(), Trader()])
        self.deck = Deck(Gem(f"Gem {value}", value=value) for value in range(20))

    def begin(self):
        self.deck.shuffle()
        self.deck.deal([trader.hand for trader in self.order], 3)


class Swapping(Base):
    def turn(self):
        trader, other = self.order.current, self.order.next
        gem = self.choose(trader, trader.hand)
        self.pile.add(gem)
        trader.score += gem.value
        trader.hand, other.hand = other.hand, trader.hand
        other.hand.add(self.deck.draw())
        if len(self.pile) == 6:
            self.end_by_score()
        self.order.advance()


def hand(match, seat, of):
    return match.view(seat)["players"][of]["fields"]["hand"]


def test_swapped_hands_are_seen_by_their_new_owners_alone():
    match = feltwork.start(Swapping, seed=1)
    theirs = match.legal_moves(0)
    match.play_move(0, theirs[0])
    assert set(theirs[1:]) < set(match.legal_moves(1))
    assert [card["kind"] for card in hand(match, 0, of=0)["cards"]] == ["card"] * 3
    assert hand(match, 0, of=1)["cards"][-1] == {"kind": "back"}
    assert hand(match, 0, of=1)["name"] == "Trader 2's hand"


def test_both_executors_swap_hands_alike():
    configuration = Configuration(Swapping)
    bots = [parse_bot("mcts:5", Swapping)] * 2
    native, interpreted = (
        Runner(configuration, bots, each).worker().play(1, 0, 4) for each in ("native", "interpreter")
    )
    assert native == interpreted
    assert len(native) == 4


class Suit(enum.Enum):
    CUPS = 1


class ByModule(Base):
    def turn(self):
        self.order.current.score += random.randint(1, 6)


class ByName(Base):
    def turn(self):
        self.order.current.score += randint(1, 6)


class Misspelt(Game):
    def setup(self):
        self.player = Player()

    def begn(self):
        pass


class WithInit(Base):
    def __init__(self):
        self.coins = 3


class OneCardThrice(Base):
    def setup(self):
        self.deck = Deck([Gem("Opal", value=1)] * 3)


class OneDieTwice(Game):
    def setup(self):
        self.player, self.dice = Player(), [Die(6)] * 2


class OnePlayerTwice(Game):
    def setup(self):
        self.order = TurnOrder([Player()] * 2)


class WrongKeyword(Base):
    def setup(self):
        super().setup()
        self.deck.add(Gem("Opal", valeu=1))


class NoCard(Base):
    def setup(self):
        self.deck = Deck(["Opal"])


class Unindexed(Base):
    def turn(self):
        self.choose(self.order.current, set(Suit))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (ByModule, r"test_mistakes.py:\d+: Python's `random` does not follow the game's seed"),
        (ByName, "Python's `random`"),
        (Misspelt, r"nothing calls begn\(\). Did you mean 'begin'"),
        (WithInit, "has an __init__. Call it setup"),
        (OneCardThrice, "Opal is listed twice"),
        (OneDieTwice, "self.dice holds one Die 2 times"),
        (OnePlayerTwice, "self.order holds one Player 2 times"),
        (WrongKeyword, "given 'valeu', but its field is called 'value'"),
        (NoCard, "str is no subclass of Card"),
        (Unindexed, r"wrap a set in sorted\(...\)"),
    ],
)
def test_a_slip_is_named(rules, message):
    with pytest.raises(FeltworkError, match=message):
        feltwork.start(rules)


class SeededLayout(Swapping):
    def setup(self):
        super().setup()
        self.layout = self.lay_out()

    def lay_out(self):
        return random.Random(4).sample(range(9), 3)


def test_a_generator_with_its_own_seed_is_allowed():
    assert len(feltwork.start(SeededLayout).view(None)["state"]["layout"]) == 3


def test_an_entity_cannot_be_the_default_of_a_field():
    with pytest.raises(TypeError, match="every Roller would share one die"):

        class Roller(Player):
            die = Die(6)


def test_each_square_gets_a_list_of_its_own():
    board = Grid(2, 2, [])
    board[Point(0, 0) + (1, 0)].append("stone")  # noqa: RUF005
    assert board.cells == [[], ["stone"], [], []]


class Rerolling(Game):
    def setup(self):
        self.player, self.dice = Player(), [Die(6) for _ in range(3)]

    def turn(self):
        self.choose_several(self.player, self.dice)


def test_dice_keep_their_numbers_as_others_are_picked():
    match = feltwork.start(Rerolling)
    match.play_move(0, "die 2")
    assert match.legal_moves(0) == ["pass", "die 1", "die 3"]
