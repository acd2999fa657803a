"""A plan with all its files, to be played on a machine that has only Feltwork.

There, the files lie in a copy of the sender's own tree of folders, so that every relative path holds.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from feltwork.bots.specs import parse_bot
from feltwork.engine.faults import shorten
from feltwork.engine.loading import installed_name, name_of
from feltwork.engine.wrapping import own_rules
from feltwork.errors import FeltworkError
from feltwork.playtest.packing import digest, pack, unpack
from feltwork.playtest.plan import Plan
from feltwork.playtest.sources import (
    builtin_marks,
    files_opened,
    lists_of,
    modules_from,
    sources_of,
    stored_options,
)

MOST_BYTES = 64 * 2**20


class BundleError(FeltworkError):
    """Rules cannot be sent to another machine, or cannot be used there."""


@dataclass(frozen=True)
class Bundle:
    """Paths are the sender's absolute ones, written as `_name` has them."""

    plan: Any
    """Packed."""
    files: dict[str, bytes]
    folder: str
    """The sender's working directory."""
    aliases: dict[str, str]
    """For each text in the plan that is an absolute path, the path that it means."""
    spellings: dict[str, tuple[str, str]]
    """For each file, how the sender writes it in full and in messages."""
    marks: dict[str, str]
    rules: str
    """The same for all bundles that can share compiled programs."""

    @classmethod
    def of(cls, plan: Plan, other_bots: Sequence[str] = ()) -> Bundle:
        _refuse_outsiders(plan)
        played, sources = plan.configuration.rules, sources_of(plan)
        rules = own_rules(played)
        if sources.main is None and not (
            rules.__module__.startswith("feltwork.games.") or installed_name(rules)
        ):
            raise BundleError(
                f"{rules.__name__} cannot be sent to a cluster, since it is defined in a script, a notebook "
                "or a function. Put it at the top level of a file of its own, and give that file's path."
            )
        if plan.scenario and plan.scenario.function:
            raise BundleError(
                f"The scenario {plan.scenario.name} is a function, which cannot be sent to a cluster. "
                "Save its position with Match.save_scenario, and give that file."
            )
        lists = lists_of(plan.but(bot_names=[*plan.bot_names, *other_bots]))
        code = {name: parse_bot(name, played).code for name in [*plan.bot_names, *other_bots]}
        own = {name: file for name, file in code.items() if file}
        files = {**sources.modules, **sources.data, **lists, **modules_from(list(own.values()))}
        if sum(map(len, files.values())) > MOST_BYTES:
            raise BundleError(
                f"The files of {plan.title} cannot be sent to a cluster: they come to more than "
                f"{MOST_BYTES >> 20} MiB. The largest is {max(files, key=lambda path: len(files[path]))}."
            )
        game, options = f"{sources.main}:{rules.__name__}", stored_options(plan)
        aliases = {game: f"{_name(sources.main)}:{rules.__name__}"} if sources.main else {}
        aliases |= {name: f"{_name(file)}:{name.rpartition(':')[2]}" for name, file in own.items()}

        def note_alias(text: str) -> str:
            path = Path(os.path.normpath(os.path.expanduser(text.strip())))
            if path.is_absolute() and path.name and any(file.is_relative_to(path) for file in files):
                aliases[text] = _name(path)
            return text

        unpack(pack([options, *plan.bot_names, *other_bots]), note_alias)
        game = game if sources.main else name_of(rules)
        outer = game
        if played._parts:
            wrapper, inner = played._parts
            outer = game if rules is wrapper else name_of(wrapper)
            options[played.wraps] = game if rules is inner else name_of(inner)
        return cls(
            plan=pack(plan.but(game=outer, options=options, bot_names=list(plan.bot_names))),
            files={_name(path): content for path, content in files.items()},
            folder=_name(Path.cwd()),
            aliases=aliases,
            spellings={_name(path): (str(path), shorten(str(path))) for path in files},
            marks=builtin_marks(played),
            rules=digest(
                [outer, game, *([str(path), digest(text)] for path, text in sources.modules.items())]
            ),
        )

    def open(self, root: Path, other_bots: Sequence[str] = ()) -> list[Plan]:
        """Make `root` hold just these files, and set the game up: the plan, and one for each other bot.

        It changes the working directory for a moment, so only one thread may do it at a time.
        """
        self._write(root)

        def moved(text: str) -> str:
            return str(root / self.aliases[text]) if text in self.aliases else text

        plan: Plan = unpack(self.plan, moved)
        with chdir(_within(root, self.folder)), files_opened() as opened:
            plans = [plan, *(plan.but(bot_names=[moved(name)]) for name in other_bots)]
            for each in plans:
                _refuse_outsiders(each)
        for path in opened:
            if _name(path) in self.files and path.is_file() and path.read_bytes() != self.files[_name(path)]:
                raise BundleError(f"Its {path} is not the same as yours. Have the rules use a relative path.")
        for name, mark in builtin_marks(plan.configuration.rules).items():
            if self.marks.get(name) != mark:
                raise BundleError(f"It has another version of {name}. Install the same one everywhere.")
        return plans

    def as_sent(self, text: str, root: Path) -> str:
        """A text with the paths below `root` as the sender would have written them."""
        if root.name not in text:
            return text
        for name, (whole, brief) in sorted(self.spellings.items(), reverse=True):
            path = str(root / name)
            # A fault's file and place have the whole path, and only its story has a brief one.
            if re.fullmatch(rf"(\w+ at )?{re.escape(path)}(:\d+)?", text):
                return text.replace(path, whole)
            text = text.replace(path, brief).replace(shorten(path), brief)
        return text.replace(str(root), "")

    def _write(self, root: Path) -> None:
        wanted = {_within(root, name): content for name, content in self.files.items()}
        _within(root, self.folder).mkdir(parents=True, exist_ok=True)
        for path in [path for path in root.rglob("*") if path.is_file() and path not in wanted]:
            path.unlink()
        for path, content in wanted.items():
            # A sheet that looks new has the rules imported and compiled again.
            if not path.is_file() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def _name(path: Path) -> str:
    """An absolute path as a relative one that any system can hold.

    >>> _name(Path("/home/ann/rules.py"))
    'top/home/ann/rules.py'
    """
    return "/".join(["top" + re.sub(r"\W", "", path.anchor), *path.parts[1:]])


def _within(root: Path, name: str) -> Path:
    path = Path(os.path.normpath(root / name))
    if root not in path.parents or "\0" in name:
        raise BundleError(f"The file {name!r} would lie outside the worker's own folder.")
    return path


def _refuse_outsiders(plan: Plan) -> None:
    """Both ends ask, so that a worker runs no command even if it is sent one."""
    if outside := next((bot for bot in plan.bots if bot.outsider and not bot.code), None):
        raise BundleError(f"{outside.name!r} cannot play on a cluster, whose workers start no programs.")
