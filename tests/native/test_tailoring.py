"""A tailored program plays the very games that the general one does, with less state and less code."""

import textwrap

import pytest

from feltwork.bots.native_rig import Blueprint
from feltwork.bots.runner import Runner
from feltwork.engine.examining.examiner import Examination
from feltwork.engine.loading import builtin_names
from feltwork.native.copying import callees
from feltwork.native.ir import Op, blocks_of
from feltwork.native.tailoring import Untailorable
from feltwork.playtest import series
from feltwork.playtest.plan import Plan

from . import games
from .harness import Batch, load_text
from .test_games import GAME

USUAL = ("hearts", "go", games.ThingsMadeInPlay)
LISTENERS = {"Imagination", "Witness", "Scripted"}


def both(rules, bot="random", count=12, examination=None, **options):
    """The same games before and after tailoring, and the runner."""
    plan = Plan(rules, options, [bot], 0)
    runner = Runner(plan.configuration, plan.bots, "native", examination=examination)
    general = runner.worker().play(1, 0, count)
    runner.tailor()
    return general, runner.worker().play(1, 0, count), runner


def trial(folder, turn, rest=""):
    return load_text(folder, GAME.format(textwrap.indent(turn, " " * 8)) + rest).Trial


def test_it_plays_the_same_games(sample, small):
    for rules in sample(USUAL, [*builtin_names(), *games.GAMES]):
        general, tailored, runner = both(rules, **small(str(rules)))
        assert (tailored, len(tailored), runner.note) == (general, 12, None), rules
        assert runner.tailored is not None or rules not in USUAL


def letters(number):
    return [*("one" if number else "other")]


def test_the_characters_of_a_string_are_found():
    assert Batch([letters]).tailored().check(letters)


def test_a_search_makes_the_same_moves(sample):
    for game in sample(["kuhn-poker"], ["kuhn-poker", "courtiers", "hearts", "connect-four", "fireworks"]):
        general, tailored, runner = both(game, "mcts:6", 4)
        assert (tailored, runner.tailored is None, runner.note) == (general, False, None)
        calls = callees(runner.tailored.program.entries.values())
        playing = callees(each for each in calls if each.name == "Explorer.play_out")
        hosts = [{each.name.partition(".")[0] for each in some} & LISTENERS for some in (calls, playing)]
        assert (hosts, "step" in [each.name for each in playing]) == ([LISTENERS, set()], True)


def test_random_play_drops_who_has_seen_a_card():
    runner = both("kuhn-poker")[2]
    fields = [
        {each.name for each in one.program.layout.offsets} for one in (runner.blueprint, runner.tailored)
    ]
    assert {"_seen", "teams", "rank"} <= fields[0]
    assert {"_seen", "teams", "rank"} & fields[1] == {"rank"}


def test_pinned_objects_and_grown_lists_survive_collections(tmp_path):
    turn = "self.numbers += [player.score] * 90_000\nplayer.score += self.numbers[-1] % 2 + self.total"
    general, tailored, runner = both(trial(tmp_path, turn), count=2)
    assert (tailored, runner.note) == (general, None)


@pytest.mark.parametrize(
    "turn",
    [
        "self.numbers[player.score // 10 - 1:] = []; [0][player.score // 10]",
        "if player.score > 10: self.later",
    ],
)
def test_an_error_in_code_whose_result_is_unused_is_still_found(tmp_path, turn):
    general, tailored, _ = both(trial(tmp_path, turn), count=50)
    assert general.fault is not None
    assert (tailored.rows, str(tailored.fault)) == (general.rows, str(general.fault))


def test_examined_games_are_counted_alike():
    general, tailored, runner = both("kuhn-poker", count=100, examination=Examination(0, 7))
    assert not runner.tailored.is_examining
    assert general.counts.totals
    assert tailored == general


def test_a_fault_that_only_examining_meets_is_not_missed(tmp_path):
    payoff = "\n    def payoff(self, seat):\n        return 1 / (self.players[seat].score - 11)\n"
    general, tailored, _ = both(trial(tmp_path, "pass", payoff), count=200, examination=Examination(0, 3))
    assert general.fault is not None
    assert (tailored.rows, tailored.counts) == (general.rows, general.counts)


@pytest.mark.parametrize("pays", [True, False])
def test_a_series_tailors_only_when_that_pays(monkeypatch, pays):
    monkeypatch.setattr(series, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(Blueprint, "tailoring_seconds", 0 if pays else 1e9)
    plan = Plan("pig", {}, ["random"], 0)
    runner = Runner(plan.configuration)
    played = series.Series(plan, runner, 100, 1)
    played.play()
    assert (played.tally.games, runner.tailored is not None) == (100, pays)


@pytest.mark.parametrize("failure", [Untailorable(), KeyError("slot")])
def test_play_goes_on_if_tailoring_fails_and_only_a_bug_is_told(monkeypatch, failure):
    def fail(*arguments):
        raise failure

    monkeypatch.setattr("feltwork.native.tailoring.tailor", fail)
    before, after, runner = both("pig")
    assert (after, len(after), runner.executor, runner.tailored) == (before, 12, "native", None)
    if isinstance(failure, Untailorable):
        assert runner.note is None
    else:
        assert "a bug in Feltwork (KeyError: 'slot')" in runner.note


HANDS = """
from feltwork import *

class Holder(Player):
    hand: Hand[Card]
    notes: list[int]

class Trial(Game):
    players: TurnOrder[Holder]

    def setup(self):
        self.players = TurnOrder(Holder(hand=Hand(Card(name) for name in "abc"[:size])) for size in (1, 2, 3))

    def turn(self):
        player, rival = self.players.current, self.players.next
        if card := self.choose_or_pass(player, player.hand):
            rival.hand.add(card)
        player.notes.extend([len(rival.hand)] * 3000)
        player.score += player.notes[len(player.notes) // 3] + len(player.hand)
        {}
        if player.score > 30:
            self.end_by_score()
        self.players.advance()
"""


@pytest.mark.parametrize(
    ("change", "fields"),
    [("pass", set()), ("player.notes, rival.notes = rival.notes, player.notes", {"notes"})],
)
def test_a_part_that_never_changes_hands_is_found_beside_its_holder(tmp_path, change, fields):
    general, tailored, runner = both(load_text(tmp_path, HANDS.format(change)).Trial, count=5)
    assert (tailored, runner.note) == (general, None)
    functions = runner.tailored.program.module.inlining
    instructions = [each for one in functions for block in blocks_of(one) for each in block.instructions]
    read = {each.detail.name for each in instructions if each.op is Op.GET_FIELD}
    assert read & {"hand", "notes", "_cards"} == fields
