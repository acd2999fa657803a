"""Large lists that set-up builds are not copied for each game, and still behave as lists."""

from feltwork import Die, Game, Player, option
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.engine.lookups import find_lookups


class Tables(Game):
    scribble: bool = option(False)
    player: Player
    die: Die[int]
    squares: list[list[int]]
    first_row: list[int]
    prices: dict[int, int]
    small: list[int]

    def setup(self) -> None:
        self.player, self.die = Player(), Die(50)
        self.squares = [[row * column for column in range(100)] for row in range(100)]
        self.first_row = self.squares[1]
        self.prices = {number: number % 7 for number in range(2000)}
        self.small = [0] * 10

    def turn(self) -> None:
        roll = self.die.roll()
        if self.scribble and roll > 40:
            self.first_row[3] += roll
            self.prices[3] += 1
        self.small[0] += 1
        self.player.score += (
            self.squares[roll][roll] + self.squares[1][3] + self.prices[roll] + self.prices[3]
        )
        if self.small[0] == 5:
            self.win(self.player)


def test_only_large_containers_of_plain_values_are_lookups():
    configuration = Configuration(Tables)
    game, lookups = configuration.template.game, find_lookups(configuration)
    assert {id(game.squares), id(game.first_row), id(game.prices)} <= set(lookups)
    assert id(game.small) not in lookups


def state_size(worker):
    heap = worker._native._machine._heap
    return heap.top - heap.start


def play(scribble):
    configuration = Configuration(Tables, {"scribble": scribble})
    runner = Runner(configuration, executor="native")
    worker = runner.worker()
    batch = worker.play(1, 0, 10)
    assert batch == Runner(configuration, executor="interpreter").worker().play(1, 0, 10)
    assert runner.note is None
    return worker


def test_a_lookup_is_no_part_of_the_state():
    assert state_size(play(scribble=False)) < 2000


def test_a_lookup_that_is_written_to_joins_the_state():
    assert state_size(play(scribble=True)) > 100 * 100 * 8
