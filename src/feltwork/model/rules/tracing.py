"""Telling people what the rules did: the trace, and the report of a chain that never ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from feltwork.model.entity import Entity
from feltwork.model.rules.hooks import AFTER, BEFORE, INSTEAD
from feltwork.model.rules.pushed import Rule
from feltwork.model.table import current

ACTING, CANCELLED = "acting", "cancelled"

_CAUSES = {BEFORE: "before", INSTEAD: "instead of", AFTER: "after"}


class Link(NamedTuple):
    """A rule that is resolving."""

    name: str
    source: Entity
    phase: str
    """Which responses are running, or else `ACTING` or `CANCELLED`."""


class EndlessChain(Exception):
    """Rules went on setting one another off."""

    def __init__(self, names: Sequence[str]) -> None:
        recent = list(names[len(names) // 2 :])
        periods = (size for size in range(1, len(recent) // 2) if recent[size:] == recent[:-size])
        period = next(periods, None)
        if period is None:
            chain = ", ".join(dict.fromkeys(recent))
        else:
            start = min(names.index(name) for name in recent[:period])
            start = recent.index(names[start])
            chain = " → ".join([*recent[start : start + period + 1], "…"])
        super().__init__(f"these rules set one another off without end: {chain}")


def fired(chain: list[Link], name: str, source: Entity, arguments: tuple[Any, ...]) -> None:
    is_entry = isinstance(source, Rule) and source.name == name
    text = name if is_entry else f"{name}({', '.join(map(str, arguments))})"
    if not is_entry and source is not getattr(current(), "game", None):
        text = f"{source}: {text}"
    causes = [f"{_CAUSES[chain[-1].phase]} {chain[-1].name}"] if chain and chain[-1].phase in _CAUSES else []
    if is_entry and isinstance(source, Rule):
        if source._pusher:
            causes.append(f"pushed by {source._pusher}")
        if "condition" in vars(source) or type(source).condition is not Rule.condition:
            causes.append("as its condition holds")
    current().host.traced("  " * len(chain) + ", ".join([text, *causes]))


def ended(depth: int, name: str, outcome: bool, otherwise: str) -> bool:
    """Note how a rule ended, unless it succeeded. Gives the outcome back."""
    host = current().host
    if host.tracing and not outcome:
        host.traced("  " * depth + f"{name} {otherwise}")
    return outcome
