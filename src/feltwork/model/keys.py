"""Keys: plain values as 64-bit numbers that sort as the values do, where they are small."""

from __future__ import annotations

import enum
import functools
import hashlib
from typing import Any

from feltwork.model.bits import mix, shift_right

PASS = -(2**63)
"""The key of passing, which sorts first."""

_PART = 2**12
_HASHED = 2**62


@functools.lru_cache(maxsize=4096)
def text_key(text: str) -> int:
    """Two letters for the order, then a hash. Compiled code finds the answer stored with each string."""
    if text == "pass":
        return PASS
    encoded = text.encode(errors="surrogatepass")
    return int.from_bytes(encoded[:2].ljust(2, b"\0") + hashlib.blake2s(encoded, digest_size=6).digest()) >> 1


def reason_key(reason: str) -> int:
    """Compiled code has its own, since it knows a text that is built during play only in outline."""
    return text_key(str(reason))


@functools.lru_cache(maxsize=4096, typed=True)
def member_key(member: enum.Enum) -> int:
    """Its place in its enumeration, unless it is an int or a string. Compiled code looks the answer up."""
    if isinstance(member, int | str):
        return text_key(member.value) if isinstance(member, str) else int(member)
    members = list(type(member))
    return members.index(member) if member in members else len(members) + int(member.value)


def extend(key: int, part: int) -> int:
    """The key of a sequence, given the key of all but its last part. The empty sequence's is 1."""
    if 0 <= part < _PART and 0 < key < _HASHED // _PART:
        return key * _PART + part
    return shift_right(mix(key, part), 2) | _HASHED


def value_key(value: Any) -> int:
    """The key of None, a number, a string, an enum's member, or a tuple or list of those."""
    if value is None:
        return PASS
    if isinstance(value, enum.Enum):
        return member_key(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, str):
        return text_key(value)
    if isinstance(value, float):
        # A whole one has the int's key, since compiled code may hold an int as a float.
        bounded = max(-(2.0**31), min(2.0**31, value))
        return int(value) if value.is_integer() and abs(value) < 2.0**53 else round(bounded * 2**30) ^ _HASHED
    if isinstance(value, tuple | list):
        key = 1
        for part in value:
            key = extend(key, value_key(part))
        return key
    raise TypeError(
        f"a {type(value).__name__} cannot be an option: offer numbers, strings, enums, entities, "
        "or tuples and frozen dataclasses of those"
    )
