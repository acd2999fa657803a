"""Playing one game on the interpreter as a match would, but in one pass, keeping every turn."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from feltwork.conformance.report import Finding
from feltwork.conformance.sites import Site, calls
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import RuleFault
from feltwork.engine.log import Entry
from feltwork.engine.match import Move
from feltwork.engine.position import first_table
from feltwork.engine.presenter import Presenter
from feltwork.engine.prompts import Prompt, running
from feltwork.engine.results import Result, result_of
from feltwork.engine.turns import split_seed
from feltwork.model.bits import mix
from feltwork.model.generators import Luck
from feltwork.model.host import Host, Question
from feltwork.model.memory import remember
from feltwork.model.table import SPECTATORS, Table
from feltwork.model.zones import SeenBy, Zone

UNREPEATABLE = (
    "The rules played differently when this game was replayed. They must take all chance from dice, "
    "decks and at_random(), and keep all that changes in fields of the game."
)


@dataclass
class Turn:
    """One turn that was played, or `begin`."""

    walk: Walk
    earlier: int
    """How many moves came before it."""
    snapshot: Table
    table: Table
    """As the turn left it."""
    script: list[int]
    entries: list[Entry]
    site: Site | None = None
    """Where its last decision was asked for."""

    def finding(
        self, kind: str, text: str, site: Site | None, made: int | None = None, is_fault: bool = True
    ) -> Finding:
        """A finding that shows after so many of the turn's moves, by default all."""
        moves = self.walk.moves[: self.earlier + (len(self.script) if made is None else made)]
        return Finding(kind, text, is_fault, site, self.walk.seed, tuple(moves))


class Walk:
    """A game with the moves that these keys stand for, or else with random ones."""

    result: Result | None = None
    """None until the last turn has been played."""

    def __init__(self, configuration: Configuration, seed: int, keys: Sequence[int] | None = None) -> None:
        self.configuration, self.seed, self.keys = configuration, seed, keys
        self.moves: list[Move] = []
        self.shuffled_zones: set[int] = set()
        self.shuffled_cards: set[int] = set()
        self.luck = Luck()
        self.luck.seed(mix(*split_seed(seed)))

    def turns(self, asked: Callable[[Turn, Prompt], None] | None = None) -> Iterator[Turn]:
        """Play on, a turn at a time. `asked` is called before each move, with its answer already set."""
        snapshot = first_table(self.configuration, self.seed)
        remember(snapshot, [*map(snapshot.eyes_of, range(snapshot.seats)), SPECTATORS])
        while not snapshot.over:
            table = self.configuration.clone(snapshot)
            turn = Turn(self, len(self.moves), snapshot, table, [], [])
            with running(table, self.seed):
                _Walker(turn, asked).run()
                if table.over:
                    self.result = result_of(table)
            table.host = Host()
            yield turn
            snapshot = table

    def answer(self, question: Question) -> int:
        if self.keys is None:
            return self.luck.below(len(question.keys))
        if len(self.moves) == len(self.keys) or self.keys[len(self.moves)] not in question.keys:
            raise RuleFault(UNREPEATABLE, "", 0, self.seed)
        return question.keys.index(self.keys[len(self.moves)])


class _Walker(Presenter):
    def __init__(self, turn: Turn, asked: Callable[[Turn, Prompt], None] | None) -> None:
        super().__init__(turn.table, turn.walk.seed, -1, turn.entries)
        self.turn, self.asked, self.script = turn, asked, turn.script

    def resolve(self, questions: list[Question]) -> None:
        walk = self.turn.walk
        self.turn.site = next(iter(calls()), None)
        for prompt in self.posed:
            answer = prompt.question.answer = walk.answer(prompt.question)
            if self.asked is not None:
                self.asked(self.turn, prompt)
            walk.moves.append(Move(prompt.seat, prompt.moves[answer]))
            self.script.append(prompt.question.keys[answer])
        super().resolve(questions)

    def mingled(self, zone: Zone[Any]) -> None:
        super().mingled(zone)
        if zone.seen_by is not SeenBy.OWNER:
            self.turn.walk.shuffled_zones.add(zone._serial)
            self.turn.walk.shuffled_cards.update(card._number for card in zone._cards)
