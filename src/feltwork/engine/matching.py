"""Random ways to put copies of faces into places, when not every copy may lie in every place."""

from __future__ import annotations

from feltwork.model.bits import mix
from feltwork.model.generators import Luck

ANY_FACE = 0

_WALKS = 4
"""For each lot that shares copies with another. A walk moves about half of the copies within its reach."""
_LONGEST_WALK = 40
"""In steps for each place. A longer one is undone."""
_BLIND_DEALS = 12
"""Together they cost less than the walks that one of them can spare."""


class Matching:
    """One copy in each place. The places of a lot lie side by side, and lots are bits in rising order.

    It belongs to a host, so it keeps only numbers and never makes new lists.
    """

    faces: list[int]
    """By copy."""
    reach: list[int]
    """By copy, a mask of the lots in which it may lie."""
    lots: list[int]
    """By place."""
    copy_at: list[int]
    """By place."""
    wanted: list[int]
    """By place, the face that must lie there, or `ANY_FACE`."""
    bans: set[int]
    """Hashes of a place and a face that may not lie there. A place with any has one for `ANY_FACE` too."""
    starts: list[int]
    """The first place of each lot, and then the number of places."""
    spans: list[int]
    """By copy, how many places are within its reach."""
    tangled: int = 0
    """A mask of the lots that share copies with others."""
    widest: int = 0
    """The number of the tangled lot that has the most places."""
    suitors: list[int]
    """The copies that may lie in each tangled lot, one lot after another."""
    suitors_from: list[int]
    """Where each lot's suitors start, and then their number."""
    dealt_to: list[int]
    """By copy, its place in a blind deal, or -1."""

    def __init__(self) -> None:
        self.faces, self.reach, self.lots, self.copy_at, self.wanted = [], [], [], [], []
        self.bans, self.starts, self.spans = set(), [], []
        self.suitors, self.suitors_from, self.dealt_to = [], [], []

    def clear(self) -> None:
        for numbers in (self.faces, self.reach, self.lots, self.copy_at, self.wanted):
            numbers.clear()
        self.bans.clear()

    def add(self, face: int, reach: int, lot: int) -> None:
        """Add a copy and a place. The copy lies there for now, whether it may or not."""
        self.copy_at.append(len(self.faces))
        self.faces.append(face)
        self.reach.append(reach)
        self.lots.append(lot)
        self.wanted.append(ANY_FACE)

    def ban(self, place: int, face: int) -> None:
        self.bans.add(mix(place, face))
        self.bans.add(mix(place, ANY_FACE))

    def lift_conditions(self) -> None:
        """Forget the wanted and the banned faces."""
        for place in range(len(self.wanted)):
            self.wanted[place] = ANY_FACE
        self.bans.clear()

    def fits(self, copy: int, place: int) -> bool:
        face = self.faces[copy]
        if not self.reach[copy] & self.lots[place] or self.wanted[place] not in (ANY_FACE, face):
            return False
        return not self.bans or mix(place, face) not in self.bans

    def mend_all(self) -> bool:
        """Bring a copy that fits into every place, if that can be done."""
        copy_at, luck, other = self.copy_at, Luck(), 0
        for place in range(len(copy_at)):
            # One exchange mostly does, and the search for the next goes on from where it was found.
            for _ in range(0 if self.fits(copy_at[place], place) else len(copy_at)):
                other = (other or len(copy_at)) - 1
                there = copy_at[other]
                if self.fits(there, place) and (
                    self.fits(copy_at[place], other) or not self.fits(there, other)
                ):
                    copy_at[place], copy_at[other] = there, copy_at[place]
                    break
            if not self.mend(place, luck):
                return False
        return True

    def mend(self, place: int, luck: Luck) -> bool:
        """Bring a copy that fits into a place by the fewest moves, spoiling no other place, if one can."""
        copy_at, loose = self.copy_at, self.copy_at[place]
        if self.fits(loose, place):
            return True
        holes, fills, searched = [place], [-1] * len(copy_at), 0
        fills[place] = place
        for hole in holes:
            if self.lots[hole] & searched:
                continue
            if self.wanted[hole] == ANY_FACE and mix(hole, ANY_FACE) not in self.bans:
                # Whatever fits another place in its lot fits this one.
                searched |= self.lots[hole]
            last, found = -1, 0
            for other, copy in enumerate(copy_at):
                if fills[other] < 0 and self.fits(copy, hole):
                    fills[other] = hole
                    holes.append(other)
                    if self.fits(loose, other) or not self.fits(copy, other):
                        found += 1
                        last = other if luck.below(found) == 0 else last
            if found:
                while last != place:
                    copy_at[last], loose = loose, copy_at[last]
                    last = fills[last]
                copy_at[place] = loose
                return True
        return False

    def swap_in(self, place: int, face: int, luck: Luck) -> None:
        """Exchange a place's copy for any that has this face, if the two may change places."""
        there, chosen, found = self.copy_at[place], place, 0
        for other, copy in enumerate(self.copy_at):
            if face in (ANY_FACE, self.faces[copy]) and self.fits(copy, place) and self.fits(there, other):
                found += 1
                chosen = other if luck.below(found) == 0 else chosen
        self.copy_at[place], self.copy_at[chosen] = self.copy_at[chosen], there

    def prune(self) -> None:
        """Given that all fit, cut each copy's reach to the lots where it lies in some matching."""
        self.starts[:] = [
            place for place, lot in enumerate(self.lots) if not place or lot != self.lots[place - 1]
        ]
        self.starts.append(len(self.lots))
        # A copy can move to another lot just if a chain of such moves leads back from there.
        leads_to = [0] * (len(self.starts) - 1)
        for place, copy in enumerate(self.copy_at):
            leads_to[_number(self.lots[place])] |= self.reach[copy]
        for via in range(len(leads_to)):
            for lot, targets in enumerate(leads_to):
                if targets >> via & 1:
                    leads_to[lot] |= leads_to[via]
        self.spans[:] = [0] * len(self.lots)
        self.tangled = 0
        for place, copy in enumerate(self.copy_at):
            for lot, targets in enumerate(leads_to):
                if not targets & self.lots[place]:
                    self.reach[copy] &= ~(1 << lot)
                elif self.reach[copy] >> lot & 1:
                    self.spans[copy] += self.starts[lot + 1] - self.starts[lot]
            if self.reach[copy] != self.lots[place]:
                self.tangled |= self.reach[copy]
        self._list_suitors()

    def _list_suitors(self) -> None:
        self.suitors.clear()
        self.suitors_from[:] = [0]
        most = 0
        for lot in range(len(self.starts) - 1):
            if self.tangled >> lot & 1:
                self.suitors += [copy for copy, reach in enumerate(self.reach) if reach >> lot & 1]
                if (size := self.starts[lot + 1] - self.starts[lot]) > most:
                    self.widest, most = lot, size
            self.suitors_from.append(len(self.suitors))
        self.dealt_to[:] = [-1] * len(self.lots)

    def stir(self, luck: Luck) -> None:
        """Move to a random matching, all being about as likely. It must have been pruned."""
        is_dealt = not self.tangled or any(self._deal_blindly(luck) for _ in range(_BLIND_DEALS))
        for _ in range(0 if is_dealt else _WALKS):
            for lot in range(len(self.starts) - 1):
                if self.tangled >> lot & 1:
                    self._walk(self.starts[lot] + luck.below(self.starts[lot + 1] - self.starts[lot]), luck)
        copy_at = self.copy_at
        for lot in range(len(self.starts) - 1):
            first = self.starts[lot]
            for place in range(first + 1, self.starts[lot + 1]):
                other = first + luck.below(place - first + 1)
                copy_at[place], copy_at[other] = copy_at[other], copy_at[place]

    def _deal_blindly(self, luck: Luck) -> bool:
        """Let each tangled lot draw from all its suitors, and the widest have the rest, if that all fits.

        Then every matching was just as likely. It mostly does where hands are small beside the deck.
        """
        dealt_to, starts = self.dealt_to, self.starts
        for copy in range(len(dealt_to)):
            dealt_to[copy] = -1
        for lot in range(len(starts) - 1):
            first, count = self.suitors_from[lot], self.suitors_from[lot + 1] - self.suitors_from[lot]
            place = starts[lot]
            while count and lot != self.widest and place < starts[lot + 1]:
                copy = self.suitors[first + luck.below(count)]
                if dealt_to[copy] < 0:
                    dealt_to[copy], place = place, place + 1
                elif dealt_to[copy] < starts[lot]:
                    return False
        place = starts[self.widest]
        for suitor in range(self.suitors_from[self.widest], self.suitors_from[self.widest + 1]):
            if dealt_to[self.suitors[suitor]] < 0:
                dealt_to[self.suitors[suitor]], place = place, place + 1
        if place < starts[self.widest + 1]:
            return False
        for copy, place in enumerate(dealt_to):
            if place >= 0:
                self.copy_at[place] = copy
        return True

    def _walk(self, hole: int, luck: Luck) -> None:
        """Lift a copy and drop it anywhere in its reach, then the one displaced, until the hole fills.

        Each walk is as likely as its reverse, so no matching is favoured.
        """
        before, held = list(self.copy_at), self.copy_at[hole]
        for _ in range(_LONGEST_WALK * len(before)):
            lots, place = self.reach[held], luck.below(self.spans[held])
            while True:
                lot = _number(lots & -lots)
                place += self.starts[lot]
                if place < self.starts[lot + 1]:
                    break
                place, lots = place - self.starts[lot + 1], lots & lots - 1
            self.copy_at[place], held = held, self.copy_at[place]
            if place == hole:
                return
        self.copy_at[:] = before


def _number(lot: int) -> int:
    return lot.bit_length() - 1
