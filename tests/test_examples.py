"""Each game in `examples/` is what any user could write. Its own rules are tested in its folder."""

import ast
from pathlib import Path

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.native.program import Program

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
FOLDERS = sorted(path.parent for path in EXAMPLES.glob("*/rules.py"))
each_example = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def private_names(source):
    """What a module takes from Feltwork beyond `__all__`, and any attribute with one leading underscore."""
    nodes = list(ast.walk(ast.parse(source)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {node.target.id for node in nodes if isinstance(getattr(node, "target", None), ast.Name)}
    names = []
    for node in nodes:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Attribute) and node.attr not in own and not node.attr.endswith("__"):
            names.append(f"feltwork.{node.attr}" if ast.unparse(node.value) == "feltwork" else node.attr)
    public = {f"feltwork.{name}" for name in feltwork.__all__}
    return {
        name
        for name in names
        if name.startswith(("feltwork.", "_")) and name.partition(".")[0] != "__future__"
    } - public


def test_private_names_are_told_from_public_ones():
    source = (
        "from feltwork import Game\nfrom feltwork.model import Table\nfeltwork.engine, card._seen, card.name"
    )
    assert private_names(source) == {"feltwork.model.Table", "feltwork.engine", "_seen"}


@each_example
def test_its_rules_use_only_public_names(folder):
    for path in folder.glob("*.py"):
        if not path.name.startswith("test_"):
            assert not private_names(path.read_text(encoding="utf-8")), path


@each_example
def test_it_has_tests_and_a_rules_page(folder):
    assert any(folder.glob("test_*.py"))
    assert (folder / "rules.md").is_file()


class Accepted(BaseException):
    """The compiler has taken all of the rules, and has only machine code left to write."""


@each_example
def test_it_compiles(folder, monkeypatch, sample):
    if sample(False, True):
        assert feltwork.check(folder, games=20).warnings == []
        return

    def accept(program, *_):
        raise Accepted

    monkeypatch.setattr(Program, "_lower", accept)
    with pytest.raises(Accepted):
        Runner(Configuration(feltwork.find_rules(folder)), executor="native")
