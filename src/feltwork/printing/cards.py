"""Turning a game's cards into designs: each with its columns, its sheet's row, its face and its back."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from feltwork.formats.faces import CardText, Face, automatic_back, automatic_face, read_face
from feltwork.formats.faces.columns import key_of
from feltwork.model import Card
from feltwork.printing.kit import Design, Side

Size = str | tuple[float, float]


class Run(NamedTuple):
    """Cards that are laid out alike. `size` serves where the face gives none."""

    deck: str
    folder: Path | None
    face: str = ""
    size: Size = "poker"


class Stock(NamedTuple):
    text: CardText
    back: str
    copies: int
    card: Card | None = None
    """One of the copies, unless they come from a bare sheet."""


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, enum.Enum):
        return str(value.name).lower().replace("_", " ")
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value).removesuffix(".0" if isinstance(value, float) else "")


class Rows:
    """Finds the row of a sheet that a card was read from, since cards do not keep it."""

    def __init__(self, rows: Iterable[CardText]) -> None:
        self._named: dict[str, list[CardText]] = {}
        self._indexes: dict[tuple[str, tuple[str, ...]], dict[tuple[str, ...], CardText]] = {}
        for row in rows:
            self._named.setdefault(row.name, []).append(row)

    def find(self, name: str, columns: Mapping[str, str]) -> CardText | None:
        rows = self._named.get(name, [])
        if len(rows) < 2:
            return rows[0] if rows else None
        keys = tuple(key for key in columns if rows[0].get(key) is not None)
        if (name, keys) not in self._indexes:
            self._indexes[name, keys] = {_folded(row.get(key) for key in keys): row for row in rows[::-1]}
        return self._indexes[name, keys].get(_folded(columns[key] for key in keys))


def _folded(texts: Iterable[str | None]) -> tuple[str, ...]:
    """As far as a cell and the field that was read from it agree. A blank often becomes 0."""
    return tuple("" if text in (None, "0") else str(text).strip().casefold() for text in texts)


def stock_of(cards: Iterable[Card], rows: Rows | None) -> list[Stock]:
    """One for each design, in the order of the sheet."""
    counted: dict[tuple[object, ...], list[Card]] = {}
    for card in cards:
        counted.setdefault((str(card), str(card.back), *_columns(card).items()), []).append(card)
    stock = [
        Stock(_text_of(card, rows), str(card.back), 1 + len(rest), card) for card, *rest in counted.values()
    ]
    return sorted(stock, key=lambda each: (each.text.sheet, each.text.row or 0))


def _columns(card: Card) -> dict[str, str]:
    fields = {name: getattr(card, name, None) for name in card._printed if not name.startswith("_")}
    loose = {held.name: held.value for held in card._properties or ()}
    own = {"front": card.front} if card.front else {}
    return {name: as_text(value) for name, value in {**card.extras, **loose, **fields, **own}.items()}


def _text_of(card: Card, rows: Rows | None) -> CardText:
    """The sheet's own spelling, except for numbers that set-up has changed."""
    columns = _columns(card)
    row = rows and rows.find(str(card), columns)
    if not row:
        return CardText(str(card), columns)
    merged, headings = dict(row.columns), {key_of(heading): heading for heading in row.columns}
    for name, text in columns.items():
        heading = name if name in merged else headings.get(key_of(name))
        if heading is None:
            merged[name] = text
        elif name in card._printed and merged[heading] and type(getattr(card, name)) is int:
            merged[heading] = text
    return replace(row, columns=merged)


class Dresser:
    """Gives designs their faces. Cards with the same `back` get the same one, whatever their deck."""

    def __init__(self, title: str, faces: Mapping[str, Face], omitted: Sequence[str] = ()) -> None:
        self.title, self.faces, self.omitted = title, faces, set(map(key_of, omitted))
        self._backs: dict[tuple[object, ...], Side] = {}

    def designs(self, run: Run, stock: Sequence[Stock]) -> list[Design]:
        if run.face:
            face = self.faces[run.face]
            face = face if "size" in face.model_fields_set else _sized(face, run.size)
        else:
            face = read_face(automatic_face([self._shown(each.text) for each in stock], run.size))
            # Cards of several classes share this face, and each lacks the columns of the others.
            names = dict.fromkeys(name for each in stock for name in each.text.columns)
            stock = [each._replace(text=_with_blanks(each.text, names)) for each in stock]
        return [
            Design(
                run.deck,
                Side(face, each.text, run.folder, run.face),
                self._back(run, face, each),
                each.copies,
            )
            for each in stock
        ]

    def _shown(self, card: CardText) -> CardText:
        return replace(card, columns={k: v for k, v in card.columns.items() if key_of(k) not in self.omitted})

    def _back(self, run: Run, front: Face, each: Stock) -> Side:
        size, own = front.millimetres, each.back or each.text.get("back") or ""
        key = own if own in self.faces else front.back
        face = self.faces.get(key)
        varies = face is not None and _reads_columns(face)
        identity = (key or own, bool(key), size, run.folder, id(each) if varies else None)
        if varies or identity not in self._backs:
            face = _sized(face, size) if face else read_face(automatic_back(own or self.title, size))
            self._backs[identity] = Side(face, each.text if varies else CardText(""), run.folder, key)
        return self._backs[identity]


def _with_blanks(card: CardText, names: Iterable[str]) -> CardText:
    blanks = {name: "" for name in names if card.get(name) is None}
    return replace(card, columns={**card.columns, **blanks}) if blanks else card


def _sized(face: Face, size: Size) -> Face:
    return face.model_copy(update={"size": size if isinstance(size, str) else list(size)})


def _reads_columns(face: Face) -> bool:
    values = [face.background, *(value for element in face.elements for _, value in element)]
    return any("{" in str(value) for value in values) or any(element.when for element in face.elements)
