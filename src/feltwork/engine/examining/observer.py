"""The host that follows a finished game's moves, and counts what was offered, taken, drawn and fired."""

from __future__ import annotations

import enum
from typing import Any

from feltwork.engine.arranging import ResumedTable
from feltwork.engine.examining.counts import Channel, Counts, Fate, Manner, Topic
from feltwork.engine.examining.effects import NOBODY, Effects
from feltwork.engine.reasons import prompt_key, prompts_of
from feltwork.engine.turns import is_whim
from feltwork.model.cards import PRINT_BITS, Card
from feltwork.model.drawing import PASSED
from feltwork.model.host import Host, Question
from feltwork.model.keys import text_key
from feltwork.model.moves import card_in
from feltwork.model.players import Player
from feltwork.model.table import Table, current
from feltwork.model.zones import Zone

_NO_WORD = 0


class Observer(Host):
    at_random = False
    counting = True
    counts: Counts
    effects: Effects
    script: list[int]
    """The keys of all the game's moves."""
    cursor: int = 0
    foregone: int = 0
    """How many of them a scenario had made already."""
    random_seats: int = 0
    whims: float = 0.0
    seed: int = 0
    """With the last two, it tells which moves were made at random."""
    last_choice: list[int]
    """By member: the round of its last real choice, or -1."""
    last_seat: int = NOBODY
    in_turn: int = NOBODY
    first_in_turn: int = NOBODY
    """The seat whose turn it is, now and at the start, if the game has a turn order."""
    opener: int = NOBODY
    """The seat that made the first move, if it made it at random."""
    offered: list[int]
    prompts: list[int]
    """The keys of those that the rules have. The first stands for all others too."""

    def __init__(self, counts: Counts, table: Table) -> None:
        super().__init__()
        self.prompts = [text_key(text) for text in prompts_of(type(table.game)).texts]
        self.counts = counts
        self.effects = Effects(len(table.prints), table.seats, Channel.OWN + len(self.prompts))
        self.script, self.last_choice, self.offered = [], [-1] * table.members, []

    def start(self, moves: list[int], seed: int) -> None:
        self.script[:] = moves
        self.cursor, self.seed, self.last_seat, self.opener = 0, seed, NOBODY, NOBODY
        table, self.in_turn = current(), self.first_in_turn
        self.foregone = len(table.script) if isinstance(table, ResumedTable) else 0
        self.last_choice[:] = [-1] * len(self.last_choice)

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        member, number = current().member_for(question.player), self.cursor
        question.answer = question.keys.index(self.script[number])
        self.cursor += 1
        self.counts.add(Topic.BRANCHING, len(question.keys))
        manner = Manner.FORCED
        if len(question.keys) > 1 and number >= self.foregone:
            by_chance = self.random_seats >> member & 1 or is_whim(self.seed, number, self.whims)
            manner = Manner.RANDOM if by_chance else Manner.DELIBERATE
            self._note_choice(member, number == self.foregone and manner is Manner.RANDOM)
        self.offered.clear()
        way = self._way(question, options, prompt)
        for answer, place in enumerate(question.places):
            if place != PASSED:
                self._note_option(options[place], question, way, manner, answer == question.answer)
        if manner is Manner.RANDOM and self.effects.entered:
            self._hold_lottery(question, options, way)

    def resolve(self, questions: list[Question]) -> None:
        """Each was answered when it was posed."""
        table = current()
        if isinstance(table, ResumedTable):
            table.change_key_if_due()

    def _note_choice(self, member: int, opens: bool) -> None:
        rounds, seat = current().rounds, current().seat_of(member)
        if 0 <= self.last_choice[member] < rounds - 1:
            self.counts.cite(Topic.WAIT, rounds - 1 - self.last_choice[member])
        self.last_choice[member], self.last_seat = rounds, seat
        self.opener = seat if opens else self.opener

    def _way(self, question: Question, options: Any, prompt: str) -> int:
        """See `Channel`."""
        own = False
        for place in question.places:
            card = None if place == PASSED else _visible_card(options[place], question)
            if card is not None:
                own = card._zone is not None and card._zone.owner is question.player
                if not own:
                    break
        if not own:
            return int(Channel.PICKED)
        key = prompt_key(prompt)
        return Channel.OWN + (self.prompts.index(key) if key in self.prompts else 0)

    def _note_option(self, option: Any, question: Question, way: int, manner: Manner, taken: bool) -> None:
        card = _visible_card(option, question)
        if card is not None:
            if manner is Manner.RANDOM:
                self.effects.enter(card)
            rank = card._face >> PRINT_BITS
            self._offer(Topic.CARD_OFFERED, Topic.CARD_TAKEN, rank, way * len(Manner) + manner, taken)
        elif (word := word_key(option)) != _NO_WORD:
            self._offer(Topic.WORD_OFFERED, Topic.WORD_TAKEN, word, manner, taken)

    def _offer(self, offers: Topic, takes: Topic, subject: int, manner: int, taken: bool) -> None:
        if subject not in self.offered:
            self.offered.append(subject)
            self.counts.cite(offers, subject, manner)
        if taken:
            self.counts.add(takes, subject, manner)

    def _hold_lottery(self, question: Question, options: Any, way: int) -> None:
        taken, other = -1, -1
        for answer, place in enumerate(question.places):
            card = None if place == PASSED else _visible_card(options[place], question)
            if card is not None:
                if answer == question.answer:
                    taken = card._number
                    if card._zone is not None and card._zone.in_play:
                        self.counts.add(Topic.FATE, way, Fate.IN_PLAY)
                else:
                    other = card._number
        self.effects.hold(way, taken, other, question.player.seat, len(question.keys))

    def leaving(self, zone: Zone[Any], card: Card) -> None:
        if zone.owner is None and not card._seen and card is zone._cards[-1]:
            tickets = 0
            for other in zone._cards:
                if not other._seen:
                    self.effects.enter(other)
                    tickets += 1
            self.effects.hold(Channel.DRAWN, card._number, -1, self._whose_turn(), tickets)

    def _whose_turn(self) -> int:
        """Who gets a drawn card that goes to no player's zone."""
        if not current().turns:
            return NOBODY
        return self.last_seat if self.in_turn == NOBODY else self.in_turn

    def handed(self, player: Player) -> None:
        self.in_turn = player.seat

    def landed(self, zone: Zone[Any], card: Card) -> None:
        self.counts.add(Topic.CARD_MOVED, card._face >> PRINT_BITS)
        if zone.owner is not None:
            self.effects.deliver(card, zone.owner.seat)

    def revealed(self, card: Card) -> None:
        self.counts.add(Topic.CARD_REVEALED, card._face >> PRINT_BITS)

    def chanced(self) -> None:
        self.counts.add(Topic.CHANCE, 0)

    def fired(self, name: str) -> None:
        self.counts.add(Topic.RULE_FIRED, text_key(name))


def _visible_card(option: Any, question: Question) -> Card | None:
    # To choose a pile of a market is to choose its top card.
    card = (option._cards[-1] if option._cards else None) if isinstance(option, Zone) else card_in(option)
    return card if card is not None and card._seen >> question.player.index & 1 else None


def word_key(value: Any) -> int:
    """The key of a string, or of the name of an enum's member."""
    if isinstance(value, enum.Enum):
        return text_key(value.name)
    return text_key(value) if isinstance(value, str) else _NO_WORD
