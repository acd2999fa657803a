"""Attributes and methods. On an object, each is looked up for every class that it can be of."""

from __future__ import annotations

import enum
import inspect
import types
from typing import Any

from feltwork.errors import suggestion
from feltwork.native import hints
from feltwork.native.front import builtin_members, calls, convert, fields, loops, mixtures, ports
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import lift
from feltwork.native.front.dispatching import ABSENT, class_member, dispatch, for_each_class
from feltwork.native.front.statics import ClassOf, Consumer, Generator, Known, Method, Super
from feltwork.native.generics import ascend, stored_parameters
from feltwork.native.ir import FALSE, NOTHING, TRUE, Constant, Value
from feltwork.native.library import records
from feltwork.native.problems import Limit, Unsupported
from feltwork.native.types import NONE, STR, Enum, Object, Port, Type
from feltwork.native.world import Field


def _member(builder: Builder, cls: type, name: str) -> tuple[type, Any]:
    field = builder.world.field_of(cls, name)
    return (field.owner, field) if field else class_member(cls, name)


def _members(builder: Builder, receiver: Value, name: str) -> list[Any]:
    return [_member(builder, cls, name)[1] for cls in convert.classes_of(builder, receiver)]


def defines(builder: Builder, receiver: Value, name: str) -> bool:
    """Whether some class that a value can be of has this special method, other than a built-in one."""
    if not isinstance(receiver.type, Object):
        return builtin_members.own_method(receiver.type, name) is not None
    default = getattr(object, name, ABSENT)
    return any(
        class_member(cls, name)[1] not in (ABSENT, default) for cls in convert.classes_of(builder, receiver)
    )


def missing(builder: Builder, receiver: Value, name: str) -> Unsupported:
    known: set[str] = set()
    if isinstance(receiver.type, Object):
        for cls in convert.classes_of(builder, receiver):
            known.update(dir(cls), *map(hints.written_on, cls.__mro__))
    hint = suggestion(name, [each for each in known if not each.startswith("_")])
    return Unsupported(f"{receiver.type} has no `{name}` that compiled code can use", hint.strip())


def _is_method(member: Any) -> bool:
    return isinstance(member, types.FunctionType | classmethod | staticmethod | types.WrapperDescriptorType)


def _having(builder: Builder, receiver: Value, name: str) -> Value:
    """The receiver, once it is not None, nor of a kind that lacks an attribute."""

    def may_have(kind: Type) -> bool:
        if isinstance(kind, Object):
            return any(_member(builder, cls, name)[1] is not ABSENT for cls in builder.world.under(kind.cls))
        samples = kind.cls if isinstance(kind, Enum) else [builtin_members.python_class(kind)]
        return any(hasattr(sample, name) for sample in samples)

    return mixtures.keep(builder, convert.unwrap(builder, receiver, AttributeError), may_have, Limit.UNSURE)


def get_to_call(builder: Builder, receiver: Value, name: str) -> Value:
    """`receiver.name`, about to be called. Where it is a method in some classes, those are the ones meant."""
    inner = _having(builder, receiver, name)
    if mixtures.is_mixed(inner):
        return Method(inner, name)
    if isinstance(inner.type, Object):
        classes = convert.classes_of(builder, inner)
        with_method = [cls for cls in classes if _is_method(class_member(cls, name)[1])]
        # A field that hides its own class's method may well be what is called.
        if with_method and not any(builder.world.field_of(cls, name) for cls in with_method):
            return Method(inner, name)
    return get(builder, inner, name)


