"""One line of Python each, compiled and compared with CPython for several values of `n`."""

import functools
import re
from pathlib import Path

import pytest

from .harness import ARGUMENTS, Table, load_text

FOLDER = Path(__file__).parent / "lines"
PRELUDE = (FOLDER / "prelude.py").read_text()
VARIABLES = {
    "xs": "[(i * 7 + n) % 5 for i in range(abs(n))]",
    "ts": "tuple((i * 3 + n) % 4 for i in range(abs(n)))",
    "d": "{i * 2: i - n for i in range(abs(n))}",
    "s": "{i * 2 % 7 for i in range(abs(n))}",
    "o": "n if n % 2 else None",
    "x": "n / 4",
    "b": "n > 1",
    "w": "WORDS[n % 4]",
    "e": "list(Suit)[n % 3]",
    "r": "Rank(n % 3 + 1)",
    "p": "Spot(n, 2)",
    "c": "Cost(n, 1)",
}
"""A line may use these without defining them. Its last statement is its result."""


def lines_of(topic):
    return [line for line in (FOLDER / f"{topic}.txt").read_text().splitlines() if line]


def function_for(name, line):
    *statements, result = line.split("; ")
    given = [f"{each} = {value}" for each, value in VARIABLES.items() if re.search(rf"\b{each}\b", line)]
    return "\n    ".join([f"\n\ndef {name}(n):", *given, *statements, f"return {result}"])


def functions_for(folder, lines):
    module = load_text(folder, PRELUDE + "".join(function_for(f"f{i}", line) for i, line in enumerate(lines)))
    return {line: getattr(module, f"f{i}") for i, line in enumerate(lines)}


@pytest.fixture(scope="module")
def table_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")
    return functools.cache(lambda topic: Table(functions_for(folder, lines_of(topic))))


TOPICS = sorted(path.stem for path in FOLDER.glob("*.txt"))


@pytest.mark.parametrize(("topic", "line"), [(topic, line) for topic in TOPICS for line in lines_of(topic)])
def test_a_line_gives_pythons_answer(table_of, topic, line):
    assert table_of(topic).check(line) == len(ARGUMENTS)
