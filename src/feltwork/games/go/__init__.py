"""Go, on any board, and the parts that its variants are written with."""

from feltwork.games.go import formats
from feltwork.games.go.gtp import GoDialect
from feltwork.games.go.hints import GoHints
from feltwork.games.go.openings import Edit
from feltwork.games.go.rules import Go, Side
from feltwork.games.go.stones import EMPTY, Stones

__all__ = ["EMPTY", "Edit", "Go", "GoDialect", "GoHints", "Side", "Stones", "formats"]
