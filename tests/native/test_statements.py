"""Whole functions from cases/, compiled and compared with CPython for several values of `n`."""

import functools
import sys
from pathlib import Path

import pytest

from .harness import ARGUMENTS, Batch, Table, cases_in, load, load_text

CASES = {path.stem: cases_in(load(path)) for path in sorted((Path(__file__).parent / "cases").glob("*.py"))}
BRACKETS = """\
type Square = tuple[int, int]

class Stack[T]:
    items: list[T]
    def __init__(self): self.items = []
    def push(self, item: T) -> None: self.items.append(item)

class Placed[U](Stack[U]):
    square: Square = (0, 0)

def stacked(n):
    stack = Placed()
    stack.push(n)
    stack.square = n, n
    return stack.items, stack.square
"""


@functools.cache
def table_of(topic):
    return Table(CASES[topic])


@pytest.mark.parametrize(("topic", "name"), [(topic, name) for topic in CASES for name in CASES[topic]])
def test_a_function_gives_pythons_answer(topic, name):
    assert table_of(topic).check(name) == len(ARGUMENTS)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="this syntax is new in Python 3.12")
def test_type_parameters_in_brackets_compile(tmp_path):
    module = load_text(tmp_path, BRACKETS)
    assert Batch([module.stacked]).check(module.stacked) == len(ARGUMENTS)
