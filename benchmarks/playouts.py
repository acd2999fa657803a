"""Random playouts on one core: Feltwork against OpenSpiel's C++, taking turns in one run.

    pip install ".[benchmarks]"
    python benchmarks/playouts.py

OpenSpiel's fastest driver is a `RandomRolloutEvaluator(n)` in a two-simulation `MCTSBot`, which stays
in C++. Each simulation makes n rollouts. The search cannot start at a chance node, so the opening deal
is made beforehand, and the second simulation starts one move in. Every rollout still counts as a whole
game, which favours OpenSpiel: the column "covers" gives the share of a game's steps that one plays.
Feltwork's time includes dealing and tallying the results. Both are timed in processor seconds, so other
work on the machine matters less.
"""

import argparse
import dataclasses
import importlib
import math
import os
import platform
import random
import statistics
import sys
import time
from importlib.metadata import version
from typing import NamedTuple

import pyspiel

from feltwork.bots.runner import Runner
from feltwork.playtest.plan import Plan
from feltwork.playtest.series import Series


class Twin(NamedTuple):
    name: str
    unasked: int = 0
    """Forced moves that OpenSpiel makes without asking."""


TWINS = {
    "tic-tac-toe": Twin("tic_tac_toe"),
    "connect-four": Twin("connect_four"),
    "pig": Twin("pig"),
    "kuhn-poker": Twin("kuhn_poker"),
    "goofspiel": Twin("goofspiel", unasked=2),
    "hearts": Twin("hearts"),
    "liars-dice": Twin("liars_dice"),
}
ALONE = ["tricks", "blokus", "fireworks"]
SIMULATIONS = 2
SAMPLED_GAMES = 2000
DEALS = 20
"""OpenSpiel's rollouts are spread over this many opening deals, since a game's length can depend on one."""


class Shape(NamedTuple):
    """What a random game of OpenSpiel's looks like."""

    moves: float
    error: float
    """The standard error of `moves`."""
    covers: float


def load(name):
    game = pyspiel.load_game(name)
    # MCTSBot refuses simultaneous moves.
    if game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS:
        return pyspiel.convert_to_turn_based(game)
    return game


def deal(state, chance):
    """Resolve chance until someone is to move. Returns how many steps that took."""
    steps = 0
    while state.is_chance_node():
        outcomes, weights = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(chance.choices(outcomes, weights)[0])
        steps += 1
    return steps


def shape_of(game, games=SAMPLED_GAMES):
    chance, lengths, steps, skipped = random.Random(0), [], 0, 0.0
    for _ in range(games):
        state, moves = game.new_initial_state(), 0
        opening = deal(state, chance)
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            moves += 1
            steps += 1 + deal(state, chance)
        lengths.append(moves)
        steps += opening
        skipped += opening + 1 / SIMULATIONS
    return Shape(statistics.mean(lengths), statistics.stdev(lengths) / games**0.5, 1 - skipped / steps)


def their_rate(game, rollouts, seed):
    chance, each, seconds = random.Random(seed), max(1, rollouts // (SIMULATIONS * DEALS)), 0.0
    evaluator = pyspiel.RandomRolloutEvaluator(each, seed)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, SIMULATIONS, 1000, False, seed, False)
    for _ in range(DEALS):
        state = game.new_initial_state()
        deal(state, chance)
        started = time.process_time()
        root = bot.mcts_search(state)
        seconds += time.process_time() - started
        # The root is visited once for each call of the evaluator, since none of these games ends in one move.
        assert root.explore_count == SIMULATIONS
    return DEALS * SIMULATIONS * each / seconds


class Speed(NamedTuple):
    playouts_per_second: float
    mean_moves: float


def our_speed(plan, runner, playouts, seed):
    series = Series(dataclasses.replace(plan, seed=seed), runner, playouts, 1)
    started = time.process_time()
    series.play()
    seconds = time.process_time() - started
    assert series.tally.games == playouts, series.tally.fault
    return Speed(playouts / seconds, series.tally.moves / playouts)


def calibrate(rate_of, seconds):
    """How many playouts take about this long."""
    count = 2
    # The better of two, since one pause of the garbage collector is longer than the first few runs.
    while count / (rate := max(rate_of(count), rate_of(count))) < seconds / 10:
        count *= 4
    return max(2, round(rate * seconds))


def compare(name, seconds, repeats):
    """Print a game's row. Returns the ratio, if it has a twin, and what makes it doubtful."""
    twin = TWINS.get(name)
    game = twin and load(twin.name)
    plan = Plan(name, {}, ["random"], 0)
    runner = Runner(plan.configuration)
    # As in `bench` and in any long series, NumPy does the tally. What is done only once is not timed.
    importlib.import_module("numpy")
    our_speed(plan, runner, 1, 0)
    our_count = calibrate(lambda count: our_speed(plan, runner, count, 0).playouts_per_second, seconds)
    their_count = twin and calibrate(lambda count: their_rate(game, count, 0), seconds)
    speeds, their_rates = [], []
    for seed in range(repeats):
        speeds.append(our_speed(plan, runner, our_count, seed))
        if twin:
            their_rates.append(their_rate(game, their_count, seed))
    ours = statistics.median(speed.playouts_per_second for speed in speeds)
    moves = statistics.mean(speed.mean_moves for speed in speeds)
    doubts = [f"{name} ran on the interpreter."] if runner.executor != "native" else []
    row = f"| {name} | {ours:,.0f} | {ours * moves:,.0f} | {moves:.1f} |"
    if not twin:
        print(row + " |" * 6, flush=True)
        return None, doubts
    theirs, shape = statistics.median(their_rates), shape_of(game)
    ratios = [speed.playouts_per_second / rate for speed, rate in zip(speeds, their_rates, strict=True)]
    error = shape.error * math.sqrt(1 + SAMPLED_GAMES / (our_count * repeats))
    if abs(moves - twin.unasked - shape.moves) > 4 * error + 1e-9:
        doubts.append(f"The lengths of {name} differ: {moves:.2f} moves against {shape.moves:.2f}.")
    print(
        f"{row} {theirs:,.0f} | {theirs * (shape.moves - 1 / SIMULATIONS):,.0f} | {shape.moves:.1f} "
        f"| {shape.covers:.0%} | {ours / theirs:.2f} | {min(ratios):.2f} to {max(ratios):.2f} |",
        flush=True,
    )
    return ours / theirs, doubts


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=[*TWINS, *ALONE])
    parser.add_argument("--seconds", type=float, default=0.5, help="the length of one timing")
    parser.add_argument("--repeats", type=int, default=5, help="timings of each; the median is reported")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"Python {platform.python_version()}, OpenSpiel {version('open-spiel')}, {platform.machine()}\n")
    print("| Game | Games/s | Moves/s | Length | OpenSpiel/s | Moves/s | Length | Covers | Ratio | Range |")
    print("|---" + "|--:" * 9 + "|")
    results = [compare(name, arguments.seconds, arguments.repeats) for name in arguments.games]
    if ratios := [ratio for ratio, _ in results if ratio is not None]:
        print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")
    if doubts := [doubt for _, doubts in results for doubt in doubts]:
        sys.exit("\n".join(doubts))


if __name__ == "__main__":
    main()
