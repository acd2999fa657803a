"""Turning a description into the changes that follow each game's `begin()`."""

from __future__ import annotations

from typing import Any
from unicodedata import normalize

from feltwork.engine.arranging import Change, TakeBack
from feltwork.engine.scenarios.boards import has_looks, put
from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.changes import Changes, Index, Path, ZoneFinder
from feltwork.engine.scenarios.dealing import AS_DEALT, Deal, Layout, Wanted
from feltwork.engine.scenarios.decoding import is_tagged
from feltwork.engine.scenarios.document import Key, near, shown
from feltwork.engine.scenarios.grids import ANY
from feltwork.engine.scenarios.outline import Outline
from feltwork.engine.scenarios.reading import Reader, Spot, found_at
from feltwork.engine.scenarios.shapes import argument_of, declared, field_hint, is_complete, shape_of
from feltwork.model import Card, Entity, Secret, Zone
from feltwork.model.table import Table

MOST_CHANGES = 500
"""Each field that is set becomes a little compiled code."""

_TURNS = ("face_up", "tapped")


class Describer(Reader):
    """Checks a description against a trial game that has begun. Its values belong to the table as set up."""

    describes = True
    _sets_secret = False

    def __init__(self, catalogue: Catalogue, trial: Table, names: list[str], key: Key) -> None:
        super().__init__(catalogue, trial, key)
        self._maker, self._settings = Changes(), list[Change]()
        self._layouts: dict[int, Layout] = {}
        self._taken: set[int] = set()
        """By number, the cards that have been named."""
        self._by_name: dict[str, list[Card]] = {}
        for card, name in zip(trial.cards, names, strict=True):
            self._by_name.setdefault(normalize("NFKC", name), []).append(card)

    def changes(self, outline: Outline) -> tuple[Change, ...]:
        for label, fields in outline.objects.items():
            if "is" in fields:
                raise (self.key / "objects" / label).error(
                    "only a saved position, or a function, makes new objects."
                )
        self.read(outline)
        self.decoder.finish()
        deal = [Deal(self.layouts)] if self._layouts else []
        return (*[TakeBack()] * self._sets_secret, *deal, *self._settings)

    @property
    def layouts(self) -> tuple[Layout, ...]:
        return tuple(self._layouts.values())

    def spot_of(self, label: str, key: Key) -> Spot:
        path = self.catalogue.paths[label]
        try:
            return Spot(found_at(self.table, path), self.catalogue.hints[label], path, key)
        except (LookupError, AttributeError, TypeError):
            raise key.error("this is no longer there once the game has begun.") from None

    def describe(self, spot: Spot, raw: Any) -> None:
        """Tags, loose properties and knowledge of a secret are changed by methods, not by assignment."""
        if not isinstance(raw, dict) or not isinstance(spot.thing, Entity):
            return super().describe(spot, raw)
        fields, kind, key = dict(raw), type(spot.thing), spot.key
        tags = fields.pop("tags", None) if not kind._declares_tags else None
        loose = fields.pop("properties", {}) if "properties" not in declared(kind) else {}
        known_to = fields.pop("known_to", None) if isinstance(spot.thing, Secret) else None
        if "components" in fields and not spot.thing.components:
            raise (key / "components").error("only a saved position, or a function, attaches components.")
        super().describe(spot, fields)
        if tags is not None:
            self._add(
                self._maker.set_tags(spot.path, self.decoder.value(tags, tuple[str, ...], key / "tags")), key
            )
        if not isinstance(loose, dict):
            raise (key / "properties").error(f"it should be a table, not {shown(loose)}.")
        for name, part in loose.items():
            value = self.decoder.value(part, Any, key / "properties" / name)
            self._add(self._maker.set_property(spot.path, name, value), key)
        if known_to is not None:
            self._add(self._maker.disclose(spot.path, self.audience(known_to, key / "known_to")), key)
        return None

    def set_field(self, spot: Spot, name: str, value: Any, hint: Any) -> None:
        held = getattr(spot.thing, name, None)
        self._sets_secret |= isinstance(spot.thing, Secret) and name == "value"
        if isinstance(held, Card) and held._zone is None:
            raise spot.key.error("this field holds a card that lies in no zone. Arrange it with a function.")
        self._add(self._maker.set_field(spot.path, name, value, hint if is_complete(hint) else Any), spot.key)

    def set_items(self, spot: Spot, items: dict[int, Any]) -> None:
        self._add(
            self._maker.set_items(spot.path, items, spot.hint if is_complete(spot.hint) else Any), spot.key
        )

    def set_points(self, spot: Spot, items: dict[int, Any], hint: Any) -> None:
        if has_looks(spot.thing):
            # Its values are plain, so they can be tried on the trial's board now.
            put(spot.thing, items, spot.key)
        listed = list[hint] if is_complete(hint) else Any
        self._add(self._maker.set_items(spot.path, items, listed, on_board=True), spot.key)

    def _add(self, change: Change, key: Key) -> None:
        if len(self._settings) == MOST_CHANGES:
            raise key.error(f"a description sets at most {MOST_CHANGES} fields.")
        self._settings.append(change)

    def set_cards(self, spot: Spot, raw: dict[str, Any]) -> None:
        key = spot.key
        if id(spot.thing) in self._layouts:
            raise key.error("this zone has been described already.")
        if "cards" in raw and (
            others := [name for name in ("top", "bottom", "holds", "count") if name in raw]
        ):
            raise key.error(f"cards lists all that the zone holds, so leave out {others[0]}.")
        known_to = self.audience(raw.get("known_to", []), key / "known_to")
        cards, bottom, holds, top = (
            self._listed(spot, raw.get(name, []), known_to, key if raw.keys() == {"cards"} else key / name)
            for name in ("cards", "bottom", "holds", "top")
        )
        size = len(cards) if "cards" in raw else AS_DEALT
        if "count" in raw:
            size, least = self.decoder.value(raw["count"], int, key / "count"), len(bottom + holds + top)
            if type(size) is not int or not least <= size <= len(self.table.cards):
                raise (key / "count").error(
                    f"it should be from {least} to {len(self.table.cards)}, not {shown(size)}."
                )
        rest = self._rest(spot, raw["rest"], key / "rest") if "rest" in raw else None
        finder = self._maker.zone_finder(spot.path)
        self._layouts[id(spot.thing)] = Layout(str(key), finder, rest, cards + bottom, holds, top[::-1], size)

    def _rest(self, spot: Spot, name: Any, key: Key) -> ZoneFinder:
        """The zone of this name beside the described one, or else with this label."""
        paths: dict[str, Path] = {
            label: self.catalogue.paths[label]
            for label, thing in self.catalogue.things.items()
            if isinstance(thing, Zone)
        }
        for holder in (("game",), spot.path[:-1]):
            fields = getattr(found_at(self.table, holder), "__dict__", {})
            paths |= {field: (*holder, field) for field, thing in fields.items() if isinstance(thing, Zone)}
        if not isinstance(name, str) or name not in paths:
            raise key.error(f"there is no zone {shown(name)}.{near(name, paths)}")
        return self._maker.zone_finder(paths[name])

    def _listed(self, spot: Spot, raw: Any, known_to: int, key: Key) -> tuple[Wanted, ...]:
        wanted: list[Wanted] = []
        for place, entry in enumerate(raw if isinstance(raw, list) else [raw]):
            here, fields = key / place, dict(entry) if isinstance(entry, dict) else {"card": entry}
            name, copies = fields.pop("card", None), fields.pop("copies", 1)
            if type(copies) is not int or not 0 <= copies <= len(self.table.cards) - len(wanted):
                raise here.error(
                    f"the game has {len(self.table.cards)} cards, and cannot give {shown(copies)} more here."
                )
            audience = (
                self.audience(fields.pop("known_to"), here / "known_to") if "known_to" in fields else known_to
            )
            turns = {
                name: self.decoder.value(fields.pop(name), bool, here / name)
                for name in _TURNS
                if name in fields
            }
            unnamed = Wanted(
                known_to=audience, face_up=turns.get("face_up"), tapped=turns.get("tapped", False)
            )
            if name == ANY and not fields:
                wanted += [unnamed] * copies
                continue
            state = {field: fields.pop(field) for field in self._state_in(name, fields)}
            matching = self._matching(spot, name, fields, here)
            kin = [card for card in self.table.cards if card._face == matching[0]._face]
            for card in self._nearest(matching, spot.thing, copies, here):
                wanted.append(unnamed._replace(face=card._face, copy=kin.index(card)))
                self.describe(Spot(card, Any, ("cards", Index(card._number)), here), state)
        return tuple(wanted)

    def _state_in(self, name: Any, fields: dict[str, Any]) -> list[str]:
        """The fields that are to be set on a named card, since they do not tell its namesakes apart."""
        cards = self._called(str(name)) if isinstance(name, str | int) else []
        return [
            field
            for field in fields
            if cards
            and (hasattr(cards[0], field) or field in declared(type(cards[0])))
            and all(
                field not in card._printed or getattr(card, field, None) == getattr(cards[0], field, None)
                for card in cards
            )
        ]

    def _matching(self, spot: Spot, name: Any, properties: dict[str, Any], key: Key) -> list[Card]:
        """The copies of the one face that a name and some properties pick out."""
        name = str(name) if type(name) is int else name
        if not isinstance(name, str) and (name is not None or not properties or is_tagged(properties)):
            raise key.error('write a card as "NAME", or "?" for any, or { card = "NAME", copies = 2 }.')
        cards = self.table.cards if name is None else self._named(name, key)
        kind = shape_of(argument_of(type(spot.thing), spot.hint, Zone)).kind or Card
        if not (cards := [card for card in cards if isinstance(card, kind)]):
            raise key.error(
                f"this zone holds cards of the class {kind.__name__}, and {shown(name)} is not one."
            )
        for field, raw in properties.items():
            holders = [card for card in cards if field in card._printed]
            if not holders:
                known = {
                    "card",
                    "copies",
                    "known_to",
                    *_TURNS,
                    *(field for card in cards for field in card._printed),
                }
                raise (key / field).error(f"this card has no such property.{near(field, sorted(known))}")
            value = self.decoder.value(raw, field_hint(type(holders[0]), Any, field), key / field)
            if not (cards := [card for card in holders if getattr(card, field, None) == value]):
                raise (key / field).error(f"there is no such card with {field} = {shown(raw)}.")
        if other := next((card for card in cards if card._face != cards[0]._face), None):
            differing = [
                field for field in other._printed if getattr(other, field) != getattr(cards[0], field, None)
            ]
            advice = (
                f"add a property, as in {{ card = {shown(other.name)}, {(differing or ['NAME'])[0]} = ... }}"
            )
            raise key.error(f"several different cards fit. To say which, {advice}.")
        return cards

    def _called(self, name: str) -> list[Card]:
        card = self.catalogue.things.get(name)
        labelled = [self.table.cards[card._number]] if isinstance(card, Card) else []
        return self._by_name.get(normalize("NFKC", name), labelled)

    def _named(self, name: str, key: Key) -> list[Card]:
        if cards := self._called(name):
            return cards
        raise key.error(f"there is no card {shown(name)}.{near(name, self._by_name)}")

    def _nearest(self, cards: list[Card], zone: Zone[Any], copies: int, key: Key) -> list[Card]:
        """Which copies to move. The choice is the same in every game, so it favours no deal."""
        free = [card for card in cards if card._number not in self._taken]
        if len(free) < copies:
            named = len(cards) - len(free) + copies
            count = f"{len(cards)} {'copy' if len(cards) == 1 else 'copies'}"
            raise key.error(
                f"the game has {count} of {cards[0].name or 'this card'}, and this makes {named}."
            )

        def distance(card: Card) -> tuple[bool, bool, bool]:
            owner = None if card._zone is None else card._zone.owner
            return card._zone is not zone, owner is not zone.owner, owner is not None

        chosen = sorted(free, key=distance)[:copies]
        self._taken |= {card._number for card in chosen}
        return chosen
