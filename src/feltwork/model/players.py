"""Players, and the order of their turns."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from feltwork.model.chance import Randomiser
from feltwork.model.entity import Entity
from feltwork.model.reflection import cold
from feltwork.model.table import current
from feltwork.model.zones import Zone


class Player(Entity):
    """One side in the rules. Subclass it to give each player a hand, tokens or anything else."""

    score: int = 0
    colour: str = ""
    """How boards show this player's pieces: a name such as "blue", or empty for any."""
    seat: int = -1
    """Who decides for this player. By default each has a seat of their own; set it to share one."""
    index: int = 0
    """The player's place among all the game's players, from 0. Set-up fills it in."""
    if TYPE_CHECKING:
        # A type checker lets a property replace a field only if that is of any type.
        team: Any
        faction: Any
    else:
        team: Hashable = None
        """Players with the same team, such as a number or a name, win together and pool their scores.

        For a secret team, make this a property that reads it from a card or a `Secret`.
        """
        faction: Hashable = None
        """What the player plays as: a name, an enum's member or an entity. Playtests compare factions.

        For a secret role, make this a property too.
        """
    eliminated: bool = False
    """Whether the player is out: turn orders pass them by, and they cannot win on score."""
    _zones: ClassVar[tuple[str, ...]] = ()
    """The fields that are declared as zones, and so as the player's own."""
    _team_is_secret: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._zones = tuple(
            field for field, make in cls._made if isinstance(make, type) and issubclass(make, Zone)
        )
        cls._team_is_secret = isinstance(cls.team, property)

    def _open_team(self) -> Any:
        """The team as far as everyone knows it. Only this may shape what happens outside the rules."""
        if self._team_is_secret:
            return None
        return self.team

    def _true_team(self) -> Any:
        if not self._team_is_secret:
            return self.team
        try:
            return self.team
        except IndexError:
            # A game can end before the card that tells is dealt, as by a resignation.
            return None

    def __setattr__(self, field: str, value: Any) -> None:
        """A zone changes owner with its field, so that swapping two hands swaps who sees them."""
        object.__setattr__(self, field, value)
        if isinstance(value, Zone) and field in self._zones and current().seats:
            value._hand_over(self)
        elif isinstance(value, Zone) and current().host.tracing and not current().seats:
            # At a prompt, no set-up will come to give it an owner.
            value.owner = value.owner or self


P = TypeVar("P", bound=Player)


class TurnOrder(Randomiser, Generic[P]):
    """Players round a table, and whose turn it is. Its length, indices and loops cover all of them."""

    members: tuple[P, ...]
    place: int = 0
    """The index in `members` of the current player."""
    direction: int = 1
    """1 while play goes in the order of `members`, and -1 while it is reversed."""
    skips: tuple[int, ...] = ()
    """The index of a player for each turn that they are to miss."""

    def __init__(self, players: Iterable[P], name: str = "", **fields: Any) -> None:
        super().__init__(name, **fields)
        self.members = tuple(players)
        if not self.members:
            raise ValueError("a turn order needs at least one player")

    def __len__(self) -> int:
        return len(self.members)

    def __getitem__(self, index: int) -> P:
        return self.members[index]

    def __iter__(self) -> Iterator[P]:
        yield from self.members

    @property
    def current(self) -> P:
        """The player whose turn it is. Assign to it to give someone the turn."""
        return self.members[self.place]

    @current.setter
    def current(self, player: P) -> None:
        self.place = self.index(player)
        self._announce()

    @property
    def next(self) -> P:
        """The player whom `advance` would give the turn."""
        return self.members[self._after_skips()[0] if self.skips else self._step(self.place, self.direction)]

    @property
    def previous(self) -> P:
        """The player before the current one."""
        return self.members[self._step(self.place, -self.direction)]

    @property
    def remaining(self) -> list[P]:
        """Those who have not been eliminated, in the order of `members`."""
        return [player for player in self.members if not player.eliminated]

    def index(self, player: P) -> int:
        """Where a player sits in this order, from 0."""
        if player.index < len(self.members) and self.members[player.index] is player:
            return player.index
        if player not in self.members:
            raise ValueError(f"{player} is not in this turn order")
        return self.members.index(player)

    def after(self, player: P) -> P:
        """The next remaining player from this one, the way that play goes."""
        return self.members[self._step(self.index(player), self.direction)]

    def before(self, player: P) -> P:
        """The next remaining player from this one, the other way."""
        return self.members[self._step(self.index(player), -self.direction)]

    def others(self, player: P) -> list[P]:
        """All other remaining players, in the order in which they follow this one."""
        place, size = self.index(player), len(self.members)
        others = (self.members[(place + step * self.direction) % size] for step in range(1, size))
        return [other for other in others if not other.eliminated]

    def advance(self) -> None:
        """Pass the turn on."""
        if self.skips:
            self.place, self.skips = self._after_skips()
        else:
            self.place = self._step(self.place, self.direction)
        self._announce()

    def reverse(self) -> None:
        """Make play go the other way round."""
        self.direction = -self.direction

    def skip(self, player: P | None = None) -> None:
        """Make a player, or by default the next one, miss a turn."""
        self.skips += (self.index(self.next if player is None else player),)

    def eliminate(self, player: P) -> None:
        """Put a player out. If it is their turn, it stays so until `advance`."""
        place = self.index(player)
        self.skips = tuple(skipped for skipped in self.skips if skipped != place)
        player.eliminated = True

    def reinstate(self, player: P | None = None) -> None:
        """Bring back an eliminated player, or by default all of them."""
        for member in self.members:
            if player is None or member is player:
                member.eliminated = False

    def start_at_random(self) -> P:
        """Give the turn to any remaining player, and return them."""
        remaining = self.remaining
        self.current = remaining[self._openly_below(len(remaining))]
        return self.current

    def _announce(self) -> None:
        if current().host.counting:
            current().host.handed(self.current)

    def _step(self, start: int, direction: int) -> int:
        place, size = start + direction, len(self.members)
        place = 0 if place == size else size - 1 if place < 0 else place
        return self._past_the_eliminated(start, direction) if self.members[place].eliminated else place

    @cold
    def _past_the_eliminated(self, start: int, direction: int) -> int:
        size = len(self.members)
        places = ((start + step * direction) % size for step in range(1, size))
        return next((place for place in places if not self.members[place].eliminated), start)

    @cold
    def _after_skips(self) -> tuple[int, tuple[int, ...]]:
        """Whose turn follows, and the skips that are left then."""
        skips = list(self.skips)
        place = self._step(self.place, self.direction)
        while place in skips:
            skips.remove(place)
            place = self._step(place, self.direction)
        return place, tuple(skips)
