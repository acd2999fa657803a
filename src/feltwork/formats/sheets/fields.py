"""Turning a cell into a value of a field's declared type."""

from __future__ import annotations

import math
import re
import types
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Annotated, Literal, NewType, Union, get_args, get_origin

from feltwork.errors import suggestion
from feltwork.formats.sheets.grid import Cell, text_cell
from feltwork.formats.sheets.numbers import read_number, read_whole_number, readings
from feltwork.formats.sheets.problems import Misfit, listed, quoted

# Takes a filled cell and its column's decimal mark; raises Misfit.
Reader = Callable[[Cell, str | None], object]

_YES = "true yes y 1 x ✓ ✔ ✅ ☑ wahr ja vrai oui verdadero sí si verdadeiro sim vero waar"
_NO = "false no n 0 - ☐ falsch nein faux non falso não onwaar nee"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_NOTHING = frozenset({"-", "\u2013", "\u2014", "n/a", "none", "null"})
_WORD_GAP = re.compile(r"(?<=\w)[-\s_]+(?=[^\W\d])")
_STRONG_SEPARATOR = re.compile(r"[;|\n]")


class Unsupported(Exception):
    """No cell can hold a value of this type."""


def reader_for(annotation: object) -> Reader:
    annotation = _unwrapped(annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (list, tuple) and arguments:
        return _sequence_reader(origin, arguments)
    if origin in (Union, types.UnionType):
        return _union_reader(arguments)
    if origin is Literal:
        return choice_reader([(label, value) for value in arguments for label in _labels(value)])
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        members = annotation.__members__.items()
        spellings = [(name, member) for name, member in members]
        return choice_reader(
            spellings + [(label, member) for _, member in members for label in _labels(member)]
        )
    if isinstance(annotation, type) and annotation in _SIMPLE_READERS:
        return _SIMPLE_READERS[annotation]
    raise Unsupported


def blank_value(annotation: object) -> object:
    """What a blank cell means for a field with no default."""
    annotation = _unwrapped(annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if types.NoneType in arguments or (origin is Literal and None in arguments):
        return None
    if origin is tuple and ... in arguments:
        return ()
    raise Misfit("is blank. Fill it in, or give the field a default.")


def _unwrapped(annotation: object) -> object:
    if isinstance(annotation, NewType):
        return _unwrapped(annotation.__supertype__)
    if get_origin(annotation) is Annotated:
        return _unwrapped(get_args(annotation)[0])
    return annotation


def _read_float(cell: Cell, mark: str | None) -> float:
    value = float(read_number(cell, mark))
    if math.isinf(value):
        raise Misfit(f"{quoted(cell.text)} is too large.")
    return value


def _read_bool(cell: Cell, mark: str | None) -> bool:
    word = cell.text.casefold().rstrip("\ufe0f")
    if word in _TRUTHS:
        return _TRUTHS[word]
    if set(readings(cell).values()) in ({0}, {1}):
        return bool(read_number(cell, mark))
    raise Misfit(f"{quoted(cell.text)} is neither yes nor no. Write yes, no, true, false, 1 or 0.")


_SIMPLE_READERS: dict[type, Reader] = {
    int: read_whole_number,
    float: _read_float,
    bool: _read_bool,
    str: lambda cell, mark: cell.text,
}


def _labels(choice: object) -> list[str]:
    """The ways to write one of a field's choices."""
    if isinstance(choice, Enum):
        return [choice.name, *_labels(choice.value)]
    return [str(choice)] if isinstance(choice, str | int | float | None) else []


def _loosely(text: str) -> str:
    """Unlike in a heading, punctuation counts in a value: A+ is not A, nor -1 the same as 1."""
    return _WORD_GAP.sub("", unicodedata.normalize("NFKC", text).casefold())


def choice_reader(spellings: Sequence[tuple[str, object]]) -> Reader:
    exact = dict(reversed(spellings))
    loose: dict[str, set[object]] = {}
    by_number = {}
    first_labels: dict[object, str] = {}
    for label, choice in spellings:
        loose.setdefault(_loosely(label), set()).add(choice)
        first_labels.setdefault(choice, label)
        if number := readings(Cell(label, is_number=True)):
            by_number[number["."]] = choice

    def read(cell: Cell, mark: str | None) -> object:
        if cell.text in exact:
            return exact[cell.text]
        if len(alike := loose.get(_loosely(cell.text), set())) == 1:
            return next(iter(alike))
        if by_number and readings(cell) and (number := read_number(cell, mark)) in by_number:
            return by_number[number]
        labels = list(first_labels.values())
        raise Misfit(f"{quoted(cell.text)} is not one of {listed(labels)}.{suggestion(cell.text, labels)}")

    return read


def _union_reader(members: tuple[object, ...]) -> Reader:
    # Text fits anything, so it is tried last.
    kinds = sorted((each for each in members if each is not types.NoneType), key=lambda each: each is str)
    readers = [reader_for(kind) for kind in kinds]

    def read(cell: Cell, mark: str | None) -> object:
        if int in kinds and readings(cell):
            read_number(cell, mark)  # An ambiguous number must not pass as text.
        reasons = []
        for reader in readers:
            try:
                return reader(cell, mark)
            except Misfit as misfit:
                reasons.append(str(misfit))
        if types.NoneType in members and cell.text.casefold() in _NOTHING:
            return None
        raise Misfit(" ".join(dict.fromkeys(reasons)))

    return read


def _sequence_reader(build: Callable[[list[object]], object], arguments: tuple[object, ...]) -> Reader:
    kinds = [_unwrapped(kind) for kind in arguments if kind is not ...]
    if any(get_origin(kind) in (list, tuple) for kind in kinds):
        raise Unsupported
    readers = [reader_for(kind) for kind in kinds]
    fixed = build is tuple and ... not in arguments

    def read(cell: Cell, mark: str | None) -> object:
        if _STRONG_SEPARATOR.search(cell.text):
            texts = _STRONG_SEPARATOR.split(cell.text)
        else:
            texts = cell.text.split(",")
            numbers = readings(cell) if len(texts) > 1 and not fixed else {}
            if (float in kinds and numbers) or (int in kinds and "." in numbers):
                raise Misfit(
                    f"{quoted(cell.text)} could be one number or several. "
                    "Separate items with semicolons, and end a single item with one."
                )
        items = [cell] if len(texts) == 1 else [item for item in map(text_cell, texts) if item.text]
        if fixed and len(items) != len(readers):
            raise Misfit(f"{quoted(cell.text)} should have {len(readers)} items, not {len(items)}.")
        return build([readers[at if fixed else 0](item, None) for at, item in enumerate(items)])

    return read
