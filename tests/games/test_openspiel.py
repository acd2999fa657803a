"""Games agree with OpenSpiel's, move by move, on who is to play, what is legal and what is won.

Our deal is fed to OpenSpiel's chance nodes, and each move is drawn at random and made in both.
"""

import random

import pytest

import feltwork
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules
from feltwork.engine.prompts import running
from feltwork.engine.turns import play_out
from feltwork.model.host import Host

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")

GAMES = 1000


class Referee:
    """One game of OpenSpiel's. Subclasses give its words for our chance and moves, and its returns."""

    name = ""

    def __init__(self, game, seed):
        self.state, self.luck = game.new_initial_state(), random.Random(seed)

    def actions(self, seat):
        state = self.state
        return {state.action_to_string(seat, action): action for action in state.legal_actions(seat)}

    def feed(self, outcomes):
        for outcome in outcomes:
            assert self.state.is_chance_node()
            assert outcome in self.state.legal_actions()
            self.state.apply_action(outcome)

    def agree_on_a_move(self, seat, moves):
        theirs = self.actions(seat)
        assert sorted(map(self.word, moves)) == sorted(theirs)
        move = self.luck.choice(moves)
        return move, theirs[self.word(move)]

    def round(self, game, offers):
        """Check the legal moves of each seat that is to play, and make one for each."""
        if self.state.is_chance_node():
            self.feed(self.chance(game))
        [(seat, moves)] = offers.items()
        assert self.state.current_player() == seat
        move, action = self.agree_on_a_move(seat, moves)
        self.state.apply_action(action)
        return [move]

    def finish(self, scores, winners):
        assert self.state.is_terminal()
        returns = self.state.returns()
        assert returns == self.returns(scores)
        assert winners == [seat for seat, value in enumerate(returns) if value == max(returns)]

    def returns(self, scores):
        return scores


class KuhnPoker(Referee):
    name = "kuhn_poker"

    def chance(self, game):
        return [gambler.hand.top.rank - 1 for gambler in game.gamblers]

    def word(self, move):
        action = move.removeprefix("Action.").lower()
        return {"check": "Pass", "fold": "Pass", "bet": "Bet", "call": "Bet"}[action]


class LiarsDice(Referee):
    name = "liars_dice"

    def chance(self, game):
        return [die.value - 1 for player in game.order for die in player.dice]

    def word(self, move):
        return move.replace("x", "-").capitalize()


class Goofspiel(Referee):
    name = "goofspiel"

    def round(self, game, offers):
        if self.state.is_terminal():
            # OpenSpiel makes the last, forced bids itself.
            assert [len(moves) for moves in offers.values()] == [1] * len(game.bidders)
            return [moves[0] for moves in offers.values()]
        self.feed([game.prizes.top.value - 1])
        assert list(offers) == list(range(self.state.num_players()))
        moves, actions = zip(*(self.agree_on_a_move(*offer) for offer in offers.items()), strict=True)
        self.state.apply_actions(actions)
        return moves

    def actions(self, seat):
        return {str(action + 1): action for action in self.state.legal_actions(seat)}

    def word(self, move):
        return move

    def returns(self, scores):
        one, other = scores
        return [(one > other) - (one < other), (other > one) - (other < one)]


class Hearts(Referee):
    name = "hearts"

    def chance(self, game):
        dealt = [player.hand[place] for place in range(13) for player in game.order]
        # Without passing, the only outcome on offer is our direction too.
        return [game.direction, *(4 * (card.rank - 2) + "CDHS".index(card.name[-1]) for card in dealt)]

    def round(self, game, offers):
        if len(offers) == 1:
            return super().round(game, offers)
        if self.state.is_chance_node():
            self.feed(self.chance(game))
            self.passes = self.pass_in_turn(game.pass_cards)
        assert list(offers) == [0, 1, 2, 3]
        steps = [self.passes[seat].pop(0) for seat in offers]
        for (theirs, _), moves in zip(steps, offers.values(), strict=True):
            assert sorted(map(self.word, moves)) == theirs
        return [move.replace("T", "10") for _, move in steps]

    def pass_in_turn(self, count):
        """There each seat picks all its cards before the next picks any. Gives each offer and pick."""
        passes = [[], [], [], []]
        for seat, steps in enumerate(passes):
            for _ in range(count):
                assert self.state.current_player() == seat
                actions = self.actions(seat)
                move = self.luck.choice(sorted(actions))
                self.state.apply_action(actions[move])
                steps.append((sorted(actions), move))
        return passes

    def word(self, move):
        return move.replace("10", "T")

    def returns(self, scores):
        return [26 - score for score in scores]


