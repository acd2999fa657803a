"""Random well-typed programs. Each production is a template in which `<type>` stands for an expression."""

import re
from typing import NamedTuple

PRELUDE = """
import math
from dataclasses import dataclass
from typing import NamedTuple

class Pair(NamedTuple):
    left: int
    right: int

@dataclass(frozen=True, order=True)
class Cost:
    gold: int
    tag: str = "a"

class Node:
    def __init__(self, value):
        self.value, self.link, self.items = value, None, []
    def bump(self, by):
        self.value += by
        return self.value
    @property
    def weight(self):
        return self.value % 5

class Heavy(Node):
    def bump(self, by):
        self.items.append(by)
        return super().bump(1)
    @property
    def weight(self):
        return len(self.items)

def note(trace, mark, value):
    trace.append(mark)
    return value

def descend(count, trace):
    trace.append(count)
    return 0 if count <= 0 else count + descend(count - 1, trace)

def evens(items, trace):
    for item in items[:5]:
        if item % 2 == 0:
            yield item
            trace.append(item)
"""

_VARIABLES = """i = n; j = 3; x = n / 2; b = n > 1; o = None; w = 'a'; p = (n, 1); ts = (); xs = [n, 2, 0];
    ys = []; g = [[]]; d = {}; s = set(); u = Node(n); v = Heavy(1); m = None;
    t = 'a' if n % 2 else Archer(n) if n else n"""
_TICK = ["def tick(by):", "    nonlocal j", "    j = j % 50 + by", "    return j"]

