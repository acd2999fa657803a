"""Tic-tac-toe, by enumeration."""

from fractions import Fraction

import pytest

import feltwork


def test_a_diagonal_wins_and_a_square_is_marked_once():
    match = feltwork.start("tic-tac-toe")
    for turn, move in enumerate(["a1", "a2", "b2", "a3"]):
        match.play_move(turn % 2, move)
    with pytest.raises(feltwork.IllegalMove):
        match.play_move(0, "a2")
    match.play_move(0, "c3")
    assert match.result.winners == [0]


def symmetries(marks):
    """The different boards that turning and mirroring make of one, each as its rows."""
    rows, images = [[marks.get(column + row, ".") for column in "abc"] for row in "123"], set()
    for _ in range(4):
        rows = tuple(zip(*rows[::-1], strict=True))
        images |= {rows, rows[::-1]}
    return images


def test_the_whole_tree_has_the_known_figures(known_figures, sample):
    """Unless the run is thorough, one board stands for all its symmetries."""
    known, solved, met = known_figures["tic_tac_toe"], {}, {}

    def solve(position, marks):
        """For X, O and a draw, the games and then the chances; last, the mean number of moves left."""
        assert met.setdefault(frozenset(marks.items()), position) == position
        alike = frozenset(sample(symmetries(marks), [position]))
        if alike not in solved:
            if position.result:
                outcome = [int(position.result.winners == winners) for winners in ([0], [1], [])]
                solved[alike] = (outcome, outcome, 0)
            else:
                [seat] = position.next_to_play()
                below = [
                    solve(position.after(seat, move), marks | {move: seat})
                    for move in position.legal_moves(seat)
                ]
                games, chances, lengths = zip(*below, strict=True)
                solved[alike] = (
                    [sum(counts) for counts in zip(*games, strict=True)],
                    [Fraction(sum(shares), len(below)) for shares in zip(*chances, strict=True)],
                    1 + Fraction(sum(lengths), len(below)),
                )
        return solved[alike]

    games, chances, length = solve(feltwork.start("tic-tac-toe").position, {})
    assert len(set(met.values())) == len(met)
    assert games == known["games_x_o_draw"]
    assert sum(games) == known["games"]
    assert sum(map(len, solved)) == known["positions"]
    assert chances == [Fraction(share) for share in known["random_play_x_o_draw"]]
    assert float(length) == pytest.approx(known["random_mean_plies"], abs=1e-12)
