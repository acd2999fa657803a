"""More search must not do worse: `mcts:4000` against `mcts:250`, and that against `random`, in every game.

    python benchmarks/ladder.py

Two bots take alternate seats, and play each deal from both sides. A score is the first one's share of the
wins. The interval is looked at after 10 deals, 20, 40 and so on, and play stops when it has decided. Go is
played on a small board, and some games are shortened, as `OPTIONS` says.
"""

import argparse
import time
from collections import Counter

from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import builtin_names, find_rules
from feltwork.tournaments.estimates import interval, mean

COOPERATIVE = ("fireworks",)
OPTIONS = {
    "blokus": {"edition": "duo"},
    "fractional-go": {"size": 5, "move_limit": 15, "stones": ["black+red", "white+red"]},
    "house-rules": {"players": 2},
    "lighthouse-go": {"size": 4, "move_limit": 30},
    "parallel-go": {"size": 5, "move_limit": 15},
    "rizoma": {"size": 5},
    "sequential-fractional-go": {"size": 5, "move_limit": 30},
    "super-tic-tac-go": {"move_limit": 100},
}
FOR_CHIPS = {"kuhn-poker": 2}
"""The most that a seat can win. Its score is its chips, scaled from 0 to 1."""
LOOKS = [10 * 2**doubling for doubling in range(9)]
LEVEL = 0.05
"""Two bots are level once the interval lies this near to a half."""


def options_of(name):
    is_go = name in ("go", "rengo") or name.endswith("-go")
    return OPTIONS.get(name, {"size": 6, "move_limit": 60} if is_go else {})


def meet(name, configuration, names, seconds, runners):
    """The first bot's score over mirrored deals, until its interval decides or the time is up."""
    table, seatings = configuration.template, []
    for side in range(2):
        own = [table.seat_of(member) % 2 == side for member in range(configuration.seats)]
        bots = [parse_bot(names[not is_own], configuration.rules) for is_own in own]
        runners.append(Runner(configuration, bots, "native", like=runners))
        seatings.append((own, runners[-1].worker()))
    results, started = Counter(), time.process_time()
    while time.process_time() - started < seconds and not is_decided(results):
        deal = results.total()
        results[sum(share(name, own, worker.play(1, deal, 1)) for own, worker in seatings) / 2] += 1
    low, high = interval(results, 2 * results.total())
    return f"{mean(results):.0%} ({low:.0%} to {high:.0%}) of {2 * results.total():,}"


def is_decided(results):
    if results.total() not in LOOKS:
        return False
    low, high = interval(results, 2 * results.total())
    return low > 0.5 or high < 0.5 or 0.5 - LEVEL < low < high < 0.5 + LEVEL or results.total() == LOOKS[-1]


def share(name, own, batch):
    assert batch.fault is None, batch.fault
    if name in FOR_CHIPS:
        return 0.5 + batch.scores[own.index(True)] / FOR_CHIPS[name] / 2
    winners = [is_own for seat, is_own in enumerate(own) if batch.rows[0] >> seat & 1] or own
    return sum(winners) / len(winners)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "games", nargs="*", default=[name for name in builtin_names() if name not in COOPERATIVE]
    )
    parser.add_argument("--seconds", type=float, default=600, help="of CPU, at most, for a pair")
    arguments = parser.parse_args()
    print("| Game | `mcts:4000` against `mcts:250` | `mcts:250` against `random` |\n|---|--:|--:|")
    for name in arguments.games:
        configuration, runners = Configuration(find_rules(name), options_of(name)), []
        upper = meet(name, configuration, ["mcts:4000", "mcts:250"], arguments.seconds, runners)
        lower = meet(name, configuration, ["mcts:250", "random"], arguments.seconds, runners)
        print(f"| `{name}` | {upper} | {lower} |", flush=True)


if __name__ == "__main__":
    main()
