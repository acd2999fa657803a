"""Inside a dealer: reaching a line's position, from the nearest one that is kept."""

from __future__ import annotations

import dataclasses
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from feltwork.engine.faults import Endless, RuleFault
from feltwork.engine.position import Position
from feltwork.engine.prompts import IllegalMove
from feltwork.server.dealers.lines import Line, Missed, Outcome, Standing, digests, opening_digest
from feltwork.server.dealers.rulebooks import configuration_of, unplayable

T = TypeVar("T")

_MOST_DISPLACED = 64
_CHANGED = "The rules have changed since it was played."


class Shelf:
    """Each line's latest position, and a few that those displaced: a move may yet fail to be stored."""

    def __init__(self) -> None:
        self.capacity = 1000
        self._latest: OrderedDict[str, tuple[str, Position]] = OrderedDict()
        self._displaced: OrderedDict[str, Position] = OrderedDict()
        self._lock = threading.Lock()
        self._turns: weakref.WeakValueDictionary[str, threading.Lock] = weakref.WeakValueDictionary()

    def turn_of(self, key: str) -> threading.Lock:
        """Held while a line is replayed, so that ten watchers cause one replay."""
        with self._lock:
            return self._turns.setdefault(key, threading.Lock())

    def find(self, key: str, digest: str) -> Position | None:
        with self._lock:
            latest = self._latest.get(key)
            return latest[1] if latest and latest[0] == digest else self._displaced.get(digest)

    def keep(self, key: str, digest: str, position: Position) -> None:
        with self._lock:
            if (old := self._latest.pop(key, None)) and old[0] != digest:
                self._displaced[old[0]] = old[1]
            self._latest[key] = (digest, position)
            if len(self._latest) > self.capacity:
                self._latest.popitem(last=False)
            if len(self._displaced) > _MOST_DISPLACED:
                self._displaced.popitem(last=False)


SHELF = Shelf()


def reach(line: Line) -> tuple[Position, str]:
    """The position at the end of a line, and its digest."""
    trail = digests(line.start, line.moves)
    if (position := SHELF.find(line.key, trail[-1])) is None:
        with SHELF.turn_of(line.key):
            position = _replayed(line, trail)
            SHELF.keep(line.key, trail[-1], position)
    return position, trail[-1]


def at(line: Line, function: Callable[..., T], *arguments: Any) -> T:
    """What a function gives for the position at the end of a line."""
    return function(reach(line)[0], *arguments)


def standing_of(position: Position) -> Standing:
    result = position.result
    return Standing(
        round=position.round,
        to_play=tuple(position.next_to_play()),
        departed=tuple(position.departed),
        points=tuple(f"{float(player.score):.9g}" for player in position._halt.table.players),
        result=None if result is None else Outcome(**dataclasses.asdict(result)),
    )


def _replayed(line: Line, trail: list[str]) -> Position:
    kept = ((done, SHELF.find(line.key, trail[done])) for done in reversed(range(len(trail))))
    done, position = next((pair for pair in kept if pair[1] is not None), (0, None))
    if position is None and line.start != opening_digest(line.setup):
        raise Missed
    with nullcontext() if line.standing is None else replaying():
        position = position or Position._opening(configuration_of(line.setup), int(line.setup.seed))
        for seat, text in line.moves[done:]:
            position = position.after(seat, text)
    check_standing(position, line)
    return position


@contextmanager
def replaying() -> Iterator[None]:
    """A stored move that fails was made by other rules. Which it was, and why, may be secrets."""
    try:
        yield
    except Endless:
        raise
    except (IllegalMove, RuleFault) as error:
        raise unplayable(_CHANGED) from error


def check_standing(position: Position, line: Line) -> None:
    if line.standing is not None and _gist(standing_of(position)) != _gist(line.standing):
        raise unplayable(_CHANGED)


def _gist(standing: Standing) -> object:
    """The words of a result may be mended without spoiling old games."""
    result = standing.result and (standing.result.winners, standing.result.tied)
    return standing.round, standing.to_play, standing.departed, standing.points, result
