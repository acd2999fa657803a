"""What differs between two versions before any game is played: rules, options and cards."""

from __future__ import annotations

import difflib
import enum
import inspect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.wrapping import own_rules
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.sheet import untyped_sheet
from feltwork.formats.sheets.varying import COPIES, varied_table
from feltwork.model.cards import Card
from feltwork.model.entity import declared_fields

_MOST_LINES = 3000
"""Beyond it, two files are only said to differ: matching their lines can take quadratic time."""

Cells = dict[str, tuple[str, str]]
"""A card's headings and values, by the heading's key."""


@dataclass(frozen=True)
class Difference:
    kind: Literal["rules", "option", "card", "cell"]
    subject: str
    old: str | None
    new: str | None
    """None where a version lacks the subject."""


def differences(old: Configuration, new: Configuration) -> list[Difference]:
    return [*_of_rules(old, new), *_of_options(old, new), *_of_cards(old, new)]


def _of_rules(old: Configuration, new: Configuration) -> Iterator[Difference]:
    if old.rules.__name__ != new.rules.__name__:
        yield Difference("rules", "class", old.rules.__name__, new.rules.__name__)
    (_, before), (name, after) = _source(old), _source(new)
    if before == after:
        return
    matcher = difflib.SequenceMatcher(None, before, after)
    if max(len(before), len(after)) > _MOST_LINES or matcher.quick_ratio() < 0.5:
        yield Difference("rules", "file", f"{len(before):,} lines", f"{len(after):,} lines, largely others")
        return
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        was, now = ("\n".join(filter(None, lines)) for lines in (before[start:end], after[new_start:new_end]))
        if tag != "equal" and was != now:
            yield Difference("rules", f"{name}:{new_start + 1}", was or None, now or None)


def _source(configuration: Configuration) -> tuple[str, list[str]]:
    try:
        path = Path(inspect.getfile(own_rules(configuration.rules)))
        return path.name, [line.rstrip() for line in path.read_text("utf-8", "replace").splitlines()]
    except (OSError, TypeError):
        return "", []


def _of_options(old: Configuration, new: Configuration) -> Iterator[Difference]:
    for name in {**old.options, **new.options}:
        was, now = (str(stored_option(e.options[name])) if name in e.options else None for e in (old, new))
        if was != now:
            yield Difference("option", name, was, now)


def _of_cards(old: Configuration, new: Configuration) -> Iterator[Difference]:
    read = _in_sheets if old.readings and new.readings else _on_table
    before, after = read(old), read(new)
    for card in {**before, **after}:
        name = card[0] if card[1] == 1 else f"{card[0]} ({card[1]})"
        if card not in before or card not in after:
            was, now = (_summary(each[card]) if card in each else None for each in (before, after))
            yield Difference("card", name, was, now)
            continue
        for key, (heading, _) in {**before[card], **after[card]}.items():
            was, now = (each[card].get(key, ("", ""))[1] or None for each in (before, after))
            if was != now:
                yield Difference("cell", f"{name}.{heading}", was, now)


def _summary(cells: Cells) -> str:
    return ", ".join(f"{heading} {value}" for heading, value in cells.values() if value)


def _in_sheets(configuration: Configuration) -> dict[tuple[str, int], Cells]:
    """By a card's name, and its number among those with that name."""
    cards, seen = {}, Counter[str]()
    for reading in {(each.path, each.tab): each for each in configuration.readings}.values():
        for design in untyped_sheet(varied_table(reading, configuration.variation)).designs:
            seen[design.name] += 1
            values = {COPIES: str(design.copies), **design.values}
            cards[design.name, seen[design.name]] = {heading_key(h): (h, text) for h, text in values.items()}
    return cards


def _on_table(configuration: Configuration) -> dict[tuple[str, int], Cells]:
    """For cards that are made in code, or read on import."""
    copies = Counter((str(card), _values(card)) for card in configuration.bare.cards)
    cards, seen = {}, Counter[str]()
    for (name, values), count in copies.items():
        seen[name] += 1
        cards[name, seen[name]] = {heading_key(h): (h, text) for h, text in ((COPIES, str(count)), *values)}
    return cards


def _values(card: Card) -> tuple[tuple[str, str], ...]:
    fields = (name for name in declared_fields(type(card)) if name != "name" and not name.startswith("_"))
    values = ((name, getattr(card, name, None)) for name in fields)
    simple = int | float | str | enum.Enum
    return tuple((name, str(stored_option(value))) for name, value in values if isinstance(value, simple))
