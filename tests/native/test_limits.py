"""Where compiled code cannot be sure of Python's answer, it stops, and says where."""

import collections

import pytest

from feltwork.native import context
from feltwork.native.problems import Limit, Stopped

from .harness import Batch

TABLE, PRICES, SEEN = [[1], [2]], {1: 2}, {1}


class Counter:
    count: int = 0
    later: int
    shared: list[int] = []  # noqa: RUF012


SHARED = Counter()
TALLIES, GROUPS = collections.Counter([1]), collections.defaultdict(int, {0: 1})


def forever(n):
    while n:
        n = n % 7 + 1


def double_nothing(n):
    items = [None]
    for _ in range(50):
        items += items


def search_for_ever(n):
    numbers = list(range(100_000))
    while -n not in numbers:
        numbers.reverse()


def bottomless(n):
    return bottomless(n + 1) + 1


def caught_overflow(n):
    try:
        return n << 63
    except Exception:
        return 0


def unset_variable(n):
    if n > 1:
        late = n
    return late


def change_a_constant_object(n):
    SHARED.count = n


def none_for_an_int(n):
    Counter().count = None if n else 1


def swap_keys_while_looping(n):
    table = {1: 1, 2: 2}
    for key in table:
        table[key + 2] = table.pop(key)


CASES = {
    "add": (lambda n: 2**63 - 1 + n, Limit.OVERFLOW),
    "negate": (lambda n: -(-(2**63) + n - 1), Limit.OVERFLOW),
    "divide": (lambda n: -(2**63) // -n, Limit.OVERFLOW),
    "power": (lambda n: (n + 1) ** 63, Limit.OVERFLOW),
    "truncate": (lambda n: int(1e19 * n), Limit.OVERFLOW),
    "no except catches a limit": (caught_overflow, Limit.OVERFLOW),
    "inexact float": (lambda n: 2**53 + n == 2.0**53, Limit.UNSURE),
    "negative exponent": (lambda n: 2**-n, Limit.UNSURE),
    "exhausted iterator": (lambda n: next(i for i in range(n) if i > n), Limit.UNSURE),
    "keys swapped in a loop": (swap_keys_while_looping, Limit.UNSURE),
    "fuel": (forever, Limit.FUEL),
    "fuel in a built-in": (lambda n: any(i % 7 == 6 + n for i in range(n << 60)), Limit.FUEL),
    "depth": (bottomless, Limit.DEPTH),
    "memory": (lambda n: [0] * (n << 60), Limit.MEMORY),
    "items that take no memory": (lambda n: len([None] * (n << 39)), Limit.MEMORY),
    "such items by steps": (double_nothing, Limit.MEMORY),
    "memory by steps": (lambda n: list(range(n << 30)), Limit.MEMORY),
    "unset variable": (unset_variable, Limit.UNSET),
    "unset field": (lambda n: Counter().later, Limit.UNSET),
    "None for an int": (none_for_an_int, Limit.TYPE),
    "constant list": (lambda n: TABLE[n].append(n), Limit.CONSTANT),
    "constant list sorted": (lambda n: TABLE.sort(), Limit.CONSTANT),
    "constant dict": (lambda n: PRICES.pop(n), Limit.CONSTANT),
    "constant dict cleared": (lambda n: PRICES.clear(), Limit.CONSTANT),
    "constant Counter": (lambda n: TALLIES.update([n]), Limit.CONSTANT),
    "constant defaultdict": (lambda n: GROUPS[n], Limit.CONSTANT),
    "constant set": (lambda n: SEEN.add(n + 1), Limit.CONSTANT),
    "constant object": (change_a_constant_object, Limit.CONSTANT),
    "a class's list": (lambda n: Counter().shared.append(n), Limit.CONSTANT),
    "mutable default": (lambda n, seen=[0]: seen.append(n), Limit.CONSTANT),
}


@pytest.fixture(scope="module")
def batch():
    return Batch([case for case, _ in CASES.values()])


@pytest.mark.parametrize("name", CASES)
def test_it_stops_at_a_limit(batch, name):
    case, limit = CASES[name]
    assert batch.compiled(case, 1) is limit


def test_a_loop_whose_passes_are_slow_runs_out_of_time(monkeypatch):
    monkeypatch.setattr(context, "TURN_SECONDS", 0.2)
    assert Batch([search_for_ever]).compiled(search_for_ever, 1) is Limit.FUEL


def test_a_stop_names_the_authors_line(batch):
    with pytest.raises(Stopped) as caught:
        batch.machine.call(batch.entries[caught_overflow], 1)
    assert caught.value.site == (__file__, caught_overflow.__code__.co_firstlineno + 2)
