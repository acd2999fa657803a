"""The grammar of the built-in functions and containers, on data that is long enough to take every path."""

from . import state

PRELUDE = """
import itertools, operator

FLOATS = (0.5, 1.5, 2.5, -0.5, -2.5, 0.1, 2.675, 1e-7, 1e15, 1e300, -7.0, 0.3, 1 / 3)
WORDS = ("", "a", "aa", "aaa", "ab", "Ab", "bab", "abab", "12", " a b ", "é", "long")

def noise(seed):
    seed %= 9973
    return [(seed + k) ** 2 % 101 % (3 + seed % 37) - 2 for k in range(seed % 4 if seed % 3 else seed % 41)]

def holed(seed):
    table = {}
    for place, key in enumerate(noise(seed)):
        if key in table or place % 5 == 4:
            del table[key if key in table else next(iter(table), 0)]
        else:
            table[key] = place
    return table
"""

_LEAVES = {
    "seed": "z.big; z.big ^ n; z.big >> 1; z.big // 3",
    "int": "z.big; z.big; z.big % 23 - 3; z.big >> 2",
    "small": "n; z.big % 9 - 4; z.big % 4",
    "step": "1; -1; 2; -2; 3; -3; 4",
    "wide": "z.big; z.big; n; -n; z.big ^ n; z.big >> 31; <edge>; n * 2**59",
    "watched": "(note(trace, k, k) for k in noise(<seed>)); evens(noise(<seed>), trace)",
    "size": "0; 1; 2; 3; n % 4; z.big % 5 - 1",
    "opt": "n if z.big % 3 else None; z.big % 9 - 4 if n else None",
    "float": "FLOATS[<seed> % 13]; FLOATS[<seed> % 13]; n / 4; z.big % 999 / 8 - 40",
    "str": "WORDS[<seed> % 12]; WORDS[<seed> % 12]; WORDS[n % 5]",
    "list": "noise(<seed>); noise(<seed>); noise(<seed>)",
    "tuple": "tuple(noise(<seed>)); tuple(noise(<seed>))",
    "items": "noise(<seed>); noise(<seed>); <span>",
    "set": "set(noise(<seed>)); set(noise(<seed>))",
    "dict": "holed(<seed>); holed(<seed>)",
    "span": "range(n); range(n, z.big % 19 - 9, z.big % 7 - 3); range(<small>, 8)",
    "pairs": "enumerate(noise(<seed>)); list(z.spots); zip(noise(<seed>), z.left[:9])",
    "floats": "z.weights; [k / 4 for k in noise(<seed>)]",
    "words": "z.words; [WORDS[k % 12] for k in noise(<seed>)]",
    "tally": "z.tally; z.tally; Counter(noise(<seed>))",
    "rows": "z.rows; [noise(<seed>)[:4], noise(n), z.left]",
}
_BRANCHES = {
    "int": """<int> // 4; <int> % 8; <int> // -2; <int> % -4; <int> // 7; <int> % 1; <int> << <int>;
        <small> ** (<int> % 70); pow(<int>, 3); (<int>).bit_count(); round(<int>, <step>); math.ceil(<float>);
        math.trunc(<float>); math.gcd(<int>, <int>); math.lcm(<int>, <int>); math.isqrt(<int>);
        math.factorial(<small>); math.comb(<int> % 70, <small>); math.perm(<small>, <small>);
        math.prod(<items>); len(<span>); <span>[<small>]; <span>.index(<small>); <span>.stop;
        <list>.index(<small>, <small>); <tuple>.index(<small>, <small>, <int>); <tuple>.count(<small>);
        <list>.pop(<small>); min(<items>); max(<set>); sum(<set>); sum(<items>, <int>); max(<int>, 1, <int>);
        max(<items>, key=lambda k: k % 4); min(<items>, key=abs); max(1, 2, *<items>); len(<dict>);
        sum(k > <small> for k in <items>); max(<dict>, key=<dict>.__getitem__); <dict>.pop(<small>);
        <dict>[<small>]; <str>.find(<str>); <str>.index(<str>); <tally>[<small>]; <tally>.total();
        len(<tally>); <tally>.pop(<small>); <tally>.get(<small>, 7); z.spots[<pair>]; z.names.get(<str>, 0);
        z.spots.setdefault(<pair>, <int>); z.groups.pop(<small>)[0]; len(z.groups); <words>.count(<str>);
        <words>.index(<str>); <floats>.index(<float>); (<int>, <int>, <int>)[<small>];
        len(<dict>.values())""",
    "float": """<float> - <float>; <float> * <float>; <float> % <small>; <small> // <float>; +<float>;
        <float> ** <float>; round(<float>, <size>); min(<float>, <float>); max(<floats>); sum(<floats>, 0.0);
        <floats>[<small>]; math.log(<float>); math.log(<float>, 2); math.exp(<float>); math.sin(<float>);
        math.fmod(<float>, <float>); math.radians(<float>); math.degrees(<float>); divmod(<float>, 0.3)[0]""",
    "bool": """<int> > <int>; <int> >= <int>; <int> != <int>; <float> < <float>; <float> <= <float>;
        <float> == <int>; <float> > <small>; <small> in <span>; <float> in <span>; <opt> in <span>;
        bool(<span>); bool(<float>); bool(<str>); bool(<dict>); <bool> & <bool>; <bool> | <bool>;
        <small> in <list>; <small> in <tuple>; <float> in <floats>; <str> in <words>; <pair> in z.spots;
        <set> < <set>; <set> == <set>; <set> >= <set>; <set> > <set>; <set>.isdisjoint(<items>);
        <set>.issubset(<items>); <set>.issuperset(<items>); <list> >= <list>; <tuple> > <tuple>;
        <list> != <list>; <rows> < <rows>; <words> <= <words>; <str> >= <str>; <str>.endswith(<str>);
        <str>.startswith(('b', <str>)); <str>.isdigit(); <str>.islower(); <dict> != <dict>;
        <small> in <dict>.values(); <pair> in <dict>.items(); <tally> == <tally>; <tally> <= <tally>;
        <tally> > <tally>; <tally> >= <tally>; <tally> == <dict>; <small> in <tally>; <small> in z.groups;
        noise(z.big) * 2 == [k + (q == z.big % 83) for q, k in enumerate(noise(z.big) * 2)];
        math.isclose(<float>, <float>, abs_tol=0.3); (<float>).is_integer(); math.isinf(<float> * 1e9);
        all(k < <int> for k in <items>); any(<set>); any(<watched>); <small> in <watched>;
        frozenset(<items>) == <set>""",
    "opt": "next(iter(<items>), None); min(<set>, default=None); <tally>.get(<small>)",
    "loose": """<opt> if <bool> else <float>; <opt> if <bool> else <bool>; [<opt>, <float>][n % 2];
        (None if <bool> else <bool>) if <bool> else <int>; (None if <bool> else <grade>) if <bool> else <int>;
        (None if <bool> else <pair>) if <bool> else <tuple>; (<opt>, 1) if <bool> else (<float>, None)""",
    "str": """<words>[<small>]; min(<words>); max(<words>, key=len); <str>.strip(); <str>.title();
        <str>.casefold(); <str>.capitalize(); <str> and <str>""",
    "pair": """<dict>.popitem(); min(<pairs>); max(<pairs>, key=operator.itemgetter(1));
        Pair(*<pair>)._replace(left=<int>); <tally>.most_common()[<small>]; next(iter(<pairs>), (0, 0))""",
    "tuple": """<tuple>[<opt>:<opt>:<opt>]; <tuple> * <size>; sum([<tuple>, <tuple>], ());
        next(itertools.product(<list>[:3], repeat=<size>), ()); (<int>, 1, <int>)[<small>:]""",
    "list": """<list>[<opt>:<opt>:<opt>]; <list>[<int>:<int>]; <size> * <list>; sorted(<items>, reverse=True);
        sorted(<items>, key=lambda k: (k % 2, -k % 3)); sorted(<items>, key=abs); sorted(<dict>);
        list(<dict>);
        list(<dict>.keys()); <rows>[<small>]; max(<rows>); min(<rows>, key=len); z.groups[<small>];
        sum(<rows>, []); list(<span>[<opt>:<opt>:<opt>]); [k * 3 + q for k, q in <pairs>]""",
    "items": """reversed(<span>); (k for k in range(n, z.big % 9, <step>)); reversed(<tuple>);
        iter(<list>[:20]); map(abs, <items>);
        map(max, <items>, <tuple>); filter(None, <items>); filter(lambda k: k % 2, <items>);
        itertools.chain(<items>, <tuple>); itertools.chain.from_iterable(<rows>[:3] * 1);
        itertools.accumulate(<items>); itertools.islice(<watched>, <size>); <tally>.copy().elements()""",
    "span": """<span>[<opt>:<opt>:<opt>]; range(<small>, <small>, <small>); range(<small>, <small>, -1);
        range(<small>, -5, -2); range(<small>, 9, 2); range(<small>, 0, <step>); range(0, n, <step>)""",
    "pairs": """zip(<items>, <tuple>); zip(<span>, <watched>); zip(<watched>, <span>);
        zip(<tuple>, <watched>); zip(<tuple>, <items>, strict=True);
        enumerate(<watched>, <small>); itertools.pairwise(<items>); itertools.product(<tuple>[:3], <span>);
        <dict>.copy().items(); <tally>.most_common(<opt>); sorted(<pairs>); sorted(set(<pairs>));
        sorted(<pairs>, key=lambda k: k[1], reverse=<bool>); dict(<pairs>).items()""",
    "rows": """[list(k) for k in itertools.combinations(<list>[:5], <size>)]; sorted(<rows>);
        [list(k) for k in itertools.permutations(<list>[:4], <size>)]; [list(k) for k in zip(*<rows>)];
        [list(k) for k in itertools.product(<list>[:3], repeat=<size>)]; [<list>] * <size>;
        [k[::-1] for k in <rows>]; <rows> + <rows>; list(z.groups.values())""",
    "floats": "sorted(<floats>); <floats>[<opt>:]; <floats> + [<float>]; [k * <float> for k in <items>]",
    "words": """sorted(<words>); sorted(<words>, key=len); sorted(set(<words>)); list(<str>); list(z.names);
        list(dict.fromkeys(<words>)); [k.upper() for k in <words>]""",
    "dict": """dict(<pairs>); dict.fromkeys(<items>, <int>); <dict> and <dict>; <dict>.copy();
        {**<dict>, <small>: <int>}; dict(<tally>); {q: k for k, q in <pairs>}""",
    "set": """<set> ^ <set>; <set>.union(<items>, <tuple>); <set>.intersection(<items>); <set>.copy();
        <set> and <set>;
        <set>.difference(<items>); <set>.symmetric_difference(<items>); {*<items>, <int>}; set(<dict>)""",
    "tally": "<tally> + <tally>; <tally> - <tally>; <tally>.copy(); Counter(<items>); Counter(<span>)",
}
_SIMPLE = """z.left[:] = noise(<seed>); z.prices.update(<pairs>); z.prices |= <dict>; z.seen.update(<items>);
    z.prices[<seed> % 40] = n; z.prices.pop(<seed> % 40, 0); z.seen.discard(<seed> % 12); z.seen |= <set>;
    z.seen &= <set>; z.seen -= <set>; z.seen ^= <set>; z.seen.difference_update(<items>); z.seen.clear();
    z.seen.intersection_update(<items>); z.left.sort(reverse=<bool>); z.left.sort(key=lambda k: k % 3);
    del z.left[<opt>:<opt>]; z.left[<small>:<small>] = <tuple>; z.left[<opt>:] = z.left; z.left += z.left;
    z.left.insert(<small>, <int>); z.left.remove(<small>); z.left *= <size>; z.tally[<small>] += <small>;
    z.tally.update(<items>); z.tally.subtract(<items>); z.tally += <tally>; z.tally -= <tally>;
    del z.tally[<small>]; z.tally.clear(); z.groups[<small>].append(<int>); del z.groups[<small>];
    z.groups[<small>] = <list>; z.spots[<pair>] = <int>; z.spots.pop(<pair>, 0); z.names[<str>] = <int>;
    del z.names[<str>]; z.weights.append(<float>); z.weights[<small>] *= <float>; z.weights.sort();
    z.words.append(<str>); z.words.remove(<str>); z.words.sort(); z.rows = <rows>; z.rows.sort();
    z.rows.remove(<list>); *ys, i = <tuple>; i, *ys, j = <items>; i, j = <list>[:2]; i //= <small>;
    i %= <small>; i <<= <size>; i ^= <int>; x /= <float>"""
