"""`feltwork new` writes games that work, and harms nothing."""

import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import feltwork
from feltwork.engine.loading import builtin_names
from feltwork.engine.pages import rules_page
from feltwork.playtest.bundles import Bundle
from feltwork.playtest.plan import Plan
from feltwork.scaffolding import contents

KINDS = ("card", "dice", "board")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(game, moves, **options):
    match, chooser = feltwork.start(game, seed=1, **options), random.Random(1)
    while match.result is None and len(match.moves) < moves:
        seat = match.next_to_play()[0]
        match.play_move(seat, chooser.choice(match.legal_moves(seat)))
    return match


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def run(*arguments):
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_new_folders_pass_their_own_tests_together_and_are_lint_clean(command, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    for kind, name in zip(KINDS, ("my-game", "my_game", "random"), strict=True):
        assert command("new", name, "--kind", kind).status == 0
    for name, base in [("dark", "phantom-go"), ("3 é", "my-game"), ("deep/again", "3 é")]:
        assert command("new", name, "--from", base).status == 0
    assert "18 passed" in run("pytest", "-q", "--assert=plain")
    run("ruff", "check", "--isolated", "--select", "B,C4,E,F,I,N,PIE,PT,RET,RUF,SIM,UP,W")
    run("ruff", "format", "--isolated", "--check")


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_from_scratch_compiles(command, kind):
    command("new", "fresh", "--kind", kind)
    assert (
        command("bench", "fresh", "--playouts", 20, "--executor", "native", "--json").json["playouts"] == 20
    )


@pytest.mark.parametrize("base", builtin_names())
def test_a_variant_plays_as_its_base(command, base):
    assert command("new", "twist", "--from", base).status == 0
    assert played("twist", 2).moves == played(base, 2).moves


def test_a_variants_own_option_works_and_its_comments_describe_the_base(command):
    command("new", "short", "--from", "go")
    match = played("short", 9, size=5, turn_limit=3)
    assert (len(match.moves), match.result.reason) == (3, "out of turns")
    source = Path("short/rules.py").read_text()
    assert "# komi = 6.5\n    #     Points given to White." in source
    assert "# why_illegal(self, player: Side, point: Node) -> str\n    #     Why a player" in source
    assert re.search(r"# +from feltwork.games.go import Side", source)


def test_a_variant_of_a_file_follows_its_base_wherever_both_go(command, monkeypatch, tmp_path):
    command("new", "here/climb", "--kind", "dice")
    command("new", "here/more/steep", "--from", "here/climb")
    Path("here").rename("there")
    monkeypatch.chdir("there/climb")
    steep = tmp_path / "there/more/steep"
    assert feltwork.find_rules(steep).goal == 40
    Path("rules.py").write_text(Path("rules.py").read_text().replace("option(40,", "option(41,"))
    assert feltwork.find_rules(steep).goal == 41


def test_a_cluster_is_sent_a_variants_base(command):
    command("new", "raid")
    command("new", "twist", "--from", "raid")
    sent = {"/".join(name.split("/")[-2:]) for name in Bundle.of(Plan("twist", {}, ["random"], 1)).files}
    assert sent == {"raid/rules.py", "raid/cards.csv", "twist/rules.py"}


@pytest.mark.parametrize(
    ("name", "class_name"),
    [
        ("hex-raid", "HexRaid"),
        ("it's a game", "ItSAGame"),
        ("7 seas", "Game7Seas"),
        ("class", "Class"),
        ("none", "MyNone"),
        ("deck", "MyDeck"),
        ("pig", "Pig"),
        ("围棋", "Game围棋"),
        ("🎲", "MyGame"),
        ("a:b", "AB"),
        ("./-x", "X"),
        ("far/away/json/", "Json"),
    ],
)
def test_any_name_gives_a_class_and_commands_that_find_it(command, name, class_name):
    [*_, folder] = shlex.split(command("new", name, "--json").json["commands"][0])
    assert not folder.startswith("-")
    assert "hand_size" in vars(rules := feltwork.find_rules(folder))
    assert rules.__name__ == class_name


def test_an_empty_folder_is_filled(command, monkeypatch):
    Path("my-idea").mkdir()
    monkeypatch.chdir("my-idea")
    assert "feltwork play ." in command("new", ".").out
    assert rules_page(feltwork.find_rules(".")).startswith("# My Idea\n\nSend raiders")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["mine"], 1, "already exists"),
        (["mine/notes.txt"], 1, "already exists"),
        (["dangling"], 1, "already exists"),
        (["mine/notes.txt/below"], 1, "cannot be made"),
        (["a/" + "x" * 300], 1, "cannot be made"),
        ([" "], 1, "cannot be a game's name"),
        (["a/b", "--from", "gp"], 1, "Did you mean 'go'"),
        (["a/b", "--from", "broken.py"], 1, "ZeroDivisionError"),
        (["a", "--from", "go", "--kind", "dice"], 2, "leave out --kind"),
    ],
)
def test_a_failure_changes_nothing(command, arguments, status, message):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("precious")
    Path("dangling").symlink_to("nowhere")
    Path("broken.py").write_text("import feltwork\nclass Broken(feltwork.Game):\n  def setup(self): 1 / 0\n")
    before = everything()
    outcome = command("new", *arguments)
    assert (outcome.status, everything()) == (status, before)
    assert message in outcome.err


def test_a_file_that_appears_meanwhile_is_kept(command, monkeypatch):
    def interrupted(folder, kind):
        folder.mkdir()
        (folder / "rules.md").write_text("precious")
        return {"rules.py": "", "rules.md": ""}

    monkeypatch.setattr(contents, "from_scratch", interrupted)
    assert command("new", "race").status == 1
    assert everything() == {Path("race"): False, Path("race/rules.md"): b"precious"}


def test_the_manuals_steps_are_lines_of_its_finished_variant():
    page = (Path(__file__).parents[2] / "docs/variants.md").read_text(encoding="utf-8")
    steps = re.findall(r"<!-- not run -->\n```python\n(.*?)```", page, re.DOTALL)
    finished = page.partition("<!-- file: oasis_go/rules.py -->")[2]
    assert len(steps) == 3
    assert [part for step in steps for part in step.split("\n\n") if part not in finished] == []


def test_a_variant_lists_the_fields_of_its_kind_of_move(command):
    assert command("new", "camel", "--from", "chess").status == 0
    assert "Move: origin, target, promotion, castles" in Path("camel/rules.py").read_text()
