"""Entities, players and grids."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Entity, Game, Grid, Player, Point, TurnOrder
from feltwork.model.setup import SetupError, set_up


class Ship(Entity):
    speed: int = 1
    cargo: list[str]


def test_each_entity_has_containers_of_its_own():
    one, other = Ship(speed=3), Ship()
    one.cargo.append("tea")
    assert (one.speed, other.speed, other.cargo) == (3, 1, [])


def test_components_are_found_by_class():
    ship, tender = Entity(), Ship()
    assert ship.attach(tender) is ship.component(Ship) is tender
    ship.detach(tender)
    assert ship.component(Ship) is None


def test_turns_go_round():
    ann, bob, cat = order = TurnOrder([Player(), Player(), Player()])
    order.current = cat
    assert (order.next, order.others(bob)) == (ann, [cat, ann])
    order.advance()
    assert order.current is ann


def test_a_grid_knows_its_edges_and_its_lines():
    grid = Grid(4, 3, ".")
    grid[1, 2] = grid[2, 1] = grid[3, 0] = "X"
    assert grid.longest_line((2, 1)) == 3
    assert grid.neighbours((0, 0)) == [Point(0, 1), Point(1, 0)]
    with pytest.raises(IndexError, match="off this 4 by 3 grid"):
        grid[-1, 0]


@pytest.mark.parametrize(("seats", "expected"), [((), "no players"), ((0, 2), "without gaps")])
def test_seats_count_up_from_zero(seats, expected):
    class Gapped(Game):
        def setup(self):
            self.players = [Player(seat=seat) for seat in seats]

    with pytest.raises(SetupError, match=expected):
        set_up(Gapped, {})


@given(st.integers(1, 7), st.integers(1, 7), st.randoms(use_true_random=True))
@settings(max_examples=30)
def test_a_grids_longest_line_is_the_longest_of_all_its_lines(columns, rows, random):
    grid = Grid(columns, rows, 0)
    grid.cells[:] = [random.random() < 0.75 for _ in grid.points]
    lines = [line for length in range(2, 8) for line in grid.lines(length)]
    alike = [line for line in lines if len({grid[point] for point in line}) == 1]
    for point in grid.points:
        assert grid.longest_line(point) == max((len(line) for line in alike if point in line), default=1)
