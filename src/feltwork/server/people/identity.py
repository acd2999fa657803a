"""Who is asking."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

USER = "user"
"""The topic of news that a person's name, rights or credentials have changed. Its key is their id."""


class User(NamedTuple):
    id: int
    name: str
    is_guest: bool
    is_admin: bool


def folded_name(name: str) -> str:
    """Two names are one if these are equal."""
    return unicodedata.normalize("NFKC", name).casefold()
