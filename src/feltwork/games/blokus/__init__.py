"""Blokus in four editions, and its pieces, moves and boards as values for use outside a game."""

# Importing these is what gives the game its GTP dialect, its hints and its file format.
from feltwork.games.blokus import gtp, hints, records  # noqa: F401
from feltwork.games.blokus.board import Board, IllegalPlacement, UnknownColour
from feltwork.games.blokus.moves import MalformedMove, Move
from feltwork.games.blokus.pieces import Piece
from feltwork.games.blokus.rules import Blokus

__all__ = [
    "Blokus",
    "Board",
    "IllegalPlacement",
    "MalformedMove",
    "Move",
    "Piece",
    "UnknownColour",
]
