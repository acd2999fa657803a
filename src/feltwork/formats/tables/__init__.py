"""Table files: what lies on a game's table, as text that people and the studio both write."""

from feltwork.formats.tables.problems import TableError
from feltwork.formats.tables.reading import decoded, parse_table_file, read_table_file
from feltwork.formats.tables.things import (
    FILE_NAME,
    KINDS,
    BoardThing,
    CardThing,
    CoinThing,
    CounterThing,
    DieThing,
    GroupThing,
    PlayerThing,
    TableFile,
    Thing,
    TokenThing,
    ZoneThing,
)

__all__ = [
    "FILE_NAME",
    "KINDS",
    "BoardThing",
    "CardThing",
    "CoinThing",
    "CounterThing",
    "DieThing",
    "GroupThing",
    "PlayerThing",
    "TableError",
    "TableFile",
    "Thing",
    "TokenThing",
    "ZoneThing",
    "decoded",
    "parse_table_file",
    "read_table_file",
]
