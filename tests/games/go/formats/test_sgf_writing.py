"""The SGF that we write is read back by us and by GNU Go."""

import random
import shutil
import subprocess

import pytest

import feltwork
from feltwork import RecordError
from feltwork.cli import main
from feltwork.formats.records import check_destination, open_record, read_record, rescue_record, write_record
from feltwork.games.go import Edit, Go, Side
from feltwork.games.go.notation import COLUMNS

GNU_GO = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
EDITS = (Edit(0, ("aa",), ("bb",), (), 1), Edit(3, (), ("ca",), ("aa",)), Edit(6, to_play=0))


class Named(Go):
    def make_sides(self):
        return [Side("Ann];W[aa", colour="black"), Side("白\\", colour="white")]


def played(game, moves, **options):
    match, luck = feltwork.start(game, seed=0, **options), random.Random(3)
    for _ in range(moves):
        for seat in match.next_to_play():
            legal = match.legal_moves(seat)
            match.play_move(seat, luck.choice([move for move in legal if move != "pass"] or legal))
    return match


def board(match):
    return match.position.inspect(lambda game: game.diagram())


def finished(moves, **options):
    match = feltwork.start(options.pop("game", "go"), size=3, **options)
    for move in moves.split():
        match.play_move(match.next_to_play()[0], move)
    return match


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("go", {"size": 7, "handicap": 3, "komi": 375, "scoring": "territory"}),
        ("go", {"shape": "grid:5x3", "handicap": 3, "ko": "none", "suicide": True}),
        ("go", {"size": 5, "edits": EDITS}),
        ("keima-go", {"size": 5}),
        ("thue-morse-go", {"size": 4, "edits": EDITS}),
        ("drift-go", {"size": 4, "right": 2}),
        ("sequential-fractional-go", {"size": 4, "secondary": ("a]", "b")}),
    ],
)
def test_a_game_is_read_back_as_it_was(game, options, tmp_path):
    match = played(game, 16, **options)
    assert write_record(match, tmp_path / "game.sgf") == 16
    again = read_record(tmp_path / "game.sgf")
    assert (again.moves, board(again), again.next_to_play()) == (
        match.moves,
        board(match),
        match.next_to_play(),
    )
    assert again.rules is match.rules
    assert again.options | {"edits": ()} == match.options | {"edits": ()}


@pytest.mark.parametrize(
    ("moves", "options", "result"),
    [
        ("bb pass pass", {}, "B+2.5"),
        ("pass pass", {"komi": 0}, "0"),
        ("bb resign", {}, "B+R"),
        ("timeout", {}, "W+T"),
        ("ab aa ba", {"game": "capture-go"}, "B+"),
        ("bb aa pass pass aa pass yes", {"agree_dead": True}, "B+2.5"),
        ("bb", {}, None),
    ],
)
def test_the_result_is_written(moves, options, result, tmp_path):
    write_record(finished(moves, **options), tmp_path / "game.sgf")
    assert open_record(tmp_path / "game.sgf").transcript.facts.get("result") == result


def test_names_stay_text_and_a_users_variant_must_be_named_to_be_read(tmp_path):
    write_record(played(Named, 2, size=3), tmp_path / "game.sgf")
    assert open_record(tmp_path / "game.sgf", Named).transcript.facts["players"] == ["Ann];W[aa", "白\\"]
    with pytest.raises(RecordError, match=r"'Named'.*--game"):
        read_record(tmp_path / "game.sgf")


def test_a_hidden_game_is_written_only_when_it_is_over_and_without_failed_tries(tmp_path):
    match = finished("bb bb aa", game="phantom-go")
    with pytest.raises(RecordError, match="hidden"):
        write_record(match, tmp_path / "game.sgf")
    assert not (tmp_path / "game.sgf").exists()
    match.play_move(0, "resign")
    assert write_record(match, tmp_path / "game.sgf") == 3
    assert read_record(tmp_path / "game.sgf").moves == [(0, "bb"), (1, "aa")]


@pytest.mark.parametrize(
    ("game", "options"), [("go", {"shape": "torus"}), ("parallel-go", {}), ("quantum-go", {}), ("rizoma", {})]
)
def test_what_sgf_cannot_express_is_refused_before_play(game, options, tmp_path):
    with pytest.raises(RecordError, match=r"SGF is for .* Save this game as \.json"):
        check_destination(tmp_path / "game.sgf", feltwork.start(game, size=3, **options)._configuration)


@pytest.mark.skipif(GNU_GO is None, reason="GNU Go is not installed")
@pytest.mark.parametrize(
    ("game", "options"),
    [("go", {"handicap": 5}), ("go", {"edits": EDITS[::2]}), ("keima-go", {"komi": 0.5})],
)
def test_gnu_go_shows_the_same_stones(game, options, tmp_path):
    match = played(game, 90, size=9, **options)
    write_record(match, tmp_path / "game.sgf")
    commands = "loadsgf game.sgf\nlist_stones black\nlist_stones white\nget_komi\nquit\n"
    run = subprocess.run(
        [GNU_GO, "--mode", "gtp"], input=commands, capture_output=True, text=True, cwd=tmp_path, timeout=60
    )
    _, black, white, komi = (reply.split()[1:] for reply in run.stdout.split("\n\n")[:4])
    marks = dict.fromkeys(black, "X") | dict.fromkeys(white, "O")
    rows = ["".join(marks.get(f"{column}{row}", ".") for column in COLUMNS[:9]) for row in range(9, 0, -1)]
    assert (rows, float(komi[0])) == (board(match), match.options["komi"])


def test_a_game_that_sgf_refuses_at_the_last_is_kept_in_a_new_file_of_ours(tmp_path):
    (tmp_path / "game.json").write_text("mine")
    match = finished("bb", game="phantom-go")
    assert "hidden" in rescue_record(match, tmp_path / "game.sgf")
    assert read_record(tmp_path / "game-2.json").moves == match.moves
    assert (tmp_path / "game.json").read_text() == "mine"


def test_a_resumed_file_keeps_its_comments(tmp_path, capsys):
    path, text = tmp_path / "game.sgf", "(;SZ[2]C[mine];B[aa])"
    path.write_text(text)
    assert main(["play", "go", "--bots", "random", "--resume", str(path), "--save", str(path)]) == 1
    assert "new name" in capsys.readouterr().err
    assert path.read_text() == text
