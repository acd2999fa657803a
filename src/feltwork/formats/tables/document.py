"""A TOML text and its data, changed together so that only the lines of what changes are touched.

tomlkit can do as much, but takes seconds over a file of a thousand things.
"""

from __future__ import annotations

import copy
import re
from typing import Any

from feltwork.formats.tables import spelling
from feltwork.formats.tables.lines import Lines
from feltwork.formats.tables.statements import KEY_PART, Keys, Statement


class Document:
    def __init__(self, text: str, data: dict[str, Any]) -> None:
        self.data, self._lines = data, Lines(text)
        self._last: dict[str | int, Statement] = {}
        """For `things` and `faces`, the statement that the latest new one ended with."""

    def __str__(self) -> str:
        return str(self._lines)

    def get(self, path: Keys) -> Any:
        """None if there is nothing there, which no TOML value can be mistaken for."""
        value: Any = self.data
        for key in path:
            if isinstance(value, dict):
                value = value.get(key)
            else:
                fits = isinstance(value, list) and isinstance(key, int) and 0 <= key < len(value)
                value = value[key] if fits else None
        return value

    def has_comment(self, path: Keys) -> bool:
        return any("#" in statement.tail for statement in self._lines.under(path))

    def put(self, path: Keys, value: Any) -> None:
        """Set a value, or with None remove one. Raises LookupError if the path leads through no table."""
        old, holder = self.get(path), self.get(path[:-1])
        if spelling.same(old, value):
            return
        if holder is None and len(path) == 2:
            holder = self.data.setdefault(str(path[0]), {})
        if holder is None and isinstance(path[-1], str):
            self.put(path[:-1], {path[-1]: value})
        elif isinstance(holder, list) and isinstance(path[-1], int) and 0 <= path[-1] <= len(holder):
            index = path[-1]
            self.put(path[:-1], [*holder[:index], *([] if value is None else [value]), *holder[index + 1 :]])
        elif isinstance(holder, dict) and isinstance(path[-1], str):
            holder[path[-1]] = copy.deepcopy(value)
            if value is None:
                del holder[path[-1]]
            self._write(path, old, value)
            self._keep(path[:-1])
        else:
            raise LookupError(path)

    def rename(self, path: Keys, key: str) -> None:
        """Give a thing or a face another key."""
        section, moved = self.data[str(path[0])], self._lines.repath(path, key)
        section[key] = section.pop(path[1])
        for statement in moved:
            part = 1 - (0 if statement.is_header else len(statement.table))
            if part >= 0:
                start, end = list(re.finditer(KEY_PART, statement.key))[part].span()
                statement.key = statement.key[:start] + key + statement.key[end:]
        if not moved:
            self._write(path, None, None)

    def swap(self, path: Keys, other: Keys) -> bool:
        """Let two things change places in the text, if that is possible. The data keeps its order."""
        self._last.clear()
        return self._lines.swap(path, other)

    def _write(self, path: Keys, old: Any, new: Any) -> None:
        """Bring the text up to date with the data, in which `old` has become `new`."""
        holder = next((each for each in self._lines.above(path) if each.value), None)
        if holder is not None and (holder.path != path or new is not None):
            text = spelling.respelt(holder.value.replace("\r\n", "\n"), self.get(holder.path))
            holder.value = text.replace("\n", self._lines.newline)
        elif isinstance(old, dict) and isinstance(new, dict):
            for key in {**new, **old}:
                if not spelling.same(old.get(key), new.get(key)):
                    self._write((*path, key), old.get(key), new.get(key))
            self._keep(path)
        elif spelling.is_array_of_tables(old) and spelling.is_array_of_tables(new):
            self._write_tables(path, old, new)
        else:
            self._erase(path)
            if new is not None:
                self._create(path, new)

    def _write_tables(self, path: Keys, old: list[Any], new: list[Any]) -> None:
        start, old_end, new_end = spelling.differing(old, new)
        for index in range(start, min(old_end, new_end)):
            self._write((*path, index), old[index], new[index])
        for index in range(new_end, old_end):
            self._erase((*path, index))
        shift, later = new_end - old_end, range(old_end, len(old))
        for index in reversed(later) if shift > 0 else later:
            self._lines.repath((*path, index), index + shift)
        for index in range(old_end, new_end):
            if index:
                last = self._lines.under((*path, index - 1))[-1]
            else:
                last = self._lines.before_comments(self._lines.under(path)[0])
            self._add_section(last, (*path, index), new[index])

    def _keep(self, path: Keys) -> None:
        """A table that was only implied by its keys must be written once it has none."""
        is_implied = len(path) > 1 and not any(each.value for each in self._lines.above(path))
        if is_implied and not self._lines.under(path):
            self._create(path, {})

    def _erase(self, path: Keys) -> None:
        for statement in self._lines.under(path):
            if statement in self._lines.after:
                self._lines.drop(statement)

    def _create(self, path: Keys, value: Any) -> None:
        lines = self._lines
        if len(path) == 2:
            self._last[path[0]] = self._add_section(self._end_of(path[0]), path, value)
            return
        header = next(reversed(lines.above(path)), lines.start)
        kin = lines.under(path[: max(2, len(header.path))]) if len(path) > 2 else []
        if kin and spelling.is_array_of_tables(value):
            last = lines.end_of_section(kin[-1])
            for index, item in enumerate(value):
                last = self._add_section(last, (*path, index), item)
            return
        keys = [each for each in kin if each.value and each.table == header.path]
        if len(path) > 2 and len(header.path) < 2 and not keys:
            place = lines.before_comments(kin[0]) if kin else self._end_of(path[0])
            header = self._add_section(place, path[:2], {})
        siblings = [each for each in keys if each.path[: len(path) - 1] == path[:-1]] or keys
        last = siblings[-1] if siblings else lines.end_of_section(header)
        pairs = spelling.pairs_text(path[len(header.path) :], value)
        lines.insert(last, "".join((last.lead if last.value else "") + pair for pair in pairs), header.path)

    def _end_of(self, section: str | int) -> Statement:
        """Where a new thing or face goes: after the last of its kind, or else at the end."""
        lines = self._lines
        last = self._last.get(section)
        if last is None or last not in lines.after or lines.after[last].path:
            last = lines.before[lines.start]
            while last is not lines.start and last.path[:1] != (section,):
                last = lines.before[last]
        return lines.before[lines.start] if last is lines.start else lines.end_of_section(last)

    def _add_section(self, last: Statement, path: Keys, table: dict[str, Any]) -> Statement:
        return self._lines.insert(last, spelling.section_text(path, table), path)
