"""The primitives of `library/reflection.py`. Each decides, while compiling, by the types at hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork.native.front import calls, construction, convert, fields, members
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import lift, python_value
from feltwork.native.front.dispatching import dispatch, for_each_class
from feltwork.native.generics import descend, parameters
from feltwork.native.ir import NOTHING, Aggregate, Constant, Op, Value, boolean, integer
from feltwork.native.lattice import join_all, widens
from feltwork.native.library import reflection
from feltwork.native.library.hashing import Table
from feltwork.native.objects import attributes
from feltwork.native.problems import Limit, Unsupported
from feltwork.native.types import NEVER, NONE, STR, List, Object, Tuple, Type, components, optional, present
from feltwork.native.world import Field


def _is_object(type_: Type) -> bool:
    return isinstance(type_, Object) and not issubclass(type_.cls, Table)


_HOLDS: dict[str, Callable[[Type], bool]] = {
    "objects": _is_object,
    "mutables": lambda type_: isinstance(type_, Object) or (isinstance(type_, List) and not type_.frozen),
    "anything": lambda type_: True,
}


def _exact_type(builder: Builder, value: Value) -> Object:
    assert isinstance(value.type, Object)
    (cls,) = convert.classes_of(builder, value)
    return descend(value.type, cls)


def _fields_in(builder: Builder, given: Value, value: Value, *others: Value) -> Value:
    purpose, world, receiver = python_value(given), builder.world, _exact_type(builder, value)
    cls, chosen = receiver.cls, []
    for name in purpose.select(cls, world.field_names(cls)):
        field = world.field_of(cls, name)
        if field is None:
            continue
        try:
            type_ = world.type_of(field, receiver)
        except Unsupported:
            # No compiled code can change such a field, unless it knows the class's type arguments.
            values = [attributes(each).get(name) for each in world.instances[cls]]
            if parameters(field.owner) or not purpose.overlooks(values):
                builder.fail(Limit.UNSURE)
            continue
        if type_ is not NEVER and any(map(_HOLDS[purpose.holding], components(type_))):
            chosen.append(name)
    return Aggregate(tuple(Constant(name, STR) for name in chosen))


def _known(builder: Builder, function: Value, *arguments: Value) -> Value:
    return lift(builder, python_value(function)(*map(python_value, arguments)))


def _by_declaration(
    builder: Builder, value: Value, name: Value, action: Callable[[Value, Field], Value]
) -> Value:
    def look_up(cls: type) -> tuple[type, Any]:
        field = builder.world.field_of(cls, members.constant_name(name))
        if field is None:
            raise Unsupported(f"{cls.__name__}.{python_value(name)} is not a field", "rename it")
        return field.owner, field

    return dispatch(builder, value, look_up, action)


def _with_field(builder: Builder, value: Value, name: Value, function: Value) -> Value:
    def apply(holder: Value, field: Field) -> Value:
        return calls.call(builder, function, [fields.get(builder, holder, field)], {})

    return _by_declaration(builder, value, name, apply)


def _change_field(builder: Builder, value: Value, name: Value, function: Value) -> Value:
    def change(holder: Value, field: Field) -> Value:
        changed = calls.call(builder, function, [fields.get(builder, holder, field)], {})
        fields.put(builder, holder, field, changed)
        return NOTHING

    return _by_declaration(builder, value, name, change)


def _field_like(builder: Builder, value: Value, name: Value, default: Value) -> Value:
    """A default of None stands for the one type that all classes hold or, failing that, for objects."""
    assert isinstance(value.type, Object)
    held: dict[Field, Type] = {}
    for cls in convert.classes_of(builder, value):
        field = builder.world.field_of(cls, members.constant_name(name))
        try:
            held |= {field: builder.world.type_of(field, Object(cls))} if field else {}
        except Unsupported:
            continue
    wanted = default.type
    if wanted is NONE:
        objects = join_all(filter(_is_object, held.values()))
        wanted = optional(join_all(held.values()) or objects or NEVER)

    def read(holder: Value, field: Field) -> Value:
        type_ = held.get(field, NEVER)
        may_narrow = _is_object(type_) and _is_object(present(wanted)) and widens(present(wanted), type_)
        # An empty container as the default takes the type of what is held.
        fills_in = NEVER in components(wanted) and join_all([type_, wanted]) is not None
        if type_ is NEVER or not (widens(type_, wanted) or may_narrow or fills_in):
            builder.fail(Limit.TYPE)
        found = fields.get(builder, holder, field)
        return convert.convert(builder, found, wanted) if may_narrow else found

    return _by_declaration(builder, value, name, read)


def _as_called(builder: Builder, receiver: Value) -> Value:
    assert builder.block is not None
    for instruction in builder.block.instructions[-1:]:
        if instruction.op is Op.WIDEN and instruction.result is receiver:
            return instruction.operands[0]
    return receiver


def _paired(builder: Builder, exact: Value, other: Value) -> Value:
    type_ = _exact_type(builder, exact)
    if any(variable.__bound__ is None for variable in parameters(type_.cls)):
        calls.library(builder, reflection.require_same_shape, exact, other)
    rival = builder.emit(Op.REINTERPRET, exact.type, convert.not_none(builder, other))
    builder.exact[rival] = type_.cls
    return rival


def _emptied(builder: Builder, container: Value) -> Value:
    type_ = container.type
    if isinstance(type_, Object):
        return for_each_class(
            builder, container, lambda _, cls: construction.construct(builder, cls, [], {}, type_)
        )
    return builder.emit(Op.NEW_LIST, type_, integer(4))


def _over_tuples(builder: Builder, function: Value, *tuples: Value) -> Value:
    type_ = tuples[0].type
    if not isinstance(type_, Tuple):
        over = reflection.over_one if len(tuples) == 1 else reflection.over_two
        return calls.library(builder, over, function, *tuples)
    rows = zip(*(convert.parts(builder, each) for each in tuples), strict=True)
    results = tuple(calls.call(builder, function, list(row), {}) for row in rows)
    return Aggregate(results, type_.cls if len(tuples) == 1 else None)


def handlers() -> dict[Any, Callable[..., Value]]:
    return {
        reflection.fields_in: _fields_in,
        reflection.is_record: lambda builder, value: boolean(isinstance(value.type, Object)),
        reflection.known: _known,
        reflection.with_field: _with_field,
        reflection.change_field: _change_field,
        reflection.field_like: _field_like,
        reflection.as_called: _as_called,
        reflection.paired: _paired,
        reflection.emptied: _emptied,
        reflection.over_tuples: _over_tuples,
    }
