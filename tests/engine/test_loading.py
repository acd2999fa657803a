"""Games are found by name, by path and by class."""

import inspect
import os
import subprocess
import sys

import pytest

import feltwork
from feltwork.engine.loading import builtin_names, find_rules, name_of

RULES = """\
from feltwork import Game, Player

class Race(Game):
    goal = 1

    def setup(self):
        self.runner = Player()

    def turn(self):
        self.win(self.runner)
"""


def write(path, text=RULES):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def message(game):
    with pytest.raises(feltwork.FeltworkError) as caught:
        find_rules(game)
    return str(caught.value)


@pytest.mark.parametrize("name", builtin_names())
def test_a_builtin_is_named_again_as_it_was_found(name):
    assert name_of(find_rules(name)) == name


def test_importing_and_listing_names_load_no_game_and_nothing_heavy():
    program = (
        "import sys, feltwork; assert 'feltwork.engine' not in sys.modules\n"
        "from feltwork.engine.loading import builtin_names; assert builtin_names()\n"
        "print([name for name in sys.modules if name.startswith(('feltwork.games.', 'numpy', 'llvmlite'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_file_its_folder_and_its_class_give_the_same_rules(tmp_path):
    file = write(tmp_path / "race" / "rules.py")
    rules = find_rules(file)
    assert find_rules(str(file)) is find_rules(file.parent) is find_rules(rules) is rules
    assert find_rules(name_of(rules)) is rules
    assert sys.modules[rules.__module__].Race is rules


def test_a_folder_with_one_module_besides_tests_needs_no_special_name(tmp_path):
    write(tmp_path / "test_race.py", "raise SystemExit")
    write(tmp_path / "my race.v2.py")
    assert find_rules(tmp_path).__name__ == "Race"


def test_a_package_may_export_its_game(tmp_path):
    write(tmp_path / "__init__.py", "GOAL = 4\nfrom .inner import Race")
    write(tmp_path / "inner.py", "from . import GOAL\n" + RULES.replace("goal = 1", "goal = GOAL"))
    assert find_rules(tmp_path).goal == 4


def test_an_edit_that_keeps_the_size_and_time_gives_new_rules_and_new_source(tmp_path):
    file = write(tmp_path / "race.py")
    stamp = file.stat()
    assert "self.win" in inspect.getsource(find_rules(file).turn)
    write(file, RULES.replace("goal = 1", "goal = 2").replace("self.win", "self.log"))
    os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    rules = find_rules(file)
    assert rules.goal == 2
    assert "self.log" in inspect.getsource(rules.turn)
    assert not list(tmp_path.rglob("*.pyc"))


@pytest.mark.parametrize(
    "statement",
    ["from shared import GOAL", "from .shared import GOAL", "import shared; GOAL = shared.GOAL"],
)
def test_each_game_has_its_own_siblings_and_sees_their_edits(tmp_path, statement):
    for folder, goal in (("one", 5), ("two", 6), ("one", 7)):
        write(tmp_path / folder / "shared.py", f"GOAL = {goal}")
        file = write(tmp_path / folder / "rules.py", f"{statement}\n" + RULES.replace("= 1", "= GOAL"))
        assert find_rules(file).goal == goal
    assert "shared" not in sys.modules


def test_a_module_that_reads_a_sheet_is_loaded_again_when_the_sheet_changes(tmp_path):
    reading = f"goal = len(pathlib.Path({str(tmp_path / 'a.csv')!r}).read_text())"
    file = write(tmp_path / "race.py", "import pathlib\n" + RULES.replace("goal = 1", reading))
    for text in ("ab", "abc"):
        write(tmp_path / "a.csv", text)
        assert find_rules(file).goal == len(text)


def test_of_several_games_the_last_most_derived_is_taken_unless_one_is_named(tmp_path):
    more = "class Sprint(Race): pass\nclass Relay(Race): pass\nfrom feltwork.games.pig import Pig\n"
    file = write(tmp_path / "race.py", RULES + more)
    assert find_rules(file).__name__ == "Relay"
    assert find_rules(f"{file}:Sprint").__name__ == "Sprint"
    assert "Did you mean 'Sprint'?" in message(f"{file}:Sprnt")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x = 1\ndef broken(:\n", "race.py:2: SyntaxError"),
        ("x = 1\ny = x / 0\n", "race.py:2: ZeroDivisionError"),
        ("from feltwork import Gaem\n", "Did you mean 'Game'?"),
        ("import feltwrok\n", "Did you mean 'feltwork'?"),
        ("from feltwork import Game\nclass A(Gam): pass\n", "race.py:2: NameError"),
        ("import sys\nsys.exit(3)\n", "race.py:2: SystemExit"),
        ("x = 1\n", "defines no game"),
        ("x = '\0'\n", "null bytes"),
    ],
)
def test_a_broken_file_gives_a_short_message(tmp_path, source, expected):
    text = message(write(tmp_path / "race.py", source))
    assert expected in text
    assert len(text.splitlines()) <= 3


def test_a_fault_in_a_sibling_is_told_at_its_line_and_is_gone_once_mended(tmp_path):
    file = write(tmp_path / "race.py", "import shared\n" + RULES)
    write(tmp_path / "shared.py", "\n\nx = (")
    assert "shared.py:3" in message(file)
    write(tmp_path / "shared.py", "x = 1")
    assert find_rules(file).goal == 1


def test_unknown_names_and_missing_files_offer_the_nearest(tmp_path):
    write(tmp_path / "race.py")
    assert "Did you mean 'tic-tac-toe'?" in message("tictactoe")
    assert f"Did you mean '{tmp_path / 'race.py'}'?" in message(tmp_path / "rase.py")
    assert "not a rules file" in message(write(tmp_path / "cards.csv"))
    assert "There is no game ''" in message("")
    assert "not 3" in message(3)
