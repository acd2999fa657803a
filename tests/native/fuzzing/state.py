"""The grammar of a state that outlives a call: fields that share objects, and classes that inherit."""

import re

from . import grammar

PRELUDE = (
    grammar.PRELUDE
    + """
import enum
from collections import Counter, defaultdict
from typing import Generic, TypeVar

T = TypeVar("T")
PRIMES, RAGGED, NAMES = (2, 3, 5, 7, 11, 13), ((), (1,), (2, 3), (0, 0, 4)), {"a": 1, "bc": 2}

class Suit(enum.Enum):
    CUPS = 7
    COINS = 2

class Rank(enum.IntEnum):
    LOW = 1
    HIGH = 9
    MIDDLE = 4

class Word(enum.StrEnum):
    A = "a"
    LONG = "long"

class Trouble(Exception): pass
class Missing(Trouble, KeyError): pass

class Box(Generic[T]):
    item: T
    def __init__(self, item: T):
        self.item = item
    def swap(self, item: T) -> T:
        old, self.item = self.item, item
        return old

class Unit:
    power: int = 1
    late: int
    marks: list[int]
    friend: "Unit | None" = None
    reach = 1
    def __init__(self, *marks):
        self.marks = []
        self.marks += marks
    def strike(self, other):
        other.power -= self.reach
        return other.power
    def chain(self):
        unit = self
        for _ in range(3):
            if unit is None:
                return
            yield unit
            unit = unit.friend

class Archer(Unit):
    arrows: int = 2
    reach = 3
    def strike(self, other):
        if not self.arrows:
            raise Missing
        self.arrows -= 1
        return super().strike(other)

class Flier(Unit):
    power = 4
    height: int | None = None
    def strike(self, other):
        self.height = None if self.height else other.power
        return super().strike(self)

class Dragon(Flier, Archer): pass

def rare(number):
    return number % 7 == 5

def fail(number):
    if number == 2:
        raise Trouble
    return number

def twice(function, value):
    return function(function(value))
"""
)

FIELDS = {
    "count": ("int", "0; 3; -1"),
    "limit": ("int", "0; 1; 2"),
    "ratio": ("float", "0.0; 1.5"),
    "flag": ("bool", "False; True"),
    "bid": ("int | None", "None; 0; 2"),
    "word": ("str", "''; 'a'; 'Long one'"),
    "suit": ("Suit | None", "None; Suit.CUPS; Suit.COINS"),
    "grade": ("Rank", "Rank.LOW; Rank.MIDDLE"),
    "place": ("tuple[int, int]", "(0, 0); (1, 2)"),
    "row": ("tuple[int, ...]", "(); PRIMES; RAGGED[2]; (1, 1, 1, 1, 1)"),
    "cost": ("Cost", "Cost(0); Cost(2, 'bc')"),
    "left": ("list[int]", "[]; [0]; [2, 2]; [0, 1, 2]"),
    "right": ("list[int]", "z.left; z.left; []; [1, 0]"),
    "rows": ("list[list[int]]", "[]; [z.left, z.left]; [[1], z.right, []]; [[0, 0], [1, 1]]"),
    "bids": ("list[int | None]", "[]; [None, None]; [1, None]"),
    "prices": ("dict[int, int]", "{}; {0: 0}; {k: 1 for k in range(11)}"),
    "stock": ("dict[int, int]", "z.prices; {1: 2, 2: 1}"),
    "bins": ("dict[str, list[int]]", "{}; {'a': z.left}; {'a': [], 'bc': z.right}"),
    "seen": ("set[int]", "set(); {1}; set(range(10))"),
    "fixed": ("frozenset[int]", "frozenset(); frozenset(PRIMES)"),
    "node": ("Node", "Node(1); Heavy(2)"),
    "hero": ("Unit", "Unit(); Archer(1); Flier(0, 0); Dragon()"),
    "foe": ("Unit | None", "None; z.hero; Unit(1); Dragon(2)"),
    "army": ("list[Unit]", "[]; [z.hero]; [Archer(), z.hero, Flier()]"),
    "team": ("tuple[Unit, ...]", "(); (z.hero,); (Unit(), Unit(), z.hero, Dragon(), Unit(3))"),
    "ranked": ("list[tuple[int, Unit | None]]", "[]; [(0, None)]; [(1, z.hero), (1, z.foe)]"),
    "wounds": ("dict[Unit, int]", "{}; {z.hero: 1}"),
    "int_box": ("Box[int]", "Box(0); Box(5)"),
    "opt_box": ("Box[int | None]", "Box(None); Box(5)"),
    "list_box": ("Box[list[int]]", "Box(z.left); Box([4])"),
    "unit_box": ("Box[Unit]", "Box(z.hero); Box(Flier())"),
    "big": ("int", "0"),
    "tally": ("Counter[int]", "Counter(); Counter(PRIMES + (2, 2, 3)); Counter(range(12))"),
    "groups": ("defaultdict[int, list[int]]", "defaultdict(list); defaultdict(list, {1: z.left, 2: [5]})"),
    "spots": ("dict[tuple[int, int], int]", "{(0, 0): 1}; {divmod(k, 3): k for k in range(12)}"),
    "names": ("dict[str, int]", "{'a': 1}; {k: len(k) for k in WORDS}"),
    "weights": ("list[float]", "[0.5]; list(FLOATS[:8])"),
    "words": ("list[str]", "['a']; list(WORDS)"),
    "pick": ("int | str | Unit | Suit | tuple[int, int] | None", "None; 0; 'a'; z.hero; Suit.CUPS; (1, 1)"),
    "picks": ("list[int | str | Unit | Suit | tuple[int, int] | None]", "[]; [0, 'a', z.hero, None]"),
    "purse": ("Purse", "Purse(1); Chest(4)"),
    "order_form": ("Order", "Order(0); Order(2, z.left, Pair(1, 1))"),
}
"""Each field's annotation, and what it may start as."""
_ALWAYS_ANNOTATED = ("fixed", "tally", "groups", "team", "int_box", "opt_box", "list_box", "unit_box")
_LINKS = """z.hero.friend = z.hero; z.hero.friend = z.foe; z.hero.marks = z.left; z.hero.power = 0;
    z.hero.late = 3; z.node.items = z.right; z.node.link = z.node"""

