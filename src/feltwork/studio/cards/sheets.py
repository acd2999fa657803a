"""Showing and changing a sheet, and what that changes in the table file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from feltwork.formats.sheets.changes import Change, Typing, Unsafe
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.revising import OpenSheet
from feltwork.formats.tables import TableError, ZoneThing, blank, decoded, edited
from feltwork.server.refusals import Refusal
from feltwork.studio.cards.sources import open_sheet, outside_sheet, remembered, table_in

STARTER = b"\xef\xbb\xbfName,Copies,Cost,Text\nFirst card,1,1,What it does.\n"
"""With a byte-order mark, without which Excel does not know it for UTF-8."""

_SLOT = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_GAP = 80
Edits = list[dict[str, Any]]


def view(data: bytes, name: str, worksheet: str) -> dict[str, Any]:
    return open_sheet(data, name, worksheet).as_json()


def outside_view(rules: str, name: str, worksheet: str) -> dict[str, Any]:
    _, data, expected = outside_sheet(rules, name)
    frozen = f"{name} lies outside this folder, so it is only shown here."
    return open_sheet(data, name, worksheet, expected).as_json() | {"frozen": frozen}


def worksheets(data: bytes, name: str) -> tuple[list[str], str]:
    """Those of a workbook, and the one that looks most like cards."""
    sheet = open_sheet(data, name, "")
    return sheet.worksheets, sheet.worksheet


def with_deck(
    content: bytes | None, title: str, data: bytes, name: str, worksheet: str, at: tuple[float, float] | None
) -> tuple[bytes, str]:
    """The table file with a deck that reads a sheet, and the deck's key."""
    sheet, text = open_sheet(data, name, worksheet), blank(title) if content is None else decoded(content)
    table = table_in(text)
    has_several = len(sheet.worksheets) > 1
    words = (sheet.worksheet if has_several else PurePosixPath(name).stem).replace("_", " ").strip()[:100]
    if at is None:
        places = [table.things[key].at[0] + _half_width(table.things[key]) for key in table.children()]
        at = (max(places) + _GAP / 2 + 10 if places else 0, 0)
    values = {"name": words[:1].upper() + words[1:], "at": list(at), "sheet": name}
    values |= {"worksheet": sheet.worksheet} if has_several else {}
    text, keys = edited(text, [{"op": "add", "kind": "deck", "values": values}])
    return text.encode(), keys[0]


def readers(content: bytes | None, data: bytes, name: str, worksheet: str) -> dict[str, ZoneThing]:
    """The zones that read one worksheet of a file. A damaged table file has none."""
    try:
        things = table_in(content).things if content else {}
    except TableError:
        return {}
    usual, wanted = (open_sheet(data, name, each).worksheet.casefold() for each in ("", worksheet))
    return {
        key: zone
        for key, zone in things.items()
        if isinstance(zone, ZoneThing)
        and PurePosixPath(zone.sheet) == PurePosixPath(name)
        and (zone.worksheet.casefold() or usual) == wanted
    }


def revise(
    data: bytes, name: str, worksheet: str, changes: Sequence[Change], content: bytes | None
) -> tuple[bytes, dict[str, Any], bytes | None]:
    """The sheet's new bytes and view, and the table file, whose faces and filters follow a renamed column."""
    old = open_sheet(data, name, worksheet)
    try:
        new = remembered(old.revised(changes), worksheet)
    except Unsafe as error:
        raise Refusal("illegal", str(error)) from None
    edits: Edits = []
    for was, now in _renamed(old, changes):
        edits += _following(content, readers(content, data, name, worksheet), was, now) if content else []
    return (
        new.data,
        new.as_json(),
        edited(decoded(content), edits).text.encode() if content and edits else content,
    )


def csv_copy(data: bytes, name: str, worksheet: str, changes: Sequence[Change]) -> bytes:
    plain = open_sheet(data, name, worksheet).as_csv()
    return OpenSheet(plain, name).revised(changes).data if changes else plain


def reading_copy(content: bytes | None, data: bytes, name: str, worksheet: str, copy: str) -> bytes | None:
    """The table file, with the zones that read a sheet turned to its copy."""
    edits: Edits = [
        {"op": "set", "path": ["things", key, field], "value": value}
        for key in readers(content, data, name, worksheet)
        for field, value in (("sheet", copy), ("worksheet", None))
    ]
    return edited(decoded(content), edits).text.encode() if content and edits else content


def _half_width(thing: object) -> float:
    size = getattr(thing, "size", None)
    return float(size[0] / 2 if isinstance(size, tuple) else _GAP / 2)


def _renamed(sheet: OpenSheet, changes: Sequence[Change]) -> Iterator[tuple[str, str]]:
    """Only a heading that is retyped by itself counts: a paste may bring other columns altogether."""
    match changes:
        case [Typing(cells=[(row, column, text)])] if row == sheet.header and sheet.table:
            was = next((each.heading for each in sheet.table.columns if each.index == column), "")
            if was and text.strip() and not {"{", "}"} & set(text) and heading_key(was) != heading_key(text):
                yield was, " ".join(text.split())


def _following(content: bytes, zones: dict[str, ZoneThing], was: str, now: str) -> Edits:
    table = table_in(content)

    def is_old(heading: str) -> bool:
        return heading_key(heading) == heading_key(was)

    def followed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: followed(part, name) for name, part in value.items()}
        if isinstance(value, list):
            return list(map(followed, value))
        if not isinstance(value, str):
            return value
        if key == "when":
            return now if is_old(value) else value
        return _SLOT.sub(lambda slot: f"{{{now}}}" if slot[1] and is_old(slot[1]) else slot[0], value)

    def faces_of(thing: object) -> set[str]:
        face = getattr(thing, "face", "")
        return {face, str(table.faces.get(face, {}).get("back", ""))} & table.faces.keys()

    shared = {face for key, thing in table.things.items() if key not in zones for face in faces_of(thing)}
    own = {face for zone in zones.values() for face in faces_of(zone)} - shared
    edits: Edits = [
        {"op": "set", "path": ["faces", key], "value": followed(table.faces[key])} for key in sorted(own)
    ]
    for key, zone in zones.items():
        for heading in filter(is_old, zone.filter):
            value = zone.model_dump(mode="json")["filter"][heading]
            edits.append({"op": "set", "path": ["things", key, "filter", now], "value": value})
            edits.append({"op": "unset", "path": ["things", key, "filter", heading]})
    return edits
