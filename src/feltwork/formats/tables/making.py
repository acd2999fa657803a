"""The entities of one thing, once its class is known."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from feltwork.formats.sheets.fields import Unsupported, reader_for
from feltwork.formats.sheets.grid import Cell, text_cell
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.problems import Misfit
from feltwork.formats.tables import classes, things
from feltwork.formats.tables.cards import cards_in
from feltwork.formats.tables.limits import MOST_CARDS
from feltwork.model import Card, Entity, Grid, Player, SeenBy

_WITH_NO_OWNER = {SeenBy.OWNER: SeenBy.NOBODY, SeenBy.OTHERS: SeenBy.EVERYONE}


class Unfit(Exception):
    """Why a thing does not fit the rules, and at which of its keys. Whoever catches it knows the thing."""

    def __init__(self, reason: str, *keys: str) -> None:
        super().__init__(reason)
        self.keys = keys


class Maker:
    def __init__(self, table: things.TableFile, folder: Path) -> None:
        self.table, self.folder, self.cards = table, folder, 0

    def make(self, key: str, kind: Any, annotation: Any, owner: Player | None, field: str) -> list[Entity]:
        thing, inner = self.table.things[key], classes.argument_of(annotation)
        # Zones and dice with no name are named after their fields, and players are numbered.
        name = thing.name or key.replace("_", " ")
        made: list[Entity]
        match thing:
            case things.CardThing():
                self._count(thing.copies)
                pictures = {"front": thing.front, "back": self.table.printed(key).back}
                given = {side: text for side, text in pictures.items() if text}
                made = [kind(name, **given) for _ in range(thing.copies)]
            case things.ZoneThing():
                made = [self._zone(thing, kind, inner, owner, field)]
            case things.DieThing():
                if inner is int and isinstance(thing.labels[0], str):
                    raise Unfit("has words, but the rules declare a Die[int].", "sides")
                made = [kind(tuple(map(str, thing.labels)) if inner is str else thing.labels, thing.name)]
            case things.TokenThing():
                made = [kind(name) for _ in range(thing.count)]
            case things.CounterThing():
                made = [kind(thing.value, name, minimum=thing.minimum, maximum=thing.maximum)]
            case things.PlayerThing():
                made = [kind(thing.name or name.capitalize(), colour=thing.colour, team=thing.team)]
            case things.BoardThing():
                held = classes.class_of(inner)
                fill = held() if held in (str, int, float, bool, list) else None
                outline = thing.squares if thing.squares and issubclass(kind, Grid) else [thing.shape]
                made = [kind(*outline, fill, thing.name)]
            case _:
                made = [kind(name)]
        fields, loose = _sorted_properties(thing, kind)
        for entity in made:
            for tag in thing.tags:
                entity.add_tag(tag)
            for each, value in fields.items():
                setattr(entity, each, list(value) if isinstance(value, list) else value)
            for each, value in loose.items():
                entity.set_property(each, value)
        return made

    def _zone(
        self, zone: things.ZoneThing, kind: Any, inner: Any, owner: Player | None, field: str
    ) -> Entity:
        audience = SeenBy[zone.seen_by.upper()] if zone.seen_by else kind.seen_by
        kind = classes.seen_by(kind, audience if owner else _WITH_NO_OWNER.get(audience, audience))
        card_class = inner if classes.is_a(inner, Card) else Card
        cards = cards_in(zone, self.folder, card_class, self._count) if zone.sheet else []
        # Without a name it is called after its player, so that logs tell one "Hand" from another.
        is_bland = owner is not None and zone.name.lower() == field.replace("_", " ")
        made: Entity = kind(cards, "" if is_bland else zone.name, owner)
        return made

    def _count(self, cards: int) -> None:
        self.cards += cards
        if self.cards > MOST_CARDS:
            raise Unfit(f"makes more than {MOST_CARDS:,} cards, the most on one table.")


def _sorted_properties(thing: things.Thing, kind: type[Entity]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values of the typed fields that a class declares, and the loose properties."""
    declared, fields, loose = classes.authors_fields(kind), {}, {}
    for written, value in thing.properties.items():
        if field := _fields_by_key(kind).get(heading_key(written)):
            try:
                fields[field] = reader_for(declared[field])(as_cell(value), ".")
            except Misfit as misfit:
                raise Unfit(f"{misfit} It fills {kind.__name__}.{field}.", "properties", written) from None
            except Unsupported:
                loose[written] = value
        else:
            loose[written] = value
    for field in declared if thing.kind == "card" else ():
        if field not in fields and not hasattr(kind, field) and field not in dict(kind._made):
            raise Unfit(f"needs properties.{field}, since {kind.__name__}.{field} has no default.")
    own_colour = isinstance(thing, things.TokenThing | things.DieThing) and thing.colour
    if own_colour and declared.get("colour", str) is str:
        fields.setdefault("colour", own_colour)
    return fields, loose


@classes.for_each_class
def _fields_by_key(kind: type) -> dict[str, str]:
    return {heading_key(field): field for field in classes.authors_fields(kind)}


def as_cell(value: bool | float | str) -> Cell:
    """A property is read into a typed field just as a sheet's cell is."""
    if isinstance(value, str | bool):
        return text_cell(value if isinstance(value, str) else str(value).lower())
    return Cell(repr(value), True)
