"""`BotHints`: what a game tells its bots, apart from its rules."""

from __future__ import annotations

import difflib
import sys
from collections.abc import Callable, Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any, ClassVar

from feltwork.errors import FeltworkError
from feltwork.model.game import Game
from feltwork.model.generators import Luck
from feltwork.model.table import current

_BY_GAME: dict[type[Game], type[BotHints]] = {}


class BotHints:
    """Subclass this, name the `game`, and write any of the methods. The game's variants inherit them.

    They compile as rules do, and are asked only in imagined worlds, so they cannot cheat. They lie outside
    the game: their fields may hold numbers and lists of numbers, but nothing from the table.
    """

    game: ClassVar[type[Game]]
    PASS: ClassVar[int] = -1
    """In place of an option's index."""
    best: str = "mcts"
    """The game's strongest bot, to which `best:1s` gives its budget."""
    levels: tuple[str, ...] = ("random", "mcts:10", "mcts:100", "mcts:1000", "mcts:10000")
    """The bots behind `level:1` and up, weakest first."""
    search: Mapping[str, float] = {}
    """Settings of `mcts` that suit this game."""

    _luck: Luck
    _strategies: ClassVar[tuple[tuple[Callable[..., Any], bool], ...]] = ()

    def __init_subclass__(cls) -> None:
        methods = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        marked = [method for method in methods.values() if hasattr(method, "is_strategy")]
        cls._strategies = tuple((method, method.__code__.co_argcount > 3) for method in marked)
        if "game" in vars(cls):
            _BY_GAME[cls.game] = cls

    def __init__(self) -> None:
        self._luck = Luck()

    def setup(self, game: Any) -> None:
        """Build tables, and change `search`, for a game as its own `setup` left it. Any Python."""

    @staticmethod
    def suit(game: Any) -> bool:
        """Whether these hints are of use in a game with these options, or in this variant."""
        return True

    @staticmethod
    def manners(game: Any, player: Any, seconds: float) -> str | None:
        """At an online table with no secrets, a move's text that every level makes unthinking. Any Python."""
        return None

    def below(self, count: int) -> int:
        """A random number from 0 up to `count`, less one."""
        return self._luck.below(count)

    def evaluate(self, game: Any, seat: int) -> float:
        """How well a seat stands between turns, for `greedy` and `alphabeta`. By default the game's own."""
        return float(game.evaluate(seat))

    def priors(self, game: Any, player: Any, moves: list[Any]) -> list[float]:
        """For each legal move but a pass, the logarithm of how likely it is to be best, plus any constant."""
        return []

    def pass_prior(self, game: Any, player: Any) -> float:
        """The same for passing."""
        return 0.0

    def is_forcing(self, game: Any, player: Any, move: Any) -> bool:
        """Whether an option, legal or not, so upsets `evaluate` that `alphabeta` looks on, as a capture."""
        return False

    def playout(self, game: Any, player: Any, options: Any, legal: Callable[[int], bool]) -> int | None:
        """In a playout, the index of the option to take, or `PASS`. With None, it is any legal move."""
        return None

    def is_settled(self, game: Any, moves: int) -> bool:
        """Whether a playout may stop between turns, after so many moves, and be judged by `payoffs`."""
        return False

    def payoffs(self, game: Any) -> list[float]:
        """What a finished or settled playout gives each seat, from 0 to 1."""
        return [float(game.payoff(seat)) for seat in range(current().seats)]


def hints_classes(rules: type[Game]) -> list[type[BotHints]]:
    """Those of a game and of the games that it derives from, the nearest first."""
    return [*(_BY_GAME[base] for base in rules.__mro__ if base in _BY_GAME), BotHints]


def hints_for(game: Game) -> BotHints:
    """New hints for a game that has been set up."""
    _refuse_slips(type(game))
    hints = next(kind for kind in hints_classes(type(game)) if kind.suit(game))()
    hints.setup(game)
    return hints


def _refuse_slips(rules: type[Game]) -> None:
    """Hints that would never be asked do no visible harm, so they are refused."""
    beside = getattr(sys.modules.get(rules.__module__), "__dict__", {}).values()
    for kind in beside:
        is_hints = isinstance(kind, type) and issubclass(kind, BotHints) and kind is not BotHints
        if is_hints and not hasattr(kind, "game") and not kind.__subclasses__():
            raise FeltworkError(
                f"{kind.__name__} must say whose hints it holds: add game = {rules.__name__}."
            )
    known = [name for name, member in vars(BotHints).items() if callable(member) and name[0] != "_"]
    methods = {
        name: member
        for base in reversed(hints_classes(rules)[0].__mro__)
        for name, member in vars(base).items()
        if isinstance(member, FunctionType)
    }
    called = {name for method in methods.values() for name in _names_in(method.__code__)}
    for name, method in methods.items():
        is_idle = name not in (*known, *called) and name[0] != "_" and not hasattr(method, "is_strategy")
        if is_idle and (near := difflib.get_close_matches(name, known, 1, 0.55)):
            raise FeltworkError(f"Nothing calls {method.__qualname__}(). Did you mean {near[0]!r}?")


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
