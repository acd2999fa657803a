"""Matches: moves as text, simultaneous rounds, undo, results and faults."""

import copy
import random

import pytest

import feltwork
from feltwork import Card, Game, IllegalMove, Pile, Player, option
from feltwork.bots.runner import Runner
from feltwork.engine.faults import RuleFault
from feltwork.engine.loading import builtin_names
from feltwork.model.table import FREE_TABLE, current


class Sealed(Game):
    seats: tuple[int, ...] = option((0, 1, 2))

    def setup(self):
        self.bidders = [Player(seat=seat) for seat in self.seats]

    def turn(self):
        bids = self.choose_together(self.bidders, lambda _: range(4), "Bid")
        for bidder, bid in zip(self.bidders, bids, strict=True):
            bidder.score += bid
        self.end_by_score("all have bid")


def solo(turn, **members):
    def setup(self):
        self.me = Player("Me")

    return type("Solo", (Game,), {"setup": setup, "turn": turn, **members})


def picking(options, **members):
    def turn(self):
        self.picked = self.choose(self.me, options)
        self.win(self.me)

    return solo(turn, **members)


def play_at_random(match, seed):
    luck = random.Random(seed)
    while seats := match.next_to_play():
        match.play_move(seats[0], luck.choice(match.legal_moves(seats[0])))
    return match


def test_a_game_runs_from_its_first_move_to_its_result():
    match = feltwork.start("tic-tac-toe")
    assert (match.num_players, match.next_to_play(), match.round, match.result) == (2, [0], 0, None)
    assert (len(match.legal_moves(0)), match.legal_moves(1)) == (9, [])
    for number, move in enumerate(["a1", "a2", " B1 ", "b2", "c1"]):
        match.play_move(number % 2, move)
    assert (match.next_to_play(), match.round, match.result.winners) == ([], 5, [0])
    assert match.moves[2] == (0, "b1")
    with pytest.raises(IllegalMove, match="over"):
        match.play_move(1, "c3")


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (0, "a1", "not seat 0's turn"),
        (1, "b2", "not a legal move"),
        (1, "", "not a legal move"),
        (2, "a1", "no seat 2"),
        (-1, "resign", "no seat -1"),
        ("1", "a1", "no seat '1'"),
        (1, 3, "is text"),
        (1, "a" * 20_000, "at most"),
    ],
    ids=range(8),
)
def test_an_illegal_move_says_why_and_changes_nothing(seat, move, reason):
    match = feltwork.start("tic-tac-toe")
    match.play_move(0, "b2")
    before = match.position
    with pytest.raises(IllegalMove, match=reason):
        match.play_move(seat, move)
    assert match.position is before
    assert len(match.moves) == 1


def test_a_game_reads_other_spellings_and_gives_its_own_reasons():
    match = feltwork.start("connect-four", rows=1)
    match.play_move(0, "3")
    assert match.moves == [(0, "c")]
    with pytest.raises(IllegalMove, match="column c is full"):
        match.play_move(1, "c")


def test_texts_that_clash_are_made_distinct_and_each_plays_its_own_option():
    rules = picking(
        [1, 2, 3, 4], move_text=lambda self, player, option: ["x", "x", "x (1)", "Resign"][option - 1]
    )
    opening = feltwork.start(rules).position
    moves = opening.legal_moves(0)
    assert moves == ["x (2)", "x (3)", "x (1)", "Resign (1)"]
    assert [opening.after(0, move).view(0)["state"]["picked"] for move in moves] == [1, 2, 3, 4]


def test_copies_in_different_zones_are_told_apart_by_zone():
    class Two(Game):
        def setup(self):
            self.me, self.left, self.right = Player(), Pile([Card("Ace")]), Pile([Card("Ace")])

        def turn(self):
            self.choose(self.me, [*self.left, *self.right])

    assert sorted(feltwork.start(Two).legal_moves(0)) == ["Ace in left", "Ace in right"]


def test_letter_case_counts_only_where_it_must():
    opening = feltwork.start(picking(["Bb", "bB", "cc"])).position
    assert opening.after(0, "bB").view(0)["state"]["picked"] == "bB"
    assert opening.after(0, "CC").view(0)["state"]["picked"] == "cc"
    with pytest.raises(IllegalMove, match="ambiguous"):
        opening.after(0, "bb")


