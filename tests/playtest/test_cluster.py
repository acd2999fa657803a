"""Series on a real Dask cluster: separate processes on loopback, which cannot open the designer's files."""

import dataclasses
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from feltwork import Game, Player, TurnOrder
from feltwork.balancing import compare
from feltwork.engine.variations import Override, Substitute, Variation
from feltwork.errors import FeltworkError
from feltwork.playtest import cluster, playtest, read_results
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.tally import Tally
from feltwork.tournaments import tournament

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
BLINDFOLD = """\
import os, sys

def refuse(event, arguments):
    if event == "open" and isinstance(arguments[0], (str, os.PathLike)):
        path = os.path.abspath(arguments[0])
        if "/private/" in path and "/feltwork-" not in path:
            raise FileNotFoundError(2, "No such file or directory", path)

sys.addaudithook(refuse)
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "the cluster did not start"
        time.sleep(0.05)


class Farm:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        (folder / "blindfold.py").write_text(BLINDFOLD)

    def open(self):
        from distributed import Client

        card = self.folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        self.address = json.loads(card.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def start(self, role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *map(str, arguments)]
        with (self.folder / "log").open("a") as log:
            environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
            self.processes.append(subprocess.Popen(command, cwd=self.folder, env=environment, stderr=log))
        return self.processes[-1]

    def add_worker(self):
        before = set(self.client.nthreads())
        options = ["--no-nanny", "--nthreads", "2", "--preload", "blindfold.py"]
        process = self.start("worker", self.address, *options)
        wait_until(lambda: set(self.client.nthreads()) - before)
        (process.address,) = set(self.client.nthreads()) - before
        return process

    def kill(self, worker):
        worker.kill()
        wait_until(lambda: worker.address not in self.client.nthreads())

    def tasks_run(self):
        return self.client.run(lambda dask_worker: dask_worker.state.executed_count)


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    try:
        farm.open()
        with farm.client:
            farm.add_worker()
            yield farm
    finally:
        for process in farm.processes:
            process.kill()
            process.wait()


def figures(report):
    return {key: value for key, value in report.as_json().items() if "seconds" not in key}


def test_the_figures_are_the_same_though_a_worker_joins_and_is_killed(farm, stunts, monkeypatch):
    monkeypatch.setattr(cluster, "_LARGEST_CHUNK", 500)
    monkeypatch.setattr(cluster, "_ROLL_CALL_SECONDS", 0.02)
    plan, games = Plan(stunts, {}, ["random"], 7), 40_000

    class Saboteur:
        start, victim, killed_at = Tally.empty(2), None, None

        def keep(self, tally):
            if self.victim is None:
                self.victim = farm.add_worker()
            elif self.killed_at is None:
                done = farm.tasks_run()[self.victim.address]
                # The series is held up until the newcomer has compiled, lest it be over by then.
                time.sleep(0 if done else 0.3)
                if done > 2:
                    self.victim.kill()
                    self.killed_at = tally.games
            return tally

        def close(self):
            farm.kill(self.victim)

    with Lab(cluster=farm.address) as lab:
        tally = lab.run(plan, games, journal=(saboteur := Saboteur()))
        assert lab.is_native
    assert 0 < saboteur.killed_at < games
    assert tally == Lab(1).run(plan, games) == Lab().run(plan, games)


def test_a_whole_playtest_is_the_same_with_its_lists_scenario_rows_and_further_series(farm, stunts):
    Path("start.toml").write_text('version = 1\ngame = "stunts"\nplayers.1.score = 1\n')
    arguments = {
        "bots": ["bold", str(Path("meek.txt").resolve())],
        "options": {"sheet": str(Path("sheets/stunts.csv").resolve())},
        "scenario": "start.toml",
        "executor": "interpreter",
        "seed": 3,
        "effort": 0.002,
    }
    here = playtest(stunts, 30, table=True, **arguments)
    there = playtest(stunts, 30, cluster=farm.address, out="out", **arguments)
    assert here.further_games > 0
    assert figures(there) == figures(here)
    assert read_results("out").table.to_pylist() == here.table.to_pylist()


def test_a_tournament_has_the_same_standings_and_records(farm, stunts):
    arguments = {"executor": "interpreter", "seed": 3, "keep_records": 6}
    there = tournament(stunts, "bold,meek.txt,random", 12, cluster=farm.address, out="there", **arguments)
    assert there.bots == tournament(stunts, "bold,meek.txt,random", 12, out="here", **arguments).bots
    assert Path("there/records/000005.json").read_text() == Path("here/records/000005.json").read_text()


def test_faults_are_counted_alike_and_told_at_the_designers_own_file(farm, stunts):
    arguments = {"options": {"unlucky": 10}, "executor": "interpreter", "seed": 1}
    there = playtest(stunts, 60, cluster=farm.address, **arguments)
    assert there.crash.file == str(Path("stunts/rules.py").resolve())
    assert figures(there) == figures(playtest(stunts, 60, **arguments))


def test_varied_sheets_reach_the_workers(farm, stunts):
    substitute = Substitute("stunts.csv", "new.csv", b"Name,Points,Copies\nHop,1,4\nLoop,3,4\n")
    variation = Variation((substitute,), (Override("stunts.csv", "Loop", "Points", "90"),))
    plan = Plan(stunts, {}, ["random"], 1, variation=variation)
    with Lab(executor="interpreter", cluster=farm.address) as lab:
        assert lab.run(plan, 20) == Lab(1, "interpreter").run(plan, 20)
        assert lab.run(dataclasses.replace(plan, variation=None), 20).scores[0] < 20 * 11


def test_a_comparison_is_the_same_on_a_cluster(farm, stunts):
    Path("new.csv").write_text("Name,Points,Copies\nHop,1,4\nLoop,30,4\n")
    arguments = {"sheet": "new.csv", "games": 30, "seed": 1, "executor": "interpreter"}
    assert figures(compare(stunts, cluster=farm.address, **arguments)) == figures(
        compare(stunts, **arguments)
    )


def test_a_worker_with_another_version_is_refused(farm, monkeypatch):
    monkeypatch.setattr(cluster, "VERSION", "9.9")
    with pytest.raises(FeltworkError, match=r"worker at tcp://127.0.0.1.*It has Feltwork .*this is 9.9"):
        playtest("pig", 5, cluster=farm.address)


def test_rules_that_a_worker_cannot_import_are_refused(farm, stunts, tmp_path, monkeypatch):
    (tmp_path / "only_on_my_machine.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    Path("stunts/parts.py").write_text("import only_on_my_machine\n" + Path("stunts/parts.py").read_text())
    with pytest.raises(FeltworkError, match=r"cannot play. stunts/parts.py:1: .*only_on_my_machine"):
        playtest(stunts, 5, cluster=farm.address)


def test_rules_that_are_in_no_file_of_their_own_are_refused(farm):
    class Local(Game):
        def setup(self):
            self.players = TurnOrder([Player()])

        def turn(self):
            self.tie()

    with pytest.raises(FeltworkError, match="Local cannot be sent to a cluster"):
        playtest(Local, 5, cluster=farm.address)
    with pytest.raises(FeltworkError, match="is a function, which cannot be sent"):
        playtest("pig", 5, scenario=lambda game: None, cluster=farm.address)


def test_an_address_where_no_scheduler_answers_fails_plainly(command, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        outcome = command("playtest", "pig", "--cluster", f"127.0.0.1:{silent.getsockname()[1]}")
    assert outcome.status == 1
    assert "No Dask scheduler answers at 127.0.0.1:" in outcome.err


@pytest.mark.parametrize("address", ["", "8786", "scheduler.json", "127.0.0.1:99999", "http://127.0.0.1:1"])
def test_what_is_no_address_is_refused_before_connecting(address):
    with pytest.raises(FeltworkError, match="address is like tcp://"):
        Lab(cluster=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(FeltworkError, match=r"feltwork\[cluster\]"):
        Lab(cluster="127.0.0.1:1")
