"""From a folder's name, which may be anything, to names that Python accepts."""

from __future__ import annotations

import builtins
import itertools
import re
import unicodedata
from collections.abc import Callable, Collection

_LONGEST = 32


def words_in(name: str) -> list[str]:
    """The runs of characters that an identifier can hold, each with a capital.

    >>> words_in("3d go_for-TWO!")
    ['3d', 'Go', 'For', 'TWO']
    """
    letters = [each if f"a{each}".isidentifier() else " " for each in unicodedata.normalize("NFKC", name)]
    return [word[0].upper() + word[1:] for word in "".join(letters).replace("_", " ").split()]


def class_name_for(name: str, taken: Collection[str]) -> str:
    """A class's name that starts with a capital, and hides neither a builtin nor one of `taken`.

    >>> [class_name_for(name, ["Go"]) for name in ("hex go", "go", "3d", "none", "?")]
    ['HexGo', 'MyGo', 'Game3d', 'MyNone', 'MyGame']
    """
    text = unicodedata.normalize("NFKC", "".join(words_in(name))[:_LONGEST]) or "MyGame"
    text = text if text[0].isupper() else f"Game{text}"
    # A lone I or O reads as a digit.
    while text in taken or text in ("I", "O") or hasattr(builtins, text):
        text = f"My{text}"
    return text


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=\w)(?=[A-Z][a-z])", "_", class_name).lower()


def unused(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name, or else the first of name_2, name_3 and so on that is free."""
    numbered = (f"{name}_{number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if not is_taken(each))
