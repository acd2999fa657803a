"""The collector and snapshots."""

import pytest

from feltwork.native.front.checker import Conventions
from feltwork.native.library import heap
from feltwork.native.machine import Machine
from feltwork.native.problems import Limit, Stopped, Unsupported
from feltwork.native.program import Program


class Ring:
    def __init__(self, value, following=None):
        self.value, self.following = value, following or self


class State:
    table: tuple[int, ...]
    pairs: list[tuple[float, Ring | None, bool]]

    def __init__(self, table=()):
        self.table, self.pairs, self.ring = table, [], Ring(0)
        self.items = self.alias = [1]
        self.by_ring = {}

    def step(self, number: int) -> None:
        garbage = [Ring(i) for i in range(50)]
        self.ring.following = Ring(number, self.ring)
        self.items.append(number)
        del self.alias[:-20]
        self.pairs = [*self.pairs[-3:], (number / 2, garbage[number % 50] if number % 3 else None, True)]
        self.by_ring[garbage[0]] = self.items
        if len(self.by_ring) > 12:
            del self.by_ring[next(iter(self.by_ring))]

    def run(self, count: int) -> None:
        for number in range(count):
            self.step(number)
            heap.tidy()

    def summary(self) -> list[int]:
        aliased = self.items is self.alias and all(items is self.alias for items in self.by_ring.values())
        found = all(ring in self.by_ring for ring in self.by_ring)
        held = [int(half) + ring.value for half, ring, _ in self.pairs if ring]
        return [
            aliased,
            found,
            self.ring.following.following is self.ring,
            len(self.table),
            *self.items,
            *held,
        ]

    def explore(self, count: int) -> None:
        handle = heap.save()
        self.run(count)
        heap.restore(handle)
        heap.release(handle)

    def snapshot_size(self) -> int:
        first, second = heap.save(), heap.save()
        heap.release(first)
        return second - first


@pytest.fixture(scope="module")
def program():
    state = State()
    return Program(state, state, ["run", "summary", "explore", "snapshot_size"], Conventions())


def machine_for(program, state, **options):
    return Machine(program, state, state, **options)


def test_aliases_and_cycles_survive_collections_in_a_small_heap(program):
    machine, expected = machine_for(program, State(), size=1 << 16), State()
    machine.call("run", 5000)
    for number in range(5000):
        expected.step(number)
    assert list(machine.call("summary")) == expected.summary()
    assert machine.call("snapshot_size") < 4000


def test_a_snapshot_undoes_everything_since(program):
    machine = machine_for(program, State())
    machine.call("run", 30)
    before = machine.call("summary")
    machine.call("explore", 500)
    assert machine.call("summary") == before


def test_a_large_constant_tuple_is_not_copied_with_the_state(program):
    state = State(tuple(range(100_000)))
    machine = machine_for(program, state, shared={id(state.table)})
    assert machine.call("summary")[3] == 100_000
    assert machine.call("snapshot_size") == machine_for(program, State()).call("snapshot_size") - 32


def test_a_state_that_does_not_fit_stops_the_machine(program):
    with pytest.raises(Stopped) as caught:
        machine_for(program, State(tuple(range(100_000))), size=1 << 16)
    assert caught.value.failure is Limit.MEMORY


def test_a_value_that_belies_its_annotation_is_named(program):
    with pytest.raises(Unsupported) as caught:
        machine_for(program, State((1, "two")))
    assert caught.value.reason == "State.table holds a str where int is declared"
