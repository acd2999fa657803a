"""What one seat observes in a turn. Imagined worlds are built from this and nothing else."""

from __future__ import annotations

from typing import Any, NamedTuple

from feltwork.engine.state import digest
from feltwork.engine.turns import Scripted
from feltwork.model.bits import mix, wrapping_add
from feltwork.model.cards import Card
from feltwork.model.concealed import Concealed
from feltwork.model.host import Hint, Question
from feltwork.model.keys import value_key
from feltwork.model.players import Player
from feltwork.model.table import Table, current
from feltwork.model.zones import Zone

ASKED, CHOSE, SAW, ROLLED, SHUFFLED, HINTED, LEARNT = range(7)


class Event(NamedTuple):
    kind: int
    value: int


def asked(question: Question, eyes: int) -> Event:
    """Everyone sees who is asked, and a player also sees what they may do."""
    value = question.player.index
    if eyes >> question.player.index & 1:
        for key in question.keys:
            # The keys are a set, and the terms of a sum need not wait for one another.
            value = wrapping_add(value, mix(1, key))
    return Event(ASKED, value)


def chosen(player: Player, key: int, visible: bool) -> Event:
    return Event(CHOSE, mix(player.index, key) if visible else player.index)


def decision(round_number: int, player: Player) -> int:
    """A number for one player's decision in one round."""
    return round_number << 6 | player.index


def outlook(table: Table, eyes: int) -> int:
    """A hash of all that these players can see on the table."""
    total = digest(table.game)
    for card in table.cards:
        place = card._turned | (0 if card._zone is None else card._zone._serial << 3)
        total = wrapping_add(total, mix(place, card._face if card._seen & eyes else value_key(card.back)))
    for secret in table.secrets:
        total = mix(total, secret._index if secret._seen & eyes else -1)
    return total


class Witness(Scripted):
    """Replays the true turn up to its open decision, noting only what one seat could observe."""

    listening = True
    eyes: int = 0
    events: list[Event]
    public_moves: dict[int, int]
    """The key of each move that the seat saw, by `decision`."""
    missed_a_move: bool = False
    open_round: int = 0
    outlook: int = 0

    def __init__(self) -> None:
        super().__init__()
        self.events = []
        self.public_moves = {}

    def watch(self, eyes: int, script: list[int]) -> None:
        """Replay the turn that the current state starts."""
        self.eyes, self.missed_a_move = eyes, False
        self.script[:] = script
        self.events.clear()
        self.public_moves.clear()
        self.run()
        self.open_round = current().rounds
        self.outlook = outlook(current(), eyes)

    def resolve(self, questions: list[Question]) -> None:
        for question in questions:
            self.events.append(asked(question, self.eyes))
        super().resolve(questions)

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        visible = audience & self.eyes != 0
        self.events.append(chosen(player, key, visible))
        if visible:
            self.public_moves[decision(current().rounds - 1, player)] = key
        else:
            self.missed_a_move = True

    def saw(self, audience: int, card: Card) -> None:
        if audience & self.eyes:
            self.events.append(Event(SAW, card._face))

    def rolled(self, outcome: int) -> int:
        self.events.append(Event(ROLLED, outcome))
        return outcome

    def shuffled(self, zone: Zone[Any]) -> None:
        self.events.append(Event(SHUFFLED, zone._serial))

    def hinted(self, hint: Hint, card: Card, told: int) -> None:
        if hint.audience & self.eyes:
            self.events.append(Event(HINTED, told))

    def learnt(self, audience: int, secret: Concealed, outcomes: list[int]) -> None:
        if audience & self.eyes:
            self.events.append(Event(LEARNT, outcomes[secret._index]))
