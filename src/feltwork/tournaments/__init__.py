"""Bots against bots: fair seatings, standings and ratings with intervals, and a sequential test."""

from feltwork.tournaments.running import tournament
from feltwork.tournaments.standings import Tournament

__all__ = ["Tournament", "tournament"]
