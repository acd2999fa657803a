"""Imagined worlds: positions that a seat cannot tell from the true one.

A world is the turn's snapshot with the unseen cards redealt and a new key for chance. The turn
is replayed in it, with others' secret moves drawn afresh, and the world is kept only if the seat
observes just what it really did. When a card comes up with the wrong face, trying again blindly
would take too long, so the place that it came from is pinned to the right face for the next try.
"""

from __future__ import annotations

from typing import Any

from feltwork.engine.redealing import Pin, Redealer, honour
from feltwork.engine.state import restore, tidy
from feltwork.engine.turns import Paused, step
from feltwork.engine.witness import ROLLED, SAW, SHUFFLED, Event, Witness, asked, chosen, decision, outlook
from feltwork.model.bits import mix
from feltwork.model.cards import PRINT_BITS, Card
from feltwork.model.generators import Luck
from feltwork.model.host import Host, Question, Stop
from feltwork.model.players import Player
from feltwork.model.table import current
from feltwork.model.zones import Zone

MOST_FRESH_STARTS = 200
"""Per world. Beyond it the seat's observations are too unlikely to hit by chance, and there is no world."""


class Mismatch(Stop):
    """The imagined turn looks different from the true one."""


class Imagination(Host):
    """Replays a turn in imagined worlds, and at its open decision hands over to another host."""

    at_random = False
    listening = True
    witness: Witness
    redealer: Redealer
    snapshot: int = 0
    successor: Host | None = None
    """Who carries on from the open decision. With None, the turn pauses there."""
    arrived: bool = False

    cursor: int = 0
    """How many of the witness's events this try has matched."""
    arrangements: int = 0
    pins: list[Pin]
    """One for each event."""
    pin_luck: Luck
    wishes: dict[int, int]
    """The face that a secret move must name, by `decision`, because that card was later shown."""
    origins: list[tuple[int, int, int]]
    """By card number: the arrangement and place that it came from, and the secret decision that named it."""
    repaired: bool = False

    def __init__(self) -> None:
        super().__init__()
        self.witness, self.redealer, self.pin_luck = Witness(), Redealer(), Luck()
        self.pins, self.wishes, self.origins = [], {}, []

    def prepare(self, snapshot: int, script: list[int], seat: int) -> None:
        """Learn what a seat knows, given the turn's snapshot and the moves made since."""
        self.snapshot = snapshot
        restore(snapshot)
        self.redealer.survey(current(), current().eyes_of(seat))
        self.witness.watch(current().eyes_of(seat), script)

    def imagine(self, seed: int, successor: Host | None) -> bool:
        """Make the current state a world, and return whether one was found. It is never the true one."""
        self.successor = successor
        for start in range(MOST_FRESH_STARTS):
            self.pins.clear()
            self.wishes.clear()
            for _ in range(len(self.witness.events) + 1):
                if self._try(mix(seed, start)):
                    return True
                if not self.repaired:
                    break
        return False

    def _try(self, seed: int) -> bool:
        restore(self.snapshot)
        tidy()
        table = current()
        self.luck.state, self.pin_luck.state = seed, ~seed
        self.cursor, self.arrangements, self.repaired, self.arrived = 0, 0, False, False
        table.host = self
        table.rekey(self.luck.word(), self.luck.word())
        self.origins[:] = [(-1, 0, -1)] * len(table.cards)
        try:
            if self.redealer.slots:
                cards = self.redealer.draw(table, self.luck)
                self._arrange(cards)
                self.redealer.lay(table, cards)
            step(table)
        except Paused:
            return True
        except Mismatch:
            return False
        except Exception:
            if self.arrived:
                raise
        return self.arrived

    def _arrange(self, cards: list[Card]) -> None:
        if not honour(self.pins, self.arrangements, cards, self.pin_luck):
            raise Mismatch
        for place, card in enumerate(cards):
            if card._number < len(self.origins):
                self.origins[card._number] = (self.arrangements, place, -1)

    def _expect(self, event: Event) -> None:
        if self.cursor == len(self.witness.events) or self.witness.events[self.cursor] != event:
            raise Mismatch
        self.cursor += 1

    def _coming(self, kind: int) -> int:
        """The value of the next true event, which must be of this kind."""
        if self.cursor == len(self.witness.events) or self.witness.events[self.cursor].kind != kind:
            raise Mismatch
        return self.witness.events[self.cursor].value

    def resolve(self, questions: list[Question]) -> None:
        table, witness = current(), self.witness
        for question in questions:
            self._expect(asked(question, witness.eyes))
        if table.rounds < witness.open_round:
            for question in questions:
                question.answer = self._answer(question, decision(table.rounds, question.player))
            return
        could_differ = witness.missed_a_move or len(table.cards) > 0
        if self.cursor < len(witness.events) or (
            could_differ and outlook(table, witness.eyes) != witness.outlook
        ):
            raise Mismatch
        self.arrived = True
        if self.successor is None:
            raise Paused
        table.host = self.successor
        self.successor.resolve(questions)

    def _answer(self, question: Question, number: int) -> int:
        public_key = self.witness.public_moves.get(number)
        if public_key is not None:
            if public_key not in question.keys:
                raise Mismatch
            return question.keys.index(public_key)
        answer = self.luck.below(len(question.keys))
        if number in self.wishes:
            for place, key in enumerate(question.keys):
                if key >> PRINT_BITS == self.wishes[number] >> PRINT_BITS:
                    return place
        return answer

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        visible = audience & self.witness.eyes != 0
        self._expect(chosen(player, key, visible))
        if not visible and card is not None and card._number < len(self.origins):
            arrangement, place, _ = self.origins[card._number]
            self.origins[card._number] = (arrangement, place, decision(current().rounds - 1, player))

    def saw(self, audience: int, card: Card) -> None:
        if not audience & self.witness.eyes:
            return
        face = self._coming(SAW)
        arrangement, place, named_in = (
            self.origins[card._number] if card._number < len(self.origins) else (-1, 0, -1)
        )
        while len(self.pins) <= self.cursor:
            self.pins.append(Pin(-1, 0, 0))
        pin = Pin(arrangement, place, face)
        changed = self.pins[self.cursor] != pin
        self.pins[self.cursor] = pin
        if named_in >= 0:
            self.wishes[named_in] = face
        if card._face != face:
            self.repaired = changed
            raise Mismatch
        self.cursor += 1

    def rolled(self, outcome: int) -> int:
        true_outcome = self._coming(ROLLED)
        self.cursor += 1
        return true_outcome

    def shuffled(self, zone: Zone[Any]) -> None:
        self._expect(Event(SHUFFLED, zone._serial))
        self.arrangements += 1
        self._arrange(zone._cards)
