"""Blokus search, against Pentobi's, in simulations over whole games.

Each side plays every colour, as well as it can: with its own priors and playouts. Pentobi has one thread
and no book, and its log tells how many simulations it ran. Feltwork is given as many a move as that came
to in a first game. This compares speed, and blokus.py compares strength.
"""

import functools
import re
import subprocess
import time

from peers.ours import Games
from peers.timing import Table, Work, rate

EDITIONS = {"duo": 2, "classic": 4}
"""With the number of colours."""
PIECES = 21
LEVEL = 5


def their_simulations(program, edition, count, seed, jobs):
    command = [program, "--game", edition, "--level", str(LEVEL), "--seed", str(seed + 1)]
    command += ["--threads", "1", "--nobook", "--noresign"]
    # `g` moves for whoever is to play, and passes once nobody can.
    game = ["clear_board", *["g"] * (PIECES * EDITIONS[edition])]
    script = "\n".join(["cputime", *game * count, "cputime", "quit", ""])
    started = time.perf_counter()
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - started
    before, after = map(float, re.findall(r"^= (\d\S*)$", done.stdout, re.MULTILINE))
    searches = [int(made) for made in re.findall(r"\bSim (\d+)", done.stderr)]
    if not searches:
        raise RuntimeError(f"{program} logged no simulations")
    # By the clock, its start is taken off, for which the processor's time stands in.
    return Work(sum(searches), after - before if jobs == 1 else seconds - before, len(searches))


def show(session):
    if "blokus" not in session.games:
        return
    if session.pentobi is None:
        print("\nPentobi is left out: give --pentobi PATH.")
        return
    table = Table(
        "Blokus search", "Edition", "Cores", "Simulations a move", "Simulations/s", "Pentobi's", "Ratio"
    )
    for edition in EDITIONS:
        theirs = session.spread(functools.partial(their_simulations, session.pentobi, edition))
        first = theirs(1, 0, 1)
        simulations = round(first.amount / first.moves)
        ours = Games("blokus", {"edition": edition}, f"best:{simulations}")
        for jobs, race in session.races(ours.simulations, theirs):
            table.row(
                *(edition, jobs, f"{simulations:,}", f"{rate(race.ours):,.0f}", f"{rate(race.theirs):,.0f}"),
                table.ratio("Simulations", jobs, race.ratios()),
            )
    table.close()
