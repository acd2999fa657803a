"""Whose turn it is, and who wins with whom."""

import pytest

import feltwork
from feltwork import Game, Player, TurnOrder
from feltwork.playtest import playtest


@pytest.fixture
def order():
    return TurnOrder(Player(name) for name in "abcd")


def turns(order, count):
    played = ""
    for _ in range(count):
        coming = order.next
        order.advance()
        assert order.current is coming
        played += order.current.name
    return played


def test_play_can_be_reversed(order):
    assert (order.previous.name, turns(order, 2)) == ("d", "bc")
    order.reverse()
    assert (order.previous.name, order.before(order[0]).name, order.after(order[0]).name) == ("d", "b", "d")
    assert "".join(map(str, order.others(order[1]))) == "adc"
    assert turns(order, 4) == "badc"


def test_skips_add_up_and_each_costs_one_turn(order):
    order.skip()
    order.skip()
    order.skip(order[1])
    assert turns(order, 7) == "dacdabc"


def test_the_eliminated_are_passed_by_until_they_are_reinstated(order):
    order.eliminate(order[0])
    order.eliminate(order[2])
    assert (order.current.name, turns(order, 3)) == ("a", "bdb")
    assert (order.remaining, order.others(order[1]), len(order)) == ([order[1], order[3]], [order[3]], 4)
    order.eliminate(order[3])
    assert turns(order, 2) == "bb"
    order.reinstate()
    assert turns(order, 2) == "cd"


def test_any_remaining_player_may_start(order):
    order.eliminate(order[1])
    assert {order.start_at_random().name for _ in range(200)} == {"a", "c", "d"}


def ending(end, teams=(None,) * 4, scores=(0, 0, 0, 0)):
    class Short(Game):
        def setup(self):
            self.order = TurnOrder(
                Player(team=team, score=score) for team, score in zip(teams, scores, strict=False)
            )

        def turn(self):
            end(self)

    match = feltwork.start(Short)
    table = match.position._halt.table
    with feltwork.engine.prompts.running(table, 0):
        payoffs = [table.game.payoff(seat) for seat in range(table.seats)]
    return list(match.result.winners), payoffs


def test_a_team_wins_together():
    assert ending(lambda game: game.win(game.order[3]), "NENE") == ([1, 3], [0, 1, 0, 1])


def test_a_team_pools_its_scores():
    assert ending(lambda game: game.end_by_score(), (0, 1, 0, None), (3, 4, 2, 1)) == ([0, 2], [1, 0, 1, 0])


def test_teams_that_tie_share_the_win_by_their_seats():
    assert ending(lambda game: game.end_by_score(), "NENE", (3, 4, 2, 1))[1] == [0.5] * 4


def test_the_eliminated_do_not_win_on_score_unless_their_team_plays_on():
    def end(game):
        game.order.eliminate(game.order[0])
        game.end_by_score()

    assert ending(end, scores=(9, 1, 2, 0))[0] == [2]
    assert ending(end, "NEEN", (9, 1, 2, 0))[0] == [0, 3]


@pytest.mark.parametrize("seats", [1, 3])
def test_cooperative_and_solo_games_are_won_or_lost_by_all(seats):
    class Together(Game):
        def setup(self):
            self.order = TurnOrder(Player(team="crew") for _ in range(seats))

        def turn(self):
            if self.confirm(self.order.start_at_random()):
                self.win(self.order.current)
            self.lose()

    report = playtest(Together, 400, seed=1, executor="native")
    assert len({seat.wins for seat in report.seats}) == 1
    assert 150 < report.seats[0].wins < 250
    assert "seat-advantage" not in [finding.kind for finding in report.findings]


@pytest.mark.parametrize(
    ("teams", "leavers", "winners"), [("NENE", [0, 2], [1, 3]), ("NENE", [0, 1, 3], [2]), ("NN", [0], [])]
)
def test_a_game_ends_when_no_rival_is_left_and_a_deserted_partner_wins_nothing(teams, leavers, winners):
    class Endless(Game):
        def setup(self):
            self.order = TurnOrder(Player(team=team) for team in teams)

        def turn(self):
            self.choose_together(self.order, lambda player: (1, 2))

    match = feltwork.start(Endless)
    for seat in leavers:
        match.play_move(seat, "resign")
    assert list(match.result.winners) == winners
