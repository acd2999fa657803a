"""The report names what was planted in a game, and does not accuse what was not."""

import statistics

import pytest

from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.engine.examining.examiner import EVERY_GAME, Examination
from feltwork.playtest import playtest
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.questions import cards, dead, factions

from .planted import Forge, Market, Nim, OwnForge


def concerns(report):
    return [(finding.kind, finding.subject) for finding in report.findings if finding.concern]


def only(report, kind):
    (finding,) = [finding for finding in report.findings if finding.kind == kind]
    return finding


@pytest.fixture(scope="module")
def inquire():
    lab = Lab()

    def inquire(games, seed=1, rules=Market, **options):
        plan = Plan(rules, options, ["random"], seed, examination=Examination(EVERY_GAME))
        return Inquiry(lab, Study(plan, lab.run(plan, games)), 0)

    return inquire


def test_an_overpowered_card_a_dead_one_a_first_seat_edge_and_a_rare_loop_are_all_named():
    report = playtest(Market, 4000, seed=1, options={"strong": 6, "dead": True, "edge": 2, "loop": True})
    stall, *others = concerns(report)
    assert stall[0] == "stall"
    assert 0 < report.unfinished < 15
    assert sorted(others) == [("dead", "Good 13"), ("seat-advantage", "seat 0"), ("strong-card", "Good 7")]


def test_a_fair_game_of_fifty_cards_seldom_has_one_accused_and_its_intervals_are_true(inquire):
    answers = [cards.answer(inquire(2500, seed)) for seed in range(20)]
    assert sum(bool(answer.findings) for answer in answers) <= 2
    covered = [datum.low <= 0 <= datum.high for answer in answers for datum in answer.charts[0].data]
    assert len(covered) == 1000
    assert 0.93 < statistics.mean(covered) < 0.97


def test_a_cards_effect_is_what_it_changes_when_everything_else_is_the_same(inquire):
    """Drawing and then playing it is a head start of 3 points, which a seat can also be given outright."""
    (finding,) = cards.answer(inquire(30_000, strong=3)).findings
    tally = inquire(30_000, edge=3).main.tally
    head_start = (tally.wins[0] - tally.wins[1]) / 2 / tally.games
    # Of the five cards that a player gets, one is left unplayed.
    assert finding.low < 0.8 * head_start < finding.high


def test_a_card_that_only_leaders_can_afford_and_that_does_nothing_is_not_called_strong(inquire):
    answer = cards.answer(inquire(10_000, trophy=True))
    (trophy,) = [datum for datum in answer.charts[0].data if datum.label == "Trophy"]
    assert -0.02 < trophy.low < 0 < trophy.high < 0.02
    assert "Trophy" not in [finding.subject for finding in answer.findings]


@pytest.mark.parametrize(("options", "named"), [({}, ["Gem"]), ({"gem": 9}, []), ({"shown": True}, [])])
def test_a_card_that_is_never_played_is_not_dead_if_it_pays_or_is_shown(inquire, options, named):
    answer = dead.answer(inquire(600, rules=Forge, **options))
    assert [finding.subject for finding in answer.findings] == named
    tables = {listing.title: {row[0]: row[1] for row in listing.rows} for listing in answer.listings}
    assert tables["Cards, in 600 games"]["Gem"] == 0 < tables["Cards at “Burn”, in 600 games"]["Gem"]


def test_casting_a_card_is_not_pooled_with_burning_it(inquire):
    (finding,) = cards.answer(inquire(2000, rules=OwnForge)).findings
    assert finding.text.startswith("Choosing Good 0 from one's own cards at “Cast, …”")
    assert finding.low > 0.4


def test_too_few_games_are_said_to_be_with_how_many_would_do(inquire):
    assert "would find one of 4 points" in cards.answer(inquire(1000)).wants
    assert not cards.answer(inquire(20_000)).wants


def test_a_faction_with_a_head_start_is_named_and_wins_its_matchups(inquire):
    answer = factions.answer(inquire(4000, moles=2))
    assert [finding.subject for finding in answer.findings] == ["Moles"]
    matchups = {(datum.label, datum.group): datum.value for datum in answer.charts[1].data}
    assert matchups["Moles", "Voles"] == pytest.approx(1 - matchups["Voles", "Moles"])
    assert matchups["Moles", "Voles"] > 0.6 > matchups["Shrews", "Voles"] > 0.4
    assert not factions.answer(inquire(4000)).findings


@pytest.mark.parametrize(
    ("rules", "options", "counts"),
    [(Market, {"trophy": True, "dead": True}, 300), (Forge, {"shown": True}, 100)],
)
def test_both_executors_count_alike(rules, options, counts):
    configuration = Configuration(rules, options)
    native, interpreted = (
        Runner(configuration, executor=executor, examination=Examination(EVERY_GAME)).worker().play(1, 0, 20)
        for executor in ("native", "interpreter")
    )
    assert native == interpreted
    assert len(native.counts.totals) > counts


def test_a_game_of_skill_with_a_winning_strategy():
    report = playtest(Nim, 2000, seed=1, effort=1)
    assert set(concerns(report)) == {
        ("dominant", "thirds"),
        ("seat-advantage", "seat 0"),
        ("dead", "put_back"),
    }
    # Random players do not find the first seat's win.
    assert only(report, "seat-advantage").flips
    assert only(report, "luck").low > 0.9
    assert only(report, "choices").low > 0.1
    (course, _) = next(answer for answer in report._answers if answer.topic == "runaway").charts
    chances = [datum.value for datum in course.data if "winner" in datum.group]
    assert chances[0] == pytest.approx(0.5, abs=0.05)
    # The loser leaves two, from which a random player wins half the time, unless noise makes it one.
    assert 0.53 < chances[-1] < 0.75
    assert report.findings == playtest(Nim, 2000, seed=1, effort=1, jobs=1).findings


def test_the_same_game_with_its_winner_drawn_by_lot():
    report = playtest(Nim, 2000, seed=1, effort=1, options={"lottery": True})
    assert set(concerns(report)) == {("luck", "skill"), ("choices", "decisions"), ("dead", "put_back")}
    assert "the deal settles 100%" in only(report, "luck").text


def test_the_centre_is_the_best_opening_on_the_heat_map():
    report = playtest("tic-tac-toe", 20_000, seed=1)
    (heat_map,) = [chart for answer in report._answers for chart in answer.charts if chart.shape == "board"]
    ranked = [datum.label for datum in sorted(heat_map.data, key=lambda datum: -datum.value)]
    assert (ranked[0], set(ranked[1:5])) == ("b2", {"a1", "a3", "c1", "c3"})


def test_a_market_card_that_nobody_can_afford_is_dead_and_has_no_effect():
    class Stall(Market):
        def turn(self):
            trader = self.order.current
            self.shop.take_all(self.deck.draw(3))
            good = self.choose(trader, self.shop, legal=lambda good: not good.cost)
            trader.score += good.points + self.die.roll()
            trader.bought.add(good)
            self.played.take_all(self.shop)
            if len(trader.bought) == 6:
                self.end_by_score()
            self.order.advance()

    report = playtest(Stall, 2000, seed=1, options={"dead": True})
    (chart,) = next(answer for answer in report._answers if answer.topic == "cards").charts
    assert only(report, "dead").subject == "Good 13"
    assert {datum.label for datum in chart.data} == {f"Good {number}" for number in range(50)} - {"Good 13"}
