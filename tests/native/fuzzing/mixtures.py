"""The grammar of values that may be of several kinds, such as a pick among cards, words and numbers."""

from .grammar import Grammar

PRELUDE = """
def told(pick):
    if pick is None:
        return -1
    if isinstance(pick, Unit):
        return 100 + pick.power + len(pick.marks)
    if isinstance(pick, str):
        return 200 + len(pick)
    if isinstance(pick, Suit):
        return 300 + pick.value
    return 400 + sum(pick) if isinstance(pick, tuple) else pick

def matched(pick):
    match pick:
        case 0 | "a": return 1
        case Archer(arrows=arrows): return arrows
        case (first, second) if first < second: return second
        case Suit.CUPS | None: return 2
        case str() | int(): return 3
    return 4
"""

_LEAVES = {
    "int": "n; n; 0; 1; z.count",
    "small": "0; -1; n % 3; n; z.big % 5",
    "bool": "n > 1; z.big % 2 == 0; z.big % 3 == 0; rare(n)",
    "one": """n; 0; 'a'; ''; z.word; z.hero; Archer(n); Suit.CUPS; Suit.COINS; (n, 1); z.place; None; z.bid;
        z.foe""",
    "pick": "<one> if <bool> else <one>; [<one>, <one>, <one>][z.big % 3]; z.pick; z.pick; t; <one>",
    "picks": "z.picks; z.picks; [<one>, <one>, <one>]",
}
_BRANCHES = {
    "int": """told(<pick>); matched(<pick>); len(<picks>); <picks>.count(<pick>); <picks>.index(<pick>);
        getattr(<pick>, 'power', <int>); sum(map(told, <picks>));
        sum(k for k in <picks> if isinstance(k, int));
        t + 1 if isinstance(t, int) else 0; t.power if isinstance(t, Unit) else 0;
        len(t) if isinstance(t, str) else -1; sum(k.reach for k in <picks> if isinstance(k, Archer))""",
    "bool": """<pick> == <pick>; <pick> != <pick>; <pick> is None; not <pick>; <pick> in <picks>;
        any(<picks>);
        <pick> in ('a', 0, Suit.CUPS); <pick> is Suit.CUPS; <pick> is z.hero; <picks> == <picks>;
        all(<picks>);
        isinstance(<pick>, str | Archer); isinstance(<pick>, (int, tuple)); hasattr(<pick>, 'power');
        <pick> in z.army; <pick> in z.left; (<pick>, 1) == (<pick>, 1); <pick> in z.prices;
        <pick> in z.seen""",
    "pick": """<picks>[<small>]; z.picks.pop(); (<pick>, <pick>, <one>)[<small>]; max(<picks>, key=told);
        next((k for k in <picks> if k != <pick>), <one>); (t := <pick>)""",
    "picks": """[<pick>, <pick>]; <picks>[<small>:]; sorted(<picks>, key=told); [*z.army[:2], <one>, <pick>];
        [k for k in <picks> if k]; list(reversed(<picks>)); <picks>.copy()""",
}
_SIMPLE = """t = <pick>; t = <pick>; t = <one>; z.pick = <pick>; z.pick = <one>; z.picks.append(<pick>);
    z.picks[<small>] = <pick>; z.picks.remove(<pick>); z.picks.reverse(); z.picks.sort(key=told);
    z.picks.insert(<small>, <one>); t, z.pick = z.pick, t; z.hero = Flier(n); trace.append(<int>);
    trace.append(told(t)); if isinstance(t, Unit): z.hero = t; if isinstance(t, str): z.word = t;
    if isinstance(t, int): t += 1; if not isinstance(t, Unit): t = <one>"""
_COMPOUND = (
    "if <bool>:; else:",
    "if t:; elif t is None:",
    "if isinstance(t, Unit):; elif isinstance(t, str | int):; else:",
    "for t in <picks>[:4]:",
    "for i in range(n % 4):",
    "match t:; case 'a' | 1:; case Archer():; case (i, _):; case _:",
    "try:; except (IndexError, ValueError):",
)

MIXTURES = Grammar({}, {}, [], []).extended(_LEAVES, _BRANCHES, _SIMPLE, _COMPOUND)
