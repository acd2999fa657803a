"""The public interface is the pinned one, the reference lists it all, and the manual uses nothing else."""

import importlib
import inspect
import re

import pytest

from feltwork import FeltworkError, Interrupted
from feltwork.cli import main

from .listing import MODULES, ROOT, interface, pinned, public_names

_IMPORT = re.compile(r"\bfrom (feltwork[\w.]*) import (\([^)]*\)|[\w, ]+)")
_DOTTED = re.compile(r"(?<![\w./-])feltwork(?:\.\w+)+")


def private_names_in(text):
    used = _DOTTED.findall(text)
    for module, names in _IMPORT.findall(text):
        used += [f"{module}.{name}" for name in re.findall(r"(\w+)(?: as \w+)?", names)]
    public = [f"{module}.{name}." for module, names in public_names().items() for name in names]
    # The site's database is a file.
    allowed = (*MODULES, "feltwork.db")
    return sorted({name for name in used if name not in allowed and not f"{name}.".startswith(tuple(public))})


def test_the_interface_is_the_pinned_one():
    present, promised = set(interface()), set(pinned())
    assert sorted(promised - present) == [], (
        "Programs rely on these, so put them back. A line of docs/interface.txt may be added, "
        "but never removed or changed. A new argument must be keyword-only, with a default."
    )
    assert sorted(present - promised) == [], (
        "These would be public for ever. If users need them, document them and run "
        "`python -m tests.interface.listing`. If not, start their names with an underscore."
    )


@pytest.mark.parametrize("module", MODULES)
def test_the_reference_lists_a_modules_names(module):
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## `{module}`\n")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE))
    assert set(re.findall(r"`@?(\w+)`", first_cells)) == set(public_names()[module])


def test_the_manual_and_the_examples_use_only_public_names():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.py")]
    files += ROOT.glob("src/feltwork/scaffolding/templates/*.py")
    found = {str(file): private_names_in(file.read_text(encoding="utf-8")) for file in files}
    assert {file: names for file, names in found.items() if names} == {}


def test_the_built_in_games_that_are_one_file_use_only_public_names():
    """Authors copy from these. A game that is a package has modules of its own to import."""
    files = list(ROOT.glob("src/feltwork/games/[!_]*.py"))
    found = {file.name: private_names_in(file.read_text(encoding="utf-8")) for file in files}
    assert "phantom_go.py" in found
    assert {file: names for file, names in found.items() if names} == {}


@pytest.mark.parametrize("game", ["phantom-go", "parallel-go", "chess"])
def test_a_new_variant_is_offered_only_public_methods(game, tmp_path):
    assert main(["new", str(tmp_path / "mine"), "--from", game]) == 0
    offered = set(re.findall(r"# (\w+)\(self", (tmp_path / "mine" / "rules.py").read_text(encoding="utf-8")))
    public = re.findall(r"\.(?:Game|Chess|\w*Go)\.(\w+)\(", "\n".join(pinned()))
    assert "turn" in offered
    assert offered - set(public) == set()


def test_a_private_name_is_noticed():
    text = "from feltwork import Game, model\nfeltwork.games.pig.Action, feltwork.Match.view"
    assert private_names_in(text) == ["feltwork.games.pig.Action", "feltwork.model"]


def test_one_except_clause_catches_every_public_error_but_ctrl_c():
    values = [
        getattr(importlib.import_module(module), name)
        for module, names in public_names().items()
        for name in names
    ]
    errors = [each for each in values if inspect.isclass(each) and issubclass(each, BaseException)]
    assert [each for each in errors if not issubclass(each, FeltworkError)] == [Interrupted]