class Lockstep(Host):
    """Puts each question straight to the referee, which is far quicker than replaying as a match does."""

    at_random = False

    def __init__(self, game, referee):
        super().__init__()
        self.game, self.referee, self.offers = game, referee, {}

    def pose(self, question, options, prompt):
        self.offers[question.player.seat] = [str(options[place]) for place in question.places]

    def resolve(self, questions):
        offers, self.offers = self.offers, {}
        for question, move in zip(questions, self.referee.round(self.game, offers), strict=True):
            question.answer = offers[question.player.seat].index(move)


REFEREES = {"kuhn-poker": KuhnPoker, "liars-dice": LiarsDice, "goofspiel": Goofspiel, "hearts": Hearts}


def play_in_lockstep(name, games, options=None, parameters=None):
    """Gives each game's scores."""
    configuration = Configuration(find_rules(name), options)
    theirs, results = pyspiel.load_game(REFEREES[name].name, parameters or {}), []
    for seed in range(games):
        table, referee = configuration.clone(configuration.template), REFEREES[name](theirs, seed)
        table.rekey(seed, 0)
        table.host = Lockstep(table.game, referee)
        with running(table, seed):
            play_out()
            results.append([table.game.seat_score(seat) for seat in range(table.seats)])
        seats = range(table.seats)
        referee.finish(results[-1], [seat for seat in seats if table.winners >> seat & 1] or list(seats))
    return results


@pytest.mark.parametrize(("name", "games"), [("kuhn-poker", 300), ("liars-dice", 300), ("goofspiel", 100)])
def test_many_games_agree(name, games, sample):
    results = play_in_lockstep(name, sample(games, GAMES))
    assert {one > other for one, other in results} == {True, False}


def test_many_games_of_hearts_agree_and_some_shoot_the_moon(sample):
    assert {sum(scores) for scores in play_in_lockstep("hearts", sample(150, GAMES))} == {26, 78}


@pytest.mark.parametrize(
    ("name", "options", "parameters"),
    [
        ("liars-dice", {"dice": 3, "sides": 4}, {"numdice": 3, "dice_sides": 4}),
        (
            "hearts",
            {"pass_cards": 0, "safe_first_trick": False, "queen_breaks_hearts": False},
            {"pass_cards": False, "no_pts_on_first_trick": False, "qs_breaks_hearts": False},
        ),
        (
            "hearts",
            {"lead_any_club": True, "break_hearts": False, "jack_bonus": 10, "no_tricks_bonus": 5},
            {
                "can_lead_any_club": True,
                "must_break_hearts": False,
                "jd_bonus": True,
                "avoid_all_tricks_bonus": True,
            },
        ),
    ],
)
def test_variants_agree(name, options, parameters):
    assert len(play_in_lockstep(name, 80, options, parameters)) == 80


@pytest.mark.parametrize(
    ("name", "games"), [("kuhn-poker", 20), ("liars-dice", 20), ("goofspiel", 3), ("hearts", 3)]
)
def test_matches_agree(name, games):
    theirs = pyspiel.load_game(REFEREES[name].name)
    for seed in range(games):
        match, referee = feltwork.start(name, seed=seed), REFEREES[name](theirs, seed)
        while seats := match.next_to_play():
            offers = {seat: match.legal_moves(seat) for seat in seats}
            moves = referee.round(match.position._halt.table.game, offers)
            for seat, move in zip(seats, moves, strict=True):
                match.play_move(seat, move)
        referee.finish(match.result.scores, match.result.winners or list(range(match.num_players)))
        assert referee.state.is_terminal()
