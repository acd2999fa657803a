"""What is wrong with a sheet, told by file, row and column."""

from __future__ import annotations

from typing import NamedTuple

from feltwork.errors import FeltworkError

MOST_SHOWN = 8
LONGEST_QUOTE = 60


class SheetError(FeltworkError):
    """A card sheet cannot be read, or a value in it does not fit."""


class Misfit(Exception):
    """Why one value does not fit. Whoever catches it knows the row and the column."""


def quoted(text: str) -> str:
    """A user's text for a message: short, on one line, and with no live terminal escapes."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "...")


def listed(texts: list[str], most: int = 20) -> str:
    return ", ".join(map(quoted, texts[:most])) + (", ..." if len(texts) > most else "")


class Mark(NamedTuple):
    """A problem or a note, apart from its place, for an editor to show there."""

    is_problem: bool
    row: int
    heading: str
    text: str


class Findings:
    """Collects the problems of one sheet, so that a single run reports them together, and its notes."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.notes: list[str] = []
        self.marks: list[Mark] = []
        self._problems: list[tuple[int, str]] = []

    def problem(self, text: str, row: int = 0, heading: str = "") -> None:
        self.marks.append(Mark(True, row, heading, text))
        self._problems.append((row, self._placed(text, row, heading)))

    def note(self, text: str, row: int = 0, heading: str = "") -> None:
        self.marks.append(Mark(False, row, heading, text))
        self.notes.append(self._placed(text, row, heading))

    def raise_problems(self) -> None:
        if not self._problems:
            return
        # Classes that share a field find the same fault in its column.
        in_order = sorted(dict.fromkeys(self._problems), key=lambda problem: problem[0])
        lines = [text for _, text in in_order[:MOST_SHOWN]]
        if len(in_order) > MOST_SHOWN:
            lines.append(f"... and {len(in_order) - MOST_SHOWN:,} more.")
        raise SheetError("\n".join(lines))

    def _placed(self, text: str, row: int, heading: str) -> str:
        place = self.source
        if row:
            place += f", row {row}"
        if heading:
            place += f", column {quoted(heading)}"
        return f"{place}: {text}"
