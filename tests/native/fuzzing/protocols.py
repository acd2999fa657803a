"""The grammar of what authors define: special methods, properties, closures, generators and patterns."""

from . import library

PRELUDE = """
import dataclasses

class Purse:
    def __init__(self, coins=0, *, limit=9):
        self.limit, self.coins = limit, coins
    @property
    def coins(self):
        return self._coins
    @coins.setter
    def coins(self, coins):
        self._coins = min(coins, self.limit)
    @classmethod
    def full(cls, limit):
        return cls(limit, limit=limit)
    @staticmethod
    def fee(coins):
        return coins // 3
    def __len__(self): return self.coins % 4
    def __getitem__(self, place): return (self.coins, self.limit, 0)[place]
    def __call__(self, *paid, **more): return self.coins + sum(paid) - sum(more.values())
    def __add__(self, coins): return type(self)(self.coins + coins)
    def __radd__(self, coins): return self + 2 * coins
    def __neg__(self): return Purse(-self.coins)
    def __int__(self): return self.coins
    def __lt__(self, other): return self.coins < other.coins
    def __eq__(self, other):
        if not isinstance(other, Purse):
            return NotImplemented
        return self.coins == other.coins

class Chest(Purse):
    @property
    def coins(self):
        return super().coins + 1
    @coins.setter
    def coins(self, coins):
        self._coins = coins - 1
    def __bool__(self): return self.coins > 2
    def __iter__(self):
        yield self.limit
        yield from range(len(self))

@dataclass
class Order:
    size: int
    parts: list[int] = dataclasses.field(default_factory=list)
    spot: Pair | None = None
    def __post_init__(self):
        self.size = abs(self.size)

def paths(items, goal):
    def count(place, left):
        if place == min(len(items), 5):
            return int(left == goal)
        return count(place + 1, left) + count(place + 1, left + items[place])
    return count(0, 0)

def is_even(number): return number == 0 or is_odd(number - 1)
def is_odd(number): return number != 0 and is_even(number - 1)

def careful(items, trace):
    for item in items:
        try:
            yield 12 // item
        except ZeroDivisionError:
            trace.append(item)
        else:
            if item > 9:
                return

def retried(number, trace):
    for attempt in range(3):
        try:
            try:
                return fail(number + attempt) // attempt
            except Trouble as trouble:
                trace.append(attempt)
                if attempt:
                    raise trouble
                raise
        except ArithmeticError:
            continue

def adder(amount):
    return lambda number, times=2: number + amount * times

def grown(number):
    value, found = 0, []
    for step in range(number % 4):
        found.append(value)
        value = None if step == 1 else (value or 1) / 2
    return len(found) + sum(each is None for each in found) + int(4 * (value or 0))
"""

_LEAVES = {
    "purse": "z.purse; z.purse; Purse(n); Chest(z.big % 5)",
    "order": "z.order_form; Order(n); Order(1, z.left, Pair(n, 1))",
}
_BRANCHES = {
    "int": """<purse>.coins; len(<purse>); <purse>[<small>]; <purse>(<int>, 1, tip=<int>); <purse>(*<pair>);
        int(<purse>); <purse>.fee(<int>); sum(<purse>); <order>.size; <order>.spot.right; paths(<list>, n);
        adder(<int>)(<int>); adder(<small>)(times=<small>, number=<int>); grown(<seed>);
        Rank[('LOW', 'HIGH', 'no')[<small>]].value; note(trace, <int>, <int>); sum(Rank)""",
    "bool": """<purse> == <purse>; <purse> != <purse>; <purse> > <purse>; <purse> == <ally>; not <purse>;
        <purse> in [<purse>, None]; <small> in <purse>; type(<purse>) is Chest; <order> == <order>;
        is_even(<int> % 9); <cost> >= <cost>; <cost> in {<cost>, Cost(1)}; <cost> != <cost>;
        isinstance(<opt>, int); isinstance(<ally>, (Flier, Archer)); type(<unit>) == type(<unit>);
        <suit> in (Suit.CUPS, <suit>); <small> < <int> <= <small> != <int>; <grade> == <small>""",
    "opt": "retried(<small>, trace)",
    "list": "list(<purse>); <order>.parts; [+k for k in sorted([<grade>, Rank.MIDDLE])]",
    "items": "careful(<tuple>, trace); <purse>; (int(k) for k in sorted([<purse>, <purse>, z.purse]))",
    "purse": """<purse> + <small>; <small> + <purse>; -<purse>; <purse>.full(<small>); max(<purse>, <purse>);
        <purse> or <purse>; <purse> and <purse>; Purse(limit=<small>, coins=<int>)""",
    "order": """dataclasses.replace(<order>, size=<int>); Order(<int>, <list>);
        Order(spot=Pair(*<pair>), size=1)""",
    "cost": "dataclasses.replace(<cost>, tag=<str>); sorted([<cost>, <cost>, <cost>])[1]",
    "unit": "type(<unit>)(<int>)",
}
_SIMPLE = """z.purse = <purse>; z.purse += <small>; <purse>.coins = <int>; <purse>.coins -= <small>;
    z.order_form = <order>; <order>.spot = Pair(*<pair>); <order>.parts += <tuple>; i = z.count = <int>;
    setattr(<unit>, 'power', <int>); f"{<int>} and {<str>!r:>4}"; assert <bool>, f"{<int>}";
    (i, j), o = <pair>, <opt>; xs[i], i = <int>, <small>; i, xs[i] = <small>, <int>; o = i = <int>"""
_COMPOUND = (
    "if <purse>:; else:",
    "if (o := <opt>) is not None and o > 1:; elif o:",
    "for i in (range(<size>) if <bool> else <tuple>[:3]):",
    "try:; except LookupError as error:; except (ArithmeticError, TypeError):",
    "match <order>:; case Order(0):; case Order(i, [_, j, *_]):; case Order(spot=Pair(_, 1) | None) if n:",
    "match <opt>:; case None:; case 1 | 2 as i:; case int(j):",
    "match <tuple>:; case (i, j):; case (*ys, 0):; case (0 | 1, *_, j) if <bool>:",
    "match <bool>, <grade>:; case True, Rank.LOW:; case False, _:",
    "match <cost>:; case Cost(0, w):; case Cost(gold=i, tag='a'):",
)

EVERYTHING = library.LIBRARY.extended(_LEAVES, _BRANCHES, _SIMPLE, _COMPOUND)
