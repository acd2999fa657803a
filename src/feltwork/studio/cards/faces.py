"""A deck's faces for the editor: what they are, how its cards look in them, and saving them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

from feltwork.formats.faces import (
    CardText,
    Face,
    FaceError,
    automatic_back,
    automatic_face,
    cards_of_sheet,
    lay_out,
    read_face,
    to_svg,
)
from feltwork.formats.faces.colours import NAMED
from feltwork.formats.sheets import SheetError
from feltwork.formats.sheets.table import Expected
from feltwork.formats.sizes import CARD_SIZES
from feltwork.formats.tables import CardThing, TableFile, ZoneThing, decoded, designs_in, edited
from feltwork.printing.cards import as_text
from feltwork.server.refusals import Refusal
from feltwork.studio.cards.sources import open_sheet, outside_sheet, single_cards, table_in
from feltwork.studio.folder import Folder

Side = Literal["front", "back"]
Data = dict[str, Any]


class Source(NamedTuple):
    """A thing of the table file, or else a sheet. `rules` are given for one that lies outside the folder."""

    root: Path
    content: bytes | None
    deck: str
    sheet: str
    worksheet: str
    rules: str


def outline(source: Source, title: str) -> Data:
    """The cards, and for each side its face as data, with the key that it is saved under if it is."""
    cards, _ = _cards(source)
    table = table_in(source.content) if source.deck and source.content else None
    thing, faces = (_printed(table, source.deck), table.faces) if table else (None, {})
    keys = _keys(table, source.deck) if table else {"front": "", "back": ""}
    size: Any = thing.size if thing else "poker"
    size = size if isinstance(size, str) else list(size)
    front = (
        {"size": size} | faces[keys["front"]]
        if keys["front"]
        else automatic_face([c for c, _ in cards], size)
    )
    size = _checked(front, keys["front"]).size
    words = (thing.back if thing else "") or (table.name if table else "") or title
    back = faces[keys["back"]] | {"size": size} if keys["back"] else automatic_back(words, size)
    _checked(back, keys["back"])
    columns: dict[str, str] = {}
    for card, _ in cards:
        columns |= {heading: text[:200] for heading, text in card.columns.items() if not columns.get(heading)}
    has_names = "name" in map(str.casefold, columns)
    return {
        "cards": [{"name": card.name, "row": card.row, "copies": copies} for card, copies in cards],
        "columns": list((columns if has_names else {"Name": ""} | columns).items()),
        "faces": {"front": front, "back": back},
        "keys": keys,
        "others": [key for key in faces if key not in keys.values()],
        "sizes": CARD_SIZES,
        "colours": {name: colour for name, colour in NAMED.items() if name != "gray"},
    }


def draw(
    source: Source, face: Data, indices: Sequence[int], dpi: int, side: Side = "front", title: str = ""
) -> list[Data]:
    """With a `dpi` of 0 it finds only the problems."""
    (cards, folder), checked = _cards(source), read_face(face)
    wanted = {at: cards[at][0] for at in indices if at < len(cards)}
    own = _own_backs(source, face, wanted, title) if side == "back" else {}
    drawings = ((at, lay_out(own.get(at, checked), card, folder)) for at, card in wanted.items())
    return [
        {
            "index": at,
            "is_own": at in own,
            "svg": to_svg(drawing, dpi=dpi) if dpi else "",
            "problems": [problem.as_json() for problem in drawing.problems],
        }
        for at, drawing in drawings
    ]


def _own_backs(source: Source, face: Data, cards: dict[int, CardText], title: str) -> dict[int, Face]:
    """For the cards whose Back column gives them another than the deck's, as they will print."""
    named = {at: own for at, card in cards.items() if (own := card.get("back"))}
    if not named:
        return {}
    deck, size = outline(source, title), read_face(face).size
    faces = table_in(source.content).faces if source.deck and source.content else {}
    # Words and images give way to a back that has been laid out, or is being.
    is_automatic = not deck["keys"]["back"] and face == deck["faces"]["back"]
    return {
        at: _checked(faces[own] | {"size": size} if own in faces else automatic_back(own, size), own)
        for at, own in named.items()
        if own != deck["keys"]["back"] and (own in faces or is_automatic)
    }


def saved(source: Source, side: Side, face: Data | None, title: str) -> bytes:
    """The table file with a side's new face. With None, the side goes back to its automatic one."""
    assert source.content is not None
    table = table_in(source.content)
    thing, keys = _printed(table, source.deck), _keys(table, source.deck)
    edits: list[Data] = []

    def put(value: Any, *path: str) -> None:
        edits.append({"op": "set", "path": list(path), "value": value})

    if face is None:
        if keys[side]:
            put(
                None,
                *(("things", source.deck, "face") if side == "front" else ("faces", keys["front"], "back")),
            )
        for key in dict.fromkeys([keys[side], keys["back"]]):
            if key and keys[side] and not _is_shared(table, key, source.deck, keys["front"], side):
                edits.append({"op": "remove", "section": "faces", "key": key})
        return edited(decoded(source.content), edits).text.encode()
    size = read_face(face).size
    if not keys["front"]:
        keys["front"] = _fresh(source.deck, table)
        put(face if side == "front" else outline(source, title)["faces"]["front"], "faces", keys["front"])
        put(keys["front"], "things", source.deck, "face")
    if side == "back":
        key = keys["back"] or _fresh(f"{keys['front']}_back", table)
        put(face, "faces", key)
        put(key, "faces", keys["front"], "back")
    else:
        put(face, "faces", keys["front"])
        # The table draws a zone at its own size.
        if (millimetres := read_face(face).millimetres) != thing.millimetres:
            put(size if isinstance(size, str) else list(millimetres), "things", source.deck, "size")
        was = outline(source, title)["faces"]["back"] if keys["back"] else None
        if was and read_face(was).millimetres != millimetres:
            put(resized(was, size), "faces", keys["back"])
    return edited(decoded(source.content), edits).text.encode()


