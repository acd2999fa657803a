"""The engine's share of a game's state, and how entities find it."""

from __future__ import annotations

import secrets
from contextvars import ContextVar
from typing import TYPE_CHECKING

from feltwork.model.host import Host, Notebook
from feltwork.model.teams import Teams

if TYPE_CHECKING:
    from feltwork.model.cards import Card
    from feltwork.model.concealed import Concealed
    from feltwork.model.game import Game
    from feltwork.model.memory import Memory
    from feltwork.model.players import Player
    from feltwork.model.rules.stack import RuleStack

EVERYONE = -1
"""As a mask with a bit for each player: all of them, and spectators."""

SPECTATORS = 1 << 62
MOST_PLAYERS = 62


class Table:
    """The root of one game's state. Copying a table copies everything that play can change."""

    game: Game
    host: Host
    stack: RuleStack
    players: tuple[Player, ...] = ()
    seats: int = 0
    """Those of the rules. With `teams`, a match has a seat for each of their members instead."""
    teams: Teams | None = None
    up: int = 0
    """With teams, a mask of the members who make their teams' next moves."""
    up_before: int = 0
    """The same before the last round, which may yet turn out to be a failed try."""
    cards: list[Card]
    secrets: list[Concealed]
    memories: list[Memory]
    """What certain seats know. Only a `Remembering` host keeps them up."""
    prints: tuple[int, ...] = ()
    """What is printed on each design of card that was set up, in the order of their faces."""
    has_copies: bool = True
    """Whether two cards may share a face."""
    hides_boards: bool = False
    entities: int = 0
    cards_taken: int = 0

    key_low: int = 0
    key_high: int = 0
    epoch: int = 0
    """Rises with each new key, so that decks and dice drop what they drew from the old one. 0 in set-up."""

    begun: bool = False
    turns: int = 0
    rounds: int = 0
    moves: int = 0
    refusals: int = 0
    """How many of the rounds were failed tries, which only the player who made them knows of."""
    rounds_before_turn: int = 0
    departures: tuple[tuple[int, int], ...] = ()
    """Each seat that resigned or timed out, and the round in which it did."""
    departures_told: int = 0

    over: bool = False
    stalled: bool = False
    tied: bool = False
    winners: int = 0
    """A mask with a bit for each seat."""
    reason: str = ""
    ending: int = 0
    """The reason's key."""

    def __init__(self) -> None:
        self.host = Host()
        self.cards, self.secrets, self.memories = [], [], []

    def rekey(self, low: int, high: int) -> None:
        """Let all coming chance follow from this 128-bit key."""
        self.key_low, self.key_high = low, high
        self.epoch += 1

    @property
    def public_rounds(self) -> int:
        """The rounds that everyone knows of."""
        return self.rounds - self.refusals

    def may_hide_things(self) -> bool:
        """Whether it has anything that a seat could fail to know: a card, a secret or a hidden board."""
        return bool(self.cards) or bool(self.secrets) or self.hides_boards

    def departed(self) -> int:
        """A mask of the seats that have left by now."""
        mask = 0
        for seat, since in self.departures:
            if since <= self.rounds:
                mask |= 1 << seat
        return mask

    def eyes_of(self, seat: int) -> int:
        """A mask of the players whose cards this seat may see."""
        mask = 0
        for player in self.players:
            if player.seat == seat:
                mask |= 1 << player.index
        return mask

    @property
    def members(self) -> int:
        """How many seats people and bots can take."""
        return self.seats if self.teams is None else len(self.teams.seats)

    def seat_of(self, member: int) -> int:
        return member if self.teams is None else self.teams.seats[member]

    def member_for(self, player: Player) -> int:
        """Who makes this player's next decision."""
        return player.seat if self.teams is None else self.teams.member_up(self.up, player.seat)

    def members_in(self, seats: int) -> int:
        """A mask of the members of a mask of seats."""
        return seats if self.teams is None else self.teams.members_in(seats)


def _free_table() -> Table:
    table = Table()
    table.host = Notebook()
    table.rekey(secrets.randbits(63), secrets.randbits(63))
    return table


FREE_TABLE = _free_table()
"""Where entities lie when no game is running, as at a Python prompt."""

CURRENT: ContextVar[Table] = ContextVar("table", default=FREE_TABLE)


def current() -> Table:
    """The table that is being played on. Compiled code reads the root of its state instead."""
    return CURRENT.get()
