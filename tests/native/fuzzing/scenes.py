"""Scenes: small classes with a state, many to a program, whose methods are called again and again."""

from feltwork.native.front.checker import Conventions
from feltwork.native.library import heap
from feltwork.native.machine import Machine
from feltwork.native.problems import Limit, Stopped, Unsupported
from feltwork.native.program import Program

from .. import harness
from . import state
from .grammar import Writer, defined, indented

_SHOWN = """z.count; z.limit; z.ratio; z.flag; z.bid; z.word; z.suit; z.grade; z.place; z.row; z.cost.gold;
    z.left; z.right; z.rows; z.bids; z.prices; z.stock; z.bins; z.seen; z.node.value; z.hero.marks;
    z.hero.power; z.foe and z.foe.power; [e.power for e in z.army]; [e.marks for e in z.team];
    list(z.wounds.values()); z.int_box.item; z.opt_box.item; z.list_box.item; z.unit_box.item.power;
    z.left is z.right"""
_NUMBERS = (0, 1, 2, 3, 5, -1, 1, 2, 12, -4, 5, 0, 3, 7)


def write(random, name):
    """A class, whose `step` may use a method, a generator and a closure that are random too."""
    grammar = state.STATE.thinned(random)
    inner, lines = Writer(random, grammar, random.randint(0, 2)), []
    if random.random() < 0.4:
        lines += defined("def act(z, n, trace):", [*inner.statement(1, False), inner.valid("return <int>")])
        grammar = grammar.extended({}, {"int": "z.act(<int>, trace)"}, "z.act(n, trace); z.act(<int>, trace)")
    if random.random() < 0.25:
        body = [inner.valid("for k in <items>:"), *inner.block(0), inner.valid("    yield k + <int>")]
        lines += defined("def stream(z, n, trace):", body + inner.statement(0, False))
        loop = ["for i in z.stream(n, trace):"] * 2
        grammar = grammar.extended({}, {"items": "z.stream(<int>, trace)"}, "pass", loop)
    body = ["trace = []"]
    if random.random() < 0.2:
        closure = [inner.valid("if <bool>:"), *inner.block(0), inner.valid("return <int>")]
        body += defined("def nested(n):", closure)
        grammar = grammar.extended({}, {"int": "nested(<int>)"}, "trace.append(nested(<int>))")
        body[1:] = [line.replace("trace +=", "trace[:0] =") for line in body[1:]]
    outer = Writer(random, grammar, random.randint(0, 2))
    for _ in range(random.randint(1, 3)):
        depth = random.choice([0, 0, 1, 1, 1, 2])
        body += outer.guarded(min(depth, 1)) if random.random() < 0.6 else outer.statement(depth, False)
    used = state.fields_in(lines + body)
    shown = [each for each in state.grammar.options(_SHOWN) if set(state.fields_in([each])) <= set(used)]
    shown = random.sample(shown, random.randint(0, len(shown)))
    lines += defined("def step(z, n):", [*body, f"return {', '.join(['trace', *shown])}"])
    annotations, setup = state.declared(random, lines)
    members = [*annotations, "def __init__(z):", *indented(setup or ["pass"]), *lines]
    return "\n".join([f"class {name}:", *indented(members), ""])


class _Stage(harness.Recorder):
    def begin(self) -> None:
        self.whole.clear()
        self.fractions.clear()

    def collect(self) -> None:
        heap.collect()


def _entry(name):
    def entry(self, number: int) -> None:
        self.record(getattr(self, name).step(number))

    return entry


def _stage(scenes):
    """An object with an instance of each scene, and an entry for each."""
    entries = {f"step_{scene.__name__}": _entry(scene.__name__) for scene in scenes}
    stage = type("Stage", (_Stage,), entries)()
    vars(stage).update({scene.__name__: scene() for scene in scenes})
    return stage, list(entries)


def _compiled(machine, entry, number):
    machine.call("begin")
    if number % 2:
        machine.call("collect")
    try:
        machine.call(entry, number)
    except Stopped as stopped:
        return stopped.failure
    return list(machine.call("get_whole")), list(machine.call("get_fractions"))


def check(scenes):
    """Assert that each class behaves alike in Python, compiled and tailored. Gives the steps compared."""
    stage, entries = _stage(scenes)
    ours = (__file__, harness.__file__)
    conventions = Conventions(is_authors=lambda file: file not in ours and Conventions().is_authors(file))
    general = Program(stage, stage, [*entries, "begin", "collect", "get_whole", "get_fractions"], conventions)
    machines = [Machine(program, stage, stage) for program in (general, general.tailored(stage, stage))]
    compared = 0
    for scene, entry in zip(scenes, entries, strict=True):
        instance = scene()
        for machine in machines:
            machine.load(stage)
        for place, number in enumerate(_NUMBERS):
            compiled, tailored = (_compiled(machine, entry, number) for machine in machines)
            # Past a limit, Python could take any time and memory.
            if isinstance(compiled, Limit):
                break
            expected = harness.interpreted(instance.step, number)
            for way, found in (("compiled", compiled), ("tailored", tailored)):
                where = f"{scene.__name__}, {way}, at step {place}"
                assert found == expected, f"{where}: {found!r:.300} is not {expected!r:.300}"
            compared += 1
    return compared


def try_some(random, folder, count=12):
    texts = [write(random, f"Scene{number}") for number in range(count)]
    while True:
        module = harness.load_text(folder, state.PRELUDE + "\n".join(texts))
        try:
            return check([each for name, each in vars(module).items() if name.startswith("Scene")])
        except Unsupported as refusal:
            # The grammar stays within the language, except that its constants can add up past 64 bits.
            if "does not fit 64 bits" not in refusal.reason:
                raise
            before = (state.PRELUDE + "\n".join(texts)).splitlines()[: refusal.site.line]
            del texts[sum(line.startswith("class Scene") for line in before) - 1]
