"""Running scenes: many random steps of each, in Python, compiled and tailored, on one program."""

import copy

from feltwork.native import context as at
from feltwork.native.front.checker import Conventions
from feltwork.native.library import heap
from feltwork.native.library.primitives import context, peek, poke
from feltwork.native.machine import Machine
from feltwork.native.problems import Limit, Stopped
from feltwork.native.program import Program

from .. import harness

_HEAP = 1 << 18
"""In bytes. What outgrows it would also make Python slow."""
_LONGEST_RECORD = 600
_EDGES = [sign * (2**power + near) for sign in (1, -1) for power in (31, 32, 53, 62) for near in (-1, 0, 1)]
_EDGES += [2**63 - 1, 1 - 2**63, -(2**63), 3037000500, 63, 64]
_ENTRIES = ("get_whole", "get_fractions", "collect", "save", "restore", "release")


class _Stage(harness.Recorder):
    def collect(self) -> None:
        """It spoils what is freed, so that a stale pointer does not find its object still there."""
        end = peek(context() + at.TOP)
        heap.collect()
        for word in range(peek(context() + at.TOP), end, at.WORD):
            poke(word, -77)

    def save(self) -> int:
        return heap.save()

    def restore(self, handle: int) -> None:
        heap.restore(handle)

    def release(self, handle: int) -> None:
        heap.release(handle)


def _entry(name):
    def entry(self, action: int, number: int, big: int) -> None:
        self.whole.clear()
        self.fractions.clear()
        heap.tidy()
        getattr(self, name).step(self, action, number, big)

    return entry


def _machines(scenes):
    """Each has an instance of every scene, and an entry for it."""
    entries = {f"step_{scene.__name__}": _entry(scene.__name__) for scene in scenes}
    stage = type("Stage", (_Stage,), entries)()
    vars(stage).update({scene.__name__: scene() for scene in scenes})
    ours, usual = (__file__, harness.__file__), Conventions().is_authors
    conventions = Conventions(lambda file: file not in ours and usual(file))
    general = Program(stage, stage, [*entries, *_ENTRIES], conventions)
    programs = {"compiled": general, "tailored": general.tailored(stage, stage)}
    return {way: Machine(program, stage, stage, size=_HEAP) for way, program in programs.items()}


def _compiled(machine, scene, arguments):
    """What stopped the step, if anything, and what it had recorded by then."""
    failure = None
    try:
        machine.call(f"step_{scene.__name__}", *arguments)
    except Stopped as stopped:
        failure = stopped.failure
    return failure, list(machine.call("get_whole")), list(machine.call("get_fractions"))


def _interpreted(instance, arguments):
    recorder, failure = harness.Recorder(), None
    try:
        instance.step(recorder, *arguments)
    except Exception as error:
        failure = type(error)
    return failure, recorder.whole, recorder.fractions


def _arguments(random, actions):
    plain = random.randint(-999, 999)
    bigs = [plain, random.randint(-3, 3), plain // 25 * 25, random.choice(_EDGES)]
    number = random.choice([0, 1, 2, 5, random.randint(-4, 12), random.randint(-4, 12)])
    return random.choice(actions), number, random.choices(bigs, [6, 1, 1, 1])[0]


def _perform(random, machines, scene, steps):
    """Gives the steps compared. Now and then, and past any limit, it goes back to a snapshot."""
    saved = [(scene(), [machine.call("save") for machine in machines.values()])]
    instance, compared, actions = scene(), 0, list(range(scene.actions))

    def call(entry, handles):
        for machine, handle in zip(machines.values(), handles, strict=True):
            machine.call(entry, handle)

    for step in range(steps):
        arguments, chance = _arguments(random, actions), random.random()
        found = {way: _compiled(machine, scene, arguments) for way, machine in machines.items()}
        # Past a limit, Python could take any time and memory. Pinned garbage may fill a heap sooner.
        is_lost = isinstance(found["compiled"][0], Limit) or found["tailored"][0] is Limit.MEMORY
        if not is_lost:
            expected = _interpreted(instance, arguments)
            for way, each in found.items():
                where = f"{scene.__name__}.step{arguments}, {way}, at step {step}"
                assert each == expected, f"{where}: {each!r:.400} is not {expected!r:.400}"
            compared += 1
        elif found["compiled"][0] in (Limit.MEMORY, Limit.FUEL):
            # Such an action takes long to get there.
            actions.remove(arguments[0])
            if not actions:
                break
        if is_lost or chance < 0.03 or len(found["compiled"][1]) > _LONGEST_RECORD:
            kept, handles = random.choice(saved)
            instance = copy.deepcopy(kept)
            call("restore", handles)
        elif chance < 0.05 and len(saved) < 2:
            saved.append((copy.deepcopy(instance), [machine.call("save") for machine in machines.values()]))
        elif chance < 0.3:
            for machine in machines.values():
                machine.call("collect")
    call("restore", saved[0][1])
    call("release", saved[0][1])
    return compared


def check(random, scenes, steps_an_action):
    """Assert that each scene behaves alike on all three. Gives the steps compared."""
    machines = _machines(scenes)
    return sum(_perform(random, machines, scene, steps_an_action * scene.actions) for scene in scenes)
