"""A tabletop as items for the canvas, as one viewer sees it."""

from __future__ import annotations

import contextlib
import copy
import functools
from collections.abc import Iterator
from typing import Any

from feltwork.engine.looks.dressing import _key, outline_of
from feltwork.engine.nodes import Node
from feltwork.engine.prompts import running
from feltwork.errors import FeltworkError
from feltwork.formats.faces.columns import columns_read, key_of
from feltwork.formats.tables import ZoneThing, layout_of
from feltwork.model import Board, Card, Entity, Grid, Player, Secret, Token, TurnOrder, Zone
from feltwork.model.looks import Look
from feltwork.model.table import EVERYONE, SPECTATORS, Table
from feltwork.printing.cards import stock_of
from feltwork.studio.items import Item, Sight, item_of, placed
from feltwork.studio.sandbox.ground import Ground
from feltwork.studio.sandbox.tabletop import Tabletop

PLAYERS, NOBODY, ALL = "*players", "*spectator", "*all"
"""The viewers who are no one player: all of them at once, a spectator, and the designer."""

_ROOM_FOR = 6
"""So many cards fit in a hand or a tableau before it meets its neighbour."""


class Eyes(Sight):
    """It draws each thing alone: a zone without its cards, and a board without its tokens."""

    def __init__(self, top: Tabletop, viewer: str) -> None:
        # Nobody keeps a memory here, so there is nothing to deduce of cards.
        table: Table = copy.copy(top.table)
        table.cards = []
        super().__init__(table, "all")
        player = top.entities.get(viewer)
        self.eyes = SPECTATORS if viewer == NOBODY else EVERYONE
        if isinstance(player, Player):
            self.eyes = table.eyes_of(player.seat)
        self.shows_all_cards = viewer == ALL

    def is_hidden(self, value: Any) -> bool:
        return self.eyes != EVERYONE and super().is_hidden(value)

    def _fields(self, value: Any, place: Any, leave_out: Any = ()) -> Node:
        if isinstance(value, Zone | Board | Grid):
            return {}
        fields = super()._fields(value, place, leave_out)
        fields.pop("components", None)
        return fields

    def _particulars(self, value: Any, place: Any) -> Node:
        if isinstance(value, Zone):
            return {"kind": "zone", "seen_by": value.seen_by.name.lower(), "count": len(value)}
        if isinstance(value, Board | Grid):
            value = copy.copy(value)
            value.cells = [None if _is_tokens(cell) else cell for cell in value.cells]
        node = super()._particulars(value, place)
        if isinstance(value, Secret):
            shown = {"value": self._node(value.value, place)} if self.shows_all_cards else {}
            return node | shown | {"kind": "die", "sides": len(value.domain)}
        return node


def _is_tokens(cell: Any) -> bool:
    return isinstance(cell, Token) or (
        isinstance(cell, list) and all(isinstance(each, Token) for each in cell)
    )


def items_of(top: Tabletop, viewer: str) -> list[Item]:
    with running(top.table, 0):
        items = _Drawer(top, viewer).items()
    offsets, by_id = _first_offsets(top.ground), {item["id"]: item for item in items}
    stacks: dict[object, Item] = {}
    for item in items:
        label = item["id"]
        own = top.places[label].by if label in top.places else offsets.get(label, (0, 0))
        item["at"] = (0, 0) if "point" in item else own
    parents = {item["parent"] for item in items}
    # Like things that lie on one another are one item with a count, of which the top one is taken.
    for item in items:
        is_alone = item["kind"] in ("card", "token") and item["id"] not in parents and not item.get("zone")
        sort = (item["parent"], item["at"], item.get("point"), item["name"], item["kind"])
        if (under := stacks.pop(sort if is_alone else item["id"], None)) is not None:
            item["count"] = under.get("count", 1) + 1
        stacks[sort if is_alone else item["id"]] = item
    places = {item["id"]: _on_the_table(item, by_id) for item in stacks.values()}
    return [item | {"at": places[item["id"]]} for item in stacks.values()]


