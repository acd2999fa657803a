"""Editing a table file: a pure function from its text and some edits to its new text."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from feltwork.errors import suggestion
from feltwork.formats.tables.document import Document
from feltwork.formats.tables.edits import Add, Clone, Edit, Move, Remove, Rename, Set, Swap, Unset
from feltwork.formats.tables.limits import LONGEST_KEY, MOST_NESTING, MOST_THINGS
from feltwork.formats.tables.problems import TableError, dotted
from feltwork.formats.tables.reading import parse_table_file, plain_data, validated
from feltwork.formats.tables.spelling import value_text
from feltwork.formats.tables.statements import Keys
from feltwork.formats.tables.things import FILE_NAME, FORMAT, KINDS, VERSION
from feltwork.formats.tables.values import KEY, KEY_RULE, shown

_EDITS = TypeAdapter(list[Edit])
_MEASURES = ("at", "size", "points")


class Edited(NamedTuple):
    text: str
    keys: list[str]
    """For each add, clone and rename, in order, the key that it gave."""


def blank(name: str) -> str:
    """The text of a table file with nothing on it."""
    return edited(f'format = "{FORMAT}"\nversion = {VERSION}\n', [Set(path=("name",), value=name)]).text


def edited(text: str, edits: Iterable[Edit | Mapping[str, Any]], source: str = FILE_NAME) -> Edited:
    """Makes all the edits, in order, or raises `TableError`. The new text is a valid table file."""
    try:
        changes = _EDITS.validate_python(list(edits))
    except ValidationError as error:
        first = error.errors()[0]
        raise TableError(f"The edit {dotted(first['loc'][:6])} is not valid: {first['msg']}.") from None
    body = text.removeprefix("\ufeff")
    data = plain_data(body, source)
    validated(data, body, source)
    editor = _Editor(Document(body, data))
    keys = [key for change in changes if (key := editor.make(change))]
    result = text[: len(text) - len(body)] + str(editor.document)
    if re.search("[\ud800-\udfff]", result):
        raise TableError("The new text has half of a character, which no file can hold.")
    parse_table_file(result, source)
    return Edited(result, keys)


class _Editor:
    """Between edits the things may be invalid, so it trusts no value."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.things: dict[str, dict[str, Any]] = document.data.setdefault("things", {})
        self.children: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.removed: set[str] = set()
        self.numbers: dict[str, int] = {}
        for key in self.things:
            self.children[self.parent(key)][key] = None

    def make(self, edit: Edit) -> str | None:
        match edit:
            case Add():
                name = edit.values.get("name")
                wanted = _as_key(edit.key or (name if isinstance(name, str) else "")) or _as_key(edit.kind)
                return self.add(self.fresh(wanted or "thing"), {"kind": edit.kind, **edit.values})
            case Remove():
                self.remove(edit)
            case Set() | Unset():
                self.set(edit.path, _without_nulls(edit.value, 0) if isinstance(edit, Set) else None)
            case Move():
                self.move(edit)
            case Clone():
                return self.clone(edit)
            case Rename():
                self.rename(edit.section, edit.key, edit.to)
                return edit.to
            case Swap():
                self.swap(self.require("things", edit.key), self.require("things", edit.other))
        return None

    def add(self, key: str, values: dict[str, Any]) -> str:
        if len(self.things) >= MOST_THINGS:
            raise TableError(f"A table holds at most {MOST_THINGS:,} things.")
        self.put(("things", key), _briefly(_without_nulls(values, 0)))
        return key

    def remove(self, edit: Remove) -> None:
        if edit.section == "faces":
            self.replace_face(self.require("faces", edit.key), None)
            self.put(("faces", edit.key), None)
        elif edit.key in self.things or edit.key not in self.removed:  # A selection may hold its own parts.
            for key in self.within(self.require("things", edit.key)):
                self.put(("things", key), None)
                self.removed.add(key)

    def set(self, path: Keys, value: Any) -> None:
        if path != ("name",) and (len(path) < 2 or path[0] not in ("things", "faces")):
            raise TableError(
                f"{dotted(path)} cannot be edited. A path is name, or leads into a thing or face."
            )
        if len(path) == 2 and value is None:
            self.make(Remove.model_validate({"section": path[0], "key": str(path[1])}))
            return
        if len(path) == 2 and not isinstance(value, dict):
            raise TableError(f"{dotted(path)} must be a table of keys and values, not {shown(value)}.")
        if path[0] == "things":
            thing = self.things[self.require("things", path[1])]
            if len(path) == 2:
                value = _briefly(value)
            elif len(path) == 3 and value is not None:
                value = _rounded(value) if path[2] in _MEASURES else value
                if _is_default(thing, path[2], value) and not self.document.has_comment(path):
                    value = None
        self.put(path, value)
        if path[0] == "things" and len(path) > 3 and self.document.get(path[:3]) == {}:
            self.set(path[:3], {})

    def move(self, edit: Move) -> None:
        key = self.require("things", edit.key)
        old = self.parent(key)
        new = old if edit.into is None else edit.into and self.require("things", edit.into)
        if key in self.outwards(new):
            raise TableError(
                f"{key} cannot be moved into {'itself' if new == key else f'{new}, its own part'}."
            )
        (x, y), (left, top) = self.centre(key), self.centre(new)
        self.set(("things", key, "in"), new)
        if edit.at is not None or new != old:
            self.set(("things", key, "at"), list(edit.at or (x - left, y - top)))
        if edit.point is not None or new != old:
            self.set(("things", key, "point"), edit.point or None)

    def clone(self, edit: Clone) -> str:
        originals = self.within(self.require("things", edit.key))
        copies: dict[str, str] = {}
        for key in originals:
            values, parent = dict(self.things[key]), self.parent(key)
            wanted = key
            if key == edit.key:
                x, y = self.place(key)
                values["at"] = [x + edit.offset[0], y + edit.offset[1]]
            else:
                values["in"] = copies[parent]
                wanted = copies[parent] + key[len(parent) :] if key.startswith(f"{parent}_") else key
            copies[key] = self.add(self.fresh(wanted), values)
        return copies[edit.key]

    def rename(self, section: str, key: str, to: str) -> None:
        if self.require(section, key) == to:
            return
        if not KEY.fullmatch(to):
            raise TableError(f"{shown(to)} cannot be a key. {KEY_RULE}")
        if to in self.document.data[section]:
            raise TableError(f"There is already a {section[:-1]} with the key {to!r}.")
        self.document.rename((section, key), to)
        if section == "faces":
            self.replace_face(key, to)
            return
        del self.children[self.parent(to)][key]
        self.children[self.parent(to)][to] = None
        for child in list(self.children[key]):
            self.put(("things", child, "in"), to)
            alike = to + child[len(key) :]
            is_named_after = self.things[to].get("kind") == "player" and child.startswith(f"{key}_")
            if is_named_after and KEY.fullmatch(alike) and alike not in self.things:
                self.rename(section, child, alike)

    def swap(self, key: str, other: str) -> None:
        if key != other and not self.document.swap(("things", key), ("things", other)):
            raise TableError(
                f"{key} and {other} are not each written in one piece and in the same way, so they cannot "
                "change places. Reorder them in a text editor."
            )

    def replace_face(self, old: str, new: str | None) -> None:
        for key in [key for key, thing in self.things.items() if thing.get("face") == old]:
            self.put(("things", key, "face"), new)

    def put(self, path: Keys, value: Any) -> None:
        key = str(path[1]) if path[0] == "things" else ""
        parent = self.parent(key) if key in self.things else None
        try:
            self.document.put(path, value)
        except LookupError:
            raise TableError(f"There is no table or list to hold {dotted(path)}.") from None
        if parent is not None and (key not in self.things or self.parent(key) != parent):
            del self.children[parent][key]
        if key in self.things:
            self.children[self.parent(key)][key] = None

    def require(self, section: str, key: str | int) -> str:
        known = self.document.data.get(section, {})
        if not isinstance(key, str) or key not in known:
            raise TableError(f"There is no {section[:-1]} {shown(key)}.{suggestion(str(key)[:80], known)}")
        return key

    def fresh(self, wanted: str) -> str:
        stem, key = re.sub(r"_\d+$", "", wanted)[: LONGEST_KEY - 7], wanted[:LONGEST_KEY]
        while key in self.things:
            self.numbers[stem] = self.numbers.get(stem, 1) + 1
            key = f"{stem}_{self.numbers[stem]}"
        return key

    def parent(self, key: str) -> str:
        return str(self.things[key].get("in", ""))

    def within(self, key: str) -> list[str]:
        """A thing and all that is in it, each after its parent."""
        found = [key]
        for each in found:
            found += [child for child in self.children[each] if child != key]
        return found

    def outwards(self, key: str) -> Iterator[str]:
        for _ in range(MOST_NESTING + 1):
            if key in self.things:
                yield key
                key = self.parent(key)

    def place(self, key: str) -> tuple[float, float]:
        match self.things[key].get("at"):
            case [int(x) | float(x), int(y) | float(y)] if max(abs(x), abs(y)) < 1e18:
                return x, y
        return 0, 0

    def centre(self, key: str) -> tuple[float, float]:
        places = [self.place(each) for each in self.outwards(key)]
        return sum(x for x, _ in places), sum(y for _, y in places)


