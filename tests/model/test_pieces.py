"""Components, tallies, tokens, coins and dice."""

import pytest

from feltwork import Card, Coin, Die, Entity, Tally, Token
from feltwork.engine.cloning import Cloner
from feltwork.model.table import current


def test_a_component_moves_from_its_former_holder():
    token, card = Token(), Card()
    box = Entity(components=[token, Tally()])
    assert (token.holder, box.components_of(Token)) == (box, [token])
    token.move_to(card)
    assert (token.holder, card.components, box.component(Token)) == (card, (token,), None)
    token.remove()
    assert (token.holder, card.components) == (None, ())


def test_nothing_can_hold_itself():
    outer = Entity("outer")
    inner = outer.attach(Entity()).attach(Entity("inner"))
    with pytest.raises(ValueError, match="outer cannot be attached to inner"):
        inner.attach(outer)
    assert outer.holder is None


def test_a_cloned_component_lies_on_the_cloned_holder(game):
    game.ann.attach(Token())
    ann = Cloner(current())(current()).game.ann
    assert ann.component(Token).holder is ann is not game.ann


def test_a_tally_stays_within_its_limits():
    fuel = Tally(3, "fuel", maximum=5)
    assert (fuel.add(9), fuel.try_take(6), fuel.take(4), fuel.add(-7)) == (5, False, 1, 0)
    with pytest.raises(ValueError, match="cannot take 1 from fuel: it is at 0"):
        fuel.take()
    with pytest.raises(ValueError, match="its maximum is 5"):
        fuel.set(6)
    fuel.reset()
    assert (int(fuel), Tally(minimum=None).take(2)) == (3, -2)


def test_a_coin_is_tossed_and_turned_over(game):
    coin = Coin()
    coin.turn_over()
    assert (coin.value, coin.heads) == ("tails", False)
    assert {coin.toss() for _ in range(30)} == {"heads", "tails"}


def test_a_die_turns_only_to_its_own_sides():
    die = Die(["hit", "miss"])
    die.turn_to("miss")
    with pytest.raises(ValueError, match="has no side 'six'"):
        die.turn_to("six")
    assert die.value == "miss"
