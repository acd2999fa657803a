"""Playing by a priority list: the first line whose move is on offer and whose conditions hold.

It answers in the true game, with no imagining, so it must read only what its seat knows: its own
question, and the numbers of `quantities`. The list is data, so an edit to it compiles nothing.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from feltwork.bots.labels import label
from feltwork.bots.quantities import Counter, Term
from feltwork.model.drawing import PASSED
from feltwork.model.generators import Luck
from feltwork.model.host import Question
from feltwork.model.keys import PASS
from feltwork.model.players import Player
from feltwork.native.library.primitives import stop
from feltwork.native.library.strings import first_word, opening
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
        self.sections, self.counter = priorities.sections, priorities.counter()
        self.labels, self.answers, self.matches = [], [], []

    def answer(self, question: Question, options: Any, prompt: str, luck: Luck) -> int:
        """An index into the question's keys."""
        self.labels.clear()
        self.answers.clear()
        eyes = 1 << question.player.index
        for answer, place in enumerate(question.places):
            self.labels.append(PASS if place == PASSED else label(options[place], eyes, self.labels))
            while len(self.answers) < len(self.labels):
                self.answers.append(answer)
        self.sieve = 0
        for each in self.labels:
            self.sieve |= _bit(each)
        if self._find(question.player, opening(str(prompt))):
            return self.matches[luck.below(len(self.matches))]
        return luck.below(len(question.keys))

    def _find(self, player: Player, prompt: str | None) -> bool:
        """Fill `matches` with the moves of the first line that applies, and return whether one does."""
        for words, lines in self.sections:
            if words and prompt is not None and first_word(prompt) not in words:
                continue
            for line in lines:
                if self._is_offered(line.labels) and all(
                    self._holds(each, player) for each in line.conditions
                ):
                    if words and prompt is None:
                        stop(Limit.TEXT)
                    return True
        return False

    def _is_offered(self, wanted: tuple[int, ...]) -> bool:
        matches = self.matches
        matches.clear()
        for each in wanted:
            if self.sieve & _bit(each):
                for place, offered in enumerate(self.labels):
                    if offered == each and self.answers[place] not in matches:
                        matches.append(self.answers[place])
        return len(matches) > 0

    def _holds(self, condition: Condition, player: Player) -> bool:
        total = 0.0
        for term in condition.terms:
            total += self.counter.value(term, player)
        return condition.accepted & (LESS if total < 0 else GREATER if total > 0 else EQUAL) != 0


def _bit(label: int) -> int:
    return 1 << (label >> 3 & 31) + (label >> 9 & 31)
