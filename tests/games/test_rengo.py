"""Rengo: teams that take turns in the seats of any game."""

import json
import pickle
import random
from pathlib import Path

import pytest

import feltwork
from feltwork import FeltworkError, Game, IllegalMove, Player, RecordError
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.loading import name_of
from feltwork.formats.records import from_record, read_record, rescue_record, to_record, write_record
from feltwork.games import Go, Rengo, TicTacToe
from feltwork.playtest.bundles import Bundle
from feltwork.playtest.plan import Plan

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "variants" / "games.jsonl"


def rengo(game, **options):
    return feltwork.start("rengo", seed=1, game=game, **options)


def movers(match, count):
    """Make so many moves at random, and give the seats that made them."""
    luck, seats = random.Random(1), []
    while len(seats) < count and match.result is None:
        seats.append(match.next_to_play()[0])
        match.play_move(seats[-1], luck.choice(match.legal_moves(seats[-1])))
    return seats


class TwoHands(Game):
    """The first seat holds two players, and all three choose at once."""

    def setup(self):
        self.players = (Player(seat=0), Player(seat=0), Player(seat=1))

    def turn(self):
        self.choose_together(self.players, lambda player: (1, 2))


class TwoHandsRengo(Rengo, TwoHands):
    teams = (3, 2)


def test_by_default_it_is_go_with_two_a_team():
    match = feltwork.start("rengo", size=5)
    assert movers(match, 6) == [0, 2, 1, 3, 0, 2]
    assert name_of(match.rules) == "rengo"


@pytest.mark.parametrize("teams", [(3, 2), [3, 2], "3,2", "[3, 2]"])
def test_each_team_rotates_by_its_own_size(teams):
    assert movers(rengo("connect-four", teams=teams), 7) == [0, 3, 1, 4, 2, 3, 0]


def test_each_stone_of_a_turn_is_a_round():
    match = rengo("keima-go", teams=(1, 2), size=5)
    for seat, move in [(0, "aa"), (0, "bc"), (1, "ee"), (2, "dc")]:
        match.play_move(seat, move)
    assert match.next_to_play() == [0]


def test_a_member_who_is_not_up_is_told_so():
    match = rengo("tic-tac-toe")
    assert (match.legal_moves(1), match.view(1)["prompt"]) == ([], None)
    with pytest.raises(IllegalMove, match="not seat 1's turn: the game waits for seat 0"):
        match.play_move(1, "a1")


def test_a_failed_try_does_not_rotate_and_only_the_team_knows_of_it():
    match = rengo("phantom-go", size=3)
    match.play_move(0, "aa")
    before = match.view(0)
    match.play_move(2, "aa")
    assert (match.next_to_play(), match.view(0)) == ([2], before)
    assert "That fails" in match.view(3)["log"][-1]["text"]
    match.play_move(2, "bb")
    assert [team["up"] for team in match.view(None)["teams"]] == [1, 3]


def test_a_simultaneous_round_rotates_each_team_once():
    assert movers(feltwork.start(TwoHandsRengo), 9) == [0, 0, 3, 1, 1, 4, 2, 2, 3]


def test_a_player_who_changes_seats_is_played_by_whoever_is_up_there():
    assert movers(rengo("blokus", edition="three-player"), 9) == [0, 2, 4, 1, 0, 3, 5, 2, 1]


def test_a_team_shares_one_view():
    match = rengo("hearts")
    movers(match, 5)
    views = [match.view(seat) | {"seat": None, "prompt": None} for seat in range(3)]
    assert views[0] == views[1] != views[2]
    assert [team["seats"] for team in views[0]["teams"]] == [[0, 1], [2, 3], [4, 5], [6, 7]]


def test_teams_change_nothing_in_the_game_itself():
    match, plain = rengo("hearts", teams=(1, 2, 1, 3)), feltwork.start("hearts", seed=1)
    movers(match, 100)
    movers(plain, 100)
    team = [0, 1, 1, 2, 3, 3, 3]
    assert [(team[seat], text) for seat, text in match.moves] == plain.moves
    assert match.result.scores == [plain.result.scores[seat] for seat in team]
    assert match.result.winners == [member for member in range(7) if team[member] in plain.result.winners]


@pytest.mark.parametrize("move", ["resign", "timeout"])
def test_a_member_who_leaves_takes_the_team_out(move):
    match = rengo("goofspiel", players=3, cards=3)
    match.play_move(0, "1")
    match.play_move(2, "2")
    match.play_move(3, move)
    assert (match.position.departed, match.next_to_play()) == ([2, 3], [4])
    with pytest.raises(IllegalMove, match="has left"):
        match.play_move(2, "1")
    match.play_move(4, "3")
    assert match.next_to_play() == [1, 5]
    match.play_move(0, move)
    assert match.result.winners == [4, 5]


def test_positions_differ_in_who_is_up():
    match = feltwork.start(TwoHandsRengo, teams=(2, 1))
    movers(match, 6)
    assert match.history[0] == match.history[6] != match.history[3]


def test_undo_records_and_scenarios_keep_who_is_up(tmp_path):
    match = rengo("goofspiel", teams=(3, 2), cards=4)
    movers(match, 6)
    match.undo()
    match.save_scenario(tmp_path / "saved.toml")
    for twin in (from_record(to_record(match)), feltwork.start("rengo", scenario=tmp_path / "saved.toml")):
        assert (twin.position, twin.next_to_play()) == (match.position, [3])


