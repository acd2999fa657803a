"""Refusing a file from a later Feltwork, which this one would misread or overwrite."""

from __future__ import annotations

import json

from feltwork.errors import FeltworkError


def too_new(name: str, version: int, known: int) -> str:
    return (
        f"{name} is in version {version} of the format, and this Feltwork reads {known}. "
        "Upgrade Feltwork to read it."
    )


def refuse_newer(name: str, content: bytes, known: int, error: type[FeltworkError] = FeltworkError) -> None:
    """Raise if it is a JSON object with a higher `version`. Any other fault is for its reader to find."""
    try:
        version = json.loads(content)["version"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return
    if type(version) is int and version > known:
        raise error(too_new(name, version, known))
