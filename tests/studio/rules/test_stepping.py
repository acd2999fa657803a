"""The worker's jobs, run in this process."""

import sys
import tomllib
from pathlib import Path

import pytest

import feltwork
from feltwork.studio.playtests import playing
from feltwork.studio.playtests.runs import Order
from feltwork.studio.rules import describing, stepping
from feltwork.studio.rules.hands import Bots, Game, Hand, Start, Viewer
from feltwork.studio.rules.problems import is_the_games
from feltwork.studio.rules.sources import lines_of

RULES = """\
from feltwork import Card, Deck, Game, Hand, Player, Rule, TurnOrder, option, rule


class Duel(Game):
    rounds: int = option(6, minimum=1)

    def setup(self):
        self.order = TurnOrder(Player(name, hand=Hand()) for name in ("Ann", "Bob"))
        self.deck, self.done = Deck(Card(f"Card {number}") for number in range(12)), 0  # set-up

    def begin(self):
        self.deck.shuffle()
        self.rules.push(Rule("Curfew", lasting=True))

    @rule
    def draw(self, player):
        player.hand.add(self.deck.draw())

    def bid(self, player):
        return self.choose(player, [1, 2, 3], "Bid")

    def turn(self):
        player = self.order.current
        print("turn", self.done)
        self.draw(player)
        player.score += self.bid(player)
        self.done += 1  # play
        if self.done == self.rounds:
            self.end_by_score()
        self.order.advance()
"""
MOVES = [(0, "1"), (1, "2"), (0, "3"), (1, "1")]


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes the rules with one change, and gives the game. A job takes over the directory and the output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(stepping, "_STEPPER", stepping.Stepper())
    monkeypatch.setattr(describing, "_forget_other_than", lambda game: None)
    monkeypatch.setattr(stepping.traces, "faulthandler", Unheard())
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, getattr(sys, name))

    def write(old="", new=""):
        Path("rules.py").write_text(RULES.replace(old, new))
        return Game(str(tmp_path), str(tmp_path / "rules.py"), old + new)

    return write


class Unheard:
    """pytest has its own use for the fault handler."""

    def __getattr__(self, name):
        return lambda *arguments, **keywords: None


def show(game, step=4, bots=None, moves=MOVES, **viewer):
    return stepping.show(game, Hand(moves=moves, step=step), Viewer(**viewer), bots)


def line_of(words):
    return next(number for number, line in enumerate(RULES.split("\n"), 1) if words in line)


def test_a_step_shows_its_calls_pushed_rules_and_trace(save):
    picture = show(save(), step=1)["picture"]
    calls = [(call["name"], call["file"], call["line"]) for call in picture["calls"]]
    assert calls == [
        ("Duel.bid", "rules.py", line_of("choose")),
        ("Duel.turn", "rules.py", line_of("self.bid")),
    ]
    assert picture["calls"][0]["variables"] == [("player", "Bob")]
    assert [rule["name"] for rule in picture["view"]["rules"]] == ["Curfew"]
    assert [line["text"] for line in picture["trace"][:2]] == ["Ann: 1", "draw(Bob)"]


def test_a_seat_sees_its_own_view_and_the_designer_may_see_all(save):
    game, match = save(), feltwork.start("rules.py", seed=0)
    for move in MOVES:
        match.play_move(*move)
    for seat in (0, 1, None):
        assert show(game, seat=seat)["picture"]["view"] == match.view(seat)
    assert "'back'" in str(match.view(0))
    assert "'back'" not in str(show(game, seat=0, sees_all=True)["picture"]["view"])


def test_prints_are_heard_once_although_turns_are_replayed(save):
    assert show(save(), step=2)["prints"] == [(0, "turn 0\n"), (1, "turn 1\n"), (2, "turn 2\n")]


def test_a_flood_of_prints_is_cut_short(save):
    ((_, text),) = show(save('"turn", self.done', '"x" * 10**6'), step=0)["prints"]
    assert len(text) < 21_000
    assert text.endswith("left out.)\n")


