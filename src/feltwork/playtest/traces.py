"""What is kept of single games that a seed may not repeat: their moves, forfeits and thinking time."""

from __future__ import annotations

from typing import NamedTuple

from feltwork.bots.batch import Batch
from feltwork.bots.referee import Referee
from feltwork.bots.worker import Worker


class Trace(NamedTuple):
    game: int
    """Its number in its series."""
    keys: list[int]
    """Of its moves, unless outside players took part or all seats were random."""
    moves: list[tuple[int, str]] | None
    """Seats and their moves, if outside players took part."""
    forfeits: list[tuple[int, str, str]]
    """Seats, causes and messages."""
    clocks: list[tuple[int, float, int]]
    """The seats that were timed, with their seconds and their moves."""

    @classmethod
    def of(cls, worker: Worker, batch: Batch, game: int) -> Trace:
        """Of the one game that a worker has just played."""
        match, clocks = (worker.match, worker.clocks) if isinstance(worker, Referee) else (None, {})
        return cls(
            game,
            [] if match else list(worker.moves),
            [(seat, move) for seat, move in match.moves] if match else None,
            [(seat, forfeit.cause, forfeit.message) for _, seat, forfeit in batch.forfeits],
            # A first move may include starting a program, or compiling one.
            [(seat, sum(seconds[1:]), len(seconds) - 1) for seat, seconds in clocks.items()],
        )