_COMPOUND = (
    "for i, j in <pairs>:",
    "for i in <span>:; else:",
    "for w in <str>:",
    "for ys in <rows>[:3]:",
    "for i in z.prices:",
    "for i in z.left:",
)

ARITHMETIC = """<wide> + <wide>; <wide> - <wide>; <wide> * <wide>; <wide> // <wide>; <wide> % <wide>; -<wide>;
    <wide> // <step>; <wide> % <step>; <wide> << <size>; <wide> << <wide> % 70; <wide> >> <wide>; abs(<wide>);
    <wide> ** <size>; <wide> / <wide>; <wide> < <float> * 2**53; int(<float> * <wide>); round(<wide>, -1);
    round(<wide>, <small>); round(<float> * <small>); round(<float>, <size>); <float> // <float>;
    <float> % <float>; divmod(<wide>, <wide>); (<wide>).bit_length(); len(range(<wide>, <wide>, <step>));
    <wide> in range(<wide>, <wide>, <step>); math.isqrt(<wide>); math.gcd(<wide>, <wide>); ~<wide> & <wide>"""
"""These cost little to compile, and go wrong at few values, so every broad scene tries some."""

LIBRARY = state.STATE.extended(_LEAVES, _BRANCHES, _SIMPLE, _COMPOUND)
