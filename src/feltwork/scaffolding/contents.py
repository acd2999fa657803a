"""The text of each file of a new game."""

from __future__ import annotations

import ast
from pathlib import Path
from typing import Any

import jinja2

from feltwork.formats.names import class_name_for, snake_case, unused, words_in
from feltwork.model.fields import instance_fields
from feltwork.model.game import Game
from feltwork.scaffolding.bases import describe

_TEMPLATES = Path(__file__).with_name("templates")
_STAND_IN = "NewGame"
"""The name of the game's class in a template."""


def from_scratch(folder: Path, kind: str) -> dict[str, str]:
    """By name, the files of a card, dice or board game."""
    source = _text(f"{kind}.py")
    name = class_name_for(folder.name, _names_in(source) - {_STAND_IN})
    sheets = {sheet.name: _text(sheet.name) for sheet in _TEMPLATES.glob("*.csv") if sheet.name in source}
    rest = _page_and_test(folder, name, kind=kind, base=None)
    return {"rules.py": source.replace(_STAND_IN, name), **sheets, **rest}


def variant(folder: Path, rules: type[Game]) -> dict[str, str]:
    """By name, the files of a game that plays as another until it is edited."""
    base, fields = describe(rules, folder), instance_fields(rules)
    name = class_name_for(
        folder.name, {"BASE", "Path", base.name, *(each.__name__ for each in rules.__mro__)}
    )
    # The base may itself have been made here.
    limit, counter = (
        unused(field, lambda each: hasattr(rules, each) or each in fields)
        for field in ("turn_limit", "turns_counted")
    )
    source = _filled("variant.py.jinja", class_name=name, base=base, limit=limit, counter=counter)
    return {"rules.py": source, **_page_and_test(folder, name, base=base, limit=limit)}


def _page_and_test(folder: Path, class_name: str, **facts: Any) -> dict[str, str]:
    # pytest refuses two files of one name in a run.
    test = unused(f"test_{snake_case(class_name)}", lambda name: any(folder.parent.glob(f"*/{name}.py")))
    return {
        "rules.md": _filled("rules.md.jinja", title=" ".join(words_in(folder.name)) or class_name, **facts),
        f"{test}.py": _filled("test.py.jinja", **facts),
    }


def _names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


def _text(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _filled(template: str, **facts: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(facts)
