"""A move's key and text stand for the option as its player sees it."""

import enum
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Entity, Player, Point
from feltwork.model.keys import PASS, value_key
from feltwork.model.moves import move_key, move_text

ANN = 1
SMALL = st.tuples(*[st.integers(0, 4095)] * 3)
VALUES = st.lists(st.integers(-(2**62), 2**62), max_size=8).map(tuple) | st.text()


class Action(enum.Enum):
    STAND_PAT = "z"
    DRAW = "a"


@dataclass(frozen=True)
class Bid:
    amount: int


@dataclass(frozen=True)
class Ask:
    amount: int


@settings(derandomize=True, deadline=None)
@given(SMALL, SMALL)
def test_small_tuples_sort_as_their_keys_do(one, other):
    assert (value_key(one) < value_key(other)) == (one < other)


@settings(derandomize=True, deadline=None)
@given(st.lists(VALUES, unique=True))
def test_different_values_have_different_keys_of_64_bits(values):
    keys = {value_key(value) for value in values}
    assert len(keys) == len(values)
    assert all(-(2**63) <= key < 2**63 for key in keys)


def test_passing_sorts_first_and_an_enum_sorts_as_it_was_written():
    assert value_key(None) == value_key("pass") == PASS < value_key(-(2**62))
    assert value_key(Action.STAND_PAT) < value_key(Action.DRAW)


def test_dataclasses_of_different_kinds_are_different_moves():
    assert len({move_key(option, ANN) for option in (Bid(1), Bid(1), Bid(2), Ask(1))}) == 3


def test_what_cannot_be_an_option_says_what_can():
    with pytest.raises(TypeError, match="offer numbers"):
        move_key({1}, ANN)


def test_copies_are_one_move_in_one_zone_and_two_in_two(game):
    one, other = game.deck[0], game.deck[1]
    assert move_key(one, ANN) == move_key(other, ANN)
    game.pile.add(other)
    assert move_key(one, ANN) != move_key(other, ANN)


def test_a_face_down_card_is_only_its_place(lay):
    moves = set()
    for seed in range(8):
        deck = lay(seed=seed).deck
        deck.shuffle()
        moves.add((move_key(deck[2], ANN), move_text((deck[2], 1), ANN)))
    assert [text for _, text in moves] == ["deck #3,1"]


@pytest.mark.parametrize(
    ("option", "text"),
    [(None, "pass"), (True, "yes"), (Action.STAND_PAT, "stand pat"), (Point(2, 0), "c1"), (Bid(3), "bid 3")],
)
def test_options_read_as_players_would_say_them(option, text):
    assert move_text(option, ANN) == text


def test_options_of_different_kinds_are_different_moves():
    side = enum.Enum("Side", "LEFT RIGHT")
    entities = [Entity(), Player()]
    # A tuple of small numbers has the key of a large one.
    numbers = {0, 1, 2, *(each._serial for each in entities)} - {4096}
    options = [*Action, *side, *entities, *numbers, "draw", (0,), (0, 0)]
    assert len({move_key(option, ANN) for option in options}) == len(options)
