"""Blokus as a game: turns, seats, scores and moves as text."""

import random
from collections import Counter

import pytest

import feltwork
from feltwork.engine.configuration import Configuration
from feltwork.engine.interpreter import Interpreter
from feltwork.engine.playouts import Playouts
from feltwork.games.blokus import Blokus, Board, Move, Piece


def replayed(game, edition, seat_of):
    """Play one of Pentobi's games, checking who is asked and how many moves they have."""
    match, labels = feltwork.start("blokus", edition=edition), list(game["points"])
    for move in game["moves"]:
        seat = seat_of(labels.index(move["color"]))
        assert match.next_to_play() == [seat]
        assert len(match.legal_moves(seat)) == move["legal"]
        match.play_move(seat, ",".join(move["squares"]))
    return match.result


@pytest.mark.parametrize("name", ["classic-1", "classic-2", "classic-27", "duo-101", "duo-102"])
def test_pentobis_games_replay_with_blocked_colours_skipped(pentobi_games, name):
    game = pentobi_games[name]
    result, points = replayed(game, game["variant"], lambda colour: colour), list(game["points"].values())
    assert result.scores == points
    assert result.winners == [seat for seat, score in enumerate(points) if score == max(points)]


def test_two_players_have_two_colours_each(pentobi_games):
    game = pentobi_games["classic-1"]
    blue, yellow, red, green = game["points"].values()
    assert replayed(game, "two-player", lambda colour: colour % 2).scores == [blue + red, yellow + green]


def test_three_players_take_turns_with_green_which_scores_for_nobody(pentobi_games):
    game, turns = pentobi_games["classic-1"], iter([0, 1, 2] * 7)
    result = replayed(game, "three-player", lambda colour: next(turns) if colour == 3 else colour)
    assert result.scores == list(game["points"].values())[:3]


@pytest.mark.parametrize("edition", ["classic", "duo", "two-player", "three-player"])
def test_a_game_of_each_edition_ends(edition):
    luck, match = random.Random(3), feltwork.start("blokus", edition=edition, any_corner=True)
    while match.result is None:
        [seat] = match.next_to_play()
        match.play_move(seat, luck.choice(match.legal_moves(seat)))
    assert match.result.reason == "no colour can move"


def test_any_corner_offers_the_free_ones():
    match = feltwork.start("blokus", any_corner=True)
    assert len(match.legal_moves(0)) == 4 * 58
    match.play_move(0, "t1")
    assert len(match.legal_moves(1)) == 3 * 58


@pytest.mark.parametrize("text", ["a20,b20,b19", "B19,b20,a20", "V3 2 a20"])
def test_a_move_is_recorded_in_one_spelling(text):
    match = feltwork.start("blokus")
    match.play_move(0, text)
    assert match.moves == [(0, "a20,b20,b19")]


@pytest.mark.parametrize(("text", "reason"), [("j10", "starting square"), ("a20,c20", "joined")])
def test_a_refused_move_has_its_reason(text, reason):
    with pytest.raises(feltwork.IllegalMove, match=reason):
        feltwork.start("blokus").play_move(0, text)


def test_random_play_does_not_favour_moves_over_two_corners():
    class OneMove(Blokus):
        def setup(self):
            super().setup()
            self.board = board

        def place(self, colour, move):
            drawn[move] += 1
            self.tie()

    # Beside a lone X, many moves cover two corners.
    board = Board.empty("duo").place(0, Move(Piece.X5, 0, feltwork.Point(3, 10)))
    corners = {(corner.x, corner.y) for corner in board._candidates(0).corners}
    moves, drawn, games = board.legal_moves(0), Counter(), 2000
    double = [move for move in moves if len(corners.intersection(move.squares())) > 1]
    Interpreter(Playouts(), Configuration(OneMove, {"edition": "duo"})).call("play", 1, 2, 0, games)
    expected = games * len(double) / len(moves)
    assert expected > 100
    assert abs(sum(drawn[move] for move in double) - expected) < 4 * expected**0.5


def test_a_view_shows_the_pieces_left_and_the_free_starting_squares_and_changes_nothing():
    match = feltwork.start("blokus", edition="duo")
    match.play_move(0, "e10")
    entities = match.position._halt.table.entities
    view = match.view(1)
    assert [len(player["fields"]["pieces"]) for player in view["players"]] == [20, 21]
    assert [cell for row in view["state"]["board"]["rows"] for cell in row if cell] == ["o", "purple"]
    assert match.position._halt.table.entities == entities
