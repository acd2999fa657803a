"""What each technique of the search is worth, at equal time.

    python benchmarks/techniques.py

Each row is a search with the technique against the same search without it, as ladder.py plays them.
"""

import argparse

from ladder import meet

from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules

GO = {"size": 7}
TRIALS = [
    ("chess", {}, "0.003s", "solver=1", "solver=0"),
    ("go", GO, "0.02s", "rave=1500", "rave=0"),
    ("go", GO, "0.005s", "playouts=1", "playouts=0"),
    ("go", GO, "0.005s", "priors=1", "priors=0:prune=0"),
    ("capture-go", {"size": 9}, "0.02s", "threads=2", "threads=1"),
]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", help="only the rows of these")
    parser.add_argument("--seconds", type=float, default=300, help="of CPU, at most, for each row")
    arguments = parser.parse_args()
    print("| Game | A move | With | Without | Score |\n|---|--:|---|---|--:|")
    known = {}
    for name, options, budget, *settings in TRIALS:
        if name in (arguments.games or [name]):
            configuration, runners = known.setdefault(name, (Configuration(find_rules(name), options), []))
            score = meet(
                name,
                configuration,
                [f"mcts:{budget}:{each}" for each in settings],
                arguments.seconds,
                runners,
            )
            print(f"| `{name}` | {budget} | `{settings[0]}` | `{settings[1]}` | {score} |", flush=True)


if __name__ == "__main__":
    main()
