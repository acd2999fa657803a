"""Attributes and methods. On an object, each is looked up for every class that it can be of."""

from __future__ import annotations

import enum
import inspect
import types
from collections.abc import Callable, Hashable
from typing import Any

from feltwork.errors import suggestion
from feltwork.native import hints
from feltwork.native.front import builtin_members, calls, checker, convert, fields
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.constants import lift
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import ClassOf, Known, Method, Super
from feltwork.native.generics import ascend, stored_parameters
from feltwork.native.ir import FALSE, NOTHING, TRUE, Constant, Op, Value
from feltwork.native.problems import Unsupported
from feltwork.native.types import NONE, Object, Port
from feltwork.native.world import Field

ABSENT = object()


def class_member(cls: type, name: str, after: type | None = None) -> tuple[type, Any]:
    """The class that supplies an attribute, and the attribute."""
    order = cls.__mro__[cls.__mro__.index(after) + 1 :] if after else cls.__mro__
    return next(((base, vars(base)[name]) for base in order if name in vars(base)), (cls, ABSENT))


def _member(builder: Builder, cls: type, name: str, after: type | None = None) -> tuple[type, Any]:
    field = None if after else builder.world.field_of(cls, name)
    return (field.owner, field) if field else class_member(cls, name, after)


def _likeness(member: Any) -> Hashable:
    plain = isinstance(member, int | str) or (
        type(member) is tuple and all(type(item) is str for item in member)
    )
    return repr(member) if plain else id(member)


def dispatch(
    builder: Builder,
    receiver: Value,
    look_up: Callable[[type], tuple[type, Any]],
    action: Callable[[Value, Any], Value],
) -> Value:
    """Compile `action` once for each different member that the receiver's possible classes have."""
    groups: dict[Hashable, tuple[list[type], type, Any]] = {}
    for cls in convert.classes_of(builder, receiver):
        owner, member = look_up(cls)
        classes, common, _ = groups.get(_likeness(member), ([], owner, member))
        common = next(base for base in common.__mro__ if base in cls.__mro__)
        groups[_likeness(member)] = [*classes, cls], common, member
    if not groups:
        builder.abandon()
    done = Label()
    for place, (classes, owner, member) in enumerate(groups.values(), start=1):
        yes, no = Label(), Label()
        builder.branch(
            TRUE if place == len(groups) else convert.has_class(builder, receiver, classes), yes, no
        )
        with reachable:
            builder.place(yes)
            narrowed = convert.as_class(builder, receiver, owner)
            if isinstance(narrowed.type, Object) and not issubclass(narrowed.type.cls, owner):
                narrowed = builder.emit(Op.REINTERPRET, Object(owner), receiver)
            builder.jump(done, action(narrowed, member))
        if place < len(groups):
            builder.place(no)
    return builder.place_with_value(done)


def for_each_class(builder: Builder, receiver: Value, action: Callable[[Value, type], Value]) -> Value:
    """Compile `action` for each possible class, with the receiver known to be exactly of it."""

    def exactly(value: Value, cls: type) -> Value:
        if value not in builder.exact:
            value = builder.emit(Op.REINTERPRET, value.type, value)
            builder.exact[value] = cls
        return action(value, cls)

    return dispatch(builder, receiver, lambda cls: (cls, cls), exactly)


def _members(builder: Builder, receiver: Value, name: str) -> list[Any]:
    return [_member(builder, cls, name)[1] for cls in convert.classes_of(builder, receiver)]


def defines(builder: Builder, receiver: Value, name: str) -> bool:
    """Whether some class that an object can be of has this special method, other than `object`'s own."""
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


