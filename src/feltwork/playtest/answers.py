"""What a playtest has to say, as plain data that the terminal and the page both draw."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Finding:
    kind: str
    subject: str
    text: str
    seed: int | None = None
    """The seed of a game that shows it."""
    command: str | None = None
    """The command that plays that game."""
    file: str | None = None
    line: int | None = None
    size: float | None = None
    low: float | None = None
    high: float | None = None
    """With `low`, a 95% interval for the size."""
    unit: str = ""
    """What the size measures. One that starts with "share" runs from 0 to 1."""
    concern: bool = True
    """Whether it may call for a change, rather than only describing the game."""
    flips: bool | None = None
    """Whether bots of another strength contradict it. None if that was not, or could not be, told."""


@dataclass(frozen=True)
class Datum:
    label: str
    value: float
    low: float | None = None
    high: float | None = None
    """With `low`, a 95% interval."""
    group: str = ""
    """Its series, or in a matrix its column."""
    marked: bool = False
    """Whether a finding is about it."""


@dataclass(frozen=True)
class Chart:
    shape: Literal["bars", "histogram", "line", "matrix", "board"]
    """A histogram's and a line's labels are numbers, a matrix's name its rows, and a board's are points."""
    title: str
    data: list[Datum]
    labels: str = ""
    values: str = ""
    """What the labels and the values are."""
    percent: bool = False
    """Whether the values are shares, to be shown as percentages."""
    reference: float | None = None
    """The value that would be even, or no effect."""
    corner: str = ""
    """A board's top right point, if that is known."""


@dataclass(frozen=True)
class Listing:
    title: str
    columns: list[str]
    rows: list[list[str | int]]


@dataclass
class Answer:
    """The answer to one of a designer's questions."""

    topic: str
    question: str
    findings: list[Finding] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What else there is to say, and how it was measured."""
    wants: str = ""
    """What more games or more effort would add, if there were too few to tell."""
    charts: list[Chart] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
