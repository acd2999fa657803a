"""Reading and writing .blksgf, the variant of SGF in which Pentobi saves games."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from feltwork import RecordError, RecordFormat, Transcript
from feltwork.games.blokus.board import Board, IllegalPlacement
from feltwork.games.blokus.editions import EDITIONS, Edition, edition_named
from feltwork.games.blokus.moves import MalformedMove, Move
from feltwork.games.blokus.rules import Blokus

if TYPE_CHECKING:
    from feltwork import Match

LARGEST_FILE = 4_000_000
"""In bytes. A game takes about 1,500, so this leaves room for a great deal of analysis."""

_ANY_CORNER = "any corner"
"""The format has no property for this option, so it goes in SGF's own one for the rules, RU."""

_SPELT_OUT = {b"1": b"BLUE", b"2": b"YELLOW", b"3": b"RED", b"4": b"GREEN"}
_COLOURS = {"BLUE": 0, "YELLOW": 1, "RED": 2, "GREEN": 3, "B": 0, "W": 1}
_SET_UP = {"AE", *(f"A{name}" for name in _COLOURS)}
_VALUE_OR_DIGIT = re.compile(rb"\[(?:[^\\\]]|\\.)*+\]?|[1-4]", re.DOTALL)

Node = dict[str, list[bytes]]


class BlksgfError(RecordError):
    """A game cannot be read from a .blksgf file, or written to one."""


class Blksgf(RecordFormat):
    suffix = ".blksgf"
    game = Blokus

    def read(self, data: bytes, number: int, variation: int) -> Transcript:
        options, moves = read_blksgf(data, "it")
        transcript = Transcript(options=options)
        for move in moves:
            transcript.add(move)
        return transcript

    def write(self, match: Match) -> str:
        texts = [move.text for move in match.moves[: self.moves_kept(match)]]
        return write_blksgf(match.configuration.options, texts)

    def moves_kept(self, match: Match) -> int:
        """The format knows nothing of resigning, so it stops where the first seat left."""
        departures = (place for place, move in enumerate(match.moves) if move.text in ("resign", "timeout"))
        return next(departures, len(match.moves))


def read_blksgf(data: bytes, name: str) -> tuple[dict[str, Any], list[str]]:
    """The options and the moves of the main line of a file's first game."""
    nodes = _main_line(data, name)
    options: dict[str, Any] = {"edition": _edition(nodes[0], name).name}
    if _text(nodes[0], "RU").casefold() == _ANY_CORNER:
        options["any_corner"] = True
    played = _referee(Board.empty(**options), _written_moves(nodes, name), name)
    return options, [str(move) for _, move in played]


def write_blksgf(options: Mapping[str, Any], move_texts: Iterable[str]) -> str:
    """A game, whole or begun, as the text of a file."""
    edition, any_corner = edition_named(options.get("edition", "classic")), bool(options.get("any_corner"))
    board = Board.empty(edition.name, any_corner=any_corner)
    labels = "BW" if len(edition.colours) == 2 else "1234"
    lines = ["(", f";GM[{edition.title}]" + (f"RU[{_ANY_CORNER}]" if any_corner else "")]
    for colour, move in _referee(board, ((None, text) for text in move_texts), "The game"):
        # The format's own order starts from the bottom row.
        squares = sorted(move.squares(), key=lambda square: (square.y, square.x))
        lines.append(f";{labels[colour]}[{','.join(map(str, squares))}]")
    return "\n".join([*lines, ")", ""])


def _main_line(data: bytes, name: str) -> list[Node]:
    from sgfmill import sgf_grammar

    if len(data) > LARGEST_FILE:
        raise BlksgfError(f"{name} is too large for a game: the limit is {LARGEST_FILE:,} bytes.")
    # SGF's grammar allows only letters in a property's name, and this format names colours by digit.
    lettered = _VALUE_OR_DIGIT.sub(lambda found: _SPELT_OUT.get(found[0], found[0]), data)
    try:
        return list(sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(lettered)))
    except ValueError as error:
        raise BlksgfError(f"{name} is not a .blksgf file: {error}.") from None


def _text(node: Node, label: str) -> str:
    return b",".join(node.get(label, [])).decode(errors="replace").strip()


def _edition(root: Node, name: str) -> Edition:
    title = _text(root, "GM")
    for edition in EDITIONS:
        if edition.title.casefold() == title.casefold():
            return edition
    known = ", ".join(edition.title for edition in EDITIONS)
    raise BlksgfError(f"{name} gives its game (GM) as {title[:40]!r}, which is none of: {known}.")


def _written_moves(nodes: list[Node], name: str) -> Iterator[tuple[int, str]]:
    for number, node in enumerate(nodes, start=1):
        if not _SET_UP.isdisjoint(node):
            raise BlksgfError(f"{name}, node {number}: pieces are set up by hand, and only moves are read.")
        for label in node:
            # An empty move is a blocked colour's pass, which goes without saying.
            if label in _COLOURS and (text := _text(node, label)):
                yield _COLOURS[label], text


def _referee(board: Board, written: Iterable[tuple[int | None, str]], name: str) -> list[tuple[int, Move]]:
    """Each move with its colour, which only playing can tell, since blocked colours are skipped."""
    played: list[tuple[int, Move]] = []
    colours = len(board.territories)
    for number, (claimed, text) in enumerate(written, start=1):
        place = f"{name}, move {number} ({text[:40]!r})"
        first = played[-1][0] + 1 if played else 0
        order = [(first + step) % colours for step in range(colours)]
        colour = next((colour for colour in order if board.legal_moves(colour)), None)
        if colour is None:
            raise BlksgfError(f"{place}: the game is already over.")
        if claimed not in (None, colour):
            raise BlksgfError(f"{place}: it is {board.territories[colour].name}'s turn.")
        try:
            move = Move.parse(text)
            board = board.place(colour, move)
        except (MalformedMove, IllegalPlacement) as error:
            raise BlksgfError(f"{place}: {error}" + ("" if str(error)[-1] in ".?" else ".")) from None
        played.append((colour, move))
    return played