def _on_the_table(item: Item, by_id: dict[str, Item]) -> tuple[float, float]:
    x, y, met = 0.0, 0.0, set()
    while item["id"] not in met:
        met.add(item["id"])
        x, y, item = x + item["at"][0], y + item["at"][1], by_id.get(item["parent"], item)
    return round(x, 2), round(y, 2)


@functools.lru_cache(maxsize=4)
def _first_offsets(ground: Ground) -> dict[str, tuple[float, float]]:
    """From each thing's parent. They are worked out once, so that nothing shifts as cards are dealt."""
    top = Tabletop(ground)
    with running(top.table, 0):
        items = _Drawer(top, PLAYERS).items()
    own = {
        item["id"]: thing.at
        for item in items
        if (thing := ground.things.get(item["id"])) and (item["kind"] != "card" or thing.kind == "card")
    }
    by_id = {item["id"]: item | {"at": own.get(item["id"], (0, 0))} for item in items}
    room = [
        item_of({"kind": "back"}, f"*{item['id']}.{place}", item["id"])
        for item in items
        if item.get("spread")
        for place in range(item["count"], _ROOM_FOR if item["kind"] == "hand" else 0)
    ]
    given = [
        item | {"at": _on_the_table(by_id[item["id"]], by_id) if item["id"] in own else None}
        for item in items
    ]
    places = {item["id"]: item["at"] for item in placed([*given, *room])}
    return {
        item["id"]: (places[item["id"]][0] - x, places[item["id"]][1] - y)
        for item in items
        for x, y in [places.get(item["parent"], (0, 0))]
    } | own


@functools.lru_cache(maxsize=4)
def _wishes(ground: Ground) -> Look:
    """How the rules dress the game. That may fail before it has begun, and then it goes plain."""
    table, wishes = ground.configuration.clone(ground.table), Look(None)
    with contextlib.suppress(FeltworkError), running(table, 0):
        table.game.dress(wishes)
    return wishes