def get(builder: Builder, receiver: Value, name: str, default: Value | None = None) -> Value:
    """`receiver.name`, or `getattr` with a default."""
    if default is not None and mixtures.is_mixed(receiver):
        return mixtures.split(builder, [receiver], lambda one: get(builder, one, name, default))
    if default is not None and not isinstance(receiver.type, Object):
        return builder.choose(
            has(builder, receiver, name), lambda: get(builder, receiver, name), lambda: default
        )
    match receiver:
        case Known(value):
            if not hasattr(value, name):
                raise Unsupported(
                    f"{getattr(value, '__name__', value)} has no `{name}`",
                    suggestion(name, dir(value)).strip(),
                )
            return lift(builder, getattr(value, name))
        case Method(_, method) if name == "__name__":
            return Constant(method, STR)
        case ClassOf(instance):
            return for_each_class(builder, instance, lambda _, cls: get(builder, Known(cls), name))
        case Super(instance, after):
            if all(
                _is_method(class_member(cls, name, after)[1]) for cls in convert.classes_of(builder, instance)
            ):
                return Method(instance, name, after)
            return dispatch(
                builder,
                instance,
                lambda cls: class_member(cls, name, after),
                lambda value, member: _get(builder, value, member, name, None),
            )
    receiver = _having(builder, receiver, name)
    if mixtures.is_mixed(receiver):
        return mixtures.split(builder, [receiver], lambda one: get(builder, one, name))
    if isinstance(receiver.type, Port):
        return Method(receiver, name)
    if not isinstance(receiver.type, Object):
        return builtin_members.get(builder, receiver, name)
    if name == "__class__":
        return calls.library(builder, type, receiver)
    possible = _members(builder, receiver, name)
    found = [member for member in possible if member is not ABSENT]
    if possible and not found and default is None:
        raise missing(builder, receiver, name)
    if found and all(map(_is_method, found)) and (default is None or len(found) == len(possible)):
        return Method(receiver, name)
    return dispatch(
        builder,
        receiver,
        lambda cls: _member(builder, cls, name),
        lambda value, member: _get(builder, value, member, name, default),
    )


def _get(builder: Builder, receiver: Value, member: Any, name: str, default: Value | None) -> Value:
    if member is ABSENT:
        return default or builder.fail(AttributeError)
    if isinstance(member, Field):
        if default is None:
            return fields.get(builder, receiver, member)
        return builder.choose(
            fields.has(builder, receiver, member),
            lambda: fields.get(builder, receiver, member),
            lambda: default,
        )
    if isinstance(member, property):
        return calls.library(builder, member.fget, _shared_receiver(builder, receiver, name, member))
    if _is_method(member):
        # It is a value in others, and such a receiver's type is often wider than what it ever holds.
        builder.fail(Limit.UNSURE)
    if hasattr(type(member), "__get__") and not isinstance(member, enum.Enum):
        raise Unsupported(
            f"`{name}` is a {type(member).__name__}", "use a field, a method or a plain property"
        )
    return lift(builder, member)


def has(builder: Builder, receiver: Value, name: str) -> Value:
    if isinstance(receiver, Known):
        return TRUE if hasattr(receiver.value, name) else FALSE
    if isinstance(receiver, Method):
        return TRUE if name == "__name__" else FALSE
    if mixtures.is_mixed(receiver):
        return mixtures.split(builder, [receiver], lambda one: has(builder, one, name))
    if receiver.type is NONE:
        return TRUE if hasattr(None, name) else FALSE

    def of_present(value: Value) -> Value:
        if not isinstance(value.type, Object):
            return TRUE if hasattr(builtin_members.python_class(value.type), name) else FALSE
        return dispatch(builder, value, lambda cls: _member(builder, cls, name), of_member)

    def of_member(value: Value, member: Any) -> Value:
        if isinstance(member, Field):
            return fields.has(builder, value, member)
        return FALSE if member is ABSENT else TRUE

    return builder.choose(
        convert.is_none(builder, receiver),
        lambda: has(builder, NOTHING, name),
        lambda: of_present(convert.not_none(builder, receiver)),
    )


def put(
    builder: Builder, receiver: Value, name: str, value: Value, thawed: bool = False, was_read: bool = False
) -> None:
    """`receiver.name = value`. Only if `thawed` may the receiver be a frozen dataclass.

    If the attribute `was_read`, the receiver is of none of the classes that lack it.
    """
    receiver = convert.not_none(builder, receiver, AttributeError)
    if not isinstance(receiver.type, Object):
        what = "a class or a module" if isinstance(receiver, Known) else str(receiver.type)
        raise Unsupported(
            f"an attribute of {what} cannot be changed", "keep what changes in the game's fields"
        )

    is_a_field = any(isinstance(member, Field) for member in _members(builder, receiver, name))

    def look_up(cls: type) -> tuple[type, Any]:
        owner, hook = class_member(cls, "__setattr__")
        if not thawed and owner is not object:
            if records.is_generated(hook):
                raise Unsupported(f"{cls.__name__} is frozen", "make a new one instead")
            return owner, hook
        owner, member = _member(builder, cls, name)
        has_only_slots = not cls.__dictoffset__
        is_slot = inspect.ismemberdescriptor(member)
        if (was_read and member is ABSENT) or (is_a_field and _is_method(member)):
            return owner, None
        if not isinstance(member, Field | property) and (is_slot or not has_only_slots):
            fields.discover(builder, cls, name)
        return owner, member

    def store(instance: Value, member: Any) -> Value:
        if isinstance(member, Field):
            fields.put(builder, instance, member, value)
        elif member is None:
            builder.fail(Limit.UNSURE)
        elif inspect.isfunction(member) and member.__name__ == "__setattr__":
            calls.library(builder, member, instance, Constant(name, STR), value)
        elif not isinstance(member, property) or member.fset is None:
            builder.fail(AttributeError)
        else:
            calls.library(builder, member.fset, instance, value)
        return NOTHING

    dispatch(builder, receiver, look_up, store)


