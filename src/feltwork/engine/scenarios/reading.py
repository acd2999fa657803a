"""Going through a scenario's sections, key by key. Subclasses say what is done with each value."""

from __future__ import annotations

from typing import Any, NamedTuple

from feltwork.engine.scenarios.boards import Spelling
from feltwork.engine.scenarios.catalogue import GAME, Catalogue
from feltwork.engine.scenarios.changes import Index, Path
from feltwork.engine.scenarios.decoding import Decoder, is_tagged
from feltwork.engine.scenarios.document import Key, near, shown
from feltwork.engine.scenarios.grids import ANY, read_rows, square_index
from feltwork.engine.scenarios.outline import Outline
from feltwork.engine.scenarios.shapes import Shape, argument_of, declared, field_hint, hint_from, shape_of
from feltwork.model import Board, Card, Die, Entity, Game, Grid, Player, Secret, TurnOrder, Zone
from feltwork.model.table import EVERYONE, Table
from feltwork.native.objects import attributes

ZONE_KEYS = ("cards", "top", "bottom", "holds", "count", "rest", "known_to")


class Spot(NamedTuple):
    """An object on the table, and the key in the scenario that speaks of it."""

    thing: Any
    hint: Any
    path: Path
    key: Key


def is_part(value: Any) -> bool:
    """Whether a field that holds this is described in place, as a die is, rather than given another."""
    return isinstance(value, Entity) and not isinstance(value, Card | Player | Game)


def found_at(table: Table, path: Path) -> Any:
    thing: Any = table
    for step in path:
        thing = thing[step.place] if isinstance(step, Index) else getattr(thing, step)
    return thing


