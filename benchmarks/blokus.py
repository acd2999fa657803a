"""A Blokus bot against Pentobi: its score, and the CPU time that each side takes.

    python benchmarks/blokus.py PATH/TO/pentobi-gtp --levels 4 5 6 7 --games 100

The sides take turns to start. Each game has a new Pentobi with a new seed, one thread and no opening book.
Its time is its whole process's, and ours is that of our moves. A draw counts as half a win.
"""

import argparse
import os
import resource
import shlex
import statistics
import time
from typing import NamedTuple

from feltwork import Match
from feltwork.bots.advice import Adviser
from feltwork.engine.configuration import Configuration
from feltwork.games.blokus import Blokus
from feltwork.playtest.statistics import wilson

EDITIONS = ("duo", "two-player")
HEADINGS = ("Edition", "Level", "Won-drawn-lost", "Score", "95% interval", "Lead", "Our CPU", "Pentobi's")


class Outcome(NamedTuple):
    lead: float
    our_seconds: float
    their_seconds: float
    moves: tuple[str, ...]


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play(configuration, ours, command, seed):
    """A forfeit by Pentobi raises, so that it cannot pass for a win."""
    match, our_seat, seconds, before = Match(configuration, seed), seed % 2, 0.0, children_seconds()
    theirs = Adviser(configuration, f"gtp:{command} --seed {seed}")
    try:
        while match.result is None:
            seat, start = match.next_to_play()[0], time.process_time()
            move = (ours if seat == our_seat else theirs).move(match, seat, seed * 1000 + len(match.moves))
            seconds += time.process_time() - start if seat == our_seat else 0
            match.play_move(seat, move)
    finally:
        theirs.close()
    lead = match.result.scores[our_seat] - match.result.scores[1 - our_seat]
    return Outcome(lead, seconds, children_seconds() - before, tuple(move.text for move in match.moves))


def row(edition, level, outcomes):
    leads, ours, theirs, _ = zip(*outcomes, strict=True)
    won, drawn = sum(lead > 0 for lead in leads), leads.count(0)
    low, high = wilson(won + drawn / 2, len(leads))
    return [
        edition,
        str(level),
        f"{won}-{drawn}-{len(leads) - won - drawn}",
        f"{(won + drawn / 2) / len(leads):.0%}",
        f"{low:.0%} to {high:.0%}",
        f"{statistics.fmean(leads):+.1f}",
        f"{statistics.fmean(ours):.1f} s",
        f"{statistics.fmean(theirs):.1f} s",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pentobi", help="The path of a pentobi-gtp.")
    parser.add_argument("--bot", default="best:0.25s")
    parser.add_argument("--editions", nargs="+", choices=EDITIONS, default=EDITIONS)
    parser.add_argument("--levels", nargs="+", type=int, choices=range(1, 10), default=[4, 5, 6, 7])
    parser.add_argument("--games", type=int, default=100, help="For each edition and level.")
    parser.add_argument("--seed", type=int, default=1, help="The first game's.")
    arguments = parser.parse_args()
    if arguments.games < 2 or arguments.games % 2:
        parser.error("--games must be even and above 0, so that each side starts as often")
    os.environ.setdefault("FELTWORK_GTP_SECONDS", "3600")
    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for edition in arguments.editions:
        configuration = Configuration(Blokus, {"edition": edition})
        ours = Adviser(configuration, arguments.bot)
        for level in arguments.levels:
            command = (
                f"{shlex.quote(arguments.pentobi)} --level {level} --threads 1 --nobook --noresign --quiet"
            )
            seeds = range(arguments.seed, arguments.seed + arguments.games)
            outcomes = [play(configuration, ours, command, seed) for seed in seeds]
            print(f"| {' | '.join(row(edition, level, outcomes))} |", flush=True)
            if repeats := len(outcomes) - len({outcome.moves for outcome in outcomes}):
                print(f"{repeats} of those games repeated an earlier one.")
        if ours.note:
            print(ours.note)


if __name__ == "__main__":
    main()
