"""A move is as secret as the cards that it names, and designs never share a face."""

import enum
from dataclasses import dataclass
from typing import Literal

import pytest

import feltwork
from feltwork import Card, Deck, Game, Hand, Player, TurnOrder
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.model.moves import audience_of
from feltwork.model.table import EVERYONE


class Holder(Player):
    hand: Hand[Card]


@dataclass(frozen=True)
class Swap:
    mine: Card
    hidden: Card

    def __str__(self):
        return f"{self.mine} for {self.hidden}"


class Swapping(Game):
    order: TurnOrder[Holder]
    deck: Deck[Card]

    def setup(self):
        self.order = TurnOrder([Holder(), Holder()])
        self.deck = Deck(Card(name) for name in ("Ace", "King", "Queen"))

    def begin(self):
        self.deck.shuffle()
        self.order[0].hand.add(self.deck.draw())

    def turn(self):
        self.choose(self.order[0], [Swap(self.order[0].hand.top, card) for card in self.deck])


def test_a_face_down_card_does_not_make_a_move_with_a_card_in_hand_public():
    game = feltwork.start(Swapping, seed=1).position._halt.table.game
    mine, hidden = game.order[0].hand.top, game.deck.top
    assert audience_of((hidden, mine), 1) == audience_of(Swap(mine, hidden), 1) == 1
    assert audience_of((hidden, 3), 1) == EVERYONE


def test_an_options_own_words_never_name_a_face_down_card():
    match = feltwork.start(Swapping, seed=1)
    mine = match.position._halt.table.game.order[0].hand.top
    assert sorted(match.legal_moves(0)) == [f"swap {mine},deck #1", f"swap {mine},deck #2"]
    match.play_move(0, match.legal_moves(0)[0])
    assert mine.name not in repr(match.view(1))


class Wild(enum.Enum):
    RED = "red"
    BLACK = "black"


class Spell(Card):
    cost: int | Literal["X"] | Wild | tuple[int | str, ...]


class Casting(Game):
    caster: Holder

    def setup(self) -> None:
        self.caster = Holder(
            hand=Hand(Spell("Bolt", cost=cost) for cost in (1, 1, 2, "X", *Wild, (1, "X"), (2, "X")))
        )

    def turn(self) -> None:
        self.choose(self.caster, self.caster.hand)
        self.tie()


@pytest.mark.parametrize("executor", ["native", "interpreter"])
def test_cards_that_differ_in_a_field_of_mixed_type_are_different_moves(executor):
    assert Runner(Configuration(Casting), executor=executor, purpose="perft").worker().count(1, 0) == 7