class Reader:
    describes = False
    """Whether the scenario is a description. A field with no annotation must then keep its type."""

    def __init__(self, catalogue: Catalogue, table: Table, key: Key) -> None:
        self.catalogue, self.table, self.key = catalogue, table, key
        self.decoder = Decoder(catalogue, strict=self.describes)

    def set_field(self, spot: Spot, name: str, value: Any, hint: Any) -> None:
        raise NotImplementedError

    def set_items(self, spot: Spot, items: dict[int, Any]) -> None:
        raise NotImplementedError

    def set_points(self, spot: Spot, items: dict[int, Any], hint: Any) -> None:
        """The spot is a board's, and the hint a point's."""
        raise NotImplementedError

    def set_cards(self, spot: Spot, raw: dict[str, Any]) -> None:
        raise NotImplementedError

    def spot_of(self, label: str, key: Key) -> Spot:
        raise NotImplementedError

    def read(self, outline: Outline) -> None:
        seen = set()
        for name, fields in outline.players.items():
            key = self.key / "players" / name
            label = self.catalogue.labels[id(self.decoder.from_text(name, Player, key))]
            if label in seen:
                raise key.error("this player has a section already.")
            seen.add(label)
            self.describe(self.spot_of(label, key), fields)
        game = self.spot_of(GAME, self.key / "state")
        self.describe(game, outline.state)
        for label, fields in outline.objects.items():
            if "is" not in fields:
                key = self.key / "objects" / label
                if len(copies := self.catalogue.copies_of(label)) > 1:
                    example = (
                        f'{{ card = "{label}", {next(iter(fields), "FIELD")} = ... }} in its zone\'s list'
                    )
                    raise key.error(
                        f'{len(copies)} things have this name. Say which, from "{label} #1" to '
                        f'"{label} #{len(copies)}"' + (f", or write {example}." if self.describes else ".")
                    )
                thing = self.decoder.thing(label, Shape(Entity), key)
                self.describe(self.spot_of(self.catalogue.labels[id(thing)], key), fields)
        if outline.turn is not None:
            orders = [name for name, value in vars(game.thing).items() if isinstance(value, TurnOrder)]
            if len(orders) != 1:
                raise (self.key / "turn").error(
                    f"this game has {len(orders)} turn orders. "
                    "Set the field that says whose turn it is, under [state]."
                )
            self.describe(self._inner(game, orders[0])._replace(key=self.key / "turn"), outline.turn)

    def audience(self, raw: Any, key: Key) -> int:
        """A mask of the players that `known_to` names."""
        if raw == "everyone":
            return EVERYONE
        players = {
            self.decoder.value(part, Player, key) for part in (raw if isinstance(raw, list) else [raw])
        }
        if not all(isinstance(player, Player) for player in players):
            raise key.error('it should be a list of players, or "everyone".')
        return sum(1 << player.index for player in players)

    def describe(self, spot: Spot, raw: Any) -> None:
        thing = spot.thing
        if isinstance(thing, Zone):
            raw = self._zone(spot, raw)
        elif isinstance(thing, Board):
            raw = self._board(spot, raw)
        elif isinstance(thing, Grid):
            raw = self._grid(spot, raw)
        elif isinstance(thing, TurnOrder) and not isinstance(raw, dict):
            player = self.decoder.value(raw, Player, spot.key)
            places = [place for place, member in enumerate(thing.members) if member.index == player.index]
            if not places:
                raise spot.key.error(f"{player} is not in this turn order.")
            return self.set_field(spot, "place", places[0], int)
        elif isinstance(thing, TurnOrder) and "current" in raw and not self.describes:
            self.describe(spot._replace(key=spot.key / "current"), raw["current"])
            raw = {name: part for name, part in raw.items() if name not in ("current", "place")}
        elif hasattr(thing, "value") and not isinstance(raw, dict):
            return self._field(spot, "value", raw, spot.key)
        if not isinstance(raw, dict):
            raise spot.key.error(
                f"it should be a table of {type(thing).__name__}'s fields, not {shown(raw)}."
            )
        for name, part in raw.items():
            self._field(spot, name, part, spot.key / name)
        return None

    def _zone(self, spot: Spot, raw: Any) -> Any:
        if isinstance(raw, list):
            raw = {"cards": raw}
        if not isinstance(raw, dict):
            raise spot.key.error(
                f'it should be a list of cards, or a table such as {{ top = ["NAME"] }}, not {shown(raw)}.'
            )
        ours = {
            name: part for name, part in raw.items() if name in ZONE_KEYS and name not in vars(spot.thing)
        }
        if ours:
            self.set_cards(spot, ours)
        return {name: part for name, part in raw.items() if name not in ours}

    def _grid(self, spot: Spot, raw: Any) -> Any:
        grid, fields = spot.thing, dict(raw) if isinstance(raw, dict) else {"cells": raw}
        hint, items = argument_of(type(grid), spot.hint, Grid), {}
        if hint is Any and self.describes:
            hint = Player | None if set(map(type, grid.cells)) == {type(None)} else hint_from(grid.cells[0])
        if "cells" in fields:
            key = spot.key / "cells" if isinstance(raw, dict) else spot.key
            items = read_rows(grid, fields.pop("cells"), hint, self.decoder, key)
        for name in list(fields):
            if not hasattr(grid, name) and (index := square_index(grid, name, spot.key / name)) is not None:
                items[index] = self.decoder.value(fields.pop(name), hint, spot.key / name)
        if items:
            self.set_items(self._inner(spot, "cells"), items)
        return fields

    def _board(self, spot: Spot, raw: Any) -> Any:
        board, fields = spot.thing, dict(raw) if isinstance(raw, dict) else {"cells": raw}
        hint, items = argument_of(type(board), spot.hint, Board), {}
        if hint is Any and self.describes:
            hint = Player | None if board._blank is None else hint_from(board._blank)
        spelling = Spelling(board, hint, self.decoder)
        if "cells" in fields:
            items = spelling.read(
                fields.pop("cells"), spot.key / "cells" if isinstance(raw, dict) else spot.key
            )
        for name in fields.keys() & board.caches:
            raise (spot.key / name).error("the board works this out from what is on its points.")
        own = {*declared(type(board)), *dir(board)}
        points = {name: fields.pop(name) for name in list(fields) if name not in own}
        if items := items | spelling.read(points, spot.key):
            self.set_points(spot, items, hint)
        return fields

    def _inner(self, spot: Spot, name: str) -> Spot:
        hint = field_hint(type(spot.thing), spot.hint, name)
        return Spot(getattr(spot.thing, name, None), hint, (*spot.path, name), spot.key / name)

    def _field(self, spot: Spot, name: str, raw: Any, key: Key) -> None:
        self._check_name(spot.thing, name, key)
        inner = self._inner(spot, name)._replace(key=key)
        if not self._describe_in_place(inner, raw):
            hint = hint_from(inner.thing) if inner.hint is Any and self.describes else inner.hint
            value = self.decoder.value(raw, hint, key)
            possible = _possible_values(spot.thing, name, self.describes)
            if possible is not None and value not in possible:
                listed = ", ".join(map(str, dict.fromkeys(possible[:20]))) + "..." * (len(possible) > 20)
                raise key.error(f"it should be one of {listed}, not {shown(raw)}.")
            self.set_field(spot._replace(key=key), name, value, inner.hint)

    def _describe_in_place(self, spot: Spot, raw: Any) -> bool:
        """Change a part, or the parts in a container, if that is what the scenario means."""
        thing, shape = spot.thing, shape_of(spot.hint)
        # In letters, one of a board's points is called "is".
        is_point = isinstance(thing, Board) and isinstance(raw, dict) and raw.get("is", "none") != "none"
        if (is_tagged(raw) and not is_point) or (raw == "none" and shape.reads_none()):
            return False
        if is_part(thing):
            self.describe(spot, raw)
            return True
        parts = thing.values() if isinstance(thing, dict) else thing
        if not (isinstance(thing, dict | list | tuple) and parts and all(map(is_part, parts))):
            return False
        if isinstance(thing, dict) and isinstance(raw, dict):
            hint = hint_from(next(iter(thing))) if shape.argument(0) is Any else shape.argument(0)
            steps = [(name, self.decoder.from_text(name, hint, spot.key / name)) for name in raw]
        elif isinstance(raw, list) and not isinstance(thing, dict):
            steps = [(place, place) for place in range(len(raw))]
        else:
            return False
        if not self.describes and all(is_tagged(raw[step]) for step, _ in steps):
            return False
        if isinstance(raw, list) and len(raw) != len(thing):
            raise spot.key.error(f'it should have {len(thing)} items, not {len(raw)}. Write "?" for any.')
        for step, place in steps:
            if isinstance(thing, dict) and place not in thing:
                raise (spot.key / step).error(f"there is no such entry.{near(step, map(str, thing))}")
            hint = shape.argument(1 if isinstance(thing, dict) else 0)
            if raw[step] != ANY:
                self.describe(
                    Spot(thing[place], hint, (*spot.path, Index(place)), spot.key / step), raw[step]
                )
        return True

    def _check_name(self, thing: Any, name: str, key: Key) -> None:
        kind = type(thing)
        if isinstance(thing, Game) and name in thing._options and self.describes:
            raise key.error("this is one of the game's options. Set it under [options].")
        known = [field for field in (*declared(kind), *attributes(thing)) if not field.startswith("_")]
        for field in dir(kind):
            member = getattr(kind, field, None)
            if not field.startswith("_") and (
                member.fset is not None if isinstance(member, property) else _is_default(kind, field, member)
            ):
                known.append(field)
        if name not in known:
            known += ZONE_KEYS if isinstance(thing, Zone) else ()
            advice = near(name, known) or f" Its fields are: {', '.join(dict.fromkeys(known))}."
            if name in Outline.model_fields:
                advice = " Move the line above the first [section]."
            raise key.error(f"{kind.__name__} has no field {shown(name)}.{advice}")


def _possible_values(thing: Any, name: str, with_dice: bool) -> tuple[Any, ...] | None:
    """Of a field, if they are few. Play can leave a die with any value, but never a secret."""
    if isinstance(thing, TurnOrder):
        return {"place": tuple(range(len(thing))), "direction": (1, -1)}.get(name)
    if name != "value":
        return None
    if isinstance(thing, Secret):
        return thing.domain
    return thing.sides if with_dice and isinstance(thing, Die) else None


def _is_default(kind: type, field: str, member: Any) -> bool:
    """Whether a class's own attribute serves as a field with no annotation, as in `coins = 0`."""
    is_ours = any(
        hasattr(base, field) for base in kind.__mro__ if base.__module__.startswith("feltwork.model")
    )
    return isinstance(member, int | float | str) and not field.isupper() and not is_ours
