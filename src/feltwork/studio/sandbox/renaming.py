"""The sandbox's file follows the keys of the table file, so that a renamed player keeps their cards."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from feltwork.studio.sandbox.arrangement import SandboxError, read_arrangement


def relabelled(data: bytes, keys: Mapping[str, str]) -> bytes:
    """`keys` has the new key for each old one. A file that cannot be read is left as it is."""

    def label(old: str) -> str:
        return re.sub(r"^\w+", lambda key: keys.get(key[0], key[0]), old)

    def cell(value: Any) -> Any:
        if isinstance(value, dict) and "label" in value:
            return {"label": label(str(value["label"]))}
        return list(map(cell, value)) if isinstance(value, list) else value

    try:
        old = read_arrangement(data)
    except SandboxError:
        return data
    changes = {
        "zones": {label(zone): list(map(label, cards)) for zone, cards in old.zones.items()},
        "turned": {label(card): turned for card, turned in old.turned.items()},
        # A turn order is labelled by its path, and holds a player. Other texts are the sides of dice.
        "values": {
            label(dial): label(value) if dial.startswith(".") and isinstance(value, str) else value
            for dial, value in old.values.items()
        },
        "holders": {label(part): label(holder) for part, holder in old.holders.items()},
        "cells": {
            label(board): {point: cell(value) for point, value in cells.items()}
            for board, cells in old.cells.items()
        },
        "places": {
            label(thing): place.model_copy(update={"on": label(place.on)})
            for thing, place in old.places.items()
        },
    }
    return old.model_copy(update=changes).as_bytes()
