"""Twins: turns that differ from a true one only in what a seat cannot know.

A twin is made with hindsight. The cards that the seat is shown stay where they are, the others are
redealt within its memory and the turn's hints, and so are unseen secrets and each shuffle. Every
player then does what they did in the true turn, with the card that now lies in the true one's stead.
A twin counts for as long as the engine declares the same to the seat.
"""

from __future__ import annotations

import contextlib
from typing import Any

from feltwork.conformance.observing import CARD, HINT, MOVE, SECRET, Declaration, Made, Observer, take_apart
from feltwork.engine.faults import RuleFault
from feltwork.engine.matching import Matching
from feltwork.engine.prompts import Prompt, running
from feltwork.engine.redealing import Redealer
from feltwork.engine.state import SNAPSHOTS, Snapshots
from feltwork.model.cards import Card
from feltwork.model.concealed import Concealed
from feltwork.model.generators import Luck
from feltwork.model.host import Stop
from feltwork.model.moves import move_key
from feltwork.model.zones import Zone

KEPT = (0, 0, 50, 75, 90)
"""For each try at a twin, the percentage of unseen things that are left alone, which makes one likelier."""


class _Parted(Stop):
    """The twin and the true turn can be followed together no further."""


class Twin(Observer):
    """One try. Afterwards, `agreed` counts the moments that looked alike."""

    agreed: int = 0
    differs: bool = False
    """Whether the next moment looked different, though the same had been declared."""
    _ahead: bool = False
    """Whether it has gone past a question of the true turn's without being asked it."""

    def __init__(
        self,
        truth: Observer,
        luck: Luck,
        horizon: int,
        kept: int = 0,
        *,
        free: bool = False,
        replayable: bool = False,
        loose: set[int] | None = None,
    ) -> None:
        """It is made to fit the declarations before the moment `horizon`.

        If it is `free`, choices that were made with `secret=True` are made afresh. If it is
        `replayable`, it leaves chance alone, so that `start` and `script` make a real position.
        If the numbers of `loose` cards are given, nothing else is changed.
        """
        super().__init__(truth.configuration, truth.snapshot, truth.seat)
        self.truth, self.luck, self.kept, self.free, self.replayable = truth, luck, kept, free, replayable
        self.horizon, self.loose = horizon, loose
        self.known = truth.declarations[: truth.moments[horizon].declared]
        self.stand_ins = {card._number: card._number for card in self.table.cards}
        self.draws = {secret._number: secret._drawn for secret in self.table.secrets}
        self.start = self.table

    def play(self, new_key: bool = False) -> Twin:
        table, token = self.table, SNAPSHOTS.set(Snapshots(self.configuration.clone))
        # Rules may well fail in a deal that could never have come about.
        with contextlib.suppress(_Parted, RuleFault):
            with running(table, None):
                self._redeal()
            if new_key:
                table.rekey(self.luck.word(), self.luck.word())
            if self.replayable:
                self.start = self.configuration.clone(table)
            self.observe([])
        SNAPSHOTS.reset(token)
        return self

    # Dealing

    def _redeal(self) -> None:
        redealer, table = Redealer(), self.table
        redealer.survey(table, self.eyes)
        if redealer.slots:
            matching = redealer.draw(self.luck)
            occupants = [table.cards[slot.occupant] for slot in redealer.slots]
            copies = [table.cards[number] for number in redealer.numbers]
            redealer.lay(table, self._fitted(matching, copies, occupants, 0, set()))
        for secret in table.secrets:
            self._redraw(secret, secret._possible(self.eyes), self._ruled_out(secret, 0))
        if table.begun and not table.game.is_possible():
            raise _Parted

    def _fitted(
        self, matching: Matching, copies: list[Card], true: list[Card], since: int, in_sight: set[int]
    ) -> list[Card]:
        """A card for the place of each true one, which fits all that is yet to be declared of that."""
        places = {card._number: place for place, card in enumerate(true)}
        fixed = in_sight | {number for number in places if self.luck.below(100) < self.kept}
        if self.loose is not None:
            fixed |= places.keys() - self.loose
        for declaration in self.known[since:]:
            if declaration.kind == CARD:
                fixed.add(declaration.number)
            elif declaration.kind == HINT and declaration.number in places:
                for face in declaration.excluded:
                    matching.ban(places[declaration.number], face)
        wanted = {
            places[number]: self.table.cards[self.stand_ins.get(number, number)]
            for number in sorted(fixed & places.keys())
        }
        for place, card in wanted.items():
            matching.wanted[place] = card._face
        if not all(matching.mend(place, self.luck) for place in range(len(true))):
            raise _Parted
        cards = [copies[copy] for copy in matching.copy_at]
        # Play may have marked one copy of a face, so the very same card must lie there.
        for place, card in wanted.items():
            if card in cards:
                cards[cards.index(card)], cards[place] = cards[place], card
        self.stand_ins.update((old._number, new._number) for old, new in zip(true, cards, strict=True))
        return cards

    def shuffled(self, zone: Zone[Any]) -> None:
        coming = self.truth.shuffles[len(self.shuffles) :]
        if coming and not self.replayable:
            declared, serial, true, in_sight = coming[0]
            if (serial, len(true)) == (zone._serial, len(zone)):
                backs = list(dict.fromkeys(card.back for card in (*true, *zone._cards)))
                matching, copies = Matching(), list(zone._cards)
                for place in range(1, len(copies)):
                    other = self.luck.below(place + 1)
                    copies[place], copies[other] = copies[other], copies[place]
                for card, old in zip(copies, true, strict=True):
                    matching.add(card._face, 1 << backs.index(card.back), 1 << backs.index(old.back))
                zone._cards[:] = self._fitted(matching, copies, true, declared, in_sight)
        super().shuffled(zone)

    def concealed(self, secret: Concealed) -> None:
        super().concealed(secret)
        was_rolled = secret._drawn != self.draws.get(secret._number, 0)
        self.draws[secret._number] = secret._drawn
        ruled_out = self._ruled_out(secret, len(self.concealments))
        # An assigned value may have come from somewhere, and to declare it is to declare that too.
        if not self.replayable and (was_rolled or not ruled_out):
            self._redraw(secret, list(range(secret._size)), ruled_out)

    def _ruled_out(self, secret: Concealed, concealments: int) -> set[int]:
        """What is yet to be ruled out for the value that a secret has after so many concealments."""
        later = [at for at, number in self.truth.concealments[concealments:] if number == secret._number]
        return {
            index
            for declaration in self.known[len(self.declarations) : later[0] if later else None]
            if (declaration.kind, declaration.number) == (SECRET, secret._number)
            for index in declaration.excluded
        }

    def _redraw(self, secret: Concealed, possible: list[int], ruled_out: set[int]) -> None:
        allowed = [index for index in possible if index not in ruled_out]
        if allowed and self.loose is None and self.luck.below(100) >= self.kept:
            secret._index = allowed[self.luck.below(len(allowed))]

    # Following the true turn

    def declare(self, declaration: Declaration) -> None:
        if self._ahead:
            return
        true, moment = self.truth.declarations[len(self.declarations) :], self.truth.moments[self.agreed]
        if len(self.declarations) == moment.declared:
            # If the true turn declares the same once its question is answered, this cannot explain why
            # the question is missing here.
            after = next((later for later in true if later.kind != MOVE), None)
            self._ahead = after is not None and after[:3] == declaration[:3]
            if not self._ahead:
                raise _Parted
        elif true[0][:2] != declaration[:2]:
            raise _Parted
        super().declare(declaration)

    def arrive(self) -> None:
        true = self.truth.moments[self.agreed]
        if len(self.declarations) < true.declared or self.table.over or true.view is None:
            raise _Parted
        super().arrive()
        own = self.moments[-1]
        if self._ahead:
            self.differs = (own.asked, own.sites) != (true.asked, true.sites)
            raise _Parted
        if (own.asked, own.view) != (true.asked, true.view):
            self.differs = True
            raise _Parted
        self.agreed += 1

    def answer(self) -> None:
        if self.agreed < len(self.truth.moments):
            for prompt, made in zip(self.posed, self.truth.made[self.cursor :], strict=False):
                key = self._counterpart(prompt, made)
                if key not in prompt.question.keys:
                    raise _Parted
                self.script.append(key)

    def _counterpart(self, prompt: Prompt, made: Made) -> int:
        keys = prompt.question.keys
        if made.audience & self.eyes:
            return made.key
        if not made.cards:
            return keys[self.luck.below(len(keys))] if self.free else made.key
        wanted = [self.stand_ins.get(number, number) for number in made.cards]
        for place in range(len(prompt._options)):
            cards: list[Card] = []
            option = prompt._options[place]
            if take_apart(option, cards) == made.shape and [card._number for card in cards] == wanted:
                key = move_key(option, 1 << prompt.player.index)
                if key in keys:
                    self._follow_copies(made.cards, prompt.option(keys.index(key)))
                return key
        raise _Parted

    def _follow_copies(self, true: list[int], option: Any) -> None:
        """Of several copies, the engine takes the first, which from now on stands in for the true card."""
        taken: list[Card] = []
        take_apart(option, taken)
        for number, card in zip(true, taken, strict=False):
            former = self.stand_ins.get(number, number)
            swap = {former: card._number, card._number: former}
            self.stand_ins = {old: swap.get(new, new) for old, new in self.stand_ins.items()}


def real_twin(truth: Observer, luck: Luck) -> Twin | None:
    """A twin whose `start` and `script` lead to a position that looks like the truth's last moment.

    Its chance has a new key, unless none is found that gives what the seat saw in this turn.
    """
    for new_key in (True, True, False):
        for kept in KEPT:
            twin = Twin(truth, luck, -1, kept, free=not kept, replayable=True).play(new_key)
            if twin.agreed == len(truth.moments):
                return twin
    return None
