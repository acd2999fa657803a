"""Positions that version 0.1.0 saved still load, and each private field has a stored name.

If a file in `positions/` fails, users' files would fail too. Go on reading it, and never write it anew.
"""

import importlib
import inspect
import pkgutil
import re

import pytest

import feltwork
from feltwork import Entity, FeltworkError, model
from feltwork.engine.loading import builtin_names
from feltwork.engine.scenarios.catalogue import TABLE
from feltwork.engine.scenarios.saving import saved_data
from feltwork.engine.scenarios.shapes import declared
from feltwork.engine.scenarios.stored import CLASSES, FIELDS, stored_name
from feltwork.model.marks import Property

from ..interface.members import assigned_in
from .adding import BAZAAR, FOLDER, stored_records

RECORDS = stored_records()
VARIANTS = [name for name in RECORDS if name.endswith(("-go", "960", "-hill", "rizoma"))]
NAMES = {name for fields in FIELDS.values() for name in fields.values() if name}
NAMES.add(CLASSES[Property])


def all_that_is_saved(match):
    """Less the chance to come, which follows the new seed."""
    data = saved_data(match._configuration, match.position._halt, ())
    data["private"][TABLE].pop("chance-epoch", 0)
    # A shape is written in place or by a label, as it happens to be shared.
    objects = [fields | {"shape": 0} for fields in data["objects"].values() if fields.get("is") != "Shape"]
    shapes = match.position.inspect(lambda game: [board.shape for board in game.stalls[:3]])
    return data["private"], objects, shapes


@pytest.mark.parametrize("name", [name for name in RECORDS if name not in VARIANTS])
def test_a_saved_position_is_the_one_that_its_moves_give(name):
    compare_with_its_record(name)


def test_so_is_a_variants(sample):
    for name in sample(("phantom-go", "quantum-go"), VARIANTS):
        compare_with_its_record(name)


def compare_with_its_record(name):
    game = BAZAAR if "bazaar" in name else name
    played = feltwork.from_record(RECORDS[name], game)
    loaded = feltwork.start(game, seed=0, scenario=FOLDER / f"{name}.toml")
    assert loaded.position == played.position
    assert loaded.view(0) | {"log": []} == played.view(0) | {"log": []}
    if game == BAZAAR:
        # Equality overlooks counters and numbers.
        assert all_that_is_saved(loaded) == all_that_is_saved(played)


def test_every_game_has_a_position():
    assert set(builtin_names()) - set(RECORDS) == set(), "Run `python -m tests.stored.adding`."


def test_the_files_use_every_stored_name_and_the_manual_explains_it():
    files = "".join(file.read_text(encoding="utf-8") for file in FOLDER.glob("*.toml"))
    page = (FOLDER.parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    section = page.partition("### Private fields")[2].partition("\n## ")[0]
    assert NAMES - set(re.findall(r"[a-z-]+", files)) == set()
    assert set(re.findall(r"`([a-z]+-[a-z-]+)`", section)) == NAMES | {TABLE}


def fields_of(kind):
    """Those that are annotated, and those that a method assigns."""
    assigned = assigned_in(kind)
    return {*declared(kind), *(name for name in assigned if not isinstance(getattr(kind, name, 0), property))}


def test_each_private_field_of_the_model_has_a_stored_name():
    modules = [each.name for each in pkgutil.walk_packages(model.__path__, "feltwork.model.")]
    classes = [each for name in modules for each in vars(importlib.import_module(name)).values()]
    public = [kind for kind in CLASSES if kind.__name__ in model.__all__]
    held = {*FIELDS, *(each for each in classes if inspect.isclass(each) and issubclass(each, Entity))}
    unnamed = {
        f"{kind.__name__}.{field}"
        for kind in held | {model.Sight, model.Node, model.Point}
        if kind in CLASSES or kind in FIELDS or not any(issubclass(each, kind) for each in public)
        for field in fields_of(kind)
        if stored_name(kind, field) == field
        and (field.startswith("_") or not any(issubclass(each, kind) for each in public))
    }
    assert unnamed == set(), "Give each a name in engine/scenarios/stored.py, or mark it UNSAVED."
    assert {(kind, field) for kind in FIELDS for field in FIELDS[kind].keys() - fields_of(kind)} == set()
    assert not any(name.isidentifier() for name in NAMES)


@pytest.mark.parametrize("line", ["Permit._seen = 1", "the-engine.turns = 1", "the-engine.nothing = 1"])
def test_a_file_cannot_use_a_fields_own_name(line, tmp_path):
    (tmp_path / "edited.toml").write_text(
        (FOLDER / "bazaar.toml").read_text().replace("[private]", f"[private]\n{line}")
    )
    with pytest.raises(FeltworkError, match="the engine has no such field"):
        feltwork.start(BAZAAR, scenario=tmp_path / "edited.toml")
