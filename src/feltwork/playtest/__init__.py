"""Playing a game many times, and saying what came of it."""

from feltwork.playtest.answers import Finding
from feltwork.playtest.jobs import Interrupted, playtest
from feltwork.playtest.report import Lengths, Report, Seat
from feltwork.playtest.results.reading import Results, read_results
from feltwork.playtest.speed import Speed, bench

__all__ = [
    "Finding",
    "Interrupted",
    "Lengths",
    "Report",
    "Results",
    "Seat",
    "Speed",
    "bench",
    "playtest",
    "read_results",
]
