"""Fixing a configuration's spaces, by looking at the same random games every time."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import RuleFault
from feltwork.engine.prompts import running
from feltwork.engine.reasons import Reasons, prompts_of
from feltwork.engine.remembering import Remembering
from feltwork.engine.state import tidy
from feltwork.engine.turns import Paused, split_seed
from feltwork.errors import FeltworkError
from feltwork.learning.catalogue import Catalogue
from feltwork.learning.encoding import Slots
from feltwork.learning.fields import has_method
from feltwork.learning.numbering import Numbering
from feltwork.learning.outline import Layout, Outliner
from feltwork.model.drawing import PASSED
from feltwork.model.game import Game
from feltwork.model.host import Question
from feltwork.model.keys import text_key
from feltwork.model.memory import remember
from feltwork.model.table import CURRENT, Table, current
from feltwork.model.zones import Zone

MOST_STEPS = 3000
"""The decisions and turns that are sampled. Changing this, or any number here, changes games' spaces."""
_QUIET_STEPS = 1000
"""It stops early after so many that brought nothing new."""
_OPENINGS = 32
_WORK_A_STEP = 50
"""A decision or a table that is larger is looked at that much less often."""
_FEWEST_SPARES, _MOST_SPARES = 16, 256


@dataclass(frozen=True)
class Spaces:
    slots: Slots
    layout: Layout
    prompts: Reasons
    known: dict[int, int]
    actions: int
    spares: int
    has_secrets: bool
    """Whether there are cards or secrets, of which seats must remember what they learn."""

    def numbering(self) -> Numbering:
        return Numbering(self.known, self.actions, self.spares)


_found: WeakKeyDictionary[type[Game], dict[str, Spaces]] = WeakKeyDictionary()


def spaces_of(configuration: Configuration) -> Spaces:
    """A scenario plays no part, so that what is learnt in one serves in the whole game."""
    table, found = configuration.bare, _found.setdefault(configuration.rules, {})
    key = repr((configuration.options, table.entities, table.prints))
    if key not in found:
        found[key] = _Surveyor(configuration).spaces()
    return found[key]


class _Surveyor(Remembering):
    """Plays at random. Large decisions are mostly drawn without being listed, as in a playout."""

    def __init__(self, configuration: Configuration) -> None:
        super().__init__()
        self.configuration = configuration
        self.prompts = prompts_of(configuration.rules)
        texts = self.prompts.texts
        self.outliner = Outliner(configuration.bare, {text_key(text): text or "(none)" for text in texts})
        self.catalogue = Catalogue(configuration.bare)
        self.steps = self.last_news = self.news = self.widest = 0
        self.next_listing = self.next_reading = self.prompt = 0
        self.ranges: set[range] = set()
        self.is_fixed, self.has_secrets, self.begins_by_chance = True, bool(self.catalogue.zones), False
        self.last_round = self.last_step = 0

    @property
    def at_random(self) -> bool:  # type: ignore[override]
        return self.steps < self.next_listing

    def spaces(self) -> Spaces:
        seed, fault = 0, None
        while self.steps < min(MOST_STEPS, self.last_news + _QUIET_STEPS):
            fault, seed = self._play(seed, MOST_STEPS, MOST_STEPS) or fault, seed + 1
        for opening in range(seed, _OPENINGS if self.begins_by_chance else 0):
            self._play(opening, self.configuration.seats, self.steps + _WORK_A_STEP)
        if not self.catalogue.samples:
            raise fault or FeltworkError(
                f"{self.configuration.rules.__name__} asks for no decision to learn."
            )
        table = self.configuration.clone(self.configuration.bare)
        with running(table, None):
            game: Any = table.game
            declared = game.possible_moves() if has_method(game.__class__, "possible_moves") else None
            known = self.catalogue.numbered(self.outliner.grids(), declared)
        is_settled = self.is_fixed and len(self.ranges) <= 1 and self.last_news <= self.steps // 2
        spares = (
            0 if is_settled or declared is not None else min(max(_FEWEST_SPARES, self.widest), _MOST_SPARES)
        )
        actions = max(known.values()) + 1 + spares
        return Spaces(*self.outliner.laid_out(), self.prompts, known, actions, spares, self.has_secrets)

    def _play(self, seed: int, last_round: int, last_step: int) -> RuleFault | None:
        """A fault ends only this game: it is for the game that meets it in earnest to report."""
        table = self.configuration.clone(self.configuration.bare)
        table.rekey(*split_seed(seed))
        remember(table, map(table.eyes_of, range(table.seats)))
        self.next_listing, self.next_reading = 0, 0 if seed < _OPENINGS else self.next_reading
        self.last_round, self.last_step = last_round, last_step
        try:
            with running(table, seed):
                while not table.over and self.steps < last_step and self.run():
                    self.steps += 1
                    tidy()
                if table.over and seed < _OPENINGS:
                    self._read(table, seed % table.members, -1)
        except RuleFault as fault:
            self.steps += _WORK_A_STEP
            return fault
        self.has_secrets |= bool(table.cards or table.secrets)
        return None

    def rolled(self, outcome: int) -> int:
        self.begins_by_chance |= current().rounds == 0
        return outcome

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        eyes, catalogue = 1 << question.player.index, self.catalogue
        self.prompt, self.widest = self.prompts.key(str(prompt)), max(self.widest, len(question.keys))
        self.is_fixed &= isinstance(options, tuple | range)
        if isinstance(options, range):
            self.ranges.add(options)
        places: Any = question.places
        # Candidates that are worked out on demand may be nonsense unless they are legal or from a table.
        if isinstance(options, tuple | list | range | Zone) or (len(options) and catalogue.lists(options[0])):
            places = [*places[:1], *range(len(options))]
        for place in places:
            catalogue.note(None if place == PASSED else options[place], eyes)
        if current().rounds >= self.configuration.seats:
            self.next_listing = self._later(len(options))

    def resolve(self, questions: list[Question]) -> None:
        table = current()
        if table.rounds >= self.last_round or self.steps >= self.last_step:
            raise Paused
        if self.steps >= self.next_reading:
            work, player = self.outliner.work, questions[self.luck.below(len(questions))].player
            self._read(table, table.member_for(player), player.index)
            self._read(table, self.luck.below(table.members), -1)
            self.next_reading = self._later(self.outliner.work - work)
        self.steps += 1
        if self.news < (news := len(self.outliner.nodes) + len(self.catalogue.samples)):
            self.news, self.last_news = news, self.steps
        for question in questions:
            question.answer = self.luck.below(len(question.keys))

    def _later(self, work: int) -> int:
        """A step to come. It varies, so as not to fall in with the order of play."""
        return self.steps + self.luck.below(1 + 2 * (work // _WORK_A_STEP))

    def _read(self, table: Table, seat: int, asked: int) -> None:
        # An appearance() may make entities, and the game must not count them.
        token = CURRENT.set(copy.copy(table))
        try:
            self.outliner.read(seat, asked, self.prompt)
        finally:
            CURRENT.reset(token)