class _Drawer:
    def __init__(self, top: Tabletop, viewer: str) -> None:
        self.top, self.ground, self.eyes = top, top.ground, Eyes(top, viewer)
        self.wishes = _wishes(top.ground)
        orders = (each for each in top.entities.values() if isinstance(each, TurnOrder))
        self.to_play = [order.current for order in orders if len(order) > 1]

    def items(self) -> list[Item]:
        top, items = self.top, []
        fields = [label for label, (_, field) in self.ground.dials.items() if field and field != "score"]
        unmoved = [label for label in (*self.ground.parents, *fields) if label not in top.places]
        for label in (*unmoved, *top.places):
            entity = top.entities.get(label)
            if entity is None:
                items += self._number(label)
            elif not isinstance(entity, Card) or entity._zone is None:
                items += self._thing(label, entity)
        items += self._pictures()
        # What lies on a buried card is out of sight with it.
        shown = {item["id"] for item in items}
        return [item for item in items if self._is_in_sight(item["parent"], shown)]

    def _pictures(self) -> Iterator[Item]:
        """Values of the rules' own that only appear as boards. They can be looked at, but not changed."""
        for field, value in vars(self.top.table.game).items():
            if not field.startswith("_") and not isinstance(value, Entity) and hasattr(value, "appearance"):
                node = self.eyes.value(value)
                if isinstance(node, dict) and node.get("kind") in ("grid", "board"):
                    yield item_of(node, f"*{field}", "", field.capitalize()) | {"locked": True}

    def _is_in_sight(self, label: str, shown: set[str]) -> bool:
        for _ in shown:
            if label not in shown:
                break
            label = self.top.parent(label)
        return not label

    def _number(self, label: str) -> list[Item]:
        field = self.ground.dials.get(label, ("", ""))[1]
        if not field or field in self.wishes._hidden:
            return []
        item = item_of(
            {"kind": "counter", "fields": {"value": self.top.value(label)}}, label, self.top.parent(label)
        )
        return [item | {"name": field.replace("_", " ").capitalize()}]

    def _thing(self, label: str, entity: Any) -> list[Item]:
        top, thing = self.top, self.ground.things.get(label)
        if callable(getattr(entity, "appearance", None)) and not isinstance(entity, Card | Player):
            return [item_of({"kind": "group"}, label, top.parent(label), top.name(label))]
        item = self.eyes.item(entity, label, parent=top.parent(label), thing=thing)
        if isinstance(entity, Card):
            item |= self._back(item, entity)
        else:
            name = top.name(label)
            if isinstance(owner := top.entities.get(item["parent"]), Player):
                name = name.removeprefix(f"{owner}'s ")
            item["name"] = name[:1].upper() + name[1:]
        if label in top.standing:
            board, number = top.standing[label]
            item["point"] = self.ground.boards[board].names[number]
        if sides := top.sides(label):
            item["sides"] = list(map(str, sides))
        if isinstance(entity, Player):
            item |= {"score": entity.score, "to_play": entity in self.to_play}
            item["note"] = f"score {entity.score}" + ", to play" * item["to_play"]
        elif label in self.ground.boards:
            item |= self._board(label, entity)
        return self._zone(item, entity, thing) if isinstance(entity, Zone) else [item]

    def _zone(self, item: Item, zone: Zone[Any], thing: object) -> list[Item]:
        wishes, field = self.wishes._cards, item["id"].rpartition(".")[2]
        if not isinstance(thing, ZoneThing):
            item["spread"] = field in wishes["spread"] or (item["spread"] and field not in wishes["stack"])
        item["owner"] = self.top.label(zone.owner)
        cards = []
        for card in zone._cards if item["spread"] else zone._cards[-1:]:
            label = self.top.label(card)
            own = self.eyes.item(card, label, parent=item["id"], thing=self.ground.things.get(label))
            cards.append(own | self._back(own, card) | {"zone": item["id"]})
        return [item, *cards]

    def _back(self, item: Item, card: Card) -> Item:
        """The printed back of an unseen card with a face. It tells only the columns that a real one shows."""
        face = getattr(self.ground.things.get(item["id"]), "face", "")
        if not face or item["node"]["kind"] != "back" or not (layout := layout_of(self.ground.configuration)):
            return {}
        faces, text = layout.table.faces, stock_of([card], None)[0].text
        own = text.get("back") or str(card.back)
        read = columns_read(faces.get(own if own in faces else str(faces.get(face, {}).get("back")), {}))
        columns = {name: cell for name, cell in text.columns.items() if key_of(name) in read}
        return {
            "print": {"face": face, "name": text.name * ("name" in read), "columns": columns, "back": own}
        }

    def _board(self, label: str, board: Any) -> Item:
        cells, is_grid = self.ground.boards[label], isinstance(board, Grid)
        own: dict[str, Any] = {
            "style": "squares" if is_grid else "lines",
            "shape": "disc" if is_grid else "stone",
            "marks": [],
        }
        if not is_grid and board.shape._touching and board.shape._cells is None:
            own |= {"style": "tiles", "shape": "tile"}
        for dressed, settings in self.wishes._boards:
            if dressed._serial == board._serial:
                own |= {name: value for name, value in settings.items() if name != "ghost"}
        if own["style"] == "tiles":
            with contextlib.suppress(FeltworkError):
                own["outline"] = outline_of(board)
        look = {
            "board": own,
            "pieces": {_key(self.eyes.value(value)): piece for value, piece in self.wishes._pieces},
            "players": [{"name": str(each), "colour": each.colour} for each in self.top.table.players],
        }
        offered = [{"name": name, "value": cells.as_data(value)} for name, value in cells.offered.items()]
        return {"look": look, "offered": offered, "typed": cells.typed}
