"""An action as a page asks for it, and the words in which the log tells of it."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import Field, JsonValue

from feltwork.model import Card
from feltwork.model.table import EVERYONE
from feltwork.studio.sandbox.arrangement import Offset, SandboxError, Strict
from feltwork.studio.sandbox.differences import listed
from feltwork.studio.sandbox.tabletop import Tabletop

_MOST = 100_000


class Action(Strict):
    do: Literal[
        "shuffle", "cut", "deal", "gather", "move", "flip", "tap", "roll", "add", "set", "put", "turn"
    ]
    ids: list[str] = Field([], max_length=_MOST)
    to: list[str] = Field([], max_length=1000)
    """The zones that are dealt to, or the one thing that others move onto. With none, the open table."""
    count: int | None = Field(None, ge=-(10**15), le=10**15)
    end: Literal["top", "bottom", "random"] = "top"
    face_down: bool = False
    offsets: dict[str, Offset] = Field({}, max_length=_MOST)
    """For each id, where it or its cards come to lie, from the middle of what they move onto."""
    point: str = ""
    value: JsonValue = None


def those(top: Tabletop, labels: list[str], kind: Any, what: str) -> dict[str, Any]:
    found = {label: entity for label in labels if isinstance(entity := top.get(label), kind)}
    if not found:
        raise SandboxError(f"Pick {what} first.")
    return found


def cards_in_words(count: int) -> str:
    return "a card" if count == 1 else f"{count:,} cards"


def names_of(top: Tabletop, labels: Any) -> str:
    """The log names no card that is a secret from anyone."""
    own = [(label, top.entities.get(label)) for label in labels]
    shown = [top.name(label) for label, each in own if not isinstance(each, Card) or each._seen == EVERYONE]
    return listed([cards_in_words(len(own) - len(shown))] * (len(shown) < len(own)) + shown)
