"""What makes two playtests the same run, and how two differ in words."""

from __future__ import annotations

import json
import os
from importlib.metadata import version
from pathlib import Path
from typing import Any

from feltwork.engine.configuration import stored_option
from feltwork.engine.variations import Variation
from feltwork.playtest.packing import digest, pack
from feltwork.playtest.plan import Plan
from feltwork.playtest.sources import sources_of

Identity = dict[str, dict[str, Any]]
"""`settings` are values that a person can read, and `texts` are digests. Both are by their names in words."""

_LONGEST_VALUE = 80


def identity_of(plan: Plan) -> Identity:
    """It stays the same if the game's folder is moved, or its rules are named in another way."""
    sources, variation = sources_of(plan), plan.variation or Variation()
    home = sources.main.parent if sources.main else Path.cwd()
    settings = {
        "the game": plan.configuration.rules.__name__,
        "the seed": str(plan.seed),
        "the bots": ",".join(bot.name for bot in plan.bots),
        "the noise": float(plan.noise),
        "Feltwork's version": version("feltwork"),
        **{f"the option {name}": _plain(value) for name, value in plan.configuration.options.items()},
        **{f"{each.card}'s {each.column} in {each.sheet}": each.value for each in variation.overrides},
    }
    texts = {
        **sources.marks,
        **{_relative(path, home): _digest(text) for path, text in (sources.modules | sources.data).items()},
        **{f"the list {bot.name}": _digest(bot.file.text.encode()) for bot in plan.bots if bot.file},
        **{f"the bot {bot.name}": str(bot.brain.amount) for bot in plan.bots if bot.code},
        **{f"the substitute for {each.sheet}": _digest(each.data) for each in variation.substitutes},
        **({"the scenario": digest(pack(plan.scenario.data))} if plan.scenario else {}),
    }
    return {"settings": json.loads(json.dumps(settings)), "texts": texts}


def differences(stored: Identity, present: Identity) -> list[str]:
    """A line for each thing that is not as it was. Of two different games, that is all there is to say."""
    lines = []
    then, now = stored["settings"], present["settings"]
    for name in then | now:
        if json.dumps(then.get(name), sort_keys=True) != json.dumps(now.get(name), sort_keys=True):
            lines.append(f"{name}: {_shown(then, name)} there, {_shown(now, name)} here")
            if name == "the game":
                return lines
    then, now = stored["texts"], present["texts"]
    for name in then | now:
        if then.get(name) != now.get(name):
            change = "is new" if name not in then else "has changed" if name in now else "is no longer used"
            lines.append(f"{name} {change}")
    return lines


def listed(lines: list[str]) -> str:
    return "".join(f"\n  {line}" for line in lines) + "\n"


def _plain(value: Any) -> Any:
    stored = stored_option(value)
    return sorted(stored, key=repr) if isinstance(value, set | frozenset) else stored


def _digest(content: bytes) -> str:
    """Git changes a text's line ends from one system to another."""
    return digest(content if b"\0" in content else content.replace(b"\r\n", b"\n"))


def _relative(path: Path, home: Path) -> str:
    return Path(os.path.relpath(path, home)).as_posix() if path.anchor == home.anchor else str(path)


def _shown(settings: dict[str, Any], name: str) -> str:
    text = str(settings.get(name, "not set"))
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
