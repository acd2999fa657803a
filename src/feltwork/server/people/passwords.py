"""Passwords: what will do for one, and hashing them away from the event loop."""

from __future__ import annotations

import asyncio
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import argon2

from feltwork.server.people.identity import folded_name
from feltwork.server.refusals import Refusal

T = TypeVar("T")

SHORTEST, LONGEST = 8, 200

# Argon2id in 19 MiB, twice over, on one core: the other cores are serving moves.
_HASHER = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_NOBODYS = f"$argon2id$v=19$m={_HASHER.memory_cost},t={_HASHER.time_cost},p=1${'A' * 22}${'A' * 43}"
"""It fits no password, and takes as long to say so as a real one."""
_AT_ONCE, _MOST_WAITING = 2, 64


def check_password(password: str, name: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refusal("invalid", f"A password has {SHORTEST} to {LONGEST} characters.")
    plain = folded_name(password)
    if len(set(plain)) < 3 or plain in "01234567890" or plain in ("password", folded_name(name)):
        raise Refusal("invalid", "That password would be among anyone's first guesses. Choose another.")


def random_password() -> str:
    """79 bits, which can be read aloud."""
    groups = ("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4)) for _ in range(4))
    return "-".join(groups)


def hashed(password: str) -> str:
    return _HASHER.hash(_encoded(password))


class Passwords:
    def __init__(self) -> None:
        self._threads, self._waiting = ThreadPoolExecutor(_AT_ONCE, "feltwork hashing"), 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: hashed(password))

    async def fits(self, password: str, stored: str | None) -> bool:
        """It takes as long where there is no password, so the time does not tell which names exist."""

        def verify() -> bool:
            try:
                return _HASHER.verify(stored or _NOBODYS, _encoded(password))
            except argon2.exceptions.VerificationError:
                return False

        return await self._run(verify)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MOST_WAITING:
            raise Refusal("unavailable", "Too many people are logging in at once. Try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1


def _encoded(password: str) -> bytes:
    """Keyboards differ in how they write an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
