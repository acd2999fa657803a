"""Tracing a leak to the few hidden cards that cause it, and to the line at which the rules part."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from feltwork.conformance.observing import Observer
from feltwork.conformance.sites import Site
from feltwork.conformance.twins import Twin
from feltwork.engine.faults import is_authors
from feltwork.engine.prompts import running
from feltwork.engine.turns import step
from feltwork.model.generators import Luck

_TRIES = 80
"""Each keeps about half of the suspects, and about one in four still shows the leak."""
_MOST_NAMED = 3


class Blame(NamedTuple):
    twin: Twin
    """It differs from the true turn in as few cards as could be found."""
    cards: str = ""
    """Which those are, in words. Empty if cards are not the cause."""
    fork: Site | None = None
    """The last line that both games ran before they took different ways."""


def blame(twin: Twin, is_alike: Callable[[Twin], bool]) -> Blame:
    """For a twin that `differs`. `is_alike` says whether another shows the same leak."""
    suspects, luck = _changed(twin), Luck()
    luck.seed(1)
    found: tuple[Twin, set[int], int] | None = None
    for seed in range(_TRIES if suspects else 0):
        loose = {number for number in suspects if luck.below(2) or len(suspects) < 4}
        other = _twin_of(twin, loose, seed).play()
        if other.differs and other.agreed == twin.agreed and (changed := _changed(other)) and is_alike(other):
            found, suspects = (other, loose, seed), changed
            if len(suspects) <= 2:
                break
    if found is None:
        return Blame(twin)
    least, loose, seed = found
    truth = Observer(twin.configuration, twin.truth.snapshot, twin.seat)
    script = twin.truth.script[: twin.truth.moments[twin.agreed].made]
    again = _twin_of(twin, loose, seed)
    paths = _lines(truth, lambda: truth.observe(script), twin.agreed), _lines(again, again.play, twin.agreed)
    return Blame(least, _in_words(suspects, truth, least), _fork(*paths))


def _twin_of(twin: Twin, loose: set[int], seed: int) -> Twin:
    luck = Luck()
    luck.seed(seed)
    return Twin(twin.truth, luck, twin.horizon, loose=loose)


def _changed(twin: Twin) -> list[int]:
    """By number, the true cards in whose stead the twin has another face."""
    ours, theirs = twin.truth.table.cards, twin.table.cards
    return [old for old, new in sorted(twin.stand_ins.items()) if ours[old]._face != theirs[new]._face]


def _in_words(numbers: list[int], truth: Observer, twin: Twin) -> str:
    """Cards in decks come last, since they have usually only changed places with the culprit."""
    cards = [truth.table.cards[number] for number in numbers if number < len(truth.table.cards)]
    cards.sort(key=lambda card: card._zone is not None and card._zone._audience == 0)
    parts = []
    with running(truth.table, None):
        for card in cards[:_MOST_NAMED]:
            zone, other = card._zone, twin.table.cards[twin.stand_ins[card._number]]
            place = "a card in no zone" if zone is None else f"{zone} #{zone.index(card) + 1}"
            parts.append(f"{place} is {card} in one and {other} in the other")
    more = len(cards) - _MOST_NAMED
    return "; ".join(parts + [f"{more} more differ"] * (more > 0))


def _lines(observer: Observer, play: Callable[[], object], moment: int) -> list[Site]:
    """The statements that the rules run on the way to a moment, from the one before."""
    lines: list[Site] = []

    def note(frame: FrameType, event: str, _: Any) -> Any:
        site = Site(frame.f_code.co_filename, frame.f_lineno)
        if event == "line" and len(observer.moments) == moment and lines[-1:] != [site]:
            lines.append(site)
        return note

    former = sys.gettrace()
    sys.settrace(lambda frame, _, __: note if _is_a_rule(frame) else None)
    try:
        play()
    finally:
        sys.settrace(former)
    return lines


def _is_a_rule(frame: FrameType) -> bool:
    """Tests and texts are left out: they are tried on hidden cards with no harm done."""
    if not is_authors(frame.f_code.co_filename):
        return False
    caller: FrameType | None = frame
    while caller is not None and caller.f_code is not step.__code__:
        name, module = caller.f_code.co_name, caller.f_globals.get("__name__", "")
        if name.startswith("<") or name == "__str__" or module.startswith("feltwork.engine."):
            return False
        caller = caller.f_back
    return caller is not None


def _fork(one: list[Site], other: list[Site]) -> Site | None:
    pairs = zip(one, other, strict=False)
    same = next((place for place, (ours, theirs) in enumerate(pairs) if ours != theirs), 0)
    return one[same - 1] if same else None
