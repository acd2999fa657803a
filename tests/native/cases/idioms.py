"""Pieces of real games, written as they come."""

import enum
import math
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Final, Literal, NamedTuple, NewType, Optional, TypeAlias

Square: TypeAlias = tuple[int, int]
Coins = NewType("Coins", int)
KNIGHT: Final = [(dx, dy) for dx, dy in product((-2, -1, 1, 2), repeat=2) if abs(dx) != abs(dy)]
FULL = (1 << 49) - 1
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
ROUTES = {"a": {"b": 2, "c": 5}, "b": {"c": 1}, "c": {}}
REWARDS = {1: (2, None), 2: (3, "gem")}
SETS = [{1, 2}, {2, 3, 4}, set()]
LAYOUT = ("..#", "#..", "...")


class Hand(enum.IntEnum):
    HIGH = 0
    PAIR = 1
    STRAIGHT = 2


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"

    @property
    def other(self) -> "Colour":
        return Colour.BLUE if self is Colour.RED else Colour.RED

    @property
    def forward(self):
        return {Colour.RED: 1, Colour.BLUE: -1}[self]


def dice(n):
    return [(n * i * i + i) % 6 + 1 for i in range(5)]


def case_poker_ranking(n):
    ranks = dice(n)
    counts = sorted({(ranks.count(rank), rank) for rank in ranks}, reverse=True)
    if len(set(ranks)) == 5 and max(ranks) - min(ranks) == 4:
        return Hand.STRAIGHT, (max(ranks),)
    if counts[0][0] >= 2:
        return Hand.PAIR, tuple(rank for _, rank in counts)
    return Hand.HIGH, tuple(sorted(ranks, reverse=True))


def case_best_subset(n):
    return max(
        (each for size in range(1, 4) for each in combinations(dice(n), size) if sum(each) <= 9),
        key=lambda each: (sum(each), -len(each)),
    )


def case_shortest_paths(n):
    distance = {town: math.inf for town in ROUTES}  # noqa: C420
    distance["a"], waiting = n, list(ROUTES)
    while waiting:
        town = min(waiting, key=distance.get)
        waiting.remove(town)
        for other, length in ROUTES[town].items():
            distance[other] = min(distance[other], distance[town] + length)
    return distance


def case_breadth_first(n):
    start: Square = (0, 0)
    came_from, queue = {start: None}, [start]
    for x, y in queue:
        for dx, dy in KNIGHT:
            if 0 <= x + dx < 4 and 0 <= y + dy < 4 and (step := (x + dx, y + dy)) not in came_from:
                came_from[step] = x, y
                queue.append(step)
    path, square = [], (n % 4, 2)
    while square is not None:
        path.append(square)
        square = came_from[square]
    return path[::-1]


def case_bitboard(n):
    board, squares = (abs(n) * 0x1234567 | 1 << 40) & FULL, []
    while board:
        lowest = board & -board
        squares.append(divmod(lowest.bit_length() - 1, 7))
        board ^= lowest
    return squares


def case_constant_tables(n):
    coins, prize = REWARDS.get(n, (0, None))
    walls = [(x, y) for y, row in enumerate(LAYOUT) for x, mark in enumerate(row) if mark == "#"]
    return coins, prize, [n in each for each in SETS], BEATS[BEATS["rock"]], walls, LAYOUT[n % 3][1]


def case_enum_properties(n):
    colour = Colour.RED
    for _ in range(n):
        colour = colour.other
    return colour, colour.forward


def case_rotating_a_shape(n):
    shape = frozenset({(0, 0), (1, 0), (1, 1)})
    seen = {shape}
    for _ in range(n):
        turned = [(-y, x) for x, y in sorted(shape)]
        left, low = min(x for x, _ in turned), min(y for _, y in turned)
        shape = frozenset((x - left, y - low) for x, y in turned)
        seen.add(shape)
    return len(seen), shape


def case_repetition(n):
    board, history = [[0] * 2 for _ in range(2)], {}
    for turn in range(n):
        board[turn % 2][0] ^= 1
        key = tuple(map(tuple, board)), turn % 2
        history[key] = history.get(key, 0) + 1
    return history


def case_ranking_with_ties(n):
    scores = dict(enumerate(dice(n)))
    best = max(scores.values())
    (first, _), *others = sorted(scores.items(), key=lambda item: item[1], reverse=True)
    return [seat for seat, score in scores.items() if score == best], first, others


def case_pairs_appended_then_sorted(n):
    bids = []
    for seat, bid in enumerate(dice(n)):
        if bid > 1:
            bids.append((bid, -seat, [seat]))
    bids.sort()
    return bids.pop() if bids else None


@dataclass
class Market:
    phase: Literal["buy", "sell"] = "buy"
    purse: Coins = Coins(0)
    cursor: Optional[Square] = None  # noqa: UP045
    stock: dict[Colour, list[int]] = field(default_factory=lambda: {colour: [] for colour in Colour})
    sold: set[Square] = field(default_factory=set)
    odds: list[float] = field(default_factory=lambda: [1] * 3)
    slots: list[Colour | None] = field(default_factory=lambda: [None] * 3)
    names: tuple[str, ...] = ()

    def restock(self, n: int) -> None:
        self.stock = {colour: list(range(n)) for colour in Colour}
        self.slots = [None] * 2 + [Colour.RED]
        self.odds = [0 for _ in self.odds]
        self.names = tuple(sorted(BEATS))[:n]
        self.sold = {(0, 0)} | self.sold


def case_annotated_fields(n):
    market = Market()
    market.stock[Colour.RED].append(n)
    market.phase = "sell" if n > 2 else market.phase
    market.purse = Coins(market.purse + n)
    market.cursor = market.cursor or (n, n)
    market.sold.add(market.cursor)
    if n % 2:
        market.restock(n)
    market.odds[0] /= 2
    market.slots[0] = Colour.BLUE
    return (
        market.phase,
        market.purse,
        market.cursor[0],
        market.stock,
        market.sold,
        market.odds,
        market.slots,
        market.names,
    )


class Jump(NamedTuple):
    to: Square
    captured: list[Square]
    promotion: Colour | None = None


def case_named_tuples_with_lists(n):
    jumps = [Jump((n, 0), []), Jump((1, 1), [(0, 0)], Colour.RED)]
    jumps[0].captured.append((n, n))
    return jumps, max(jumps, key=lambda jump: len(jump.captured))


def minimax(pile, maximising):
    if pile <= 0:
        return (-1 if maximising else 1), None
    best, best_move = (-math.inf if maximising else math.inf), None
    for take in (1, 2):
        value, _ = minimax(pile - take, not maximising)
        if (value > best) == maximising and value != best:
            best, best_move = value, take
    return best, best_move


def case_minimax(n):
    return minimax(n, True)


def case_conditions_as_values(n):
    items = dice(n)[:n]
    is_ready = len(items) > 0 and items[0] > 1
    return (
        is_ready,
        bool(items and items[-1] > 2),
        not (items and n),
        any(items and item > 3 for item in items),
        [item for item in items if items and item],
    )


def is_playable(items, n):
    return items and items[0] > n


def case_a_list_and_a_test_in_a_predicate(n):
    items = dice(n)[:n]
    return 1 if is_playable(items, 1) else 0, list(filter(lambda item: items[1:] and item > 2, items))


def case_either_a_range_or_a_list(n):
    total = 0
    for item in range(3) if n > 1 else [5, 6]:
        total += item
    return total


def case_either_direction(n):
    items, trace = dice(n), []
    for item in items if n % 2 else reversed(items):
        if item == 6:
            break
        trace.append(item)
    else:
        trace.append(0)
    return trace
