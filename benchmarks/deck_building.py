"""Kingdom against pyminion, with the same two buying strategies: who wins, and how fast, on one core.

    pip install ".[dev]"
    python benchmarks/deck_building.py

The two take turns in one run, and are timed in CPU time. Seats are fixed, and each order is played.
pyminion's logging is off. Neither side's time includes setting up or compiling; Kingdom's includes
resetting the table for each game. It exits with 1 if a rate of wins or ties disagrees.
"""

import argparse
import logging
import math
import os
import platform
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from importlib.metadata import version

from pyminion.bots.examples import BigMoney, BigMoneySmithy
from pyminion.expansions.base import base_set, smithy
from pyminion.game import Game

from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.scoresheet import COLUMNS
from feltwork.games.kingdom import Kingdom

TWINS = {"big-money": BigMoney, "surveyor-money": BigMoneySmithy}
OUTCOMES = {0b01: "first seat wins", 0b10: "second seat wins", 0: "tie"}
OURS_FOR_EACH_OF_THEIRS = 50
WIDTH = 2.64
"""Standard errors within which all six rates lie in 95% of runs."""


def timed(job, *arguments):
    started = time.process_time()
    outcome = job(*arguments)
    return outcome, time.process_time() - started


def compiled(bots):
    return Runner(Configuration(Kingdom), [parse_bot(bot, Kingdom) for bot in bots], executor="native")


def their_outcomes(game, players, count):
    winners = [game.play().winners for _ in range(count)]
    return Counter(1 << players.index(each[0]) if len(each) == 1 else 0 for each in winners)


def compare(bots, games, repeats):
    """Print a row for each outcome. Returns each repeat's two speeds, and the outcomes that disagree."""
    runner = compiled(bots)
    worker = runner.worker()
    players = [TWINS[bot](bot) for bot in bots]
    game = Game(list(players), [base_set], [smithy], random_order=False, log_stdout=False)
    ours, theirs, speeds = Counter(), Counter(), []
    our_games = games * OURS_FOR_EACH_OF_THEIRS
    for repeat in range(repeats):
        batch, our_seconds = timed(worker.play, 1, repeat * our_games, our_games)
        outcomes, their_seconds = timed(their_outcomes, game, players, games)
        assert (len(batch), runner.note) == (our_games, None)
        ours.update(batch.rows[COLUMNS.index("winners") :: len(COLUMNS)])
        theirs.update(outcomes)
        speeds.append((our_games / our_seconds, games / their_seconds))
    doubts = []
    for outcome, words in OUTCOMES.items():
        rate, their_rate = ours[outcome] / ours.total(), theirs[outcome] / theirs.total()
        reach = WIDTH * math.sqrt(rate * (1 - rate) * (1 / ours.total() + 1 / theirs.total()))
        print(f"| {', '.join(bots)} | {words} | {rate:.1%} | {their_rate:.1%} | {reach:.1%} |", flush=True)
        if abs(rate - their_rate) > reach:
            doubts.append(f"With {' and '.join(bots)}, the rates of '{words}' differ.")
    return speeds, doubts


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=1000, help="pyminion's games in one timing")
    parser.add_argument("--repeats", type=int, default=5, help="timings for each order of seats")
    arguments = parser.parse_args()
    logging.disable()
    random.seed(1)
    print(f"Python {platform.python_version()}, pyminion {version('pyminion')}, {platform.machine()}\n")
    with tempfile.TemporaryDirectory() as empty:
        os.environ["FELTWORK_CACHE"] = empty
        print("| Bots | Seconds to set up and compile |\n|---|--:|")
        for bots in (("random", "random"), tuple(TWINS), ("mcts", "random")):
            print(f"| {', '.join(bots)} | {timed(compiled, bots)[1]:.1f} |", flush=True)
        print("\n| Seats | Outcome | Kingdom | pyminion | Allowed gap |\n|---|---|--:|--:|--:|")
        orders = (tuple(TWINS), tuple(reversed(TWINS)))
        results = [compare(bots, arguments.games, arguments.repeats) for bots in orders]
    speeds = [pair for pairs, _ in results for pair in pairs]
    ours, theirs = map(statistics.median, zip(*speeds, strict=True))
    ratios = [our_speed / their_speed for our_speed, their_speed in speeds]
    print(f"\nGames a second: {ours:,.0f} against {theirs:,.0f}.")
    print(f"Ratio: {statistics.median(ratios):.0f}, from {min(ratios):.0f} to {max(ratios):.0f}.")
    if doubts := [doubt for _, doubts in results for doubt in doubts]:
        sys.exit("\n".join(doubts))


if __name__ == "__main__":
    main()
