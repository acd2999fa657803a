"""The keys that every scenario may have, and the check that it is for these rules."""

from __future__ import annotations

import re
from pathlib import PurePath
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from feltwork.engine.loading import is_named, name_of
from feltwork.engine.scenarios.document import NONE, VERSION, Key, Scenario, near, shown
from feltwork.model.game import Game

Fields = dict[str, Any]
_KEY_DIGITS = r"^[0-9]{1,39}$"


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Staged(Strict):
    seat: int
    move: str


class LaterKey(Strict):
    round: int
    key: str = Field(pattern=_KEY_DIGITS)


class Saved(Strict):
    """What only a saved position has. With it, the file tells all that differs from set-up."""

    moves: list[str] = []
    staged: list[Staged] = []
    aside: list[str] = []
    """Cards that lie in no zone."""
    shuffle: list[str] = []
    key: str | None = Field(None, pattern=_KEY_DIGITS)
    later_keys: list[LaterKey] = []
    layout: str = ""
    """A checksum of where the cards lie. Memories hold only for that."""


class Outline(Strict):
    format: Literal["feltwork scenario"] = "feltwork scenario"
    version: int = VERSION
    game: str | None = None
    rules_version: int | None = None
    options: Fields = {}
    turn: Any = None
    players: dict[str, Fields] = {}
    state: Fields = {}
    objects: dict[str, Fields] = {}
    saved: Saved | None = None
    private: dict[str, Fields] = {}


M = TypeVar("M", bound=BaseModel)


def validated(model: type[M], data: Any, key: Key) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
    key = Key(key.source, (*key.steps, *problem["loc"]))
    if problem["type"] == "extra_forbidden":
        holder = Saved if problem["loc"][0] == "saved" and len(problem["loc"]) > 1 else model
        known = list(holder.model_fields)
        advice = " A game's own fields go under [state]." if holder is Outline else ""
        raise key.error(f"there is no such key.{near(problem['loc'][-1], known) or advice}")
    if problem["type"] == "missing":
        raise key.error("this key is missing.")
    wanted = re.sub(r"(a valid )?dictionary.*", "a table", problem["msg"]).replace("valid ", "")
    raise key.error(
        f"{wanted.replace('Input', 'it').replace('a int', 'an int')}, not {shown(problem['input'])}."
    )


def outline_of(scenario: Scenario, rules: type[Game]) -> Outline:
    key, version = Key(scenario.name), scenario.data.get("version", VERSION)
    if type(version) is int and version != VERSION:
        advice = " Upgrade Feltwork to read it." if version > VERSION else ""
        raise key.error(
            f"it is in version {version} of the format, and this Feltwork reads {VERSION}.{advice}"
        )
    outline = validated(Outline, scenario.data, key)
    if outline.game is not None and not _names(outline.game, rules):
        ours = title_of(rules)
        hint = "" if is_named(outline.game[:100]) else near(outline.game, [ours])
        raise (key / "game").error(f"this is a scenario of {shown(outline.game)}, not of {ours!r}.{hint}")
    if outline.rules_version not in (None, rules.version):
        raise (key / "rules_version").error(
            f"it is for version {outline.rules_version} of the rules, but these are version {rules.version}. "
            "Delete the line to try it all the same."
        )
    if outline.private and outline.saved is None:
        raise (key / "private").error("only a saved position, which has a [saved] section, has this one.")
    outline.options = _with_nones(outline.options)
    return outline


def _with_nones(raw: Any) -> Any:
    if isinstance(raw, dict):
        return None if raw == NONE else {name: _with_nones(part) for name, part in raw.items()}
    return [_with_nones(part) for part in raw] if isinstance(raw, list) else raw


def title_of(rules: type[Game]) -> str:
    """The game's own name, or else the class's: a scenario should outlive a move to another folder."""
    name = name_of(rules)
    return name if is_named(name.partition(":")[0]) else rules.__name__


def _names(text: str, rules: type[Game]) -> bool:
    """Whether a text names these rules, or rules that they derive from."""
    known: set[str] = set()
    for base in rules.__mro__:
        if issubclass(base, Game) and base is not Game:
            file = PurePath(name_of(base).rpartition(":")[0] or name_of(base))
            known |= {base.__name__, file.stem, file.parent.name}
    place, _, class_name = text.rpartition(":")
    given = class_name if place else PurePath(text).stem
    return _letters(given) in set(map(_letters, known)) - {""}


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
