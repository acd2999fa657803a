"""Playing games in which some seats are outside players.

Native code never calls Python, so each game is a match, and our own bots are asked move by move.
"""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from feltwork.bots.batch import Batch
from feltwork.bots.outside import Forfeit, Outsider
from feltwork.bots.worker import Worker
from feltwork.engine.faults import RuleFault
from feltwork.engine.match import Match
from feltwork.engine.position import Position
from feltwork.engine.prompts import DRAW_AGREED, IllegalMove, running
from feltwork.engine.scoresheet import Scoresheet
from feltwork.engine.turns import is_whim, seed_of_game, split_seed
from feltwork.model.bits import mix
from feltwork.model.keys import text_key
from feltwork.native.problems import Stopped

if TYPE_CHECKING:
    from feltwork.bots.native_rig import NativeRig
    from feltwork.bots.runner import Runner

FORFEIT = "forfeit"
_LEAVINGS = {text_key(reason): reason for reason in (FORFEIT, "resignation")}


class Referee(Worker):
    """A worker with outside players of its own. Its games are not examined."""

    match: Match | None = None
    """The last game, as far as it got."""
    clocks: dict[int, list[float]]
    """By seat, the seconds that each move in it took."""

    def __init__(self, runner: Runner, native: NativeRig | None) -> None:
        super().__init__(runner, native)
        self._outsiders: dict[int, Outsider] = {
            seat: bot.outsider(runner.configuration)
            for seat, bot in enumerate(runner.bots)
            if bot.outsider is not None
        }
        for outsider in self._outsiders.values():
            runner.remarks.update(dict.fromkeys(outsider.notes))

    def advise(self, game: Match | Position, seat: int, seed: int, seconds: float | None = None) -> str:
        if seat not in self._outsiders:
            return super().advise(game, seat, seed, seconds)
        outsider, position = self._outsiders[seat], game.position if isinstance(game, Match) else game
        try:
            move = outsider.move(game, seat, seed)
            self._runner.remarks.update(dict.fromkeys(outsider.notes))
            try:
                move = move if move in position.legal_moves(seat) else position._play(seat, move)[1]
                if move == DRAW_AGREED:
                    raise IllegalMove("Nobody has offered a draw.")
                return move
            except IllegalMove as error:
                raise Forfeit("illegal move", f"it played an illegal move: {error}") from None
        except Forfeit as forfeit:
            outsider.close()
            who = f"{self._runner.bots[seat].name} forfeits in seat {seat}, in round {position.round + 1}"
            raise Forfeit(forfeit.cause, f"{who}: {forfeit.message.rstrip('.')}.") from None
        except BaseException:
            # It may be in the middle of an answer.
            outsider.close()
            raise

    def play(self, seed: int, first: int, count: int, keeping_rows: bool = True) -> Batch:
        batch = Batch(self._name_reason, self._runner.measure_names)
        while len(batch) < count and batch.fault is None and not self._stop.is_set():
            self.match = None
            try:
                self._play_game(batch, seed_of_game(seed, first + len(batch)))
            except RuleFault as fault:
                batch.fault, batch.fault_moves = fault, len(self.match.moves) if self.match else 0
            except Stopped:
                # Only an interruption gets this far.
                break
        return batch

    def _name_reason(self, key: int) -> str:
        return _LEAVINGS.get(key) or self._runner.reasons.name(key)

    def _play_game(self, batch: Batch, seed: int) -> None:
        match = self.match = Match(self._runner.configuration, seed)
        examination, forfeits, is_forfeited = self._runner.examination, [], False
        luck = mix(*split_seed(seed)) ^ (examination.salt if examination else 0)
        self.clocks = {}
        while waiting := match.next_to_play():
            seat, number, is_forfeited = waiting[0], len(match.moves), False
            if examination and is_whim(luck, number, examination.whims):
                moves = match.legal_moves(seat)
                move = moves[mix(luck, number) % len(moves)]
            else:
                asked = time.perf_counter()
                try:
                    move = self.advise(match, seat, mix(luck, number))
                except Forfeit as forfeit:
                    move, is_forfeited = forfeit.move, True
                    forfeits.append((len(batch), seat, forfeit))
                self.clocks.setdefault(seat, []).append(time.perf_counter() - asked)
            if self._stop.is_set():
                return
            match.play_move(seat, move)
        table, sheet = match.position._halt.table, Scoresheet()
        with running(table, seed):
            sheet.note(table, text_key(FORFEIT) if is_forfeited else None)
        batch.add(sheet)
        batch.forfeits += forfeits

    def interrupt(self) -> None:
        super().interrupt()
        for outsider in self._outsiders.values():
            outsider.interrupt()

    def close(self) -> None:
        for outsider in self._outsiders.values():
            outsider.close()
