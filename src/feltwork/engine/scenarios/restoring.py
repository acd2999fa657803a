"""Turning a saved position back into a table."""

from __future__ import annotations

from typing import Any

from feltwork.engine.arranging import NewKey, ResumedTable
from feltwork.engine.cloning import Cloner
from feltwork.engine.scenarios.boards import put
from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.decoding import store
from feltwork.engine.scenarios.document import Key, near
from feltwork.engine.scenarios.outline import Outline, Saved
from feltwork.engine.scenarios.pools import Pools
from feltwork.engine.scenarios.reading import Reader, Spot
from feltwork.engine.scenarios.repeating import Repeater, layout_of
from feltwork.engine.scenarios.settling import Claim, Settler
from feltwork.engine.scenarios.shapes import Shape, declared, field_hint
from feltwork.engine.scenarios.stored import complete, field_named, stored_name
from feltwork.engine.turns import split_seed
from feltwork.model import Card, Secret, Zone
from feltwork.model.memory import SEEN, Memory, remember
from feltwork.model.table import EVERYONE, SPECTATORS, Table

UNSET = {"is": "unset"}
"""For a field that set-up made and play deleted."""


class Restorer(Reader):
    """Changes the catalogue's own table, which must be a copy."""

    def __init__(self, catalogue: Catalogue, key: Key) -> None:
        super().__init__(catalogue, catalogue.table, key)
        self._listed: dict[Zone[Any], list[Claim]] = {}
        self._set_at: dict[tuple[int, str], Key] = {}

    def restore(self, outline: Outline, saved: Saved) -> None:
        new = self._make_shells(outline)
        for label, kind in new.items():
            fields, key = dict(outline.objects[label]), self.key / "objects" / label
            thing = self.catalogue.things[label]
            cards = fields.pop("cards", []) if isinstance(thing, Zone) else None
            complete(self.decoder.spelt_out(thing, kind, fields, key))
            if cards is not None:
                self.set_cards(Spot(thing, Any, (), key), {"cards": cards})
        # These come first, so that the other keys speak of the dice and zones that play has left.
        for label, fields in outline.private.items():
            self._set_private(label, fields, self.key / "private" / label)
        self.decoder.finish()
        self.read(outline)
        self.decoder.finish()
        self._settle_cards(saved, outline.private)

    def _make_shells(self, outline: Outline) -> dict[str, type]:
        """New objects may refer to one another, so all exist before any is filled."""
        new = {}
        for label, fields in outline.objects.items():
            if "is" in fields:
                key = self.key / "objects" / label
                new[label] = self.decoder.kind_of(fields, key)
                shell = self.decoder.shell(new[label], key)
                if shell is None or label in self.catalogue.things:
                    raise key.error(
                        "this label is taken." if shell is not None else "write this value where it is used."
                    )
                self.catalogue.add(label, shell)
        return new

    def spot_of(self, label: str, key: Key) -> Spot:
        return Spot(self.catalogue.things[label], self.catalogue.hints.get(label, Any), (), key)

    def describe(self, spot: Spot, raw: Any) -> None:
        if isinstance(spot.thing, Secret) and isinstance(raw, dict) and "known_to" in raw:
            spot.thing._seen |= self.audience(raw["known_to"], spot.key / "known_to")
            raw = {name: part for name, part in raw.items() if name != "known_to"}
        super().describe(spot, raw)

    def _set_once(self, thing: Any, name: str, key: Key) -> None:
        """There is no telling which of two keys is the edit, unless it is `turn`, which is never saved."""
        earlier = self._set_at.setdefault((id(thing), name), key)
        if earlier != key and key.steps != ("turn",):
            raise key.error(f"this is set at {earlier.path} too. Delete one of the two.")

    def set_field(self, spot: Spot, name: str, value: Any, hint: Any) -> None:
        if isinstance(spot.thing, Secret) and name == "value":
            name, value = "_index", spot.thing.domain.index(value)
            if any(spot.thing._ruled_out[value : value + 1]):
                spot.thing._ruled_out = ()
        self._set_once(spot.thing, name, spot.key)
        store(spot.thing, name, value, spot.key)

    def set_items(self, spot: Spot, items: dict[int, Any]) -> None:
        for place, value in items.items():
            spot.thing[place] = value

    def set_points(self, spot: Spot, items: dict[int, Any], hint: Any) -> None:
        put(spot.thing, items, spot.key)

    def set_cards(self, spot: Spot, raw: dict[str, Any]) -> None:
        if raw.keys() != {"cards"} or not isinstance(raw["cards"], list):
            raise spot.key.error(
                "in a saved position, a zone is a list of all its cards, from the bottom up."
            )
        self._set_once(spot.thing, "_cards", spot.key)
        spot.thing._cards, self._listed[spot.thing] = [], []
        for place, entry in enumerate(raw["cards"]):
            fields, key = entry if isinstance(entry, dict) else {"card": entry}, spot.key / place
            if fields.get("card", "?") == "?" or fields.keys() - {"card", "known_to"}:
                raise key.error(
                    'in a saved position, a card is "LABEL" or { card = "LABEL", known_to = [0] }.'
                )
            card = self.decoder.thing(fields["card"], Shape(Card), key)
            copies = [each for each in self.catalogue.copies_of(fields["card"]) if isinstance(each, Card)]
            known_to = self.audience(fields.get("known_to", []), key / "known_to")
            self._listed[spot.thing].append(Claim(copies or [card], spot.thing, known_to, key))

    def _set_private(self, label: str, fields: dict[str, Any], key: Key) -> None:
        thing = self.decoder.thing(label, Shape(), key)
        kind = type(thing)
        known = [name for field in declared(kind) if (name := stored_name(kind, field))]
        for name, raw in fields.items():
            field = field_named(kind, name)
            if field is None or (isinstance(thing, Table) and name not in known):
                raise (key / name).error(f"the engine has no such field.{near(name, known)}")
            self._set_once(thing, field, key / name)
            if raw == UNSET:
                getattr(thing, "__dict__", {}).pop(field, None)
            else:
                hint = field_hint(kind, self.catalogue.hints.get(label, Any), field)
                store(thing, field, self.decoder.value(raw, hint, key / name), key / name)

    def _settle_cards(self, saved: Saved, private: dict[str, Any]) -> None:
        key = self.key / "saved" / "aside"
        zones = [thing for thing in self.catalogue.things.values() if isinstance(thing, Zone)]
        claims = [Claim([self.decoder.thing(name, Shape(Card), key)], None, 0, key) for name in saved.aside]
        for zone in zones:
            claims += self._listed.get(zone, [Claim([card], zone) for card in zone._cards])
        seen_is_saved = {label for label, fields in private.items() if stored_name(Card, "_seen") in fields}
        Settler(self.catalogue, claims, seen_is_saved).settle(zones, saved.layout, self.key)


