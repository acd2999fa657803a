"""Helping with a misspelt name, in the errors of several games."""

import difflib
from collections.abc import Iterable


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence, led by a space, that offers the nearest known name; empty if none is near."""
    names = {name.casefold(): name for name in known}
    nearest = difflib.get_close_matches(wrong[:100].casefold(), names, n=1, cutoff=0.5)
    return "".join(f" Did you mean {names[name]!r}?" for name in nearest)
