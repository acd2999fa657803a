"""Bots by name: `random`, `mcts:1000`, a game's strategy, a priority list, `FILE.py:Class`, `gtp:COMMAND`."""

from __future__ import annotations

import functools
import inspect
import os
import re
import shlex
import sys
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from feltwork.bots.alphabeta import DEEPEST, alphabeta
from feltwork.bots.arena import GREEDY, MCTS, MIND, PRIORITIES, RANDOM, Brain
from feltwork.bots.minds import Mind
from feltwork.bots.outside import NOMINAL_SECONDS, OUTSIDE, Outsider
from feltwork.bots.priority_files import PriorityFile, read_priority_file
from feltwork.bots.styles import BotError, Style, styled
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import is_authors
from feltwork.errors import suggestion
from feltwork.model.bot_hints import BotHints, hints_classes
from feltwork.model.game import Game

__all__ = ["Bot", "BotError", "bot_names", "join_bots", "parse_bot", "split_bots"]

DEFAULT_SIMULATIONS = 1000
DEFAULT_WORLDS = 4
DEFAULT_DEPTH = 4
DEFAULT_BUDGET = "1s"
_MOST = 10**9
_MOST_THREADS = 256
_FOLDER, _SUFFIX = "strategies", ".txt"
_GTP = "gtp:"
_OWN = re.compile(r"(.+\.py)(?::([^/\\]*))?", re.DOTALL)
_ENTRY = re.compile(rf"""\s*{_GTP}(?:[^,'"\\]+|\\.?|'[^']*'?|"(?:[^"\\]|\\.?)*"?)*|[^,]*""", re.DOTALL)


class Bot(NamedTuple):
    name: str
    brain: Brain
    file: PriorityFile | None = None
    outsider: Callable[[Configuration], Outsider] | None = None
    """Makes the player, if it is answered from Python. Nothing runs until that is asked for a move."""
    mind: Callable[[Configuration, BotHints], Mind] | None = None
    """Makes the player, if its kind is `MIND`."""
    settings: tuple[tuple[str, float], ...] = ()
    """Those of a search's `Style` that the name gives."""
    code: Path | None = None
    """The file of a user's own bot. Only making its `outsider` runs it."""


def split_bots(text: str) -> list[str]:
    """The names in a list. In an engine's command, a comma that is quoted or escaped is the command's own.

    >>> split_bots("gtp:engine --sizes '9,13',random")
    ["gtp:engine --sizes '9,13'", 'random']
    """
    names, start = [], 0
    while start <= len(text) and (entry := _ENTRY.match(text, start)):
        names.append(entry[0])
        start = entry.end() + 1
    return names


def join_bots(names: Iterable[str]) -> str:
    """A list that `split_bots` reads as these bots."""

    def quoted(name: str) -> str:
        if not name.startswith(_GTP) or len(split_bots(name)) == 1:
            return name
        words = [shlex.quote(word) for word in shlex.split(name.removeprefix(_GTP))]
        return _GTP + " ".join(word if "'" in word else word.replace(",", "\\,") for word in words)

    return ",".join(quoted(name.strip()) for name in names)


def bot_names(rules: type[Game]) -> list[str]:
    """The bots that can play a game."""
    return list(
        dict.fromkeys(
            ["random", "greedy", "mcts", "alphabeta", "best", "level", *_methods(rules), *_lists(rules)]
        )
    )


def _methods(rules: type[Game]) -> list[str]:
    return [method.__name__.replace("_", "-") for method, _ in _strategies(rules)]


def _strategies(rules: type[Game]) -> tuple[tuple[Callable[..., object], bool], ...]:
    return (*rules._strategies, *hints_classes(rules)[0]._strategies)