def remember_all(table: Table) -> None:
    """Start the memories that a match keeps."""
    remember(table, [*map(table.eyes_of, range(table.seats)), SPECTATORS])


def restored(catalogue: Catalogue, outline: Outline, saved: Saved, clone: Cloner, key: Key) -> ResumedTable:
    reader, key = Restorer(catalogue, key), key / "saved"
    table: Any = catalogue.table
    homes = [card._zone for card in table.cards]
    reader.restore(outline, saved)
    if saved.layout != layout_of(table) and any(card._seen != EVERYONE for card in table.cards):
        # Someone has moved cards by hand, and what the seats remembered may no longer be true.
        remember_all(table)
        Pools(table, homes).remember_afresh(table)
    elif saved.layout != layout_of(table):
        table.memories = []
    for number, memory in enumerate(table.memories):
        if not _fits(memory, table):
            raise key.error(
                f"memory {number} under [private] does not fit the cards. Save the position again."
            )
        memory.copies.sort()
    table.__class__ = ResumedTable
    assert isinstance(table, ResumedTable)
    table.repeats_chance = saved.key is not None
    table.key_low, table.key_high = split_seed(int(saved.key or 0))
    table.new_keys = tuple(NewKey(later.round, *split_seed(int(later.key))) for later in saved.later_keys)
    table.epoch = max(table.epoch, 1)
    now = clone(table)
    repeater = Repeater(now, (), saved.moves, key / "moves")
    repeater.repeat()
    table.script, table.open_round = tuple(repeater.script), now.rounds if saved.moves else table.rounds
    zones = [reader.decoder.thing(label, Shape(Zone), key / "shuffle") for label in saved.shuffle]
    table.unordered = tuple(group for zone in dict.fromkeys(zones) for group in _alike(zone, table, now))
    return table


def _fits(memory: Memory, table: Table) -> bool:
    """Whether it has a lot for each card that its seat does not see, and a copy of each such face."""
    unseen = [card for card in table.cards if not card._seen & memory.eyes]
    lots = [memory.lot(card) for card in unseen]
    return (
        sorted(face for face, _ in memory.copies) == sorted(card._face for card in unseen)
        and sum(lot != SEEN for lot in memory.lot_of) == len(unseen)
        and all(lot.bit_count() == 1 and lot & memory.lots for lot in lots)
    )


def _alike(zone: Zone[Any], table: Table, now: Table) -> list[tuple[int, ...]]:
    """The groups of a zone's cards within which no seat can tell one from another, then or now."""
    groups: dict[object, list[int]] = {}
    for card in zone._cards:
        later = now.cards[card._number]
        if not card._seen and not later._seen and getattr(later._zone, "_serial", 0) == zone._serial:
            lots = tuple(memory.lot(card) for memory in table.memories)
            groups.setdefault((lots, card.back), []).append(card._number)
    return [tuple(group) for group in groups.values()]
