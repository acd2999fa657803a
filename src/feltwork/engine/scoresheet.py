"""Noting how each of a run of games came out. Either executor runs this code."""

from __future__ import annotations

from feltwork.engine.reasons import STALLED, ending_of
from feltwork.model.bits import GOLDEN, shift_right, wrapping_multiply
from feltwork.model.reflection import cold, unchecked
from feltwork.model.table import Table

COLUMNS = ("winners", "tied", "stalled", "turns", "moves")
OUTCOME = ("winners", "tied", "stalled", "turns", "ending", "games", "moves", "first")
"""Games that ended alike: how, then how many did, their moves in all, and the place of the first."""

_GAMES, _MOVES, _WIDTH = OUTCOME.index("games"), OUTCOME.index("moves"), len(OUTCOME)
_SLOT_BITS = 10


class Scoresheet:
    """A quick game takes less time to play than Python takes to read its row, so like games are added up."""

    games: int = 0
    keeps_rows: bool = True
    outcomes: list[int]
    """A number for each of `OUTCOME`, again and again. One may be listed twice, and each stall is apart."""
    scores: list[float]
    """For each game, a number for each seat. Without rows, games' are added up where nothing is rounded."""
    measures: list[float]
    """For each game, a number for each of its `measure_names`."""
    rows: list[int]
    """If it keeps them: for each game, a number for each of `COLUMNS`."""
    endings: list[int]
    """With rows, for each game, the key of its reason."""
    whole_scores: int = 0
    """How many of `scores` count. A game that stops while it is being noted may leave more."""
    _slots: list[int]
    """By an outcome's hash, where it may be."""

    def __init__(self) -> None:
        self.outcomes, self.scores, self.measures, self.rows, self.endings = [], [], [], [], []
        self._slots = [0] * (1 << _SLOT_BITS)

    def clear(self) -> None:
        self.games = self.whole_scores = 0
        self.outcomes.clear()
        self.scores.clear()
        self.measures.clear()
        self.rows.clear()
        self.endings.clear()

    def note(self, table: Table, ending: int | None = None) -> None:
        """Add a game that is over, with its own reason's key unless one is given."""
        for member in range(table.members):
            self.scores.append(table.game.seat_score(table.seat_of(member)))
        for method, takes_player in table.game._measures:
            if takes_player:
                for player in table.players:
                    self.measures.append(float(method(table.game, player)))
            else:
                self.measures.append(float(method(table.game)))
        if ending is None:
            ending = STALLED if table.stalled else ending_of(table)
        row = table.members_in(table.winners), int(table.tied), int(table.stalled), table.turns, table.moves
        self.enter(row, ending, table.members)

    @unchecked
    def enter(self, row: tuple[int, int, int, int, int], ending: int, seats: int) -> None:
        """Add a game whose scores and measures are already listed."""
        winners, tied, stalled, turns, moves = row
        if self.keeps_rows:
            self.endings.append(ending)
            self.rows += row
        stirred = wrapping_multiply(ending ^ winners ^ turns << 12, GOLDEN)
        slot, outcomes = shift_right(stirred, 64 - _SLOT_BITS), self.outcomes
        at = self._slots[slot]
        if (
            at >= len(outcomes)
            or outcomes[at] ^ winners
            | outcomes[at + 1] ^ tied
            | outcomes[at + 2]
            | stalled
            | outcomes[at + 3] ^ turns
            | outcomes[at + 4] ^ ending
        ):
            at = self._slots[slot] = self._open(winners, tied, stalled, turns, ending)
        # Nothing from here on needs memory, so nothing can stop with the game half counted.
        outcomes[at + _GAMES] += 1
        outcomes[at + _MOVES] += moves
        self.games += 1
        if self.whole_scores and not self.keeps_rows:
            _add_up(self.scores, self.whole_scores, seats)
        self.whole_scores = len(self.scores)

    @cold
    def _open(self, winners: int, tied: int, stalled: int, turns: int, ending: int) -> int:
        self.outcomes += (winners, tied, stalled, turns, ending, 0, 0, self.games)
        return len(self.outcomes) - _WIDTH


@unchecked
def _add_up(scores: list[float], last: int, seats: int) -> None:
    """Add the game's scores that start at `last` to those before them, if every sum is exact."""
    for place in range(last, last + seats):
        before, score = scores[place - seats], scores[place]
        # Taking the larger from their sum is exact (Dekker, 1971), so it shows any rounding.
        if before + score - before != score or before + score - score != before:
            return
    for place in range(last + seats - 1, last - 1, -1):
        scores[place - seats] += scores.pop()
