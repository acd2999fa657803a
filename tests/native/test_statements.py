"""Whole functions from cases/, compiled and compared with CPython for several values of `n`."""

import functools
from pathlib import Path

import pytest

from .harness import ARGUMENTS, Table, cases_in, load

CASES = {path.stem: cases_in(load(path)) for path in sorted((Path(__file__).parent / "cases").glob("*.py"))}


@functools.cache
def table_of(topic):
    return Table(CASES[topic])


@pytest.mark.parametrize(("topic", "name"), [(topic, name) for topic in CASES for name in CASES[topic]])
def test_a_function_gives_pythons_answer(topic, name):
    assert table_of(topic).check(name) == len(ARGUMENTS)
