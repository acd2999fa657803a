"""Hearts: passing, following, scoring, and what each seat can work out. OpenSpiel referees the rest."""

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.imagining import Imagination
from feltwork.engine.interpreter import Interpreter
from feltwork.engine.state import save
from feltwork.games.hearts import Hearts
from feltwork.model.table import current


class Unshuffled(Hearts):
    """North has all the clubs, East the diamonds, South the spades and West the hearts."""

    def begin(self):
        for place, card in enumerate(list(self.deck)):
            self.order[place // 13].hand.add(card)


class Dreamer:
    def dream(self, script, seat):
        imagination, worlds = Imagination(), []
        imagination.prepare(save(), script, seat)
        for seed in range(20):
            assert imagination.imagine(seed, None)
            worlds.append([frozenset(map(str, player.hand)) for player in current().game.order])
        return worlds


def imagined_hands(match, seat, holder):
    interpreter = Interpreter(Dreamer(), match._configuration)
    interpreter.load(match.position._halt.snapshot)
    return {hands[holder] for hands in interpreter.call("dream", list(match.position._halt.script), seat)}


def hand(match, holder, viewer):
    return match.view(viewer)["players"][holder]["fields"]["hand"]


def names(match, holder):
    return {card["name"] for card in hand(match, holder, holder)["cards"]}


def play(match, rounds, pick=0):
    """Make everyone's first or last legal move for so many rounds. Gives the seats and their moves."""
    made = []
    for _ in range(rounds):
        for seat in match.next_to_play():
            made.append((seat, match.legal_moves(seat)[pick]))
            match.play_move(*made[-1])
    return made


def test_passes_are_secret_and_nobody_sees_one_before_choosing_all_of_their_own():
    views = []
    for pick in (0, -1):
        match = feltwork.start("hearts", seed=1, rotate=True)
        assert match.next_to_play() == [0, 1, 2, 3]
        for _ in range(2):
            for seat in range(4):
                match.play_move(seat, match.legal_moves(seat)[pick if seat == 0 else 0])
        views.append([match.view(seat) for seat in (1, 2, 3, None)])
    assert views[0] == views[1]


def test_a_seat_remembers_the_cards_that_it_passed():
    match = feltwork.start("hearts", seed=1, rotate=True)
    passed = {move for seat, move in play(match, 3, pick=-1) if seat == 0}
    assert passed < names(match, 1)
    assert passed <= {card.get("name") for card in hand(match, 1, 0)["cards"]}
    assert not passed & {card.get("name") for card in hand(match, 1, 2)["cards"]}
    play(match, 4)
    assert passed <= set(hand(match, 1, 0)["holds"])
    assert not passed & set(hand(match, 1, 2).get("holds", ()))
    guesses = imagined_hands(match, 0, 1)
    assert len(guesses) > 10
    assert all(passed < guess for guess in guesses)


def test_failing_to_follow_suit_shows_a_void_to_all():
    match, trick = feltwork.start("hearts", seed=2, pass_cards=0), []
    while not trick or trick[-1][1][-1] == trick[0][1][-1]:
        trick = (trick if len(trick) < 4 else []) + play(match, 1)
    void, suit = trick[-1][0], trick[0][1][-1]
    [viewer] = match.next_to_play()
    unseen = {name for seat in range(4) if seat != viewer for name in names(match, seat) if name[-1] == suit}
    assert viewer != void
    assert unseen
    for card in hand(match, void, viewer)["cards"]:
        assert not unseen & set(card["could_be"]) if "could_be" in card else unseen <= set(card["cannot_be"])
    guesses = imagined_hands(match, viewer, void)
    assert len(guesses) > 10
    assert not any(guess & unseen for guess in guesses)


def test_the_two_of_clubs_leads_and_points_stay_off_the_first_trick_unless_there_is_nothing_else():
    match = feltwork.start(Unshuffled)
    assert match.legal_moves(0) == ["2C"]
    play(match, 2)
    assert names(match, 2) - set(match.legal_moves(2)) == {"QS"}
    play(match, 1)
    assert len(match.legal_moves(3)) == 13


@pytest.mark.parametrize(
    ("options", "scores"),
    [({}, [0, 26, 26, 26]), ({"jack_bonus": 10, "no_tricks_bonus": 5}, [-10, 26, 26, 26])],
)
def test_shooting_the_moon_gives_the_points_to_everyone_else(options, scores):
    match = feltwork.start(Unshuffled, **options)
    play(match, 52)
    assert (match.result.scores, match.result.winners) == (scores, [0])
    assert [match.position._halt.table.game.payoff(seat) for seat in range(4)] == [1, 0, 0, 0]


def test_the_pass_can_rotate_from_deal_to_deal():
    directions = []

    class Watched(Hearts):
        def deal(self):
            super().deal()
            directions.append(self.direction.name)

    Runner(Configuration(Watched, {"target": 120, "rotate": True}), executor="interpreter").worker().play(
        1, 0, 1
    )
    assert directions[:5] == ["LEFT", "RIGHT", "ACROSS", "NONE", "LEFT"]


def test_both_executors_deal_until_a_score_reaches_the_target_and_the_lowest_wins():
    configuration = Configuration(Hearts, {"target": 50})
    native, plain = (Runner(configuration, executor=name).worker() for name in ("native", "interpreter"))
    batch = native.play(1, 0, 4)
    assert batch == plain.play(1, 0, 4)
    for game in range(4):
        scores = batch.scores[4 * game : 4 * game + 4]
        assert 50 <= max(scores) < 76
        assert batch.rows[5 * game] == sum(
            (score == min(scores)) << seat for seat, score in enumerate(scores)
        )


def test_points_in_an_open_trick_count_against_whoever_is_winning_it():
    class Careless(Unshuffled):
        safe_first_trick = False

    match = feltwork.start(Careless)
    play(match, 2)
    match.play_move(2, "QS")
    game = match.position._halt.table.game
    assert [game.evaluate(seat) for seat in range(4)] == pytest.approx([-13, 13 / 3, 13 / 3, 13 / 3])


def test_search_takes_far_fewer_points_than_random_play(sample):
    bots = [parse_bot(name, Hearts) for name in ("random", "random", "mcts:100", "random")]
    runner = Runner(Configuration(Hearts), bots, "native")
    batch = runner.worker().play(1, 0, sample(20, 60))
    assert (batch.fault, runner.note) == (None, None)
    assert sum(batch.scores[2::4]) < sum(batch.scores) / 4 * 0.6
