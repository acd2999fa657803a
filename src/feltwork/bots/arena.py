"""Where bots meet a game: the true game pauses, and they think in imagined ones."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from feltwork.bots.mcts import FAILED, FINISHED, STALLED
from feltwork.engine.imagining import Imagination
from feltwork.engine.playouts import Playouts
from feltwork.engine.state import release, restore, save, tidy
from feltwork.engine.turns import Scripted, play_out
from feltwork.model.bits import mix
from feltwork.model.cards import Card
from feltwork.model.decisions import EndlessTurn
from feltwork.model.host import Host, Question
from feltwork.model.moves import move_key
from feltwork.model.players import Player
from feltwork.model.table import Table, current

RANDOM, MCTS = -2, -1


class Brain(NamedTuple):
    """A bot, as numbers."""

    kind: int
    """`RANDOM`, `MCTS`, or the index of one of the game's strategies."""
    amount: int = 0
    """Simulations a move, or the strategy's number."""
    seconds: float = 0.0


class Searcher(Protocol):
    """The search, as a game reaches it."""

    def best(self, situation: int, keys: list[int], simulations: int, seconds: float, seed: int) -> int: ...
    def decide(self, seat: int, situation: int, keys: list[int]) -> int: ...


class Lister(Host):
    """Plays at random the slow way, which alone gives seats that have left their default moves."""

    at_random = False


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

    def rolled(self, outcome: int) -> int:
        self._hear(-1, outcome)
        return outcome


class Arena(Playouts):
    """Plays games between bots, or finds one bot's move."""

    brains: list[Brain]
    """One for each seat."""
    truth: Scripted
    imagination: Imagination
    explorer: Explorer | None
    """None if no bot searches, and then nothing to do with searching is compiled."""

    def __init__(self, brains: list[Brain]) -> None:
        super().__init__()
        self.brains = brains
        self.truth, self.imagination = Scripted(), Imagination()
        self.explorer = Explorer() if any(brain.kind == MCTS for brain in brains) else None

    def play_game(self) -> None:
        truth, made, seed = self.truth, self.moves, self.host.luck.word()
        while not current().over:
            tidy()
            snapshot = save()
            before = len(made)
            truth.script[:] = self.foregone[before:]
            while not truth.run():
                made += truth.script[len(made) - before :]
                truth.script.append(self._think(snapshot, mix(seed, len(made))))
                made.append(truth.script[-1])
                restore(snapshot)
                tidy()
            made += truth.script[len(made) - before : truth.cursor]
            release(snapshot)

    def move(self, script: list[int], seat: int, seed: int) -> int:
        """The key of a seat's move, given the moves made since the current state, which starts a turn.

        In a simultaneous round, the script answers the earlier questions too. Any legal answers will do.
        """
        snapshot = save()
        self.truth.script[:] = script
        if self.truth.run() or current().players[self.truth.open_player].seat != seat:
            raise ValueError("the seat is not to move")
        return self._think(snapshot, seed)

    def _think(self, snapshot: int, seed: int) -> int:
        index, keys = self.truth.open_player, self.truth.open_keys
        seat = current().players[index].seat
        brain = self.brains[seat]
        if brain.kind != RANDOM and len(keys) > 1:
            self.imagination.prepare(snapshot, self.truth.script, seat)
            if brain.kind == MCTS and self.explorer is not None:
                return self.explorer.search.best(index, keys, brain.amount, brain.seconds, seed)
            if self.imagination.imagine(seed, None):
                key = _advice(current().players[index], brain)
                if key in keys:
                    return key
        self.truth.luck.seed(seed)
        return keys[self.truth.luck.below(len(keys))]

    def simulate(self, seed: int) -> int:
        assert self.explorer is not None
        self.explorer.reset(current(), mix(seed, -1))
        try:
            if not self.imagination.imagine(seed, self.explorer):
                return FAILED
            play_out()
        except (EndlessTurn, MemoryError):
            # Too dear to meet again in every simulation.
            raise
        except Exception:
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
