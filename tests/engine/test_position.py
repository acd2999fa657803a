"""Positions are values: equal when play from them is the same."""

import dataclasses
import json
from pathlib import Path

import pytest

import feltwork
from feltwork import Card, Die, Game, Pile, Player

FIGURES = Path(__file__).parents[3] / "shared" / "reference" / "known_figures.json"


@pytest.fixture
def figures():
    if not FIGURES.exists():
        pytest.skip("the reference figures are absent")
    return json.loads(FIGURES.read_text())


def following(positions):
    return {
        position.after(seat, move)
        for position in positions
        for seat in position.next_to_play()
        for move in position.legal_moves(seat)
    }


def solo(turn):
    def setup(self):
        self.me, self.die, self.marks, self.names = Player(), Die(1000), set(), {}
        self.pile, self.taken = Pile([Card("Ace"), Card("Ace")]), Pile()

    return type("Solo", (Game,), {"setup": setup, "turn": turn})


def reached(rules, *moves, seed=1):
    position = feltwork.start(rules, seed=seed).position
    for move in moves:
        position = position.after(0, move)
    return position


def test_connect_four_has_its_known_numbers_of_positions(figures):
    level = {feltwork.start("connect-four").position}
    for expected in figures["connect_four"]["positions_by_ply_0_to_9"][1:5]:
        level = following(level)
        assert len(level) == expected


def test_a_position_never_changes():
    opening = feltwork.start("tricks", seed=1).position
    before = (opening.view(0), opening.legal_moves(0))
    following([opening])
    opening.view(0)["prompt"]["moves"].clear()
    opening.legal_moves(0).clear()
    assert (opening.view(0), opening.legal_moves(0)) == before
    with pytest.raises(dataclasses.FrozenInstanceError):
        opening._configuration = None


def test_the_coming_chance_does_not_count_but_the_deal_and_the_options_do():
    assert len({feltwork.start("pig", seed=seed).position for seed in range(3)}) == 1
    assert len({feltwork.start("kuhn-poker", seed=seed).position for seed in range(60)}) == 6
    assert feltwork.start("pig", goal=50).position != feltwork.start("pig").position
    assert feltwork.start("blokus").position == feltwork.start("blokus").position


def test_counters_and_the_log_do_not_count():
    opening = feltwork.start("pig").position
    assert opening.after(0, "hold").after(1, "hold") == opening
    assert opening.after(0, "hold") != opening


def test_different_ways_to_one_state_within_a_turn_are_equal():
    def turn(self):
        while True:
            step = self.choose(self.me, [1, 2, 3])
            self.me.score += step

    rules = solo(turn)
    assert reached(rules, "1", "2", "3") == reached(rules, "3", "3")


def test_local_variables_count():
    def turn(self):
        first = self.choose(self.me, [1, 2])
        second = self.choose(self.me, [1, 2])
        self.me.score += first * second

    rules = solo(turn)
    assert len({reached(rules), reached(rules, "1"), reached(rules, "2")}) == 3


def test_values_that_wait_in_an_expression_count():
    def turn(self):
        self.me.score += self.at_random(range(1000)) + self.choose(self.me, [1, 2]) * self.choose(
            self.me, [1, 2]
        )

    rules = solo(turn)
    assert reached(rules, "1") != reached(rules, "2")
    assert reached(rules, seed=1) != reached(rules, seed=2)


def test_the_place_in_a_loop_counts():
    def turn(self):
        for _ in "aaa":
            self.confirm(self.me)

    rules = solo(turn)
    assert reached(rules, "no") != reached(rules, "no", "no")


def test_which_copy_of_a_card_does_not_count():
    def turn(self):
        place = self.choose(self.me, [0, 1])
        self.taken.add(self.pile[place])

    rules = solo(turn)
    assert reached(rules, "0") == reached(rules, "1") != reached(rules)


def test_sets_and_dicts_compare_as_python_compares_them():
    def turn(self):
        number = self.choose(self.me, [0, 8, 16])
        self.marks.add(number)
        self.names[number] = str(number)

    rules = solo(turn)
    assert reached(rules, "0", "8") == reached(rules, "8", "0") != reached(rules, "0", "16")


def test_staged_moves_count():
    opening = feltwork.start("goofspiel", seed=1).position
    assert opening.after(0, "1").after(0, "2") == opening.after(0, "2") != opening.after(0, "1")