def resized(face: Data, size: str | list[float]) -> Data:
    """A face stretched to another size of card. Circles and turned things keep their shape."""
    old, (width, height) = read_face(face).millimetres, read_face({"size": size}).millimetres
    across, down = width / old[0], height / old[1]
    both, elements = min(across, down), [dict(each) for each in face.get("elements", [])]
    for element in elements:
        is_rigid = element["kind"] == "ellipse" or (element["kind"] == "box" and element.get("rotation"))
        for place, length, scale in (("x", "width", across), ("y", "height", down)):
            centre = (element[place] + element.get(length, 0) / 2) * scale
            element[length] = round(element.get(length, 0) * (both if is_rigid else scale), 2)
            element[place] = round(centre - element[length] / 2, 2)
        if element["kind"] == "text":
            sizes = {"size": 9} | {key: element[key] for key in ("size", "least_size") if key in element}
            element |= {key: min(400, max(2, round(points * both * 4) / 4)) for key, points in sizes.items()}
    return face | {"size": size, "elements": elements}


def _printed(table: TableFile, key: str) -> CardThing | ZoneThing:
    thing = table.things.get(key)
    if not isinstance(thing, CardThing | ZoneThing):
        raise Refusal("missing", f"The table has no deck {key[:80]!r}.")
    return table.printed(key) if isinstance(thing, CardThing) else thing


def _keys(table: TableFile, deck: str) -> dict[str, str]:
    thing = _printed(table, deck)
    front = thing.face if thing.face in table.faces else ""
    back = thing.back if thing.back in table.faces else str(table.faces.get(front, {}).get("back", ""))
    return {"front": front, "back": back if back in table.faces else ""}


def _is_shared(table: TableFile, key: str, deck: str, front: str, side: Side) -> bool:
    things = [
        (getattr(thing, "face", "") if name != deck else "", getattr(thing, "back", ""))
        for name, thing in table.things.items()
    ]
    keeps_front = side == "front" and any(front in names for names in things)
    backs = [face.get("back") for name, face in table.faces.items() if name != front or keeps_front]
    return key in backs or any(key in names for names in things)


def _fresh(wanted: str, table: TableFile) -> str:
    keys = (wanted[:58] + f"_{number}" * (number > 1) for number in count(1))
    return next(key for key in keys if key not in table.faces)


def _checked(face: Data, key: str) -> Face:
    try:
        return read_face(face, lambda _: f"table.toml, face {key!r}")
    except FaceError as error:
        raise Refusal("invalid", str(error)) from None


def _cards(source: Source) -> tuple[list[tuple[CardText, int]], Path]:
    """Each design with its copies, and the folder of their images."""
    if source.rules:
        folder, data, expected = outside_sheet(source.rules, source.sheet)
        return _designs(None, "", data, source.sheet, source.worksheet, expected), folder
    name, worksheet = source.sheet, source.worksheet
    if source.deck:
        thing = _printed(table_in(source.content or b""), source.deck)
        name, worksheet = (thing.sheet, thing.worksheet) if isinstance(thing, ZoneThing) else ("", "")
    name = Path(name).as_posix() if name else ""
    found = Folder(source.root).read(name) if name else b""
    if found is None:
        raise Refusal("missing", f"There is no file {name} in the game's folder.")
    return _designs(source.content, source.deck, found, name, worksheet, Expected()), source.root


@lru_cache(maxsize=4)
def _designs(
    content: bytes | None, deck: str, data: bytes, name: str, worksheet: str, expected: Expected
) -> list[tuple[CardText, int]]:
    table, cards = table_in(content) if deck and content else None, []
    if name:
        opened = open_sheet(data, name, worksheet, expected)
        if opened.sheet is None:
            raise SheetError(opened.failure)
        sheet, zone = opened.sheet, table.things[deck] if table else None
        rows = {
            each.row for each in (designs_in(zone, sheet) if isinstance(zone, ZoneThing) else sheet.designs)
        }
        both = zip(cards_of_sheet(sheet), sheet.designs, strict=True)
        cards = [(card, design.copies) for card, design in both if design.row in rows]
    for key in single_cards(table, deck) if table else ():
        assert table is not None
        card = table.printed(key)
        columns = {name: as_text(value) for name, value in card.properties.items()}
        columns |= {"front": card.front} if card.front else {}
        cards.append((CardText(card.name or key.replace("_", " ").capitalize(), columns), card.copies))
    return cards
