"""Alpha-beta search, for any game. With many players it is paranoid: all other sides are taken to be one.

It searches imagined worlds. Where they can differ, by secrets, dice or simultaneous moves, each move's
values in several are added up.
"""

from __future__ import annotations

from weakref import WeakValueDictionary

from feltwork.bots.minds import Mind
from feltwork.bots.ordering import Candidate, Orderer
from feltwork.bots.stepping import FIRST_TURN, Unimaginable
from feltwork.bots.transpositions import AT_LEAST, AT_MOST, ENDLESS, Entry
from feltwork.engine.configuration import Configuration
from feltwork.engine.imagining import Imagination
from feltwork.engine.state import fingerprint, now, release, save, tidy
from feltwork.model.bits import mix
from feltwork.model.bot_hints import BotHints
from feltwork.model.decisions import EndlessTurn
from feltwork.model.endings import side_of
from feltwork.model.host import Stop
from feltwork.model.table import current

DEEPEST = 64
"""In decisions. With the forcing moves after them, calls stay within what either executor can nest."""
_MOST_FORCING = 8
_WORLDS_A_PLY, _MOST_WORLDS = 8, 64

# Values are whole numbers, so that a window can be shut. Results outrank haste, which outranks evaluations.
_GRAIN, _MOST_EVALUATION = 4096, 2.0**32
_SHARES, _RESULT, _DELAY = 1024, 1 << 44, 1 << 24
_INFINITY = 1 << 56


class OutOfTime(Stop):
    pass


