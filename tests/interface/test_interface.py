"""The public interface is the pinned one, the reference lists it all, and the manual uses nothing else."""

import ast
import importlib
import inspect
import pkgutil
import re
import sys

import pytest

from feltwork import FeltworkError, Game, Interrupted
from feltwork.cli import main
from feltwork.engine.scenarios.stored import FIELDS

from .listing import MODULES, REACHED, ROOT, interface, pinned, public_names

_IMPORT = re.compile(r"\bfrom (feltwork[\w.]*) import (\([^)]*\)|[\w, ]+)")
_DOTTED = re.compile(r"(?<![\w./-])feltwork(?:\.\w+)+")
_OURS = {name for fields in FIELDS.values() for name in fields}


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


def borrowed_by(files):
    """The underscored members that some files use, but that none of them defines."""
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    statements = [each for node in classes for each in node.body]
    own = {each.name for each in statements if isinstance(each, ast.FunctionDef)}
    own |= {each.target.id for each in statements if isinstance(each, ast.AnnAssign)}
    members = [node for node in nodes if isinstance(node, ast.Attribute) and re.match("_[^_]", node.attr)]
    own |= {
        node.attr
        for node in members
        if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self" and node.attr not in _OURS
    }
    return sorted({node.attr for node in members} - own - {"_asdict", "_replace", "_fields"})


def test_no_built_in_game_uses_what_a_users_game_cannot():
    """A game may use what is private to itself. The packages with an underscore belong to them all."""
    found = {}
    for place in ROOT.glob("src/feltwork/games/[!_]*"):
        files = sorted(place.rglob("*.py")) if place.is_dir() else [place] * (place.suffix == ".py")
        names = private_names_in("".join(file.read_text(encoding="utf-8") for file in files))
        own = (f"feltwork.games.{place.stem}.", "feltwork.games._")
        found[place.name] = [name for name in names if not f"{name}.".startswith(own)] + borrowed_by(files)
    assert {"go", "phantom_go.py"} <= found.keys()
    assert {game: names for game, names in found.items() if names} == {}


def test_a_borrowed_member_is_noticed(tmp_path):
    (file := tmp_path / "rules.py").write_text(
        "class A(Go):\n _mine: int\n def f(self):\n  self._serial = self._mine + self.board._key"
    )
    assert borrowed_by([file]) == ["_key", "_serial"]


@pytest.mark.parametrize(
    ("game", "changeable"),
    [("phantom-go", ""), ("parallel-go", ""), ("chess", ""), ("pig", ""), ("quantum-go", "twin, meant")],
)
def test_a_new_variant_is_told_which_methods_may_change(game, changeable, tmp_path):
    assert main(["new", str(tmp_path / "mine"), "--from", game]) == 0
    text = (tmp_path / "mine" / "rules.py").read_text(encoding="utf-8")
    offered = set(re.findall(r"# (\w+)\(self", text))
    public = re.findall(r"\.(?:Game|Chess|Pig|\w*Go)\.(\w+)\(", "\n".join(pinned()))
    assert "turn" in offered
    assert text.partition("may change in a later release:")[2].strip(" #\n") == changeable
    assert offered - set(public) == set(re.findall(r"\w+", changeable))
    assert private_names_in(text) == []


def test_the_manual_names_every_public_member_and_key():
    """PettingZoo documents its own, and a built-in game's fields are there to be read in its view."""
    pages = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("docs/*.md"))
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", pages, re.DOTALL))))
    exempt = r"feltwork\.(learning\.(Turn|Simultaneous)Env\.\w+(\(.*)?|games\.([A-Z]|blokus\.Blokus).*)"
    lines = [line for line in pinned() if line.startswith(("feltwork.", "json ", "view ", "look "))]
    lines = [line for line in lines if "derives" not in line and "__" not in line]
    names = {
        line: re.search(r"\(\*, (\w+)|(\w+)(?:\([^.]*|\(.*\))?$", line)
        for line in lines
        if not re.fullmatch(exempt, line)
    }
    assert [line for line, name in names.items() if (name[1] or name[2]) not in words] == []


def test_a_public_member_hands_out_only_classes_whose_members_are_pinned():
    named = [
        getattr(importlib.import_module(module), name)
        for module, names in public_names().items()
        for name in names
    ]
    known = [*named, *(pkgutil.resolve_name(f"feltwork.{place}") for place in REACHED.values())]
    bases = {
        base
        for kind in known
        if inspect.isclass(kind) and not issubclass(kind, Game)
        for base in kind.__mro__
    }
    handed_out = {
        (f"{base.__name__}.{name}", getattr(sys.modules[base.__module__], word, None))
        for base in bases | {Game}
        if base.__module__.startswith("feltwork.")
        for name, hint in _hints_of(base).items()
        for word in re.findall(r"\w+", str(hint))
        if not name.startswith("_")
    }
    ours = {
        name: kind for name, kind in handed_out if inspect.isclass(kind) and "feltwork" in kind.__module__
    }
    assert {name: kind for name, kind in ours.items() if kind not in known} == {}


def _hints_of(kind):
    """Of its fields, and of what its methods and properties give."""
    methods = {name: getattr(member, "fget", member) for name, member in vars(kind).items()}
    given = {
        name: each.__annotations__.get("return") for name, each in methods.items() if inspect.isfunction(each)
    }
    return inspect.get_annotations(kind) | given


def test_a_private_name_is_noticed():
    text = "from feltwork import Game, model\nfeltwork.games.tricks.Trick, feltwork.Match.view"
    assert private_names_in(text) == ["feltwork.games.tricks.Trick", "feltwork.model"]


def test_one_except_clause_catches_every_public_error_but_ctrl_c():
    values = [
        getattr(importlib.import_module(module), name)
        for module, names in public_names().items()
        for name in names
    ]
    errors = [each for each in values if inspect.isclass(each) and issubclass(each, BaseException)]
    assert [each for each in errors if not issubclass(each, FeltworkError)] == [Interrupted]
