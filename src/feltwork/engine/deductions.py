"""What a seat can deduce of the cards that it does not see, in the words that views use."""

from __future__ import annotations

from collections import Counter
from typing import Any

from feltwork.engine.redealing import Redealer
from feltwork.model.cards import Card
from feltwork.model.table import Table
from feltwork.model.zones import Zone

_SHORT_LIST = 10


class Deductions:
    """It follows from the seat's memory alone."""

    def __init__(self, table: Table, eyes: int) -> None:
        redealer = Redealer()
        redealer.survey(table, eyes)
        matching, self._slots = redealer.matching, redealer.slots
        names = {card._face: str(card) for card in table.cards if not card._seen & eyes}
        copies = sorted(zip(matching.faces, matching.reach, strict=True))
        self._copies = [(names[face], lots) for face, lots in copies]
        self._lot_of = {slot.occupant: slot.lot for slot in self._slots}
        self._notes = {lot: self._note(lot) for lot in set(matching.lots)}

    def of_card(self, card: Card) -> dict[str, list[str]]:
        """What an unseen card could be, or else the few that it cannot be. Nothing if it may be any."""
        note = self._notes.get(self._lot_of.get(card._number, 0), {})
        return {key: list(names) for key, names in note.items()}

    def of_zone(self, zone: Zone[Any]) -> dict[str, dict[str, int]]:
        """The unseen cards that a zone certainly holds, and at least how many of each."""
        elsewhere = 0
        for slot in self._slots:
            elsewhere |= slot.lot if slot.zone != zone._serial else 0
        held = Counter(name for name, lots in self._copies if not lots & elsewhere)
        return {"holds": dict(held)} if held else {}

    def unseen_names(self) -> list[str]:
        """The names that a `cannot_be` is taken from, if any card has one."""
        needed = any("cannot_be" in note for note in self._notes.values())
        return sorted({name for name, _ in self._copies}) if needed else []

    def _note(self, lot: int) -> dict[str, list[str]]:
        possible = dict.fromkeys(name for name, lots in self._copies if lots & lot)
        ruled_out = dict.fromkeys(name for name, _ in self._copies if name not in possible)
        if len(possible) == 1 or (ruled_out and len(possible) <= max(len(ruled_out), _SHORT_LIST)):
            return {"could_be": list(possible)}
        return {"cannot_be": list(ruled_out)} if ruled_out else {}
