"""What a seat can deduce of the cards that it does not see, in the words that views use."""

from __future__ import annotations

import functools
from collections import Counter
from typing import Any

from feltwork.engine.matching import Matching
from feltwork.model.cards import Card
from feltwork.model.memory import memory_of
from feltwork.model.table import Table
from feltwork.model.zones import Zone

_SHORT_LIST = 10
LONGEST_NOTE = 100
"""In names. Every card of a lot carries its note, so with longer ones a view would grow by the square."""


class Deductions:
    """It follows from the seat's memory alone."""

    def __init__(self, table: Table, eyes: int) -> None:
        self._unseen = unseen = [card for card in table.cards if not card._seen & eyes]
        self._lot_of: dict[int, int] = {}
        self._lots_in: dict[int, int] = {}
        """By the id of a zone, or of None."""
        self._shared = self._lots = 0
        """Masks of the lots that lie in more than one of those, and in any."""
        self._copies: list[tuple[int, int]] = []
        """Each one's face, and the lots where it lies in some deal that fits."""
        self._reaches: set[int] = set()
        self._notes: dict[int, dict[str, list[str]]] = {}
        self._names: dict[int, str] = {}
        if not unseen:
            return
        memory = memory_of(table, eyes)
        for card in unseen:
            lot = self._lot_of[card._number] = memory.lot_of[card._number]
            self._lots_in[id(card._zone)] = self._lots_in.get(id(card._zone), 0) | lot
        for within in self._lots_in.values():
            self._shared, self._lots = self._shared | self._lots & within, self._lots | within
        lots = tuple(sorted(self._lot_of.values()))
        narrowed = _narrowed(tuple(sorted([reach for _, reach in memory.copies])), lots)
        faces = sorted([card._face for card in unseen])
        self._copies = [
            (face, narrowed[reach]) for face, (_, reach) in zip(faces, sorted(memory.copies), strict=True)
        ]
        self._reaches = set(narrowed.values())
        self._notes = {lot: note for lot in set(lots) if (note := self._note(lot))}

    def of_card(self, card: Card) -> dict[str, list[str]]:
        """What an unseen card could be, or else the few that it cannot be. Nothing if it may be any."""
        note = self._notes and self._notes.get(self._lot_of.get(card._number, 0))
        return {key: list(names) for key, names in note.items()} if note else {}

    def of_zone(self, zone: Zone[Any]) -> dict[str, dict[str, int]]:
        """The unseen cards that a zone certainly holds, and at least how many of each."""
        own = self._lots_in.get(id(zone), 0) & ~self._shared
        elsewhere = self._lots & ~own
        if not own or all(reach & elsewhere for reach in self._reaches):
            return {}
        return {
            "holds": dict(Counter(self._named([face for face, lots in self._copies if not lots & elsewhere])))
        }

    def unseen_names(self) -> list[str]:
        """The names that a `cannot_be` is taken from, if any card has one."""
        needed = any("cannot_be" in note for note in self._notes.values())
        return sorted(set(self._named([face for face, _ in self._copies]))) if needed else []

    def _named(self, faces: list[int]) -> list[str]:
        self._names = self._names or {card._face: str(card) for card in self._unseen}
        return [self._names[face] for face in faces]

    def _note(self, lot: int) -> dict[str, list[str]]:
        if all(reach & lot for reach in self._reaches):
            # It may be any, which is worth a note only if they have all one name.
            first = self._unseen[0]
            if any(card._face != first._face and str(card) != str(first) for card in self._unseen):
                return {}
        possible = dict.fromkeys(self._named([face for face, lots in self._copies if lots & lot]))
        names = self._named([face for face, _ in self._copies])
        ruled_out = dict.fromkeys([name for name in names if name not in possible])
        if min(len(possible), len(ruled_out)) > LONGEST_NOTE:
            return {}
        if len(possible) == 1 or (ruled_out and len(possible) <= max(len(ruled_out), _SHORT_LIST)):
            return {"could_be": list(possible)}
        return {"cannot_be": list(ruled_out)} if ruled_out else {}


@functools.lru_cache(maxsize=1024)
def _narrowed(reaches: tuple[int, ...], lots: tuple[int, ...]) -> dict[int, int]:
    """Given each copy's reach and each place's lot, what is left of each reach once all must fit at once."""
    bits = {lot: 1 << number for number, lot in enumerate(dict.fromkeys(lots))}
    renumbered = {reach: sum(new for old, new in bits.items() if reach & old) for reach in set(reaches)}
    matching = Matching()
    for reach, lot in zip(reaches, lots, strict=True):
        matching.add(1, renumbered[reach], bits[lot])
    if not matching.mend_all():
        # Only a hint that was not about the card's face can have ruled out the truth.
        return dict.fromkeys(reaches, sum(bits))
    matching.prune()
    left = dict(zip(reaches, matching.reach, strict=True))
    return {reach: sum(old for old, new in bits.items() if kept & new) for reach, kept in left.items()}
