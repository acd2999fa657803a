import dataclasses
import shutil
from pathlib import Path

import pytest

from feltwork.errors import FeltworkError
from feltwork.playtest import bundles
from feltwork.playtest.bundles import Bundle
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan


def bundle_of(game, *bots):
    return Bundle.of(Plan(game, {}, bots or ["random"], 1))


def test_a_bundle_has_what_the_rules_use_and_nothing_else(stunts):
    for name in ("diary.txt", "stunts/old.csv", "stunts/unused.py", "stunts/late.py"):
        Path(name).write_text("")
    Path("stunts/table.json").write_text("{}")
    with Path("stunts/parts.py").open("a") as parts:
        parts.write("import pathlib\npathlib.Path(__file__).with_name('table.json').read_text()\n")
        parts.write("def later():\n    import late\n")
    names = {name.rpartition("/")[2] for name in bundle_of(stunts, "meek.txt").files}
    assert names == {"rules.py", "parts.py", "late.py", "table.json", "stunts.csv", "bold.txt", "meek.txt"}


def test_a_bundle_plays_alike_once_the_originals_are_gone(stunts, tmp_path, monkeypatch):
    plan = Plan(stunts, {"sheet": "sheets/stunts.csv"}, ["bold", "meek.txt"], 1)
    bundle, expected = Bundle.of(plan), Lab(1, "interpreter").run(plan, 20)
    monkeypatch.chdir(tmp_path)
    shutil.rmtree("private")
    (opened,) = bundle.open(tmp_path / "worker")
    assert Lab(1, "interpreter").run(opened, 20) == expected


@pytest.mark.parametrize("name", ["../escaped", "top/../../escaped", "{tmp}/escaped"])
def test_no_file_is_written_outside_the_workers_folder(stunts, tmp_path, name):
    bundle = dataclasses.replace(bundle_of(stunts), files={name.format(tmp=tmp_path): b""})
    with pytest.raises(FeltworkError, match="outside the worker's own folder"):
        bundle.open(tmp_path / "worker")
    assert not (tmp_path / "escaped").exists()


def test_another_sheet_at_an_absolute_path_is_not_played_with(stunts, tmp_path):
    sheet, rules = Path("sheets/stunts.csv").resolve(), Path("stunts/rules.py")
    rules.write_text(rules.read_text().replace("../sheets/stunts.csv", sheet.as_posix()))
    bundle = bundle_of(stunts)
    sheet.write_text(sheet.read_text().replace("5", "6"))
    with pytest.raises(FeltworkError, match=r"stunts\.csv is not the same as yours"):
        bundle.open(tmp_path / "worker")


def test_another_copy_of_a_built_in_game_is_refused(tmp_path):
    bundle = dataclasses.replace(bundle_of("pig"), marks={"the built-in game pig": "other"})
    with pytest.raises(FeltworkError, match="another version of the built-in game pig"):
        bundle.open(tmp_path)


def test_too_much_to_send_is_refused(stunts, monkeypatch):
    monkeypatch.setattr(bundles, "MOST_BYTES", 100)
    with pytest.raises(FeltworkError, match=r"The largest is .*rules\.py"):
        bundle_of(stunts)
