"""The search plays well, and keeps to its budget.

That it beats random play in every built-in game is tested with their conformance, which compiles it anyway.
"""

import itertools

import pytest

import feltwork
from feltwork import Card, Deck, Game, Player, TurnOrder
from feltwork.bots import mcts
from feltwork.bots.advice import Adviser
from feltwork.bots.styles import Style
from feltwork.bots.tree import CERTAIN


@pytest.mark.parametrize(("game", "games"), [("goofspiel", (30, 60)), ("pig", (20, 20))])
def test_it_beats_each_of_three_random_players(natively, sample, game, games):
    *others, own = natively(game, ["random"] * 3 + ["mcts:100"], sample(*games), players=4).wins
    assert own > 1.4 * max(others)


def test_it_wins_chips_at_kuhn_poker_from_the_seat_that_loses_them_at_random(natively):
    assert natively("kuhn-poker", ["random", "mcts:100"], 2000).scores[1] > 0.15


def test_it_never_loses_at_tic_tac_toe(natively, sample):
    assert natively("tic-tac-toe", ["random", "mcts:3000"], sample(40, 80)).wins[0] == 0
    assert natively("tic-tac-toe", ["mcts:3000", "random"], sample(10, 40)).wins[1] == 0
    assert natively("tic-tac-toe", ["mcts:3000"] * 2, sample(4, 10)).wins == [0, 0]


class Guess(Game):
    """Name the top card, or one that was drawn unseen. The guesser may have peeked at it."""

    peek_on_turn: int = feltwork.option(0)
    drawn: bool = feltwork.option(False)
    order: TurnOrder[Player]
    deck: Deck[Card]
    held: list[Card]
    turns: int = 0

    def setup(self) -> None:
        self.order = TurnOrder([Player(), Player()])
        self.deck = Deck(Card(letter) for letter in "ABCD")

    def begin(self) -> None:
        self.deck.shuffle()
        if self.drawn:
            self.held.append(self.deck.draw())

    def turn(self) -> None:
        card = self.held[0] if self.drawn else self.deck.top
        self.turns += 1
        if self.turns == self.peek_on_turn:
            self.peek(self.order[0], card)
        if self.turns == 2:
            right = self.choose(self.order[0], ("A", "B", "C", "D")) == card.name
            self.win(self.order[0 if right else 1])


@pytest.mark.parametrize(("peek_on_turn", "share"), [(0, pytest.approx(0.25, abs=0.05)), (1, 1), (2, 1)])
@pytest.mark.parametrize("drawn", [False, True])
def test_it_uses_a_card_that_it_has_peeked_at_and_no_other(natively, drawn, peek_on_turn, share):
    assert (
        natively(Guess, ["mcts:30", "random"], 1000, peek_on_turn=peek_on_turn, drawn=drawn).wins[0] == share
    )


class Coin:
    """A world of one decision, which counts its simulations."""

    def __init__(self, outcome=mcts.FINISHED):
        self.search, self.outcome, self.simulations = mcts.Search(), outcome, 0
        self.search.world = self
        self.search.configure(1, list(Style()))

    def simulate(self, seed, line, payoffs):
        self.simulations += 1
        answer = line[0] // CERTAIN if line else self.search.decide(0, 0, True, [10, 20], [])
        payoffs[0] = float(answer >> 1 == 1 and self.outcome == mcts.FINISHED)
        return self.outcome


def test_it_stops_when_its_time_is_up(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(mcts, "time", type("Clock", (), {"time": lambda: next(ticks) / 1000}))
    world = Coin()
    assert world.search.best([10, 20], 0, 0.05, seed=1) == 20
    assert world.simulations == 50


def test_it_stops_sooner_once_its_choice_cannot_change(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(mcts, "time", type("Clock", (), {"time": lambda: next(ticks) / 1000}))
    world = Coin()
    assert world.search.best([10, 20], 0, 1.0, seed=1) == 20
    assert 500 < world.simulations < 600


@pytest.mark.parametrize(("outcome", "simulations"), [(mcts.FAILED, 20), (mcts.STALLED, 3)])
def test_it_gives_up_early_when_simulations_teach_nothing(outcome, simulations):
    world = Coin(outcome)
    assert world.search.best([10, 20], 1000, 0.0, seed=1) in (10, 20)
    assert world.simulations == simulations


def test_a_budget_in_seconds_runs_natively():
    match = feltwork.start("tic-tac-toe")
    adviser = Adviser(match._configuration, "mcts:0.01s")
    assert adviser.move(match, 0, seed=1) in match.legal_moves(0)
    assert adviser.note is None
