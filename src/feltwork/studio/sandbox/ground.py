"""The table that a sandbox starts from, with labels that outlast edits to the model and its sheets."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from feltwork.engine.arranging import ResumedTable
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules
from feltwork.engine.position import first_table
from feltwork.engine.prompts import running
from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.document import from_data
from feltwork.formats.tables import CardThing, Thing, layout_of, prototype
from feltwork.model import Board, Card, Die, Entity, Game, Grid, Player, Secret, Tally, Token, TurnOrder, Zone
from feltwork.model.fields import declared_fields, model_fields
from feltwork.model.host import Host
from feltwork.model.table import Table
from feltwork.studio.sandbox.arrangement import SandboxError, Start
from feltwork.studio.sandbox.cells import Cells

_PIECES = (Card, Zone, Die, Secret, Token, Tally, Board, Grid, Player)


class Source(NamedTuple):
    """What a worker is told of the game."""

    table_file: Path | None
    rules: str | None
    stamp: str = ""
    """It changes with any file that set-up may read."""


class Ground:
    """A thing of the table file is labelled by its key, a card by its home and name, the rest by its path."""

    def __init__(self, source: Source, start: Start) -> None:
        self.start, self.notes = start, list[str]()
        self.configuration = _configuration(source, start)
        self.table = self._first_table()
        self.entities: dict[str, Entity] = {}
        self.hints: dict[str, Any] = {}
        self.things: dict[str, Thing] = {}
        """What the table file says of each. A card of a sheet has its zone's."""
        self.parents: dict[str, str] = {}
        """For all that is shown: where it belongs, when no zone, board or holder has it."""
        self.homes: dict[str, str] = {}
        """For each card, the zone that it is gathered to."""
        with running(self.table, start.seed):
            self._label()
            self.labels = {entity._serial: label for label, entity in self.entities.items()}
            self.boards = {
                label: Cells(board, self.hints[label], self.labels, self.table.players)
                for label, board in self.entities.items()
                if isinstance(board, Board | Grid) and label in self.parents
            }
        self.dials = dict(self._dials())
        """For each value that can be set: its entity's label, and a field, or none for the piece itself."""

    def _first_table(self) -> Table:
        if self.start.kind in ("opening", "scenario"):
            table = first_table(self.configuration, self.start.seed)
            if isinstance(table, ResumedTable) and (table.script or self.configuration.staged):
                self.notes.append("This scenario was saved in mid-turn. It is shown as that turn began.")
        else:
            table = self.configuration.clone(self.configuration.bare)
            # Set-up is in sight of all, but here a card that lies face down is a secret from the first.
            for card in table.cards:
                card._seen = card._in_sight_of()
        table.host, table.memories = Host(), []
        return table

    def _label(self) -> None:
        catalogue, layout = (
            Catalogue(self.table, self.configuration.clone.constants),
            layout_of(self.configuration),
        )
        found = {path: each for path, each in catalogue.things.items() if isinstance(each, Entity)}
        keys = {serial: key for key, own in (layout.serials if layout else {}).items() for serial in own}
        labels = {each._serial: f".{path}" for path, each in found.items()}
        for key, serials in layout.serials.items() if layout else ():
            labels |= {each: f"{key} #{place + 1}" if place else key for place, each in enumerate(serials)}
        first_zones = {card._serial: card._zone for card in self.configuration.bare.cards}
        copies: Counter[str] = Counter()
        for card in self.table.cards:
            zone = card._zone if first_zones.get(card._serial) is None else first_zones[card._serial]
            home = "" if zone is None else labels.get(zone._serial, "")
            if card._serial not in keys:
                copies[name := f"{home}/{card}"] += 1
                labels[card._serial] = f"{name} #{copies[name]}"
            self.homes[labels[card._serial]] = home
        for path, entity in found.items():
            label = labels[entity._serial]
            self.entities[label], self.hints[label] = entity, catalogue.hints[path]
            if layout and (key := keys.get(entity._serial, "")):
                thing = layout.table.things[key]
                self.things[label] = layout.table.printed(key) if isinstance(thing, CardThing) else thing
                self.parents[label] = thing.parent
            elif isinstance(entity, Card) or (isinstance(entity, _PIECES) and not _is_private(path)):
                numbered = re.match(r"players\.(\d+)\.", path)
                owner = self.table.players[int(numbered[1])] if numbered else getattr(entity, "owner", None)
                self.parents[label] = labels[owner._serial] if isinstance(owner, Player) else ""
        for label, home in self.homes.items():
            if label not in self.things and home in self.things:
                self.things[label] = self.things[home]

    def _dials(self) -> Iterator[tuple[str, tuple[str, str]]]:
        for label, entity in self.entities.items():
            if isinstance(entity, Die | Secret | Tally | TurnOrder):
                yield label, (label, "")
            if isinstance(entity, Player):
                yield f"{label}:score", (label, "score")
            if isinstance(entity, Player | Game):
                kind: type = type(entity)
                others = {*model_fields(kind), *self.configuration.options}
                for field in dict.fromkeys([*declared_fields(kind), *vars(entity)]):
                    if type(getattr(entity, field, None)) is int and field[0] != "_" and field not in others:
                        yield f"{label}:{field}", (label, field)


def ground_of(source: Source, start: Start) -> Ground:
    """Set-up runs again only when a file has changed."""
    return _remembered(source, start.model_dump_json())


@functools.lru_cache(maxsize=4)
def _remembered(source: Source, start: str) -> Ground:
    return Ground(source, Start.model_validate_json(start))


def _configuration(source: Source, start: Start) -> Configuration:
    if start.kind != "table" and source.rules is not None:
        rules = find_rules(source.rules)
    elif start.kind in ("table", "scenario") and source.table_file is not None:
        rules = prototype(source.table_file)
    elif start.kind == "table":
        raise SandboxError("There is nothing on the table yet. Lay something out in the Model room.")
    else:
        raise SandboxError("The sandbox started from the game's rules, and the folder now has none.")
    # An empty description has begin() run out of sight, with any decisions in it made at random.
    scenario = from_data(start.scenario, start.name or "The opening")
    return Configuration(rules, start.options, scenario if start.kind in ("opening", "scenario") else None)


def _is_private(path: str) -> bool:
    return path.startswith(("_", "engine.")) or "._" in path
