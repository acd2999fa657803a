"""Making a table file a game's set-up: each thing becomes an entity, in its place and in its field."""

from __future__ import annotations

import inspect
import os
import sys
from pathlib import Path
from typing import Any

from feltwork.engine.variations import open_desk
from feltwork.formats.tables import classes
from feltwork.formats.tables.fields import ORDER, Home, field_name, homes_of, is_several
from feltwork.formats.tables.layouts import Layout
from feltwork.formats.tables.making import Maker, Unfit
from feltwork.formats.tables.problems import Problem, error_for, refuse
from feltwork.formats.tables.reading import file_at, missing_sheets, parse_table_file, read_text
from feltwork.formats.tables.things import FILE_NAME, TableFile, TokenThing, ZoneThing
from feltwork.model import Card, Entity, Game, Grid, Player, TurnOrder, Zone


def read_table(game: Game, path: str | os.PathLike[str] = FILE_NAME) -> None:
    """Lays out a table file. Call it in `setup`.

        class Tricks(Game):
            order: TurnOrder[Skater]
            deck: Deck[Trick]

            def setup(self) -> None:
                read_table(self, "table.toml")

    Each thing goes in the field of its key, as the class that the field is declared to be. A relative path is
    looked for beside the calling Python file, then in the working directory.
    """
    caller = sys._getframe(1).f_globals.get("__file__")
    places = [Path(caller).parent / path, Path(path)] if caller else [Path(path)]
    file = file_at(next((place for place in places if os.path.exists(place)), places[0]))
    text = read_text(file)
    table = parse_table_file(text, file.name)
    refuse(missing_sheets(table, file.parent), text, file.name)
    loader = _Loader(game, table, file.parent)
    for key in _parents_first(table):
        try:
            loader.lay(key)
        except Unfit as unfit:
            raise error_for([Problem(("things", key, *unfit.keys), str(unfit))], text, file.name) from None
    if loader.players:
        setattr(game, loader.order, loader.order_class(loader.made[key][0] for key in loader.players))
    if desk := open_desk.get():
        desk.layouts.append(Layout(file.absolute(), table, game, loader.made))


def _parents_first(table: TableFile) -> list[str]:
    """Each thing after what it is in. Players keep the file's order, as they sit in the order made."""

    def rank(key: str) -> tuple[int, int]:
        kinds = [table.things[each].kind for each in (key, *table.ancestors(key))]
        return (1, 0) if kinds[0] == "player" else (0 if set(kinds) == {"group"} else 2, len(kinds))

    return sorted(table.things, key=rank)


