"""Giving things fixed addresses, and laying each object's own parts beside it.

If a field never changes and every holder's part lies at the same distance, reading the field is only an
addition. A player's hand, and that hand's list, are then reached without waiting for memory.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from feltwork.native.ir import Instruction, Op, Pin
from feltwork.native.layout import Layout, words
from feltwork.native.tailoring.analysis import Analysis
from feltwork.native.tailoring.effects import LENGTHS
from feltwork.native.tailoring.facts import NULL, OUTSIDE, bits
from feltwork.native.tailoring.things import Home, Thing
from feltwork.native.types import List
from feltwork.native.world import Field

_MOST_HOLDERS = 64
"""Beyond this they are cards or the like, and no one of them is often read."""
_LEAST_ROOM, _MOST_ROOM = 4, 16
"""In items. Growing is dear, but each game also starts by copying all the room that there is."""


class Placer:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._things = analysis, analysis.things
        self._pins: dict[Thing, Pin] = {}
        self._things_of: dict[Pin, Thing] = {}
        self._reads: dict[Instruction, dict[Thing, Thing]] = {}
        """For each read of a field that may become an addition, each holder's part."""

    def is_fixed(self, lists: int) -> bool:
        """Whether these all keep the length, and so the buffer, with which they were frozen."""
        return not lists & OUTSIDE and not self._analysis.is_stored(LENGTHS, lists)

    def pin(self, thing: Thing) -> Pin:
        if thing not in self._pins:
            pin = self._pins[thing] = Pin(
                thing.value, thing.type, thing.home is Home.STATE, self._room(thing)
            )
            self._things_of[pin] = thing
        return self._pins[thing]

    def _room(self, thing: Thing) -> int | None:
        mask = self._things.mask_of(thing)
        if not isinstance(thing.type, List) or self.is_fixed(mask):
            return None
        room = _LEAST_ROOM
        if (kinds := words(thing.type.item)) == ("ptr",):
            (items,) = self._analysis.load(kinds, mask, self._things.items(mask, thing.type.item))
            room = min(items.bit_count(), _MOST_ROOM)
        return max(room, len(thing.value))

    def arrange(self, instructions: Iterable[Instruction]) -> list[Pin]:
        """What these instructions need pinned, in order: the root, and each other thing after its parts."""
        wanted = dict.fromkeys(self._things.among(self._things.root))
        parts: dict[Thing, dict[Field, Thing]] = defaultdict(dict)
        owned: set[Thing] = set()
        for each in instructions:
            if each.op is Op.KNOWN:
                wanted |= {self._things_of[word]: None for word in each.detail if isinstance(word, Pin)}
            elif each.op is Op.GET_FIELD and (found := self._parts_read_by(each)):
                self._reads[each] = found
                wanted |= dict.fromkeys([*found, *found.values()])
                for holder, part in found.items():
                    # Freezing meets an owner before its parts, so no thing can come to own itself.
                    if (
                        part not in owned
                        and part.address > holder.address
                        and holder is not next(iter(wanted))
                    ):
                        parts[holder][each.detail] = part
                        owned.add(part)

        def after_parts(thing: Thing) -> Iterator[Thing]:
            # The fields that most classes share come first in a layout, and here lie nearest.
            for field in sorted(parts[thing], key=self._things.layout.offsets.__getitem__, reverse=True):
                yield from after_parts(parts[thing][field])
            yield thing

        return [self.pin(each) for thing in wanted if thing not in owned for each in after_parts(thing)]

    def _parts_read_by(self, read: Instruction) -> dict[Thing, Thing] | None:
        things, field = self._things, read.detail
        assert read.result is not None
        (holders,) = self._analysis.facts_of(read.operands[0])
        if (
            words(read.result.type) != ("ptr",)
            or field in things.layout.flagged
            or holders & (NULL | OUTSIDE)
        ):
            return None
        if not 1 < holders.bit_count() <= _MOST_HOLDERS:
            return None
        found: dict[Thing, Thing] = {}
        for one in (1 << place for place in bits(holders)):
            holder, at_first = things.only(one), things.field(one, field, ("ptr",))
            part = things.only(self._analysis.load((field, ("ptr",)), one, at_first)[0])
            if holder is None or part is None or not holder.home is part.home is not Home.CONSTANTS:
                return None
            found[holder] = part
        return found if len(set(found.values())) == len(found) else None

    def shorten(self, layout: Layout) -> None:
        """Turn reads into additions, where the arrangement has come out evenly."""
        for read, found in self._reads.items():
            distances = {
                layout.pins[self.pin(part)] - layout.pins[self.pin(holder)] for holder, part in found.items()
            }
            if len(distances) == 1:
                read.op, read.detail = Op.BESIDE, distances.pop()
