import json
import shutil
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from feltwork import Die, Game, Player, TurnOrder
from feltwork.engine.turns import seed_of_game
from feltwork.errors import FeltworkError
from feltwork.playtest import read_results


def test_the_rows_add_up_to_the_report(run):
    report = run(80, options={"unlucky": 10})
    results = read_results("out")
    rows = results.table.to_pylist()
    assert list(rows[0]) == [
        *("number", "seed", "winners", "outcome", "reason", "turns", "moves"),
        *("score_0", "score_1", "measure_outcome"),
    ]
    assert [row["number"] for row in rows] == list(range(len(results))) == list(range(80))
    outcomes = Counter(row["outcome"] for row in rows)
    assert (outcomes["draw"], outcomes["crash"]) == (report.draws, report.unfinished) != (0, 0)
    assert sum(row["outcome"] == "win" and row["winners"] == [1] for row in rows) == report.seats[1].wins
    assert {row["score_0"] for row in rows if row["outcome"] == "crash"} == {None}
    assert {row["reason"] for row in rows} == {"the crowd left", "(crash)"}
    assert results.report == report.as_json()
    assert Path("out/report.html").read_text() == "80 games"


def test_any_reader_of_parquet_gets_the_games_the_version_and_the_plan(run):
    run(5)
    run(10)
    table = pq.read_table("out/games")
    about = json.loads(table.schema.metadata[b"feltwork"])
    assert table.to_pylist() == read_results("out").table.to_pylist()
    assert (about["version"], about["settings"]["the seed"]) == (1, "5")


@pytest.mark.parametrize("seed", [0, 2**64 - 1, 2**64, 10**30 - 10**14, 2**128 - 1])
def test_seeds_of_any_size_are_exact(run, seed):
    seeds = run(12, seed=seed, out=None, table=True).table["seed"].to_pylist()
    assert seeds == [str(seed_of_game(seed, number)) for number in range(12)]


def test_a_table_needs_no_folder_but_must_be_modest(run):
    table = run(out=None, table=True).table
    assert not Path("out").exists()
    assert table.to_pylist() == run(table=True).table.to_pylist()
    with pytest.raises(FeltworkError, match="at most 2,000,000 games"):
        run(10**7, out=None, table=True)


@pytest.mark.parametrize("arguments", [{}, {"bots": "bold,meek.txt", "noise": 0.3}])
def test_every_row_replays_as_a_match_from_any_directory(run, arguments, tmp_path, monkeypatch):
    run(12, **arguments)
    monkeypatch.chdir(tmp_path)
    results = read_results("private/out")
    for row in results.table.to_pylist():
        match = results.match(row)
        assert (match.seed, list(match.result.scores)) == (int(row["seed"]), [row["score_0"], row["score_1"]])
    assert results.match(11).moves == match.moves


def test_a_game_that_crashed_replays_up_to_its_fault(run):
    run(80, options={"unlucky": 10})
    results = read_results("out")
    row = next(row for row in results.table.to_pylist() if row["outcome"] == "crash")
    assert results.match(row).result is None


@pytest.mark.parametrize("name", ["stunts/rules.py", "stunts/parts.py", "sheets/stunts.csv"])
def test_nothing_is_replayed_with_changed_rules_or_sheets(run, name):
    run()
    Path(name).write_text(Path(name).read_text() + "\n")
    with pytest.raises(FeltworkError, match=f"cannot be replayed:\n.*{Path(name).name} has changed"):
        read_results("out").match(0)
    assert len(read_results("out").table) == 10


def test_a_project_that_was_moved_still_replays_and_resumes(run, tmp_path, monkeypatch):
    run()
    monkeypatch.chdir(tmp_path)
    monkeypatch.chdir(shutil.move("private", "elsewhere"))
    assert read_results("out").match(3).result is not None
    assert run(11).games == 11


def test_rules_that_are_in_no_file_replay_once_they_are_given(run):
    class Roll(Game):
        def setup(self):
            self.players, self.die = TurnOrder([Player(), Player()]), Die(2)

        def turn(self):
            self.win(self.players[self.die.roll() - 1])

    run(5, Roll)
    with pytest.raises(FeltworkError, match="Pass the class"):
        read_results("out").match(0)
    assert read_results("out", Roll).match(4).result is not None


@pytest.mark.parametrize("row", [-1, 10, "3", None, {"seed": "5"}])
def test_what_is_no_row_is_refused(run, row):
    run()
    with pytest.raises(FeltworkError, match=r"no game|by its number or its row"):
        read_results("out").match(row)


def test_a_folder_without_results_is_refused(tmp_path):
    with pytest.raises(FeltworkError, match="holds no results"):
        read_results(tmp_path)
