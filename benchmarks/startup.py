"""How long the command takes to start, with and without compiling, and how its memory grows.

    python benchmarks/startup.py

Each figure is of a whole process. The cache is a temporary folder. It needs Linux or macOS.
"""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

import feltwork
from feltwork.engine.loading import builtin_names


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def run(cache, *arguments):
    command = [sys.executable, "-P", "-m", "feltwork", *map(str, arguments)]
    started = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env={**os.environ, "FELTWORK_CACHE": cache}
    ) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(time.perf_counter() - started, usage.ru_maxrss * unit / 1e6, output)


def median_seconds(repeats, cache, *arguments):
    return statistics.median(run(cache, *arguments).seconds for _ in range(repeats))


def show_starts(games, repeats):
    print("| Game | Bots | Executor | Compile, s | First playtest, s | Cached playtest, s |")
    print("|---|---|---|--:|--:|--:|")
    for game in games:
        for bots in ("random", "mcts:2"):
            arguments = ("playtest", game, "--bots", bots, "--games", 1, "--seed", 1, "--json")
            with tempfile.TemporaryDirectory() as cache:
                if bots != "random":
                    # The search is compiled once for all games, so another game has it compiled first.
                    run(cache, "playtest", "pig" if game != "pig" else "kuhn-poker", *arguments[2:])
                cold = run(cache, *arguments)
                cached = median_seconds(repeats, cache, *arguments)
            report = json.loads(cold.output)
            print(
                f"| {game} | {bots} | {report['executor']} | {report['compile_seconds']:.2f} "
                f"| {cold.seconds:.2f} | {cached:.2f} |",
                flush=True,
            )


def show_memory(cache, game, counts):
    # Compiling takes more memory than playing, and would hide any growth.
    run(cache, "playtest", game, "--games", 1)
    print(f"| Games of {game} | Peak memory, MB | Seconds |\n|--:|--:|--:|")
    for count in counts:
        done = run(cache, "playtest", game, "--games", count, "--seed", 1)
        print(f"| {count:,} | {done.megabytes:.0f} | {done.seconds:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=builtin_names())
    parser.add_argument("--repeats", type=int, default=3, help="warm starts of each; the median is reported")
    parser.add_argument("--memory-game", default="pig")
    parser.add_argument("--counts", type=int, nargs="+", default=[1_000, 500_000, 20_000_000])
    arguments = parser.parse_args()
    # As an installed package has it, even where Python is told not to write bytecode.
    compileall.compile_dir(os.path.dirname(feltwork.__file__), quiet=1)
    with tempfile.TemporaryDirectory() as cache:
        print(f"feltwork --help: {median_seconds(arguments.repeats, cache, '--help'):.2f} s\n")
        show_starts(arguments.games, arguments.repeats)
        print()
        show_memory(cache, arguments.memory_game, arguments.counts)


if __name__ == "__main__":
    main()
