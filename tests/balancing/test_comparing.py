"""Comparing two versions, and holding one to bounds."""

from pathlib import Path

import pytest

from feltwork.balancing import compare, sampling
from feltwork.balancing.differences import Difference
from feltwork.errors import FeltworkError
from feltwork.playtest import playtest

SLOWLY = {"executor": "interpreter", "jobs": 1, "seed": 1}
SHOWDOWN = """\
from feltwork import Card, Deck, Game, Hand, Player, TurnOrder, read_cards

class Stone(Card):
    weight: int

class Holder(Player):
    hand: Hand[Stone]

class Showdown(Game):
    players: TurnOrder[Holder]
    deck: Deck[Stone]

    def setup(self) -> None:
        self.players = TurnOrder([Holder(), Holder()])
        self.deck = Deck(read_cards("stones.csv", Stone))

    def turn(self) -> None:
        self.deck.shuffle()
        for player in self.players:
            stone = self.deck.draw()
            player.hand.add(stone)
            player.score = stone.weight
        self.end_by_score("showdown")
"""


def test_a_game_is_the_same_as_itself(wager):
    comparison = compare(wager, wager, games=200, **SLOWLY)
    assert comparison.differences == []
    assert {figure.verdict for figure in comparison.figures.values()} == {"same"}
    assert comparison.changed == []


def test_intervals_cover_the_known_changes_and_gain_from_pairing(wager):
    comparison = compare(wager, new_options={"odds": 6}, games=4000, seed=1)
    assert comparison.differences == [Difference("option", "odds", "7", "6")]
    known = {"win-rate:0": -0.1, "seat-gap": -0.2, "ending:rolled high": 0.1}
    for name, change in known.items():
        figure = comparison.figures[name]
        assert figure.change.low < change < figure.change.high
        assert figure.change._reach < figure.new._reach
        assert figure.verdict == ("higher" if change > 0 else "lower")
    assert comparison.figures["pips"].verdict == "same"
    assert comparison.figures["pips"].new.low < 5.5 < comparison.figures["pips"].new.high


def test_a_gap_that_only_changes_sides_has_not_changed(wager):
    figures = compare(wager, new_options={"odds": 3}, games=4000, seed=1).figures
    assert (figures["win-rate:0"].verdict, figures["seat-gap"].verdict) == ("lower", "within noise")


def test_stretches_play_the_games_of_a_playtest_whatever_the_jobs(wager, monkeypatch):
    monkeypatch.setattr(sampling, "_STRETCH", 300)
    one, two = (compare(wager, new_options={"odds": 5}, games=1000, seed=3, jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert one.figures["win-rate:0"].old.value == playtest(wager, 1000, seed=3).seats[0].win_rate


def test_another_sheet_is_told_cell_by_cell_and_reaches_what_setup_derives(wager):
    Path("new.csv").write_text("name,copies,weight\nPebble,2,4\nBoulder,1,9\n")
    comparison = compare(wager, sheet="new.csv", games=20, **SLOWLY)
    assert comparison.differences == [
        Difference("cell", "Pebble.weight", "1", "4"),
        Difference("card", "=1+1", "Copies 1, Weight 3", None),
        Difference("card", "Boulder", None, "Copies 1, weight 9"),
    ]
    turns = comparison.figures["turns"]
    assert (turns.old.value, turns.new.value, turns.verdict) == (5, 17, "higher")


def test_other_rules_are_told_line_by_line(wager, copy_of_wager):
    comparison = compare(wager, copy_of_wager("self.taken += 1", "self.taken += 5"), games=20, **SLOWLY)
    ((kind, old, new),) = [(each.kind, each.old.strip(), each.new.strip()) for each in comparison.differences]
    assert (kind, old, new) == ("rules", "self.taken += 1", "self.taken += 5")
    assert comparison.figures["turns"].change.value == -4


def test_a_seat_that_one_version_lacks_has_no_change(wager):
    figures = compare(wager, new_options={"players": 3}, games=100, **SLOWLY).figures
    assert (figures["win-rate:2"].verdict, figures["seat-gap"].verdict) == ("only new", "higher")


def test_it_says_how_many_games_would_do(wager):
    comparison = compare(wager, new_options={"odds": 6}, games=20, **SLOWLY)
    assert comparison.changed == []
    assert comparison.games_wanted > 1000


def test_a_card_that_became_strong_is_named(wager):
    Path("showdown.py").write_text(SHOWDOWN)
    Path("stones.csv").write_text("Name,Weight\nAgate,1\nBeryl,2\nCoral,3\n")
    Path("new.csv").write_text("Name,Weight\nAgate,3\nBeryl,2\nCoral,1\n")
    comparison = compare("showdown.py", sheet="new.csv", games=200, **SLOWLY)
    effects = {name: each.verdict for name, each in comparison.figures.items() if name.startswith("effect:")}
    assert effects == {"effect:Agate": "higher", "effect:Coral": "lower"}


def test_one_version_is_held_to_bounds(wager):
    statuses = {
        "seat-gap<50%": "met",
        "seat-gap<3%": "missed",
        "Win_Rate:0 >= 0.7": "not shown",
        "turns=5": "met",
        "turns<5": "missed",
        "pips=5..6": "met",
        "win-rate:1=25..35%": "met",
        "crashes=0": "met",
        "draws<0.01%": "not shown",
        "ending:rolled low>50%": "met",
    }
    comparison = compare(wager, expect=list(statuses), games=1000, seed=1)
    assert {outcome.goal: outcome.status for outcome in comparison.expectations} == statuses
    assert (len(comparison.failures()), len(comparison.failures(lenient=True))) == (4, 2)


@pytest.mark.parametrize(
    ("bound", "message"),
    [
        ("turn<3", "Did you mean 'turns'"),
        ("turns", "is not a bound"),
        ("turns<1..2", "is not a bound"),
        ("turns=9..2", "backwards"),
        ("seat-gap<3", "is a share"),
        ("turns<3%", "not a share"),
        ("win-rate:2<50%", "no figure"),
        ("change:turns<0", "needs two versions"),
    ],
)
def test_a_bad_bound_is_refused_before_play(wager, bound, message):
    with pytest.raises(FeltworkError, match=message):
        compare(wager, expect=bound, games=10**9)


def test_crashes_are_counted_apart_and_fail_only_the_new_version(wager):
    broken = compare(wager, new_options={"brittle": 1}, games=150, **SLOWLY)
    assert broken.figures["crashes"].verdict == "higher"
    assert broken.figures["turns"].new.value == 5
    assert "it broke" in broken.new_faults[0].text
    assert not broken.passes()
    assert compare(wager, old_options={"brittle": 1}, games=30, **SLOWLY).passes()


def test_play_stops_when_a_version_keeps_crashing(wager):
    comparison = compare(wager, new_options={"brittle": 10}, games=150, **SLOWLY)
    assert comparison.games < 150
    assert comparison.figures["turns"].verdict == "only old"


def test_the_command_turns_bounds_into_its_status(wager, command):
    arguments = ["compare", wager, "--new", "odds=5", "--games", 3000, "--seed", 1, "--expect"]
    met = command(*arguments, "change:seat-gap<0", "--json")
    same = compare(wager, new_options={"odds": 5}, games=3000, seed=1, expect="change:seat-gap<0")
    assert (met.status, met.json) == (0, same.as_json())
    missed = command(*arguments, "change:seat-gap>0")
    assert (missed.status, missed.err) == (1, "Missed: change:seat-gap>0\n")
    assert missed.out.index("odds: 7 -> 5") < missed.out.index("Verdict")
    assert command("compare", wager).status == 2
