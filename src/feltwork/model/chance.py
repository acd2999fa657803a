"""Chance in the state: a stream for each deck or die."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast, overload

from feltwork.model.bits import shift_right, wrapping_multiply
from feltwork.model.entity import Entity
from feltwork.model.generators import WIDEST_DRAW, is_biased, threefry
from feltwork.model.reflection import apart, cold, unchecked
from feltwork.model.table import EVERYONE, current

T = TypeVar("T")

MOST_SIDES = 1_000_000
_WIDEST_SHORT_DRAW = 1024
"""Up to this many outcomes, 16 bits seldom have to be drawn again."""


class Randomiser(Entity):
    """An entity with a stream of chance of its own.

    The stream follows from the game's seed and from where set-up put the entity. Two versions
    of a game therefore deal alike from one seed, even if one rolls its dice more often.
    """

    _stream: int = 0
    _epoch: int = -1
    _drawn: int = 0
    _low: int = 0
    _high: int = 0

    def _start_afresh(self) -> None:
        self._stream, self._epoch = 0, -1

    def _forget_ahead(self) -> None:
        """Drop the bits that were drawn in advance. Under the same key they come again."""
        self._low = self._high = 0

    def _heed_the_key(self) -> None:
        table = current()
        if self._epoch != table.epoch:
            if table.epoch == 0:
                raise RuntimeError(
                    "setup() runs once for all games, so it cannot use chance: do so in begin()"
                )
            self._epoch, self._drawn = table.epoch, 0
            if table.host.counting:
                table.host.chanced()

    @unchecked
    def _secretly_shuffle(self, items: list[Any]) -> None:
        """Fisher and Yates's, with the draws of `_secretly_below`. Most are made with no field touched."""
        last = len(items) - 1
        while last > 0:
            self._heed_the_key()
            while self._drawn & 7 == 0 and 0 < last < _WIDEST_SHORT_DRAW:
                self._encrypt()
                bits, later, used = self._low, self._high, 0
                while used < 8 and used < last:
                    product = (bits & 0xFFFF) * (last - used + 1)
                    if product & 0xFFFF <= last - used:
                        break
                    _swap(items, last - used, product >> 16)
                    bits, later, used = (
                        shift_right(bits, 16) | wrapping_multiply(later, 1 << 48),
                        shift_right(later, 16),
                        used + 1,
                    )
                self._drawn, last = self._drawn + used, last - used
                if used < 8:
                    break
            if last > 0:
                _swap(items, last, self._carefully_below(last + 1))
                last -= 1

    @cold
    def _carefully_below(self, count: int) -> int:
        return self._secretly_below(count)

    @unchecked
    def _secretly_below(self, count: int) -> int:
        self._heed_the_key()
        if not 0 < count <= _WIDEST_SHORT_DRAW:
            return self._widely_below(count)
        product = self._sixteen_bits() * count
        return product >> 16 if product & 0xFFFF >= count else self._reconsider(product, count)

    @cold
    def _reconsider(self, product: int, count: int) -> int:
        while is_biased(product, count, 16):
            product = self._sixteen_bits() * count
        return product >> 16

    @cold
    def _widely_below(self, count: int) -> int:
        if not 0 < count <= WIDEST_DRAW:
            raise ValueError(f"cannot draw one of {count} outcomes")
        while True:
            product = (self._sixteen_bits() << 16 | self._sixteen_bits()) * count
            if not is_biased(product, count, 32):
                return product >> 32

    @unchecked
    def _sixteen_bits(self) -> int:
        """One block of the cipher holds eight of these."""
        eighth = self._drawn & 7
        if eighth == 0 or self._low == 0:
            self._encrypt()
        self._drawn += 1
        return shift_right(self._low if eighth < 4 else self._high, 16 * (eighth & 3)) & 0xFFFF

    @apart
    def _encrypt(self) -> None:
        table = current()
        self._low, self._high = threefry(
            table.key_low, table.key_high, self._stream or -self._serial, self._drawn & ~7
        )

    def _openly_below(self, count: int) -> int:
        outcome = self._secretly_below(count)
        host = current().host
        return host.rolled(outcome) % count if host.listening else outcome

    def _openly_shuffle(self, items: list[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            _swap(items, last, self._openly_below(last + 1))


@unchecked
def _swap(items: list[Any], one: int, other: int) -> None:
    items[one], items[other] = items[other], items[one]


class Die(Randomiser, Generic[T]):
    """A die that everyone can see: `Die(6)`, or `Die(["hit", "hit", "miss"])`."""

    sides: tuple[T, ...]
    value: T
    """The side that is up."""
    _constant: ClassVar[tuple[str, ...]] = ("sides", "value")

    @overload
    def __init__(self: Die[int], sides: int = 6, name: str = "", **fields: Any) -> None: ...
    @overload
    def __init__(self, sides: Sequence[T], name: str = "", **fields: Any) -> None: ...
    def __init__(self, sides: Any = 6, name: str = "", **fields: Any) -> None:
        super().__init__(name, **fields)
        if isinstance(sides, int):
            _check_sides(sides)
            self.sides = cast(Any, tuple(range(1, sides + 1)))
        else:
            if isinstance(sides, range):
                _check_sides(len(sides))
            self.sides = tuple(sides)
            _check_sides(len(self.sides))
        if not self.sides:
            raise ValueError("a die needs at least one side")
        self.value = self.sides[0]

    def roll(self) -> T:
        """Roll the die, and return the side that comes up."""
        self.value = self.sides[self._openly_below(len(self.sides))]
        host = current().host
        if host.listening:
            host.told(EVERYONE, f"{self} shows {self.value}")
        return self.value

    def turn_to(self, side: T) -> None:
        """Turn a side up, without rolling."""
        if side not in self.sides:
            raise ValueError(f"{self} has no side {side!r}: its sides are {self.sides}")
        self.value = side


def _check_sides(count: int) -> None:
    if count > MOST_SIDES:
        raise ValueError(f"a die has at most {MOST_SIDES:,} sides, not {count:,}: use at_random(range(...))")
