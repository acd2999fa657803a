"""Entities as items for the canvas, whose type is in web/studio/canvas/types.js.

sight = Sight(table, seat)
items = placed([sight.item(deck, "deck", thing=thing), sight.item(deck.top, "top", parent="deck")])
"""

from __future__ import annotations

from typing import Any, Literal

from feltwork.engine.nodes import Node
from feltwork.engine.scenes import _TOP, Scene
from feltwork.formats.sizes import CARD_SIZES
from feltwork.formats.tables import BoardThing, CardThing, Thing, TokenThing, ZoneThing
from feltwork.model import Coin, Entity, Player, Tableau, Tally, Token
from feltwork.model.table import EVERYONE, SPECTATORS, Table
from feltwork.studio.placing import ZONES, Item, placed

__all__ = ["Item", "Sight", "item_of", "placed"]

SIZES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("card", *ZONES), CARD_SIZES["poker"]),
    "die": (20, 20),
    "coin": (24, 24),
    "token": (20, 20),
    "counter": (40, 24),
    "player": (120, 60),
    "group": (80, 60),
    "board": (300, 300),
    "value": (90, 22),
}
"""Where no table file says otherwise. web/studio/model/kinds.js has the same."""

_ZONES_BY_AUDIENCE = {"nobody": "deck", "everyone": "pile", "owner": "hand", "others": "hand"}
_KINDS: tuple[tuple[type, str], ...] = (
    (Coin, "coin"),
    (Tally, "counter"),
    (Token, "token"),
    (Tableau, "tableau"),
)


class Sight(Scene):
    """A table at one moment, as a seat sees it, or with None a spectator, or with "all" its designer."""

    def __init__(self, table: Table, seat: int | Literal["all"] | None = "all") -> None:
        self.shows_all_cards = seat == "all"
        super().__init__(
            table, EVERYONE if seat == "all" else SPECTATORS if seat is None else table.eyes_of(seat)
        )

    def is_hidden(self, value: Any) -> bool:
        return not self.shows_all_cards and super().is_hidden(value)

    def item(
        self,
        entity: Entity,
        key: str,
        *,
        parent: str = "",
        at: tuple[float, float] | None = None,
        thing: Thing | None = None,
    ) -> Item:
        """One entity, without what is in it. `key` is its id. With no `at`, `placed` finds it a place.

        `thing` gives its size, colour and face. For a card that is its zone's, or `TableFile.printed`.
        """
        if isinstance(entity, Player):
            item = item_of({"kind": "player", "name": str(entity), "colour": entity.colour}, key, parent)
        else:
            node = self.drawn[id(entity)][1] if id(entity) in self.drawn else None
            item = item_of(node or self._alone(entity), key, parent, entity=entity)
        return item | (_dress(item, thing) if thing else {}) | {"at": at}

    def _alone(self, entity: Entity) -> Node:
        """Not as if a field held it, which would show a hidden card's face."""
        node: Node = self._node(entity, _TOP._replace(plain=False))
        self._fill()
        return node


def item_of(node: Node, key: str, parent: str, label: str = "", entity: object = None) -> Item:
    """A view's node, which has no place yet. `label` names it if it has no name."""
    kind = _kind_of(node, entity)
    name = node.get("name") or label or ("Unseen card" if kind == "card" else kind.capitalize())
    item: Item = {"id": key, "kind": kind, "name": name, "parent": parent, "at": None, "size": SIZES[kind]}
    if kind in ZONES:
        return item | {"count": node["count"], "spread": kind in ("hand", "tableau")}
    colour = node.get("colour") or node.get("fields", {}).get("colour")
    item |= {"colour": colour} if colour and isinstance(colour, str) else {}
    return item if kind in ("player", "group") else item | {"node": node}


def _kind_of(node: Node, entity: object) -> str:
    if own := next((kind for base, kind in _KINDS if isinstance(entity, base)), None):
        return own
    if node["kind"] == "zone":
        return _ZONES_BY_AUDIENCE[node["seen_by"]]
    alike = {"back": "card", "grid": "board"}.get(node["kind"], node["kind"])
    return alike if alike in SIZES else "group"


def _dress(item: Item, thing: Thing) -> Item:
    dress: Item = {"colour": colour} if (colour := getattr(thing, "colour", "")) else {}
    if isinstance(thing, CardThing | ZoneThing):
        dress["size"] = thing.millimetres
        if item["kind"] in ZONES:
            dress |= {"kind": thing.kind, "spread": thing.kind in ("hand", "tableau")}
        elif thing.face and item["node"]["kind"] == "card":
            dress["print"] = {"face": thing.face, "name": item["name"], "columns": _columns(item["node"])}
    elif isinstance(thing, TokenThing):
        dress |= {"size": (thing.size,) * 2, "shape": thing.shape, "text": thing.text, "image": thing.image}
    elif isinstance(thing, BoardThing):
        dress |= {"size": thing.size, "image": thing.image}
    return dress


def _columns(card: Node) -> dict[str, str]:
    fields = dict(card["fields"])
    fields.pop("components", None)
    every = fields.pop("properties", {}) | fields | card.get("extras", {})
    every |= {"front": next(iter(card["front"].values()))} if "front" in card else {}
    return {name: _text(value) for name, value in every.items()}


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
