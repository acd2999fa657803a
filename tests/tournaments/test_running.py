"""Whole tournaments, from Python and from the command line."""

import dataclasses

import pytest

from feltwork import Card, Deck, Game, Hand, Player, TurnOrder, strategy
from feltwork.errors import FeltworkError
from feltwork.tournaments import director, tournament
from feltwork.tournaments.display import describe


def test_the_command_gives_the_bots_in_order_and_plays_exactly_the_games_asked(command, rules):
    arguments = ["--bots", "lift:0,lift:9,lift:0", "--games", 13, "--executor", "interpreter", "--json"]
    result = command("tournament", rules, *arguments, "--seed", 1).json
    assert [bot["name"] for bot in result["bots"]] == ["lift:0", "lift:9", "lift:0"]
    assert sum(bot["games"] for bot in result["bots"]) == 2 * result["games"] == 26
    assert sum(bot["score"] * bot["games"] for bot in result["bots"]) == pytest.approx(13)
    assert result["bots"][1]["low"] < result["bots"][1]["score"] == result["bots"][1]["high"] == 1
    assert result["cross"][0][2]["score"] == 0.5


@pytest.mark.parametrize("table", [{"players": 3}, {"players": 4}, {"players": 4, "teams": 2}])
def test_mirrored_deals_leave_twins_level_at_any_table(play, table):
    assert [bot.score for bot in play("lift:3,lift:3", 12, **table).bots] == pytest.approx([0.5, 0.5])


def test_a_bot_holds_a_whole_team(play):
    result = play("lift:9,lift:0", 6, players=4, teams=2)
    assert (result.sides, [bot.score for bot in result.bots]) == (2, [1, 0])


class Plotter(Player):
    role: Hand[Card]

    @property
    def team(self):
        return self.role.top.name


class Plot(Game):
    """The team that lifts more on average wins."""

    def setup(self):
        self.order = TurnOrder(Plotter() for _ in range(3))
        self.roles = Deck(Card(name) for name in ("Spy", "Guard", "Guard"))

    def turn(self):
        self.roles.shuffle()
        self.roles.deal([player.role for player in self.order])
        spy, *guards = sorted(self.order, key=lambda player: player.team != "Spy")
        lifts = [self.choose(player, range(10)) for player in (spy, *guards)]
        self.win(spy if 2 * lifts[0] > sum(lifts[1:]) else guards)

    @strategy
    def lift(self, player, amount=0):
        return amount


def test_a_weak_bot_that_wins_only_beside_a_strong_teammate_has_not_beaten_it():
    _, weak = tournament(Plot, ["lift:9", "lift:0"], 24, seed=1, jobs=1, executor="interpreter").bots
    assert weak.score > 0
    assert weak.rating_low is None
    assert weak.rating < -400


def test_ties_are_split_and_games_without_an_end_are_drawn(play):
    assert [bot.score for bot in play("lift:1,lift:1,lift:0", 6, players=3, faces=1).bots] == [0.5, 0.5, 0]
    endless = play("lift:9,lift:0", 2, ending=2)
    assert (endless.unfinished, endless.bots[0].score) == (2, 0.5)


def test_in_a_cooperative_game_points_on_the_same_deal_decide(play):
    result = play("lift:0,lift:1,lift:9", 30, teams=1)
    assert [bot.score for bot in result.bots] == [0, 0, 1]
    assert result.bots[1].mean_score - result.bots[0].mean_score == pytest.approx(2)
    assert (result.cross[1][0].score, result.cross[1][0].games) == (1, 10)
    assert result.bots[1].rating_low > 0


def test_in_a_gauntlet_the_others_never_meet(play):
    result = play("lift:3,lift:2,lift:1", 8, gauntlet=True)
    assert ([bot.games for bot in result.bots], result.cross[1][2]) == ([8, 4, 4], None)


def test_one_program_serves_all_seatings_and_plays_as_the_interpreter_does(play, monkeypatch):
    from feltwork.bots import native_rig

    compiled, compile_driver = [], native_rig.compile_driver
    monkeypatch.setattr(
        native_rig,
        "compile_driver",
        lambda *given, **named: compiled.append(1) or compile_driver(*given, **named),
    )
    bots = "random,lift:4,lift:5"
    native, interpreted = play(bots, 50, executor="native", jobs=3), play(bots, 50)
    assert (native.bots, native.cross, len(compiled)) == (interpreted.bots, interpreted.cross, 1)


@pytest.mark.parametrize(("bots", "verdict"), [("lift:5,lift:3", "better"), ("lift:3,lift:3", "not better")])
def test_a_sequential_test_stops_at_the_same_game_however_the_waves_fall(play, monkeypatch, bots, verdict):
    result = play(bots, sprt=(0, 100))
    monkeypatch.setattr(director, "_GROWTH_WITH_TEST", 7)
    again = play(bots, sprt=(0, 100))
    assert (result.sprt.verdict, result.sprt, result.bots) == (verdict, again.sprt, again.bots)
    assert result.games < 200


def test_a_test_that_runs_out_of_games_is_undecided(play):
    assert "Undecided" in describe(play("lift:5,lift:3", 4, sprt=(0, 5)))


def test_the_standings_say_when_the_games_do_not_divide(play):
    result = play("lift:5,lift:3,lift:3", 1)
    assert "The last deal had 1 of its 2 games" in describe(result)
    assert dataclasses.astuple(result.bots[2])[1:6] == (0, 0, 1, 0, None)


@pytest.mark.parametrize(
    ("bots", "keywords", "message"),
    [
        ("random", {}, "two bots or more"),
        ("random,lfit:3", {}, "Did you mean"),
        (["random"] * 33, {}, "up to 32 bots"),
        ("random,random", {"games": 0}, "number of games"),
        ("random,random,random", {"sprt": (0, 5)}, "takes two bots"),
        ("random,random", {"sprt": (5, 0)}, "the lower first"),
        ("random,random", {"sprt": (0, 5), "error": 0.5}, "chance of error"),
        ("random,random", {"ending": 1}, "(?s)the rope broke.*To watch that game"),
    ],
)
def test_what_cannot_be_played_is_told_plainly(play, bots, keywords, message):
    with pytest.raises(FeltworkError, match=message):
        play(bots, **keywords)


@pytest.mark.parametrize("extra", [["--sprt", "5"], ["--error", "0.1"], ["--keep-records", "3"]])
def test_wrong_usage_is_status_two(command, extra):
    assert command("tournament", "pig", "--bots", "random,random", *extra).status == 2
