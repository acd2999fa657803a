"""When a long-lived process looks for garbage.

A full collection stops everything for as long as it takes to visit every position or socket. Left to itself
Python would make one every second or two under load, and those pauses would be the slowest moves.
"""

from __future__ import annotations

import gc
import sys
import threading
import time

_YOUNG = 10_000
"""So many new objects are looked through in a millisecond or two."""
_LEAST_GROWTH = 1_000_000
"""In the allocator's blocks, which come to about 100 MB."""
_NEVER = 2**30


def collect_sparingly() -> None:
    """Collect fully only when memory has grown by half. Call it once the libraries are loaded."""
    gc.freeze()
    gc.set_threshold(_YOUNG, 2, _NEVER)
    threading.Thread(target=_watch, name="feltwork garbage", daemon=True).start()


def _watch() -> None:
    kept = sys.getallocatedblocks()
    while True:
        time.sleep(1)
        if sys.getallocatedblocks() > kept + max(_LEAST_GROWTH, kept // 2):
            gc.collect()
            kept = sys.getallocatedblocks()
