"""Kuhn poker's betting, and its value under random play."""

from fractions import Fraction

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.games.kuhn_poker import KuhnPoker

RANKS = ["Jack", "Queen", "King"]


def card_of(position, owner, viewer):
    return position.view(viewer)["players"][owner]["fields"]["hand"]["cards"][0].get("name")


@pytest.fixture(scope="module")
def deals():
    openings = [feltwork.start("kuhn-poker", seed=seed).position for seed in range(40)]
    return {(card_of(opening, 0, 0), card_of(opening, 1, 1)): opening for opening in openings}


def after(position, moves):
    for turn, move in enumerate(moves.split()):
        position = position.after(turn % 2, move)
    return position


def test_the_first_player_gains_an_eighth_of_a_chip_under_random_play(deals):
    def value(position):
        if position.result:
            return Fraction(position.result.scores[0])
        [seat] = position.next_to_play()
        moves = position.legal_moves(seat)
        return sum(value(position.after(seat, move)) for move in moves) / len(moves)

    assert len(deals) == 6
    assert sum(map(value, deals.values())) / 6 == Fraction(1, 8)


@pytest.mark.parametrize(("moves", "stake"), [("check check", 1), ("bet call", 2), ("check bet call", 2)])
def test_a_showdown_shows_both_cards_and_pays_the_higher(deals, moves, stake):
    for (first, second), opening in deals.items():
        end = after(opening, moves)
        won = stake if RANKS.index(first) > RANKS.index(second) else -stake
        assert end.result.scores == [won, -won]
        assert (card_of(end, 0, None), card_of(end, 1, None)) == (first, second)


@pytest.mark.parametrize(("moves", "scores"), [("bet fold", [1, -1]), ("check bet fold", [-1, 1])])
def test_folding_loses_the_ante_and_shows_nothing(deals, moves, scores):
    for opening in deals.values():
        end = after(opening, moves)
        assert end.result.scores == scores
        assert card_of(end, 0, 1) is card_of(end, 1, 0) is None


def test_a_bot_plays_for_chips_and_so_folds_the_jack():
    class JackFacesABet(KuhnPoker):
        def begin(self):
            self.gamblers[0].hand.add(self.deck[0])
            self.gamblers[1].hand.add(self.deck[1])
            self.gamblers[1].stake = 2

    runner = Runner(Configuration(JackFacesABet), [parse_bot("mcts:50", KuhnPoker)] * 2, "interpreter")
    assert list(runner.worker().play(1, 0, 5).scores) == [-1, 1] * 5
