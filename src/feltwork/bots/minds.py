"""`Mind`: a way of thinking that runs inside the game's own program, beside the search and `greedy`."""

from __future__ import annotations

from feltwork.engine.imagining import Imagination


class Mind:
    """It lies outside the state, so it must keep only numbers. It is compiled only if a seat has it."""

    errors: int = 0
    """How many of its imagined games have raised. The arena reads and clears it."""

    def best(
        self, imagination: Imagination, player: int, keys: list[int], amount: int, seconds: float, seed: int
    ) -> int:
        """The key of a player's move, among several. The imagination has been prepared for their seat."""
        raise NotImplementedError
