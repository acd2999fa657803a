"""Records replay exactly, say what is wrong with them, and never run a file."""

import enum
import json
import random
import subprocess
import sys

import pytest

import feltwork
from feltwork import Game, Player, option
from feltwork.engine.loading import builtin_names
from feltwork.formats.records import (
    LARGEST,
    RecordError,
    from_record,
    open_record,
    read_record,
    to_record,
    write_record,
)
from feltwork.terminal.playback import summary

RULES = """\
import pathlib
from feltwork import Game, Player, RecordFormat, Transcript

pathlib.Path(__file__).with_suffix(".ran").touch()

class Count(Game):
    def setup(self):
        self.me = Player()

    def turn(self):
        self.me.score += self.choose(self.me, [1, 2])

    def accepts(self, player, option):
        return option == 1

class Counts(RecordFormat):
    suffix = ".count"
    game = Count

    def read(self, data, number, variation):
        transcript = Transcript(facts={"result": "none"})
        for line, text in enumerate(data.decode().splitlines(), start=1):
            transcript.add(text, label=f"line {line}")
        return transcript

    def write(self, match):
        return "\\n".join(move.text for move in match.moves)
"""


class Weather(enum.Enum):
    FAIR = (1, 2)
    FOUL = (3, 4)


class Voyage(Game):
    weather: Weather = option(Weather.FAIR)
    legs: tuple[int, ...] = option((1,))
    limit: int | None = option(3)

    def setup(self):
        self.me = Player()

    def turn(self):
        self.confirm(self.me)


def played(game, moves=30, **options):
    match, luck = feltwork.start(game, **{"seed": 2**127 + 3, **options}), random.Random(1)
    for _ in range(moves):
        for seat in match.next_to_play()[-1:]:
            match.play_move(seat, luck.choice(match.legal_moves(seat)))
    return match


@pytest.mark.parametrize("name", builtin_names())
def test_a_saved_game_replays_exactly(name, tmp_path, small):
    match = played(name, **small(name))
    write_record(match, tmp_path / "game.json")
    again = read_record(tmp_path / "game.json")
    assert (again.position, again.moves, again.view(0)) == (match.position, match.moves, match.view(0))


def test_replaced_moves_and_departures_are_kept():
    match = feltwork.start("goofspiel", players=3)
    for seat, move in [(1, "3"), (1, "4"), (2, "timeout")]:
        match.play_move(seat, move)
    assert from_record(to_record(match)).view(1) == match.view(1)


def test_options_of_any_type_come_back():
    match = played(Voyage, weather="foul", legs=(2, 3), limit=None)
    record = json.loads(json.dumps(to_record(match)))
    assert from_record(record, Voyage).options == match.options


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"moves": [{"seat": 0, "move": "a1"}, {"seat": 1, "move": "a1"}]}, r"move 2 \('a1'\)"),
        ({"moves": [{"seat": 5, "move": "a1"}]}, "move 1.*no seat 5"),
        ({"moves": ["a1"]}, "move 1: write it as"),
        ({"moves": None}, 'needs "moves"'),
        ({"version": 3, "moves": None}, "version 3 of the format"),
        ({"rules_version": 9}, "version 9 of the rules"),
        ({"game": "tictactoe"}, "Did you mean 'tic-tac-toe'"),
        ({"options": {"size": [4]}}, "no option 'size'"),
        ({"seed": "9" * 39}, "seed"),
        ({"format": "other"}, "not one of our records"),
    ],
)
def test_a_broken_record_says_what_is_wrong(tmp_path, change, expected):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(to_record(played("tic-tac-toe")) | change))
    with pytest.raises(RecordError, match=f"game.json.*{expected}"):
        read_record(path)


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("a.json", b"", "not valid JSON"),
        ("a.json", b'{"format": \n', "line 2"),
        ("a.json", b"\xff\xff\xff", "not valid JSON"),
        ("a.json", b"[" * 200_000, "nested too deeply"),
        ("a.json", b" " * (LARGEST + 1), "too large"),
        ("a.txt", b"hello", "kinds of record are: .json"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_record_is_refused(tmp_path, name, data, expected):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(RecordError, match=expected):
        read_record(tmp_path / name)


def test_a_record_never_runs_the_file_that_it_names(tmp_path):
    (tmp_path / "count.py").write_text(RULES)
    (tmp_path / "other.py").write_text(RULES)
    record = to_record(played(tmp_path / "count.py")) | {"game": str(tmp_path / "other.py")}
    with pytest.raises(RecordError, match="--game"):
        from_record(record)
    assert len(from_record(record, tmp_path / "count.py").moves) == 30
    assert not (tmp_path / "other.ran").exists()


def test_a_game_brings_its_own_format(tmp_path):
    (tmp_path / "count.py").write_text(RULES)
    match = played(tmp_path / "count.py", moves=3)
    assert write_record(match, tmp_path / "game.count") == 3
    opened = open_record(tmp_path / "game.count", tmp_path / "count.py")
    assert (opened.match.moves, opened.transcript.facts) == (match.moves, {"result": "none"})
    assert summary(*opened)["placements"] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "choice", "expected"),
    [
        ("1\n3", {}, "game.count, line 2: '3' is not a legal move"),
        ("1", {"number": 2}, "no game 2: it has only 1"),
        ("1", {"variation": 3}, "no variation 3"),
    ],
)
def test_a_games_own_file_is_refused_in_its_own_terms(tmp_path, text, choice, expected):
    (tmp_path / "count.py").write_text(RULES)
    (tmp_path / "game.count").write_text(text)
    with pytest.raises(RecordError, match=expected):
        read_record(tmp_path / "game.count", tmp_path / "count.py", **choice)


def test_blksgf_stops_at_a_departure(tmp_path):
    match = played("blokus", moves=3)
    match.play_move(0, "resign")
    assert write_record(match, tmp_path / "game.blksgf") == 3
    assert read_record(tmp_path / "game.blksgf").moves == match.moves[:3]


@pytest.mark.parametrize(("name", "expected"), [("a.blksgf", "saved as .json"), ("no/a.json", "no folder")])
def test_a_path_that_cannot_be_written_is_refused(tmp_path, name, expected):
    with pytest.raises(RecordError, match=expected):
        write_record(played("pig"), tmp_path / name)


def test_opening_a_file_imports_only_the_game_that_reads_it(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[2])")
    code = "import sys, feltwork.formats.records as it; it.read_record('game.sgf'); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    games = {name.split(".")[2] for name in run.stdout.split() if name.startswith("feltwork.games.")}
    assert games == {"_sgf", "go"}
