"""Running bots natively."""

from collections import defaultdict
from typing import NamedTuple

import pytest

from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules
from feltwork.engine.scoresheet import COLUMNS


class Figures(NamedTuple):
    wins: list[float]
    """For each seat, the share of games that it won alone."""
    scores: list[float]
    mean_moves: float


@pytest.fixture(scope="module")
def natively():
    """Plays games between the named bots, in compiled code alone. A program serves again where it can."""
    lenders = defaultdict(list)

    def play(game, bots, games, **options):
        configuration = Configuration(find_rules(game), options)
        seats = configuration.seats
        seated = [parse_bot(bot, configuration.rules) for bot in bots]
        runner = Runner(configuration, seated, "native", like=lenders[game])
        lenders[game].append(runner)
        batch = runner.worker().play(1, 0, games)
        assert (batch.fault, runner.note) == (None, None)
        winners, tied, moves = (
            batch.rows[COLUMNS.index(column) :: len(COLUMNS)] for column in ("winners", "tied", "moves")
        )
        alone = [mask for mask, shared in zip(winners, tied, strict=True) if not shared]
        return Figures(
            [alone.count(1 << seat) / games for seat in range(seats)],
            [sum(batch.scores[seat::seats]) / games for seat in range(seats)],
            sum(moves) / games,
        )

    return play
