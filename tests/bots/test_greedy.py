"""The greedy bot takes what is best by the end of the turn."""

import pytest

import feltwork
from feltwork.bots.advice import Adviser
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.games import Blokus


def test_it_takes_a_win_and_otherwise_breaks_ties_by_its_seed():
    match = feltwork.start("tic-tac-toe")
    adviser = Adviser(match._configuration, "greedy")
    assert len({adviser.move(match, 0, seed) for seed in range(80)}) == 9
    for number, move in enumerate(["a1", "a2", "b1", "b2"]):
        match.play_move(number % 2, move)
    assert {adviser.move(match, 0, seed) for seed in range(10)} == {"c1"}


class Unhinted(Blokus):
    pass


class NoHints(feltwork.BotHints):
    game = Unhinted


def test_by_the_score_alone_it_plays_the_largest_pieces_in_blokus():
    match = feltwork.start(Unhinted, edition="duo")
    adviser = Adviser(match._configuration, "greedy:1")
    for number in range(4):
        move = adviser.move(match, number % 2, seed=number)
        assert len(move.split(",")) == 5
        match.play_move(number % 2, move)
    assert adviser.note is None


class Tempting(feltwork.Game):
    """The most points lose the game at once, and the next most are a bug."""

    order: feltwork.TurnOrder[feltwork.Player]

    def setup(self):
        self.order = feltwork.TurnOrder([feltwork.Player(), feltwork.Player()])

    def turn(self):
        player = self.order.current
        points = self.choose(player, (1, 2, 50, 100))
        player.score += points
        if points == 100:
            self.win(self.order.next)
        if points == 50:
            raise ValueError("a bug")
        if player.score >= 5:
            self.win(player)
        self.order.advance()


class Modest(Tempting):
    def evaluate(self, seat):
        return -self.seat_score(seat)


@pytest.mark.parametrize(("rules", "move"), [(Tempting, 2), (Modest, 1)])
def test_it_shuns_a_loss_whatever_the_points_and_follows_the_games_evaluation(rules, move):
    worker = Runner(Configuration(rules), [parse_bot("greedy", rules)] * 2, "interpreter").worker()
    worker.play(1, 0, 1)
    assert worker.moves[0] == move


@pytest.mark.parametrize("bot", ["greedy:2", "mcts:200"])
def test_imagined_games_that_raise_are_counted_in_one_note(bot):
    bots = [parse_bot(bot, Tempting)] * 2
    runners = [Runner(Configuration(Tempting), bots, executor) for executor in ("native", "interpreter")]
    for runner in runners:
        assert runner.worker().play(1, 0, 1).fault is None
    assert runners[0].note == runners[1].note
    assert runners[0].note.startswith(f"{runners[0].errors} of the bots' imagined games raised an error")
