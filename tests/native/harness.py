"""Runs functions on CPython and compiled, and compares what they give."""

import copy
import enum
import importlib.util
import itertools
import math
import os
import sys
from pathlib import Path

from feltwork.native.front.checker import Conventions
from feltwork.native.machine import Machine
from feltwork.native.problems import Limit, Stopped, Unsupported
from feltwork.native.program import Program

ARGUMENTS = (0, 1, 2, 3, 5, 12, -1, -4)
_serial = itertools.count()
_is_outside_library = Conventions().is_authors


def load(path):
    """Import a file as a new module."""
    spec = importlib.util.spec_from_file_location(f"{path.stem}_{next(_serial)}", path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    exec(compile(path.read_text(), path, "exec"), vars(module))
    return module


def load_text(folder, text):
    path = Path(folder) / f"source{next(_serial)}.py"
    path.write_text(text)
    return load(path)


def cases_in(module):
    return {
        name.removeprefix("case_"): case for name, case in vars(module).items() if name.startswith("case_")
    }


class Recorder:
    """Flattens any value to numbers. It runs on both sides, so equal values leave equal records."""

    whole: list[int]
    fractions: list[float]

    def __init__(self):
        self.whole, self.fractions = [], []

    def get_whole(self) -> list[int]:
        return self.whole

    def get_fractions(self) -> list[float]:
        return self.fractions

    def record(self, value):
        if value is None:
            self.whole.append(-1001)
        elif isinstance(value, int):
            self.whole.append(int(value))
        elif isinstance(value, float):
            if value.is_integer() and abs(value) <= 2.0**53:
                self.whole.append(int(value))
            else:
                self.whole.append(-1002 - math.isnan(value))
                self.fractions.append(0.0 if math.isnan(value) else value)
        elif isinstance(value, str):
            self.record_each(-1004, (ord(letter) for letter in value))
        elif isinstance(value, enum.Enum):
            self.record(value.name)
        elif isinstance(value, dict):
            self.record_each(-1005, value.items())
        elif isinstance(value, set | frozenset):
            self.record_each(-1006, sorted(value))
        else:
            self.record_each(-1007 - isinstance(value, list), value)

    def record_each(self, mark, values):
        self.whole.append(mark)
        for value in values:
            self.record(value)
        self.whole.append(mark)


def _entry(case):
    def entry(self, number: int) -> None:
        self.record(case(number))

    return entry


class Batch:
    """Functions of one int, compiled as the entries of one program."""

    def __init__(self, cases):
        self.entries = {case: f"case{place}" for place, case in enumerate(cases)}
        self.driver = type("Driver", (Recorder,), {name: _entry(case) for case, name in self.entries.items()})
        conventions = Conventions(is_authors=lambda file: file != __file__ and _is_outside_library(file))
        root = self.root = self.driver()
        self.program = Program(
            root, root, [*self.entries.values(), "get_whole", "get_fractions"], conventions
        )
        self.machine = Machine(self.program, root, root)

    def tailored(self):
        other = copy.copy(self)
        other.machine = Machine(self.program.tailored(self.root, self.root), self.root, self.root)
        return other

    def compiled(self, case, number):
        """The record of the result, the class of the exception, or a `Limit`."""
        self.machine.load(self.root)
        try:
            self.machine.call(self.entries[case], number)
        except Stopped as stopped:
            return stopped.failure
        return list(self.machine.call("get_whole")), list(self.machine.call("get_fractions"))

    def check(self, case, arguments=ARGUMENTS, may_stop=False):
        """Assert that both sides agree. Gives the number of arguments for which compiled code answered."""
        answered = 0
        for number in arguments:
            compiled = self.compiled(case, number)
            if not (may_stop and isinstance(compiled, Limit)):
                expected = interpreted(case, number)
                assert compiled == expected, f"with {number}: {compiled!r:.200} is not {expected!r:.200}"
                answered += 1
        return answered


def interpreted(case, number):
    recorder = Recorder()
    try:
        value = case(number)
    except Exception as error:
        return type(error)
    recorder.record(value)
    return recorder.whole, recorder.fractions


class Table:
    """Cases that share a program, which is quick. If that is refused, each gets its own, to show which."""

    def __init__(self, cases):
        self.cases = cases
        try:
            self.shared = Batch(cases.values())
        except Unsupported:
            self.shared = None
        self.tailored = self.shared and os.environ.get("FELTWORK_THOROUGH") == "1" and self.shared.tailored()

    def check(self, name, **options):
        case = self.cases[name]
        if self.tailored:
            self.tailored.check(case, **options)
        return (self.shared or Batch([case])).check(case, **options)
