"""What the Model room shows of a table file. Whatever reads a sheet or an image is a worker's job."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from feltwork.engine.nodes import shape_node
from feltwork.formats.faces import (
    CardText,
    automatic_back,
    cards_of_sheet,
    check_image,
    lay_out,
    read_face,
    to_svg,
)
from feltwork.formats.faces.files import find_file
from feltwork.formats.sheets import read_sheet
from feltwork.formats.tables import (
    BoardThing,
    TableError,
    TableFile,
    ZoneThing,
    blank,
    designs_in,
    edited,
    parse_table_file,
)
from feltwork.studio.folder import Folder, tag_of


def described(data: bytes | None) -> dict[str, Any]:
    """Each thing has only the keys that the file gives it. A damaged file has a `problem` and no things."""
    if data is None:
        return {"tag": "", "name": "", "things": {}, "faces": {}}
    try:
        table = parse_table_file(data)
    except TableError as error:
        lines = data.decode(errors="replace").split("\n")
        source = lines[error.line - 1][:200] if 0 < (error.line or 0) <= len(lines) and error.line else ""
        return {"tag": tag_of(data), "problem": {"message": str(error), "line": error.line, "source": source}}
    return {
        "tag": tag_of(data),
        "name": table.name,
        "things": {
            key: thing.model_dump(mode="json", by_alias=True, exclude_unset=True)
            for key, thing in table.things.items()
        },
        "faces": {key: tag_of(repr(face).encode()) for key, face in table.faces.items()},
    }


def _alone(kind: str, values: Mapping[str, Any]) -> Any:
    """A thing that has passed the file's own checks."""
    try:
        text = edited(blank(""), [{"op": "add", "kind": kind, "values": values}]).text
    except TableError as error:
        raise TableError(str(error).partition(": ")[2] or str(error)) from None
    return next(iter(parse_table_file(text).things.values()))


def board_node(outline: Mapping[str, Any]) -> dict[str, Any]:
    """An empty board as a view has it, from a thing's `pattern`, `grid`, `points` and `links`."""
    board: BoardThing = _alone("board", outline)
    if board.squares:
        columns, rows = board.squares
        return {"kind": "grid", "rows": [[None] * columns] * rows}
    cells = [None] * len(board.shape.points)
    return {"kind": "board", "shape": shape_node(board.shape), "cells": cells, "marks": {}}


def designs(root: Path, source: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The cards that a zone's `sheet`, `worksheet` and `filter` give, from the bottom."""
    zone: ZoneThing = _alone("deck", source)
    sheet = read_sheet(Folder(root).path(zone.sheet), sheet=zone.worksheet or None)
    rows = {design.row for design in designs_in(zone, sheet)}
    return [
        {"name": design.name, "copies": design.copies, "values": dict(design.values), "columns": card.columns}
        for design, card in zip(sheet.designs, cards_of_sheet(sheet), strict=True)
        if design.row in rows and design.copies
    ]


def new_keys(before: bytes | None, after: bytes | None) -> dict[str, str]:
    """After edits that add, remove and swap nothing, when each thing still has its place in the file."""
    old, new = (parse_table_file(data).things if data else {} for data in (before, after))
    return dict(zip(old, new, strict=True)) if len(old) == len(new) else {}


@lru_cache(maxsize=1)
def _table(data: bytes) -> TableFile:
    """Each card is asked for alone."""
    return parse_table_file(data)


def face_svg(
    root: Path,
    data: bytes,
    key: str,
    name: str,
    columns: dict[str, str],
    size: tuple[float, float],
    back: str | None = None,
) -> str:
    """`size` serves where the face gives none. With the card's own `back`, it draws that side."""
    table = _table(data)
    if key not in table.faces:
        raise TableError(f"There is no face {key[:80]!r}.")
    face = read_face({"size": list(size)} | table.faces[key])
    if back is not None:
        key, sized = back if back in table.faces else face.back, list(face.millimetres)
        title = back or table.name or root.name
        face = read_face(
            table.faces[key] | {"size": sized} if key in table.faces else automatic_back(title, sized)
        )
    return to_svg(lay_out(face, CardText(name, columns), root, key=key))


def image(root: Path, name: str) -> tuple[str, bytes]:
    """A media type and bytes, checked, and no larger than a screen needs."""
    return check_image(find_file(root, name).read(), name).encoded(300, 130)
