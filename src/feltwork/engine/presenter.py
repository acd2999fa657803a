"""The host that faces people: it plays on to the next open decision, and writes the log."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from feltwork.engine.cloning import Cloner
from feltwork.engine.faults import RuleFault
from feltwork.engine.frames import Frame, rule_frames
from feltwork.engine.log import UNSEEN_MOVE, Entry
from feltwork.engine.prompts import Prompt, as_member, running
from feltwork.engine.remembering import Remembering
from feltwork.engine.turns import OffScript
from feltwork.model.cards import Card
from feltwork.model.concealed import Concealed
from feltwork.model.drawing import PASSED, UNDECIDED
from feltwork.model.host import Host, Question
from feltwork.model.memory import remember
from feltwork.model.moves import move_key, move_text
from feltwork.model.players import Player
from feltwork.model.table import EVERYONE, SPECTATORS, Table
from feltwork.model.zones import Zone

_NOBODY = Host()
_UNREPEATABLE = (
    "The rules played differently when this turn was replayed. They must take all chance from dice, "
    "decks and at_random(), and keep all that changes in fields of the game."
)
_SWALLOWED = (
    "The rules caught the signal that stops a turn at an open decision. "
    "Write `except Exception:` in place of a bare `except:` or `except BaseException:`."
)


class Halt(NamedTuple):
    """Where play has stopped: at an open round, or at the end. Nothing in it is ever changed."""

    snapshot: Table
    """The table as the current turn began."""
    script: tuple[int, ...]
    """The keys of the moves made since."""
    table: Table
    """The table now."""
    prompts: tuple[Prompt, ...] = ()
    frames: tuple[Frame, ...] = ()
    outcomes: tuple[int, ...] = ()
    """What open chance has given in this turn."""
    places: tuple[int, ...] = ()
    """Where each move of the script lay among its options, which spares a replay listing them again."""

    def script_before(self, place: int) -> list[int]:
        """The moves up to one of the prompts. Others' staged ones are secret, so any legal ones stand in."""
        return [*self.script, *(prompt.question.keys[0] for prompt in self.prompts[:place])]


def advance(
    clone: Cloner,
    snapshot: Table,
    script: Sequence[int],
    seed: int,
    known_round: int,
    places: Sequence[int] = (),
) -> tuple[Halt, list[Entry]]:
    """Replay a turn and play on. Gives what happened once `known_round` had been resolved, too."""
    entries: list[Entry] = []
    if not snapshot.memories:
        remember(snapshot, [*map(snapshot.eyes_of, range(snapshot.seats)), SPECTATORS])
    table = clone(snapshot)
    while True:
        presenter = Presenter(table, seed, known_round, entries)
        presenter.script[:], presenter.places = script, places
        with running(table, seed):
            try:
                finished = presenter.run()
            except OffScript:
                raise RuleFault(_UNREPEATABLE, "", 0, seed) from None
        table.host = _NOBODY
        if presenter.cursor < len(script):
            raise RuleFault(_UNREPEATABLE, "", 0, seed)
        if not finished:
            open_round = (presenter.open, presenter.frames, tuple(presenter.outcomes), tuple(places))
            return Halt(snapshot, tuple(script), table, *open_round), entries
        if presenter.open:
            raise RuleFault(_SWALLOWED, "", 0, seed)
        if table.over:
            return Halt(table, (), table), entries
        snapshot, script, places, table = table, (), (), clone(table)


class Presenter(Remembering):
    tracing = guiding = True
    places: Sequence[int] = ()

    def __init__(self, table: Table, seed: int, known_round: int, entries: list[Entry]) -> None:
        super().__init__()
        self.table, self.seed, self.known_round, self.entries = table, seed, known_round, entries
        self.posed: list[Prompt] = []
        self.open: tuple[Prompt, ...] = ()
        self.frames: tuple[Frame, ...] = ()
        self.outcomes: list[int] = []

    def shortcut(
        self, player: Player, options: Any, legal: Callable[[Any], bool] | None, may_pass: bool
    ) -> int:
        if len(self.places) != len(self.script) or self.cursor == len(self.script) or self.table.departures:
            return UNDECIDED
        place, key = self.places[self.cursor], self.script[self.cursor]
        # A decision at which nothing is legal has no move in the script, and faulty rules may have strayed.
        if place == PASSED:
            fits = may_pass
        else:
            fits = place < len(options) and (legal is None or legal(options[place]))
            fits = fits and move_key(options[place], 1 << player.index) == key
        if not fits:
            return UNDECIDED
        question = Question(player, [key], [place])
        self.pose(question, options, "")
        self.resolve([question])
        return place

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        self.posed.append(Prompt(self.table, self.seed, question, options, str(prompt)))

    def resolve(self, questions: list[Question]) -> None:
        if self.open:
            raise RuleFault(_SWALLOWED, "", 0, self.seed)
        if self.cursor == len(self.script):
            self.open = tuple(prompt for prompt in self.posed if prompt.question in questions)
            self.frames = rule_frames()
        elif self.cursor + len(questions) > len(self.script):
            raise OffScript
        super().resolve(questions)

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        prompt = self.posed.pop(0)
        if self.table.rounds > self.known_round:
            answer, who = prompt.question.answer, as_member(player, self.table, prompt.seat)
            text, cover = f"{who}: {prompt.words(answer)}", f"{who}{UNSEEN_MOVE}"
            self.entries.append(Entry(self.table.public_rounds - 1, "move", audience, text, cover))

    def saw(self, audience: int, card: Card) -> None:
        super().saw(audience, card)
        self._note("card", audience, f"{card} is seen" + ("" if card._zone is None else f" in {card._zone}"))

    def rolled(self, outcome: int) -> int:
        self.outcomes.append(outcome)
        self._note("chance", 0, "")
        return outcome

    def shuffled(self, zone: Zone[Any]) -> None:
        super().shuffled(zone)
        self._note("shuffle", EVERYONE, f"{zone} shuffled")

    def learnt(self, audience: int, secret: Concealed, outcomes: list[int]) -> None:
        if not audience & ~secret._seen:
            self._note(
                "secret", audience, f"{secret} is {move_text(getattr(secret, 'value', None), audience)}"
            )

    def refused(self, player: Player, reason: str) -> None:
        moves = [place for place, entry in enumerate(self.entries) if entry.kind == "move"]
        for place in moves[-1:]:
            self.entries[place] = self.entries[place]._replace(audience=1 << player.index, cover=None)
        self._note("note", 1 << player.index, f"That fails: {reason}")

    def traced(self, line: str) -> None:
        self._note("rule", 0, line)

    def told(self, audience: int, text: str) -> None:
        self._note("note", audience, str(text))

    def _note(self, kind: str, audience: int, text: str) -> None:
        if self.table.rounds > self.known_round:
            self.entries.append(Entry(self.table.public_rounds, kind, audience, text))
