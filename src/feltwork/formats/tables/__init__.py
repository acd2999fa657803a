"""Table files: what lies on a game's table, as text that people and the studio both write."""

from feltwork.formats.tables.cards import designs_in
from feltwork.formats.tables.editing import Edited, blank, edited
from feltwork.formats.tables.edits import Edit
from feltwork.formats.tables.layouts import Layout, layout_of
from feltwork.formats.tables.loading import read_table
from feltwork.formats.tables.problems import TableError
from feltwork.formats.tables.prototypes import prototype
from feltwork.formats.tables.reading import decoded, parse_table_file, read_table_file
from feltwork.formats.tables.starting import starting_rules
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
    "Edit",
    "Edited",
    "GroupThing",
    "Layout",
    "PlayerThing",
    "TableError",
    "TableFile",
    "Thing",
    "TokenThing",
    "ZoneThing",
    "blank",
    "decoded",
    "designs_in",
    "edited",
    "layout_of",
    "parse_table_file",
    "prototype",
    "read_table",
    "read_table_file",
    "starting_rules",
]
