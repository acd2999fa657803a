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
_PAUSE = 0.1
"""The seconds between two looks at the young.

Python goes by how many more objects were made than freed. A move frees about as many as it makes, so by the
time that Python looked every table's position would be young, and all tables would wait for that.
"""
_LOOKS_IN_A_WEIGHING = 10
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
        for _ in range(_LOOKS_IN_A_WEIGHING):
            time.sleep(_PAUSE)
            gc.collect(1)
        if sys.getallocatedblocks() > kept + max(_LEAST_GROWTH, kept // 2):
            gc.collect()
            kept = sys.getallocatedblocks()