_LEAVES = {
    "small": "0; 1; 2; 3; -1; -2; 5; n",
    "edge": "2**63 - 1; -2**63; 2**62; -2**62; 2**53; 2**53 + 1; 2**32; 3037000500; 63; 64",
    "int": "<small>; <small>; i; i; j; n; u.value",
    "float": "x; x; 0.5; -1.5; 0.1; 0.0; 3.0",
    "bool": "b; True; False; i < j",
    "opt": "o; o; None; i",
    "str": "w; 'a'; 'bc'; ''",
    "pair": "p; (1, 2); Pair(i, j)",
    "tuple": "ts; (); (i,); (1, 2, 3)",
    "list": "xs; xs; ys; u.items; [i, j]",
    "dict": "d; d; {1: i}",
    "set": "s; s; {i, 2}",
    "node": "u; v",
    "maybe": "m; u; None",
    "items": "xs; ts; range(3)",
    "cost": "Cost(i); Cost(1, w)",
}
_BRANCHES = {
    "int": """<int> + <int>; <int> - <int>; <int> * <int>; <int> // <int>; <int> % <int>; <int> & <int>;
        -<int>; <int> | <int>; <int> ^ <int>; ~<int>; <int> << <small>; <int> >> <int>; <int> ** 2;
        <edge> - <int>; <edge> // <int>; <edge> % <int>; <edge> >> <small>; abs(<int>); +<bool>;
        int(<float>); round(<float>); math.floor(<float>); min(<int>, <int>); max(<items>, default=<int>);
        sum(<items>); len(<list>); min(<items>, key=lambda k: <int> * k % 3, default=0); <list>[<small>];
        <list>[<int>]; <pair>[<small>]; <list>.pop(); <list>.count(<int>); <list>.index(<int>);
        <tuple>[<small>]; <dict>[<int>]; len(<set>); <dict>.get(<int>, <int>);
        <dict>.setdefault(<int>, <int>); <dict>.pop(<int>, 0); <opt> or <int>; <int> and <int>;
        <node>.bump(<int>); <node>.weight; <maybe>.value; tick(<small>); (i := <int>);
        descend(<int> % 4, trace); len(<str>); <cost>.gold; divmod(<int>, <int>)[1]; g[<small>][0];
        next((k for k in <items> if <bool>), <int>); (<int>).bit_length(); (lambda k: k + <int>)(<int>)""",
    "float": """<float> + <float>; <float> * <int>; <int> - <float>; <int> / <int>; <float> / <float>;
        -<float>; <float> // <float>; <float> % <float>; abs(<float>); float(<int>); max(<float>, <float>);
        <float> ** 2; round(<float>, 1); math.sqrt(<float>); <float> * 1e18;
        sum((k / 3 for k in <items>), 0.0)""",
    "bool": """<int> < <int>; <int> == <int>; <int> <= <int> < <int>; <float> >= <int>; <float> != <float>;
        <edge> < <float>; not <bool>; <bool> and <bool>; <bool> or <bool>; <bool> ^ <bool>; <opt> is None;
        <opt> == <opt>; o is not None and o > <int>; <int> in <items>; <opt> in <list>; <int> in <dict>;
        <int> not in <set>; <list> == <list>; <list> < <list>; <list> is <list>; <tuple> <= <tuple>;
        <pair> > <pair>; <pair> == <tuple>; <set> <= <set>; <dict> == <dict>; <str> < <str>; <str> in <str>;
        <node> is <maybe>; isinstance(<maybe>, Heavy); m is None or m.value > 0; not <list>; not <maybe>;
        any(k > <int> for k in <items>); all(<items>); <cost> < <cost>; <cost> == <cost>; <list> in g;
        bool(<list> and <opt> or <maybe>)""",
    "opt": "<dict>.get(<int>); max(<items>, default=None); <maybe> and <int>; <int>",
    "str": "max(<str>, <str>); <str> or <str>; <str>[<small>]; <cost>.tag; <str>.upper()",
    "pair": "(<int>, <int>); divmod(<int>, <int>); max(<pair>, <pair>); Pair(right=<int>, left=<int>)",
    "tuple": "tuple(<items>); <tuple> + <tuple>; (*<items>, <int>); <tuple>[<small>:]; <tuple> * 2; <pair>",
    "list": """[<int>, <int>]; list(<items>); <list> + <list>; <list> * <small>; <list>[<opt>:<opt>];
        g[<small>]; <list>[::<small>]; sorted(<items>);
        sorted(<items>, key=lambda k: k % 3, reverse=<bool>); sorted(<set>);
        [k + <int> for k in <items> if <bool>]; [k * q for k in <items> for q in <tuple>]; <node>.items;
        [k - q for k, q in zip(<items>, <list>)]; [k * q for k, q in enumerate(<items>, <small>)];
        <list> or <list>; [*<items>, <int>]; <list>.copy(); [i for i in <items>]""",
    "dict": "{<int>: <int>, <int>: <int>}; {k: <int> for k in <items>}; <dict> | <dict>; dict(<dict>)",
    "set": "set(<items>); <set> | <set>; <set> - <set>; <set> & <set>; {k % 3 for k in <items>}",
    "node": "Node(<int>); Heavy(<int>); <maybe> or <node>; max(<node>, <node>, key=lambda k: k.weight)",
    "maybe": "<node>; <node>.link",
    "items": """<list>[:6]; <tuple>[:6]; range(<small> % 5); range(<small>, <int> % 7, <small>);
        reversed(<list>[:4]); evens(<list>, trace); list(<dict>.values()); (k + 1 for k in <list>[:4]);
        <pair>""",
    "cost": "Cost(<int>, <str>); min(<cost>, <cost>)",
}
_ITERATORS = ("items", "units", "pairs")
_SIMPLE = """i = <int>; j = <int>; i += <int>; x = <float>; x -= <int>; b = <bool>; o = <opt>; w = <str>;
    p = <pair>; ts = <tuple>; xs = <list>; ys = <list>; ys = []; xs += <tuple>; d = <dict>; s = <set>;
    u = <node>; v = <node>; m = <maybe>; i, j = j, <int>; i, j = <pair>; i, *ys = <list>; xs, ys = ys, xs;
    <list>.append(<int>); <list>.extend(<items>); <list>.insert(<int>, <int>); <list>.remove(<int>);
    <list>.sort(); <list>.reverse(); <list>[<small>] = <int>; <list>[<small>] -= <int>;
    <list>[<opt>:<small>] = <list>; del <list>[<small>]; d[<int>] = <int>; d[<small>] += <int>;
    del d[<small>]; d.update(<dict>); s.add(<int>); s.discard(<int>); s ^= <set>; <node>.link = <maybe>;
    <node>.value = <int>; <node>.value += <int>; <node>.items = <list>; g.append(<list>);
    trace.append(<int>); trace.append(+<bool>); assert <bool>"""
