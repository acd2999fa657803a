"""Secrets that are not cards: a die under a cup, a sealed bid, a hidden square."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from feltwork.model.chance import Randomiser
from feltwork.model.generators import Luck
from feltwork.model.keys import value_key
from feltwork.model.table import EVERYONE, current

if TYPE_CHECKING:
    from feltwork.model.players import Player

T = TypeVar("T")

LARGEST_DOMAIN = 10_000


class Concealed(Randomiser):
    """All that the engine needs of a `Secret`, whatever the type of its values."""

    owner: Player | None = None
    """Who sees each new value. Set-up gives a secret to the player whose field it is in."""

    _index: int = 0
    """The value's place in the domain."""
    _size: int = 1
    _seen: int = EVERYONE
    _ruled_out: tuple[int, ...] = ()
    """If there has been a hint: for each place in the domain, the players who know that it is not that."""
    _number: int = -1
    """Its index in its table's list."""

    def _register(self) -> None:
        """Make a secret that was created during play known to the table."""
        table = current()
        if table.seats:
            self._number = len(table.secrets)
            table.secrets.append(self)

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self._register()

    def _possible(self, eyes: int) -> list[int]:
        """The places in the domain that these players cannot rule out."""
        if self._seen & eyes:
            return [self._index]
        ruled_out = self._ruled_out
        return [index for index in range(self._size) if not ruled_out or not ruled_out[index] & eyes]

    def _guess(self, eyes: int, luck: Luck) -> None:
        """Take any value that these players cannot rule out."""
        if self._seen & eyes:
            return
        if self._ruled_out:
            possible = self._possible(eyes)
            self._index = possible[luck.below(len(possible))]
        else:
            self._index = luck.below(self._size)

    def _hide(self, index: int) -> None:
        self._index, self._seen, self._ruled_out = index, 0, ()
        host = current().host
        if host.listening:
            host.concealed(self)
        if self.owner is not None:
            self._disclose(1 << self.owner.index)

    def _disclose(self, audience: int) -> None:
        news = audience & ~self._seen
        self._seen |= audience
        host = current().host
        if host.listening and news:
            host.learnt(news, self, list(range(self._size)))

    def _narrow(self, audience: int, outcomes: list[int]) -> None:
        before = self._ruled_out or (0,) * self._size
        self._ruled_out = tuple(
            known if outcome == outcomes[self._index] else known | audience
            for known, outcome in zip(before, outcomes, strict=True)
        )
        current().host.learnt(audience, self, outcomes)


class Secret(Concealed, Generic[T]):
    """One of a known range of values, seen only by its owner, or by nobody if it has none.

    >>> die = Secret(range(1, 7))
    >>> die.roll() in die.domain
    True
    """

    domain: tuple[T, ...]
    """Every value that it can have. It starts as the first."""

    def __init__(self, domain: Iterable[T], name: str = "", **fields: Any) -> None:
        super().__init__(name, **fields)
        if isinstance(domain, range) and len(domain) > LARGEST_DOMAIN:
            raise ValueError(f"a secret has at most {LARGEST_DOMAIN} possible values")
        self.domain = tuple(domain)
        self._size = len(self.domain)
        if not 0 < self._size <= LARGEST_DOMAIN:
            raise ValueError(f"a secret has from 1 to {LARGEST_DOMAIN} possible values, not {self._size}")
        self._register()

    @property
    def value(self) -> T:
        """Rules may read and assign it. Others learn that it was assigned, but not what."""
        return self.domain[self._index]

    @value.setter
    def value(self, value: T) -> None:
        if value not in self.domain:
            raise ValueError(f"{value} is not among the possible values of {self}")
        self._hide(self.domain.index(value))

    def roll(self) -> T:
        """Give it a value by chance, as a die under a cup, and return that."""
        self._hide(self._secretly_below(self._size))
        return self.value

    def _hint(self, audience: int, feature: Callable[[T], Any]) -> None:
        if current().host.listening:
            self._narrow(audience, [value_key(feature(value)) for value in self.domain])
