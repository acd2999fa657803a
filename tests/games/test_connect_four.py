"""Connect Four's lines, sizes and notation, and its count of positions."""

import pytest

import feltwork
from feltwork.games.connect_four import ConnectFour


def played(moves, **options):
    match = feltwork.start("connect-four", **options)
    for turn, move in enumerate(moves):
        match.play_move(turn % 2, move)
    return match


@pytest.mark.parametrize("moves", ["abababa", "aabbccd", "abbcdccdgdd", "gffedeedadd", "aabbddeec"])
def test_a_line_of_four_or_more_wins(moves):
    assert played(moves).result.winners == [0]


def test_a_full_board_is_a_draw():
    result = played("abab", columns=2, rows=2, connect=3).result
    assert (result.tied, result.winners) == (True, [])


def test_a_column_is_a_letter_or_a_number_until_it_is_full():
    match = played("aA1a1A")
    assert match.legal_moves(0) == list("bcdefg")
    with pytest.raises(feltwork.IllegalMove, match="column a is full"):
        match.play_move(0, "1")


class Won(Exception):
    pass


class Probe(ConnectFour):
    """The rules without the engine, whose positions are too heavy to make by the hundred thousand."""

    def choose(self, player, options, prompt, legal):
        assert legal(self.column)
        return self.column

    def win(self, winners, reason):
        raise Won

    def following(self, cells, heights, ply):
        for column in range(self.columns):
            self.board.cells, self.heights, self.order.place = list(cells), list(heights), ply % 2
            self.column, won = column, False
            if self.has_room(column):
                try:
                    self.turn()
                except Won:
                    won = True
                yield tuple(self.board.cells), tuple(self.heights), won


def test_positions_by_ply_are_the_known_ones(known_figures):
    known, game = known_figures["connect_four"], Probe()
    game.setup()
    level = {(tuple(game.board.cells), tuple(game.heights), False)}
    for ply in range(7):
        level = {
            after for cells, heights, won in level if not won for after in game.following(cells, heights, ply)
        }
        assert len(level) == known["positions_by_ply_0_to_9"][ply + 1]
        assert sum(won for _, _, won in level) == known["of_which_won"][ply + 1]
