"""Changing a game on evidence: comparing two versions, and tuning numbers towards targets."""

from feltwork.balancing.comparing import Comparison, compare
from feltwork.balancing.tuning import Tuning, tune

__all__ = ["Comparison", "Tuning", "compare", "tune"]
