"""Random playouts of Go and chess on one core, in moves a second: Feltwork against OpenSpiel's C++.

    pip install ".[benchmarks]"
    python benchmarks/boards.py

The method is that of playouts.py. Moves are compared, and not games, since OpenSpiel cuts a game of Go
off at twice as many moves as the board has points.
"""

import argparse
import importlib
import statistics

import playouts
import pyspiel

from feltwork.bots.runner import Runner
from feltwork.playtest.plan import Plan

TWINS = {
    "Go 9x9": ("go", {"size": 9}, "go(board_size=9)"),
    "Go 19x19": ("go", {"size": 19}, "go(board_size=19)"),
    "Chess": ("chess", {}, "chess"),
}
SAMPLED_GAMES = 300


class Contest:
    def __init__(self, title, seconds):
        name, options, twin = TWINS[title]
        self.plan, self.game = Plan(name, options, ["random"], 0), pyspiel.load_game(twin)
        self.runner = Runner(self.plan.configuration, executor="native")
        self.our_speed(1, 0)
        self.our_count = playouts.calibrate(
            lambda count: self.our_speed(count, 0).playouts_per_second, seconds
        )
        self.their_count = playouts.calibrate(lambda count: playouts.their_rate(self.game, count, 0), seconds)
        self.their_length = playouts.shape_of(self.game, SAMPLED_GAMES).moves
        self.ours, self.theirs, self.lengths = [], [], []

    def our_speed(self, count, seed):
        return playouts.our_speed(self.plan, self.runner, count, seed)

    def time_both(self, seed):
        speed = self.our_speed(self.our_count, seed)
        self.ours.append(speed.playouts_per_second * speed.mean_moves)
        self.lengths.append(speed.mean_moves)
        self.theirs.append(playouts.their_rate(self.game, self.their_count, seed) * self.their_length)


def spread(numerators, denominators):
    ratios = [one / other for one, other in zip(numerators, denominators, strict=True)]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=0.5, help="the length of one timing")
    parser.add_argument("--repeats", type=int, default=5, help="timings of each; the median is reported")
    arguments = parser.parse_args()
    importlib.import_module("numpy")
    contests = {title: Contest(title, arguments.seconds) for title in TWINS}
    for seed in range(arguments.repeats):
        for contest in contests.values():
            contest.time_both(seed)
    print("| Game | Moves/s | Length | OpenSpiel's moves/s | Length | Ratio |\n|---" + "|--:" * 5 + "|")
    for title, contest in contests.items():
        print(
            f"| {title} | {statistics.median(contest.ours):,.0f} | {statistics.mean(contest.lengths):.0f} "
            f"| {statistics.median(contest.theirs):,.0f} | {contest.their_length:.0f} "
            f"| {spread(contest.ours, contest.theirs)} |"
        )
    print(f"\nA move on 19x19 over one on 9x9: {spread(contests['Go 9x9'].ours, contests['Go 19x19'].ours)}")


if __name__ == "__main__":
    main()
