"""How large a card sheet may be. Each limit is far above any real game, and keeps memory bounded."""

from feltwork.formats.sheets.problems import SheetError

TEXT_BYTES = 10_000_000
WORKBOOK_BYTES = 100_000_000  # Mostly pictures, which are never unpacked.
UNPACKED_BYTES = 40_000_000
ROWS = 50_000
COLUMNS = 500
CELLS = 1_000_000
CELL_CHARACTERS = 32_767  # Excel's own limit.
COPIES = 100_000


def enforce(place: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise SheetError(f"{place}: too large; the limit is {limit:,} {unit}.")


def enforce_extent(place: str, rows: int, columns: int) -> None:
    """Refuses a table by its rectangle, since a single far-off cell makes all of it take memory."""
    enforce(place, rows, ROWS, "rows")
    enforce(place, columns, COLUMNS, "columns")
    enforce(place, rows * columns, CELLS, "cells (rows times columns)")
