"""The engine's side of a user's bot: it lays out whichever imagined world the bot turns to."""

from __future__ import annotations

from typing import Any

from feltwork.bots.stepping import FIRST_TURN, Stepper, Unimaginable
from feltwork.engine.aside import copy_aside, split_heap, swap_heap
from feltwork.engine.imagining import Imagination
from feltwork.engine.state import release, save, tidy
from feltwork.engine.turns import play_out
from feltwork.model.bits import mix
from feltwork.model.bot_hints import BotHints
from feltwork.model.decisions import EndlessTurn
from feltwork.model.generators import Luck
from feltwork.model.host import Question
from feltwork.model.table import current


class Guide(Stepper):
    """One world is on the table at a time. Any other is replayed from its number and its moves.

    The bot's own code runs with the heap aside, and each method here swaps it for as long as it works.
    """

    hints: BotHints
    imagination: Imagination | None
    marks: list[int]
    whims: Luck
    """The bot's own chance."""
    first_seed: int = 0
    stamps: int = 0
    """How many have been given out. Each names one state of one world."""
    stamp: int = 0
    """Of what is on the table."""
    snapshot: int = FIRST_TURN
    has_failed: bool = False
    errors: int = 0
    member: int = 0
    keys: list[int]
    places: list[int]
    """Of the open decision."""

    def __init__(self, hints: BotHints) -> None:
        super().__init__()
        self.hints, self.imagination, self.whims = hints, None, Luck()
        self.marks, self.keys, self.places = [0, 0, 0], [], []

    def begin(self, imagination: Imagination, player: int, seed: int) -> None:
        self.imagination, self.player, self.first_seed = imagination, player, seed
        self.stamps, self.stamp, self.snapshot = 0, 0, FIRST_TURN
        self.whims.seed(mix(seed, -1))
        self.hints._luck.seed(mix(seed, -2))
        current().host = self
        split_heap(self.marks)
        swap_heap(self.marks)

    def end(self) -> None:
        swap_heap(self.marks)
        self._drop_snapshot()

    def new_stamp(self) -> int:
        self.stamps += 1
        return self.stamps

    def lay_out(self, number: int, places: list[int], ending: int) -> None:
        """Put a world on the table, after these moves, and after a playout if `ending` is not 0."""
        self._drop_snapshot()
        self.seed, self.has_failed = mix(self.first_seed, number), False
        self.script.clear()
        self.go_on(0)
        for place in places:
            self.script.append(place)
            self.go_on(0)
        if ending:
            self.go_on(ending)

    def go_on(self, ending: int) -> None:
        """Follow the script to the next open decision, or with an `ending` play on at random by that."""
        swap_heap(self.marks)
        try:
            self._go_on(ending)
        except Unimaginable:
            self.has_failed = True
        except (EndlessTurn, MemoryError):
            raise
        except Exception:
            self.errors, self.has_failed = self.errors + 1, True
        current().host = self
        swap_heap(self.marks)

    def _go_on(self, ending: int) -> None:
        imagination = self.imagination
        assert imagination is not None
        self.salt = ending
        is_between_turns = self.run(imagination, self.snapshot, 0, ending != 0)
        if ending:
            play_out()
        while is_between_turns and not current().over:
            self._drop_snapshot()
            tidy()
            self.snapshot = save()
            self.script.clear()
            is_between_turns = self.run(imagination, self.snapshot, 0, False)

    def _drop_snapshot(self) -> None:
        if self.snapshot != FIRST_TURN:
            release(self.snapshot)
        self.snapshot = FIRST_TURN

    def pause(self, question: Question) -> None:
        self.member = current().member_for(question.player)
        self.keys[:], self.places[:] = question.keys, question.places

    @property
    def is_over(self) -> bool:
        return self.has_failed or current().over

    def worth(self, member: int, is_final: bool) -> float:
        if not 0 <= member < current().members:
            raise ValueError("there is no such seat")
        if self.has_failed:
            return 0.0
        swap_heap(self.marks)
        table = current()
        try:
            seat = table.seat_of(member)
            worth = float(table.game.payoff(seat) if is_final else self.hints.evaluate(table.game, seat))
        except Exception:
            self.errors, worth = self.errors + 1, 0.0
        swap_heap(self.marks)
        return worth

    def copy_game(self) -> Any:
        if self.has_failed:
            # The table may hold a try that was never redealt.
            raise ValueError("this world could not be imagined, or its rules raised an error")
        holder = [current()]
        swap_heap(self.marks)
        copy_aside(self.marks, holder)
        swap_heap(self.marks)
        return holder[0].game


def guide() -> Guide:
    """It is found through the table, so that nothing which a bot holds leads to it."""
    host = current().host
    if not isinstance(host, Guide):
        raise RuntimeError("a situation and its worlds can be used only during their move, in its thread")
    return host