_COMPOUND = (
    "if <bool>:",
    "if <bool>:; else:",
    "if o is None:; elif <bool>:; else:",
    "if m:; else:",
    "for i in <items>:",
    "for j in <items>:; else:",
    "for i, j in list(<dict>.items()):",
    "while len(trace) < 40 and note(trace, 0, <bool>):; else:",
    "try:; except (IndexError, KeyError):",
    "try:; except ZeroDivisionError:; except Exception:; else:",
    "match <pair>:; case (0, _):; case (i, 1 | 2) if <bool>:; case _:",
    "match <list>:; case []:; case [j]:; case [i, *ys]:",
)


def options(text):
    return [option.strip() for option in text.split(";")]


class Grammar(NamedTuple):
    leaves: dict[str, list[str]]
    branches: dict[str, list[str]]
    simple: list[str]
    compound: list[str]

    def extended(self, leaves, branches, simple, compound=()):
        def joined(old, new):
            return old | {kind: old.get(kind, []) + options(text) for kind, text in new.items()}

        statements = self.simple + options(simple), [*self.compound, *compound]
        return Grammar(joined(self.leaves, leaves), joined(self.branches, branches), *statements)

    def thinned(self, random):
        """A few of each kind of production. A program made of few meets them in more combinations."""

        def some(productions, most):
            return random.sample(productions, min(len(productions), random.randint(1 + most // 3, most)))

        leaves = {kind: some(each, 4) for kind, each in self.leaves.items()}
        branches = {kind: some(each, 8) for kind, each in self.branches.items()}
        return Grammar(leaves, branches, some(self.simple, 20), some(self.compound, 6))


FUNCTIONS = Grammar({}, {}, [], []).extended(_LEAVES, _BRANCHES, _SIMPLE, _COMPOUND)


class Writer:
    def __init__(self, random, grammar=FUNCTIONS, depth=2):
        self.random, self.grammar, self.depth = random, grammar, depth

    def expression(self, kind, depth):
        if depth <= 0 or kind not in self.grammar.branches or self.random.randrange(5) == 0:
            return self.fill(self.random.choice(self.grammar.leaves[kind]), 0)
        productions = list(self.grammar.branches[kind])
        if kind not in _ITERATORS:
            common = [
                f"<{kind}> if <bool> else <{kind}>",
                f"note(trace, {self.random.randrange(99)}, <{kind}>)",
            ]
            productions += common * (1 + len(productions) // 12)
        return self.fill(self.random.choice(productions), depth - 1)

    def fill(self, template, depth):
        return re.sub(r"<([a-z]+)>", lambda found: f"({self.expression(found[1], depth)})", template)

    def valid(self, template):
        """Python forbids `:=` in some places, such as a comprehension's iterable."""
        line = self.fill(template, self.depth)
        return re.sub(r"\w := ", "", line) if " for " in line or "lambda" in line else line

    def block(self, depth, in_loop=False):
        lines = [line for _ in range(self.random.randint(1, 3)) for line in self.statement(depth, in_loop)]
        if in_loop and self.random.randrange(4) == 0:
            lines.append(self.random.choice(["break", "continue"]))
        return indented(lines)

    def statement(self, depth, in_loop):
        if depth <= 0 or self.random.randrange(5) < 3:
            return [self.valid(self.random.choice(self.grammar.simple))]
        lines = []
        for head in options(self.random.choice(self.grammar.compound)):
            clause = [self.valid(head)]
            if not head.startswith("match"):
                clause += self.block(depth - 1, in_loop or head.startswith(("for", "while")))
            lines += indented(clause) if head.startswith("case") else clause
        return lines

    def guarded(self, depth):
        """Statements in a `try`, so that one error does not hide the rest."""
        handlers = ["except (LookupError, ValueError):", "    trace.append(-1)"]
        return ["try:", *self.block(depth), *handlers, "except Exception:", "    trace.append(-2)"]


def defined(head, body):
    """A function, which first sets those of the grammar's variables that it uses."""
    names = set(re.findall(r"(?<![.'])\b\w+", "\n".join(body)))
    tick = _TICK if "tick" in names else []
    start = [line for line in options(_VARIABLES) if line.split()[0] in names or (tick and line[0] == "j")]
    return [head, *indented([*start, *tick, *body])]


def indented(lines):
    return [f"    {line}" for line in lines]
