"""Playing a game many times, and saying what came of it."""

from feltwork.playtest.answers import Finding
from feltwork.playtest.jobs import Interrupted, Speed, bench, playtest
from feltwork.playtest.report import Lengths, Report, Seat

__all__ = ["Finding", "Interrupted", "Lengths", "Report", "Seat", "Speed", "bench", "playtest"]
