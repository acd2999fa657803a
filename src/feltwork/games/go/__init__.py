"""Go, on any board, and the parts that its variants are written with."""

# Importing these is what gives the game its file formats, its GTP dialect and its hints.
from feltwork.games.go import formats, gtp, hints  # noqa: F401
from feltwork.games.go.chains import ChainedStones
from feltwork.games.go.hidden import HiddenGo
from feltwork.games.go.openings import Edit
from feltwork.games.go.rules import Go, Side
from feltwork.games.go.simultaneous import SimultaneousGo
from feltwork.games.go.stones import EMPTY, NEUTRAL, Stones

__all__ = ["EMPTY", "NEUTRAL", "ChainedStones", "Edit", "Go", "HiddenGo", "Side", "SimultaneousGo", "Stones"]
