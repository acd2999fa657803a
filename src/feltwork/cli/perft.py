"""`feltwork perft`: counts move sequences, to check a game's rules against known figures."""

from typing import Annotated

import typer

from feltwork.cli.common import (
    ExecutorOption,
    GameArgument,
    JsonOption,
    ScenarioOption,
    SeedOption,
    SetOption,
    note,
    parse_settings,
    print_json,
    prints_aside,
)

# The count recurses for each move, and both executors limit recursion.
_DEEPEST = 400


def perft(
    game: GameArgument,
    depth: Annotated[
        int, typer.Argument(metavar="DEPTH", min=0, max=_DEEPEST, help="The moves in each sequence.")
    ],
    settings: SetOption = None,
    scenario: ScenarioOption = None,
    seed: SeedOption = 0,
    executor: ExecutorOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Count the move sequences of a given length.

    Chance is not branched on: the seed fixes the deal and the dice.
    """
    from feltwork.bots import runner
    from feltwork.engine.configuration import Configuration
    from feltwork.engine.loading import find_rules

    with prints_aside(as_json):
        rules = find_rules(game)
        # Published counts may follow a convention of their own: those of chess go on through draws.
        options = {**getattr(rules, "perft_options", {}), **parse_settings(settings)}
        nodes, reason = runner.perft(Configuration(rules, options, scenario), depth, seed or 0, executor)
    note(reason)
    if as_json:
        print_json({"game": game, "depth": depth, "seed": seed, "nodes": nodes})
    else:
        print(nodes)
