"""Blokus in four editions, and its pieces, moves and boards as values for use outside a game."""

from feltwork.games.blokus.board import Board, IllegalPlacement, UnknownColour
from feltwork.games.blokus.gtp import BlokusDialect
from feltwork.games.blokus.hints import BlokusHints
from feltwork.games.blokus.moves import MalformedMove, Move
from feltwork.games.blokus.pieces import Piece
from feltwork.games.blokus.records import Blksgf
from feltwork.games.blokus.rules import Blokus

__all__ = [
    "Blksgf",
    "Blokus",
    "BlokusDialect",
    "BlokusHints",
    "Board",
    "IllegalPlacement",
    "MalformedMove",
    "Move",
    "Piece",
    "UnknownColour",
]
