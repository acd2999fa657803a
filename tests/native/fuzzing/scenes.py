"""Writing scenes: classes with a state, whose actions record what they compute. A program has several."""

import re

from feltwork.native.problems import Unsupported

from .. import harness
from . import library, mixtures, protocols, stage, state
from .certainties import CERTAINTIES
from .grammar import Writer, defined, indented, options
from .protocols import EVERYTHING

_PRELUDE = state.PRELUDE + library.PRELUDE + protocols.PRELUDE + mixtures.PRELUDE
_SHOWN = options("""z.count; z.limit; z.ratio; z.flag; z.bid; z.word; z.suit; z.grade; z.place; z.row;
    z.cost.gold; z.left; z.right; z.rows; z.bids; z.prices; z.stock; z.bins; z.seen; z.node.value;
    z.hero.marks; z.hero.power; z.foe and z.foe.power; [e.power for e in z.army]; [e.marks for e in z.team];
    list(z.wounds.values()); z.int_box.item; z.opt_box.item; z.list_box.item; z.unit_box.item.power;
    z.left is z.right; z.fixed; z.tally; z.groups; z.spots; z.names; z.weights; z.words; z.purse.coins;
    z.order_form.parts; [(k, e and e.marks) for k, e in z.ranked]; z.hero.friend and z.hero.friend.marks;
    told(z.pick); [told(k) for k in z.picks]""")
_LOCALS = options("i; j; x; b; o; w; p; ts; xs; ys; g; d; s; u.value; v.items; m is None; told(t)")
_RECORDABLE = {
    **dict.fromkeys(("items", "pairs", "span"), "[k for k in {}]"),
    **dict.fromkeys(("unit", "ally"), "({}).power"),
    **dict.fromkeys(("node", "maybe"), "({}).value"),
    "units": "[e.power for e in {}]",
    "pick": "told({})",
    "picks": "[told(k) for k in {}]",
    "cost": "({}).gold",
    "purse": "({}).coins",
    "order": "({}).size",
}
"""For the kinds that are not recorded as they are."""


def _recording(kind, expression):
    return f"out.record({_RECORDABLE.get(kind, '{}').format(f'({expression})')})"


def _probes(grammar):
    return [_recording(kind, each) for kind, branches in grammar.branches.items() for each in branches]


def _action(name, body):
    """It ends by recording the variables that it has used."""
    names = set(re.findall(r"(?<![.'])\b\w+", "\n".join(body)))
    shown = [f"out.record({each})" for each in _LOCALS if re.match(r"(?:told\()?(\w+)", each)[1] in names]
    return defined(f"def {name}(z, out, n, trace):", body + shown)


def _scene(random, name, actions, helpers=(), shows_all=True):
    lines = [*helpers, *(line for place, body in enumerate(actions) for line in _action(f"do{place}", body))]
    used = set(state.fields_in(lines))
    shown = [each for each in _SHOWN if set(state.fields_in([each])) <= used]
    shown = shown if shows_all else random.sample(shown, random.randint(0, len(shown)))
    step = ["z.big = big"] * ("big" in used)
    step += [f"if action == {place}: z.do{place}(out, n, out.whole)" for place in range(len(actions))]
    step += ["if big % 4: return", *(f"out.record({each})" for each in shown)]
    lines += ["def step(z, out, action, n, big):", *indented(step)]
    annotations, setup = state.declared(random, lines)
    members = [f"actions = {len(actions)}", *annotations, "def __init__(z):", *indented(setup or ["pass"])]
    return "\n".join([f"class {name}:", *indented(members + lines), ""])


def broad(random, name):
    """Each action tries one production, and all are as likely."""
    productions = _probes(EVERYTHING) + EVERYTHING.simple
    chosen = random.sample(productions, 30)
    chosen += [_recording("int", each) for each in random.sample(options(library.ARITHMETIC), 6)]
    return _scene(
        random, name, [[Writer(random, EVERYTHING, random.choice([0, 0, 1])).valid(each)] for each in chosen]
    )


def certain(random, name):
    """Few actions, so that most of the state never changes."""
    grammar = CERTAINTIES.thinned(random)
    writer = Writer(random, grammar, 1)
    actions = [writer.statement(1, False) for _ in range(random.randint(1, 4))]
    for probe in random.sample(_probes(CERTAINTIES), 5):
        actions.append([Writer(random, grammar, random.randint(0, 1)).valid(probe)])
    return _scene(random, name, actions, shows_all=False)


def mixed(random, name):
    writer = Writer(random, mixtures.MIXTURES, random.randint(0, 1))
    actions = [[writer.valid(each)] for each in random.sample(_probes(writer.grammar), 4)]
    actions += [writer.statement(1, False) + writer.statement(0, False) for _ in range(3)]
    return _scene(random, name, actions)


def tangled(random, name):
    """Nested statements, which may use a method, a generator and a closure that are random too."""
    grammar = random.choice([state.STATE, EVERYTHING]).thinned(random)
    inner, helpers, closure = Writer(random, grammar, random.randint(0, 2)), [], []
    if random.random() < 0.4:
        helpers += defined("def act(z, n, trace):", [*inner.statement(1, False), inner.valid("return <int>")])
        grammar = grammar.extended({}, {"int": "z.act(<int>, trace)"}, "z.act(n, trace); z.act(<int>, trace)")
    if random.random() < 0.25:
        body = [inner.valid("for k in <items>:"), *inner.block(0), inner.valid("    yield k + <int>")]
        helpers += defined("def stream(z, n, trace):", body + inner.statement(0, False))
        loop = ["for i in z.stream(n, trace):"] * 2
        grammar = grammar.extended({}, {"items": "z.stream(<int>, trace)"}, "pass", loop)
    if random.random() < 0.2:
        body = [inner.valid("if <bool>:"), *inner.block(0), inner.valid("return <int>")]
        closure = [line.replace("trace +=", "trace[:0] =") for line in defined("def nested(n):", body)]
        grammar = grammar.extended({}, {"int": "nested(<int>)"}, "trace.append(nested(<int>))")
    outer, actions = Writer(random, grammar, random.randint(0, 2)), []
    for _ in range(random.randint(1, 3)):
        depth = random.choice([0, 1, 1, 2])
        body = outer.guarded(min(depth, 1)) if random.random() < 0.5 else outer.statement(depth, False)
        actions.append([*closure, *body, *outer.statement(0, False)])
    return _scene(random, name, actions, helpers, shows_all=random.random() < 0.5)


def try_some(write, count, random, folder):
    texts = [write(random, f"Scene{number}") for number in range(count)]
    while True:
        module = harness.load_text(folder, _PRELUDE + "\n".join(texts))
        scenes = [each for name, each in vars(module).items() if name.startswith("Scene")]
        try:
            return stage.check(random, scenes, 30)
        except Unsupported as refusal:
            # The grammar stays within the language, except that its constants can add up past 64 bits.
            if "does not fit 64 bits" not in refusal.reason:
                raise
            before = (_PRELUDE + "\n".join(texts)).splitlines()[: refusal.site.line]
            del texts[sum(line.startswith("class Scene") for line in before) - 1]
