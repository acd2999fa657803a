"""Reading and writing the fields of objects."""

from __future__ import annotations

from typing import NoReturn

from feltwork.native import hints
from feltwork.native.front import convert
from feltwork.native.front.builder import Builder
from feltwork.native.generics import Bindings, bindings_of
from feltwork.native.ir import TRUE, Op, Value
from feltwork.native.lattice import mix, widens
from feltwork.native.problems import Unsupported
from feltwork.native.types import BOOL, NEVER, STR, TEXT, List, Object, Origin, Type, present
from feltwork.native.world import Field, field_origin, first_to_mention


def _type(builder: Builder, receiver: Value, field: Field) -> Type:
    assert isinstance(receiver.type, Object)
    type_ = builder.world.type_of(field, receiver.type)
    field.types.add(type_)
    return type_


def _note_early_read(builder: Builder, receiver: Value, field: Field) -> None:
    if receiver in builder.unfinished and builder.environment.get((receiver, field.name)) is not TRUE:
        field.may_be_unset |= not hasattr(builder.exact[receiver], field.name)


def get(builder: Builder, receiver: Value, field: Field) -> Value:
    _note_early_read(builder, receiver, field)
    if field.first_read is False:
        field.first_read = builder.site
    type_ = _type(builder, receiver, field)
    if type_ is NEVER:
        builder.fail(AttributeError)
    return builder.emit(Op.GET_FIELD, type_, receiver, detail=field)


def has(builder: Builder, receiver: Value, field: Field) -> Value:
    _note_early_read(builder, receiver, field)
    _type(builder, receiver, field)
    return builder.emit(Op.HAS_FIELD, BOOL, receiver, detail=field)


def put(builder: Builder, receiver: Value, field: Field, value: Value) -> None:
    type_ = _type(builder, receiver, field)
    if present(value.type) is TEXT and present(type_) in (STR, NEVER):
        # Nothing is stored. That is sound if nothing reads the field, which is checked at the end.
        field.text_stored_at = field.text_stored_at or builder.site
        return
    if not widens(value.type, type_):
        _widen_guess(builder, receiver, field, type_, value.type)
    builder.do(Op.SET_FIELD, receiver, convert.convert(builder, value, type_), detail=field)
    if receiver in builder.unfinished:
        builder.environment[receiver, field.name] = TRUE


def _widen_guess(builder: Builder, receiver: Value, field: Field, type_: Type, stored: Type) -> None:
    """The field's type may rest on a guess: from its first values, or of its class's arguments."""
    assert isinstance(receiver.type, Object)
    if builder.world.declared_type(field, receiver.type) is None:
        common = mix(type_, stored)
        if common is not None and common != type_:
            if isinstance(type_, List) and isinstance(common, List) and not common.narrower:
                # Another field may hold the same list.
                convert.revise(builder, type_, common)
            builder.world.guesses.revise(field_origin(field), common)
            raise convert.Revise(field_origin(field))
    elif receiver.type.origin is not None:
        needed: Bindings = bindings_of(receiver.type)
        hints.match(field.annotation, stored, needed)
        arguments = tuple(needed[variable] for variable in bindings_of(receiver.type))
        convert.revise(builder, receiver.type, Object(receiver.type.cls, arguments))


def discover(builder: Builder, cls: type, name: str) -> NoReturn:
    """Code assigns to a name that nothing else shows to be a field. From now on, it is one."""
    owner = first_to_mention(cls, name)
    if (owner, name) in builder.world.stored:
        raise Unsupported(f"{cls.__name__}.{name} is both a method and a field", "rename one of them")
    builder.world.stored.add((owner, name))
    raise convert.Revise(Origin(None, (owner, name)))


def expected(builder: Builder, receiver: Value, name: str) -> Type | None:
    """The type of a field that is about to be assigned, as a hint for the value."""
    type_ = present(receiver.type)
    if isinstance(type_, Object):
        for cls in builder.world.under(type_.cls):
            field = builder.world.field_of(cls, name)
            if field is not None and issubclass(type_.cls, field.owner):
                return builder.world.declared_type(field, type_)
    return None
