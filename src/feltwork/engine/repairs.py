"""What failed tries at imagining a turn have shown about where its cards and secrets came from."""

from __future__ import annotations

from typing import NamedTuple

from feltwork.engine.matching import ANY_FACE, Matching
from feltwork.model.bits import mix
from feltwork.model.concealed import Concealed
from feltwork.model.generators import Luck

_HABIT = 16
"""After so many different worlds, a pin that they all needed is set from the start."""


class Pin(NamedTuple):
    """A face, and a place where cards are dealt."""

    arrangement: int
    """0 for the redeal at the start of the turn, then one for each shuffle in it; -1 is nowhere."""
    place: int
    face: int


_NOWHERE = Pin(-1, 0, ANY_FACE)


class Repairs:
    pins: list[Pin]
    """For each event, the face that must lie in a place."""
    bans: list[Pin]
    """Faces that must not."""
    heard: set[int]
    """Hashes of the hints and places that the bans come from."""
    nudges: list[Pin]
    """Swaps that are made first, and hold nothing in place."""
    wishes: dict[int, int]
    """By `decision`, the key that a secret move should have, because its card was later shown."""
    forbidden: set[int]
    """Hashes of the origin of a secret's value, and of a place in its domain that it cannot have."""
    luck: Luck
    usual: list[Pin]
    """For each event, the pin that every world so far has had. It spares a try for each card drawn."""
    worlds: int = 0

    def __init__(self) -> None:
        self.pins, self.bans, self.nudges, self.wishes, self.forbidden = [], [], [], {}, set()
        self.heard, self.luck = set(), Luck()
        self.usual = []

    def forget_worlds(self) -> None:
        """Be ready for another position."""
        self.worlds = 0
        self.usual.clear()
        self.clear()

    def note_world(self) -> None:
        """Learn that these repairs led to a world."""
        if not self.worlds:
            self.usual += self.pins
        self.worlds += 1
        for event, pin in enumerate(self.usual):
            if event >= len(self.pins) or self.pins[event] != pin:
                self.usual[event] = _NOWHERE

    def clear(self) -> None:
        for pins in (self.pins, self.bans, self.nudges):
            pins.clear()
        self.wishes.clear()
        self.forbidden.clear()
        self.heard.clear()
        if self.worlds >= _HABIT:
            for pin in self.usual:
                self.pins.append(pin)

    def pin(self, event: int, pin: Pin) -> bool:
        """Gives whether that is news."""
        while len(self.pins) <= event:
            self.pins.append(_NOWHERE)
        changed = self.pins[event] != pin
        self.pins[event] = pin
        return changed

    def ban(self, event: int, arrangement: int, place: int, faces: list[int]) -> None:
        heard = mix(event, mix(arrangement, place))
        if heard not in self.heard:
            self.heard.add(heard)
            for face in faces:
                self.bans.append(Pin(arrangement, place, face))

    def apply(self, arrangement: int, matching: Matching) -> int:
        """Bend a random arrangement to all that is known of it. Gives a place that it fails in, or -1."""
        size = len(matching.copy_at)
        for pin in self.nudges:
            if pin.arrangement == arrangement and pin.place < size:
                matching.swap_in(pin.place, pin.face, self.luck)
        places: list[int] = []
        for pin in self.pins:
            if pin.arrangement == arrangement and pin.place < size and matching.wanted[pin.place] == ANY_FACE:
                matching.wanted[pin.place] = pin.face
                places.append(pin.place)
        for pin in self.bans:
            if pin.arrangement == arrangement and pin.place < size:
                matching.ban(pin.place, pin.face)
                if not places or places[-1] != pin.place:
                    places.append(pin.place)
        for place in places:
            if not matching.mend(place, self.luck):
                return place
        return -1

    def forbid(self, origin: int, outcomes: list[int], true_outcome: int) -> None:
        for index, outcome in enumerate(outcomes):
            if outcome != true_outcome:
                self.forbidden.add(mix(origin, index))

    def settle(self, secret: Concealed, origin: int, possible: list[int]) -> bool:
        """Give a secret another of its possible values, if it cannot have its own. Gives whether one fits."""
        if self.forbidden and mix(origin, secret._index) in self.forbidden:
            allowed = [index for index in possible if mix(origin, index) not in self.forbidden]
            if not allowed:
                return False
            secret._index = allowed[self.luck.below(len(allowed))]
        return True
