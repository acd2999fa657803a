"""What a game writes to have a kind of file of its own: a `RecordFormat`, which reads a `Transcript`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from feltwork.errors import FeltworkError

if TYPE_CHECKING:
    from feltwork.engine.match import Match
    from feltwork.model.game import Game


class RecordError(FeltworkError):
    """A record cannot be read, replayed or written."""


class WrittenMove(NamedTuple):
    text: str
    seat: int | None
    label: str


@dataclass
class Transcript:
    """One line of play as a file tells it. Its moves are checked later, as they are replayed."""

    rules: type[Game] | str | None = None
    """A class or a built-in game's name, if the file asks for other rules than the format's own `game`."""
    options: dict[str, Any] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    """What else the file says, as JSON-ready data: `players` (a name for each seat), `result` and so on."""
    games: int = 1
    """How many games the file holds."""
    variations: int = 1
    """How many lines of play this game has, the main one included."""
    moves: list[WrittenMove] = field(default_factory=list, init=False)
    assumptions: list[str] = field(default_factory=list, init=False)
    """A sentence for each guess that was needed where the file is unclear, to follow the file's name."""

    def add(self, text: str, seat: int | None = None, label: str = "") -> None:
        """Append a move. Without a seat, it is for the one that is then to play.

        The label is how an error names the move, such as "move 12... Nf3" or "line 7".
        """
        label = label or f"move {len(self.moves) + 1} ({text[:80]!r})"
        self.moves.append(WrittenMove(text, seat, label))


class RecordFormat:
    """Subclass this beside a game, and write `read`, `write` or both. Importing the subclass is enough.

    Either may raise `RecordError`, which is reported after the file's name.
    """

    suffix: ClassVar[str]
    """In lower case, with its dot."""
    game: ClassVar[type[Game]]
    """The format serves this game, and all that derive from it."""
    facts: Mapping[str, Any] = {}
    """For `write` to add where it has a place: perhaps `players`, and a `date` such as 2031-12-24."""

    def read(self, data: bytes, number: int, variation: int) -> Transcript:
        """One variation of one game in a file. Both count from 1, and variation 1 is the main line.

        If there is no such game or variation, give any: the transcript's counts lead to the error.
        """
        raise RecordError(f"{self.suffix} files are written, but not read.")

    def write(self, match: Match) -> str:
        """A match, whole or begun, as the text of a file, which is stored in UTF-8."""
        raise RecordError(f"{self.suffix} files are read, but not written.")

    def check(self, rules: type[Game], options: Mapping[str, Any]) -> None:
        """Raise if no game with these rules and options can be written. It is asked before play begins."""

    def moves_kept(self, match: Match) -> int:
        """How many of a match's moves `write` accounts for."""
        return len(match.moves)
