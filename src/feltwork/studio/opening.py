"""The set-up of a game that has no table file, as items to look at. It is a worker's job."""

from __future__ import annotations

import copy
from typing import Any

from feltwork.engine.looks import look_of
from feltwork.engine.match import start
from feltwork.engine.prompts import running
from feltwork.studio.items import SIZES, Item, Sight, item_of, placed
from feltwork.studio.placing import ZONES

_THINGS = ("zone", "card", "back", "die", "board", "grid")


def opening(rules: str) -> dict[str, Any]:
    """Each item has `facts` too: its other fields, as pairs of a name and a view's node."""
    position = start(rules, seed=0).position
    table, look = position._halt.table, look_of(position, None)
    with running(copy.copy(table), position._seed):
        sight = Sight(table)
        players, state = sight.table(leave_out=position.options)
    walk = _Walk(sight, look, [{"name": each["name"], "colour": each["colour"]} for each in players])
    facts = walk.fields(state, "state", "", shows_values=True)
    for index, player in enumerate(players):
        path = f"players.{index}"
        walk.items.append(item := item_of(player | {"kind": "player"}, path, ""))
        own = [(name, player[name]) for name in ("colour", "team", "score") if player[name] not in ("", None)]
        item["facts"] = own + walk.fields(player["fields"], f"{path}.fields", path, shows_values=True)
    items = [item | {"locked": True} for item in placed(walk.items)]
    return {"name": type(table.game).__name__, "items": items, "facts": facts}


class _Walk:
    """An item's id is its node's path in the view."""

    def __init__(self, sight: Sight, look: dict[str, Any], players: list[dict[str, Any]]) -> None:
        self.look, self.players = look, players
        self.entities = {id(node): entity for entity, node in sight.drawn.values()}
        self.items: list[Item] = []

    def fields(
        self, fields: dict[str, Any], path: str, parent: str, *, shows_values: bool = False
    ) -> list[tuple[str, Any]]:
        """Makes items of those that lie on the table, and gives the others."""
        facts: list[tuple[str, Any]] = []
        for name, node in fields.items():
            key, label = f"{path}.{name}", name.replace("_", " ").capitalize()
            if key not in self.look["hidden"] and self._holds_things(node):
                self._add(node, key, parent, label)
                continue
            facts += node.items() if name == "properties" and isinstance(node, dict) else [(name, node)]
            if shows_values and key not in self.look["hidden"] and isinstance(node, int | float | str):
                value = {"id": key, "kind": "value", "name": label, "parent": parent, "node": node}
                self.items.append(value | {"at": None, "size": SIZES["value"], "facts": [(name, node)]})
        return facts

    def _holds_things(self, node: Any) -> bool:
        if isinstance(node, list):
            return any(map(self._holds_things, node))
        if not isinstance(node, dict):
            return False
        is_entity = node.get("kind") == "object" and "name" in node
        inner = (
            [node.get("entries"), *node.get("fields", {}).values()]
            if node.get("kind") in ("map", "object")
            else []
        )
        return is_entity or node.get("kind") in _THINGS or self._holds_things(inner)

    def _add(self, node: Any, path: str, parent: str, label: str) -> None:
        if isinstance(node, list) or node["kind"] == "map":
            return self._add_several(node, path, parent, label)
        self.items.append(item := item_of(node, path, parent, label, self.entities.get(id(node))))
        facts = [("class", node["type"])] if "type" in node else []
        if item["kind"] in ZONES:
            facts += [("seen by", node["seen_by"]), ("cards", node["count"])]
            is_named = getattr(self.entities.get(id(node)), "name", "") and not parent.startswith("players.")
            item["name"] = item["name"] if is_named else label
            cards = self.look["cards"]
            name = path.rpartition(".")[2]
            item["spread"] = name in cards["spread"] or (item["spread"] and name not in cards["stack"])
            for place, card in enumerate(node["cards"]):
                self._add(card, f"{path}.cards.{place}", path, "")
        elif item["kind"] == "board" and path in self.look["boards"]:
            item["look"] = {"board": self.look["boards"][path], "pieces": self.look["pieces"]}
            item["look"]["players"] = self.players
        facts += [(name, node[name]) for name in ("sides", "value") if name in node]
        inner = self.fields(node.get("fields", {}), f"{path}.fields", path)
        item["facts"] = [*facts, *inner, *node.get("extras", {}).items()]
        return None

    def _add_several(self, node: Any, path: str, parent: str, label: str) -> None:
        if not path.endswith(".components"):
            self.items.append(item_of({"kind": "group"}, path, parent, label) | {"facts": []})
            parent = path
        if isinstance(node, list):
            parts = [(f"{path}.{place}", f"{label} {place + 1}", part) for place, part in enumerate(node)]
        else:
            parts = [
                (
                    f"{path}.entries.{place}.1",
                    str(key.get("name", "") if isinstance(key, dict) else key),
                    part,
                )
                for place, (key, part) in enumerate(node["entries"])
            ]
        for key, name, part in parts:
            if self._holds_things(part):
                self._add(part, key, parent, name)
