"""What a game's set-up made of a table file, for the studio and for printing."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from feltwork.formats.tables.things import TableFile
from feltwork.model import Entity, Game
from feltwork.model.setup import _entities

if TYPE_CHECKING:
    from feltwork.engine.configuration import Configuration


class Layout:
    """It lies outside the game's state, so that two copies of a card stay alike whatever their keys."""

    def __init__(self, path: Path, table: TableFile, game: Game, made: dict[str, list[Entity]]) -> None:
        self.path, self.table = path, table
        self._game, self._made = game, made

    @functools.cached_property
    def serials(self) -> dict[str, tuple[int, ...]]:
        """For each key, its entities' numbers, which are the same in every position of the game."""
        kept = {id(entity) for entity, _, _ in _entities(self._game)}
        return {
            key: tuple(entity._serial for entity in made if id(entity) in kept)
            for key, made in self._made.items()
        }

    def entities(self, game: Game) -> dict[str, list[Entity]]:
        """For each key, its entities in any state of the game: one, or each copy, or none that has left."""
        found = {entity._serial: entity for entity, _, _ in _entities(game)}
        return {
            key: [found[each] for each in serials if each in found] for key, serials in self.serials.items()
        }


def layout_of(configuration: Configuration) -> Layout | None:
    """That of the first table file that the game's set-up read, if it read any."""
    return next((each for each in configuration.layouts if isinstance(each, Layout)), None)
