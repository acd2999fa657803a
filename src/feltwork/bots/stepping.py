"""Stepping through an imagined world from decision to decision, for bots that look ahead move by move."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork.bots.greedy import Lister
from feltwork.engine.imagining import Imagination
from feltwork.engine.state import restore, tidy
from feltwork.engine.turns import Paused, step
from feltwork.model.bits import mix
from feltwork.model.drawing import PASSED, UNDECIDED
from feltwork.model.host import Host, Question, Stop
from feltwork.model.players import Player
from feltwork.model.table import current

FIRST_TURN = -1
"""In place of a snapshot: the turn in which the bot is asked, which has to be imagined to be replayed."""


class Unimaginable(Stop):
    """No world was found that fits what the seat has observed."""


class Stepper(Host):
    """Replays a turn with the moves of a script, each as its option's place, and pauses at the next decision.

    In a simultaneous round only the bot's own seat is asked. The others' moves are part of the world,
    like its dice, so that they can be no answer to the bot's.
    """

    at_random = False
    guiding = True
    seed: int = 0
    """The world's."""
    player: int = 0
    """The index of the player whose move is wanted."""
    script: list[int]
    cursor: int = 0
    finishes: bool = False
    """Whether the rest of the turn is played at random, once the script has run out."""
    salt: int = 0
    """Varies how."""
    has_arrived: bool = False
    is_paused: bool = False
    has_guessed: bool = False
    """Whether dice or others' simultaneous moves have had a part."""
    drawer: Host
    lister: Lister

    def __init__(self) -> None:
        super().__init__()
        self.script, self.drawer, self.lister = [], Host(), Lister()
        self.drawer.luck = self.lister.luck = self.luck

    def run(self, imagination: Imagination, snapshot: int, start: int, finishes: bool) -> bool:
        """Play a saved turn with the script from `start` on. Returns whether it got to the end."""
        self.cursor, self.finishes, self.is_paused = start, finishes, False
        self.has_arrived = snapshot != FIRST_TURN
        if snapshot == FIRST_TURN:
            if not imagination.imagine(self.seed, self):
                raise Unimaginable
            return not self.is_paused
        restore(snapshot)
        tidy()
        table = current()
        table.host = self
        try:
            step(table)
        except Paused:
            return False
        return True

    def shortcut(
        self, player: Player, options: Any, legal: Callable[[Any], bool] | None, may_pass: bool
    ) -> int:
        table = current()
        # Listing shows a player the loose cards on offer, and moves for those who have left.
        if self.cursor == len(self.script) or table.departures or table.cards:
            return UNDECIDED
        place = self.script[self.cursor]
        # A decision at which nothing is legal has no place in the script.
        if place == PASSED:
            if not may_pass:
                return UNDECIDED
        elif place >= len(options) or (legal is not None and not legal(options[place])):
            return UNDECIDED
        self.cursor += 1
        return place

    def resolve(self, questions: list[Question]) -> None:
        table, is_first = current(), not self.has_arrived
        if is_first:
            self.has_arrived = True
            table.rekey(mix(self.seed, 1), mix(self.seed, 2))
        for question in questions:
            player = question.player
            is_ours = (
                player.index == self.player if is_first else player.seat == table.players[self.player].seat
            )
            if len(questions) > 1 and not is_ours:
                self.has_guessed = True
                self._guess(question, 0)
            elif self.cursor < len(self.script):
                question.answer = question.places.index(self.script[self.cursor])
                self.cursor += 1
            elif self.finishes:
                self._guess(question, self.salt)
                table.host = self.at_will()
            else:
                self.is_paused = True
                self.pause(question)
                raise Paused

    def _guess(self, question: Question, salt: int) -> None:
        self.luck.seed(mix(mix(self.seed ^ salt, current().rounds), question.player.index))
        question.answer = self.luck.below(len(question.keys))

    def at_will(self) -> Host:
        """A host that plays at random, by this one's luck."""
        return self.lister if current().departures else self.drawer

    def pause(self, question: Question) -> None:
        """Take note of the open decision."""
