"""The true game's host. It answers on the spot for the seats whose bots need no imagining."""

from __future__ import annotations

from typing import Any

from feltwork.bots.priorities import Follower
from feltwork.engine.remembering import Remembering
from feltwork.engine.turns import Scripted, is_whim
from feltwork.model.bits import mix
from feltwork.model.host import Question
from feltwork.model.table import current


class Truth(Scripted):
    """Past the end of its script, it adds the moves of random seats and of lists, and pauses for others."""

    followers: list[Follower | None]
    """One for each seat."""
    pausing: int
    """A mask of the seats at which it pauses."""
    whims: float = 0.0
    """The share of any bot's moves that are made at random instead."""
    seed: int = 0
    earlier: int = 0
    """How many moves came before the script."""
    posed: int = 0
    """How many questions the open round has so far."""
    proposal: int = 0
    """After a pause, the answer that a random seat or a list would have given."""

    def __init__(self, followers: list[Follower | None], pausing: int) -> None:
        super().__init__()
        self.followers, self.pausing = followers, pausing

    def start(self, seed: int) -> None:
        """Be ready for a new game, even if the last one stopped in the middle of a round."""
        self.seed, self.earlier, self.posed = seed, 0, 0

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        table = current()
        if table.departures and table.departed() >> question.player.seat & 1:
            return
        number = self.cursor + self.posed
        self.posed += 1
        if number >= len(self.script) and len(question.keys) > 1:
            # Each move has a seed of its own, so that a game can be taken up from any move.
            self.luck.seed(mix(self.seed, self.earlier + number))
            follower = self.followers[table.member_for(question.player)]
            if follower is None or is_whim(self.seed, self.earlier + number, self.whims):
                question.answer = self.luck.below(len(question.keys))
            else:
                question.answer = follower.answer(question, options, prompt, self.luck)

    def resolve(self, questions: list[Question]) -> None:
        self.posed = 0
        for place, question in enumerate(questions):
            if self.cursor + place == len(self.script):
                whim = is_whim(self.seed, self.earlier + len(self.script), self.whims)
                if self.pausing >> current().member_for(question.player) & 1 and not whim:
                    self.proposal = question.answer
                    break
                self.script.append(question.keys[question.answer])
        super().resolve(questions)


class RememberingTruth(Truth, Remembering):
    """For a table where some bot needs its seat's memory. Listening has a cost, which others are spared."""
