"""Where bots meet a game. For those that think, the true game pauses, and they do so in imagined ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from feltwork.bots.explorer import Explorer
from feltwork.bots.greedy import Greedy
from feltwork.bots.minds import Mind
from feltwork.bots.priorities import Follower, Priorities
from feltwork.bots.rolling import needs_roller
from feltwork.bots.styles import Style
from feltwork.bots.truth import RememberingTruth, Truth
from feltwork.engine.examining.examiner import Examiner
from feltwork.engine.imagining import Imagination
from feltwork.engine.playouts import Playouts
from feltwork.engine.state import now, release, restore, save, tidy
from feltwork.engine.turns import play_out
from feltwork.model.bits import mix
from feltwork.model.bot_hints import BotHints
from feltwork.model.memory import remember
from feltwork.model.moves import move_key
from feltwork.model.players import Player
from feltwork.model.table import current

MIND, PRIORITIES, GREEDY, RANDOM, MCTS = range(-5, 0)
_INSTANT = 1e-6


class Brain(NamedTuple):
    """A bot, as numbers."""

    kind: int
    """`MIND`, `PRIORITIES`, `GREEDY`, `RANDOM`, `MCTS`, or the index of one of the game's strategies."""
    amount: int = 0
    """Simulations or worlds a move, the strategy's number, or a hash of the priority list."""
    seconds: float = 0.0
    variety: int = 0
    """A hash of whatever else tells it from others of its kind."""

    @property
    def imagines(self) -> bool:
        return self.kind not in (RANDOM, PRIORITIES)