def _lists(rules: type[Game]) -> dict[str, Path]:
    """The priority lists beside the rules, and beside those that they derive from."""
    found: dict[str, Path] = {}
    for base in rules.__mro__:
        file = getattr(sys.modules.get(base.__module__), "__file__", None)
        if file and is_authors(file):
            for path in _lists_in(Path(file).parent / _FOLDER):
                found.setdefault(path.stem.replace("_", "-"), path)
    return found


def _lists_in(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except (OSError, ValueError):
        return []
    return [path for path in paths if path.suffix.lower() == _SUFFIX and not path.name.startswith(".")]


def parse_bot(text: str, rules: type[Game]) -> Bot:
    """The bot that a path, or a name with its optional `:number`, stands for."""
    text = text.strip()
    if text.startswith(_GTP) or text == "gtp":
        return _engine(text)
    if own := _OWN.fullmatch(text):
        return _own(text, own[1], own[2])
    if text.lower().endswith(_SUFFIX) or "/" in text or os.sep in text:
        return _from_file(text, _located(text, rules))
    name, colon, amount = text.partition(":")
    name, known, methods = name.replace("_", "-"), bot_names(rules), _methods(rules)
    if name not in known:
        hint = suggestion(name, [*known, *map(str, _lists_in(Path()))])
        if os.path.isfile(file := f"{text.partition(':')[0]}.py"):
            hint = f" For a class in {file}, write {file}:{amount or 'MyBot'}."
        raise BotError(f"There is no bot {name!r}.{hint} This game's bots are: {', '.join(known)}.")
    if name in ("best", "level") and name not in methods:
        return parse_bot(_meant(name, amount if colon else None, rules), rules)._replace(name=text)
    if name == "mcts":
        return _search(text, amount if colon else str(DEFAULT_SIMULATIONS))
    if name == "alphabeta":
        return _alphabeta(text, amount if colon else str(DEFAULT_DEPTH))
    if name == "greedy":
        return Bot(text, _greedy(amount) if colon else Brain(GREEDY, DEFAULT_WORLDS))
    kind = RANDOM if name == "random" else methods.index(name) if name in methods else PRIORITIES
    if kind < 0 or not _strategies(rules)[kind][1]:
        if colon:
            raise BotError(f"The bot {name} takes no number, but was given {amount!r}.")
        return _from_file(text, _lists(rules)[name]) if kind == PRIORITIES else Bot(text, Brain(kind))
    default = list(inspect.signature(_strategies(rules)[kind][0]).parameters.values())[
        2 + (kind >= len(rules._strategies))
    ].default
    if not colon and isinstance(default, int):
        return Bot(text, Brain(kind, default))
    if not re.fullmatch(r"-?[0-9]{1,18}", amount):
        raise BotError(f"The bot {name} takes a whole number, as in {name}:20, not {amount!r}.")
    return Bot(text, Brain(kind, int(amount)))


def _engine(text: str) -> Bot:
    from feltwork.bots.gtp.seat import GtpSeat, words_of

    brain = Brain(OUTSIDE, zlib.crc32(text.encode(errors="replace")), NOMINAL_SECONDS)
    return Bot(text, brain, outsider=functools.partial(GtpSeat, words_of(text[len(_GTP) :])))


def _own(text: str, file: str, name: str | None) -> Bot:
    from feltwork.bots.own.seat import OwnSeat, Source

    path = Path(os.path.expanduser(file))
    if not os.path.isfile(path):
        beside = [str(each) for each in path.parent.glob("*.py")] if os.path.isdir(path.parent) else []
        raise BotError(f"There is no file {file!r}.{suggestion(file, beside)}")
    if not name or not name.isidentifier():
        raise BotError(f"Name a bot's class after its file, as in {file}:MyBot, not {text!r}.")
    try:
        source = Source(path.resolve(), name, zlib.crc32(name.encode() + path.read_bytes()), os.getcwd())
    except OSError as error:
        raise BotError(f"{file} cannot be read: {error.strerror}.") from None
    brain = Brain(OUTSIDE, source.checksum, NOMINAL_SECONDS)
    return Bot(text, brain, outsider=functools.partial(OwnSeat, source), code=source.file)


def _located(text: str, rules: type[Game]) -> Path:
    path = Path(os.path.expanduser(text))
    if not os.path.exists(path):
        hint = suggestion(text, [*map(str, _lists_in(path.parent)), *_lists(rules)])
        raise BotError(f"There is no priority list {text!r}.{hint}")
    return path


def _from_file(name: str, path: Path) -> Bot:
    file = read_priority_file(path)
    return Bot(name, Brain(PRIORITIES, zlib.crc32(file.text.encode())), file)


def _greedy(worlds: str) -> Brain:
    if re.fullmatch(r"[0-9]{1,10}", worlds) and 0 < int(worlds) <= _MOST:
        return Brain(GREEDY, int(worlds))
    raise BotError(f"The bot greedy takes the worlds to imagine a move, as in greedy:10, not {worlds!r}.")


def _alphabeta(text: str, budget: str) -> Bot:
    depth, seconds = budget_of("alphabeta", budget, "a depth", DEFAULT_DEPTH)
    if depth > DEEPEST:
        raise BotError(f"The bot alphabeta looks at most {DEEPEST} decisions ahead, not {depth}.")
    return Bot(text, Brain(MIND, depth, seconds), mind=alphabeta)


def _meant(name: str, amount: str | None, rules: type[Game]) -> str:
    """The bot that `best` or a level stands for in this game."""
    hints = hints_classes(rules)[0]
    if name == "best":
        kind, colon, settings = hints.best.partition(":")
        meant = f"{kind}:{DEFAULT_BUDGET if amount is None else amount}{colon}{settings}"
    elif amount in [str(level + 1) for level in range(len(hints.levels))]:
        meant = hints.levels[int(amount or 0) - 1]
    else:
        raise BotError(f"This game's levels run from level:1 to level:{len(hints.levels)}.")
    if meant.partition(":")[0] in ("best", "level"):
        raise BotError(f"{hints.__name__} must name a bot such as mcts for {name!r}, not {meant!r}.")
    return meant


def budget_of(name: str, text: str, unit: str, example: int) -> tuple[int, float]:
    """A count or else seconds, from what follows a bot's colon."""
    if re.fullmatch(r"[0-9]{1,10}", text) and 0 < int(text) <= _MOST:
        return int(text), 0.0
    if re.fullmatch(r"([0-9]{1,6}\.?[0-9]*|\.[0-9]+)s", text) and float(text[:-1]) > 0:
        return 0, float(text[:-1])
    raise BotError(
        f"The bot {name} takes {unit} or seconds a move, "
        f"as in {name}:{example} or {name}:0.25s, not {text!r}."
    )


def _search(text: str, rest: str) -> Bot:
    budget, *parts = rest.split(":")
    settings = {}
    for name, _, number in (part.partition("=") for part in parts):
        if not re.fullmatch(r"[0-9]{1,7}(\.[0-9]*)?|\.[0-9]+", number):
            raise BotError(f"Write a setting of mcts as in mcts:1000:rave=300, not {name}={number}.")
        settings[name] = float(number)
    threads = settings.pop("threads", 1.0)
    if threads not in range(1, _MOST_THREADS + 1):
        raise BotError(f"A search has 1 to {_MOST_THREADS} threads, not {threads:g}.")
    styled(Style(), settings)
    variety = zlib.crc32(repr(sorted(settings.items())).encode()) if settings else 0
    bot = Bot(
        text,
        Brain(MCTS, *budget_of("mcts", budget, "simulations", 1000), variety),
        settings=(*settings.items(),),
    )
    if threads == 1:
        return bot
    from feltwork.bots.committee import Committee

    brain = Brain(OUTSIDE, zlib.crc32(text.encode()), bot.brain.seconds or NOMINAL_SECONDS)
    return Bot(text, brain, outsider=functools.partial(Committee, bot, int(threads)))