class AlphaBeta(Mind):
    host: Orderer
    side: int = 0
    """A mask of the seats that it plays for in this world."""
    seat: int = 0
    first_move: int = 0
    deadline: float = 0.0
    """0 if its budget is a depth."""
    horizons: int = 0
    """How often a line has been cut off before the game's end."""
    is_rough: bool = False
    """Whether a turn has been finished at random, so that a win in it proves nothing."""
    order: list[int]
    """The keys of its own moves, the best first."""
    totals: list[int]
    """For each of those, its values in the worlds so far."""

    def __init__(self, hints: BotHints) -> None:
        self.host, self.order, self.totals = Orderer(hints), [], []

    def best(
        self, imagination: Imagination, player: int, keys: list[int], amount: int, seconds: float, seed: int
    ) -> int:
        table, host = current(), self.host
        self.deadline = now() + seconds if seconds > 0 else 0.0
        self.seat, self.first_move = table.players[player].seat, table.moves
        host.player = player
        host.has_guessed = table.may_hide_things() or imagination.witness.missed_a_move
        host.table.start()
        host.luck.seed(seed)
        self.order[:] = keys
        for index in range(1, len(keys)):
            other = host.luck.below(index + 1)
            self.order[index], self.order[other] = self.order[other], self.order[index]
        floor = save()
        try:
            self._deepen(imagination, amount or DEEPEST, seed)
        except (OutOfTime, Unimaginable):
            self.host.posed = -1
        release(floor)
        return self.order[0]

    def _deepen(self, imagination: Imagination, deepest: int, seed: int) -> None:
        for depth in range(1, deepest + 1):
            self.horizons, self.is_rough = 0, False
            if not self.host.has_guessed:
                value = self._search_one_world(imagination, depth, seed)
                is_decided = abs(value) > _RESULT * _SHARES // 4 and not self.is_rough
                if is_decided and not self.host.has_guessed:
                    return
            if self.host.has_guessed:
                self._search_worlds(imagination, depth, seed)
            if not self.horizons and (not self.host.has_guessed or _WORLDS_A_PLY * depth >= _MOST_WORLDS):
                return

    def _search_one_world(self, imagination: Imagination, depth: int, seed: int) -> int:
        self._enter(imagination, seed)
        best = -_INFINITY
        for index in range(len(self.order)):
            move = self._own(self.order[index])
            value = best + 1
            if index:
                value = self._after(imagination, FIRST_TURN, 0, seed, move, depth, best, best + 1)
            if value > best:
                value = self._after(imagination, FIRST_TURN, 0, seed, move, depth, best, _INFINITY)
            if self.host.has_guessed:
                break
            if value > best:
                best = value
                self.order.insert(0, self.order.pop(index))
        return best

    def _search_worlds(self, imagination: Imagination, depth: int, seed: int) -> None:
        self.totals[:] = [0] * len(self.order)
        for world in range(min(_WORLDS_A_PLY * depth, _MOST_WORLDS)):
            world_seed = mix(seed, world)
            self._enter(imagination, world_seed)
            for index in range(len(self.order)):
                move = self._own(self.order[index])
                self.totals[index] += self._after(
                    imagination, FIRST_TURN, 0, world_seed, move, depth, -_INFINITY, _INFINITY
                )
            if depth == 1:
                # Time may run out, and even one world is better than none.
                self._promote()
        self._promote()

    def _promote(self) -> None:
        best = self.totals.index(max(self.totals))
        self.order.insert(0, self.order.pop(best))
        self.totals.insert(0, self.totals.pop(best))

    def _enter(self, imagination: Imagination, seed: int) -> None:
        host = self.host
        host.seed, host.is_quiet, host.posed = seed, False, -1
        host.script.clear()
        host.moves.clear()
        host.run(imagination, FIRST_TURN, 0, False)
        # With secret teams, who its allies are is part of the guess.
        self.side = side_of(self.seat)

    def _own(self, key: int) -> Candidate:
        return next(move for move in self.host.moves if move.key == key)

    # Below the root. A turn is its snapshot, and where its moves start in the script.

    def _after(
        self,
        imagination: Imagination,
        snapshot: int,
        start: int,
        position: int,
        move: Candidate,
        depth: int,
        low: int,
        high: int,
    ) -> int:
        """A move's value to our side. At `low` or below, or at `high` or above, it is only a bound."""
        if self.deadline and now() > self.deadline:
            raise OutOfTime
        host, made, listed = self.host, len(self.host.script), len(self.host.moves)
        host.script.append(move.place)
        position, host.is_quiet = mix(position, move.key), False
        floor = -1
        try:
            is_over = host.run(imagination, snapshot, start, depth <= 1)
            value, settled = 0, False
            # A turn that is finished at random is a horizon too, even if the game ends in it.
            if current().host is not host:
                self.horizons, self.is_rough = self.horizons + 1, True
            while is_over and not settled:
                if current().over:
                    value, settled = self._result(), True
                    break
                if depth <= 1:
                    value, self.horizons = self._evaluation(), self.horizons + 1
                    if type(host.hints).is_forcing is BotHints.is_forcing or depth <= 1 - _MOST_FORCING:
                        settled = True
                        break
                if floor >= 0:
                    release(floor)
                tidy()
                floor = snapshot = save()
                if self.deadline and depth > 1:
                    position = fingerprint() or position
                start, host.is_quiet = len(host.script), depth <= 1
                host.contented = (self.side if value >= high else 0) | (~self.side if value <= low else 0)
                is_over = host.run(imagination, snapshot, start, False)
        except (EndlessTurn, MemoryError):
            raise
        except Exception:
            self.errors += 1
            value, settled, host.posed = -_RESULT * _SHARES, True, -1
        if not settled:
            value = self._choose(imagination, snapshot, start, position, listed, depth - 1, low, high, value)
        if floor >= 0:
            release(floor)
        del host.script[made:]
        del host.moves[listed:]
        return value

    def _choose(
        self,
        imagination: Imagination,
        snapshot: int,
        start: int,
        position: int,
        listed: int,
        depth: int,
        low: int,
        high: int,
        standing: int,
    ) -> int:
        """The open decision's value. With no depth left, its player may settle for `standing`."""
        host = self.host
        mover, sign = host.mover, 1 if self.side >> host.seat & 1 else -1
        # From here on, values are the mover's.
        least, most = (low, high) if sign > 0 else (-high, -low)
        best, favourite, horizons = -_INFINITY, -1, self.horizons
        if depth <= 0:
            best = sign * standing
        else:
            known = host.table.find(position)
            favourite = known.move
            if known.depth >= depth and (
                known.bounds == AT_LEAST | AT_MOST
                or (known.value >= most if known.bounds == AT_LEAST else known.value <= least)
            ):
                self.horizons += known.depth != ENDLESS
                return sign * known.value
        for index in range(listed, len(host.moves)):
            if best >= most:
                break
            move, bar = host.bring_forward(index, favourite if index == listed else -1), max(least, best)
            value = bar + 1
            is_scouted = index > listed and depth > 1 and most > bar + 1
            if is_scouted:
                edge = bar if sign > 0 else -bar - 1
                value = sign * self._after(
                    imagination, snapshot, start, position, move, depth, edge, edge + 1
                )
            if bar < value < most or not is_scouted:
                low, high = (bar, most) if sign > 0 else (-most, -bar)
                value = sign * self._after(imagination, snapshot, start, position, move, depth, low, high)
            if value > best:
                best = value
                favourite = move.number if value > least else favourite
                if best >= most and depth > 0:
                    host.table.reward(mover, move.key, depth)
        if depth > 0:
            bounds = AT_LEAST * (best > least) | AT_MOST * (best < most)
            reach = ENDLESS if self.horizons == horizons else depth
            host.table.keep(position, Entry(best, reach, bounds, favourite))
        return sign * best

    def _evaluation(self) -> int:
        worth = self.host.hints.evaluate(current().game, self.seat) * _GRAIN
        return int(max(-_MOST_EVALUATION, min(worth, _MOST_EVALUATION)))

    def _result(self) -> int:
        """A win is better soon, and a loss late. A fair share of a draw is worth an even position."""
        table = current()
        par = self.side.bit_count() / table.seats if self.side.bit_count() < table.seats else 0.5
        shares = 0 if table.stalled else int((table.game.payoff(self.seat) - par) * _SHARES)
        value = shares * (_RESULT - _DELAY * (table.moves - self.first_move))
        return value + self._evaluation() if shares else 0


_shared: WeakValueDictionary[BotHints, AlphaBeta] = WeakValueDictionary()


def alphabeta(configuration: Configuration, hints: BotHints) -> Mind:
    """The seats of one arena take turns with one search, and so with one table."""
    return _shared.setdefault(hints, AlphaBeta(hints))
