"""Players, and the order of their turns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, TypeVar

from feltwork.model.entity import Entity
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
    _zones: ClassVar[tuple[str, ...]] = ()
    """The fields that are declared as zones, and so as the player's own."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._zones = tuple(
            field for field, make in cls._made if isinstance(make, type) and issubclass(make, Zone)
        )

    def __setattr__(self, field: str, value: Any) -> None:
        """A zone changes owner with its field, so that swapping two hands swaps who sees them."""
        object.__setattr__(self, field, value)
        if isinstance(value, Zone) and field in self._zones and current().seats:
            value._hand_over(self)


P = TypeVar("P", bound=Player)


class TurnOrder(Entity, Generic[P]):
    """Players round a table, and whose turn it is."""

    members: tuple[P, ...]
    place: int = 0
    """The index in `members` of the current player."""

    def __init__(self, players: Iterable[P], name: str = "") -> None:
        super().__init__(name)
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
        self.place = self.members.index(player)

    @property
    def next(self) -> P:
        """The player whose turn follows."""
        return self.members[self._following(self.place)]

    def index(self, player: P) -> int:
        """Where a player sits in this order, from 0."""
        return self.members.index(player)

    def after(self, player: P) -> P:
        """The player on this one's left."""
        return self.members[self._following(self.members.index(player))]

    def others(self, player: P) -> list[P]:
        """Everyone else, starting on this player's left."""
        place = self.members.index(player)
        return [*self.members[place + 1 :], *self.members[:place]]

    def advance(self) -> None:
        """Pass the turn on."""
        self.place = self._following(self.place)

    def _following(self, place: int) -> int:
        return place + 1 if place + 1 < len(self.members) else 0