def _shared_receiver(builder: Builder, receiver: Value, name: str, member: Any) -> Value:
    """The receiver as the class that defines the method, so that its subclasses share one compiled copy."""
    assert isinstance(receiver.type, Object)
    if receiver in builder.exact or stored_parameters(receiver.type.cls):
        return receiver
    owner = next((base for base in receiver.type.cls.__mro__ if vars(base).get(name) is member), None)
    return receiver if owner is None else convert.widen(builder, receiver, ascend(receiver.type, owner))


def call_method(
    builder: Builder, method: Method, arguments: list[Value], keywords: dict[str, Value]
) -> Value:
    receiver, name = method.receiver, method.name
    if mixtures.is_mixed(receiver):
        return mixtures.split(
            builder, [receiver], lambda one: call_method(builder, Method(one, name), arguments, keywords)
        )
    if isinstance(receiver.type, Port):
        return ports.call(builder, receiver, receiver.type.cls, name, arguments)
    if not isinstance(receiver.type, Object):
        return calls.call(builder, builtin_members.get(builder, receiver, name), arguments, keywords)
    if not method.after and all(member is ABSENT for member in _members(builder, receiver, name) or [None]):
        raise missing(builder, receiver, name)

    def invoke(instance: Value, member: Any) -> Value:
        if member is ABSENT:
            builder.fail(TypeError if name.startswith("__") else AttributeError)
        if suited and id(member) not in suited:
            builder.fail(Limit.UNSURE)
        if member is object.__init__:
            return NOTHING
        if isinstance(member, staticmethod):
            return calls.call_python(builder, member.__func__, arguments, keywords)
        if isinstance(member, classmethod):
            return for_each_class(
                builder,
                instance,
                lambda _, cls: calls.call_python(
                    builder, member.__func__, [Known(cls), *arguments], keywords
                ),
            )
        if not inspect.isfunction(member) and member is not object.__setattr__:
            raise Unsupported(f"`{name}` is not a method that compiles")
        return calls.call_python(
            builder, member, [_shared_receiver(builder, instance, name, member), *arguments], keywords
        )

    def look_up(cls: type) -> tuple[type, Any]:
        return class_member(cls, name, method.after) if method.after else _member(builder, cls, name)

    def run(consumer: Consumer) -> None:
        def iterate(instance: Value, member: Any) -> Value:
            loops.iterate(builder, invoke(instance, member), consumer)
            return NOTHING

        dispatch(builder, receiver, look_up, iterate)

    # Calling a generator runs none of it, so which one it is can wait until it is looped over.
    found = {id(member): member for _, member in map(look_up, convert.classes_of(builder, receiver))}
    suited = {key for key, member in found.items() if len(found) > 1 and _takes(member, arguments, keywords)}
    if len(found) > 1 and all(map(inspect.isgeneratorfunction, found.values())):
        return Generator(run, builder.loops)
    return dispatch(builder, receiver, look_up, invoke)


def _takes(member: Any, arguments: list[Value], keywords: dict[str, Value]) -> bool:
    """Whether a call can mean this member, rather than an unrelated one that has the same name."""
    if not inspect.isfunction(member):
        return _is_method(member)
    try:
        inspect.signature(member).bind(None, *arguments, **keywords)
    except TypeError:
        return False
    return True


def call_special(builder: Builder, receiver: Value, name: str, *arguments: Value) -> Value:
    return call_method(builder, Method(receiver, name), list(arguments), {})


def constant_name(value: Value) -> str:
    if not isinstance(value, Constant) or not isinstance(value.value, str):
        raise Unsupported(
            "an attribute's name must be known while compiling", "use a dict, or `match` on the name"
        )
    return value.value
