"""What passes between the site and a dealer, over pipes that only those two hold."""

from __future__ import annotations

import pickle
import struct
from typing import Any, NamedTuple

HEADER = struct.Struct("!I")
BEAT = 0.5
"""The seconds between a dealer's signs of life."""
SLOW = 0.25
"""A move that takes so many seconds sends its table to the slow lane."""


class Brief(NamedTuple):
    """The first message to a dealer. Each later one is a job's number, a function and its arguments."""

    games: dict[str, str]
    capacity: int
    is_quick: bool
    niceness: int = 0


class Reply(NamedTuple):
    number: int
    value: Any
    error: Exception | None
    seconds: float


class Failure(Exception):
    """The rules failed, or their dealer did. The text may name seeds and cards, so only the host reads it."""


def framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(data)) + data
