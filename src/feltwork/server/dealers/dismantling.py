"""Inside a quick dealer: freeing a position's entities as soon as it is dropped.

A card and its zone refer to each other, as do a player and their hand. A position outlives the collector's
quick passes, so all of these would wait for a full one, and every table would wait while that ran.
"""

from __future__ import annotations

import weakref

from feltwork.engine.cloning import Cloner
from feltwork.model.entity import Entity
from feltwork.model.table import Table


class DismantlingCloner(Cloner):
    """A copy's entities last only as long as the copy, so whoever uses one must hold its table."""

    def __call__(self, table: Table) -> Table:
        clone, parts = self.with_parts(table)
        weakref.finalize(clone, _empty, [part for part in parts if isinstance(part, Entity)]).atexit = False
        return clone


def _empty(entities: list[Entity]) -> None:
    for entity in entities:
        entity.__dict__.clear()
