"""Playing whole games in bulk, and counting move sequences. Either executor runs this code."""

from __future__ import annotations

from feltwork.engine.arranging import ResumedTable, seed_table
from feltwork.engine.examining.examiner import Examiner
from feltwork.engine.scoresheet import Scoresheet
from feltwork.engine.state import release, restore, save, tidy
from feltwork.engine.turns import Scripted, play_out, step, vary
from feltwork.model.bits import mix
from feltwork.model.cards import Card
from feltwork.model.generators import Luck
from feltwork.model.host import Host, Question
from feltwork.model.players import Player
from feltwork.model.table import current


class Playouts:
    """Plays games at random from the current state, and leaves that state as it found it."""

    host: Host
    sheet: Scoresheet
    moves: list[int]
    """The keys of the last game's moves, for the subclasses that keep them."""
    foregone: list[int]
    """Moves known to start the next game, for the subclasses that would have to think about them."""

    stride: int = 1
    """It plays one game in so many."""
    salt: int = 0
    """See `Examination`."""
    examiner: Examiner | None
    recorder: Host | None
    """Plays the games that are to be examined. With no examiner, neither is compiled."""

    def __init__(self, examiner: Examiner | None = None) -> None:
        self.host, self.examiner = Host(), examiner
        self.salt = 0 if examiner is None else examiner.examination.salt
        self.sheet, self.moves, self.foregone = Scoresheet(), [], []
        self.recorder = None if examiner is None else Recorder(self.moves, self.host.luck)

    def forego(self, keys: list[int]) -> None:
        self.foregone[:] = keys

    def keep_rows(self, wanted: int) -> None:
        self.sheet.keeps_rows = bool(wanted)

    def stride_by(self, stride: int) -> None:
        self.stride = stride

    def play(self, low: int, high: int, first: int, count: int) -> None:
        """Play games `first` onwards of the series with this key."""
        self.sheet.clear()
        table = current()
        if isinstance(table, ResumedTable) and not self.foregone:
            self.foregone += table.script
        start = save()
        for number in range(first, first + count, self.stride):
            self._start(start, vary(low, number), high)
            self.moves.clear()
            examiner = self.examiner
            if examiner is None or not examiner.wants(number) or current().departures:
                self.play_game(False)
            else:
                self.play_game(True)
                turns = current().turns
                if not current().stalled:
                    self._start(start, vary(low, number), high)
                    examiner.examine(number, self.moves, turns, self.host.luck.word())
            self.sheet.note(current())
            if examiner is not None:
                examiner.busy = False
        restore(start)
        release(start)

    def _start(self, snapshot: int, low: int, high: int) -> None:
        restore(snapshot)
        seed_table(current(), low, high)
        self.host.luck.seed(mix(low, high) ^ self.salt)

    def play_game(self, keeping_moves: bool) -> None:
        host = self.host
        if self.recorder is not None and keeping_moves:
            host = self.recorder
        table = current()
        if isinstance(table, ResumedTable):
            self.moves += table.script if keeping_moves else ()
            _resume(host)
        current().host = host
        play_out()

    def count_games(self) -> int:
        return self.sheet.games

    def get_outcomes(self) -> list[int]:
        return self.sheet.outcomes

    def get_scores(self) -> list[float]:
        # A slice would need room on the heap, and the last game may have stopped for want of that.
        while len(self.sheet.scores) > self.sheet.whole_scores:
            self.sheet.scores.pop()
        return self.sheet.scores

    def get_measures(self) -> list[float]:
        return self.sheet.measures

    def get_rows(self) -> list[int]:
        return self.sheet.rows

    def get_endings(self) -> list[int]:
        return self.sheet.endings

    def count_moves(self) -> int:
        """How far a game that stopped had got."""
        return current().moves

    def get_moves(self) -> list[int]:
        return self.moves

    def take_counts(self) -> list[int]:
        """See `Counts.take`."""
        return [] if self.examiner is None else self.examiner.take()

    def are_counts_spoilt(self) -> bool:
        return self.examiner is not None and self.examiner.busy


def _resume(successor: Host) -> None:
    """Finish a saved turn. If a seat has left, finish the game: only listing moves gives it its defaults."""
    while not current().over:
        tidy()
        table = current()
        assert isinstance(table, ResumedTable)
        table.host = _Resumer(table, successor)
        step(table)
        table.host, table.script = successor, ()
        if not table.departures:
            return


class _Resumer(Host):
    """Repeats the moves of a saved turn, and then asks a host that plays at random."""

    at_random = False
    table: ResumedTable
    successor: Host
    cursor: int = 0

    def __init__(self, table: ResumedTable, successor: Host) -> None:
        self.table, self.successor, self.luck = table, successor, successor.luck

    def resolve(self, questions: list[Question]) -> None:
        self.table.change_key_if_due()
        if self.cursor < len(self.table.script):
            for question in questions:
                question.answer = question.keys.index(self.table.script[self.cursor])
                self.cursor += 1
            return
        if not self.table.departures:
            self.table.host = self.successor
        self.successor.resolve(questions)


class Recorder(Host):
    """Plays at random, and keeps the key of each move."""

    listening = deaf_to_hints = True
    keys: list[int]

    def __init__(self, keys: list[int], luck: Luck) -> None:
        self.keys, self.luck = keys, luck

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        self.keys.append(key)


class Recording(Playouts):
    """Plays the same games as `Playouts`, and keeps their moves."""

    def __init__(self) -> None:
        super().__init__()
        self.host = Recorder(self.moves, Luck())


class Perft:
    """Counts the move sequences of a given length, under one key for chance."""

    host: Scripted
    stack: list[int]

    def __init__(self) -> None:
        self.host, self.stack = Scripted(), []

    def count(self, low: int, high: int, depth: int) -> int:
        start = save()
        table = current()
        seed_table(table, low, high)
        self.host.script.clear()
        if isinstance(table, ResumedTable):
            self.host.script += table.script
        total = self._from_new_turn(depth)
        restore(start)
        release(start)
        return total

    def _from_new_turn(self, depth: int) -> int:
        """Run turns until one asks a question, and count from there."""
        if depth == 0:
            return 1
        while not current().over:
            tidy()
            snapshot = save()
            if not self.host.run():
                total = self._from_question(snapshot, depth)
                release(snapshot)
                return total
            release(snapshot)
        return 0

    def _from_question(self, snapshot: int, depth: int) -> int:
        host = self.host
        if depth == 1:
            return len(host.open_keys)
        # Snapshots void all temporaries, so the keys and the script wait on a stack in the host's memory.
        made, choices = len(host.script), len(host.open_keys)
        waiting = len(self.stack)
        self.stack += host.script
        self.stack += host.open_keys
        total = 0
        for choice in range(choices):
            restore(snapshot)
            tidy()
            host.script[:] = self.stack[waiting : waiting + made]
            host.script.append(self.stack[waiting + made + choice])
            if host.run():
                host.script.clear()
                total += self._from_new_turn(depth - 1)
            else:
                total += self._from_question(snapshot, depth - 1)
        del self.stack[waiting:]
        return total
