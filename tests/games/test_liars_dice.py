"""Liar's Dice: bids, challenges, hidden dice and the full game."""

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.games.liars_dice import LiarsDice


def loaded(*faces, **options):
    """A match in which each seat's dice always show the given face."""

    class Loaded(LiarsDice):
        def roll(self):
            for player, face in zip(self.order, faces, strict=True):
                for die in player.dice:
                    die.value = face
            self.bid = None

    return feltwork.start(Loaded, seed=1, players=len(faces), **options)


def play(match, moves):
    for move in moves.split():
        match.play_move(match.next_to_play()[0], move)
    return match


def dice(match, viewer):
    players = match.view(viewer)["players"]
    return [[die.get("value") for die in player["fields"]["dice"]] for player in players]


def test_a_bid_must_rise_and_only_a_bid_can_be_doubted():
    match = feltwork.start("liars-dice", seed=1, sides=3)
    assert match.legal_moves(0) == ["1x1", "1x2", "1x3", "2x1", "2x2", "2x3"]
    assert play(match, "1x3").legal_moves(1) == ["liar", "2x1", "2x2", "2x3"]
    assert play(match, "2x3").legal_moves(0) == ["liar"]


@pytest.mark.parametrize("text", ["2x5", "2X5", "2 5", "2-5", "2 x 5"])
def test_a_bid_has_several_spellings(text):
    match = feltwork.start("liars-dice", seed=1)
    match.play_move(0, text)
    assert match.view(None)["state"]["bid"] == "2x5"


@pytest.mark.parametrize(
    ("bid", "wild", "scores"),
    [("2x4", True, [1, -1]), ("2x4", False, [-1, 1]), ("1x4", False, [1, -1]), ("2x6", True, [-1, 1])],
)
def test_a_challenge_counts_the_face_and_the_wild_dice(bid, wild, scores):
    result = play(loaded(4, 6, wild=wild), f"{bid} liar").result
    assert (result.scores, result.winners) == (scores, [scores.index(1)])


def test_dice_are_seen_only_by_their_owner_until_a_challenge():
    match, other = play(loaded(2, 3), "1x1"), play(loaded(2, 5), "1x1")
    assert (dice(match, 0), dice(match, None)) == ([[2], [None]], [[None], [None]])
    assert match.view(0) == other.view(0)
    assert dice(play(match, "liar"), None) == [[2], [3]]


def test_in_the_full_game_losers_drop_dice_and_open_the_next_round_until_one_is_left():
    match = play(loaded(1, 2, 3, dice=2, elimination=True), "6x5 liar")
    assert dice(match, 0) == [[1], [None, None], [None, None]]
    assert match.legal_moves(0)[-1] == "5x6"
    assert play(match, "1x5 liar").next_to_play() == [1]
    assert play(match, "1x2 1x5").next_to_play() == [1]
    result = play(match, "liar 1x5 liar").result
    assert (result.winners, result.scores) == ([1], [0, 2, 0])


def test_both_executors_play_the_same_full_games():
    configuration = Configuration(LiarsDice, {"players": 4, "dice": 3, "elimination": True})
    native, plain = (Runner(configuration, executor=name).worker() for name in ("native", "interpreter"))
    batch = native.play(1, 0, 20)
    assert batch == plain.play(1, 0, 20)
    assert sum(score > 0 for score in batch.scores) == 20


@pytest.mark.parametrize("options", [{}, {"dice": 3, "elimination": True}])
def test_search_beats_random_play(options):
    bots = [parse_bot(name, LiarsDice) for name in ("random", "mcts:200")]
    runner = Runner(Configuration(LiarsDice, options), bots, "native")
    batch = runner.worker().play(1, 0, 200)
    assert (batch.fault, runner.note) == (None, None)
    assert batch.rows[::5].count(0b10) > 140
