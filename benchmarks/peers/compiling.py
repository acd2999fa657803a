"""The wait for a game's first random playout, as `feltwork bench` tells it, in a new process each time.

It is timed by the clock, once with an empty cache and once with a full one. startup.py times whole
playtests. OpenSpiel has no such wait, so there is no peer.
"""

import json
import os
import subprocess
import sys
import tempfile

from peers.timing import Table
from peers.twins import TWINS

LARGE_GAMES = ["blokus", "kingdom"]


def bench(name, cache):
    game, options = TWINS[name][:2] if name in TWINS else (name, {})
    command = [sys.executable, "-P", "-m", "feltwork", "bench", game, "--playouts", "1", "--json"]
    command += [f"--set={option}={value}" for option, value in options.items()]
    environment = {**os.environ, "FELTWORK_CACHE": cache}
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def show(session):
    table = Table("Compiling", "Game", "Empty cache, s", "Full cache, s", "Tailoring a long series, s")
    for name in session.games:
        with tempfile.TemporaryDirectory() as cache:
            cold, warm = bench(name, cache), bench(name, cache)
        if cold["executor"] != "native":
            session.doubts.append(f"{name} did not compile.")
        seconds = cold["compile_seconds"], warm["compile_seconds"], cold["tailoring_seconds"]
        table.row(name, *(f"{each:.2f}" for each in seconds))
