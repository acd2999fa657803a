"""How much a table file may hold."""

MOST_BYTES = 4 * 2**20
MOST_THINGS = 10_000
MOST_NESTING = 16
"""Of things in things, and of TOML's tables and arrays."""
MOST_CARDS = 100_000
MOST_TOKENS = 100_000
MOST_POINTS = 40_000
"""On all boards together."""
MOST_SIDES = 1_000
LONGEST_KEY = 64
LONGEST_TEXT = 10_000
FARTHEST = 1_000_000
"""Millimetres from the middle of the table."""
LARGEST = 5_000
"""Millimetres along a side of anything that is printed."""
