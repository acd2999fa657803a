"""Who has won when a game ends."""

import pytest

from feltwork.model.host import Ended
from feltwork.model.table import current


def ended(game, ending, scores=(0, 0, 0), left=()):
    """The winning seats, whether they tied, and each seat's payoff."""
    table = current()
    table.departures = tuple((seat, 0) for seat in left)
    for player, score in zip(table.players, scores, strict=True):
        player.score = score
    with pytest.raises(Ended):
        ending(game)
    assert table.over
    return (
        [seat for seat in range(3) if table.winners >> seat & 1],
        table.tied,
        list(map(game.payoff, range(3))),
    )


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (lambda game: game.win(game.bob), ([1], False, [0, 1, 0])),
        (lambda game: game.win([game.ann, game.cat]), ([0, 2], False, [1, 0, 1])),
        (lambda game: game.win([]), ([], False, [0, 0, 0])),
        (lambda game: game.tie(), ([], True, [1 / 3] * 3)),
        (lambda game: game.tie(between=[game.ann, game.bob]), ([0, 1], True, [0.5, 0.5, 0])),
    ],
)
def test_a_team_wins_whole_and_a_tie_is_split(game, ending, expected):
    assert ended(game, ending) == expected


@pytest.mark.parametrize(
    ("scores", "lowest", "expected"),
    [
        ((-3, -1, -2), False, ([1], False)),
        ((3, 1, 2), True, ([1], False)),
        ((2, 1, 2), False, ([0, 2], True)),
        ((2, 2, 2), False, ([], True)),
    ],
)
def test_the_best_score_wins(game, scores, lowest, expected):
    assert ended(game, lambda game: game.end_by_score(lowest=lowest), scores)[:2] == expected


def test_a_seat_scores_for_all_its_players(game):
    game.cat.seat = 0
    assert ended(game, lambda game: game.end_by_score(), (2, 3, 2))[0] == [0]


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (lambda game: game.end_by_score(), ([2], False)),
        (lambda game: game.win(game.ann), ([1, 2], True)),
        (lambda game: game.tie(), ([1, 2], True)),
        (lambda game: game.tie(between=[game.ann, game.bob]), ([1], False)),
    ],
)
def test_a_seat_that_has_left_neither_wins_nor_draws(game, ending, expected):
    assert ended(game, ending, (9, 1, 2), left=[0])[:2] == expected
