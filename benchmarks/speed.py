"""Feltwork's speed beside its peers', taking turns in one run, on one core and on all.

    pip install ".[benchmarks]"
    python benchmarks/speed.py --pentobi PATH/TO/pentobi-gtp
    python benchmarks/speed.py --parts playouts --games hearts --cores one

One core is timed in processor seconds, so other work on the machine matters less. All cores are timed by
the clock: Feltwork plays in a thread for each, and a peer in a process for each. A figure is a median.
Each module of `peers` gives its part's method. It fails if two sides do not seem to play the same game.
"""

import argparse
import platform
import sys
from importlib.metadata import version

from peers import by_hand, compiling, pentobi, playouts, search
from peers.timing import Session
from peers.twins import TWINS

from feltwork.cores import cores

PARTS = {
    "playouts": playouts.show,
    "search": search.show,
    "pentobi": pentobi.show,
    "c": by_hand.show,
    "compile": compiling.show,
}
GAMES = [*TWINS, *compiling.LARGE_GAMES]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--cores", nargs="+", choices=["one", "all"], default=["one", "all"])
    parser.add_argument("--seconds", type=float, default=1.0, help="the usual length of one timing")
    parser.add_argument("--repeats", type=int, default=3, help="timings of each side")
    parser.add_argument("--pentobi", help="the path of a pentobi-gtp; without one, that part is left out")
    arguments = parser.parse_args()
    if arguments.repeats < 1 or not arguments.seconds > 0:
        parser.error("--repeats and --seconds must be above 0")
    jobs = sorted({1 if each == "one" else cores() for each in arguments.cores})
    print(
        f"Python {platform.python_version()}, OpenSpiel {version('open-spiel')}, "
        f"{platform.machine()}, {cores()} cores"
    )
    with Session(arguments.games, jobs, arguments.seconds, arguments.repeats, arguments.pentobi) as session:
        for part in arguments.parts:
            PARTS[part](session)
    if session.doubts:
        sys.exit("\n".join(session.doubts))


if __name__ == "__main__":
    main()
