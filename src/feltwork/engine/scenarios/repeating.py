"""The moves of a turn in progress: as texts in a file, and as keys in a script."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import Any

from feltwork.engine.prompts import IllegalMove, Prompt, running
from feltwork.engine.scenarios.document import Key
from feltwork.engine.turns import Scripted
from feltwork.model.host import Question
from feltwork.model.table import Table


class Repeater(Scripted):
    """Makes the moves that it is given in one form, and notes them in the other."""

    def __init__(self, table: Table, keys: Sequence[int], texts: Sequence[str], key: Key) -> None:
        super().__init__()
        self.script, self.texts = list(keys), list(texts)
        self._table, self._key = table, key
        self._posed: dict[Question, Prompt] = {}

    def repeat(self) -> None:
        """Play the table on to its open decision."""
        if not self._table.over:
            with running(self._table, None):
                self.run()
        if self.cursor < len(self.texts):
            raise (self._key / self.cursor).error("the turn is over before this move.")

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        self._posed[question] = Prompt(self._table, 0, question, options, "")

    def resolve(self, questions: list[Question]) -> None:
        for number, question in enumerate(questions, start=self.cursor):
            prompt = self._posed.pop(question)
            if len(self.texts) == number < len(self.script):
                self.texts.append(prompt.moves[question.keys.index(self.script[number])])
            elif len(self.script) == number < len(self.texts):
                try:
                    self.script.append(question.keys[prompt.read(self.texts[number])])
                except IllegalMove as error:
                    raise (self._key / number).error(str(error)) from error
        if self.cursor < len(self.script) < self.cursor + len(questions):
            raise (self._key / self.cursor).error(
                f"this round takes {len(questions)} moves, one for each player."
            )
        super().resolve(questions)


def layout_of(table: Table) -> str:
    """A checksum of each card's face, its zone and who has seen it."""
    cards = [(card._face, getattr(card._zone, "_serial", 0), card._seen) for card in table.cards]
    return hashlib.blake2b(repr(cards).encode(), digest_size=6).hexdigest()