def test_simultaneous_moves_come_in_any_order_and_can_be_replaced_until_the_last():
    match = feltwork.start(Sealed)
    match.play_move(2, "1")
    match.play_move(0, "2")
    assert (match.next_to_play(), match.round) == ([1], 0)
    assert match.legal_moves(2) == ["0", "1", "2", "3"]
    match.play_move(2, "3")
    assert match.view(2)["prompt"]["staged"] == ["3"]
    match.play_move(1, "0")
    assert (match.round, match.result.scores, match.result.winners) == (1, [2, 0, 3], [2])


def test_a_seat_answers_for_each_of_its_players_and_replaces_them_all():
    match = feltwork.start(Sealed, seats=(0, 1, 0))
    for move, asked, waiting in [("1", 0, [0, 1]), ("1", 2, [1]), ("3", 0, [0, 1]), ("2", 2, [1])]:
        assert match.view(0)["prompt"]["player"] == asked
        match.play_move(0, move)
        assert match.next_to_play() == waiting
    match.play_move(1, "0")
    assert [player["score"] for player in match.view(None)["players"]] == [3, 0, 2]


def test_undo_restores_the_view_and_the_coming_chance():
    match = feltwork.start("pig", seed=4)
    before = match.view(0)
    match.play_move(0, "roll")
    after = match.view(0)
    assert match.undo() == (0, "roll")
    assert match.view(0) == before
    with pytest.raises(feltwork.FeltworkError, match="no move to undo"):
        match.undo()
    match.play_move(0, "roll")
    assert match.view(0) == after


def test_a_copy_goes_its_own_way():
    match = feltwork.start("tic-tac-toe")
    copy.deepcopy(match).play_move(0, "a1")
    assert match.moves == []


def test_a_seed_fixes_the_game_and_none_is_long_and_secret():
    one, other = (play_at_random(feltwork.start("tricks", seed=9), 1) for _ in range(2))
    assert one.view(0) == other.view(0)
    secret = [feltwork.start("kuhn-poker") for _ in range(2)]
    assert secret[0].seed != secret[1].seed
    assert max(match.seed for match in secret) > 2**100
    assert str(secret[0].seed) not in repr(secret[0]) + repr(secret[0].view(0))


def test_a_playtests_seed_gives_the_same_dice_in_a_match():
    class Roll(Game):
        def setup(self):
            self.me = Player()

        def turn(self):
            self.me.score = self.at_random(range(10**6))
            self.win(self.me)

    match = feltwork.start(Roll, seed=2**100 + 5)
    batch = Runner(match._configuration, executor="interpreter").worker().play(match.seed, 0, 1)
    assert list(batch.scores) == match.result.scores


def test_a_stalled_game_has_no_winners():
    result = feltwork.start(solo(lambda self: None, max_turns=20)).result
    assert (result.winners, result.stalled, result.reason) == ([], True, "unfinished after 20 turns")


def test_a_late_move_replays_only_its_own_turn():
    calls = []

    def turn(self):
        calls.append(self.me.score)
        self.me.score += self.choose(self.me, [1])

    match = feltwork.start(solo(turn))
    for _ in range(300):
        calls.clear()
        match.play_move(0, "1")
    assert calls == [299, 300]


def test_a_fault_in_the_rules_names_its_line_and_changes_nothing():
    def turn(self):
        self.me.score = 1 // self.choose(self.me, [0, 1])

    match = feltwork.start(solo(turn), seed=7)
    with pytest.raises(RuleFault, match=r"(?s)test_match.py:\d+: ZeroDivisionError.*seed 7"):
        match.play_move(0, "0")
    assert match.moves == []
    assert current() is FREE_TABLE


def test_rules_that_replay_differently_are_refused():
    counter = iter(range(100))
    match = feltwork.start(solo(lambda self: self.choose(self.me, [next(counter)])))
    with pytest.raises(RuleFault, match="played differently"):
        match.play_move(0, "0")


def test_rules_that_swallow_the_pause_are_refused():
    def turn(self):
        try:
            self.choose(self.me, [1])
        except BaseException:
            self.me.score = 1

    with pytest.raises(RuleFault, match="except Exception"):
        feltwork.start(solo(turn))


@pytest.mark.parametrize("name", builtin_names())
def test_every_builtin_plays_to_a_result(name, small):
    match = play_at_random(feltwork.start(name, seed=1, **small(name)), 1)
    assert len(match.result.scores) == match.num_players
