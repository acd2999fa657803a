"""What makes the search strong, each on a game so small that the right answer is known."""

import pytest

import feltwork
from feltwork import BotHints, Die, Game, Player, Secret, TurnOrder, option, strategy
from feltwork.bots.advice import Adviser
from feltwork.bots.runner import Runner
from feltwork.bots.specs import BotError, parse_bot
from feltwork.engine.configuration import Configuration


class Nim(Game):
    """Take one to three. Whoever takes the last wins, so leave a multiple of four."""

    heap: int = option(10)

    def setup(self):
        self.order, self.left = TurnOrder([Player(), Player()]), self.heap

    def turn(self):
        player = self.order.current
        self.left -= self.choose(player, (3, 1, 2), legal=lambda taken: taken <= self.left)
        if not self.left:
            self.win(player)
        self.order.advance()


class Advised(Nim):
    pass


class NimHints(BotHints):
    game = Advised
    best = "mcts:solver=0"
    levels = ("random", "perfect")

    def priors(self, game, player, moves):
        return [5.0 * ((game.left - taken) % 4 == 0) for taken in moves]

    def playout(self, game, player, options, legal):
        return options.index(game.left % 4) if game.left % 4 else None

    @strategy
    def perfect(self, game, player):
        return game.left % 4


class Judged(Nim):
    pass


class JudgingHints(BotHints):
    game = Judged

    def is_settled(self, game, moves):
        return True

    def payoffs(self, game):
        loser = game.order.current.seat if game.left % 4 == 0 else game.order.next.seat
        return super().payoffs(game) if game.has_ended() else [float(seat != loser) for seat in range(2)]


def think(game, bot, moves=(), seed=1, **options):
    """The move of an interpreted search, and the search."""
    match = feltwork.start(game, seed=1, **options)
    for move in moves:
        match.play_move(match.next_to_play()[0], move)
    machine = Runner(
        match._configuration, [parse_bot(bot, game)] * match.num_players, "interpreter", "advice"
    ).interpreter()
    halt = match.position._halt
    machine.load(halt.snapshot)
    move = machine.call("move", list(halt.script), match.next_to_play()[0], seed)
    return move, machine._driver.explorer.search


@pytest.mark.parametrize("heap", [5, 6, 7, 9, 10, 11])
def test_the_solver_proves_a_win_and_stops(heap):
    move, search = think(Nim, "mcts:100000", heap=heap)
    assert (move, search.root.proven().outcome) == (heap % 4, [1, 0])
    assert search.simulations < 2000


def test_the_solver_proves_a_loss_only_when_every_move_loses():
    _, search = think(Nim, "mcts:100000", heap=8)
    assert [edge.outcome for edge in search.root.edges] == [[0, 1]] * 3


class Gamble(Game):
    def setup(self):
        self.player, self.die = Player(), Die(6)

    def turn(self):
        needed = self.choose(self.player, (6, 2))
        if self.die.roll() >= needed and self.confirm(self.player):
            self.win(self.player)
        self.lose()


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_proven_across_a_roll(seed):
    move, search = think(Gamble, "mcts:200", seed=seed)
    assert (move, search.simulations) == (2, 200)
    assert all(edge.outcome is None for edge in search.root.edges)


class Reply(Game):
    """The second player's options are not the first's, and the first's key is 0."""

    def setup(self):
        self.order, self.unknown = TurnOrder([Player(), Player()]), Secret(range(2))

    def turn(self):
        self.choose(self.order[0], (0, 1), secret=True)
        self.choose(self.order[1], (7, 8, 9))
        self.win(self.order[1])


def test_another_players_decision_is_never_taken_for_the_root():
    _, search = think(Reply, "mcts:30")
    assert [edge.key for edge in search.root.edges] == [0, 1]


@pytest.mark.parametrize("bot", ["mcts:1:playouts=0", "mcts:30:priors=0:solver=0"])
def test_priors_and_playouts_each_find_what_a_plain_search_cannot(bot):
    heaps = range(101, 108, 2)
    assert [think(Advised, bot, heap=heap)[0] for heap in heaps] == [heap % 4 for heap in heaps]
    assert [think(Nim, bot, heap=heap)[0] for heap in heaps] != [heap % 4 for heap in heaps]


def test_a_settled_playout_is_judged_by_the_hints():
    assert [think(Judged, "mcts:12", heap=heap)[0] for heap in (1001, 1002, 1003)] == [1, 2, 3]


def test_pruned_moves_are_never_tried_and_leave_a_loss_unproven():
    _, search = think(Advised, "mcts:20:prune=1", heap=50)
    assert ([edge.key for edge in search.root.edges], search.root.is_whole) == ([2], False)


class Picking(Game):
    """Pick ten of forty, in any order. Whoever holds the seven wins."""

    def setup(self):
        self.order, self.taken = TurnOrder([Player(), Player()]), [False] * 40

    def turn(self):
        player = self.order.current
        number = self.choose(player, range(40), legal=lambda number: not self.taken[number])
        self.taken[number] = True
        player.score += number == 7
        if sum(self.taken) == 20:
            self.end_by_score()
        self.order.advance()


def test_rave_learns_from_moves_that_were_played_later():
    assert [think(Picking, "mcts:70:rave=1000", seed=seed)[0] for seed in range(3)] == [7] * 3


def test_both_executors_search_alike_with_every_technique():
    configuration = Configuration(Advised, {"heap": 30})
    names = ["mcts:40:rave=50:expand=2:priors=0.1", "mcts:40:playouts=0:prune=9"]
    bots, games = [parse_bot(name, Advised) for name in names], []
    for executor in ("native", "interpreter"):
        runner = Runner(configuration, bots, executor, "moves")
        worker = runner.worker()
        games.append((worker.play(3, 0, 2).rows, worker.moves, runner.note))
    assert games[0] == games[1]


def test_threads_pool_their_votes():
    match = feltwork.start(Nim, heap=11)
    assert Adviser(match._configuration, "mcts:3000:threads=2").move(match, 0, seed=1) == "3"


def test_best_and_levels_stand_for_what_the_hints_say():
    assert parse_bot("best:0.5s", Advised)[1:] == parse_bot("mcts:0.5s:solver=0", Advised)[1:]
    assert parse_bot("level:2", Advised).brain == parse_bot("perfect", Advised).brain
    assert parse_bot("best", Nim).brain == parse_bot("mcts:1s", Nim).brain
    configuration = Configuration(Advised, {"heap": 21})
    bots = [parse_bot(name, Advised) for name in ("level:2", "level:1")]
    assert set(Runner(configuration, bots, "interpreter").worker().play(1, 0, 5).rows[::5]) == {1}


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("mcts:10:rav=1", "Did you mean 'rave'"),
        ("mcts:10:rave", "as in mcts:1000:rave=300"),
        ("mcts:10:rave=-1", "as in"),
        ("mcts:10:threads=0", "1 to 256"),
        ("level:9", "level:1 to level:5"),
        ("best:soon", "seconds a move"),
    ],
)
def test_a_wrong_setting_is_named(name, why):
    with pytest.raises(BotError, match=why):
        parse_bot(name, Nim)
