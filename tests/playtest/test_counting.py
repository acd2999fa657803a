"""What a series counts besides wins: faults, endings and a game's own measures."""

import dataclasses
import json
import math

import pytest

from feltwork import Die, Game, Player, TurnOrder, measure, option
from feltwork.bots.worker import Worker
from feltwork.engine.turns import seed_of_game
from feltwork.playtest import playtest
from feltwork.playtest.inquiry import Inquiry
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.watching import watch


class Rickety(Game):
    max_turns = 4
    sides: int = option(60)
    players: TurnOrder[Player]
    die: Die[int]

    def setup(self) -> None:
        self.players, self.die = TurnOrder([Player(), Player()]), Die(self.sides)

    @measure
    def sevenths(self) -> float:
        return self.die.value / 7 if self.die.value != 5 else math.nan

    @measure
    def scored(self, player: Player) -> bool:
        return player.score > 0

    def close(self, why: str) -> None:
        self.end_by_score(why)

    def turn(self) -> None:
        player = self.players.current
        player.score += self.confirm(player)
        roll = self.die.roll()
        if roll == 1 and self.players[1].score:
            raise ValueError(f"{player.score} is too many")
        if roll == 2:
            self.choose(player, range(0))
        if roll < 9:
            self.close(f"{roll} piles ran out" if roll % 2 else "even")
        if roll < 12:
            metal = "Gold" if roll % 2 else "Silver"
            self.tie(f"{metal} ran out")
        if roll < 14:
            self.win(player)
        if roll < 16:
            self.win(player, str(1000 * roll))
        if roll < 18:
            self.win(player, reason="won by " + str(roll))
        self.players.advance()


PLAN = Plan(Rickety, {}, ["random"], 1, keeps_rows=True)


@pytest.fixture(scope="module")
def tally():
    return Lab(1, "interpreter").run(PLAN, 5000)


@pytest.fixture(scope="module")
def report():
    return playtest(Rickety, 300, seed=1, executor="interpreter", jobs=1)


@pytest.mark.parametrize("jobs", [1, 3])
def test_compiled_code_counts_what_the_interpreter_does(tally, jobs):
    native = Lab(jobs, "native").run(PLAN, 5000)
    assert native.row_numbers.tobytes() == tally.row_numbers.tobytes()
    assert dataclasses.replace(native, row_numbers=None) == dataclasses.replace(tally, row_numbers=None)


def test_a_series_stops_at_its_hundredth_crash(tally):
    failed = tally.columns()["failed"]
    assert (len(failed), failed.sum(), failed[-1]) == (tally.games, 100, True)
    assert sorted(fault.problem.split()[-1] for fault in tally.faults.values()) == ["many", "option"]


def test_a_crash_at_a_known_line_is_counted_and_not_replayed(monkeypatch):
    replayed, interpret = [], Worker._interpret

    def spy(worker, batch, *arguments):
        interpret(worker, batch, *arguments)
        replayed.append(batch.fault.problem)

    monkeypatch.setattr(Worker, "_interpret", spy)
    [fault] = [each for each in Lab(1, "native").run(PLAN, 5000).faults.values() if "many" in each.problem]
    assert 1 <= sum("many" in problem for problem in replayed) <= 3 < fault.count


def test_the_game_to_watch_is_the_shortest_that_fails(tally):
    columns = tally.columns()
    assert min(fault.moves for fault in tally.faults.values()) == columns["moves"][columns["failed"]].min()
    for fault in tally.faults.values():
        showing = watch(PLAN.but(seed=seed_of_game(1, fault.game)))
        assert (showing.fault.problem, len(showing.match.moves) + 1) == (fault.problem, fault.moves)


def test_a_random_seats_fatal_move_is_shown_beside_a_bot_that_thinks(write_game):
    game = write_game("assert roll > 6")
    showing = watch(Plan(game, {}, ["random", "greedy"], 1), "interpreter")
    assert (showing.match.moves, showing.fatal_move.seat) == ([], 0)


def test_built_reasons_are_counted_by_their_outline(tally):
    outlines = {"… piles ran out", "… ran out", "won by …"}
    assert set(tally.endings) == {*outlines, "even", "(no reason given)", "(another reason)"}
    reasons = tally.columns()["reason"].tolist()
    for reason, ending in tally.endings.items():
        assert (ending.count, ending.game) == (reasons.count(reason), reasons.index(reason))


def test_a_measure_is_the_mean_of_its_column_where_that_is_a_number(tally):
    assert list(tally.measures) == ["sevenths", "scored_0", "scored_1"]
    for name, measured in tally.measures.items():
        values = [value for value in tally.columns()[name] if not math.isnan(value)]
        assert (measured.count, measured.mean.value) == (
            len(values),
            pytest.approx(sum(values) / len(values)),
        )
    assert tally.measures["sevenths"].count < tally.measures["scored_0"].count == tally.played


def test_every_game_is_accounted_for(report):
    faults = [finding for finding in report.findings if finding.kind in ("crash", "stall")]
    assert [finding.kind for finding in faults] == ["crash", "crash", "stall"]
    assert all(finding.low < finding.size < finding.high for finding in faults)
    assert sum(finding.size for finding in faults) * 300 == pytest.approx(report.unfinished)
    assert sum(seat.wins for seat in report.seats) + report.draws + report.unfinished == 300
    assert sum(report.endings.values()) + report.unfinished == 300


def test_endings_and_measures_have_charts(report):
    charts = {chart.title.partition(",")[0]: chart for answer in report._answers for chart in answer.charts}
    assert len(charts["What ends a game"].data) == len(report.endings)
    assert sum(bar.value for bar in charts["sevenths"].data) == pytest.approx(1)
    assert (
        report.measures["scored_0"].low < report.measures["scored_0"].mean < report.measures["scored_0"].high
    )
    assert json.dumps(report.as_json(), allow_nan=False)


def test_no_further_series_follow_a_crash():
    report = playtest(Rickety, 100, seed=1, executor="interpreter", jobs=1, effort=50)
    assert (report.crash.kind, report.further_games) == ("crash", 0)


def test_a_turn_that_never_ends_is_a_stall_and_a_failure(write_game):
    game = write_game("while roll == 1:", "    self.confirm(player)", "self.tie()")
    report = playtest(game, 1000, seed=1, executor="interpreter", jobs=1)
    assert (report.crash.kind, report.crash.line, report.unfinished) == ("stall", write_game.first_line, 10)


def test_ctrl_c_among_the_questions_still_answers_them(monkeypatch):
    def interrupt(*arguments, **changes):
        raise KeyboardInterrupt

    monkeypatch.setattr(Inquiry, "play", interrupt)
    with pytest.raises(KeyboardInterrupt) as caught:
        playtest("kuhn-poker", 50, seed=1, executor="interpreter", effort=5)
    report = caught.value.partial
    assert (report.interrupted, report.games, report.findings[-1].kind) == (True, 50, "choices")


def test_a_measure_may_not_take_a_columns_name():
    with pytest.raises(TypeError, match="another name"):

        @measure
        def turns(self):
            return 1


def test_a_last_clause_with_no_fixed_words_is_left_out_of_an_endings_name():
    plan = Plan("go", {"size": 2, "move_limit": 3}, ["random"], 1)
    assert set(Lab(1, "interpreter").run(plan, 2).endings) == {"by the count"}
