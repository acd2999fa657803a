"""Imagined worlds: positions that a seat cannot tell from the true one.

A world is the turn's snapshot with the unseen cards and secrets redealt to fit the seat's memory,
and with a new key for chance. The turn
is replayed in it, with others' secret moves drawn afresh, and the world is kept only if the seat
observes just what it really did. Trying again blindly would take too long, so a try that fails is
repaired from what the seat observed, and run again:

- a card came up with the wrong face: the place that it came from is pinned to the right one;
- a hint came out wrong: the faces or values that the true one rules out are banned from that place;
- a shuffled zone lacked a face that came out of it: the face is dealt to one of the zone's cards;
- a player could not play the card that they really did: those that they could are dealt elsewhere.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from feltwork.engine.matching import ANY_FACE, Matching
from feltwork.engine.redealing import Redealer
from feltwork.engine.repairs import Pin, Repairs
from feltwork.engine.state import restore, tidy
from feltwork.engine.turns import Paused, step
from feltwork.engine.witness import (
    ASKED,
    HINTED,
    LEARNT,
    ROLLED,
    SAW,
    SHUFFLED,
    Event,
    Witness,
    asked,
    chosen,
    decision,
    outlook,
)
from feltwork.model.bits import mix
from feltwork.model.cards import PRINT_BITS, Card
from feltwork.model.concealed import Concealed
from feltwork.model.game import Game
from feltwork.model.generators import Luck
from feltwork.model.host import Hint, Host, Question, Stop
from feltwork.model.moves import move_key
from feltwork.model.players import Player
from feltwork.model.table import Table, current
from feltwork.model.zones import Zone

MOST_TRIES = 2000
"""For one world, beyond one for each event. Past it, what the seat observed is too unlikely to hit."""
MOST_REPAIRS = 60
"""For one random start, beyond one for each event. It is enough to clear three hands of a suit."""
_TRUST, _SPOT_CHECK = 32, 64
"""Once so many different worlds have all had the true outlook, a search compares it only in one of so many.

