"""One finished match as a tally, just as if it had been a game of a series."""

from __future__ import annotations

from typing import Any

from feltwork.bots.batch import Batch
from feltwork.engine.arranging import seed_table
from feltwork.engine.examining.census import Census
from feltwork.engine.examining.effects import NOBODY
from feltwork.engine.examining.examiner import Examination, Examiner
from feltwork.engine.examining.observer import Observer
from feltwork.engine.faults import guarded
from feltwork.engine.interpreter import Interpreter
from feltwork.engine.match import Match
from feltwork.engine.prompts import EVENTS, running
from feltwork.engine.reasons import reasons_of
from feltwork.engine.scoresheet import Scoresheet
from feltwork.engine.turns import split_seed
from feltwork.model.entity import Entity
from feltwork.model.host import Question, Stop
from feltwork.model.measures import measure_names
from feltwork.model.players import TurnOrder
from feltwork.model.table import Table, current
from feltwork.playtest.tally import Tally


def is_cut_short(match: Match) -> bool:
    """Whether it was ended by a resignation, a timeout or an agreed draw, and not by its rules."""
    before = match.history[-2:][0]._halt.table
    after = match.position._halt.table
    return bool(match.moves) and match.moves[-1].text in EVENTS and after.rounds == before.rounds


def tally_of(match: Match, number: int) -> Tally:
    """As game `number` of its series."""
    configuration = match._configuration
    rules, table, sheet = configuration.rules, configuration.clone(match.position._halt.table), Scoresheet()
    with running(table, match.seed):
        sheet.note(table)
    examiner = Interpreter(_Examiner(table), configuration)
    with guarded(match.seed):
        census = Census.of(examiner.call("follow", number, _keys_of(match), match.seed))
    name_reason = (lambda _: table.reason) if is_cut_short(match) else reasons_of(rules).name
    batch = Batch(name_reason, measure_names(rules._measures, len(table.players)), counts=census)
    batch.add(sheet)
    return Tally.of(batch, configuration.seats, number)


def _keys_of(match: Match) -> list[int]:
    """Of the moves that were resolved, in the order in which the rules asked for them."""
    keys, history = [], match.history
    for before, (seat, text), after in zip(history, match.moves, history[1:], strict=False):
        if after._halt.table.rounds == before._halt.table.rounds:
            continue
        last = None if text in EVENTS else before._place_of(seat)
        for place, (prompt, answer) in enumerate(zip(before._halt.prompts, before._staged, strict=True)):
            answer = prompt.read(text) if place == last else answer
            if answer is not None and prompt.seat not in after.departed:
                keys.append(prompt.question.keys[answer])
    return keys


class _CutShort(Stop):
    """The players stopped here."""


class _Observer(Observer):
    last_round = 0

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        table = current()
        if table.rounds >= self.last_round:
            raise _CutShort
        if not table.departed() >> question.player.seat & 1:
            super().pose(question, options, prompt)


class _Examiner(Examiner):
    """It also follows games in which seats left, which no series has. It runs only on the interpreter."""

    def __init__(self, final: Table) -> None:
        super().__init__(Examination(1), final, 0)
        self._final = final
        self.observer = observer = _Observer(self.counts, final)
        observer.last_round = final.rounds

    def follow(self, number: int, keys: list[int], seed: int) -> list[int]:
        table = current()
        seed_table(table, *split_seed(seed))
        # Each takes effect only from its round.
        table.departures = self._final.departures
        order = Entity.find(table.game, TurnOrder)
        self.observer.first_in_turn = NOBODY if order is None else order.current.seat
        self.examine(number, keys, self._final.turns, 0)
        return self.take()

    def _step(self) -> None:
        try:
            super()._step()
        except _CutShort:
            table = current()
            self.observer.effects.end_turn(table, self.counts)
            table.over, table.winners, table.tied = True, self._final.winners, self._final.tied