def get(builder: Builder, receiver: Value, name: str, default: Value | None = None) -> Value:
    """`receiver.name`, or `getattr` with a default."""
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
        case ClassOf(instance):
            return for_each_class(builder, instance, lambda _, cls: get(builder, Known(cls), name))
        case Super(instance, after):
            if isinstance(
                member := class_member(convert.classes_of(builder, instance)[0], name, after)[1], property
            ):
                return calls.library(builder, member.fget, instance)
            return Method(instance, name, after)
    receiver = convert.not_none(builder, receiver, AttributeError)
    if isinstance(receiver.type, Port):
        return Method(receiver, name)
    if not isinstance(receiver.type, Object):
        return builtin_members.get(builder, receiver, name)
    found = [member for member in _members(builder, receiver, name) if member is not ABSENT]
    if not found and default is None and convert.classes_of(builder, receiver):
        raise missing(builder, receiver, name)
    if found and all(map(_is_method, found)):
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
    if hasattr(type(member), "__get__") and not isinstance(member, enum.Enum):
        raise Unsupported(
            f"`{name}` is a {type(member).__name__}", "use a field, a method or a plain property"
        )
    return lift(builder, member)


def has(builder: Builder, receiver: Value, name: str) -> Value:
    if isinstance(receiver, Known):
        return TRUE if hasattr(receiver.value, name) else FALSE
    if receiver.type is NONE:
        return TRUE if hasattr(None, name) else FALSE

    def of_present(value: Value) -> Value:
        if not isinstance(value.type, Object):
            return TRUE if hasattr(builtin_members.python_class(value.type), name) else FALSE
        return dispatch(builder, value, lambda cls: _member(builder, cls, name), of_member)

    def of_member(value: Value, member: Any) -> Value:
        return (
            fields.has(builder, value, member)
            if isinstance(member, Field)
            else FALSE
            if member is ABSENT
            else TRUE
        )

    return builder.choose(
        convert.is_none(builder, receiver),
        lambda: has(builder, NOTHING, name),
        lambda: of_present(convert.not_none(builder, receiver)),
    )


def put(builder: Builder, receiver: Value, name: str, value: Value, thawed: bool = False) -> None:
    """`receiver.name = value`. Only if `thawed` may the receiver be a frozen dataclass."""
    receiver = convert.not_none(builder, receiver, AttributeError)
    if not isinstance(receiver.type, Object):
        what = "a class or a module" if isinstance(receiver, Known) else str(receiver.type)
        raise Unsupported(
            f"an attribute of {what} cannot be changed", "keep what changes in the game's fields"
        )

    def look_up(cls: type) -> tuple[type, Any]:
        if not thawed and class_member(cls, "__setattr__")[0] is not object:
            raise Unsupported(f"{cls.__name__} is frozen, or has a __setattr__", "make a new one instead")
        owner, member = _member(builder, cls, name)
        return (
            (owner, member) if isinstance(member, Field | property) else fields.discover(builder, cls, name)
        )

    def store(instance: Value, member: Any) -> Value:
        if isinstance(member, Field):
            fields.put(builder, instance, member, value)
        elif member.fset is None:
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
    if isinstance(receiver.type, Port):
        return _call_port(builder, receiver, receiver.type.cls, name, arguments)
    if not isinstance(receiver.type, Object):
        return calls.call(builder, builtin_members.get(builder, receiver, name), arguments, keywords)
    if not method.after and all(member is ABSENT for member in _members(builder, receiver, name) or [None]):
        raise missing(builder, receiver, name)

    def invoke(instance: Value, member: Any) -> Value:
        if member is ABSENT:
            builder.fail(TypeError if name.startswith("__") else AttributeError)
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

    return dispatch(builder, receiver, lambda cls: class_member(cls, name, method.after), invoke)


def call_special(builder: Builder, receiver: Value, name: str, *arguments: Value) -> Value:
    return call_method(builder, Method(receiver, name), list(arguments), {})


def port_methods(protocol: type) -> list[str]:
    return [
        name
        for name, member in vars(protocol).items()
        if inspect.isfunction(member) and not name.startswith("_")
    ]


def _call_port(builder: Builder, port: Value, protocol: type, name: str, arguments: list[Value]) -> Value:
    *parameters, result = checker.signature_of(vars(protocol)[name])
    fitted = [
        convert.convert(builder, value, type_) for value, type_ in zip(arguments, parameters, strict=True)
    ]
    return builder.emit(Op.CALL_PORT, result, port, *fitted, detail=port_methods(protocol).index(name))


def constant_name(value: Value) -> str:
    if not isinstance(value, Constant) or not isinstance(value.value, str):
        raise Unsupported(
            "an attribute's name must be known while compiling", "use a dict, or `match` on the name"
        )
    return value.value
