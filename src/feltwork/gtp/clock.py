"""Sharing out a clock's time among the moves."""

from __future__ import annotations

from dataclasses import dataclass, field

_FEWEST_MOVES = 15
"""So many are always supposed to be still to come, so that main time never runs out."""
_MOST_MOVES = 120
_MARGIN = 0.8
_LAG_SECONDS = 0.1
_LEAST_SECONDS = 0.01


@dataclass
class Clock:
    """Main time, then so many stones in each period. It runs by itself until `time_left` corrects it."""

    main: float
    period: float
    stones: int
    left: dict[str, tuple[float, int]] = field(default_factory=dict)
    """By colour, the seconds and the stones to play in them. Main time has 0 stones."""

    def budget(self, colour: str, choices: int) -> float:
        """The seconds to spend on a move. Its number of choices hints at how long the game has to go."""
        seconds, stones = self.left.get(colour, (self.main, 0))
        if stones:
            share = seconds / stones
        else:
            share = seconds / max(_FEWEST_MOVES, min(choices / 2, _MOST_MOVES))
            share += self.period / self.stones if self.stones else 0.0
        return max(_LEAST_SECONDS, _MARGIN * share - _LAG_SECONDS)

    def spend(self, colour: str, spent: float) -> None:
        seconds, stones = self.left.get(colour, (self.main, 0))
        seconds -= spent
        if not stones and seconds <= 0 and self.stones:
            seconds, stones = seconds + self.period, self.stones
        self.left[colour] = (self.period, self.stones) if stones == 1 else (seconds, max(0, stones - 1))
