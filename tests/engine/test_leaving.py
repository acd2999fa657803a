"""Resigning and timing out, at any moment and in any game."""

import random

import pytest

import feltwork
from feltwork import Game, IllegalMove, Player, TurnOrder, option
from feltwork.engine.loading import builtin_names


class Tally(Game):
    """Each turn is two decisions. The lowest score wins, so whoever has left would win by doing nothing."""

    players: int = option(3)
    left: list[str]

    def setup(self):
        self.order = TurnOrder(Player(name) for name in "ABCD"[: self.players])

    def turn(self):
        player = self.order.current
        player.score += self.choose(player, [1, 2])
        player.score += self.choose_or_pass(player, [10]) or 0
        self.order.advance()
        if self.order.place == 0:
            self.end_by_score("one round", lowest=True)

    def on_leave(self, player):
        self.left.append(player.name)


class Sealed(Game):
    def setup(self):
        self.bidders = [Player() for _ in range(4)]

    def turn(self):
        bids = self.choose_together(self.bidders, lambda _: range(4))
        for bidder, bid in zip(self.bidders, bids, strict=True):
            bidder.score += bid


def scores(match):
    return [player["score"] for player in match.view(None)["players"]]


@pytest.mark.parametrize("name", builtin_names())
def test_resigning_out_of_turn_is_accepted_and_loses(name, small):
    match, luck = feltwork.start(name, seed=3, **small(name)), random.Random(3)
    match.play_move(match.next_to_play()[0], match.legal_moves(match.next_to_play()[0])[0])
    idle = next(seat for seat in range(match.num_players) if seat not in match.next_to_play())
    match.play_move(idle, "resign")
    while seats := match.next_to_play():
        assert idle not in seats
        match.play_move(seats[0], luck.choice(match.legal_moves(seats[0])))
    assert match.result.winners or {player["team"] for player in match.view(None)["players"]} != {None}
    assert idle not in match.result.winners


@pytest.mark.parametrize(("move", "reason"), [("resign", "resignation"), ("Timeout", "timeout")])
def test_the_last_seat_left_wins_at_once(move, reason):
    match = feltwork.start(Tally, players=2)
    match.play_move(0, "2")
    match.play_move(1, move)
    assert (match.result.winners, match.result.scores, match.result.reason) == ([0], [2, 0], reason)
    assert match.next_to_play() == []


def test_a_solo_player_who_resigns_loses():
    match = feltwork.start(Tally, players=1)
    match.play_move(0, "resign")
    assert (match.result.winners, match.result.tied) == ([], False)


def test_leaving_in_mid_turn_keeps_the_moves_made_then_passes_and_tells_the_game_between_turns():
    match = feltwork.start(Tally)
    match.play_move(0, "2")
    match.play_move(0, "resign")
    assert (scores(match), match.next_to_play(), match.view(1)["state"]["left"]) == ([2, 0, 0], [1], ["A"])
    assert [entry["text"] for entry in match.view(1)["log"]] == ["A: 2", "A resigns", "A: pass"]
    with pytest.raises(IllegalMove, match="has left"):
        match.play_move(0, "resign")
    for seat, move in [(1, "1"), (1, "10"), (2, "2"), (2, "10")]:
        match.play_move(seat, move)
    assert (match.result.winners, match.view(1)["state"]["left"]) == ([1], ["A"])


def test_another_seats_leaving_does_not_disturb_the_open_turn():
    match = feltwork.start(Tally)
    prompt = match.view(0)["prompt"]
    match.play_move(2, "resign")
    assert (match.view(0)["prompt"], match.round, match.view(0)["state"]["left"]) == (prompt, 0, [])
    match.play_move(0, "1")
    assert match.view(0)["state"]["left"] == []
    match.play_move(0, "pass")
    assert match.view(0)["state"]["left"] == ["C"]


def test_the_game_may_ask_questions_when_someone_leaves():
    class Wake(Tally):
        def on_leave(self, player):
            self.left.append(self.choose(self.order[3], [player.name]))

    match = feltwork.start(Wake, players=4)
    match.play_move(0, "resign")
    match.play_move(1, "resign")
    for name in "AB":
        assert match.legal_moves(3) == [name]
        match.play_move(3, name)
    assert (match.view(2)["state"]["left"], match.next_to_play()) == (["A", "B"], [2])


def test_when_two_of_four_time_out_only_they_are_out_and_the_round_resolves():
    match = feltwork.start(Sealed)
    match.play_move(0, "3")
    match.play_move(2, "2")
    match.play_move(1, "timeout")
    assert (match.round, match.next_to_play()) == (0, [3])
    match.play_move(3, "timeout")
    assert (match.round, match.next_to_play(), scores(match)) == (1, [0, 2], [3, 0, 2, 0])
    assert match.view(None)["departed"] == [1, 3]


def test_a_staged_move_goes_with_the_seat_that_leaves():
    match = feltwork.start(Sealed)
    match.play_move(1, "3")
    match.play_move(1, "resign")
    for seat in (0, 2, 3):
        match.play_move(seat, "1")
    assert scores(match) == [1, 0, 1, 1]


def test_a_resignation_can_be_undone():
    match = feltwork.start(Tally)
    before = match.position
    match.play_move(1, "resign")
    assert match.position != before
    match.undo()
    assert match.position == before
