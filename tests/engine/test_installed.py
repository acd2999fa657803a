"""Games that other packages bring through entry points."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

import feltwork
from feltwork.engine.loading import builtin_names, find_rules, name_of
from feltwork.playtest import bench
from feltwork.playtest.bundles import Bundle, BundleError
from feltwork.playtest.plan import Plan

RULES = '''\
from feltwork import Game, Player, TurnOrder, option

from .limits import GOAL


class Race(Game):
    """First to the goal."""

    goal: int = option(GOAL)
    pace: int = option(1)

    def setup(self):
        self.order = TurnOrder([Player(), Player()])

    def turn(self):
        runner = self.order.current
        runner.score += self.choose(runner, (1, 2)) // self.pace
        if runner.score >= self.goal:
            self.win(runner)
        self.order.advance()


class Sprint(Race):
    goal = 2
'''


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a package in a site-packages of its own. One with the game foot-race is there already."""
    site = tmp_path / "site-packages"

    def install(package, entry_points, **modules):
        files = {
            f"{package}-1.0.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n",
            f"{package}-1.0.dist-info/entry_points.txt": f"[feltwork.games]\n{entry_points}\n",
            **{f"{package}/{name}.py": text for name, text in modules.items()},
        }
        for name, text in files.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_text(text)
        # Two installs may fall within one tick of the file system's clock.
        os.utime(site, (0, len(list(site.iterdir()))))
        importlib.invalidate_caches()

    install("plug_race", "Foot_Race = plug_race.rules:Race", rules=RULES, limits="GOAL = 5\n")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    install.site = site
    yield install
    for name in [name for name in sys.modules if name.startswith("plug_")]:
        del sys.modules[name]


def test_it_is_found_and_named_again_even_if_imported_directly(install):
    module = importlib.import_module("plug_race.rules")
    assert [name_of(module.Race), name_of(module.Sprint)] == ["foot-race", "foot-race:Sprint"]
    assert [find_rules("foot_race"), find_rules("foot-race:Sprint")] == [module.Race, module.Sprint]
    with pytest.raises(feltwork.FeltworkError, match="Did you mean 'foot-race'"):
        find_rules("fot-race")


def test_its_records_and_scenarios_need_only_its_name(install, command):
    saving = ("--save", "game.json", "--bots", "random", "--delay", 0)
    assert command("play", "foot-race", *saving).status == 0
    replayed = command("replay", "game.json", "--json").json
    assert (replayed["game"], replayed["over"]) == ("foot-race", True)
    match = feltwork.start("foot-race")
    match.play_move(0, "2")
    match.save_scenario("ahead.toml")
    assert 'game = "foot-race"' in Path("ahead.toml").read_text()
    assert feltwork.start("foot-race", scenario="ahead.toml").next_to_play() == [1]


def test_it_compiles_and_plays_the_same_in_worker_processes(install):
    native = bench("foot-race", playouts=50, executor="native")
    interpreted = bench("foot-race", playouts=50, executor="interpreter", jobs=2)
    assert native.mean_moves == interpreted.mean_moves


def test_a_fault_is_told_at_its_line(install, command):
    outcome = command("bench", "foot-race", "--set", "pace=0", "--executor", "interpreter")
    assert "site-packages/plug_race/rules.py:17: ZeroDivisionError" in outcome.err


def test_a_variant_imports_it(install, command):
    assert command("new", "relay", "--from", "foot-race").status == 0
    assert "from plug_race.rules import Race\n" in Path("relay/rules.py").read_text()
    assert command("games", "relay", "--json").json["games"][0]["base"] == "foot-race"


def test_a_cluster_is_sent_its_name_and_must_have_the_same_version(install, tmp_path):
    bundle = Bundle.of(Plan("foot-race", {}, ["random"], 1))
    assert (bundle.files, bundle.open(tmp_path / "worker")[0].game) == ({}, "foot-race")
    (install.site / "plug_race/limits.py").write_text("GOAL = 6\n")
    with pytest.raises(BundleError, match="another version of the installed game foot-race"):
        bundle.open(tmp_path / "worker")


def test_a_folder_of_rules_comes_first_and_any_other_folder_does_not(install, command):
    Path("foot-race").mkdir()
    assert find_rules("foot-race").__name__ == "Race"
    command("new", "foot-race")
    assert find_rules("foot-race").__name__ == "FootRace"


def test_broken_and_clashing_packages_are_told_of_and_harm_nothing_else(install, command):
    install("plug_pig", "pig = plug_race.rules:Sprint\ntwin = plug_race.rules:Race")
    install("plug_twin", "twin = plug_race.rules:Sprint")
    install("plug_damaged", "no equals sign")
    names = ("crash", "leave", "typo", "gone", "empty")
    install(
        "plug_bad",
        "\n".join([*(f"{name} = plug_bad.{name}" for name in names), "a/b = plug_race.rules"]),
        crash="print('noise')\n1 / 0\n",
        leave="raise SystemExit(3)\n",
        typo="def (\n",
        empty="",
    )
    listing = command("games", "--json")
    assert [game["name"] for game in listing.json["games"]] == [*builtin_names(), "foot-race"]
    assert (listing.status, len(listing.json["problems"])) == (0, 8)
    assert listing.json["games"][-1]["package"] == "plug_race"
    for text in ("crash.py:2: ZeroDivisionError", "No module named", "plug_pig and plug_twin", "game 'pig'"):
        assert text in listing.err
    assert name_of(find_rules("pig")) == "pig"
    outcome = command("bench", "crash")
    assert outcome.status == 1
    assert "'crash', from the package plug_bad, cannot be loaded" in outcome.err


def test_a_builtin_game_is_found_without_reading_any_package():
    program = (
        "import sys; from feltwork.engine.loading import find_rules, name_of\n"
        "print(name_of(find_rules('pig')), 'importlib.metadata' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["pig", "False"]