class _Loader:
    def __init__(self, game: Game, table: TableFile, folder: Path) -> None:
        self.game, self.table, self.maker = game, table, Maker(table, folder)
        self.homes = homes_of(table)
        self.made: dict[str, list[Any]] = {}
        self.annotations: dict[str, Any] = {}
        self.players = [key for key, thing in table.things.items() if thing.kind == "player"]
        declared = classes.fields_of(type(game))
        orders = (name for name, kind in declared.items() if classes.is_a(classes.class_of(kind), TurnOrder))
        self.order = next(orders, ORDER)
        self.order_class = classes.class_of(declared.get(self.order))
        if not classes.is_a(self.order_class, TurnOrder):
            self.order_class = TurnOrder
        named = classes.argument_of(declared.get(self.order))
        is_own = classes.is_a(named, Player) and named is not Player
        self.player_class = named if is_own else classes.player_with(self._zones_of_all())
        self.taken = {home.field for home in self.homes.values() if not home.owner}

    def _zones_of_all(self) -> tuple[tuple[str, type], ...]:
        found: dict[str, list[type]] = {}
        for key, (owner, field) in self.homes.items():
            if owner and isinstance(zone := self.table.things[key], ZoneThing):
                found.setdefault(field, []).append(classes.usual_class(zone))
        return tuple((field, kinds[0]) for field, kinds in found.items() if len(kinds) == len(self.players))

    def lay(self, key: str) -> None:
        thing, home = self.table.things[key], self._home(key)
        holder = self.made[home.owner][0] if home and home.owner else self.game
        annotation = self._declared(holder, home.field) if home else None
        is_list = classes.class_of(annotation) is list or (annotation is None and is_several(thing))
        if is_list:
            annotation = classes.argument_of(annotation)
        elif is_several(thing):
            raise Unfit("is several things, so its field must be declared as a list.")
        annotation = self.annotations[key] = annotation or self._implied(key)
        kind = classes.fitting_class(thing, annotation)
        if kind is None:
            declared = getattr(annotation, "__name__", annotation)
            field = f"{type(holder).__name__}.{home.field if home else key}"
            raise Unfit(f"is a {thing.kind}, but the rules declare {field} as {declared}.", "kind")
        owner = self.table.owner(key)
        player = self.made[owner][0] if owner else None
        entities = self.maker.make(key, kind, annotation, player, home.field if home else "")
        self.made[key] = entities
        for entity in entities if thing.parent else ():
            self._place(entity, key)
        if home:
            setattr(holder, home.field, list(entities) if is_list else entities[0])

    def _home(self, key: str) -> Home | None:
        """What has no field of its own gets one if the game declares it."""
        field = field_name(key, Game)
        if key not in self.homes and field in classes.fields_of(type(self.game)) and field not in self.taken:
            is_value = field in self.game._options or field == self.order
            named = classes.without_none(classes.fields_of(type(self.game))[field])
            item = classes.argument_of(named) if classes.class_of(named) is list else named
            if not is_value and classes.fitting_class(self.table.things[key], item):
                return Home("", field)
        return self.homes.get(key)

    def _declared(self, holder: Entity, field: str) -> Any:
        declared = classes.fields_of(type(holder))
        if field not in declared and inspect.getattr_static(type(holder), field, None) is not None:
            raise Unfit(f"would replace {type(holder).__name__}.{field} in the rules. Rename one of them.")
        return classes.without_none(declared.get(field))

    def _implied(self, key: str) -> Any:
        """The class of a player, of a zone's card or of a board's token, as far as the rules tell it."""
        thing = self.table.things[key]
        if thing.kind == "player":
            return self.player_class
        inner = classes.without_none(classes.argument_of(self.annotations.get(thing.parent)))
        inner = classes.argument_of(inner) if classes.class_of(inner) is list else inner
        return (
            inner
            if thing.kind in ("card", "token") and classes.is_a(inner, classes.usual_class(thing))
            else None
        )

    def _place(self, entity: Entity, key: str) -> None:
        thing = self.table.things[key]
        parent = self.made[thing.parent][0]
        if isinstance(entity, Card) and isinstance(parent, Zone):
            parent.add(entity)
        elif isinstance(thing, TokenThing) and thing.point is not None:
            self._stand(entity, thing, parent)
        elif not (isinstance(parent, Player) and key in self.homes):
            parent.attach(entity)

    def _stand(self, token: Entity, thing: TokenThing, board: Any) -> None:
        point: Any = self.table.things[thing.parent].shape.point_named(str(thing.point))  # type: ignore[union-attr]
        if isinstance(board, Grid):
            point = (point.column, board.rows - 1 - point.row)
        there = board[point]
        if isinstance(there, list):
            there.append(token)
        elif isinstance(there, str):
            board[point] = thing.colour or token.name
        elif isinstance(there, Entity):
            there.attach(token)
        elif there is None and self._may_hold(thing.parent, token):
            board[point] = token
        else:
            raise Unfit(f"the rules declare {thing.parent} to hold something other than tokens.", "point")

    def _may_hold(self, board: str, token: Entity) -> bool:
        held = classes.argument_of(self.annotations[board])
        try:
            return held is None or isinstance(token, held)
        except TypeError:  # Such as Any, which cannot be tested for.
            return True
