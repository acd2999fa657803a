"""Random games in bulk, for crashes and stalls, and the same games and searches on both executors."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.bots.worker import Worker
from feltwork.conformance.report import Finding, Outcome
from feltwork.conformance.walking import Turn, Walk
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import RuleFault, guarded
from feltwork.engine.interpreter import Interpreter
from feltwork.engine.match import Move
from feltwork.engine.playouts import Recording
from feltwork.engine.scoresheet import COLUMNS
from feltwork.engine.turns import seed_of_game, split_seed
from feltwork.errors import FeltworkError
from feltwork.model.game import Game
from feltwork.model.generators import Luck

SIMULATIONS = 6
"""Of the tiny search. Enough to open a tree and to compare its branches."""

_BATCH = 10
_MOST_TOLD = 5000
"""Of a faulty game's moves. An endless game's would take long to spell out, and nobody would read them."""
_WHY_THEY_DIFFER = (
    "If the rules keep nothing that changes outside the game's fields, this is a bug in Feltwork's compiler."
)


def play_many(runner: Runner, seed: int, games: int, budget: int | None, outcome: Outcome) -> tuple[int, int]:
    """Play until the games or a budget of steps, which are moves and turns, run out. Gives both counts."""
    worker, configuration = runner.worker(), runner.configuration
    played = steps = 0
    stalls: list[int] = []
    while played < games and (budget is None or steps < budget) and len(stalls) < _BATCH:
        batch = worker.play(seed, played, min(_BATCH, games - played, played + 1))
        stalled, turns, moves = (
            batch.rows[COLUMNS.index(column) :: len(COLUMNS)] for column in ("stalled", "turns", "moves")
        )
        stalls += [played + number for number, flag in enumerate(stalled) if flag]
        played, steps = played + len(batch), steps + sum(turns) + sum(moves)
        if batch.fault is not None:
            faulty = seed_of_game(seed, played)
            outcome.add(Finding._of_error(batch.fault, faulty, _moves_of(configuration, faulty)))
            break
    outcome.count("random games", played)
    if stalls:
        outcome.add(_stall(configuration, seed_of_game(seed, stalls[0]), len(stalls), played))
    return played, steps


def _stall(configuration: Configuration, seed: int, stalls: int, played: int) -> Finding:
    """A game that sets its own `max_turns` expects some games to reach it."""
    limit = configuration.rules.max_turns
    is_fault = limit == Game.max_turns or stalls == played
    text = f"{stalls} of {played} random games had not ended after {limit:,} turns."
    if is_fault:
        text += "\nGive the game an ending that is sure to come, or set max_turns if long games are expected."
    return Finding("stall", text, is_fault, None, seed, _moves_of(configuration, seed))


def _moves_of(configuration: Configuration, seed: int) -> tuple[Move, ...]:
    """The moves of the random game with this seed, as far as it gets."""
    recording = Recording()
    with contextlib.suppress(RuleFault), guarded(seed):
        Interpreter(recording, configuration).call("play", *split_seed(seed), 0, 1)
    return _texts(configuration, seed, recording.moves[:_MOST_TOLD])


def _texts(configuration: Configuration, seed: int, keys: Sequence[int]) -> tuple[Move, ...]:
    walk = Walk(configuration, seed, keys)
    with contextlib.suppress(FeltworkError):
        for _ in walk.turns():
            if len(walk.moves) == len(keys):
                break
    return tuple(walk.moves)


def compare_games(runner: Runner, seed: int, games: int, outcome: Outcome) -> None:
    configuration = runner.configuration
    native, interpreted = runner.worker(), Runner(configuration, (), "interpreter", "moves").worker()
    for number in range(games):
        ours, theirs = native.play(seed, number, 1), interpreted.play(seed, number, 1)
        own_seed = seed_of_game(seed, number)
        if theirs.fault is not None:
            outcome.add(Finding._of_error(theirs.fault, own_seed, _moves_of(configuration, own_seed)))
            return
        outcome.count("random games")
        if (ours.rows, ours.scores, native.moves) != (theirs.rows, theirs.scores, interpreted.moves):
            pairs = list(zip(native.moves, interpreted.moves, strict=False))
            same = next((place for place, (one, other) in enumerate(pairs) if one != other), len(pairs))
            agreed = f"{same} move{'s' * (same != 1)}"
            text = f"Compiled code and the interpreter part ways after {agreed}.\n{_WHY_THEY_DIFFER}"
            moves = _texts(configuration, own_seed, interpreted.moves[:same])
            outcome.add(Finding("disagreement", text, seed=own_seed, moves=moves))
            return


def searcher(configuration: Configuration, compiled: bool) -> Runner:
    bots = [parse_bot(f"mcts:{SIMULATIONS}", configuration.rules)] * configuration.seats
    return Runner(configuration, bots, "auto" if compiled else "interpreter", "advice", may_draft=True)


def compare_searches(turns: Sequence[Turn], native: Worker, count: int, luck: Luck, outcome: Outcome) -> None:
    asking = [turn for turn in turns if turn.script]
    if not asking:
        return
    interpreted = searcher(asking[0].walk.configuration, False).worker()
    for _ in range(count):
        turn = asking[luck.below(len(asking))]
        made = luck.below(len(turn.script))
        question = (turn.snapshot, turn.script[:made], turn.walk.moves[turn.earlier + made].seat, luck.word())
        outcome.count("searches")
        if native.move(*question) != interpreted.move(*question):
            text = (
                f"A search chooses differently in compiled code and on the interpreter.\n{_WHY_THEY_DIFFER}"
            )
            outcome.add(turn.finding("disagreement", text, None, made))
            return
