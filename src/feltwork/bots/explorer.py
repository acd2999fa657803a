"""The game's side of a tree search: it runs each simulation, and asks the search at every decision."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

from feltwork.bots.greedy import Lister
from feltwork.bots.mcts import CUT_SHORT, EXACT, FAILED, FINISHED, KNOWN, PROVEN, STALLED, UNLISTED
from feltwork.bots.rolling import Roller
from feltwork.bots.styles import Style
from feltwork.bots.tree import CERTAIN
from feltwork.engine.imagining import Imagination
from feltwork.engine.state import now, restore, tidy
from feltwork.engine.turns import step
from feltwork.model.bits import mix
from feltwork.model.bot_hints import BotHints
from feltwork.model.cards import Card
from feltwork.model.concealed import Concealed
from feltwork.model.decisions import EndlessTurn
from feltwork.model.drawing import PASSED, UNDECIDED
from feltwork.model.host import Hint, Host, Question, Stop
from feltwork.model.players import Player
from feltwork.model.table import EVERYONE, current

_TURNS_A_GLANCE = 8
"""Reading the clock can cost more than a turn."""


class Searcher(Protocol):
    """The search, as a game reaches it."""

    def configure(self, seats: int, numbers: list[float]) -> None: ...
    def best(self, keys: list[int], simulations: int, seconds: float, seed: int) -> int: ...
    def votes(self, key: int) -> int: ...
    def estimate(self, key: int, seat: int) -> float: ...
    def played(self, moves: list[int]) -> None: ...
    def follow(self, tag: int) -> int: ...
    def grow(self, mover: int, tag: int, keys: list[int], places: list[int], priors: list[float]) -> int: ...
    def decide(
        self, mover: int, situation: int, is_root: bool, keys: list[int], priors: list[float]
    ) -> int: ...


class Proven(Stop):
    """The search knows how this simulation ends."""


class Explorer(Host):
    """Lets the search make a simulation's moves for as long as they are in its tree."""

    at_random = False
    listening = guiding = True
    infers = False
    search: Searcher
    hints: BotHints
    style: Style
    errors: int = 0
    """How many imagined games have raised."""
    simulations: int = 0

    beyond: Host
    """Who plays on outside the tree: one of the next three."""
    drawer: Host
    lister: Lister
    roller: Roller | None
    """None unless some search has a use for its playouts' moves."""

    searcher: int = 0
    """The index of the player whose move is wanted."""
    starts_certain: bool = False
    is_direct: bool = False
    """Whether the turn has nothing to replay or to imagine."""
    deadline: float = 0.0
    """Unless it is 0, when a playout is cut short."""

    is_certain: bool = False
    """Whether the moves and rolls so far fix the state."""
    is_following: bool = False
    """Whether the open decision is a single one, at which the search has been asked to `follow`."""
    depth: int = 0
    tag: int = 0
    """What has happened since the last move: a count of decisions, and above that a hash of the rolls."""
    left_at: int = -1
    """The game's count of moves when it left the tree."""
    line: list[int]
    """The simulation's first moves, which the search has settled. See `World.simulate`."""
    news: int = 0
    """A hash of what everyone has observed since the search began."""
    whispers: list[int]
    """For each player, the same for what only some have."""
    priors: list[float]
    """Those of the open round's questions, one after another."""

    def __init__(self, hints: BotHints, rolls: bool) -> None:
        super().__init__()
        self.hints, self.style = hints, Style()
        self.drawer, self.lister, self.roller = Host(), Lister(), Roller(hints) if rolls else None
        self.beyond, self.line, self.whispers, self.priors = self.drawer, [], [], []

    def best(
        self,
        imagination: Imagination,
        player: int,
        keys: list[int],
        style: Style,
        budget: tuple[int, float],
        seed: int,
    ) -> int:
        """The key of a player's move, within so many simulations or seconds. The imagination is prepared."""
        table, witness = current(), imagination.witness
        self.style, self.searcher = style, player
        self.starts_certain = (
            not witness.missed_a_move and not table.may_hide_things() and not table.departures
        )
        self.is_direct = self.starts_certain and len(witness.events) == 1
        self.beyond = self.lister if table.departures else self.drawer
        if self.roller is not None and not table.departures and self.roller.start(style):
            self.beyond = self.roller
        imagination.may_trust = True
        self.whispers[:] = [0] * len(table.players)
        self.search.configure(table.seats, list(style))
        return self.search.best(keys, budget[0], budget[1], seed)

    def simulate(self, imagination: Imagination, seed: int, line: list[int], payoffs: list[float]) -> int:
        self._reset(seed, line)
        self.simulations += 1
        try:
            if self.is_direct:
                restore(imagination.snapshot)
                current().rekey(mix(seed, 1), mix(seed, 2))
                current().host = self
            elif not imagination.imagine(seed, self):
                self.simulations -= 1
                return FAILED
            if not self._play_on():
                return CUT_SHORT
            earned = self.hints.payoffs(current().game)
            for seat in range(len(payoffs)):
                payoffs[seat] = earned[seat]
        except Proven:
            return PROVEN
        except (EndlessTurn, MemoryError):
            # Too dear to meet again in every simulation.
            raise
        except Exception:
            self.errors += 1
            return FAILED
        if self.roller is not None and self.beyond is self.roller and self.style.rave:
            self.search.played(self.roller.moves)
        if current().stalled:
            return STALLED
        return EXACT if self.left_at < 0 and self.is_certain and self.tag < CERTAIN else FINISHED

    def _reset(self, seed: int, line: list[int]) -> None:
        self.beyond.luck.seed(mix(seed, -1))
        self.hints._luck.seed(mix(seed, -2))
        if self.roller is not None:
            self.roller.moves.clear()
        self.is_certain, self.is_following = self.starts_certain, not self.is_direct
        self.depth, self.tag, self.left_at = 0, 0, -1
        self.priors.clear()
        self.line, self.news = line, 0
        for index in range(len(self.whispers)):
            self.whispers[index] = 0

    def _play_on(self) -> bool:
        """Returns whether the game could be played until it was over or settled, before the deadline."""
        while not current().over:
            if self.left_at >= 0:
                return self.play_out(self.beyond)
            tidy()
            step(current())
        return True

    def play_out(self, host: Host) -> bool:
        """The same, outside the tree. Tailoring compiles it apart, knowing that this is the table's host."""
        turns = 0
        while not current().over:
            tidy()
            table = current()
            if self.style.playouts and self.hints.is_settled(table.game, table.moves - self.left_at):
                return True
            if self.deadline and turns == _TURNS_A_GLANCE and now() > self.deadline:
                return False
            turns = 1 if turns == _TURNS_A_GLANCE else turns + 1
            step(table)
        return True

    # Decisions

    def shortcut(
        self, player: Player, options: Any, legal: Callable[[Any], bool] | None, may_pass: bool
    ) -> int:
        self.is_certain = self.is_certain and not current().may_hide_things()
        if not self.is_certain:
            return UNDECIDED
        self.tag += 1
        self.is_following = True
        if self.depth < len(self.line):
            answer, tag = divmod(self.line[self.depth], CERTAIN)
            return self._heed(answer, 1) - 1 if tag == self.tag else UNDECIDED
        answer = self.search.follow(self.tag)
        return UNDECIDED if answer == UNLISTED else self._heed(answer, 1) - 1

    def minds_order(self) -> bool:
        return not (self.is_certain and self.is_following)

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        if self.style.priors and type(self.hints).priors is not BotHints.priors:
            game, player = current().game, question.player
            priors = self.hints.priors(
                game, player, [options[place] for place in question.places if place != PASSED]
            )
            passes = question.places[0] == PASSED
            if priors and len(priors) + passes != len(question.keys):
                raise ValueError("priors() must give one number for each move, or none at all")
            if passes:
                self.priors.append(self.hints.pass_prior(game, player) if priors else 0.0)
            self.priors += priors or [0.0] * (len(question.keys) - passes)

    def resolve(self, questions: list[Question]) -> None:
        self.is_certain = self.is_certain and self.is_following and len(questions) == 1
        start = 0
        for question in questions:
            player, keys = question.player, question.keys
            priors = self.priors[start : start + len(keys)] if self.priors else self.priors
            mover, start = player.seat << 6 | player.index, start + len(keys)
            is_root = self.depth == 0 and player.index == self.searcher
            if is_root and self.line:
                answer = self.line[0] // CERTAIN
                if self.is_certain:
                    answer = question.places.index((answer >> 1) - 1) << 1 | answer & 1
            elif self.is_certain:
                answer = self.search.grow(mover, self.tag, keys, question.places, priors)
            else:
                situation = mix(self.news ^ self.whispers[player.index], player.index)
                answer = self.search.decide(mover, situation, is_root, keys, priors)
            question.answer = self._heed(answer, len(questions))
        self.priors.clear()

    def _heed(self, answer: int, moves: int) -> int:
        if answer == KNOWN:
            raise Proven
        if answer & 1:
            table = current()
            table.host, self.left_at = self.beyond, table.moves + moves
        return answer >> 1

    # What players observe

    def _hear(self, audience: int, value: int) -> None:
        # Others can tell that there was something to hear.
        self.news = mix(self.news, value if audience == EVERYONE else 0)
        for index in range(0 if audience == EVERYONE else len(self.whispers)):
            if audience >> index & 1:
                self.whispers[index] = mix(self.whispers[index] ^ self.news, value)

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        self._hear(audience, key)
        self.is_certain = self.is_certain and audience == EVERYONE
        self.depth, self.tag, self.is_following = self.depth + 1, 0, False

    def saw(self, audience: int, card: Card) -> None:
        self._hear(audience, card._face)

    def hinted(self, hint: Hint, card: Card, told: int) -> None:
        self._hear(hint.audience, told)

    def learnt(self, audience: int, secret: Concealed, outcomes: list[int]) -> None:
        self._hear(audience, outcomes[secret._index])

    def rolled(self, outcome: int) -> int:
        self._hear(EVERYONE, outcome)
        self.tag = (mix(self.tag, outcome) & (1 << 40) - 1 | 1) * CERTAIN
        return outcome
