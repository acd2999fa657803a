"""Where bots meet a game. For those that think, the true game pauses, and they do so in imagined ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from feltwork.bots.greedy import Greedy, Lister
from feltwork.bots.mcts import FAILED, FINISHED, STALLED
from feltwork.bots.priorities import Follower, Priorities
from feltwork.bots.truth import RememberingTruth, Truth
from feltwork.engine.examining.examiner import Examiner
from feltwork.engine.imagining import Imagination
from feltwork.engine.playouts import Playouts
from feltwork.engine.state import release, restore, save, tidy
from feltwork.engine.turns import play_out
from feltwork.model.bits import mix
from feltwork.model.cards import Card
from feltwork.model.concealed import Concealed
from feltwork.model.decisions import EndlessTurn
from feltwork.model.host import Hint, Host, Question
from feltwork.model.memory import remember
from feltwork.model.moves import move_key
from feltwork.model.players import Player
from feltwork.model.table import Table, current

PRIORITIES, GREEDY, RANDOM, MCTS = range(-4, 0)


class Brain(NamedTuple):
    """A bot, as numbers."""

    kind: int
    """`PRIORITIES`, `GREEDY`, `RANDOM`, `MCTS`, or the index of one of the game's strategies."""
    amount: int = 0
    """Simulations or worlds a move, the strategy's number, or a hash of the priority list."""
    seconds: float = 0.0

    @property
    def imagines(self) -> bool:
        return self.kind not in (RANDOM, PRIORITIES)


class Searcher(Protocol):
    """The search, as a game reaches it."""

    def best(self, situation: int, keys: list[int], simulations: int, seconds: float, seed: int) -> int: ...
    def decide(self, seat: int, situation: int, keys: list[int]) -> int: ...


class Explorer(Host):
    """Lets the search make a simulation's moves for as long as they are in its tree."""

    at_random = False
    listening = True
    search: Searcher
    beyond: Host
    """Who plays on outside the tree: one of the next two."""
    drawer: Host
    lister: Lister
    heard: list[int]
    """For each player, a hash of what they have observed since the search began."""

    def __init__(self) -> None:
        super().__init__()
        self.drawer, self.lister, self.heard = Host(), Lister(), []
        self.beyond = self.drawer

    def reset(self, table: Table, seed: int) -> None:
        self.beyond = self.lister if table.departures else self.drawer
        self.beyond.luck.seed(seed)
        self.heard.clear()
        self.heard.extend(range(len(table.players)))

    def resolve(self, questions: list[Question]) -> None:
        for question in questions:
            player = question.player
            question.answer = self.search.decide(player.seat, self.heard[player.index], question.keys)
            if question.answer < 0:
                question.answer = ~question.answer
                current().host = self.beyond

    def _hear(self, audience: int, value: int) -> None:
        for index in range(len(self.heard)):
            self.heard[index] = mix(self.heard[index], value if audience >> index & 1 else 0)

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        self._hear(audience, key)

    def saw(self, audience: int, card: Card) -> None:
        self._hear(audience, card._face)

    def hinted(self, hint: Hint, card: Card, told: int) -> None:
        self._hear(hint.audience, told)

    def learnt(self, audience: int, secret: Concealed, outcomes: list[int]) -> None:
        self._hear(audience, outcomes[secret._index])

    def rolled(self, outcome: int) -> int:
        self._hear(-1, outcome)
        return outcome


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
    errors: int = 0
    """How many imagined games have raised since `take_errors`."""

    def __init__(
        self,
        brains: list[Brain],
        lists: Sequence[Priorities | None],
        advising: bool,
        examiner: Examiner | None = None,
    ) -> None:
        super().__init__()
        self.examiner = examiner
        self.brains = brains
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
        self.explorer = Explorer() if MCTS in kinds else None
        self.greedy = Greedy() if GREEDY in kinds else None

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
            self.moves += truth.script[len(self.moves) - truth.earlier : truth.cursor]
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

    def _think(self, imagination: Imagination, snapshot: int, seed: int) -> int:
        index, keys = self.truth.open_player, self.truth.open_keys
        seat = current().players[index].seat
        brain = self.brains[current().member_for(current().players[index])]
        if len(keys) > 1:
            imagination.prepare(snapshot, self.truth.script, seat)
            if brain.kind == MCTS and self.explorer is not None:
                return self.explorer.search.best(index, keys, brain.amount, brain.seconds, seed)
            if brain.kind == GREEDY and self.greedy is not None:
                return keys[self.greedy.best(imagination, index, seat, len(keys), brain.amount, seed)]
            if imagination.imagine(seed, None):
                key = _advice(current().players[index], brain)
                if key in keys:
                    return key
        return keys[self.truth.proposal]

    def take_errors(self) -> int:
        errors, self.errors = self.errors, 0
        if self.greedy is not None:
            errors, self.greedy.errors = errors + self.greedy.errors, 0
        return errors

    def simulate(self, seed: int) -> int:
        assert self.explorer is not None
        assert self.imagination is not None
        self.explorer.reset(current(), mix(seed, -1))
        try:
            if not self.imagination.imagine(seed, self.explorer):
                return FAILED
            play_out()
        except (EndlessTurn, MemoryError):
            # Too dear to meet again in every simulation.
            raise
        except Exception:
            self.errors += 1
            return FAILED
        return STALLED if current().stalled else FINISHED

    def payoff(self, seat: int) -> float:
        return current().game.payoff(seat)


def _advice(player: Player, brain: Brain) -> int:
    """The key of the option that one of the game's strategies wants."""
    game = current().game
    for number, (strategy, takes_amount) in enumerate(game._strategies):
        if number == brain.kind:
            if takes_amount:
                return move_key(strategy(game, player, brain.amount), 1 << player.index)
            return move_key(strategy(game, player), 1 << player.index)
    raise IndexError("no such strategy")
