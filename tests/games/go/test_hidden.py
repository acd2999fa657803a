"""Phantom and lighthouse Go: nobody, bot or person, learns what they should not."""

import pytest

import feltwork
from feltwork import Board, FeltworkError, Game, IllegalMove, Player, Shape, option
from feltwork.bots.advice import Adviser
from feltwork.conformance.suite import examine
from feltwork.games import Go, PhantomGo


def test_a_seat_sees_its_own_stones_and_a_spectator_none_until_the_end(play, seen):
    match = play("phantom-go", "aa bb", size=2)
    assert [seen(match, seat) for seat in (0, 1, None)] == ["X. ..", ".. .O", ".. .."]
    match.play_move(0, "resign")
    assert seen(match, None) == "X. .O"
    assert seen(match.until_round(1), 1) == ".. .."


def test_a_failed_try_tells_why_costs_no_turn_and_is_recorded(play):
    match = play("phantom-go", "aa aa", size=3)
    assert (match.next_to_play(), match.round, len(match.moves)) == ([1], 1, 2)
    assert match.view(1)["log"][-1] == {
        "round": 1,
        "kind": "note",
        "text": "That fails: the point is occupied",
    }
    assert "aa" not in match.legal_moves(1)
    with pytest.raises(IllegalMove, match="just tried"):
        match.play_move(1, "aa")


@pytest.mark.parametrize("rest", ["", "cc", "cc ba", "pass"])
def test_a_failed_try_leaves_no_trace_for_others(play, rest):
    one, other = play("phantom-go", f"aa aa {rest}", size=3), play("phantom-go", f"aa {rest}", size=3)
    assert (one.view(0), one.view(None)) == (other.view(0), other.view(None))


@pytest.mark.parametrize("game", ["phantom-go", "lighthouse-go"])
def test_moves_offered_and_a_bots_choice_are_the_same_wherever_hidden_stones_lie(play, game):
    one, other = play(game, "aa cc ba dd", size=5), play(game, "aa ee ba ed", size=5)
    assert one.view(0) == other.view(0)
    adviser = Adviser(one._configuration, "mcts:60")
    choices = [[adviser.move(match, 0, seed) for seed in range(8)] for match in (one, other)]
    assert choices[0] == choices[1]
    assert len(set(choices[0])) > 1


def test_captures_are_counted_in_public(play):
    match = play("phantom-go", "ba aa ab", size=3)
    assert match.view(None)["players"][0]["fields"]["prisoners"] == 1


def test_playing_on_a_stone_in_the_dark_shows_it_and_spends_the_turn(play, seen):
    match = play("lighthouse-go", "aa bb pass cc bb", size=3)
    assert (seen(match, 0), match.next_to_play()) == ("X.. .O. ...", [1])
    match.play_move(1, "pass")
    assert match.result is None


class Peeking(PhantomGo):
    def imagine(self, player):
        pass


class Forgetful(PhantomGo):
    def imagine(self, player):
        super().imagine(player)
        self.board.sight(player).cells[:] = [0] * len(self.board.points)


class Telling(PhantomGo):
    latest: int = 0

    def place(self, player, point):
        super().place(player, point)
        self.latest = point.number + 100 * self.latest % 10**8


class Dowsing(Game):
    """Its guess leaves the gold where it is."""

    size: int = option(4)

    def setup(self):
        self.digger, self.field = Player(), Board(Shape.parse("grid", self.size), False, hidden=True)

    def begin(self):
        self.field[self.at_random(self.field.points, secret=True)] = True

    def turn(self):
        if self.field[self.choose(self.digger, self.field.points)]:
            self.win(self.digger)

    def imagine(self, player):
        pass


class Unimaginative(Go):
    def setup(self):
        super().setup()
        self.board.hidden = True


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        (Peeking, "leak: imagining"),
        (Dowsing, "leak: imagining"),
        (Forgetful, "imagining"),
        (Telling, "shown at once"),
        (Unimaginative, "imagining"),
    ],
)
def test_the_check_catches_a_hidden_board_that_is_badly_kept(game, kind, monkeypatch):
    monkeypatch.setattr("feltwork.conformance.trial.Trial._search", lambda *_: None)
    report = examine(game, {"size": 4}, 30)
    assert kind in [finding.kind for finding in report._checks["secrets"].findings]


def test_a_bot_that_could_only_cheat_is_refused():
    with pytest.raises(FeltworkError, match="imagine"):
        Adviser(feltwork.start(Unimaginative, size=3)._configuration, "mcts:10")