STATE = grammar.FUNCTIONS.extended(
    leaves={
        "int": "z.count; z.count; z.limit; z.limit; z.hero.power; z.int_box.item; len(z.left); len(z.right)",
        "small": "z.limit; z.limit",
        "float": "z.ratio; z.ratio",
        "bool": "z.flag; z.flag; rare(n); rare(n); z.count > 1; z.limit == 1; z.foe is None; not z.right",
        "opt": "z.bid; z.bid; z.opt_box.item",
        "str": "z.word; z.word; z.cost.tag",
        "pair": "z.place; z.place",
        "tuple": "z.row; z.row; PRIMES",
        "list": "z.left; z.left; z.right; z.right; z.hero.marks; z.list_box.item; z.node.items",
        "dict": "z.prices; z.prices; z.stock",
        "set": "z.seen; z.seen",
        "node": "z.node; z.node",
        "items": "z.row; z.left[:5]; range(z.limit % 4)",
        "cost": "z.cost",
        "unit": "z.hero; z.hero; z.foe or z.hero; z.unit_box.item; Unit(); Archer(n)",
        "ally": "z.foe; z.foe; z.hero; z.hero.friend; None",
        "units": "z.army[:4]; z.team[:5]; z.hero.chain()",
        "suit": "z.suit; Suit.CUPS; Suit.COINS; None",
        "grade": "z.grade; Rank.HIGH; Rank.LOW",
    },
    branches={
        "int": """<unit>.power; <unit>.reach; <unit>.strike(<unit>); <ally>.power; fail(<int>); len(z.army);
            getattr(<unit>, 'late', <int>); sum(e.power for e in <units>); z.int_box.swap(<int>); +<grade>;
            z.wounds.get(<unit>, <int>); NAMES[<str>]; PRIMES[<small>]; z.ranked[<small>][0]; len(z.rows);
            <suit>.value; twice(lambda k: k + <int>, <int>); z.bids.count(<opt>); len(z.bins); ord(<str>);
            sum(z.fixed); <str>.count(<str>)""",
        "bool": """<unit> is <ally>; <ally> == <ally>; isinstance(<ally>, Archer); <suit> is <suit>;
            isinstance(<unit>, Flier); <unit> in z.army; hasattr(<unit>, 'late'); <grade> < <grade>;
            <str> in z.bins; <int> in z.fixed; <str> == <str>; <str> == Word.LONG; <tuple> in RAGGED;
            <dict> is <dict>; <ally> in z.team; <ally> in z.wounds; (<int>, <ally>) in z.ranked;
            <str>.startswith(<str>)""",
        "opt": "z.bids[<small>]; z.opt_box.swap(<opt>); getattr(<unit>, 'height', None); NAMES.get(<str>)",
        "str": "<grade>.name; <str>.lower(); (Word.A if <bool> else Word.LONG).value",
        "tuple": "RAGGED[<small>]; z.row",
        "list": """<unit>.marks; z.rows[<small>]; z.bins[<str>]; z.bins.setdefault(<str>, <list>);
            z.list_box.swap(<list>); z.rows.pop(); [e.power for e in <units>]; [ord(k) for k in <str>]""",
        "unit": """z.army[<small>]; z.team[<small>]; <ally> or <unit>; z.unit_box.swap(<unit>); Dragon(<int>);
            Flier(); z.army.pop(); max(<units>, key=lambda e: e.power); next(iter(z.wounds), <unit>)""",
        "ally": """<unit>; <unit>.friend; next((e for e in <units> if e.power > <int>), None);
            z.ranked[<small>][1]""",
        "units": """<unit>.chain(); (<unit>, <unit>); sorted(<units>, key=lambda e: -e.power);
            list(z.wounds)[:4]""",
        "suit": "<suit> or Suit.CUPS; Suit(<int>)",
        "grade": "max(<grade>, <grade>); Rank(<int>)",
    },
    simple="""z.count = <int>; z.count += 1; z.count += <int>; z.limit = <small>; z.ratio = <float>;
        z.bid = <opt>; z.flag = <bool>; z.word = <str>; z.suit = <suit>; z.grade = <grade>; z.place = <pair>;
        z.row = <tuple>; z.cost = <cost>; z.left = <list>; z.right = <list>;
        z.left, z.right = z.right, z.left; z.left *= 2; z.right += <tuple>; <list>.clear();
        <list>.append(<int>); <list>.pop(); z.rows.append(<list>); z.rows[<small>] = <list>; z.rows.reverse();
        z.bids.append(<opt>); z.bids[<small>] = <opt>; <dict>[<int>] = <int>; <dict>.clear();
        <dict>.pop(<int>); z.stock = <dict>; z.bins[<str>] = <list>; <set>.add(<int>); <set>.remove(<int>);
        z.seen = <set>; z.fixed = frozenset(<items>); z.node = <node>; z.hero = <unit>; z.foe = <ally>;
        <unit>.friend = <ally>; <unit>.power = <int>; <ally>.power += 1; <unit>.marks = <list>;
        <unit>.late = <int>; <unit>.strike(<unit>); z.army.append(<unit>); z.army[<small>] = <unit>;
        z.army.remove(<unit>); z.army = list(<units>); z.team = tuple(<units>);
        z.army.sort(key=lambda e: e.power); z.ranked.insert(<int>, (<int>, <ally>)); z.wounds[<unit>] = <int>;
        z.wounds.pop(<ally>, 0); z.int_box.item = <int>; z.opt_box.item = <opt>; z.list_box.item = <list>;
        z.unit_box.item = <unit>; z.int_box = Box(<int>); trace.append(<int>); trace.append(<int>);
        trace.append(+<bool>); trace.append(+<bool>); trace += <list>[:5]; trace.append(<opt> or -7);
        trace.append(len([0] * 5000)); <int>; <bool>; <unit>; if rare(<int>): raise Missing""",
    compound=[
        "if rare(n):",
        "if <bool>:",
        "if <bool>:; elif <bool>:",
        "for e in <units>:",
        "for i in (e.strike(e) for e in <units>):; else:",
        "try:; except Trouble:",
        "try:; except KeyError:; except (Trouble, AttributeError):; else:",
        "match <ally>:; case Dragon(height=None):; case Archer(arrows=i) if <bool>:; case None:",
        "match <suit>:; case Suit.CUPS:; case None:",
        "match <str>:; case 'a' | '':; case _:",
    ],
)


def fields_in(lines):
    """Those that some lines use, in the order in which they can be set up."""
    used = set(re.findall(r"\bz\.(\w+)", "\n".join(lines)))
    return [name for name in FIELDS if name in used]


def declared(random, lines):
    """The annotations of a class with these methods, and the statements of its set-up."""
    setup = random.sample(grammar.options(_LINKS), random.randint(0, 2))
    for name in reversed(FIELDS):
        if name in fields_in(lines + setup):
            setup.insert(0, f"z.{name} = {random.choice(grammar.options(FIELDS[name][1]))}")
    share = random.choice([0, 0.5, 1, 1])
    names = [name for name in fields_in(setup) if name in _ALWAYS_ANNOTATED or random.random() < share]
    return [f"{name}: {FIELDS[name][0]}" for name in names], setup
