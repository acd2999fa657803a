"""The built-in games. Each module or package here is one game, named as the module is, with hyphens."""

READERS = {".blksgf": "blokus", ".json": "go", ".pgn": "chess", ".sgf": "go"}
"""The game to ask first about each kind of file, which saves importing all the others."""
