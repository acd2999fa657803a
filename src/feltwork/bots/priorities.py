"""Playing by a priority list: the first line whose move is on offer and whose conditions hold.

It answers in the true game, with no imagining, so it must read only what its seat knows: its own
question, and the numbers of `quantities`. The list is data, so an edit to it compiles nothing.
"""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from feltwork.bots.labels import ANY, label
from feltwork.bots.quantities import Counter, Term
from feltwork.engine.reasons import opening_of
from feltwork.model.bits import rotate_left
from feltwork.model.drawing import PASSED
from feltwork.model.generators import Luck
from feltwork.model.host import Question
from feltwork.model.keys import PASS
from feltwork.model.players import Player
from feltwork.native.library.primitives import stop
from feltwork.native.library.strings import first_word
from feltwork.native.problems import Limit

LESS, EQUAL, GREATER = 1, 2, 4


class Condition(NamedTuple):
    terms: tuple[Term, ...]
    accepted: int
    """A mask of how the terms' sum may compare with 0."""


class Line(NamedTuple):
    labels: tuple[int, ...]
    """All that its move's text can stand for."""
    conditions: tuple[Condition, ...]
    sieve: int = -1
    """The bits of its labels."""


class Section(NamedTuple):
    words: tuple[str, ...]
    """The first words of the prompts that it serves. With none, it serves all."""
    lines: tuple[Line, ...]


class Priorities(NamedTuple):
    """A list, as it applies to one configuration."""

    sections: tuple[Section, ...]
    counter: type[Counter]


class Follower:
    """Follows a list for one seat."""

    sections: tuple[Section, ...]
    counter: Counter
    labels: list[int]
    """Those of the open question's moves. A move may have several."""
    answers: list[int]
    """For each of `labels`, its move."""
    sieve: int = 0
    """A bit for each of `labels`, by which most lines are passed over at once."""
    matches: list[int]

    def __init__(self, priorities: Priorities) -> None:
        self.counter = priorities.counter()
        self.sections = tuple(
            Section(
                words, tuple(line._replace(sieve=reduce(or_, map(_bit, line.labels), 0)) for line in lines)
            )
            for words, lines in priorities.sections
        )
        self.labels, self.answers, self.matches = [], [], []

    def answer(self, question: Question, options: Any, prompt: str, luck: Luck) -> int:
        """An index into the question's keys."""
        labels, answers, eyes, sieve = self.labels, self.answers, 1 << question.player.index, 0
        labels.clear()
        answers.clear()
        for answer, place in enumerate(question.places):
            own = PASS if place == PASSED else label(options[place], eyes, labels)
            while len(answers) < len(labels):
                sieve |= _bit(labels[len(answers)])
                answers.append(answer)
            sieve |= _bit(own)
            labels.append(own)
            answers.append(answer)
        self.sieve = sieve
        if self._find(question.player, opening_of(prompt)):
            return self.matches[luck.below(len(self.matches)) if len(self.matches) > 1 else 0]
        return luck.below(len(question.keys))

    def _find(self, player: Player, prompt: str | None) -> bool:
        """Fill `matches` with the moves of the first line that applies, and return whether one does."""
        for words, lines in self.sections:
            if words and prompt is not None and first_word(prompt) not in words:
                continue
            for line in lines:
                if (
                    self.sieve & line.sieve
                    and self._is_offered(line.labels)
                    and all(self._holds(each, player) for each in line.conditions)
                ):
                    if words and prompt is None:
                        stop(Limit.TEXT)
                    return True
        return False

    def _is_offered(self, wanted: tuple[int, ...]) -> bool:
        matches = self.matches
        matches.clear()
        for each in wanted:
            for place, offered in enumerate(self.labels):
                if (offered != PASS if each == ANY else offered == each) and self.answers[
                    place
                ] not in matches:
                    matches.append(self.answers[place])
        return len(matches) > 0

    def _holds(self, condition: Condition, player: Player) -> bool:
        total = 0.0
        for term in condition.terms:
            total += self.counter.value(term, player)
        return condition.accepted & (LESS if total < 0 else GREATER if total > 0 else EQUAL) != 0


def _bit(label: int) -> int:
    return rotate_left(1, label >> 3 & 63)
