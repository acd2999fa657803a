"""Limits on how often one person or address may do a thing."""

from __future__ import annotations

import functools
import math
import time

import limits

from feltwork.server.refusals import Refusal
from feltwork.server.settings import Limits

_parsed = functools.cache(limits.parse)


class Rates:
    """Each server process counts for itself."""

    def __init__(self, allowed: Limits) -> None:
        self._allowed = allowed
        self._counter = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())

    def spend(self, name: str, who: object) -> None:
        """Count one use of the rate with this name in `Limits`, or refuse it."""
        rate = _parsed(getattr(self._allowed, name))
        if not self._counter.hit(rate, name, str(who)):
            wait = math.ceil(self._counter.get_window_stats(rate, name, str(who)).reset_time - time.time())
            raise Refusal(
                "too_many", f"The limit on {name.replace('_', ' ')} is {rate}. Try again in {max(wait, 1)} s."
            )
