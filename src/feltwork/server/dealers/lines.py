"""How the site and a dealer speak of a game: what was set up, and the line of moves since."""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

Move = tuple[int, str]
"""A seat, and its move."""


class Setup(BaseModel):
    """All that is settled when a table is made. Its seed is secret until the game is over."""

    model_config = ConfigDict(frozen=True)

    game: str
    rules_version: int
    options: dict[str, Any]
    seed: str
    scenario: dict[str, Any] | None = None
    seat_names: tuple[str, ...] = ()
    """What the rules call each seat's players."""
    sides: tuple[int, ...] = ()
    """For each seat, a number that it shares with its team."""
    agreed_draws: bool = False
    hides_things: bool = False


class Outcome(BaseModel):
    model_config = ConfigDict(frozen=True)

    winners: tuple[int, ...]
    scores: tuple[float, ...]
    reason: str
    tied: bool
    stalled: bool


class Standing(BaseModel):
    """Where a game stands, as everyone may know. A replay that ends elsewhere was by other rules."""

    model_config = ConfigDict(frozen=True)

    round: int
    to_play: tuple[int, ...]
    departed: tuple[int, ...]
    points: tuple[str, ...]
    """Each player's plain `score`."""
    result: Outcome | None


class Line(NamedTuple):
    """The way to a position. A digest names each one on it, so a dealer can start from any that it kept."""

    key: str
    """Whose line it is. A dealer keeps the latest position of each."""
    setup: Setup
    start: str
    """The digest of the position that the moves start from."""
    moves: Sequence[Move]
    standing: Standing | None = None
    """Where it should lead, if that is known."""

    @classmethod
    def whole(cls, key: str, setup: Setup, moves: Sequence[Move], standing: Standing | None = None) -> Line:
        return cls(key, setup, opening_digest(setup), moves, standing)


class Missed(Exception):
    """The dealer has none of a line's positions, and needs it from the opening."""


def opening_digest(setup: Setup) -> str:
    return _digest(repr((setup.game, setup.rules_version, setup.seed, setup.options, setup.scenario)))


def digest_after(digest: str, move: Move) -> str:
    return _digest(f"{digest} {move[0]} {move[1]}")


def digests(start: str, moves: Iterable[Move]) -> list[str]:
    """Before each move, and after the last."""
    return list(itertools.accumulate(moves, digest_after, initial=start))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()
