"""Fireworks: unseen hands, hints, tokens, the last round and the shared score."""

import statistics

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.prompts import running
from feltwork.games.fireworks import Fireworks


def dealt(*hands, **options):
    """A match with these hands, and the other rockets shuffled."""

    class Dealt(Fireworks):
        def begin(self):
            for maker, hand in zip(self.makers, hands, strict=True):
                for name in hand.split(", "):
                    maker.hand.add(next(rocket for rocket in self.deck if rocket.name == name))
            self.deck.shuffle()

    return feltwork.start(Dealt, seed=1, players=len(hands), **options)


def play(match, *moves):
    for move in moves:
        match.play_move(match.next_to_play()[0], move)
    return match


def hand(match, holder, viewer):
    return match.view(viewer)["players"][holder]["fields"]["hand"]["cards"]


def state(match, *fields):
    return [match.view(None)["state"][field] for field in fields]


def scores(bot, games, executor="native"):
    runner = Runner(Configuration(Fireworks), [parse_bot(bot, Fireworks)] * 2, executor)
    batch = runner.worker().play(1, 0, games)
    assert (batch.fault, runner.note) == (None, None)
    return batch.scores[::2]


@pytest.mark.parametrize(("players", "size"), [(2, 5), (3, 5), (4, 4), (5, 4)])
def test_everyone_sees_every_hand_but_their_own(players, size):
    match = feltwork.start("fireworks", seed=1, players=players)
    assert state(match, "deck")[0]["count"] == 50 - players * size
    for holder in range(players):
        assert [card["kind"] for card in hand(match, holder, 0)] == ["card" if holder else "back"] * size


def test_a_hint_must_point_at_something_and_a_discard_must_earn_a_token():
    match = dealt("Red 1, Blue 2", "Gold 3, Gold 1", hints=1)
    hints = ["tell Maker 2 about gold", "tell Maker 2 about 1s", "tell Maker 2 about 3s"]
    assert match.legal_moves(0) == [*hints, "launch 1", "launch 2"]
    assert play(match, hints[0]).legal_moves(1) == ["discard 1", "discard 2", "launch 1", "launch 2"]
    assert state(play(match, "discard 1"), "hints_left") == [1]


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("hint 2 gold", "tell Maker 2 about gold"),
        ("Tell 2 3", "tell Maker 2 about 3s"),
        ("play 1", "launch 1"),
    ],
)
def test_moves_have_short_spellings(text, move):
    match = play(dealt("Red 1", "Gold 3"), text)
    assert f"Maker 1: {move}" in [line["text"] for line in match.view(None)["log"]]


def test_hints_add_up_and_stay_with_a_rocket_as_the_hand_shifts():
    match = feltwork.start("fireworks", seed=1)
    rockets = [card["fields"] for card in hand(match, 1, 0)]
    colour, number = rockets[2]["colour"], rockets[2]["number"]
    play(match, f"tell 2 {colour}")
    for rocket, card in zip(rockets, hand(match, 1, 1), strict=True):
        told = card["could_be" if rocket["colour"] == colour else "cannot_be"]
        assert {name.split()[0].lower() for name in told} == {colour}
    play(match, "discard 1", f"tell 2 {number}")
    assert hand(match, 1, 1)[1]["could_be"] == [f"{colour.title()} {number}"]


def test_a_colour_is_launched_in_order_and_its_last_rocket_earns_a_hint():
    match = play(dealt("Red 2, Red 4", "Red 1, Red 3, Red 5"), "tell 2 red", *["launch 1"] * 4)
    assert state(match, "hints_left", "fuses_left") == [7, 3]
    assert state(play(match, "launch 1"), "hints_left", "fuses_left") == [8, 3]


def test_the_third_misfire_ends_the_show_and_the_strict_rule_then_scores_nothing():
    for strict, score in ((False, 1), (True, 0)):
        match = play(dealt("Red 1, Red 1", "Blue 2, Blue 3", strict=strict), *["launch 1"] * 3)
        assert state(match, "fuses_left") == [1]
        result = play(match, "launch 1").result
        assert (result.scores, result.winners) == ([score, score], [])


@pytest.mark.parametrize("players", [2, 5])
def test_everyone_has_one_turn_after_the_last_rocket_is_drawn(players):
    class Short(Fireworks):
        def begin(self):
            super().begin()
            self.discards.take_all(self.deck.draw(len(self.deck) - 1))

    match, turns = play(feltwork.start(Short, seed=1, players=players), "launch 1"), []
    while seats := match.next_to_play():
        turns += seats
        play(match, match.legal_moves(seats[0])[0])
    assert turns == [*range(1, players), 0]
    assert match.result.reason == "the last round is over"


def test_a_perfect_show_is_won_by_all_at_once():
    colours = ("Red", "Gold", "Green", "Blue", "Violet")
    rockets = [f"{colour} {number}" for colour in colours for number in range(1, 6)]
    result = play(dealt(", ".join(rockets[::2]), ", ".join(rockets[1::2])), *["launch 1"] * 25).result
    assert (result.winners, result.scores, result.tied) == ([0, 1], [25, 25], False)


def test_reaching_the_goal_is_a_win():
    assert play(dealt("Red 1", "Red 3", goal=1, fuses=1), "launch 1", "launch 1").result.winners == [0, 1]


def test_without_patience_the_payoff_is_the_share_of_a_perfect_score():
    match = play(dealt("Red 1", "Red 3", fuses=1, patience=0), "launch 1", "launch 1")
    with running(table := match.position._halt.table, 1):
        assert [table.game.payoff(seat) for seat in (0, 1)] == [1 / 25] * 2


def test_both_executors_play_the_same_games():
    assert scores("random", 50) == scores("random", 50, "interpreter")


def test_search_outscores_random_play(sample):
    assert statistics.mean(scores("mcts:100", sample(3, 8))) > 3 * statistics.mean(scores("random", 500))


def test_a_convention_outscores_them_both():
    assert statistics.mean(scores("signals", 50)) > 14
