"""Both executors play the same games, move for move, and a match replays them.

Each built-in game's random play and search, at its defaults, are compared by its conformance check.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.bots.specs import bot_names, parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import builtin_names, find_rules
from feltwork.engine.match import Match
from feltwork.engine.turns import seed_of_game
from feltwork.games.blokus.editions import EDITIONS

SEED = 2**100 + 7
MOVES = 150
"""Games are compared until they have had about this many moves, or a tenth of it if bots search."""

VARIANTS = [
    *(("blokus", {"edition": edition.name}) for edition in EDITIONS[1:]),
    ("blokus", {"any_corner": True}),
    ("connect-four", {"columns": 4, "rows": 3, "connect": 3}),
    ("goofspiel", {"players": 4, "cards": 5}),
    ("pig", {"players": 5, "goal": 20}),
    ("tricks", {"players": 3, "goal": 60}),
]
GREEDY = ("tic-tac-toe", "pig", "goofspiel", "courtiers")
"""It is the same code in every game, so one each will do: plain, chance, moves at once, hidden cards."""


@pytest.fixture(scope="module")
def compiled():
    """By game and bot, runners whose programs serve the game's other variants and priority lists too."""
    return defaultdict(list)


def cases():
    for game, options in [*((name, {}) for name in builtin_names()), *VARIANTS]:
        for bot in bot_names(find_rules(game)):
            # Two are other names for bots that are here, and the third has such a test of its own.
            if bot in ("best", "level", "alphabeta"):
                continue
            if not options and bot in ("random", "mcts"):
                continue
            if bot == "mcts" and game == "blokus" and options != {"edition": "two-player"}:
                continue
            # These weigh every move, which takes the interpreter minutes. Their own tests compare endgames.
            if game == "blokus" and bot in ("largest", "corners", "territory"):
                continue
            if bot == "greedy" and (options or game not in GREEDY):
                continue
            label = "-".join([game, *map(str, options.values()), bot])
            yield pytest.param(game, options, bot, id=label)


def replayed(configuration, seed, keys):
    match = Match(configuration, seed)
    for key in keys:
        position = match.position
        prompt = position._halt.prompts[position._staged.index(None)]
        match.play_move(prompt.seat, prompt.moves[prompt.question.keys.index(key)])
    return match


@pytest.mark.parametrize(("game", "options", "bot"), list(cases()))
def test_the_executors_agree_and_a_match_replays_their_moves(compiled, game, options, bot):
    configuration = Configuration(find_rules(game), options)
    # One seat's search is enough, and the interpreter's is slow.
    thinker = {"mcts": "mcts:3", "greedy": "greedy:1"}.get(bot)
    names = ["random"] * (configuration.seats - 1) + [thinker] if thinker else [bot] * configuration.seats
    bots = [parse_bot(name, configuration.rules) for name in names]
    lenders = compiled[game, "list" if bots[-1].file else bot]
    runner = Runner(configuration, bots, "native", purpose="moves", like=lenders)
    lenders.append(runner)
    native, interpreter = (
        runner.worker(),
        Runner(configuration, bots, "interpreter", purpose="moves").worker(),
    )
    number = moves = 0
    while moves < (MOVES // 10 if thinker else MOVES):
        batch = native.play(SEED, number, 1)
        assert batch == interpreter.play(SEED, number, 1)
        assert native.moves == interpreter.moves
        if number == 0:
            result = replayed(configuration, seed_of_game(SEED, number), native.moves).result
            assert result.scores == list(batch.scores)
            assert (sum(1 << seat for seat in result.winners), result.tied) == tuple(batch.rows[:2])
        number, moves = number + 1, moves + len(native.moves)
    assert runner.note is None


def test_a_game_is_the_same_alone_as_in_a_batch_and_whether_or_not_its_moves_are_kept():
    configuration = Configuration(find_rules("tricks"))
    batch = Runner(configuration, executor="native").worker().play(SEED, 0, 50)
    recorder = Runner(configuration, executor="native", purpose="moves").worker()
    alone = [recorder.play(seed_of_game(SEED, number), 0, 1) for number in range(50)]
    assert list(batch.rows) == [number for game in alone for number in game.rows]


class Square(NamedTuple):
    x: int
    y: int

    def __str__(self):
        return f"{self.x}/{self.y}"


@dataclass(frozen=True)
class Step:
    to: Square
    taken: frozenset[Square] = frozenset()


@dataclass(frozen=True)
class Rest:
    turns: int
    names: frozenset[int] = frozenset()


class Wandering(feltwork.Game):
    """Its options are frozen dataclasses of two kinds."""

    order: feltwork.TurnOrder[feltwork.Player]
    last: Square = Square(0, 0)

    def setup(self):
        self.order = feltwork.TurnOrder([feltwork.Player(), feltwork.Player()])

    def turn(self):
        player = self.order.current
        options: list[Step | Rest] = [Rest(1), Step(Square(1, 2)), Step(Square(1, 2), frozenset([self.last]))]
        match self.choose(player, options):
            case Step(to, taken):
                player.score, self.last = player.score + to.x + len(taken), to
        if player.score > 6:
            self.win(player)
        self.order.advance()


def test_frozen_dataclasses_are_options_on_both_executors():
    configuration = Configuration(Wandering)
    bots = [parse_bot("mcts:5", Wandering)] * 2
    native, interpreted = (Runner(configuration, bots, each).worker() for each in ("native", "interpreter"))
    assert native.play(1, 0, 5) == interpreted.play(1, 0, 5)
    assert native.moves == interpreted.moves
    match = feltwork.start(Wandering)
    assert len(match.legal_moves(0)) == 3
    assert match.view(0)["state"]["last"] == "0/0"
