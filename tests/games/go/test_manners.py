"""How bots end a game of Go with a person."""

import pytest

import feltwork
from feltwork.bots.manners import mannerly_move

# Black has the left, with a dead white stone at ab. White has the right, with a dead black one at gf.
BLACK = "da db dc dd de df dg gf bc be"
WHITE = "ea eb ec ed ee ef eg ab fb fd"


def game(*later, komi=0.5, white=WHITE, **options):
    match = feltwork.start("go", size=7, komi=komi, **{"agree_dead": True} | options)
    pairs = zip(BLACK.split(), white.split(), strict=True)
    for move in (*(move for pair in pairs for move in pair), *later):
        match.play_move(match.next_to_play()[0], move)
    return match


def wish(match, **flags):
    return mannerly_move(match.position, match.next_to_play()[0], 60, **flags)


def test_a_bot_answers_a_pass_with_a_pass_only_if_that_wins():
    assert wish(game("pass", komi=7.5)) == "pass"
    assert wish(game("pass", komi=6.5)) is None
    assert wish(game()) is None


def test_after_a_dispute_it_counts_every_stone_as_alive():
    settings = {"komi": 7.5, "white": WHITE.replace("ab", "gb")}
    assert wish(game("pass", **settings)) == "pass"
    assert wish(game("pass", "pass", "pass", "no", "pass", **settings)) is None


def test_it_names_each_dead_chain_and_no_other():
    match, named = game("pass", "pass"), set()
    while (move := wish(match)) != "pass":
        named.add(move)
        match.play_move(0, move)
    assert named == {"ab", "gf"}


@pytest.mark.parametrize(
    ("named", "komi", "answer"),
    [("ab gf", 0.5, "yes"), ("ab", 0.5, "no"), ("ab gf ea", 0.5, "no"), ("ab", 40.5, "yes")],
)
def test_it_disputes_a_wrong_list_unless_it_wins_anyway(named, komi, answer):
    assert wish(game("pass", "pass", *named.split(), "pass", komi=komi)) == answer


def test_it_resigns_a_hopeless_game_but_a_hint_never_says_so():
    match = game("bg", "fg", "ca", "gc", "cd", "ff", "pass", komi=-30.5)
    assert wish(match) == "resign"
    assert wish(match, may_resign=False) is None


def test_nothing_is_asked_where_the_board_is_hidden():
    match = feltwork.start("phantom-go", size=3)
    match.play_move(0, "pass")
    assert wish(match) is None
