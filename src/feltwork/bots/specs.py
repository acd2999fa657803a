"""Bots by name: `random`, `greedy`, `mcts:1000`, a game's strategy, a priority list, or `gtp:COMMAND`."""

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

from feltwork.bots.arena import GREEDY, MCTS, PRIORITIES, RANDOM, Brain
from feltwork.bots.outside import NOMINAL_SECONDS, OUTSIDE, Outsider
from feltwork.bots.priority_files import PriorityFile, read_priority_file
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import is_authors
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.game import Game

DEFAULT_SIMULATIONS = 1000
DEFAULT_WORLDS = 4
_MOST = 10**9
_FOLDER, _SUFFIX = "strategies", ".txt"
_GTP = "gtp:"
_ENTRY = re.compile(rf"""\s*{_GTP}(?:[^,'"\\]+|\\.?|'[^']*'?|"(?:[^"\\]|\\.?)*"?)*|[^,]*""", re.DOTALL)


class BotError(FeltworkError):
    """A bot's name is unknown, or what follows its colon does not fit."""


class Bot(NamedTuple):
    name: str
    brain: Brain
    file: PriorityFile | None = None
    outsider: Callable[[Configuration], Outsider] | None = None
    """Makes the player, if it is answered from Python. Nothing runs until that is asked for a move."""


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
    return list(dict.fromkeys(["random", "greedy", "mcts", *_methods(rules), *_lists(rules)]))


def _methods(rules: type[Game]) -> list[str]:
    return [method.__name__.replace("_", "-") for method, _ in rules._strategies]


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
    if text.lower().endswith(_SUFFIX) or "/" in text or os.sep in text:
        return _from_file(text, _located(text, rules))
    name, colon, amount = text.partition(":")
    name, known, methods = name.replace("_", "-"), bot_names(rules), _methods(rules)
    if name not in known:
        hint = suggestion(name, [*known, *map(str, _lists_in(Path()))])
        raise BotError(f"There is no bot {name!r}.{hint} This game's bots are: {', '.join(known)}.")
    if name == "mcts":
        return Bot(text, _search(amount) if colon else Brain(MCTS, DEFAULT_SIMULATIONS))
    if name == "greedy":
        return Bot(text, _greedy(amount) if colon else Brain(GREEDY, DEFAULT_WORLDS))
    kind = RANDOM if name == "random" else methods.index(name) if name in methods else PRIORITIES
    if kind < 0 or not rules._strategies[kind][1]:
        if colon:
            raise BotError(f"The bot {name} takes no number, but was given {amount!r}.")
        return _from_file(text, _lists(rules)[name]) if kind == PRIORITIES else Bot(text, Brain(kind))
    default = list(inspect.signature(rules._strategies[kind][0]).parameters.values())[2].default
    if not colon and isinstance(default, int):
        return Bot(text, Brain(kind, default))
    if not re.fullmatch(r"-?[0-9]{1,18}", amount):
        raise BotError(f"The bot {name} takes a whole number, as in {name}:20, not {amount!r}.")
    return Bot(text, Brain(kind, int(amount)))


def _engine(text: str) -> Bot:
    from feltwork.bots.gtp.seat import GtpSeat, words_of

    brain = Brain(OUTSIDE, zlib.crc32(text.encode(errors="replace")), NOMINAL_SECONDS)
    return Bot(text, brain, outsider=functools.partial(GtpSeat, words_of(text[len(_GTP) :])))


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


def _search(budget: str) -> Brain:
    if re.fullmatch(r"[0-9]{1,10}", budget) and 0 < int(budget) <= _MOST:
        return Brain(MCTS, int(budget))
    if re.fullmatch(r"([0-9]{1,6}\.?[0-9]*|\.[0-9]+)s", budget) and float(budget[:-1]) > 0:
        return Brain(MCTS, 0, float(budget[:-1]))
    raise BotError(
        f"The bot mcts takes simulations or seconds a move, as in mcts:1000 or mcts:0.25s, not {budget!r}."
    )
