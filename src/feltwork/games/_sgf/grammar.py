"""SGF's trees of nodes, in the standard's syntax and in what older programs wrote."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from feltwork import RecordError

MOST_NODES = 500_000
"""In one game, with all its variations."""
DEEPEST = 10_000
"""Some servers open a variation for every move."""

_VALUE = r"\[(?P<value>(?:[^\\\]]++|\\.)*+)(?P<closed>\])?"
_START = re.compile(r"\(\s*+(?:;\s*+[;()]|;?\s*+[A-Za-z0-9]++\s*+\[)")
_BRACKET = re.compile(rf"{_VALUE}|[()]", re.DOTALL)
_TOKEN = re.compile(rf"{_VALUE}|(?P<name>[A-Za-z0-9_]++)(?=\s*+\[)|(?P<mark>[;()])|\S[^\s\[;()]*+", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:\r\n|\n\r|[\r\n]|(.))", re.DOTALL)


class Node(dict[str, list[str]]):
    """Properties by their standard names, with their values unescaped."""

    def text(self, name: str) -> str:
        """A property's first value on one line, or "" if it is absent."""
        return " ".join(self[name][0].split()) if name in self else ""


class Line(NamedTuple):
    """One variation of one game."""

    nodes: list[Node]
    """From the root."""
    games: int
    variations: int
    values: int
    """How many values the whole game has."""


def parse(text: str, number: int, variation: int) -> Line:
    """A line of play, or the last one if there are too few. Variations count by where they end."""
    starts = list(_game_starts(text))
    if not starts:
        raise RecordError('it holds no game, which would start with "(;".')
    nodes, parents = _tree(text, starts[min(number, len(starts)) - 1])
    leaves = sorted(set(range(len(nodes))).difference(parents))
    line, place = [], leaves[min(variation, len(leaves)) - 1]
    while place >= 0:
        line.append(nodes[place])
        place = parents[place]
    values = sum(len(each) for node in nodes for each in node.values())
    return Line(line[::-1], len(starts), len(leaves), values)


def written(name: str, *values: object) -> str:
    """A property as it stands in a file."""
    escaped = (str(value).replace("\\", "\\\\").replace("]", "\\]") for value in values)
    return name + "".join(f"[{value}]" for value in escaped) if values else ""


def _game_starts(text: str) -> Iterator[int]:
    """It looks only at brackets, so that a fault in one game leaves the others readable."""
    place = 0
    while start := _START.search(text, place):
        yield start.start()
        depth, place = 0, len(text)
        for bracket in _BRACKET.finditer(text, start.start()):
            depth += (bracket[0] == "(") - (bracket[0] == ")")
            if depth == 0:
                place = bracket.end()
                break


def _tree(text: str, start: int) -> tuple[list[Node], list[int]]:
    """A game's nodes in the order of the file, and the place of each one's parent."""
    nodes: list[Node] = []
    parents: list[int] = []
    forks: list[int] = []
    last, is_open = -1, False
    values: list[str] | None = None
    for token in _TOKEN.finditer(text, start):
        mark, name, value = token["mark"], token["name"], token["value"]
        if value is not None:
            if not token["closed"]:
                raise _error(text, token, 'this value has no closing "]"')
            if values is None:
                raise _error(text, token, "this value belongs to no property")
            values.append(_ESCAPE.sub(r"\1", value) if "\\" in value else value)
            continue
        values = None
        # Some programs leave out the semicolon after a parenthesis.
        if mark == ";" or (name and not is_open):
            if len(nodes) == MOST_NODES:
                raise _error(text, token, f"a game has at most {MOST_NODES:,} nodes")
            nodes.append(Node())
            parents.append(last)
            last, is_open = len(nodes) - 1, True
        if name:
            values = nodes[last].setdefault(_standard(name), [])
        elif mark == "(":
            if len(forks) == DEEPEST:
                raise _error(text, token, f"variations are nested at most {DEEPEST:,} deep")
            forks.append(last)
            is_open = False
        elif mark == ")":
            # Old files leave the last variation without parentheses, so nodes may follow.
            last, is_open = forks.pop(), False
            if not forks:
                return nodes, parents
        elif mark is None:
            raise _error(text, token, "expected a property such as B[dd]")
    raise RecordError('it ends before the game\'s closing ")". Has it been cut short?')


def _standard(name: str) -> str:
    """Before version 4, AddBlack stood for AB."""
    return name.upper() if name.islower() else "".join(sign for sign in name if not sign.islower())


def _error(text: str, token: re.Match[str], problem: str) -> RecordError:
    line = text.count("\n", 0, token.start()) + 1
    return RecordError(f"line {line}, at {token[0][:20]!r}: {problem}.")
