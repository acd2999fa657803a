"""Laying a saved position out as TOML, so that it reads and compares well."""

from __future__ import annotations

import os
from typing import Any

import tomlkit

from feltwork.engine.arranging import ScenarioError
from feltwork.engine.drafts import write_whole
from feltwork.engine.scenarios.document import LARGEST, check_scenario_path

_WIDTH = 100
_COMMENTS = {
    "": "This file holds the game's secrets. Zones read from the bottom up, and grids from the top down.",
    "saved": 'For a new order of unseen cards in each game, name their zones here, as in shuffle = ["deck"].',
    "private": "Feltwork's own fields have a hyphen. The others are private, or were not made in set-up.",
}
_DIVIDED = ("players", "objects")


def write_scenario(data: dict[str, Any], path: str | os.PathLike[str]) -> None:
    check_scenario_path(path)
    try:
        contents = _text_of(data).encode()
        if len(contents) > LARGEST:
            raise ScenarioError(f"{path} cannot be written: a scenario has at most {LARGEST >> 20} MiB.")
        write_whole(path, contents)
    except (OSError, UnicodeError) as error:
        raise ScenarioError(f"{path} cannot be written: {getattr(error, 'strerror', error)}.") from error


def _text_of(data: dict[str, Any]) -> str:
    sections = [
        _section("", "", {name: value for name, value in data.items() if not isinstance(value, dict)})
    ]
    for name, value in data.items():
        if name in _DIVIDED:
            sections += [
                _section(name, f"[{name}.{_key(label)}]\n", fields) for label, fields in value.items()
            ]
        elif isinstance(value, dict):
            sections.append(_section(name, f"[{name}]\n", value))
    return "\n".join(sections)


def _section(name: str, heading: str, fields: dict[str, Any]) -> str:
    comment = f"# {_COMMENTS[name]}\n" if name in _COMMENTS else ""
    return heading + comment + "".join(_entry(_key(field), value) for field, value in fields.items())


def _entry(key: str, value: Any) -> str:
    """One line if it fits. Otherwise a table's keys are dotted, and a list is broken into lines."""
    line = f"{key} = {_inline(value)}\n"
    is_picture = isinstance(value, list) and len(value) > 1 and all(map(_is_row, value))
    if (len(line) <= _WIDTH and not is_picture) or not value or not isinstance(value, list | dict):
        return line
    if isinstance(value, dict):
        return "".join(_entry(f"{key}.{_key(name)}", part) for name, part in value.items())
    lines = [""]
    for item in map(_inline, value):
        if lines[-1] and (is_picture or len(lines[-1]) + len(item) > _WIDTH - 6):
            lines.append("")
        lines[-1] += f" {item},"
    return f"{key} = [\n" + "".join(f"   {line}\n" for line in lines) + "]\n"


def _is_row(item: Any) -> bool:
    return isinstance(item, str) and len(item.split()) > 2 and "#" not in item


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(name)} = {_inline(part)}" for name, part in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item(value).as_string())
