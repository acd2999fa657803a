"""Playing a game many times, and saying what came of it."""

from feltwork.playtest.answers import Finding
from feltwork.playtest.jobs import playtest
from feltwork.playtest.report import Report
from feltwork.playtest.results.reading import Results, read_results
from feltwork.playtest.speed import Speed, bench

__all__ = ["Finding", "Report", "Results", "Speed", "bench", "playtest", "read_results"]
