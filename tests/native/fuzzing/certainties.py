"""A grammar in which little is left to chance, so that tailoring can know much, and can be wrong by one."""

from .grammar import Grammar

_LEAVES = {
    "int": "0; 1; 2; 3; -1; z.limit; z.limit; z.count; z.hero.power; len(z.left); len(z.row); i",
    "small": "0; 1; -1; 2; z.limit",
    "bool": "z.flag; rare(n); n > 1; z.foe is None; z.bid is None",
    "opt": "z.bid; None; z.limit; z.opt_box.item",
    "list": "z.left; z.right; z.hero.marks; z.list_box.item",
    "tuple": "z.row; PRIMES; (z.limit, 1); ()",
    "pair": "z.place; (1, 2)",
    "str": "z.word; 'a'; 'bc'",
    "grade": "z.grade; Rank.LOW; Rank.HIGH; Rank.MIDDLE",
    "suit": "z.suit; Suit.CUPS; None",
    "unit": "z.hero; z.hero; z.unit_box.item; z.foe or z.hero; Archer()",
    "ally": "z.foe; z.hero; z.hero.friend; None",
}
_BRANCHES = {
    "int": """<int> + <int>; <int> - <int>; <int> * <int>; <int> // <int>; <int> % <int>; <int> & <int>;
        <int> | <int>; <int> >> <int>; n % <int>; n & <int>; -<int>; abs(<int>); min(<int>, <int>);
        max(<int>, <int>); min(n, <int>); <list>[<int>]; <list>[<int>]; <tuple>[<int>]; <pair>[<int>];
        len(<list>); len(<tuple>); len(<str>); +<bool>; +<grade>; <opt> or <int>; <unit>.power; <ally>.power;
        <unit>.reach; <unit>.strike(<unit>); z.int_box.item; sum(<list>); sum(range(<int> % 9)); <list>.pop();
        getattr(<unit>, 'late', <int>); z.prices[<int>]; fail(<int>); <int> if <bool> else <int>""",
    "bool": """<int> < <int>; <int> <= <int>; <int> > <int>; <int> >= <int>; <int> == <int>; <int> != <int>;
        <opt> == <opt>; <opt> is None; <list> is <list>; <unit> is <ally>; <ally> is not <ally>; not <list>;
        <str> == <str>; isinstance(<ally>, Archer); isinstance(<unit>, Flier); <suit> is <suit>;
        <grade> > <int>; <int> in <tuple>; <bool> ^ <bool>; <bool> & <bool>; <bool> == <bool>;
        hasattr(<unit>, 'late'); <int> in z.seen; <str>.isalpha()""",
    "opt": "<int>; z.bids[<int>]; z.prices.get(<int>)",
    "list": "<unit>.marks; z.rows[<int>]; [<int>, <int>]; <list>[:]; [<int>] * 2",
    "tuple": "<pair>; RAGGED[<int>]; (<int>,)",
    "pair": "(<int>, <int>)",
    "unit": "z.team[<int>]; z.army[<int>]; <ally> or <unit>; Flier(<int>)",
    "ally": "<unit>; <unit>.friend; z.ranked[<int>][1]",
}
_SIMPLE = """z.limit = <int>; z.limit = <small>; z.count = <int>; i = <int>; z.flag = <bool>; z.bid = <opt>;
    z.row = <tuple>; z.place = <pair>; z.word = <str>; z.grade = <grade>; z.suit = <suit>; z.left = <list>;
    z.right = <list>; <list>[<int>] = <int>; <list>[<small>] = <int>; <list>.append(<int>); <list>.clear();
    <list>.reverse(); <list>[:] = <list>; z.hero = <unit>; z.foe = <ally>; <unit>.friend = <ally>;
    <unit>.power = <int>; <unit>.marks = <list>; <unit>.late = <int>; z.army[<small>] = <unit>;
    z.rows[<small>] = <list>; z.bids[<small>] = <opt>; z.int_box.item = <int>; z.opt_box.item = <opt>;
    z.list_box.item = <list>; z.unit_box.item = <unit>; z.prices[<int>] = <int>; z.seen.add(<int>); <int>;
    <bool>; assert <bool>"""
_COMPOUND = (
    "if <bool>:",
    "if <bool>:; else:",
    "if rare(n):",
    "for i in range(<int> % 5):",
    "for i in range(len(<tuple>)):; else:",
    "for i in <tuple>:",
    "try:; except (IndexError, Trouble):",
)

CERTAINTIES = Grammar({}, {}, [], []).extended(_LEAVES, _BRANCHES, _SIMPLE, _COMPOUND)
