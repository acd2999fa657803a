"""Steps a second on Connect Four, with observations and masks, against PettingZoo's own environment.

    python benchmarks/learning.py

Every side plays uniformly random legal moves on one core, and starts a new game when one ends. A step is
one move. Choosing the moves is the policy's work, so only the environment's calls are timed, in CPU time.
The sides take turns, and each figure is the median of the rounds. It needs the `benchmarks` extra.
"""

import argparse
import statistics
import time

import numpy as np
from pettingzoo.classic import connect_four_v3

from feltwork.learning import BatchEnv, TurnEnv


def single_rate(environment, steps, random):
    """The clock is read twice a game, so the moves are drawn beforehand, by playing them untimed."""
    games, made = [], 0
    while made < steps:
        environment.reset(seed=len(games))
        games.append([])
        while not (last := environment.last())[2]:
            games[-1].append(int(random.choice(np.flatnonzero(last[0]["action_mask"]))))
            environment.step(games[-1][-1])
        made += len(games[-1])
    started = time.process_time()
    for actions in games:
        environment.reset()
        for action in actions:
            environment.last()
            environment.step(action)
    return made / (time.process_time() - started)


def batch_rate(batch, steps, random):
    step, seconds, calls = batch.reset(seed=0), 0.0, max(100, steps // batch.games)
    for _ in range(calls):
        actions = (random.random(step.masks.shape) + step.masks).argmax(axis=1)
        started = time.process_time()
        step = batch.step(actions)
        seconds += time.process_time() - started
    return calls * batch.games / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, nargs="+", default=[256, 512, 1024], help="Sizes of batch.")
    arguments = parser.parse_args()
    sides = {
        "PettingZoo connect_four_v3.env()": (single_rate, connect_four_v3.env(), 2000),
        "PettingZoo connect_four_v3.raw_env()": (single_rate, connect_four_v3.raw_env(), 2000),
        "TurnEnv": (single_rate, TurnEnv("connect-four"), 500),
    }
    for games in arguments.games:
        batch = BatchEnv("connect-four", games, executor="native")
        sides[f"BatchEnv, {games} games"] = (batch_rate, batch, 100_000)
    random, rates = np.random.default_rng(0), {name: [] for name in sides}
    for _ in range(arguments.rounds):
        for name, (measure, environment, steps) in sides.items():
            rates[name].append(measure(environment, steps, random))
    baseline = statistics.median(next(iter(rates.values())))
    for name, found in rates.items():
        rate = statistics.median(found)
        print(f"{name:38}{rate:10,.0f}/s {rate / baseline:7.1f}x  ({min(found):,.0f} to {max(found):,.0f})")


if __name__ == "__main__":
    main()
