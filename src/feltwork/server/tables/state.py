"""A table, as an immutable value."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from feltwork.server.dealers.lines import Line, Move, Setup, Standing
from feltwork.server.refusals import Refusal
from feltwork.server.tables.clocks import Clocks

FORMAT_VERSION = 1
RECENT = 8
"""How many of its last moves a table holds, for a dealer that is a little behind."""

Status = Literal["open", "playing", "over", "aborted", "imported"]
UNFINISHED: tuple[Status, ...] = ("open", "playing")
OfferKind = Literal["undo", "draw", "rematch"]


class Seat(NamedTuple):
    user: int | None = None
    bot: str | None = None

    @property
    def is_free(self) -> bool:
        return self.user is None and self.bot is None


class Offer(NamedTuple):
    kind: OfferKind
    seat: int
    """Whose idea it is."""
    agreed: tuple[int, ...]


class Progress(BaseModel):
    """How far the moves have come. All of it is secret, since a failed try counts as a move."""

    model_config = ConfigDict(frozen=True)

    count: int = 0
    start: str
    """The digest of the position before the recent moves."""
    recent: tuple[Move, ...] = ()
    final: int = 0
    """So many moves can no longer be taken back."""
    latest: tuple[int, ...]
    """For each seat, the number of its last move, from 0; or -1."""
    made: tuple[int, ...]
    """For each seat, how many moves it has made, undone ones too."""
    undos: int = 0


class Table(BaseModel):
    model_config = ConfigDict(frozen=True)

    format_version: int = FORMAT_VERSION
    id: str
    version: int = 0
    """It rises with each change, secret ones too, so it never leaves the server."""
    setup: Setup
    status: Status = "open"
    owner: int | None
    private: bool = False
    rated: bool = False
    created_at: float
    finished_at: float | None = None
    seats: tuple[Seat, ...]
    sitters: tuple[tuple[int, int], ...] = ()
    """Each person who has left a seat since the game began, and that seat."""
    movers: tuple[int, ...] = ()
    """The seats that have been seen to move."""
    clocks: Clocks | None = None
    standing: Standing
    progress: Progress
    offer: Offer | None = None
    rematch: str | None = None
    problem: str | None = None
    """Why play has stopped, if the rules or a bot have failed. The next move clears it."""
    facts: dict[str, Any] = {}
    """What an imported record says beyond its moves."""

    def changed(self, **fields: Any) -> Table:
        return self.model_copy(update=fields)

    @property
    def is_finished(self) -> bool:
        """If so, it has no secrets any more."""
        return self.status not in UNFINISHED

    @property
    def line(self) -> Line:
        return Line(self.id, self.setup, self.progress.start, self.progress.recent, self.standing)

    @property
    def bots_to_play(self) -> list[int]:
        waiting = self.standing.to_play if self.status == "playing" else ()
        return [seat for seat in waiting if self.seats[seat].bot is not None]

    @property
    def people(self) -> set[int]:
        return {seat.user for seat in self.seats if seat.user is not None}

    def seats_of(self, user: int | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if user is not None and seat.user == user]

    def position_for(self, seat: int) -> str:
        """Names the position that a seat's move answers, by only what that seat knows."""
        return f"{self.progress.undos}.{self.standing.round}.{self.progress.made[seat]}"

    def may_see(self, user: int | None, seat: int) -> bool:
        """Nobody looks before the game begins, or they could try each seat for its cards."""
        return self.is_finished or (self.status == "playing" and seat in self.seats_of(user))

    def check_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise Refusal("missing", f"There is no seat {seat}: seats count from 0 to {len(self.seats) - 1}.")

    def check_holder(self, user: int, seat: int) -> None:
        self.check_seat(seat)
        if self.seats[seat].user != user:
            raise Refusal("forbidden", f"You do not hold seat {seat}.")

    def check_playing(self) -> None:
        if self.status != "playing":
            raise Refusal("conflict", "The game is over." if self.is_finished else "The game has not begun.")
