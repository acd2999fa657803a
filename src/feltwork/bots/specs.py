"""Bots by name: `random`, `mcts:1000`, `mcts:0.25s`, or one of a game's strategies."""

from __future__ import annotations

import inspect
import re
from typing import NamedTuple

from feltwork.bots.arena import MCTS, RANDOM, Brain
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.game import Game

DEFAULT_SIMULATIONS = 1000
_MOST = 10**9


class BotError(FeltworkError):
    """A bot's name is unknown, or what follows its colon does not fit."""


class Bot(NamedTuple):
    name: str
    brain: Brain


def bot_names(rules: type[Game]) -> list[str]:
    """The bots that can play a game."""
    return ["random", "mcts", *(method.__name__.replace("_", "-") for method, _ in rules._strategies)]


def parse_bot(text: str, rules: type[Game]) -> Bot:
    """The bot that a name, with its optional `:number`, stands for."""
    text = text.strip()
    name, colon, amount = text.partition(":")
    name, known = name.replace("_", "-"), bot_names(rules)
    if name not in known:
        raise BotError(
            f"There is no bot {name!r}.{suggestion(name, known)} This game's bots are: {', '.join(known)}."
        )
    if name == "mcts":
        return Bot(text, _search(amount) if colon else Brain(MCTS, DEFAULT_SIMULATIONS))
    kind = RANDOM if name == "random" else known.index(name) - 2
    if kind == RANDOM or not rules._strategies[kind][1]:
        if colon:
            raise BotError(f"The bot {name} takes no number, but was given {amount!r}.")
        return Bot(text, Brain(kind))
    default = list(inspect.signature(rules._strategies[kind][0]).parameters.values())[2].default
    if not colon and isinstance(default, int):
        return Bot(text, Brain(kind, default))
    if not re.fullmatch(r"-?[0-9]{1,18}", amount):
        raise BotError(f"The bot {name} takes a whole number, as in {name}:20, not {amount!r}.")
    return Bot(text, Brain(kind, int(amount)))


def _search(budget: str) -> Brain:
    if re.fullmatch(r"[0-9]{1,10}", budget) and 0 < int(budget) <= _MOST:
        return Brain(MCTS, int(budget))
    if re.fullmatch(r"([0-9]{1,6}\.?[0-9]*|\.[0-9]+)s", budget) and float(budget[:-1]) > 0:
        return Brain(MCTS, 0, float(budget[:-1]))
    raise BotError(
        f"The bot mcts takes simulations or seconds a move, as in mcts:1000 or mcts:0.25s, not {budget!r}."
    )
