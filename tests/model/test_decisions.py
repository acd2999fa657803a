"""The ways to choose."""

import enum
from collections import Counter

import pytest

from feltwork.model.decisions import EndlessTurn, NoOptions
from feltwork.model.host import Host
from feltwork.model.keys import PASS
from feltwork.model.table import current


class Last(Host):
    """Takes the last move of each question, and keeps the keys of each round."""

    at_random = False

    def __init__(self):
        super().__init__()
        self.rounds = []
        current().host = self

    def resolve(self, questions):
        self.rounds.append([question.keys for question in questions])
        for question in questions:
            question.answer = len(question.keys) - 1


def test_the_host_is_offered_the_legal_moves_once_each_in_order(game):
    host = Last()
    assert game.choose_or_pass(game.ann, [5, 3, 8, 3], legal=lambda number: number < 8) == 5
    assert host.rounds == [[[PASS, 3, 5]]]


def test_an_enumeration_offers_its_members(game):
    vote = enum.Enum("Vote", "AYE NAY")
    Last()
    assert game.choose(game.ann, vote) is game.choose_or_pass(game.ann, vote) is vote.NAY
    assert game.choose_together([game.ann], lambda _: vote) == [vote.NAY]
    assert game.react([game.ann], lambda _: vote) == (game.ann, vote.NAY)
    assert game.at_random(vote) in vote


@pytest.mark.parametrize(
    ("ask", "outcomes"),
    [
        (lambda game: game.choose(game.ann, [1, 1, 1, 2]), 2),
        (lambda game: game.choose(game.ann, game.deck).name, 5),
        (lambda game: game.choose(game.ann, range(40), legal=lambda number: number % 20 < 1), 2),
        (lambda game: game.choose_or_pass(game.ann, range(9), legal=lambda number: number < 2), 3),
    ],
)
def test_a_playout_is_uniform_over_distinct_legal_moves(game, ask, outcomes):
    counts, expected = Counter(ask(game) for _ in range(1500)), 1500 / outcomes
    assert len(counts) == outcomes
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < 18.5


def test_a_playout_tests_few_candidates_when_many_are_legal(game):
    tested = []
    game.choose(game.ann, range(10**6), legal=lambda number: tested.append(number) or number % 2)
    assert len(tested) < 30


@pytest.mark.parametrize("host", [Host, Last])
def test_with_nothing_legal_only_a_player_who_may_pass_is_asked(game, host):
    current().host = host()
    with pytest.raises(NoOptions, match="Ann"):
        game.choose(game.ann, [1], legal=lambda _: False)
    with pytest.raises(NoOptions, match="Bob"):
        game.choose_together([game.ann, game.bob], lambda player: [1] * (player is game.ann))
    assert (game.choose_if_able(game.ann, []), current().rounds) == (None, 0)
    assert (game.choose_or_pass(game.ann, []), current().rounds) == (None, 1)


def test_choosing_together_is_one_round(game):
    host = Last()
    assert game.choose_together([game.bob, game.ann], lambda player: range(player.index + 1)) == [1, 0]
    assert (host.rounds, current().rounds, current().moves) == ([[[0, 1], [0]]], 1, 2)


def test_choosing_several_offers_done_once_there_are_enough(game):
    host = Last()
    assert game.choose_several(game.ann, [1, 2, 3], least=1, most=2) == [3, 2]
    assert host.rounds == [[[1, 2, 3]], [[PASS, 1, 2]]]
    with pytest.raises(NoOptions, match="must pick 2"):
        game.choose_several(game.ann, [1], least=2)


def test_a_seat_that_has_left_passes_or_takes_the_first_move(game):
    host = Last()
    current().departures = ((0, 0),)
    assert (game.choose(game.ann, [7, 4]), game.choose_or_pass(game.ann, [7]), host.rounds) == (4, None, [])


def test_a_turn_cannot_ask_for_ever(game):
    with pytest.raises(EndlessTurn):
        list(iter(lambda: game.confirm(game.ann), None))


@pytest.mark.parametrize("may_pass", [False, True])
def test_a_playout_takes_each_move_of_the_highest_priority_equally_often(game, may_pass):
    game.ann.hand.take_all(game.deck)
    choose = game.choose_or_pass if may_pass else game.choose
    taken = Counter(
        str(choose(game.ann, game.ann.hand, legal=lambda c: c.name != "B", priority=lambda c: c.name < "D"))
        for _ in range(900)
    )
    assert set(taken) == {"A", "C", *["None"] * may_pass}
    assert max(taken.values()) < 1.25 * min(taken.values())
