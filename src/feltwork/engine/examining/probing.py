"""Asking how a game stood, by playing it on at random from the middle, many times."""

from __future__ import annotations

from feltwork.engine.examining.counts import STAGES, Counts, Topic
from feltwork.engine.state import restore, tidy
from feltwork.engine.turns import play_out
from feltwork.model.bits import mix
from feltwork.model.decisions import EndlessTurn
from feltwork.model.host import Host, Question
from feltwork.model.table import Table, current

NO_LEADER = -1

_CLEAR_LEAD = 0.2
"""In payoff. A smaller lead is often only the noise of the playouts."""
_MOST_MOVES = 6
"""Of a decision's moves, so many are tried."""


class Prober(Host):
    """Repeats a turn's first moves, makes the one on trial, and leaves the rest to new chance."""

    at_random = False
    playouts: int
    drawer: Host
    script: list[int]
    cursor: int = 0
    trial: int = -1
    """The index of the move to make once the script has run out, or -1 for any."""
    moves: int = 0
    seat: int = 0
    """Those of the decision on trial."""
    worths: list[float]
    """By seat, after `_sample`."""
    chances: list[float]
    """In this game, by stage and seat."""

    def __init__(self, playouts: int) -> None:
        super().__init__()
        self.playouts, self.drawer = playouts, Host()
        self.drawer.luck = self.luck
        self.script, self.worths, self.chances = [], [], []

    def resolve(self, questions: list[Question]) -> None:
        for question in questions:
            if self.cursor < len(self.script):
                question.answer = question.keys.index(self.script[self.cursor])
            elif self.cursor == len(self.script):
                self.moves, self.seat = len(question.keys), question.player.seat
                question.answer = self.trial % self.moves
                self._let_go(current())
            else:
                question.answer = self.luck.below(len(question.keys))
            self.cursor += 1

    def _let_go(self, table: Table) -> None:
        """From here on, chance is new. That includes the order of the cards that nobody has seen."""
        table.host = self.drawer
        table.rekey(self.luck.word(), self.luck.word())
        for card in table.cards:
            zone = card._zone
            if zone is not None and not zone._audience and card is zone._cards[0]:
                places = [place for place, other in enumerate(zone._cards) if not other._seen]
                order = [zone._cards[place] for place in places]
                for last in range(1, len(order)):
                    other = self.luck.below(last + 1)
                    order[last], order[other] = order[other], order[last]
                for place, moved in zip(places, order, strict=True):
                    zone._cards[place] = moved

    def _sample(self, snapshot: int, seed: int) -> None:
        """Put in `worths` each seat's mean payoff. Playouts in which the rules raise give nothing."""
        self.worths[:] = [0.0] * current().seats
        for playout in range(self.playouts):
            restore(snapshot)
            tidy()
            self.luck.seed(mix(seed, playout))
            current().host, self.cursor = self, 0
            if self.trial < 0:
                self._let_go(current())
            try:
                play_out()
            except (EndlessTurn, MemoryError):
                raise
            except Exception:
                continue
            for seat in range(len(self.worths)):
                self.worths[seat] += current().game.payoff(seat) / self.playouts

    def stage(self, snapshot: int, seed: int) -> None:
        """Estimate each seat's chance at the start of a turn."""
        self.trial = -1
        self._sample(snapshot, seed)
        self.chances += self.worths

    def gap(self, snapshot: int, script: list[int], seed: int, counts: Counts) -> None:
        """Measure what the decision that follows the script is worth.

        The best and the worst move are picked on some playouts and measured on others, so that
        luck in picking them does not count as a gap.
        """
        self.script[:] = script
        self.luck.seed(seed)
        first, tried = self.luck.below(1 << 20), 0
        best = worst = (0.0, 0)
        while tried == 0 or tried < min(self.moves, _MOST_MOVES):
            stride = max(1, self.moves // _MOST_MOVES) if tried else 0
            worth = (self._worth(snapshot, first + tried * stride, seed), first + tried * stride)
            best, worst = (max(best, worth), min(worst, worth)) if tried else (worth, worth)
            tried += 1
        if self.moves > 1:
            gap = self._worth(snapshot, best[1], ~seed) - self._worth(snapshot, worst[1], ~seed)
            counts.measure(Topic.GAP, 0, gap)

    def _worth(self, snapshot: int, trial: int, seed: int) -> float:
        self.trial = trial
        self._sample(snapshot, seed)
        return self.worths[self.seat]

    def end_game(self, table: Table, counts: Counts) -> None:
        """Tell the game's course, if it had a sole winner or winning team and a loser."""
        winners = 0 if table.tied else table.winners
        if winners and winners != (1 << table.seats) - 1 and len(self.chances) == STAGES * table.seats:
            self._tell(winners, table.seats, counts)
        self.chances.clear()

    def _tell(self, winners: int, seats: int, counts: Counts) -> None:
        changes, decided, former = 0, 0, NO_LEADER
        for stage in range(STAGES):
            chances = self.chances[stage * seats : (stage + 1) * seats]
            own = max(chance for seat, chance in enumerate(chances) if winners >> seat & 1)
            counts.measure(Topic.WINNERS_CHANCE, stage, own)
            leader = _leader(chances)
            won = leader != NO_LEADER and winners >> leader & 1 == 1
            if leader != NO_LEADER:
                counts.cite(Topic.LEADER, stage, int(won))
                changes += former not in (NO_LEADER, leader)
                former = leader
            decided = decided if won else stage + 1
        counts.cite(Topic.LEAD_CHANGES, changes)
        counts.cite(Topic.DECIDED, decided)


def _leader(chances: list[float]) -> int:
    """The first seat of the side that is clearly ahead. A team's seats have one and the same chance."""
    best = max(chances)
    behind = [chance for chance in chances if chance != best]
    return chances.index(best) if behind and best - max(behind) >= _CLEAR_LEAD else NO_LEADER
