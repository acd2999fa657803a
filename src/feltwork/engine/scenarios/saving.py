"""A position as a scenario's data: all that differs from set-up as the turn began, and the moves since."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from feltwork.engine.arranging import ArrangedTable, ResumedTable
from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.presenter import Halt
from feltwork.engine.scenarios.boards import Spelling
from feltwork.engine.scenarios.catalogue import GAME, TABLE, Catalogue
from feltwork.engine.scenarios.comparing import Differences, Survey
from feltwork.engine.scenarios.decoding import Decoder, is_tagged
from feltwork.engine.scenarios.document import FORMAT, VERSION, Key, plain
from feltwork.engine.scenarios.encoding import Encoder
from feltwork.engine.scenarios.grids import ANY, write_rows
from feltwork.engine.scenarios.outline import title_of
from feltwork.engine.scenarios.reading import is_part
from feltwork.engine.scenarios.repeating import Repeater, layout_of
from feltwork.engine.scenarios.restoring import UNSET
from feltwork.engine.scenarios.shapes import argument_of, declared, field_hint
from feltwork.engine.scenarios.stored import FIELDS, UNSAVED, stored_name
from feltwork.model import Board, Card, Die, Entity, Grid, Secret, Zone
from feltwork.model.chance import Randomiser
from feltwork.model.fields import own_annotations
from feltwork.model.table import EVERYONE, Table

_STREAM = FIELDS[Randomiser].keys() - {"_stream"}
"""The fields that say how much chance has been drawn."""
_FROM_SCENARIOS = {*own_annotations(ArrangedTable), *own_annotations(ResumedTable)}


def saved_data(configuration: Configuration, halt: Halt, staged: Sequence[tuple[int, str]]) -> dict[str, Any]:
    key, snapshot = Key("The position"), halt.snapshot
    constants = configuration.clone.constants
    survey = Survey(snapshot, constants)
    needs_chance = _drawn(survey) != _drawn(Survey(halt.table, constants))
    writer = _Writer(Catalogue(configuration.bare, constants), snapshot, survey, needs_chance)
    sections = writer.sections(key)
    repeater = Repeater(configuration.clone(snapshot), halt.script, (), key)
    if halt.script:
        repeater.repeat()
    saved = {
        "moves": repeater.texts,
        "staged": [{"seat": seat, "move": move} for seat, move in staged],
        "aside": writer.aside,
        **(_keys(snapshot, halt.table.rounds) if needs_chance else {}),
        "layout": layout_of(snapshot) if _remembers(snapshot) else "",
    }
    options = {name: stored_option(value) for name, value in configuration.options.items()}
    data = {
        "format": FORMAT,
        "version": VERSION,
        "game": title_of(configuration.rules),
        "rules_version": configuration.rules.version,
        "options": plain(options, key / "options"),
        "saved": {name: value for name, value in saved.items() if value},
        **sections,
    }
    return {name: value for name, value in data.items() if value != {} or name == "saved"}


def _remembers(table: Table) -> bool:
    return any(memory.copies for memory in table.memories)


def _drawn(survey: Survey) -> dict[int, tuple[int, int]]:
    streams = [entity for entity in survey.entities if isinstance(entity, Randomiser)]
    return {stream._serial: (stream._epoch, stream._drawn) for stream in streams if stream._drawn}


def _keys(table: Table, open_round: int) -> dict[str, Any]:
    """The key as the turn began, and those of any matches that have since played on in it."""
    later = table.new_keys if isinstance(table, ResumedTable) else ()
    return {
        "key": _digits(table.key_low, table.key_high),
        "later_keys": [
            {"round": key.round, "key": _digits(key.low, key.high)} for key in later if key.round < open_round
        ],
    }


def _digits(low: int, high: int) -> str:
    return str(high % 2**64 << 64 | low % 2**64)


class _Writer:
    def __init__(self, catalogue: Catalogue, table: Table, survey: Survey, needs_chance: bool) -> None:
        self._catalogue, self._needs_chance = catalogue, needs_chance
        self._differences = Differences(catalogue, table, survey)
        self._encoder = Encoder(catalogue, dict(self._differences.labels), survey.is_shared)
        self._unwritten = dict(self._differences.changed)
        self._private: dict[str, dict[str, Any]] = {}
        self._table = table
        self.aside: list[str] = []

    def sections(self, key: Key) -> dict[str, Any]:
        players = {
            str(number): fields
            for number in range(len(self._catalogue.table.players))
            if (fields := self._changes(f"players.{number}", key / "players" / str(number)))
        }
        state, objects = self._changes(GAME, key / "state"), {}
        for label in list(self._unwritten):
            if label in self._unwritten and (fields := self._changes(label, key / "objects" / label)):
                objects[label] = fields
        while self._encoder.unwritten:
            label, thing = self._encoder.unwritten.popleft()
            objects[label] = self._new(label, thing, key / "objects" / label)
        return {"players": players, "state": state, "objects": objects, "private": self._private}

    def _changes(self, label: str, key: Key) -> dict[str, Any]:
        """The public fields that differ. Private ones are put aside for the end of the file."""
        thing, old = self._differences.things[label], self._catalogue.things[label]
        hint, names = self._catalogue.hints[label], self._unwritten.pop(label)
        public: dict[str, Any] = {}
        if isinstance(thing, Zone) and ("_cards" in names or any(map(self._is_seen_otherwise, thing._cards))):
            public["cards"] = self._cards(thing)
        if isinstance(thing, Card) and thing._zone is None and old._zone is not None:
            self.aside.append(label)
        by_points = isinstance(thing, Board) and self._has_same_points(thing, old)
        if by_points and "cells" in names:
            spelling = Spelling(thing, argument_of(type(thing), hint, Board), Decoder(self._catalogue, False))
            public["cells"] = spelling.write(old.cells, self._encoder, key / "cells")
        for name in names:
            if self._is_implied(thing, name) or (by_points and name in ("cells", *thing.caches)):
                continue
            if isinstance(thing, Grid) and name == "cells" and self._has_rows(thing, old):
                public[name] = write_rows(
                    thing, argument_of(type(thing), hint, Grid), self._encoder, key / name
                )
                continue
            if (
                isinstance(thing, Secret)
                and name == "_index"
                and len(set(map(repr, old.domain))) == len(thing.domain)
            ):
                public["value"] = self._encoder.value(
                    thing.value, field_hint(type(thing), hint, "value"), key
                )
                continue
            raw = UNSET
            if name in vars(thing):
                raw = self._encoder.value(vars(thing)[name], field_hint(type(thing), hint, name), key / name)
            is_public = not name.startswith("_") and (name in vars(old) or name in declared(type(thing)))
            if is_public and label != TABLE and raw is not UNSET and not _reads_as_part(old, name, raw):
                public[name] = raw
            else:
                self._put_aside(label, thing, name, raw)
        for name, part in vars(thing).items() if label != TABLE else ():
            inner = self._encoder.labels.get(id(part), "")
            is_own = inner in (name, f"{label}.{name}") and name not in names and not name.startswith("_")
            if (
                is_own
                and is_part(part)
                and inner in self._unwritten
                and (fields := self._changes(inner, key / name))
            ):
                public[name] = _brief(part, fields)
            elif type(part) is list and name not in public and not name.startswith("_"):
                public |= self._values(name, part, key / name)
        return public

    def _put_aside(self, label: str, thing: Any, field: str, raw: Any) -> None:
        if name := stored_name(type(thing), field):
            self._private.setdefault(label, {})[name] = raw

    def _values(self, name: str, parts: list[Any], key: Key) -> dict[str, Any]:
        """A list of dice or secrets as a description writes it, which is where an edit will look for it."""
        if not all(isinstance(part, Die | Secret) for part in parts):
            return {}
        entries = []
        for place, part in enumerate(parts):
            label = self._encoder.labels.get(id(part), "")
            is_own = label in self._unwritten and name in label.split(".")[-2:-1]
            fields = self._changes(label, key / place) if is_own else {}
            entries.append(_brief(part, fields) if fields else ANY)
        return {name: entries} if any(entry != ANY for entry in entries) else {}

    def _is_seen_otherwise(self, card: Card) -> bool:
        return bool(card._seen != self._catalogue.things[self._encoder.label(card)]._seen)

    def _has_rows(self, grid: Grid[Any], old: Grid[Any]) -> bool:
        same_size = (grid.rows, grid.columns, len(grid.cells)) == (old.rows, old.columns, len(old.cells))
        return same_size and not self._encoder.is_shared(grid.cells)

    def _has_same_points(self, board: Board[Any], old: Board[Any]) -> bool:
        return board.shape is old.shape and not self._encoder.is_shared(board.cells)

    def _is_implied(self, thing: Any, name: str) -> bool:
        """Whether a field follows from the rest of the file, or has no bearing on play from here."""
        if stored_name(type(thing), name) is UNSAVED:
            return True
        if isinstance(thing, Table):
            needless = {"epoch": not self._needs_chance, "memories": not _remembers(thing)}
            return name in _FROM_SCENARIOS or needless.get(name, False)
        if isinstance(thing, Card):
            return name == "_seen" and self._known_to(thing) is not None
        return isinstance(thing, Randomiser) and name in _STREAM and not self._needs_chance

    def _known_to(self, card: Card) -> list[int] | str | None:
        """Who has seen a card besides those who see its zone. None if that does not tell all."""
        if card._zone is None or card._zone._audience & ~card._seen:
            return None
        others = card._seen & ~card._zone._audience
        if others and card._seen == EVERYONE:
            return "everyone"
        players = [player.index for player in self._table.players if others >> player.index & 1]
        return players if len(players) == others.bit_count() and others >= 0 else None

    def _cards(self, zone: Zone[Any]) -> list[Any]:
        entries: list[Any] = []
        for card in zone._cards:
            label, known_to = self._encoder.label(card), self._known_to(card)
            entries.append({"card": label, "known_to": known_to} if known_to else label)
            if known_to is None:
                self._put_aside(label, card, "_seen", card._seen)
        return entries

    def _new(self, label: str, thing: Any, key: Key) -> dict[str, Any]:
        if not isinstance(thing, Entity):
            return self._encoder.spelt_out(thing, key)
        names = [name for name in vars(thing) if not self._is_implied(thing, name)]
        fields = {"is": self._encoder.name_of(type(thing), key), **self._encoder.fields(thing, names, key)}
        return fields | ({"cards": self._cards(thing)} if isinstance(thing, Zone) else {})


def _reads_as_part(old: Any, name: str, raw: Any) -> bool:
    """Whether a new value for this field would be taken as a change to the part that it holds in set-up."""
    held = getattr(old, name, None)
    parts = held.values() if isinstance(held, dict) else held if isinstance(held, list | tuple) else [held]
    return not is_tagged(raw) and (any(map(is_part, parts)) or isinstance(old, Board | Grid | Zone))


def _brief(part: Entity, fields: dict[str, Any]) -> Any:
    """A zone as its cards alone, a grid as its rows, and a die as its value."""
    name = "cards" if isinstance(part, Zone) else "cells" if isinstance(part, Board | Grid) else "value"
    return (
        fields[name]
        if fields.keys() == {name}
        and not isinstance(fields[name], dict)
        and fields[name] not in ("none", ANY)
        else fields
    )
