"""9x9 Go against GNU Go, with colours rotated.

    python benchmarks/go.py /usr/games/gnugo --games 40 --out go-games

The rules are area scoring, komi 7.5 and positional superko, with every stone alive at the end.
GNU Go is told so.
"""

import argparse
import resource
import shlex
import time

from feltwork.tournaments import tournament


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("gnugo", help="the program's path")
    parser.add_argument("--bot", default="best:1s")
    parser.add_argument("--level", type=int, default=10)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--out", help="a folder for the records, from which a stopped run goes on")
    arguments = parser.parse_args()
    flags = f"--mode gtp --level {arguments.level} --chinese-rules --capture-all-dead --positional-superko"
    result = tournament(
        "go",
        [arguments.bot, f"gtp:{shlex.quote(arguments.gnugo)} {flags}"],
        arguments.games,
        options={"size": 9, "komi": 7.5, "ko": "positional"},
        seed=1,
        out=arguments.out,
        jobs=1,
    )
    ours, theirs = result.bots
    print(f"{ours.name} scores {ours.score:.1%} ({ours.low:.1%} to {ours.high:.1%}) in {result.games} games.")
    print(f"Forfeits: ours {ours.forfeits}, GNU Go's {theirs.forfeits}.")
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"CPU seconds in this run: ours {time.process_time():.0f}, GNU Go's {children.ru_utime:.0f}.")


if __name__ == "__main__":
    main()
