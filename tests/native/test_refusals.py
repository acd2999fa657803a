"""Code outside the language is refused at the author's line, with a reason and what to write instead."""

import textwrap

import pytest

from feltwork.native.problems import Unsupported

from .harness import Batch, load_text

PRELUDE = """\
import collections, copy, enum, functools, random
from dataclasses import dataclass
from typing import NamedTuple

class Bid(NamedTuple):
    amount: int
class Fold(NamedTuple):
    seat: int
class Vector(NamedTuple):
    x: int
    def __add__(self, other): return Vector(self.x + other.x)
class Rank(enum.IntEnum):
    LOW = 1
class Access(enum.Flag):
    READ = 1
@dataclass(frozen=True)
class Cost:
    gold: int
@dataclass
class Unit:
    health: int = 0
    name: str = ""
    place: tuple[int] = (0,)
    @functools.cached_property
    def worth(self): return 1
@functools.cache
def cached(n): return n
EFFECTS = {1: abs}

def rule(n):
"""

# The last line of each is the one to blame.
REFUSALS = [
    ("for i in {n, 2}: pass", "a set has no fixed order", "sorted"),
    ("list({n, 2})", "a set has no fixed order", "sorted"),
    ("max({n, 2}, key=abs)", "a set has no fixed order", "sorted"),
    ("{n, 2}.pop()", "has no `pop`", ""),
    ("print(n)", "print() does not compile", "self.log"),
    ("random.randint(1, n)", "a Random cannot be used", "Die"),
    ("copy.deepcopy([n])", "deepcopy() does not compile", "method"),
    ("collections.deque([n])", "deque() does not compile", "list"),
    ("collections.defaultdict(lambda: n)", "factory does not compile", "list"),
    ("collections.deque()", "deque() does not compile", "list"),
    ("cached(n)", "cached() does not compile", "setup()"),
    ("Unit().worth", "cached_property", "plain property"),
    ("EFFECTS[n](n)", "cannot be used in compiled code", "method"),
    ("Unit().health = abs", "cannot be stored", "enum"),
    ("[abs, max]", "cannot be stored", "enum"),
    ("Access.READ.value + n", "is a Flag", "set"),
    ("[n, [n]]", "mixes int and list[int]", "containers"),
    ("[Bid(n), Unit(), 'pass'][n][0]", "may be Unit | Bid", "isinstance()"),
    ("[Bid(n), Fold(1)]", "mixes Bid and Fold", "dataclass"),
    ("moves = [Bid(n)]\nmoves.append(Fold(1))", "Fold where Bid is needed", "dataclass"),
    ("Unit().place = Vector(n)", "Vector where tuple[int] is needed", "annotation"),
    ("isinstance(Bid(n) if n else (n,), Bid)", "began as Bid", "one type"),
    ("isinstance(Rank.LOW if n else n, Rank)", "began as Rank", "one type"),
    ("(Rank.LOW if n else n) is Rank.LOW", "up to Python", "=="),
    ("([n] * n and n) == 1", "differ in type", "bool(...)"),
    ("([n] * n or n) is None", "differ in type", "bool(...)"),
    ("item = n if n else [n]", "may be", "one type"),
    ("a: list[Unit] = []\nb: list[Cost] = []\n(a if n else b).append(Unit())", "only be read", "list(...)"),
    ("Unit().health = n / 2", "float where int is needed", "annotation"),
    ("[1, 2][n / 2]", "a whole number is needed", "//"),
    ("f'{n}' == 'a'", "text built during play", "fixed strings"),
    ("{f'{n}': 1}", "text built during play", "fixed strings"),
    ("Unit().helth", "has no `helth`", "health"),
    ("lenn([n])", "`lenn` is not defined", "len"),
    ("Cost(n).gold = 2", "frozen", "new one"),
    ("Unit.health = n", "cannot be changed", "fields"),
    ("n & 0xFFFFFFFFFFFFFFFFFF", "does not fit 64 bits", "several ints"),
    ("items = iter([n])\nnext(items), next(items)", "only once", "list"),
    ("zip(iter([n]), iter([n]))", "only one argument of zip()", "list"),
    ("divmod(*[n, 2])", "`*` in a call", "one by one"),
    ("global EFFECTS", "`global` does not compile", "fields"),
    ("import math", "an import inside a function", "top of the file"),
    ("with n: pass", "`with` does not compile", "methods"),
    ("items = []\nitems.append(items)", "keeps growing", "class"),
    ("path = ()\nwhile n: path = (path, n)", "`path` may be", "one type"),
    ("item = b'bytes'", "cannot be used", ""),
    ("n + 1j", "cannot be used", ""),
    ("'a'.lower(n)", "cannot follow", ""),
    ("round()", "round", ""),
    ("type('A', (), {})", "type()", ""),
    ("{1: 2}.keys() & {n}", "`&` does not work", ""),
    ("match {1: n}:\n    case {1: value}: pass", "cannot match a dict", "`in`"),
    ("try: n // n\nexcept: pass", "swallow", "except Exception"),
    ("Unit(1, 2, 3, 4)", "called wrongly", ""),
    ("(n, [n])[n]", "differ in type", "unpack"),
]


@pytest.mark.parametrize(("text", "reason", "advice"), REFUSALS)
def test_a_refusal_has_the_line_the_reason_and_advice(tmp_path, text, reason, advice):
    source = PRELUDE + textwrap.indent(text, "    ")
    module = load_text(tmp_path, source)
    with pytest.raises(Unsupported) as caught:
        Batch([module.rule])
    assert caught.value.site == (module.__file__, source.count("\n") + 1)
    assert reason in caught.value.reason
    assert advice in caught.value.advice
