"""Timing two sides in turn, and printing tables of their ratios."""

import math
import multiprocessing
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple


class Work(NamedTuple):
    """What one timing did."""

    amount: float
    """Games or simulations."""
    seconds: float
    moves: float = 0

    @property
    def rate(self):
        return self.amount / self.seconds


class Race(NamedTuple):
    ours: list[Work]
    theirs: list[Work]

    def ratios(self, scale=1.0):
        return [scale * one.rate / other.rate for one, other in zip(self.ours, self.theirs, strict=True)]


def rate(works):
    return statistics.median(work.rate for work in works)


def length(works):
    return sum(work.moves for work in works) / sum(work.amount for work in works)


def clock_for(jobs):
    return time.process_time if jobs == 1 else time.perf_counter


class Session:
    """What was asked for. A *side* is a function from a count, a seed and a number of cores to `Work`."""

    def __init__(self, games, jobs, seconds, repeats, pentobi):
        self.games, self.jobs, self.seconds, self.repeats = games, jobs, seconds, repeats
        self.pentobi, self.doubts = pentobi, []
        self._pool = ProcessPoolExecutor(max(jobs), multiprocessing.get_context("spawn"))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._pool.shutdown(cancel_futures=True)

    def among(self, names):
        return [name for name in self.games if name in names]

    def spread(self, play):
        """A side that runs a peer, which uses one core, in a process for each. Their rates add up."""

        def side(count, seed, jobs):
            if jobs == 1:
                return play(count, seed, 1)
            list(self._pool.map(_wake, [play] * jobs))
            seeds = range(seed * jobs, (seed + 1) * jobs)
            works = list(self._pool.map(play, [count // jobs] * jobs, seeds, [jobs] * jobs))
            amount = sum(work.amount for work in works)
            return Work(amount, amount / sum(work.rate for work in works), sum(work.moves for work in works))

        return side

    def races(self, ours, theirs):
        """For each number of cores, that number and a `Race`."""
        counts = [self._calibrate(side) for side in (ours, theirs)]
        for jobs in self.jobs:
            race = Race([], [])
            for seed in range(1, self.repeats + 1):
                for side, count, works in zip((ours, theirs), counts, race, strict=True):
                    works.append(side(count * jobs, seed, jobs))
            yield jobs, race

    def _calibrate(self, side):
        # A series takes a while to start, so a short run says little of a long one.
        count = 1
        while (seconds := side(count, 0, 1).seconds) < self.seconds / 2:
            count = math.ceil(count * min(100, self.seconds / max(seconds, 1e-9)))
        return max(1, round(count * self.seconds / seconds))


def _wake(play):
    """Taking the argument imports the peer, and the wait leaves the next call to another process."""
    time.sleep(0.05)


class Table:
    """A Markdown table. It is printed row by row, and not at all if it has none."""

    def __init__(self, title, *headings):
        self._title, self._headings, self._ratios = title, headings, {}
        self._is_started = False

    def row(self, *cells):
        if not self._is_started:
            self._is_started = True
            print(f"\n## {self._title}\n\n| {' | '.join(self._headings)} |")
            print("|---" + "|--:" * (len(self._headings) - 1) + "|")
        print(f"| {' | '.join(map(str, cells))} |", flush=True)

    def ratio(self, name, jobs, ratios):
        """The text of a median and its range. The median counts towards the mean of that name."""
        median = statistics.median(ratios)
        self._ratios.setdefault((jobs, name), []).append(median)
        return f"{median:.2f} ({min(ratios):.2f} to {max(ratios):.2f})"

    def close(self):
        print(end="\n" * bool(self._ratios))
        for (jobs, name), ratios in self._ratios.items():
            print(
                f"{name}, on {jobs} core{'s' * (jobs > 1)}: geometric mean "
                f"{statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}, most {max(ratios):.2f}."
            )
