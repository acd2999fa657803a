"""Arithmetic that wraps round at 64 bits, for hashes and generators.

Ordinary `+` and `*` never wrap. These functions do, and give signed results, so every value
fits a compiled `int`. The native executor replaces each of the first four by one instruction.
"""

from __future__ import annotations

_MASK = 2**64 - 1
_SIGN = 2**63
_FIRST_FACTOR, _SECOND_FACTOR = -0x40A7B892E31B1A47, -0x6B2FB644ECCEEE15


def wrapping_add(left: int, right: int) -> int:
    """`left + right`, wrapped to a signed 64-bit integer."""
    return ((left + right + _SIGN) & _MASK) - _SIGN


def wrapping_multiply(left: int, right: int) -> int:
    """`left * right`, wrapped to a signed 64-bit integer."""
    return ((left * right + _SIGN) & _MASK) - _SIGN


def rotate_left(value: int, places: int) -> int:
    """The 64 bits of `value`, turned left by `places` modulo 64."""
    value, places = value & _MASK, places & 63
    return (((value << places | value >> (64 - places)) + _SIGN) & _MASK) - _SIGN


def shift_right(value: int, places: int) -> int:
    """The 64 bits of `value`, moved right by `places` modulo 64, with zeros coming in."""
    return ((((value & _MASK) >> (places & 63)) + _SIGN) & _MASK) - _SIGN


def scramble(value: int) -> int:
    """A one-to-one function in which each bit of `value` stirs every bit of the result (SplitMix64's)."""
    value = wrapping_multiply(value ^ shift_right(value, 30), _FIRST_FACTOR)
    value = wrapping_multiply(value ^ shift_right(value, 27), _SECOND_FACTOR)
    return value ^ shift_right(value, 31)


GOLDEN = -0x61C8864680B583EB
"""2**64 divided by the golden ratio: its multiples are spread evenly."""


def mix(digest: int, value: int) -> int:
    """Fold `value` into a running hash. Order matters."""
    # `mix_in_steps` without its eight calls, which the interpreter would pay for with every card's key.
    value = (digest * GOLDEN + value ^ GOLDEN) & _MASK
    value = (value ^ value >> 30) * _FIRST_FACTOR & _MASK
    value = (value ^ value >> 27) * _SECOND_FACTOR & _MASK
    return (value ^ value >> 31 ^ _SIGN) - _SIGN


def mix_in_steps(digest: int, value: int) -> int:
    """`mix`, as compiled code does it."""
    return scramble(wrapping_add(wrapping_multiply(digest, GOLDEN), value) ^ GOLDEN)
