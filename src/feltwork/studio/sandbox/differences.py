"""Between a tabletop and its arrangement. What no longer fits the model is left out, and noted."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from typing import Any

from feltwork.engine.prompts import running
from feltwork.model import Card, Zone
from feltwork.studio.sandbox.arrangement import Arrangement, SandboxError
from feltwork.studio.sandbox.ground import Ground
from feltwork.studio.sandbox.tabletop import Tabletop, forget

_MOST_NAMED = 5
_GONE, _UNFIT = "No longer in the game", "Back as at the start, since the change no longer fits"


def laid_out(ground: Ground, arrangement: Arrangement) -> Tabletop:
    layer = _Layer(Tabletop(ground))
    with running(layer.top.table, ground.start.seed):
        layer.lay(arrangement)
    layer.top.notes += [f"{why}: {listed(list(names.values()))}." for why, names in layer.losses.items()]
    return layer.top


def listed(names: list[str]) -> str:
    names = [
        name + f" \N{MULTIPLICATION SIGN}{count}" * (count > 1) for name, count in Counter(names).items()
    ]
    more = len(names) - _MOST_NAMED
    shown = [*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


class _Layer:
    def __init__(self, top: Tabletop) -> None:
        self.top = top
        self.losses: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """For each reason, the names of what was left out, by label."""

    def _find(self, label: str, kind: Any = object) -> Any:
        if label in self.top.entities and isinstance(self.top.entities[label], kind):
            return self.top.entities[label]
        self._lose(_GONE, label)
        return None

    def _lose(self, why: str, label: str) -> None:
        self.losses[why][label] = re.sub(r" #\d+$", "", label.partition("/")[2] or label.strip("."))[:60]

    def lay(self, arrangement: Arrangement) -> None:
        top = self.top
        self._cards(arrangement.zones)
        for label, turned in arrangement.turned.items():
            if (card := self._find(label, Card)) is not None:
                card._turned = turned
                forget(card)
        for label, value in arrangement.values.items():
            try:
                top.set_value(label, value)
            except SandboxError:
                self._lose(_UNFIT if label in top.ground.dials else _GONE, label)
        for label, cells in arrangement.cells.items():
            self._cells(label, cells)
        self._holders(arrangement.holders)
        for label, place in arrangement.places.items():
            if label not in top.ground.parents and label not in top.ground.dials:
                self._lose(_GONE, label)
            elif place.on and place.on not in top.ground.parents:
                self._lose(_UNFIT, label)
            else:
                top.places[label] = place
        for label in [label for label, place in top.places.items() if top.lies_within(place.on, label)]:
            del top.places[label]

    def _cards(self, zones: dict[str, list[str]]) -> None:
        """Cards that the file does not know of stay in their zones, under the others."""
        lists: dict[Zone[Any] | None, list[Card]] = {}
        named: set[Card] = set()
        for label, labels in zones.items():
            zone = self._find(label, Zone) if label else None
            if label and zone is None:
                continue
            found = dict.fromkeys(self._find(each, Card) for each in labels)
            lists[zone] = [card for card in found if card is not None and card not in named]
            named.update(lists[zone])
        for zone in {card._zone for card in named if card._zone is not None}:
            zone._cards = [card for card in zone._cards if card not in named]
        for zone, cards in lists.items():
            for card in (card for card in cards if card._zone is not zone):
                if card._zone is not None:
                    card._zone._let_go(card)
                if zone is not None:
                    zone._receive(card, False)
                forget(card)
            if zone is not None:
                zone._cards += cards

    def _cells(self, label: str, changes: dict[str, Any]) -> None:
        if (cells := self.top.ground.boards.get(label)) is None:
            return self._lose(_GONE, label)
        for point, data in changes.items():
            try:
                self.top.set_cell(label, cells.numbers[point], cells.from_data(data, self.top.entities))
            except (LookupError, ValueError, TypeError):
                self._lose(_UNFIT, f"{point} of {label.strip('.')}")
        return None

    def _holders(self, holders: dict[str, str]) -> None:
        moved = {label: entity for label in holders if (entity := self._find(label)) is not None}
        for entity in moved.values():
            if entity._holder is not None:
                entity._holder.detach(entity)
        for label, entity in moved.items():
            try:
                if holders[label]:
                    self.top.lift(label)
                    self.top.entities[holders[label]].attach(entity)
            except (KeyError, ValueError):
                self._lose(_UNFIT, label)


def arrangement_of(top: Tabletop) -> Arrangement:
    """It has no log yet."""
    ground, old = top.ground, top.ground.entities
    data: dict[str, Any] = {"zones": {}, "turned": {}, "holders": {}, "cells": {}}
    for label, entity in top.entities.items():
        before: Any = old[label]
        if isinstance(entity, Zone):
            if (cards := list(map(top.label, entity._cards))) != list(map(top.label, before._cards)):
                data["zones"][label] = cards
        elif isinstance(entity, Card):
            stays = top.label(entity._zone) == top.label(before._zone)
            if entity._zone is None and not stays:
                data["zones"].setdefault("", []).append(label)
            if (entity._turned, entity._seen) != (before._turned, before._seen) if stays else entity._turned:
                data["turned"][label] = entity._turned
        if top.label(entity._holder) != top.label(before._holder):
            data["holders"][label] = top.label(entity._holder)
    for label, cells in ground.boards.items():
        start: Any = old[label]
        points = zip(cells.names, top.entities[label].cells, start.cells, strict=True)
        unlike = (
            (name, cells.as_data(now), cells.as_data(was)) for name, now, was in points if now is not was
        )
        if changes := {name: now for name, now, was in unlike if now != was}:
            data["cells"][label] = changes
    values = {label: top.value(label) for label in ground.dials}
    data["values"] = {label: value for label, value in values.items() if value != top.value(label, old)}
    return Arrangement(start=ground.start, places=top.places, **data)