@pytest.mark.parametrize(("game", "file", "options"), [("go", "a.sgf", {"size": 5}), ("chess", "a.pgn", {})])
def test_another_programs_format_keeps_the_moves_of_the_plain_game(tmp_path, game, file, options):
    match = rengo(game, **options)
    movers(match, 5)
    assert "no place for the teams" in rescue_record(match, tmp_path / file)
    assert read_record(tmp_path / file).moves == [(seat // 2, text) for seat, text in match.moves]


def test_a_class_with_teams_of_its_own_is_saved_only_as_json(tmp_path):
    with pytest.raises(RecordError, match=r"only \.json can hold teams"):
        write_record(feltwork.start(type("Pairs", (Rengo, Go), {}), size=3), tmp_path / "game.sgf")


def test_the_advice_for_resuming_a_wrapped_file_works(write_game, command, monkeypatch):
    write_record(rengo(write_game("self.players.advance()")), "saved.json")
    monkeypatch.setattr("builtins.input", lambda prompt="": "quit")
    advice = command("play", "rengo", "--resume", "saved.json").err
    assert ("play PATH --resume FILE" in advice, "--set" in advice) == (True, False)
    assert command("play", "rules.py", "--resume", "saved.json", "--bots", "human").status == 0
    assert command("replay", "saved.json", "--game", "rules.py").status == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"teams": (2, 2, 2)}, "as in 2,2. That is 2, not 3"),
        ({"teams": (2, 0)}, "at least one member"),
        ({"teams": (1, 10**30)}, "more than 62 members"),
        ({"teams": "two"}, "teams cannot be 'two'"),
        ({"game": "tic-tac-to"}, "Did you mean 'tic-tac-toe'"),
        ({"game": 3}, "name or path"),
        ({"game": "rengo"}, "wraps a game itself"),
        ({"size": 5}, "no option 'size'"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(FeltworkError, match=message):
        feltwork.start("rengo", **{"game": "tic-tac-toe", **options})


def test_a_class_with_its_own_game_has_no_option_for_another():
    with pytest.raises(FeltworkError, match="no option 'game'"):
        feltwork.start(TwoHandsRengo, game="go")


def test_a_clash_of_names_is_refused():
    class Partners(TicTacToe):
        def begin(self):
            self.teams = []

    with pytest.raises(FeltworkError, match="Rename it in Partners"):
        type("Clash", (Rengo, Partners), {})


def test_a_record_or_a_scenario_never_runs_a_file(write_game):
    match = rengo(write_game("self.players.advance()"))
    movers(match, 3)
    record = to_record(match)
    assert from_record(record, "rules.py").position == match.position
    match.save_scenario("saved.toml")
    assert feltwork.start("rengo", scenario="saved.toml", game="rules.py").next_to_play() == [3]
    Path("rules.py").write_text("open('ran', 'w')")
    for game in (None, "rengo"):
        with pytest.raises(RecordError, match="not built in"):
            from_record(record, game)
    with pytest.raises(FeltworkError, match="not built in"):
        feltwork.start("rengo", scenario="saved.toml")
    record = to_record(rengo("tic-tac-toe")) | {"scenario": {"options": {"game": "rules.py"}}}
    del record["options"]["game"]
    assert from_record(record).options["game"] == "go"
    assert not Path("ran").exists()


def test_a_wrapped_file_reaches_other_processes_and_machines(write_game, tmp_path_factory):
    file = Path(write_game("self.players.advance()")).resolve()
    plan = Plan("rengo", {"game": str(file), "teams": "1,2"}, ["random"], 1)
    for each in (plan, plan.but(game=plan.configuration.rules, options={"teams": "1,2"})):
        assert pickle.loads(pickle.dumps(each)).configuration.rules is plan.configuration.rules
    bundle = Bundle.of(plan)
    file.unlink()
    (opened,) = bundle.open(tmp_path_factory.mktemp("worker"))
    assert (opened.configuration.rules.__name__, opened.configuration.seats) == ("TrialRengo", 3)


def test_bots_hold_single_members_on_both_executors(monkeypatch):
    monkeypatch.setenv("FELTWORK_OPTIMISE", "0")
    configuration = rengo("tic-tac-toe", teams=(2, 1))._configuration
    runners, wins = [], []
    for names in (["greedy:1", "random", "random"], ["greedy:1", "greedy:1", "random"]):
        bots = [parse_bot(name, configuration.rules) for name in names]
        runners.append(Runner(configuration, bots, "native", like=runners))
        native, slow = runners[-1].worker(), Runner(configuration, bots, "interpreter").worker()
        assert native.play(1, 0, 10).rows == slow.play(1, 0, 10).rows
        winners = native.play(1, 0, 2000).rows[::5]
        assert set(winners) == {0, 0b011, 0b100}
        wins.append(winners.count(0b011))
    assert wins[1] > wins[0] + 50


def test_the_terminal_names_members(command, monkeypatch):
    replies = iter(["a1", "b1", "a2", "b2", "a3"])
    monkeypatch.setattr("builtins.input", lambda prompt="": print(prompt) or next(replies))
    played = command("play", "rengo", "--set", "game=tic-tac-toe", "--bots", "human")
    for words in ("X (seat 1)> ", "seats 0 [1]", "O (seat 3): b2", "X (seat 0) and X (seat 1) win"):
        assert words in played.out


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference games are absent")
def test_seats_move_in_the_order_of_the_reference_games(tmp_path):
    lines = [line for line in REFERENCE.read_text().splitlines() if '"rengo"' in line]
    for line in lines:
        game = json.loads(line)
        (tmp_path / "game.json").write_text(json.dumps(game | {"moves": game["moves"][:14]}))
        match = read_record(tmp_path / "game.json")
        assert [str(seat) for seat, _ in match.moves] == [next(iter(move)) for move in game["moves"][:14]]
    assert len(lines) == 12
