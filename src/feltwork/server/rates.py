"""Limits on how often one person or address may do a thing."""

from __future__ import annotations

import functools
import math
import time

import limits

from feltwork.server.refusals import Refusal
from feltwork.server.settings import Limits

_parsed = functools.cache(limits.parse)
_LEAST_ROOM = 1000


class Rates:
    """Each server process counts for itself."""

    def __init__(self, allowed: Limits) -> None:
        self._allowed = allowed
        # The library's own store starts a thread, to look through every key, up to 100 times a second.
        self._windows: dict[tuple[str, str], tuple[float, int]] = {}
        """For each rate and spender, when the present window ends, and what has been spent in it."""
        self._room = _LEAST_ROOM

    def spend(self, name: str, who: object) -> None:
        """Count one use of the rate with this name in `Limits`, or refuse it."""
        rate = _parsed(getattr(self._allowed, name))
        key, now = (name, str(who)), time.monotonic()
        if len(self._windows) > self._room:
            self._windows = {key: window for key, window in self._windows.items() if window[0] > now}
            self._room = max(_LEAST_ROOM, 2 * len(self._windows))
        end, spent = self._windows.get(key, (now, 0))
        if end <= now:
            end, spent = now + rate.get_expiry(), 0
        self._windows[key] = end, spent + 1
        if spent >= rate.amount:
            wait = math.ceil(end - now)
            raise Refusal(
                "too_many", f"The limit on {name.replace('_', ' ')} is {rate}. Try again in {max(wait, 1)} s."
            )

    def forgive(self, name: str, who: object) -> None:
        self._windows.pop((name, str(who)), None)
