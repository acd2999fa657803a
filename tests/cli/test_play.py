"""`feltwork play`, driven through its standard input."""

import io

import pytest

from feltwork.cli import main
from feltwork.formats.records import read_record

WIPE = "\x1b[3J"


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    """Gives what was printed, and the moves that were saved."""

    def run(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", *arguments.split(), "--seed", "1", "--save", str(tmp_path / "game.json")]) == 0
        return capsys.readouterr().out, read_record(tmp_path / "game.json")

    return run


def test_four_bots_play_blokus_to_the_end(play):
    printed, match = play("blokus --bots random")
    assert match.result.reason in printed
    assert "a b c d e f g h i j k l m n o p q r s t" in printed


def test_in_a_terminal_bots_are_watched_in_colour(play, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    printed, match = play("connect-four --bots random --delay 0")
    assert "\x1b[1;31m●" in printed
    assert match.result is not None


def test_by_default_a_person_faces_a_bot(play):
    _, match = play("kuhn-poker", "bet")
    assert [move.seat for move in match.moves] == [0, 1]


def test_mistakes_are_explained_and_asked_again(play):
    printed, match = play("tic-tac-toe --bots human", "b2", "b2", "", "[bold]", "#99", "help", "#1", "quit")
    assert "'b2' is not a legal move" in printed
    assert "'[bold]' is not a legal move" in printed
    assert "Pass the keyboard" not in printed
    assert match.moves == [(0, "b2"), (1, "a1")]


def test_undo_takes_back_the_bots_reply_too(play):
    printed, match = play("tic-tac-toe --bots human,random", "undo", "b2", "undo", "resign")
    assert "Nobody has made a move" in printed
    assert match.moves == [(0, "resign")]
    assert "O wins: resignation." in printed


def test_first_letters_will_do(play):
    assert play("pig --bots human", "h", "r")[1].moves == [(0, "hold"), (1, "roll")]


def test_hundreds_of_moves_are_paged_and_searched(play):
    printed, match = play("blokus --set edition=duo --bots human", "moves", "moves", "moves e10 e14", "#41")
    assert "414 moves" in printed
    assert "374 more" in printed
    assert "334 more" in printed
    assert "e14,e13,e12,e11,e10" in printed
    assert len(match.moves) == 1


def test_people_who_share_a_screen_never_see_each_others_cards(play, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    printed, match = play("kuhn-poker --bots human", "", "bet", "", "fold")
    cards = [match.view(seat)["players"][seat]["fields"]["hand"]["cards"][0]["name"] for seat in (0, 1)]
    screens = [[card in screen for card in cards] for screen in printed.split(WIPE)[1:]]
    assert screens == [[True, False], [False, True], [False, False]]


def test_bots_finish_the_game_when_the_person_has_left(play):
    _, match = play("pig --set players=3 --set goal=10 --bots human,hold:5,hold:5", "resign")
    assert match.result.winners in ([1], [2], [1, 2])


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("pig --bots human,random,random", "has 2 seats"),
        ("pig --bots humna", "Did you mean 'human'?"),
        ("pig --bots human,mtcs", "Did you mean 'mcts'?"),
        ("pig --save game.sgf", "saved as .json"),
    ],
)
def test_bad_arguments_are_refused_before_play(arguments, expected, capsys):
    assert main(["play", *arguments.split()]) == 1
    printed = capsys.readouterr()
    assert (printed.out, expected in printed.err) == ("", True)


def test_a_resumed_game_goes_on_as_if_it_had_never_stopped(play, command, monkeypatch, tmp_path):
    arguments, saved = "pig --set goal=30 --bots human,random", tmp_path / "game.json"
    _, unbroken = play(arguments, "roll", "hold", "roll", "hold")
    _, begun = play(arguments, "roll", "hold")
    monkeypatch.setattr("sys.stdin", io.StringIO("roll\nhold\n"))
    assert command("play", "pig", "--bots", "human,random", "--resume", saved, "--save", saved).status == 0
    resumed = read_record(saved)
    assert len(resumed.moves) > len(begun.moves)
    assert (resumed.moves, resumed.position) == (unbroken.moves, unbroken.position)


@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        ("game.json", 1, "feltwork play pig --resume game.json"),
        ("tricks --resume game.json", 1, "is of the game 'pig', not 'tricks'"),
        ("pig --resume gmae.json", 1, "Did you mean 'game.json'?"),
        ("pig --resume game.json --seed 0", 2, "keeps its options and seed"),
        ("pig --resume game.json --set goal=5", 2, "keeps its options and seed"),
    ],
)
def test_mistakes_in_resuming_are_explained(
    play, command, monkeypatch, tmp_path, arguments, status, expected
):
    play("pig --bots human", "roll")
    monkeypatch.chdir(tmp_path)
    outcome = command("play", *arguments.split())
    assert (outcome.status, expected in outcome.err) == (status, True)


def test_resuming_runs_only_the_rules_on_the_command_line(command, write_game, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    rules, saved = write_game("self.tie()"), tmp_path / "game.json"
    assert command("play", rules, "--bots", "human", "--save", saved).status == 0
    (tmp_path / "other.py").write_text("open('ran', 'w').close()\n")
    saved.write_text(saved.read_text().replace("rules.py", "other.py"))
    assert "feltwork play GAME --resume game.json" in command("play", "game.json").err
    assert command("play", rules, "--bots", "human", "--resume", saved).status == 0
    assert not (tmp_path / "ran").exists()


def test_cards_on_offer_are_read_out_and_others_on_request(play):
    printed, match = play("tricks --bots human,random", "cards no such", "cards", "1", "quit")
    hand = match.history[0].view(0)["players"][0]["fields"]["hand"]["cards"]
    assert printed.count(f"{hand[0]['name']}: {hand[0]['extras']['Text'][:20]}") >= 2
    assert "No such card in sight" in printed
    assert match.moves[0].text == "pass"


def test_enter_passes_only_when_there_is_no_other_move(play):
    _, match = play("go --set size=1 --bots human", "", "quit")
    assert [move.text for move in match.moves] == ["pass"]
    _, match = play("go --set size=2 --bots human", "", "quit")
    assert match.moves == []


def test_saving_and_replaying_do_not_count_a_rivals_failed_tries(play, command, tmp_path):
    printed, match = play("phantom-go --set size=3 --bots human", "aa", "", "aa", "bb", "", "quit")
    assert len(match.moves) == 3
    assert f"Saved the game in {tmp_path / 'game.json'}." in printed
    replay = ("replay", tmp_path / "game.json", "--seat", 0)
    assert command(*replay).out.startswith("phantom-go, 2 moves\n")
    assert command(*replay, "--round", 1).out.startswith("phantom-go, 1 move\n")
    assert command(*replay, "--json").status == 2


def test_simultaneous_go_announces_captures_and_shows_no_idle_count(play):
    printed, _ = play("parallel-go --set size=2 --bots human", "", "aa", "", "ab", "ba", "", "pass", "quit")
    assert "Captured: aa" in printed
    assert "prisoners" not in printed


def test_quantum_go_names_its_boards_and_explains_its_opening(play):
    printed, _ = play("quantum-go --set size=3 --bots human", "aa", "cc", "quit")
    for words in ("main board", "twin board", "aa and cc change places", "swapped points: [aa, cc]"):
        assert words in printed
