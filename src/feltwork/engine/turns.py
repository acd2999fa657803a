"""Running a game one turn at a time, and the seeds that games follow from."""

from __future__ import annotations

from feltwork.engine.arranging import ArrangedTable, ResumedTable
from feltwork.engine.state import tidy
from feltwork.model.bits import mix, wrapping_add, wrapping_multiply
from feltwork.model.host import Ended, Host, Question, Refused, Stop
from feltwork.model.reflection import unchecked
from feltwork.model.table import Table, current

SEED_BITS = 128
_SERIES = 2**48 - 1
_MOST_REFUSALS = 1_000_000
"""Past it, the rules must be offering a failed try again and again."""
_STRIDE = 0x9E3779B97F4B


def split_seed(seed: int) -> tuple[int, int]:
    """A seed of up to 128 bits as the two signed words of a key."""
    low, high = seed % 2**64, (seed >> 64) % 2**64
    return wrapping_add(low, 0), wrapping_add(high, 0)


def vary(low: int, number: int) -> int:
    """The low word of the seed of game `number` in a series. Game 0 has the series' own seed."""
    return low & ~_SERIES | wrapping_add(low, wrapping_multiply(number, _STRIDE)) & _SERIES


def seed_of_game(seed: int, number: int) -> int:
    """The seed of game `number` in the series that starts with `seed`."""
    return seed & ~_SERIES | vary(split_seed(seed)[0], number) & _SERIES


def number_of_game(seed: int, own: int) -> int:
    """The reverse of `seed_of_game`, for a game of that series."""
    return (own - seed) * pow(_STRIDE, -1, _SERIES + 1) & _SERIES


def is_whim(seed: int, number: int, share: float) -> bool:
    """Whether a bot makes this move of a game at random, as it does such a share of them."""
    return share > 0 and mix(~seed, number) & 0xFFFF < share * 0x10000


@unchecked
def step(table: Table) -> None:
    """Run `begin`, or else one turn. The table must be the current one, and the game not over."""
    game = table.game
    table.rounds_before_turn = table.rounds
    try:
        if not table.begun:
            table.begun = True
            if isinstance(table, ArrangedTable):
                table.arrange()
            else:
                game.begin()
            return
        if table.departures:
            _tell_departures(table)
        table.turns += 1
        game.turn()
        table.stack._end_turn()
    except Ended:
        return
    except Refused:
        table.turns -= 1
    if table.turns >= game.max_turns or table.refusals > _MOST_REFUSALS:
        table.over = table.stalled = True


def _tell_departures(table: Table) -> None:
    # One that happens later in this very turn is already listed when the turn is replayed.
    while table.departures_told < len(table.departures):
        seat, since = table.departures[table.departures_told]
        if since >= table.rounds:
            return
        table.departures_told += 1
        for player in table.players:
            if player.seat == seat:
                table.game.on_leave(player)


def play_out() -> None:
    """Play the current game to its end."""
    while not current().over:
        tidy()
        step(current())


class Paused(Stop):
    """The turn has reached a decision that the script does not answer."""


class OffScript(Stop):
    """A scripted move is not legal, so the rules do not replay as they first played."""


class Scripted(Host):
    """Makes the moves of a script, then pauses at the first open decision."""

    at_random = False
    script: list[int]
    """The keys of the moves made so far in this turn."""
    cursor: int = 0
    open_player: int = 0
    open_keys: list[int]

    def __init__(self) -> None:
        super().__init__()
        self.script = []
        self.open_keys = []

    def run(self) -> bool:
        """Play a turn from the current state. Returns whether it got to the end."""
        table = current()
        table.host, self.cursor = self, 0
        try:
            step(table)
        except Paused:
            return False
        return True

    def resolve(self, questions: list[Question]) -> None:
        table = current()
        if isinstance(table, ResumedTable):
            table.change_key_if_due()
        for question in questions:
            if self.cursor == len(self.script):
                self.open_player = question.player.index
                self.open_keys[:] = question.keys
                raise Paused
            key = self.script[self.cursor]
            if question.keys[question.answer] != key:
                if key not in question.keys:
                    raise OffScript
                question.answer = question.keys.index(key)
            self.cursor += 1
