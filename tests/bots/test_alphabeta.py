"""Alpha-beta search."""

import functools

import pytest

import feltwork
from feltwork import Die, Game, Player, TurnOrder, option
from feltwork.bots.advice import Adviser
from feltwork.bots.runner import Runner
from feltwork.bots.specs import BotError, parse_bot
from feltwork.engine.configuration import Configuration


class Heaps(Game):
    """Pick a heap, then how many to take. Whoever empties a heap goes again. The last to take wins."""

    seats: int = option(2)

    def setup(self):
        self.players = TurnOrder([Player() for _ in range(self.seats)])
        self.heaps = [3, 3]

    def turn(self):
        player = self.players.current
        heap = self.choose(player, [index for index, size in enumerate(self.heaps) if size])
        self.heaps[heap] -= self.choose(player, range(1, min(2, self.heaps[heap]) + 1))
        if not any(self.heaps):
            self.win(player)
        if self.heaps[heap]:
            self.players.advance()


class Dare(Game):
    """Bold wins unless the rival picks 0 or the die shows 1. Meek draws."""

    rolls: bool = option(False)

    def setup(self):
        self.players, self.die = TurnOrder([Player(), Player()]), Die(6)

    def turn(self):
        first, second = self.players
        if self.rolls:
            is_bold, number = self.confirm(first), self.die.roll() - 1
        else:
            is_bold, number = self.choose_together(
                self.players, lambda each: range(2 if each is first else 6)
            )
        if not is_bold:
            self.tie()
        self.win(first if number else second)


def thinker(configuration, bot, executor="interpreter"):
    bots = [parse_bot(bot, configuration.rules)] * configuration.seats
    return Runner(configuration, bots, executor, "advice").worker()


@functools.cache
def minimax(position, seat):
    """A seat's share of the win, if all others play against it."""
    if position.result:
        winners = position.result.winners
        return (seat in winners) / len(winners) if winners else 0.5
    (mover,) = position.next_to_play()
    values = [minimax(position.after(mover, move), seat) for move in position.legal_moves(mover)]
    return max(values) if mover == seat else min(values)


def assert_perfect(worker, positions):
    for seed, position in enumerate(positions):
        (seat,) = position.next_to_play()
        move = worker.advise(position, seat, seed)
        assert minimax(position.after(seat, move), seat) == minimax(position, seat)


def reachable(position):
    found = {position: None}
    for seat in position.next_to_play():
        for move in position.legal_moves(seat):
            found |= reachable(position.after(seat, move))
    return {each: None for each in found if not each.result}


@pytest.mark.parametrize("seats", [2, 3])
def test_it_agrees_with_minimax_over_long_and_repeated_turns(seats):
    match = feltwork.start(Heaps, seats=seats)
    assert_perfect(thinker(match._configuration, "alphabeta:12"), reachable(match.position))


def test_with_time_and_transpositions_it_never_loses_tic_tac_toe():
    match = feltwork.start("tic-tac-toe")
    worker = thinker(match._configuration, "alphabeta:60s", "native")
    for seat in range(2):
        waiting, ends = [match.position], []
        while waiting:
            position = waiting.pop()
            if position.result:
                ends.append(position.result.winners)
            elif position.next_to_play() == [seat]:
                waiting.append(position.after(seat, worker.advise(position, seat, len(ends))))
            else:
                waiting += [position.after(1 - seat, move) for move in position.legal_moves(1 - seat)]
        assert not any(list(winners) == [1 - seat] for winners in ends)


def test_a_depth_gives_the_same_games_on_both_executors():
    configuration = Configuration(feltwork.find_rules("pig"), {})
    bots = [parse_bot("alphabeta:2", configuration.rules)] * configuration.seats
    match = feltwork.start("pig", seed=3)
    native, interpreted = (
        Runner(configuration, bots, each, "advice").worker() for each in ("native", "interpreter")
    )
    for seed in range(12):
        (seat,) = match.next_to_play()
        move = native.advise(match, seat, seed)
        assert move == interpreted.advise(match, seat, seed)
        match.play_move(seat, move)


def test_it_finds_a_mate_in_two():
    match = feltwork.start("chess", fen="k7/8/2K5/8/8/8/8/7R w - - 0 1")
    worker = thinker(match._configuration, "alphabeta:3")
    for seat in (0, 1, 0):
        match.play_move(seat, worker.advise(match, seat, 1))
    assert match.result.reason == "checkmate"


def test_chess_looks_past_its_depth_at_a_recapture():
    match = feltwork.start("chess", fen="k7/8/2p5/3p4/8/8/8/K2Q4 w - - 0 1")
    assert thinker(match._configuration, "alphabeta:1").advise(match, 0, 1) != "Qxd5"


@pytest.mark.parametrize("rolls", [False, True])
def test_it_takes_a_good_risk_on_a_die_or_a_simultaneous_move(rolls):
    match = feltwork.start(Dare, rolls=rolls)
    worker = thinker(match._configuration, "alphabeta:2")
    moves = [worker.advise(match, 0, seed) for seed in range(6)]
    assert moves == [match.legal_moves(0)[1]] * 6


def test_deals_that_look_the_same_get_the_same_move():
    matches = [feltwork.start("kuhn-poker", seed=seed) for seed in range(9)]
    worker, moves = thinker(matches[0]._configuration, "alphabeta:1"), {}
    for match in matches:
        move = worker.advise(match, 0, 5)
        assert moves.setdefault(str(match.view(0)), move) == move
    assert len(moves) < len(matches)


@pytest.mark.parametrize("name", ["alphabeta:0", "alphabeta:65", "alphabeta:deep"])
def test_a_bad_budget_is_refused(name):
    with pytest.raises(BotError, match="alphabeta"):
        Adviser(feltwork.start("pig")._configuration, name)
