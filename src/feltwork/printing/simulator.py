"""Deck images for Tabletop Simulator, with a saved object and the numbers to enter by hand."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from feltwork.formats.faces import Problem
from feltwork.formats.faces.pdf import Document, Stamp, pages_as_png
from feltwork.printing.kit import Design, Kit, PrintError, Side

MOST_COLUMNS, MOST_ROWS, MOST_PIXELS = 10, 7, 4096
MOST_CARDS = MOST_COLUMNS * MOST_ROWS - 1
"""The last slot is what others see of a card that is in a hand."""
MOST_SHEETS = 100
SAVED_OBJECT, NOTE = "saved-object.json", "README.txt"
_DPI = 300
_HOW = """\
Copy saved-object.json into Tabletop Simulator's Saves/Saved Objects folder, and spawn it from Objects,
Saved Objects. It names these images by their paths on this computer. For others to see them, upload them
with the Cloud Manager.

Or import each sheet by hand, with Objects, Components, Cards, Custom Deck. Leave Back is Hidden off.
"""


@dataclass(frozen=True)
class DeckImages:
    files: dict[str, bytes]
    sheets: list[dict[str, Any]]
    """Each has `deck`, `face`, `back`, `unique_backs`, `width`, `height` and `number`."""
    problems: list[Problem]


def deck_images(kit: Kit, folder: Path) -> DeckImages:
    """Nothing is written. The saved object expects the files in `folder`."""
    decks: dict[tuple[str, tuple[float, float]], list[Design]] = {}
    for design in kit._designs:
        decks.setdefault((design.deck, design.front.face.millimetres), []).extend([design] * design.copies)
    if not decks:
        raise PrintError(f"{kit.title} has no cards, so there are no deck images to make.")
    if (count := sum(math.ceil(len(cards) / MOST_CARDS) for cards in decks.values())) > MOST_SHEETS:
        raise PrintError(f"{kit.title} would take {count:,} deck images. The most is {MOST_SHEETS}.")
    made = DeckImages({}, [], list(kit.problems))
    objects = []
    for place, ((deck, _), cards) in enumerate(decks.items()):
        contained = []
        for start in range(0, len(cards), MOST_CARDS):
            batch = cards[start : start + MOST_CARDS]
            sheet = _sheet(made, deck, batch)
            custom = {str(len(made.sheets)): _custom_deck(sheet, folder)}
            contained += [
                _thing(
                    "Card",
                    each.front.card.name,
                    place,
                    CardID=100 * len(made.sheets) + slot,
                    CustomDeck=custom,
                )
                for slot, each in enumerate(batch)
            ]
        whole = {
            "DeckIDs": [card["CardID"] for card in contained],
            "CustomDeck": {key: sheet for card in contained for key, sheet in card["CustomDeck"].items()},
            "ContainedObjects": contained,
        }
        # The simulator has no decks of one.
        objects.append(_thing("DeckCustom", deck, place, **whole) if len(cards) > 1 else contained[0])
    made.files[SAVED_OBJECT] = json.dumps({"SaveName": kit.title, "ObjectStates": objects}, indent=1).encode()
    made.files[NOTE] = "\n".join([_HOW, *map(_numbers, made.sheets)]).encode()
    made.problems[:] = dict.fromkeys(made.problems)
    return made


def _sheet(made: DeckImages, deck: str, cards: Sequence[Design]) -> dict[str, Any]:
    width, height = cards[0].front.face.millimetres
    # The simulator's sliders start at 2. Of the grids with room, the squarest gives the largest cards.
    columns, rows = min(
        (
            (columns, rows)
            for columns in range(2, MOST_COLUMNS + 1)
            for rows in range(2, MOST_ROWS + 1)
            if columns * rows > len(cards)
        ),
        key=lambda grid: (max(grid[0] * width, grid[1] * height), grid[0] * grid[1]),
    )
    stem = f"{len(made.sheets) + 1:02}-{re.sub('[^a-z0-9]+', '-', deck.lower()).strip('-')[:40] or 'cards'}"
    face, back, is_unique = f"{stem}-faces.png", f"{stem}-back.png", len({each.back for each in cards}) > 1
    hidden = {columns * rows - 1: cards[0].back}
    made.files[face] = _image(made, dict(enumerate(each.front for each in cards)) | hidden, columns, rows)
    if is_unique:
        made.files[back] = _image(made, dict(enumerate(each.back for each in cards)) | hidden, columns, rows)
    else:
        made.files[back] = _image(made, {0: cards[0].back}, 1, 1)
    sheet = {"deck": deck, "face": face, "back": back, "unique_backs": is_unique}
    made.sheets.append(sheet | {"width": columns, "height": rows, "number": len(cards)})
    return made.sheets[-1]


def _image(made: DeckImages, slots: dict[int, Side], columns: int, rows: int) -> bytes:
    width, height = slots[0].face.millimetres
    scale = min(_DPI / 25.4, MOST_PIXELS / (columns * width), MOST_PIXELS / (rows * height))
    document = Document(columns * width, rows * height, dpi=scale * 25.4)
    stamps: dict[Side, Stamp] = {}
    for side in dict.fromkeys(slots.values()):
        drawing = side.drawn()
        made.problems.extend(drawing.problems)
        stamps[side] = document.stamp(drawing)
    with document.page():
        for slot, side in slots.items():
            document.put(stamps[side], (slot % columns + 0.5) * width, (slot // columns + 0.5) * height)
    return pages_as_png(document, columns * int(width * scale), rows * int(height * scale))[0]


def _custom_deck(sheet: dict[str, Any], folder: Path) -> dict[str, Any]:
    face, back = (f"file:///{folder.absolute() / sheet[side]}" for side in ("face", "back"))
    return {
        "FaceURL": face,
        "BackURL": back,
        "NumWidth": sheet["width"],
        "NumHeight": sheet["height"],
        "BackIsHidden": False,
        "UniqueBack": sheet["unique_backs"],
    }


def _thing(kind: str, name: str, place: int, **rest: Any) -> dict[str, Any]:
    where = {
        "posX": 3 * (place % 8),
        "posY": 1,
        "posZ": -4 * (place // 8),
        "rotX": 0,
        "rotY": 180,
        "rotZ": 180,
    }
    # It reads square brackets in a name as formatting.
    nickname = name.replace("[", "(").replace("]", ")")
    return {
        "Name": kind,
        "Nickname": nickname,
        "Transform": where | dict.fromkeys(("scaleX", "scaleY", "scaleZ"), 1),
        **rest,
    }


def _numbers(sheet: dict[str, Any]) -> str:
    return (
        f"Face: {sheet['face']}\nBack: {sheet['back']}\n"
        f"Unique Backs: {'on' if sheet['unique_backs'] else 'off'}\n"
        f"Width: {sheet['width']}\nHeight: {sheet['height']}\nNumber: {sheet['number']}\n"
    )