def _as_key(words: str) -> str:
    if KEY.fullmatch(words) and words.islower():
        return words
    letters = unicodedata.normalize("NFKD", words[:200]).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9]+", "_", letters.replace("'", "")).lstrip("0123456789_")[:32].rstrip("_")


def _without_nulls(value: Any, depth: int) -> Any:
    if depth > MOST_NESTING:
        raise TableError(f"A value is nested at most {MOST_NESTING} deep.")
    if isinstance(value, dict):
        return {key: _without_nulls(part, depth + 1) for key, part in value.items() if part is not None}
    if isinstance(value, list) and None in value:
        raise TableError("A list in a table file cannot hold null.")
    return [_without_nulls(item, depth + 1) for item in value] if isinstance(value, list) else value


def _rounded(value: Any) -> Any:
    """To a hundredth of a millimetre, so that dragging leaves no long fractions in the file."""
    if isinstance(value, float):
        return int(near) if (near := round(value, 2)).is_integer() else near
    return list(map(_rounded, value)) if isinstance(value, list) else value


def _briefly(thing: dict[str, Any]) -> dict[str, Any]:
    rounded = {key: _rounded(value) if key in _MEASURES else value for key, value in thing.items()}
    return {key: value for key, value in rounded.items() if not _is_default(thing, key, value)}


def _is_default(thing: dict[str, Any], key: str | int, value: Any) -> bool:
    kind = str(thing.get("kind"))
    if kind not in KINDS or (kind == "card" and key == "size" and thing.get("in")):
        return False  # In a zone, a card with no size has the zone's.
    return _defaults(kind).get(key) == value_text(value)


@functools.cache
def _defaults(kind: str) -> dict[str | int, str]:
    usual = KINDS[kind].model_validate({"kind": kind})
    values = usual.model_dump(mode="json", by_alias=True, exclude={"kind"}, exclude_none=True)
    if kind in getattr(usual, "usual_audiences", ()):
        values["seen_by"] = getattr(usual, "audience", "")
    return {key: value_text(_rounded(value)) for key, value in values.items()}