class Arena(Playouts):
    """Plays games between bots, or finds one bot's move."""

    brains: list[Brain]
    """One for each seat."""
    truth: Truth
    mindful: list[int]
    """The seats whose bots imagine or count unseen cards."""
    imagination: Imagination | None
    """What no bot needs is None, here and below, and then nothing to do with it is compiled."""
    explorer: Explorer | None
    greedy: Greedy | None
    hints: BotHints
    styles: list[Style]
    minds: list[Mind | None]
    """One of each for each seat."""
    deadline: float = 0.0
    """Unless it is 0, when thinking stops, whatever the bot's own budget."""
    is_weighing: bool = False
    """Whether even a forced move is searched, for the sake of an estimate."""

    def __init__(
        self,
        brains: list[Brain],
        lists: Sequence[Priorities | None],
        advising: bool,
        hints: BotHints,
        styles: list[Style],
        minds: list[Mind | None],
        examiner: Examiner | None = None,
    ) -> None:
        super().__init__(examiner)
        self.recorder = None
        self.brains, self.hints, self.styles, self.minds = brains, hints, styles, minds
        kinds = {brain.kind for brain in brains}
        thinkers = sum(brain.imagines << seat for seat, brain in enumerate(brains))
        followers = [None if each is None else Follower(each) for each in lists]
        self.mindful = [
            seat
            for seat, (brain, listed) in enumerate(zip(brains, lists, strict=True))
            if brain.imagines or (listed is not None and listed.counter.remembers)
        ]
        self.truth = (RememberingTruth if self.mindful else Truth)(followers, -1 if advising else thinkers)
        self.truth.whims = 0.0 if examiner is None else examiner.examination.whims
        self.imagination = Imagination() if thinkers else None
        searches = [style for brain, style in zip(brains, styles, strict=True) if brain.kind == MCTS]
        rolls = any(needs_roller(style, hints) for style in searches)
        self.explorer = Explorer(hints, rolls) if searches else None
        self.greedy = Greedy(hints) if GREEDY in kinds else None

    def play_game(self, keeping_moves: bool) -> None:
        truth = self.truth
        truth.start(self.host.luck.word())
        table = current()
        # A game that is taken up from a saved position has its memories already.
        if isinstance(truth, RememberingTruth) and not table.memories:
            seats = [table.seat_of(member) for member in self.mindful]
            remember(table, [table.eyes_of(seat) for seat in range(table.seats) if seat in seats])
        if self.imagination is not None:
            self._play_with_pauses(self.imagination)
            return
        # With no pause there is no replay, so the script can run on from turn to turn.
        self.moves += self.foregone
        truth.script, truth.cursor = self.moves, 0
        table.host = truth
        play_out()

    def _play_with_pauses(self, imagination: Imagination) -> None:
        truth, made = self.truth, self.moves
        truth.cursor = 0
        while not current().over:
            tidy()
            snapshot = save()
            before = truth.earlier = len(made)
            truth.script[:] = self.foregone[before:]
            while not truth.run():
                made += truth.script[len(made) - before :]
                truth.script.append(self._think(imagination, snapshot, mix(truth.seed, len(made))))
                made.append(truth.script[-1])
                restore(snapshot)
                tidy()
            made += truth.script[len(made) - before : truth.cursor]
            release(snapshot)

    def get_moves(self) -> list[int]:
        """A turn that stopped short may have made moves since its last pause."""
        truth = self.truth
        if self.imagination is not None and len(self.moves) >= truth.earlier:
            # A slice would need room on the heap, and the turn may have stopped for want of that.
            for place in range(len(self.moves) - truth.earlier, min(truth.cursor, len(truth.script))):
                self.moves.append(truth.script[place])
        return self.moves

    def move(self, script: list[int], seat: int, seed: int) -> int:
        """The key of a seat's move, given the moves made since the current state, which starts a turn.

        In a simultaneous round, the script answers the earlier questions too. Any legal answers will do.
        """
        truth, snapshot = self.truth, save()
        truth.start(seed)
        truth.script[:] = script
        if truth.run() or current().member_for(current().players[truth.open_player]) != seat:
            raise ValueError("the seat is not to move")
        if self.imagination is not None and self.brains[seat].imagines:
            return self._think(self.imagination, snapshot, seed)
        return truth.open_keys[truth.proposal]

    def move_by(self, script: list[int], seat: int, seed: int, deadline: float, is_weighing: bool) -> int:
        self.deadline, self.is_weighing = deadline, is_weighing
        return self.move(script, seat, seed)

    def _think(self, imagination: Imagination, snapshot: int, seed: int) -> int:
        index, keys = self.truth.open_player, self.truth.open_keys
        seat = current().players[index].seat
        member = current().member_for(current().players[index])
        brain = self.brains[member]
        if len(keys) > 1 or self.is_weighing:
            imagination.prepare(snapshot, self.truth.script, seat)
            seconds = brain.seconds
            if self.deadline:
                seconds = max(_INSTANT, min(seconds or self.deadline, self.deadline - now()))
            if brain.kind == MCTS and self.explorer is not None:
                budget, self.explorer.deadline = (brain.amount, seconds), self.deadline
                return self.explorer.best(imagination, index, keys, self.styles[member], budget, seed)
            if (mind := self.minds[member]) is not None:
                return mind.best(imagination, index, keys, brain.amount, seconds, seed)
            if brain.kind == GREEDY and self.greedy is not None:
                self.greedy.deadline = self.deadline
                return keys[self.greedy.best(imagination, index, seat, len(keys), brain.amount, seed)]
            if imagination.imagine(seed, None):
                self.hints._luck.seed(seed)
                key = _advice(self.hints, current().players[index], brain)
                if key in keys:
                    return key
        return keys[self.truth.proposal]

    def take_errors(self) -> int:
        """How many imagined games have raised since the last call."""
        errors = 0
        if self.explorer is not None:
            errors, self.explorer.errors = errors + self.explorer.errors, 0
        if self.greedy is not None:
            errors, self.greedy.errors = errors + self.greedy.errors, 0
        for mind in self.minds:
            if mind is not None:
                errors, mind.errors = errors + mind.errors, 0
        return errors

    def take_simulations(self) -> int:
        """How many simulations have found a world to run in, since the last call."""
        if self.explorer is None:
            return 0
        simulations, self.explorer.simulations = self.explorer.simulations, 0
        return simulations

    # What the search calls, and what it found

    def simulate(self, seed: int, line: list[int], payoffs: list[float]) -> int:
        assert self.explorer is not None
        assert self.imagination is not None
        return self.explorer.simulate(self.imagination, seed, line, payoffs)

    def votes(self, key: int) -> int:
        assert self.explorer is not None
        return self.explorer.search.votes(key)

    def estimate(self, key: int, seat: int) -> float:
        return -1.0 if self.explorer is None else self.explorer.search.estimate(key, seat)


def _advice(hints: BotHints, player: Player, brain: Brain) -> int:
    """The key of the option that one of the game's strategies wants, or after those, one of its hints'."""
    game, eyes = current().game, 1 << player.index
    for number, (strategy, takes_amount) in enumerate(game._strategies):
        if number == brain.kind:
            if takes_amount:
                return move_key(strategy(game, player, brain.amount), eyes)
            return move_key(strategy(game, player), eyes)
    for number, (strategy, takes_amount) in enumerate(hints._strategies):
        if number == brain.kind - len(game._strategies):
            if takes_amount:
                return move_key(strategy(hints, game, player, brain.amount), eyes)
            return move_key(strategy(hints, game, player), eyes)
    raise IndexError("no such strategy")
