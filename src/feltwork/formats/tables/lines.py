"""A file's statements as a chain, in which any thing's own are found, added and dropped in constant time."""

from __future__ import annotations

from collections.abc import Iterator

from feltwork.formats.tables.statements import Keys, Statement, statements


class Lines:
    def __init__(self, text: str) -> None:
        self.newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        self._unfinished = not text.endswith("\n")
        self.start = Statement((), tail="")
        """Stands before the first statement and after the last."""
        self.after = {self.start: self.start}
        self.before = {self.start: self.start}
        self._owned: dict[Keys, list[Statement]] = {}
        """By the first two keys of their paths, in the file's order."""
        last = self.start
        for statement in statements(text + self.newline * self._unfinished):
            last = self._link(last, statement)
            if statement.path:
                self._owned.setdefault(statement.path[:2], []).append(statement)

    def __iter__(self) -> Iterator[Statement]:
        statement = self.start
        while (statement := self.after[statement]) is not self.start:
            yield statement

    def __str__(self) -> str:
        text = "".join(map(str, self))
        return text.removesuffix(self.newline) if self._unfinished else text

    def under(self, path: Keys) -> list[Statement]:
        """Those that have this path or a longer one. It must have two keys or more, or be a plain value's."""
        return [each for each in self._owned.get(path[:2], ()) if each.path[: len(path)] == path]

    def above(self, path: Keys) -> list[Statement]:
        """Those whose paths lead to this one, the longest last."""
        near = (each for key in dict.fromkeys((path[:1], path[:2])) for each in self._owned.get(key, ()))
        return sorted((each for each in near if path[: len(each.path)] == each.path), key=_depth)

    def end_of_section(self, statement: Statement) -> Statement:
        """The last key before the next header."""
        last = statement
        while (statement := self.after[statement]) is not self.start and not statement.is_header:
            last = statement if statement.path else last
        return last

    def before_comments(self, statement: Statement) -> Statement:
        """What precedes a statement, the comments directly above it and one blank line."""
        statement = self.before[statement]
        while not statement.path and not statement.is_blank:
            statement = self.before[statement]
        return self.before[statement] if statement.is_blank and statement is not self.start else statement

    def insert(self, last: Statement, text: str, table: Keys = ()) -> Statement:
        """Put new lines after a statement, and return the last. `table` is the path of their first header,
        or of the one that they come under."""
        made = list(statements(text.replace("\n", self.newline)))
        header = next((each.path for each in made if each.is_header), ())
        previous = last
        while not previous.path and previous is not self.start:
            previous = self.before[previous]
        for statement in made:
            last = self._link(last, statement)
            if statement.path:
                # Parsed alone, a header lacks the indices that the lines before it give it.
                skipped = len(header)
                statement.path = table + statement.path[skipped:]
                statement.table = table + statement.table[skipped:]
                owned = self._owned.setdefault(statement.path[:2], [])
                is_sibling = previous.path[:2] == statement.path[:2]
                place = owned.index(previous) + 1 if is_sibling else 0 if header else len(owned)
                owned.insert(place, previous := statement)
        return last

    def drop(self, statement: Statement) -> None:
        """Take a statement out. A header takes the comments above it, and those among its keys."""
        first, last = statement, statement
        if statement.is_header:
            first, last = self.after[self.before_comments(statement)], self.end_of_section(statement)
        previous, following = self.before[first], self.after[last]
        while first is not following:
            if first.path:
                self._owned[first.path[:2]].remove(first)
            del self.before[first]
            first = self.after.pop(first)
        self.after[previous], self.before[following] = following, previous

    def repath(self, path: Keys, key: str | int) -> list[Statement]:
        """Note that the last key of a path is now another. The caller changes the text, if it differs."""
        moved, depth = self.under(path), len(path)
        for each in moved:
            each.path = (*path[:-1], key, *each.path[depth:])
            if len(each.table) >= depth:
                each.table = (*path[:-1], key, *each.table[depth:])
        if depth == 2:
            self._owned[path[0], key] = self._owned.pop(path, [])
        return moved

    def swap(self, path: Keys, other: Keys) -> bool:
        """Exchange two things' lines and comments, unless that would put keys under another header."""
        one, two = self._run(path), self._run(other)
        if not one or not two:
            return False
        first, second = self.under(path)[0], self.under(other)[0]
        if first.is_header != second.is_header or not (first.is_header or first.table == second.table):
            return False
        # Marks keep the places, since the runs may be neighbours.
        marks = [self._link(run[-1], Statement(())) for run in (one, two)]
        for statement in (*one, *two):
            self._unlink(statement)
        for mark, run in zip(marks, (two, one), strict=True):
            for statement in reversed(run):
                self._link(mark, statement)
            self._unlink(mark)
        return True

    def _run(self, path: Keys) -> list[Statement]:
        """A thing's lines with the comments directly above, or none if they do not lie together."""
        if not (owned := self.under(path)):
            return []
        run = [self.after[self.before_comments(owned[0])]]
        while run[-1] is not owned[-1]:
            run.append(self.after[run[-1]])
        is_mixed = not owned[0].is_header and any(each.is_header for each in owned)
        if is_mixed or [each for each in run if each.path] != owned:
            return []
        return run[1:] if run[0].is_blank else run

    def _unlink(self, statement: Statement) -> None:
        previous, following = self.before.pop(statement), self.after.pop(statement)
        self.after[previous], self.before[following] = following, previous

    def _link(self, last: Statement, statement: Statement) -> Statement:
        following = self.after[last]
        self.after[last], self.after[statement] = statement, following
        self.before[following], self.before[statement] = statement, last
        return statement


def _depth(statement: Statement) -> int:
    return len(statement.path)
