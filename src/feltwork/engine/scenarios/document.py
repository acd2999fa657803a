"""A scenario as plain data: reading it from a file or from code, and checking its outline."""

from __future__ import annotations

import enum
import json
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from feltwork.engine.arranging import ScenarioError
from feltwork.errors import suggestion

FORMAT = "feltwork scenario"
VERSION = 1
LARGEST = 4 * 2**20
"""In bytes."""
DEEPEST = 60
"""Of lists and tables, one inside another."""

NONE = {"is": "none"}
"""TOML has no word for None."""

_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[{{,\[])[ \t]*+(?:{_KEY_PART}){{{DEEPEST}}}", re.MULTILINE)
"""The parser's time grows with the square of a dotted key's length."""


@dataclass(frozen=True)
class Scenario:
    """A description or a function. It is tied to no game yet."""

    name: str
    data: dict[str, Any] = field(default_factory=dict)
    function: Callable[[Any], object] | None = None
    path: str | None = None


ScenarioSource = str | os.PathLike[str] | Mapping[str, Any] | Callable[[Any], object] | Scenario


class Key(NamedTuple):
    """A place in a scenario, for errors."""

    source: str
    steps: tuple[str | int, ...] = ()

    def __truediv__(self, step: str | int) -> Key:
        return Key(self.source, (*self.steps, step))

    @property
    def path(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{_quoted(step)}" for step in self.steps)
        return "".join(steps)[1:]

    def __str__(self) -> str:
        return f"{self.source}, at {self.path}" if self.steps else self.source

    def error(self, problem: str) -> ScenarioError:
        return ScenarioError(f"{self}: {problem}")


def _quoted(step: str) -> str:
    return step if re.fullmatch(r"[A-Za-z0-9_-]{1,80}", step) else json.dumps(step[:80], ensure_ascii=False)


def shown(raw: Any) -> str:
    """A value from a scenario, in a few words."""
    if isinstance(raw, list | dict):
        return "a list" if isinstance(raw, list) else "a table"
    return (
        str(raw).lower() if isinstance(raw, bool) else repr(raw[:80] if isinstance(raw, str) else raw)[:100]
    )


def near(wrong: object, known: Any) -> str:
    """`suggestion`, for text of any length."""
    return suggestion(str(wrong)[:100], known)


def as_scenario(source: ScenarioSource) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if isinstance(source, str | os.PathLike):
        return _read(os.fspath(source))
    if isinstance(source, Mapping):
        return from_data(source, "The scenario")
    if callable(source):
        return Scenario(getattr(source, "__name__", "a function"), function=source)
    raise ScenarioError(f"A scenario is a file's path, a dict or a function, not {type(source).__name__}.")


def from_data(data: Mapping[str, Any], name: str) -> Scenario:
    return Scenario(name, plain(data, Key(name)))


def plain(value: Any, key: Key) -> Any:
    """A copy that holds only what TOML and JSON both can."""
    if len(key.steps) > DEEPEST:
        raise Key(key.source, key.steps[:3]).error(f"a scenario is nested at most {DEEPEST} deep.")
    if value is None:
        return dict(NONE)
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Mapping):
        names = [name.name if isinstance(name, enum.Enum) else str(name) for name in value]
        return {name: plain(part, key / name) for name, part in zip(names, value.values(), strict=True)}
    if isinstance(value, list | tuple | set | frozenset):
        parts = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
        return [plain(part, key / place) for place, part in enumerate(parts)]
    raise key.error(f"a scenario cannot hold a {type(value).__name__}. Write a number, or text in quotes.")


def check_scenario_path(path: str | os.PathLike[str]) -> None:
    """Raise now if a scenario could not be written here, so that no game is played in vain."""
    path = Path(path)
    if path.suffix.lower() != ".toml":
        raise ScenarioError(f"{path} cannot be written: a scenario's name ends in .toml.")
    if not os.path.isdir(path.parent):
        raise ScenarioError(f"{path} cannot be written: there is no folder {path.parent}.")


def _read(name: str) -> Scenario:
    text = _text_of(name)
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        data = tomllib.loads(text)
    except RecursionError:
        raise ScenarioError(f"{name}: a scenario is nested at most {DEEPEST} deep.") from None
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(f"{name} is not valid TOML: {error}.{_advice(text, str(error))}") from None
    except ValueError:
        raise ScenarioError(f"{name} is not valid TOML: it has a number with thousands of digits.") from None
    for required, example in (("version", f"{VERSION}"), ("game", '"NAME"')):
        if required not in data:
            misspelt = re.search(r"'(.*)'", suggestion(required, set(data) - {"rules_version", "state"}))
            hint = f" Did you mean {required!r} for {misspelt[1]!r}?" if misspelt else ""
            raise ScenarioError(f"{name} needs the line {required} = {example}, above any [section].{hint}")
    return Scenario(name, plain(data, Key(name)), path=name)


def _advice(text: str, problem: str) -> str:
    if text.lstrip().startswith("{"):
        return " If it is a record, save a position from it: feltwork replay FILE --save-scenario OUT.toml"
    place = re.search(r"at line (\d+)", problem)
    line = text.split("\n")[int(place[1]) - 1].strip()[:200] if place else ""
    hint = '\nWrite text in straight quotes, as in "Ace".' if re.search("[\u201c\u201d\u2018]", line) else ""
    return f"\n    {line}{hint}" if line else ""


def _text_of(name: str) -> str:
    path = Path(name)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except FileNotFoundError:
        beside = [str(other) for other in path.parent.glob("*.toml")]
        raise ScenarioError(f"There is no file {name!r}.{near(name, beside)}") from None
    except (OSError, ValueError) as error:
        raise ScenarioError(f"{name} cannot be read: {getattr(error, 'strerror', error)}.") from error
    if len(data) > LARGEST:
        raise ScenarioError(f"{name} is too large: a scenario has at most {LARGEST >> 20} MiB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ScenarioError(f"{name}, line {line}: this is not UTF-8. Save the file as UTF-8.") from None
