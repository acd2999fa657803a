"""Reading and writing .blksgf, the variant of SGF in which Pentobi saves games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from feltwork import RecordError, RecordFormat, Transcript
from feltwork.games._sgf import Node, read_line, written
from feltwork.games.blokus.board import Board, IllegalPlacement
from feltwork.games.blokus.editions import EDITIONS, Edition, edition_named
from feltwork.games.blokus.moves import MalformedMove, Move
from feltwork.games.blokus.rules import Blokus

if TYPE_CHECKING:
    from feltwork import Match

_ANY_CORNER = "any corner"
"""The format has no property for this option, so it goes in SGF's own one for the rules, RU."""

_COLOURS = {"1": 0, "2": 1, "3": 2, "4": 3, "BLUE": 0, "YELLOW": 1, "RED": 2, "GREEN": 3, "B": 0, "W": 1}
_SET_UP = {"AE", *(f"A{name}" for name in _COLOURS)}


class Blksgf(RecordFormat):
    suffix = ".blksgf"
    game = Blokus

    def read(self, data: bytes, number: int, variation: int) -> Transcript:
        nodes, games, variations, _ = read_line(data, number, variation)
        root = nodes[0]
        options: dict[str, Any] = {"edition": _edition(root).name}
        if root.text("RU").casefold() == _ANY_CORNER:
            options["any_corner"] = True
        facts = {"result": root.text("RE")} if root.text("RE") else {}
        transcript = Transcript(None, options, facts, games, variations)
        for _, move in _referee(Board.empty(**options), _written_moves(nodes)):
            transcript.add(str(move))
        return transcript

    def write(self, match: Match) -> str:
        options = match.options
        edition, any_corner = edition_named(options["edition"]), options["any_corner"]
        board = Board.empty(edition.name, any_corner=any_corner)
        labels = "BW" if len(edition.colours) == 2 else "1234"
        lines = ["(", f";GM[{edition.title}]" + (f"RU[{_ANY_CORNER}]" if any_corner else "")]
        names = self.facts.get("players", ())
        seats = zip("BW" if len(names) == 2 else "1234", names, strict=False)
        lines[1] += "".join(written(f"P{label}", name) for label, name in seats)
        lines[1] += written("DT", self.facts["date"]) if "date" in self.facts else ""
        kept = match.moves[: self.moves_kept(match)]
        for colour, move in _referee(board, ((None, move.text) for move in kept)):
            # The format's own order starts from the bottom row.
            squares = sorted(move.squares(), key=lambda square: (square.y, square.x))
            lines.append(f";{labels[colour]}[{','.join(map(str, squares))}]")
        return "\n".join([*lines, ")", ""])

    def moves_kept(self, match: Match) -> int:
        """The format knows nothing of resigning, so it stops where the first seat left."""
        departures = (place for place, move in enumerate(match.moves) if move.text in ("resign", "timeout"))
        return next(departures, len(match.moves))


def _edition(root: Node) -> Edition:
    title = root.text("GM")
    for edition in EDITIONS:
        if edition.title.casefold() == title.casefold():
            return edition
    known = ", ".join(edition.title for edition in EDITIONS)
    raise RecordError(f"it gives its game (GM) as {title[:40]!r}, which is none of: {known}.")


def _written_moves(nodes: list[Node]) -> Iterator[tuple[int, str]]:
    for number, node in enumerate(nodes, start=1):
        if not _SET_UP.isdisjoint(node):
            raise RecordError(f"node {number}: pieces are set up by hand, and only moves are read.")
        for label in node:
            # An empty move is a blocked colour's pass, which goes without saying.
            if label in _COLOURS and (text := ",".join(node[label]).strip()):
                yield _COLOURS[label], text


def _referee(board: Board, written: Iterable[tuple[int | None, str]]) -> list[tuple[int, Move]]:
    """Each move with its colour, which only playing can tell, since blocked colours are skipped."""
    played: list[tuple[int, Move]] = []
    colours = len(board._territories)
    for number, (claimed, text) in enumerate(written, start=1):
        place = f"move {number} ({text[:40]!r})"
        first = played[-1][0] + 1 if played else 0
        order = [(first + step) % colours for step in range(colours)]
        colour = next((colour for colour in order if board.legal_moves(colour)), None)
        if colour is None:
            raise RecordError(f"{place}: the game is already over.")
        if claimed not in (None, colour):
            raise RecordError(f"{place}: it is {board._territories[colour].name}'s turn.")
        try:
            move = Move.parse(text)
            board = board.place(colour, move)
        except (MalformedMove, IllegalPlacement) as error:
            raise RecordError(f"{place}: {error}" + ("" if str(error)[-1] in ".?" else ".")) from None
        played.append((colour, move))
    return played
