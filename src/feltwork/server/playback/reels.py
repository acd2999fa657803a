"""Inside a dealer: going back to any round of a game, from a few positions that are kept along it."""

from __future__ import annotations

import bisect
import dataclasses
import threading
from collections import OrderedDict
from typing import Literal

from feltwork.engine.log import Log
from feltwork.engine.position import Position
from feltwork.engine.prompts import running
from feltwork.engine.scenes import Scene
from feltwork.model import Board
from feltwork.model.table import EVERYONE, SPECTATORS
from feltwork.server.dealers import jobs, positions
from feltwork.server.dealers.lines import Line, Missed, Move, digests, opening_digest
from feltwork.server.dealers.positions import check_standing, replaying
from feltwork.server.dealers.rulebooks import configuration_of

_MOST_REELS = 16
_MOST_MARKS = 40
_MOST_PASSED = 16
"""So a reel holds under 60 positions, however long its game."""


class Reel:
    """One game's moves, with the position after every `stride` of them."""

    def __init__(self, opening: Position, digest: str) -> None:
        self.digest, self.last, self.stride = digest, opening, 1
        self._moves: list[Move] = []
        self._rounds = [opening.round]
        """The round before each move, and after the last."""
        self._marks = [opening]
        self._passed: OrderedDict[int, Position] = OrderedDict()
        """Those last worked out, by their count of moves. A viewer's next step is likely among them."""

    def add(self, move: Move, digest: str) -> None:
        self.last, self.digest = self.last.after(*move), digest
        self._moves.append(move)
        self._rounds.append(self.last.round)
        if len(self._moves) % self.stride == 0:
            self._marks.append(self.last)
        if len(self._marks) > _MOST_MARKS:
            self._marks, self.stride = self._marks[::2], 2 * self.stride

    def at_round(self, number: int) -> Position:
        """As it began, so before anything was tried or staged in it."""
        wanted = min(bisect.bisect_left(self._rounds, number), len(self._moves))
        marked = wanted - wanted % self.stride
        done = max((count for count in self._passed if marked < count <= wanted), default=marked)
        position = self._marks[done // self.stride] if done == marked else self._passed[done]
        for count in range(done, wanted):
            self._passed[count + 1] = position = position.after(*self._moves[count])
            if len(self._passed) > _MOST_PASSED:
                self._passed.popitem(last=False)
        return position


_reels: OrderedDict[str, Reel] = OrderedDict()
_lock = threading.Lock()


def round_picture(line: Line, number: int | None, seat: int | Literal["all"] | None) -> jobs.Picture:
    """Without a number, it is of the line's end."""
    position = position_at(line, number)
    return jobs.picture(laid_open(position), None) if seat == "all" else jobs.picture(position, seat)


def position_at(line: Line, number: int | None) -> Position:
    with positions.SHELF.turn_of(f"{line.key} playback"):
        reel = _reel_of(line)
        return reel.last if number is None else reel.at_round(number)


def laid_open(position: Position) -> Position:
    """A copy to look at, in which spectators see every card, secret, board and move."""
    table = position._configuration.clone(position._halt.table)
    with running(table, position._seed):
        scene = Scene(table, SPECTATORS)
        scene.table(leave_out=())
    for thing, _ in scene.drawn.values():
        if isinstance(thing, Board):
            thing.hidden = False
    for card in table.cards:
        card._seen = EVERYONE
    for secret in table.secrets:
        secret._seen = EVERYONE
    table.memories = []
    entries = [entry._replace(audience=EVERYONE) for entry in position._log.entries() if entry.audience]
    return dataclasses.replace(
        position,
        _halt=position._halt._replace(table=table),
        _log=Log().plus(entries),
        _answered=tuple((prompt, answer, EVERYONE) for prompt, answer, _ in position._answered),
    )


def _reel_of(line: Line) -> Reel:
    trail = digests(line.start, line.moves)
    with _lock:
        reel = _reels.pop(line.key, None)
    with replaying():
        if reel is None or reel.digest not in trail:
            if line.start != opening_digest(line.setup):
                raise Missed
            reel = Reel(Position._opening(configuration_of(line.setup), int(line.setup.seed)), line.start)
        for done in range(trail.index(reel.digest), len(line.moves)):
            reel.add(line.moves[done], trail[done + 1])
    check_standing(reel.last, line)
    with _lock:
        _reels[line.key] = reel
        if len(_reels) > _MOST_REELS:
            _reels.popitem(last=False)
    return reel
