"""Holding back the note on why rules do not compile, until it is clear that it is worth reading."""

from __future__ import annotations

import threading
from collections.abc import Callable

from feltwork.engine.faults import RuleFault, shorten

# Someone who waits on a slow first game should hear why it is slow.
_HOLD_SECONDS = 1.0


class HeldNote:
    """Tells a note once at most. A typo both stops the compiler and crashes, and the crash says it better."""

    def __init__(self, note: str | None, tell: Callable[[str], None]) -> None:
        self._note, self._tell = note, tell
        self._told = False
        self._lock = threading.Lock()
        self._timer = threading.Timer(_HOLD_SECONDS, self.release)

    def __enter__(self) -> HeldNote:
        if self._note:
            self._timer.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()

    def release(self) -> None:
        """Tell the note now. Any thread may call this."""
        with self._lock:
            if self._note and not self._told:
                self._told = True
                self._tell(self._note)

    def settle(self, note: str | None, fault: RuleFault | None) -> None:
        """After the series, tell its note unless it crashed at that very line."""
        if note and not (fault and note.startswith(f"{shorten(fault.file)}:{fault.line}: ")):
            self._note = note
            self.release()
