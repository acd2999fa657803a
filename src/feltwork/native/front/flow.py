"""What names stand for as control flows, and what happens to them where paths meet.

Merging is lazy. A name that differs between paths gets a slot only if it is read afterwards,
so a name may be reused for values of unrelated types, as it is in everyday Python.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from feltwork.native.front import convert
from feltwork.native.front.effort import GLANCE
from feltwork.native.front.statics import is_static
from feltwork.native.ir import FALSE, TRUE, Block, Constant, Instruction, Op, Slot, Temporary, Value
from feltwork.native.lattice import join_all, mix, widens
from feltwork.native.problems import Unsupported
from feltwork.native.types import BOOL, NEVER, Origin, Type

if TYPE_CHECKING:
    from feltwork.native.front.builder import Builder

Variable = tuple[Hashable, str]


@dataclass(eq=False)
class Narrowed:
    """A binding that a test has shown to be of a narrower type."""

    wide: Value | Merged
    type: Type


@dataclass(eq=False)
class Merged:
    """A binding that depends on the path by which `block` was reached."""

    name: str
    block: Block
    incoming: list[tuple[Block, Binding | None]]
    guess: Origin | None = None
    """Set at the top of a loop whose body is still being checked, so that some paths are unknown."""
    settled: Reading | None = None
    slots: tuple[Slot, Slot | None] | None = None


Binding = Value | Narrowed | Merged
Environment = dict[Variable, Binding]
Reading = tuple[Value | None, Value]
"""A binding's value, or None if it cannot have one; and whether it is set."""


@dataclass(eq=False)
class Label:
    """A place further on, and the paths that lead to it so far."""

    edges: list[tuple[Block, Environment]] = field(default_factory=list)


def meet(block: Block, edges: list[tuple[Block, Environment]]) -> Environment:
    """The environment at the start of a block that these edges jump to."""
    merged = dict(edges[0][1])
    differing = {
        variable: None
        for _, environment in edges[1:]
        for variable, binding in environment.items()
        if merged.get(variable) is not binding
    }
    differing.update({variable: None for variable in merged for _, each in edges[1:] if variable not in each})
    for variable in differing:
        incoming = [(source, environment.get(variable)) for source, environment in edges]
        merged[variable] = _same_but_narrowed([each for _, each in incoming]) or Merged(
            variable[1], block, incoming
        )
    return merged


def widest(binding: Binding) -> Value | Merged:
    return binding.wide if isinstance(binding, Narrowed) else binding


def _same_but_narrowed(bindings: list[Binding | None]) -> Binding | None:
    first = bindings[0]
    if first is None or any(each is None or widest(each) is not widest(first) for each in bindings):
        return None
    types = [each.type for each in bindings if isinstance(each, Narrowed)]
    common = join_all(types) if len(types) == len(bindings) else None
    return widest(first) if common is None else Narrowed(widest(first), common)


def read(builder: Builder, binding: Binding | None) -> Reading:
    if binding is None:
        return None, FALSE
    if isinstance(binding, Narrowed):
        value, is_set = read(builder, binding.wide)
        return value and convert.assume(builder, value, binding.type), is_set
    if isinstance(binding, Merged):
        return binding.settled or _settle(builder, binding)
    return binding, TRUE


def _sources(builder: Builder, bindings: Iterable[Binding | None]) -> tuple[list[Value | Narrowed], bool]:
    """All that can flow into these bindings, and whether nothing may."""
    sources: dict[int, Value | Narrowed] = {}
    waiting, visited, may_be_unset = list(bindings), set(), False
    while waiting:
        binding = waiting.pop()
        if isinstance(binding, Merged) and binding.settled is None and binding.guess is None:
            if binding not in visited:
                visited.add(binding)
                waiting += [each for _, each in binding.incoming]
        elif isinstance(binding, Narrowed):
            sources[id(binding)] = binding
        else:
            value, is_set = read(builder, binding)
            may_be_unset |= is_set is not TRUE
            sources.update({id(value): value} if value else {})
    builder.spend(len(visited) * GLANCE)
    return list(sources.values()), may_be_unset


def _common_type(name: str, types: list[Type]) -> Type:
    common: Type = NEVER
    for type_ in types:
        joined = mix(common, type_)
        if joined is None or is_static(joined):
            subject = f"`{name}`" if name else "this"
            if is_static(type_):
                raise Unsupported(
                    f"{subject} may be one of several functions, classes or generators", "branch with `if`"
                )
            advice = convert.advice_on_mixing([common, type_], "keep to one type, or to one type and None")
            raise Unsupported(f"{subject} may be {common} or {type_}", advice)
        common = joined
    return common


def _is_same(one: Value | Narrowed, other: Value | Narrowed) -> bool:
    if isinstance(one, Constant) and isinstance(other, Constant):
        return one.type == other.type and one.value is other.value
    return one is other


def _settle(builder: Builder, merged: Merged) -> Reading:
    sources, may_be_unset = _sources(builder, [binding for _, binding in merged.incoming])
    types = [source.type for source in sources]
    if merged.guess is not None:
        types.append(builder.world.guesses.get(merged.guess, NEVER))
    elif (
        sources
        and not may_be_unset
        and isinstance(sources[0], Value)
        and all(_is_same(each, sources[0]) for each in sources)
    ):
        merged.settled = sources[0], TRUE
        return merged.settled
    type_ = _common_type(merged.name, types)
    if type_ is NEVER:
        merged.settled = None, FALSE
        return merged.settled
    slot, flag = merged.slots = Slot(type_), Slot(BOOL) if may_be_unset else None
    merged.settled = _load(merged.block, slot), TRUE if flag is None else _load(merged.block, flag)
    for block, binding in merged.incoming:
        _store(builder, merged.slots, block, binding)
    return merged.settled


def _load(block: Block, slot: Slot) -> Temporary:
    result = Temporary(slot.type)
    block.instructions.insert(0, Instruction(Op.LOAD, (), slot, result))
    return result


def _store(builder: Builder, slots: tuple[Slot, Slot | None], block: Block, binding: Binding | None) -> None:
    slot, flag = slots
    resume, builder.block = builder.block, block
    value, is_set = read(builder, binding)
    if value is not None:
        builder.do(Op.STORE, convert.widen(builder, value, slot.type), detail=slot)
    if flag is not None:
        builder.do(Op.STORE, is_set, detail=flag)
    builder.block = resume


def close_loop(
    builder: Builder, heads: dict[Variable, Merged], back: tuple[Block, Environment] | None
) -> None:
    """Give the bindings at the top of a loop their path from its bottom, or revise their guessed types."""
    origin = None
    unchecked = dict(heads) if back else {}
    # Following one variable round the loop may settle another.
    while back and (variable := next((each for each, head in unchecked.items() if head.settled), None)):
        head, binding = unchecked.pop(variable), back[1].get(variable)
        sources, _ = _sources(builder, [binding])
        guessed = head.slots[0].type if head.slots else NEVER
        needed = _common_type(head.name, [guessed, *(source.type for source in sources)])
        if not widens(needed, guessed) and head.guess is not None:
            origin = head.guess
            builder.world.guesses.revise(origin, needed)
        elif head.slots and origin is None:
            _store(builder, head.slots, back[0], binding)
    if origin is not None:
        raise convert.Revise(origin)
    for variable, head in heads.items():
        head.guess = None
        head.incoming += [(back[0], back[1].get(variable))] if back else []
