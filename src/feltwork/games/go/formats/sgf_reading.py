"""Reading a game of Go from SGF, where stones may be set by hand and either colour may move at any time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from feltwork import RecordError, Shape, Transcript
from feltwork.games._sgf import Node, read_line
from feltwork.games.go.formats import sgf_header
from feltwork.games.go.formats.relaxing import relaxed
from feltwork.games.go.openings import Edit, handicap_points

MOST_MOVES = 10_000
MOST_SET_UP = 100_000
"""Points in all. One short value can stand for a whole board of them."""

_SEATS = {"B": 0, "W": 1}
_TO_PLAY = {"B": 0, "1": 0, "W": 1, "2": 1}
_SET_UP = ("AE", "AB", "AW")
_LARGEST_WITH_TT = 19


def read_sgf(data: bytes, number: int, variation: int) -> Transcript:
    nodes, games, variations, _ = read_line(data, number, variation)
    header = _header(nodes)
    columns, rows = sgf_header.board_size(header)
    board: dict[str, Any] = {"size": columns} if columns == rows else {"shape": f"grid:{columns}x{rows}"}
    options = {**board, "komi": sgf_header.komi(header), **sgf_header.rule_set(header)}
    options |= sgf_header.our_options(header)
    transcript = Transcript(sgf_header.variant(header), options, sgf_header.facts(header), games, variations)
    transcript.assumptions += sgf_header.assumptions(header)
    shape = Shape.parse(f"grid:{columns}x{rows}", None, "letters")
    reader = _Reader(transcript, shape, header)
    for place, node in enumerate(nodes, start=1):
        reader.take(node, place)
    options["edits"] = reader.finish()
    if sgf_header.OUR_OPTIONS not in header:
        stars = handicap_points(shape, options.get("handicap", 0))
        options |= relaxed(transcript, shape, [Edit(black=stars), *options["edits"]], reader.forced)
        if reader.passes >= len(_SEATS) and header.text("RE"):
            transcript.assumptions.append(
                "every stone is counted as alive. If the players left dead ones on the board, the score and "
                f"the winner may differ from their result, {header.text('RE')[:40]!r}."
            )
    return transcript


def _header(nodes: list[Node]) -> Node:
    """Facts about a game may stand in any one node of its line, though nearly always in the first."""
    header = Node(nodes[0])
    for node in nodes[1:]:
        for name in ("SZ", "KM", "HA", "RU", "PB", "PW", "RE", "DT", "EV"):
            if name in node:
                header.setdefault(name, node[name])
    return header


class _Reader:
    """Turns nodes into moves, and into an `Edit` wherever the rules alone would not lead to the next."""

    def __init__(self, transcript: Transcript, shape: Shape, header: Node) -> None:
        self.transcript, self.shape = transcript, shape
        self.points = {point.name: point for point in shape.points}
        claimed = header.text("HA")
        self.claimed = int(claimed) if re.fullmatch("[0-9]{1,4}", claimed) else 0
        self.stars = handicap_points(shape, self.claimed if self.claimed < 10 else 0)
        self.edits: list[Edit] = []
        self.forced: set[int] = set()
        """The moves, from 0, that KO says to make even if they are illegal."""
        self.placed: dict[str, str] = {}
        """For each point that has been set since the last move, the property that set it."""
        self.to_play: int | None = None
        self.due = self.passes = self.set_up = 0

    def take(self, node: Node, place: int) -> None:
        for name in _SET_UP:
            for value in node.get(name, ()):
                self.placed |= dict.fromkeys(self._expand(value, f"node {place}, {name}"), name)
        self.to_play = _TO_PLAY.get(node.text("PL")[:1].upper(), self.to_play)
        for name, values in node.items():
            if name in _SEATS:
                if node.get("KO") == [""]:
                    self.forced.add(len(self.transcript.moves))
                self._move(name, values)

    def finish(self) -> tuple[Edit, ...]:
        if self.placed or self.passes < len(_SEATS):
            self._edit(None)
        return tuple(self.edits)

    def _move(self, colour: str, values: list[str]) -> None:
        transcript, text = self.transcript, "][".join(values).strip()
        label = f"move {len(transcript.moves) + 1} ({f'{colour}[{text[:20]}]'!r})"
        if len(transcript.moves) == MOST_MOVES:
            raise RecordError(f"a game has at most {MOST_MOVES:,} moves.")
        has_tt = max(self.shape.columns, self.shape.rows) <= _LARGEST_WITH_TT
        is_pass = text.lower() in ("", "pass") or (text.lower() == "tt" and has_tt)
        point = "pass" if is_pass else self._point(text, label)
        self._edit(_SEATS[colour])
        transcript.add(point, _SEATS[colour], label)
        self.passes = self.passes + 1 if is_pass else 0
        free = 0 if self.stars else transcript.options.get("handicap", 0)
        is_free = isinstance(free, int) and len(transcript.moves) < free
        self.due = _SEATS[colour] if is_free else 1 - _SEATS[colour]

    def _edit(self, mover: int | None) -> None:
        """Account for what has come between the last move and the next, which is the mover's."""
        count = len(self.transcript.moves)
        if count == 0:
            self._take_handicap(mover)
        to_play = self.to_play
        # A variant may have an order of its own, so there only PL changes whose turn it is.
        if self.transcript.rules is None:
            to_play = to_play if mover is None else mover
            to_play = None if to_play == self.due else to_play
        if self.placed or to_play is not None or self.passes >= len(_SEATS):
            empty, black, white = (
                tuple(point for point, by in self.placed.items() if by == name) for name in _SET_UP
            )
            self.edits.append(Edit(count, black, white, empty, to_play))
        self.placed, self.to_play = {}, None

    def _take_handicap(self, mover: int | None) -> None:
        black = {point for point, by in self.placed.items() if by == "AB"}
        # Some servers give only the number, and go on with White's move.
        is_implied = bool(self.stars) and not self.placed and mover != 0
        # If Black begins on an empty board, the handicap is played as moves.
        if self.claimed > 1 and len(black) != self.claimed and (black or mover != 0):
            taken = "the customary points are assumed" if is_implied else "the board is taken as it stands"
            self.transcript.assumptions.append(
                f"its handicap (HA) is {self.claimed} stones, but it sets up {len(black)}, so {taken}."
            )
        if is_implied or (self.stars and black >= set(self.stars)):
            self.transcript.options["handicap"], self.due = len(self.stars), 1
            self.placed = {point: by for point, by in self.placed.items() if point not in self.stars}
            self.to_play = None if self.to_play == self.due else self.to_play
        elif mover is None and self.to_play is None and "handicap" in self.transcript.facts:
            self.to_play = 1 if len(black) == len(self.placed) > 1 else None

    def _point(self, text: str, place: str) -> str:
        for name in (text, text.lower()):
            if name in self.points:
                return name
        size = f"{self.shape.columns}x{self.shape.rows}"
        raise RecordError(f"{place}: there is no point {text[:20]!r} on a {size} board.")

    def _expand(self, value: str, place: str) -> Iterator[str]:
        """A point, or the rectangle between two."""
        if not value.strip():
            return
        ends = [self.points[self._point(end.strip(), place)] for end in value.split(":", 1)]
        columns, rows = sorted(end.column for end in ends), sorted(end.row for end in ends)
        for row in range(rows[0], rows[-1] + 1):
            self.set_up += columns[-1] + 1 - columns[0]
            if self.set_up > MOST_SET_UP:
                raise RecordError(f"{place}: a game sets at most {MOST_SET_UP:,} points by hand.")
            for column in range(columns[0], columns[-1] + 1):
                yield self.shape.points[row * self.shape.columns + column].name
