"""Classes that play constructs are known before checking starts, and a wrong guess costs only time."""

import pytest

from feltwork.native.front.checker import Conventions
from feltwork.native.machine import Machine
from feltwork.native.program import Program
from feltwork.native.world import World


class Shape:
    def sides(self) -> int:
        return 0


class Square(Shape):
    def sides(self) -> int:
        return 4


class Blot(Shape):
    def sides(self) -> int:
        return len(open("blot").read())


def square() -> Shape:
    return Square()


class Sketch:
    shape: Shape

    def __init__(self):
        self.shape = Shape()

    def run(self) -> int:
        before = self.shape.sides()
        self.shape = square()
        return before + self.shape.sides()


class Smudged(Sketch):
    def smudge(self):
        self.shape = Blot()


@pytest.fixture
def passes(monkeypatch):
    """Each pass over a program, and one more for each world that is made."""
    begun, begin = [], World.begin_pass
    monkeypatch.setattr(World, "begin_pass", lambda world: begun.append(1) or begin(world))
    return begun


def run(sketch, **conventions):
    return Machine(Program(sketch, sketch, ["run"], Conventions(**conventions)), sketch, sketch).call("run")


def test_a_class_that_play_constructs_costs_no_second_pass(passes):
    assert (run(Sketch()), len(passes)) == (4, 2)


def test_a_class_that_would_not_compile_does_no_harm_if_play_never_constructs_it():
    assert run(Smudged()) == 4


def test_what_only_python_runs_is_no_guide(passes):
    assert (run(Smudged(), uncompiled=["smudge"]), len(passes)) == (4, 2)
