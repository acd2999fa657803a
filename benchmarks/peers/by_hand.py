"""Random playouts, against the same games written by hand in C, which is the limit for the compiler.

The C has the same algorithms: arrays of cells and of cards, the same way to draw a legal move, a linear
congruential generator for the players and Threefry for chance. It has the default options built in, checks
nothing, and tallies only what is compared here: the mean length, and how often each seat wins alone.
"""

import functools
import math
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from peers.ours import Games
from peers.timing import Table, Work, length, rate

SOURCES = {"connect-four": "connect_four.c", "hearts": "hearts.c"}
COMPARED_GAMES = 20_000


def run(program, count, seed):
    """Processor seconds, seconds by the clock, moves, their squares, and each seat's wins."""
    output = subprocess.run([program, str(count), str(seed)], stdout=subprocess.PIPE, check=True).stdout
    return [float(word) for word in output.split()]


def their_playouts(program, count, seed, jobs):
    processor, clock, moves, *_ = run(program, count, seed)
    return Work(count, processor if jobs == 1 else clock, moves)


def differences(games, program):
    """What is more than four standard errors apart."""
    tally, _ = games.play(COMPARED_GAMES, 0, 1)
    _, _, moves, squares, *wins = run(program, COMPARED_GAMES, 0)
    # For a win, which is 0 or 1, the sum of squares is the sum.
    sums = {"The mean length": (tally.moves, moves, squares)}
    for seat, (ours, theirs) in enumerate(zip(tally.wins, wins, strict=True)):
        sums[f"Seat {seat}'s share of wins"] = ours, theirs, theirs
    for name, totals in sums.items():
        ours, theirs, square = (total / COMPARED_GAMES for total in totals)
        if abs(ours - theirs) > 4 * math.sqrt(2 * (square - theirs**2) / COMPARED_GAMES):
            yield f"{name} in {games.plan.title} is {ours:.3f}, and {theirs:.3f} in C."


def show(session):
    compiler = shutil.which(os.environ.get("CC", "cc"))
    if compiler is None:
        print("\nThe games in C are left out: there is no cc.")
        return
    table = Table(
        "Playouts written by hand in C",
        *("Game", "Cores", "Games/s", "Length", "C's games/s", "Length", "Our time over C's"),
    )
    with tempfile.TemporaryDirectory() as folder:
        for name in session.among(SOURCES):
            program, source = Path(folder, name), Path(__file__).with_name(SOURCES[name])
            subprocess.run([compiler, "-O2", "-march=native", "-o", program, source], check=True)
            games, theirs = Games(name, {}), session.spread(functools.partial(their_playouts, program))
            session.doubts += differences(games, program)
            for jobs, race in session.races(games.playouts, theirs):
                table.row(
                    *(name, jobs, f"{rate(race.ours):,.0f}", f"{length(race.ours):.2f}"),
                    *(f"{rate(race.theirs):,.0f}", f"{length(race.theirs):.2f}"),
                    table.ratio("Time over C's", jobs, [1 / ratio for ratio in race.ratios()]),
                )
    table.close()
