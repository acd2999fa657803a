"""What a playtest costs over bare playouts, what a second core adds, and the memory of a long run.

    python benchmarks/playtesting.py

Ratios are between runs made in turn in this process. It needs Linux or macOS, and two idle cores.
"""

import argparse
import statistics
import tempfile
import time

from startup import median_seconds, run

from feltwork.playtest import bench, playtest


def timed(job, *arguments, **keywords):
    """The seconds on the clock and on the processor, less those of loading the compiled rules."""
    clock, processor = time.perf_counter(), time.process_time()
    loading = job(*arguments, seed=1, **keywords).compile_seconds
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    return clock - loading, processor * (1 - loading / clock)


def show_costs(game, seconds, repeats):
    trial = bench(game).playouts
    games = round(trial * seconds / timed(bench, game, trial)[1])
    playtest(game, 1000)
    bare, costs, gains = [], [], []
    for _ in range(repeats):
        _, playouts = timed(bench, game, games)
        one, whole = timed(playtest, game, games, jobs=1)
        two, _ = timed(playtest, game, games, jobs=2)
        bare.append(1e6 * playouts / games)
        costs.append(whole / playouts)
        gains.append(one / two)
    figures = " | ".join(f"{statistics.median(each):.2f}" for each in (bare, costs, gains))
    print(f"| {game} | {games:,} | {figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=["pig", "kuhn-poker", "tricks", "hearts"])
    parser.add_argument("--seconds", type=float, default=10, help="of bare playouts, for each run")
    parser.add_argument("--repeats", type=int, default=3, help="the median is reported")
    parser.add_argument("--long-run", type=int, default=10_000_000, help="games of Pig, or 0 for none")
    arguments = parser.parse_args()
    print("| Game | Games | Bare playout, µs | Playtest over playout | Two cores over one |")
    print("|---|--:|--:|--:|--:|")
    for game in arguments.games:
        show_costs(game, arguments.seconds, arguments.repeats)
    with tempfile.TemporaryDirectory() as cache:
        short = ("playtest", "tic-tac-toe", "--games", 1000)
        run(cache, *short)
        print(
            f"\n1,000 games of tic-tac-toe, cached: {median_seconds(arguments.repeats, cache, *short):.2f} s"
        )
        if arguments.long_run:
            done = run(cache, "playtest", "pig", "--games", arguments.long_run, "--seed", 1)
            print(
                f"{arguments.long_run:,} games of Pig: {done.megabytes:.0f} MB at most, {done.seconds:.0f} s"
            )


if __name__ == "__main__":
    main()
