"""The two generators of random numbers: a keyed one for the game, a quick one for bots."""

from __future__ import annotations

from feltwork.model.bits import GOLDEN, rotate_left, scramble, shift_right, wrapping_add, wrapping_multiply
from feltwork.model.reflection import cold

WIDEST_DRAW = 2**31
"""The most outcomes that one draw can have."""

_PARITY = 0x1BD11BDAA9FC1A22
_MULTIPLIER = wrapping_add(0xD1342543DE82EF95, 0)
"""Chosen by its spectral test (Steele and Vigna, 2022)."""


def threefry(key_low: int, key_high: int, first: int, second: int) -> tuple[int, int]:
    """Encrypt a 128-bit counter with Threefry-2x64-20 (Salmon and others, SC 2011).

    Without the key, past outputs say nothing of coming ones.
    """
    one, two, three = key_low, key_high, key_low ^ key_high ^ _PARITY
    first, second = wrapping_add(first, one), wrapping_add(second, two)
    for group in range(1, 6):
        for places in (16, 42, 12, 31) if group % 2 else (16, 32, 24, 21):
            first = wrapping_add(first, second)
            second = rotate_left(second, places) ^ first
        one, two, three = two, three, one
        first, second = wrapping_add(first, one), wrapping_add(wrapping_add(second, two), group)
    return first, second


def is_biased(product: int, count: int, width: int) -> bool:
    """Whether `width` random bits, times `count`, must be drawn again (Lemire's method).

    If not, the product's higher bits are uniform. There is no need to ask unless its lower are below `count`.
    """
    return product & (1 << width) - 1 < (1 << width) % count


class Luck:
    """A linear congruential generator. It lives outside the state, so a bot's whims never disturb the dice.

    Its low bits are poor, so a draw takes the top ones, and a whole word is scrambled.
    Stored playthroughs, and the deals of stored scenarios, follow from its numbers: they can never change.
    """

    _state: int = scramble(GOLDEN)

    def seed(self, seed: int) -> None:
        self._state = scramble(wrapping_add(seed, GOLDEN))

    def _step(self) -> int:
        """It gives the state that it leaves, since rules are waiting to branch on that."""
        state = self._state
        self._state = wrapping_add(wrapping_multiply(state, _MULTIPLIER), 1)
        return state

    def word(self) -> int:
        """64 random bits."""
        return scramble(self._step())

    def below(self, count: int) -> int:
        """A uniform number from 0 to `count - 1`."""
        product = shift_right(self._step(), 32) * count
        return product >> 32 if product & 0xFFFF_FFFF >= count else self._reconsider(product, count)

    @cold
    def _reconsider(self, product: int, count: int) -> int:
        while is_biased(product, count, 32):
            product = shift_right(self._step(), 32) * count
        return product >> 32
