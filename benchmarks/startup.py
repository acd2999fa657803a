"""How soon an edit gives figures, how long the command takes to start, and how its memory grows.

    python benchmarks/startup.py

Each figure is of a whole process. The cache is a temporary folder. It needs Linux or macOS.
"""

import argparse
import compileall
import contextlib
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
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


def until_first_figures(cache, *arguments):
    """The seconds until a playtest, on a terminal, shows its first figures. It is then ended."""
    command = [sys.executable, "-P", "-m", "feltwork", *map(str, arguments)]
    (screen, terminal), shown, started = os.openpty(), b"", time.perf_counter()
    with subprocess.Popen(command, stderr=terminal, env={**os.environ, "FELTWORK_CACHE": cache}) as child:
        os.close(terminal)
        while b"First figures" not in shown:
            shown += os.read(screen, 1024) or sys.exit(f"This failed: {' '.join(command)}")
        seconds = time.perf_counter() - started
        child.kill()
    os.close(screen)
    return seconds


def median_seconds(repeats, cache, *arguments):
    return statistics.median(run(cache, *arguments).seconds for _ in range(repeats))


def show_edits(game, repeats):
    """From saving a change to a variant's `turn` until `playtest` has printed its whole report."""
    print(f"| Edit to {game} | Games | Of it compiling, s | Report after, s | Range |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as folder:
        with contextlib.chdir(folder):
            run(cache, "new", "edited", "--from", game)
        rules, edits = Path(folder, "edited", "rules.py"), itertools.count(10**6)
        text = rules.read_text()

        def edit():
            edited = text.replace("== self.turn_limit", f"== min(self.turn_limit, {next(edits)})")
            if edited == text:
                sys.exit("`feltwork new` no longer writes the line that this edits.")
            rules.write_text(edited)

        # The search is compiled once for all games, and no edit touches it.
        run(cache, "playtest", "pig", "--bots", "mcts:2", "--games", 1)
        for bots, games in (("random", 1000), ("mcts:2", 10)):
            runs = []
            for _ in range(repeats):
                edit()
                runs.append(run(cache, "playtest", rules.parent, "--bots", bots, "--games", games, "--json"))
            seconds = [each.seconds for each in runs]
            compiling = statistics.median(json.loads(each.output)["compile_seconds"] for each in runs)
            print(
                f"| {bots} | {games:,} | {compiling:.2f} | {statistics.median(seconds):.2f} "
                f"| {min(seconds):.2f} to {max(seconds):.2f} |",
                flush=True,
            )
        seconds = []
        for _ in range(repeats):
            edit()
            seconds.append(until_first_figures(cache, "playtest", rules.parent))
        print(f"\nWith no count of games, first figures come after {statistics.median(seconds):.2f} s.")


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
    # Compiling takes more memory than playing, and would hide any growth. A timed run optimises its code.
    run(cache, "playtest", game, "--time", "1s", "--json")
    print(f"| Games of {game} | Peak memory, MB | Seconds |\n|--:|--:|--:|")
    for count in counts:
        done = run(cache, "playtest", game, "--games", count, "--seed", 1)
        print(f"| {count:,} | {done.megabytes:.0f} | {done.seconds:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=builtin_names())
    parser.add_argument(
        "--repeats", type=int, default=3, help="edits and warm starts; the median is reported"
    )
    parser.add_argument("--edited-game", default="kingdom")
    parser.add_argument("--only-edits", action="store_true")
    parser.add_argument("--memory-game", default="pig")
    parser.add_argument("--counts", type=int, nargs="+", default=[1_000, 500_000, 20_000_000])
    arguments = parser.parse_args()
    # As an installed package has it, even where Python is told not to write bytecode.
    compileall.compile_dir(os.path.dirname(feltwork.__file__), quiet=1)
    show_edits(arguments.edited_game, arguments.repeats)
    if arguments.only_edits:
        return
    print()
    with tempfile.TemporaryDirectory() as cache:
        print(f"feltwork --help: {median_seconds(arguments.repeats, cache, '--help'):.2f} s\n")
        show_starts(arguments.games, arguments.repeats)
        print()
        show_memory(cache, arguments.memory_game, arguments.counts)


if __name__ == "__main__":
    main()