@pytest.mark.parametrize(
    ("old", "new", "stage", "words"),
    [
        ("# set-up", "+", "loading", "SyntaxError"),
        ("from feltwork", "from feltwerk", "loading", "Did you mean 'feltwork'?"),
        ("# set-up", "/ 0", "set-up", "ZeroDivisionError"),
        ("# play", "; 1 / (2 - self.done)", "play", "ZeroDivisionError"),
        ("# play", "; raise SystemExit", "play", "SystemExit"),
    ],
)
def test_a_fault_is_told_at_its_line_and_a_mended_file_recovers(save, old, new, stage, words):
    problem = show(save(old, new))["problem"]
    assert (problem["stage"], problem["file"], problem["line"]) == (stage, "rules.py", line_of(old))
    assert words in problem["text"]
    mended = show(save())
    assert (mended["problem"], mended["played"]) == (None, 4)


def test_a_fault_in_the_table_file_is_told_at_its_own_line(save):
    Path("table.toml").write_text('format = "feltwork table"\nversion = 1\n[things.deck]\nkind = "dek"\n')
    problem = show(save("# set-up", '; __import__("feltwork").read_table(self)'))["problem"]
    assert (problem["file"], problem["line"]) == ("table.toml", 4)


def test_the_replay_stops_at_the_first_move_that_is_no_longer_legal(save):
    assert show(save())["played"] == 4
    shown = show(save("[1, 2, 3]", "[1, 2]"))
    assert (shown["played"], shown["step"]) == (2, 2)
    assert (shown["problem"]["stage"], shown["problem"]["move"]) == ("replay", (0, "3"))


def test_bots_play_on_from_an_earlier_step_and_leave_my_seat_alone(save):
    game = save()
    shown = show(game, step=1, bots=Bots(most=100, spared=0))
    assert ([seat for seat, _ in shown["added"]], shown["played"]) == ([1], 2)
    assert len(show(game, step=4, bots=Bots(most=1))["added"]) == 1


def test_a_bot_is_never_a_command(save):
    assert "There is no bot 'gtp'" in show(save(), bots=Bots(name="gtp:1"))["problem"]["text"]


def test_a_saved_position_starts_the_same_and_may_shuffle_its_decks(save):
    game, hand = save(), Hand(moves=MOVES, step=2, options={"rounds": 9, "removed": 1})
    Path("here.toml").write_text(stepping.scenario_text(game, hand, shuffles=False))
    before = stepping.show(game, hand, Viewer(sees_all=True))["picture"]["view"]
    after = stepping.show(game, Hand(scenario="here.toml"), Viewer(sees_all=True))
    assert all(after["picture"]["view"][key] == before[key] for key in ("state", "players", "options"))
    assert after["game"]["options"][0]["default"] == 9
    assert tomllib.loads(stepping.scenario_text(game, hand, shuffles=True))["saved"]["shuffle"] == ["deck"]


def test_a_playtest_cites_a_crash_as_a_game_that_meets_it_at_its_line(save):
    game = save("# play", "; assert self.order[0].score != 3, id(self)")
    playtest = playing._Playtest()
    outcome = playtest.play(game, Order(games=20, seed="1"), "run")
    crash = playtest.so_far()["findings"][0]
    assert (crash.kind, crash.file, crash.line) == ("crash", "rules.py", line_of("# play"))
    shown = stepping.show(game, Hand(**outcome.games[crash.cited]), Viewer())
    assert (shown["problem"]["line"], shown["step"]) == (crash.line, shown["played"])


def test_a_bad_option_leaves_the_form_its_fields(save):
    found = describing.describe(save(), Start(options={"rounds": 0}))
    assert "option rounds" in found["problem"]["text"]
    assert found["game"]["options"][0]["name"] == "rounds"


@pytest.mark.parametrize(
    "data", [b'a = """<b>\r\n\x0c"""\r\nb = 1\r\n', b"a\n\xff\nb", b"(" * 5000 + b"\n\n1"]
)
def test_source_lines_are_numbered_as_python_does(data):
    lines = ["".join(text for _, text in line) for line in lines_of("rules.py", data)]
    assert lines == data.decode(errors="replace").replace("\r", "").removesuffix("\n").split("\n")


def test_slow_work_in_a_library_is_not_laid_to_the_rules():
    assert is_the_games("/games/mine/rules.py")
    assert not is_the_games("/venv/lib/python3.11/site-packages/reportlab/pdfbase/_fontdata.py")