If a share p of worlds has another, that goes unnoticed with a chance of (1 - p) ** 32. So whatever the
rules, on average at most about one world in a hundred differs. Comparing less can tell no secret.
"""


class Origin(NamedTuple):
    """Where an unseen card was dealt in this try, and the secret move that last named it."""

    arrangement: int = -1
    place: int = 0
    decision: int = -1
    key: int = 0
    attempt: int = 0
    """The try in which that was so."""


class Mismatch(Stop):
    """The imagined turn looks different from the true one."""


def guess(table: Table, eyes: int) -> None:
    """Have the game replace what these players cannot see of its hidden boards."""
    table.game.imagine(table.players[(eyes & -eyes).bit_length() - 1])


def why_unimaginable(table: Table) -> str:
    """Why bots cannot imagine this game without cheating, if that is so."""
    if table.hides_boards and type(table.game).imagine is Game.imagine:
        return (
            f"{type(table.game).__name__} has a hidden board, so bots that think ahead need its "
            "imagine(player) method, which replaces what the player cannot see by a guess."
        )
    return ""


class Imagination(Host):
    """Replays a turn in imagined worlds, and at its open decision hands over to another host."""

    at_random = False
    listening = True
    witness: Witness
    redealer: Redealer
    snapshot: int = 0
    successor: Host | None = None
    """Who carries on from the open decision. With None, the turn pauses there."""
    bystander: Host
    """The host of a paused world, where a strategy may still roll dice."""
    arrived: bool = False
    lax: bool = False
    """Whether a world need match only the turn's events, since none was found that matched the table too."""
    may_trust: bool = False
    """Whether speed matters more than a rare world in which a plain field differs. Few rules can have one."""
    alike: int = 0
    """How many worlds have been taken to have the true outlook, or -1 once one has had another."""
    seeds: list[int]
    """Those of the first worlds. Bots try each move in the same ones, and a repeat is no fresh evidence."""
    is_repeat: bool = False
    is_eventful: bool = False
    """Whether anything comes before the open decision. If not, there is nothing to repair."""

    attempt: int = 0
    cursor: int = 0
    """How many of the witness's events this try has matched."""
    arrangements: int = 0
    concealments: int = 0
    shuffle: Matching
    repairs: Repairs
    repair_luck: Luck
    """Unlike the other two, it does not start again with each try."""
    secret_origins: list[int]
    """By secret: its number if it has its value from the snapshot, else minus the count of concealments."""
    spoilt: bool = False
    origins: list[Origin]
    """By card number."""
    repaired: bool = False

    def __init__(self) -> None:
        super().__init__()
        self.witness, self.redealer, self.bystander = Witness(), Redealer(), Host()
        self.bystander.luck = self.luck
        self.repairs, self.repair_luck, self.shuffle = Repairs(), Luck(), Matching()
        self.seeds, self.origins, self.secret_origins = [], [], []

    def prepare(self, snapshot: int, script: list[int], seat: int) -> None:
        """Learn what a seat knows, given the turn's snapshot and the moves made since."""
        self.snapshot, self.lax, self.may_trust, self.alike = snapshot, False, False, 0
        restore(snapshot)
        self.redealer.survey(current(), current().eyes_of(seat))
        self.witness.watch(current().eyes_of(seat), script)
        self.is_eventful = any(event.kind != ASKED for event in self.witness.events)
        self.repairs.forget_worlds()
        self.seeds.clear()

    def imagine(self, seed: int, successor: Host | None) -> bool:
        """Make the current state a world, and return whether one was found. It is never the true one."""
        self.successor = successor
        self.is_repeat = len(self.seeds) < _TRUST and seed in self.seeds
        if len(self.seeds) < _TRUST and not self.is_repeat:
            self.seeds.append(seed)
        if self.is_eventful:
            self.repair_luck.seed(mix(seed, -2))
        events = len(self.witness.events)
        tries = repairs = 0
        while tries < MOST_TRIES + events:
            if repairs == 0:
                seed = mix(seed, tries)
                if self.is_eventful:
                    self.repairs.clear()
            if self._try(seed):
                if self.is_eventful and not self.is_repeat:
                    self.repairs.note_world()
                return True
            tries += 1
            repairs = repairs + 1 if self.repaired and repairs < MOST_REPAIRS + events else 0
            if tries == MOST_TRIES + events and not self.lax:
                self.lax, tries, repairs = True, 0, 0
        return False

    def _try(self, seed: int) -> bool:
        restore(self.snapshot)
        tidy()
        table = current()
        self.luck.seed(seed)
        if self.is_eventful:
            self.repairs.luck.seed(~seed)
            self.attempt += 1
        self.cursor, self.arrangements, self.repaired, self.arrived = 0, 0, False, False
        self.concealments, self.spoilt = 0, False
        table.host = self
        table.rekey(self.luck.word(), self.luck.word())
        try:
            self._redeal(table)
            step(table)
        except Paused:
            return True
        except Mismatch:
            return False
        except Exception:
            if self.arrived:
                raise
        return self.arrived

    def _origin(self, card: Card) -> Origin:
        origin = self.origins[card._number] if 0 <= card._number < len(self.origins) else Origin()
        return origin if origin.attempt == self.attempt else Origin()

    def _trace(self, card: Card, arrangement: int, place: int, decision: int, key: int) -> None:
        while len(self.origins) <= card._number:
            self.origins.append(Origin())
        if card._number >= 0:
            self.origins[card._number] = Origin(arrangement, place, decision, key, self.attempt)

    def _nudge(self, card: Card, face: int) -> None:
        """In the next try, deal another face in this card's stead."""
        origin = self._origin(card)
        if origin.arrangement >= 0:
            self.repairs.nudges.append(Pin(origin.arrangement, origin.place, face))
            self.repaired = True

    def _trace_all(self, cards: list[Card]) -> None:
        for place, card in enumerate(cards):
            self._trace(card, self.arrangements, place, -1, 0)

    def _redeal(self, table: Table) -> None:
        redealer = self.redealer
        if redealer.slots:
            matching = redealer.draw(self.luck)
            if self.is_eventful and self.repairs.apply(0, matching) >= 0:
                raise Mismatch
            cards = redealer.cards(table)
            if self.is_eventful:
                self._trace_all(cards)
            redealer.lay(table, cards)
        for secret in table.secrets:
            secret._guess(redealer.eyes, self.luck)
        if self.is_eventful:
            self._settle_secrets(table)
        if table.hides_boards and table.begun:
            # The guess draws on chance, which must not be taken for the turn's own.
            table.host = self.bystander
            guess(table, redealer.eyes)
            table.host = self
        if table.begun and not self.lax and not table.game.is_possible():
            raise Mismatch

    def _settle_secrets(self, table: Table) -> None:
        self.secret_origins.clear()
        for number, secret in enumerate(table.secrets):
            self.secret_origins.append(number)
            if not self.repairs.settle(secret, secret._number, secret._possible(self.redealer.eyes)):
                raise Mismatch

    def _expect(self, event: Event) -> None:
        if self._coming(event.kind) != event.value:
            raise Mismatch
        self.cursor += 1

    def _coming(self, kind: int) -> int:
        """The value of the next true event, which must be of this kind."""
        if self.cursor == len(self.witness.events) or self.witness.events[self.cursor].kind != kind:
            raise Mismatch
        if self.spoilt and kind != HINTED:
            raise Mismatch
        return self.witness.events[self.cursor].value

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        if self.successor is not None and current().rounds >= self.witness.open_round:
            self.successor.pose(question, options, prompt)

    def resolve(self, questions: list[Question]) -> None:
        table, witness = current(), self.witness
        for question in questions:
            self._expect(asked(question, witness.eyes))
        if table.rounds < witness.open_round:
            for question in questions:
                question.answer = self._answer(question, decision(table.rounds, question.player))
            return
        if self.cursor < len(witness.events) or not self._looks_right(table):
            raise Mismatch
        self.arrived = True
        if self.successor is None:
            table.host = self.bystander
            raise Paused
        table.host = self.successor
        self.successor.resolve(questions)

    def _looks_right(self, table: Table) -> bool:
        witness = self.witness
        # The outlook covers all plain fields, and so would hold a guess at a hidden board to the truth.
        if self.lax or table.hides_boards or not (witness.missed_a_move or table.cards or table.secrets):
            return True
        is_sampled = len(self.seeds) == _TRUST and self.alike % _SPOT_CHECK != 0
        is_known = self.is_repeat and not self.is_eventful
        is_trusted = self.may_trust and self.alike > 0 and (is_sampled or is_known)
        is_alike = is_trusted or outlook(table, witness.eyes) == witness.outlook
        self.alike = self.alike + 1 if is_alike and self.alike >= 0 else -1
        return is_alike

    def _answer(self, question: Question, number: int) -> int:
        public_key = self.witness.public_moves.get(number)
        if public_key is not None:
            if public_key not in question.keys:
                raise Mismatch
            return question.keys.index(public_key)
        answer = self.luck.below(len(question.keys))
        wish = self.repairs.wishes.get(number)
        if wish is None:
            return answer
        # The keys of a card's moves start with its face's rank.
        for place, key in enumerate(question.keys):
            if key >> PRINT_BITS == wish >> PRINT_BITS:
                return place
        self._clear_the_way(question, wish)
        return self.repair_luck.below(len(question.keys))

    def _clear_the_way(self, question: Question, wish: int) -> None:
        """If the player holds the wished card, blame those on offer, as when they could follow suit."""
        eyes = 1 << question.player.index
        for held in current().cards:
            if (
                held._face >> PRINT_BITS == wish >> PRINT_BITS
                and held._seen & eyes
                and held._zone is not None
            ):
                for card in held._zone._cards:
                    if move_key(card, eyes) in question.keys:
                        self._nudge(card, ANY_FACE)
        if self.repaired:
            raise Mismatch

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        visible = audience & self.witness.eyes != 0
        self._expect(chosen(player, key, visible))
        if not visible and card is not None:
            origin, number = self._origin(card), decision(current().rounds - 1, player)
            self._trace(card, origin.arrangement, origin.place, number, key)

    def saw(self, audience: int, card: Card) -> None:
        if not audience & self.witness.eyes:
            return
        face, origin = self._coming(SAW), self._origin(card)
        changed = self.repairs.pin(self.cursor, Pin(origin.arrangement, origin.place, face))
        if origin.decision >= 0:
            self.repairs.wishes[origin.decision] = origin.key if card._face == face else face
        if card._face != face:
            self.repaired = changed or origin.decision >= 0
            raise Mismatch
        self.cursor += 1

    def rolled(self, outcome: int) -> int:
        true_outcome = self._coming(ROLLED)
        self.cursor += 1
        return true_outcome

    def shuffled(self, zone: Zone[Any]) -> None:
        self._expect(Event(SHUFFLED, zone._serial))
        self.arrangements += 1
        cards, shuffle = list(zone._cards), self.shuffle
        shuffle.clear()
        for card in cards:
            shuffle.add(card._face, 1, 1)
        failed = self.repairs.apply(self.arrangements, shuffle)
        if failed >= 0:
            self._nudge(cards[self.repair_luck.below(len(cards))], shuffle.wanted[failed])
            raise Mismatch
        zone._cards[:] = [cards[copy] for copy in shuffle.copy_at]
        self._trace_all(zone._cards)

    def hinted(self, hint: Hint, card: Card, told: int) -> None:
        if not hint.audience & self.witness.eyes:
            return
        true_number, origin = self._coming(HINTED), self._origin(card)
        self.cursor += 1
        excluded = hint.excludes(true_number)
        if origin.arrangement >= 0:
            self.repairs.ban(self.cursor, origin.arrangement, origin.place, excluded)
        if told > true_number and card._face in excluded if hint.is_ceiling else told != true_number:
            # The rest of the hint is heard first, so that one more try can mend it all.
            self.spoilt, self.repaired = True, self.repaired or origin.arrangement >= 0

    def concealed(self, secret: Concealed) -> None:
        self.concealments += 1
        self.secret_origins += [0] * (secret._number + 1 - len(self.secret_origins))
        self.secret_origins[secret._number] = -self.concealments
        if not self.repairs.settle(secret, -self.concealments, list(range(secret._size))):
            raise Mismatch

    def learnt(self, audience: int, secret: Concealed, outcomes: list[int]) -> None:
        if not audience & self.witness.eyes:
            return
        true_outcome = self._coming(LEARNT)
        self.cursor += 1
        if secret._number < len(self.secret_origins):
            self.repairs.forbid(self.secret_origins[secret._number], outcomes, true_outcome)
        if outcomes[secret._index] != true_outcome:
            self.repaired = True
            raise Mismatch
