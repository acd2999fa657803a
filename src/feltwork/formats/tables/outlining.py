"""The classes and fields that a starting rules file declares for a table."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from feltwork.formats.names import class_name_for, unused
from feltwork.formats.sheets.files import load_table
from feltwork.formats.sheets.table import Expected
from feltwork.formats.tables import things
from feltwork.formats.tables.classes import usual_class
from feltwork.formats.tables.columns import CardField, card_fields
from feltwork.formats.tables.fields import homes_of, is_several, reserved
from feltwork.formats.tables.things import Thing
from feltwork.model import Game, Player

IMPORTED = (
    *("Board", "Card", "Coin", "Deck", "Die", "Entity", "Game", "Grid", "Hand", "Pile", "Player"),
    *("Tableau", "Tally", "Token", "TurnOrder", "option", "read_table"),
)
_Source = tuple[str, str]
"""A sheet and its worksheet. Both are empty for cards that the table file lists itself."""


@dataclass
class Slot:
    """A field of the game or of every player."""

    name: str
    of_player: bool
    things: dict[str, Thing]
    """What is in it, by key: one thing, or one of each player who has it."""
    is_always_there: bool = True
    has_cards: bool = False
    card_class: str = "Card"

    @property
    def thing(self) -> Thing:
        return next(iter(self.things.values()))

    def __str__(self) -> str:
        """How a turn refers to it."""
        return f"{'player' if self.of_player else 'self'}.{self.name}"


class Outline:
    def __init__(self, table: things.TableFile, folder: Path) -> None:
        self.table, self.folder = table, folder
        self._class_names = list(IMPORTED)
        self.game_class = self._class_name(table.name or folder.absolute().name)
        self.player_class = self._class_name(f"{self.game_class[:26]}Player")
        self.players = sum(thing.kind == "player" for thing in table.things.values())
        by_field: dict[tuple[bool, str], Slot] = {}
        for key, (owner, field) in homes_of(table).items():
            slot = by_field.setdefault((bool(owner), field), Slot(field, bool(owner), {}))
            slot.things[key] = table.things[key]
            slot.is_always_there = not owner or len(slot.things) == self.players
        self.slots = list(by_field.values())
        self._taken = {*by_field}
        self.card_classes: dict[str, list[CardField]] = {}
        self._type_zones()

    def fresh(self, name: str, of_player: bool = False) -> str:
        """A name for one more member of the game's class, or the player's."""
        base = Player if of_player else Game
        name = unused(name, lambda each: (of_player, each) in self._taken or each in reserved(base))
        self._taken.add((of_player, name))
        return name

    def add_zone(self, name: str, kind: str, card_class: str, of_player: bool) -> Slot:
        """A zone that the rules need and the table lacks. Being declared, it starts empty."""
        zone = things.ZoneThing.model_validate({"kind": kind})
        self.slots.append(Slot(self.fresh(name, of_player), of_player, {"": zone}, card_class=card_class))
        return self.slots[-1]

    def zones(self, *kinds: str) -> list[Slot]:
        """In the order of the kinds."""
        return [slot for kind in kinds for slot in self.slots if slot.thing.kind == kind]

    def annotation(self, slot: Slot) -> str:
        thing, name = slot.thing, usual_class(slot.thing).__name__
        if isinstance(thing, things.ZoneThing):
            return f"{name}[{slot.card_class}]"
        if is_several(thing):
            return f"list[{name}]"
        if isinstance(thing, things.DieThing):
            name += f"[{type(thing.labels[0]).__name__}]"
        if isinstance(thing, things.BoardThing):
            # Any token may come to stand on it, in the sandbox and so in a scenario.
            has_tokens = any(each.kind == "token" for each in self.table.things.values())
            name += f"[{'Entity' if has_tokens else 'Player'} | None]"
        return name if slot.is_always_there else f"{name} | None = None"

    def _class_name(self, words: str) -> str:
        self._class_names.append(class_name_for(words, self._class_names))
        return self._class_names[-1]

    def _type_zones(self) -> None:
        """Each source of cards has a class. Empty zones take that of the first deck."""
        zones = self.zones("deck", "pile", "tableau", "hand")
        by_source: dict[_Source, list[Slot]] = {}
        for slot in zones:
            sheets = {(z.sheet, z.worksheet) for z in slot.things.values() if isinstance(z, things.ZoneThing)}
            sheets -= {("", "")}
            slot.has_cards = bool(sheets or self._listed(slot))
            if slot.has_cards and len(sheets) < 2:
                by_source.setdefault(next(iter(sheets), ("", "")), []).append(slot)
        for (sheet, worksheet), slots in by_source.items():
            words = re.sub(r"(?<=\w[^\Wsui])s$", "", worksheet or PurePosixPath(sheet).stem)
            is_bland = re.fullmatch(r"(?i)(card|deck|sheet|)[\W\d_]*", words)
            name = self._class_name(f"{self.game_class[:28]}Card" if is_bland else words)
            table = load_table(self.folder / sheet, worksheet or None, Expected(name)) if sheet else None
            if table:
                table.findings.raise_problems()
            listed = [card for slot in slots for card in self._listed(slot)]
            self.card_classes[name] = card_fields(table, listed)
            for slot in slots:
                slot.card_class = name
        first = next((slot.card_class for slot in zones if slot.has_cards), "Card")
        for slot in zones:
            slot.card_class = slot.card_class if slot.has_cards else first

    def _listed(self, slot: Slot) -> list[things.CardThing]:
        parts = (self.table.things[part] for key in slot.things for part in self.table.children(key))
        return [part for part in parts if isinstance(part, things.CardThing)]
