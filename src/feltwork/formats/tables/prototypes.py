"""A game with no rules, whose set-up is a table file."""

from __future__ import annotations

import os
from pathlib import Path
from typing import ClassVar

from feltwork.formats.names import class_name_for
from feltwork.formats.tables.fields import ORDER
from feltwork.formats.tables.loading import read_table
from feltwork.formats.tables.reading import file_at, read_table_file
from feltwork.model import Game, Player, TurnOrder


class _Prototype(Game):
    order: TurnOrder[Player]
    _file: ClassVar[Path]

    def setup(self) -> None:
        read_table(self, self._file)
        if not hasattr(self, ORDER):
            self.order = TurnOrder([Player()])

    def turn(self) -> None:
        if self.confirm(self.order.current, "End the game?"):
            self.end_by_score("the players stopped")
        self.order.advance()


def prototype(path: str | os.PathLike[str]) -> type[Game]:
    """The game of a table file, or of the one in a folder. If it has no players, one sits at it."""
    file = file_at(path).absolute()
    name = class_name_for(read_table_file(file).name or file.parent.name, ())
    return type(
        name, (_Prototype,), {"_file": file, "__module__": __name__, "__doc__": "A table with no rules."}
    )
