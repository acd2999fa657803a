"""The closed world: every class that can have an instance, and every field that code touches.

Knowing all classes turns a method call into a direct call, or a short chain of class tests.
When checking finds a class that an earlier answer left out, the world is stale and is checked again.
"""

from __future__ import annotations

import enum
import functools
import inspect
import types
import typing
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from feltwork.native import hints, source
from feltwork.native.generics import ascend, bindings_of
from feltwork.native.guesses import Guesses
from feltwork.native.hints import CONTAINERS
from feltwork.native.inference import infer
from feltwork.native.objects import attributes
from feltwork.native.problems import Site, Unsupported
from feltwork.native.sharing import declared_types
from feltwork.native.types import UNKNOWN, Object, Origin, Port, Type, components
from feltwork.native.unions import descends

_ATOMS = (int, float, str, bytes, type(None), type, enum.Enum, types.FunctionType, types.ModuleType)
_ABSENT = object()


@dataclass(eq=False)
class Field:
    """A field of `owner` and of its subclasses."""

    owner: type
    name: str
    annotation: Any
    """None if the type comes from the values."""
    types: set[Type] = field(default_factory=set)
    """The types as which it is used: several, if its class is generic."""
    first_read: Site | typing.Literal[False] | None = False
    text_stored_at: Site | typing.Literal[False] | None = False
    may_be_unset: bool = False


class World:
    def __init__(self, ports: Collection[type]) -> None:
        self.ports = ports
        self.instances: dict[type, list[Any]] = {}
        """The live classes, with the instances that exist before the program runs."""
        self.constant_classes: set[type] = set()
        """Mutable classes with an instance that code must not change, being a module-level value."""
        self.guesses = Guesses(self._declared_for, self.reconsider)
        self.stored: set[tuple[type, str]] = set()
        """Fields that only an assignment in compiled code reveals."""
        self._local_classes: dict[str, type] = {}
        """Those that are defined inside a function, and so are in no module's namespace."""
        self._surveyed: dict[tuple[int, bool], Any] = {}
        self._declared: dict[int, list[Type]] | None = None
        self.begin_pass()

    def begin_pass(self) -> None:
        self.stale = False
        self.fields: dict[tuple[type, str], Field] = {}
        self.constructed: dict[Object, set[str] | None] = {}
        """For each type that code constructs, the fields that every construction is sure to set."""
        self.tabulated: dict[Callable[[str], Any], Type] = {}
        self._under: dict[type, list[type]] = {}
        self._members: dict[tuple[type, str], Field | None] = {}
        self._types: dict[tuple[Field, Object], Type] = {}

    def reconsider(self) -> None:
        """A field has changed. This pass is spoilt, but goes on, to find more that the next will need."""
        self.stale = True
        self._members.clear()
        self._types.clear()

    def survey(self, root: object, constant: bool = False) -> None:
        """Bring to life the class of everything within reach of a value."""
        waiting = [root]
        while waiting:
            value = waiting.pop()
            if isinstance(value, _ATOMS):
                continue
            if (id(value), constant) in self._surveyed:
                if isinstance(value, list | dict | set):
                    self.guesses.shared.add(id(value))
                continue
            self._surveyed[id(value), constant] = value
            cls = type(value)
            if isinstance(value, list | tuple | set | frozenset | dict):
                waiting += [part for part in value if type(part) is not int]
                waiting += value.values() if isinstance(value, dict) else ()
                if cls in CONTAINERS:
                    for part in _made_of(cls):
                        self.enliven(part)
            elif cls in self.instances or hints.is_plain_class(cls):
                self.enliven(cls).append(value)
                waiting += attributes(value).values()
            if constant and not isinstance(value, tuple | frozenset):
                self.guard([value])

    def guard(self, values: Iterable[object]) -> None:
        """Note mutable values that code must not change."""
        for cls in map(type, values):
            self.constant_classes.update([list, *_made_of(cls)] if cls in CONTAINERS else [cls])

    def enliven(self, cls: type) -> list[Any]:
        if cls not in self.instances:
            self.instances[cls] = []
            self._local_classes |= {base.__name__: base for base in cls.__mro__ if "<" in base.__qualname__}
            self.stale |= any(descends(cls, base) for base in self._under)
        return self.instances[cls]

    def under(self, base: type) -> list[type]:
        """The live classes that an instance of `base` can be of."""
        if base not in self._under:
            self._under[base] = sorted(
                (cls for cls in self.instances if descends(cls, base)), key=class_order
            )
        return self._under[base]

    def field_of(self, cls: type, name: str) -> Field | None:
        """The field of this name in instances of exactly `cls`. None if the name means something else."""
        if (cls, name) not in self._members:
            declared = self._declaration(cls, name)
            if declared:
                self.survey(getattr(cls, name, None), constant=True)
            self._members[cls, name] = declared and self.fields.setdefault(
                (declared[0], name), Field(declared[0], name, declared[1])
            )
        return self._members[cls, name]

    def _declaration(self, cls: type, name: str) -> tuple[type, Any] | None:
        # A descriptor that denies being there only hides what the class would inherit.
        member = inspect.getattr_static(cls, name, _ABSENT) if hasattr(cls, name) else _ABSENT
        if _is_computed(member):
            holding = {name in getattr(instance, "__dict__", ()) for instance in self.instances[cls]}
            if True not in holding:
                return None
            if False in holding:
                raise Unsupported(
                    f"{cls.__name__}.{name} is both a method and a field", "annotate the field in its class"
                )
            return cls, None
        for base in cls.__mro__:
            if name in hints.written_on(base):
                meaning = hints.evaluate(hints.written_on(base)[name], hints.names_in(base))
                kind = typing.get_origin(meaning) or meaning
                if kind is not typing.ClassVar and (kind is not typing.Final or member is _ABSENT):
                    return base, meaning
                break
        held = any(name in attributes(instance) for instance in self.instances[cls])
        if not held and not any((base, name) in self.stored for base in cls.__mro__):
            return None
        owner = first_to_mention(cls, name)
        return owner, source.annotation_in_methods(owner, name)

    def type_of(self, field: Field, receiver: Object) -> Type:
        """The type of a field in an instance of this type."""
        if (field, receiver) not in self._types:
            self._types[field, receiver] = self.declared_type(field, receiver) or self._inferred_type(field)
        return self._types[field, receiver]

    def declared_type(self, field: Field, receiver: Object) -> Type | None:
        if field.annotation is None:
            return None
        if field.annotation in self.ports:
            return Port(field.annotation)
        names = hints.names_in(field.owner)
        names.update(self._local_classes)
        written = hints.written_on(field.owner).get(field.name, field.annotation)
        type_ = hints.resolve(written, names, bindings_of(ascend(receiver, field.owner)))
        if type_ is not None and UNKNOWN in components(type_):
            raise Unsupported(
                f"the type of {receiver}.{field.name} is unknown here", "keep it in a typed field"
            )
        return type_

    def _declared_for(self, container: object) -> Iterable[Type]:
        if self._declared is None:
            instances = [each for alike in self.instances.values() for each in alike]
            self._declared = declared_types(instances, functools.cache(self._annotated))
        return self._declared.get(id(container), ())

    def _annotated(self, holder: Object, name: str) -> Type | None:
        declared = self._declaration(holder.cls, name)
        return declared and self.declared_type(Field(declared[0], name, declared[1]), holder)

    def _inferred_type(self, field: Field) -> Type:
        classes = self.under(field.owner)
        holders = [cls for cls in classes if not _is_computed(getattr(cls, field.name, None))]
        holders += [instance for cls in classes for instance in self.instances[cls]]
        values = [getattr(holder, field.name, _ABSENT) for holder in holders]
        values = [value for value in values if value is not _ABSENT and not inspect.ismemberdescriptor(value)]
        try:
            return infer(values, field_origin(field), self.guesses, mixing=True)
        except Unsupported as problem:
            problem.reason = f"in {field.owner.__name__}.{field.name}, {problem.reason}"
            raise

    def field_names(self, cls: type) -> frozenset[str]:
        """Every name that may be a field of exactly `cls`, whether or not code touches it."""
        names = {name for base in cls.__mro__ for name in hints.written_on(base)}
        names.update(name for owner, name in self.stored if owner in cls.__mro__)
        return frozenset(names.union(*map(attributes, self.instances[cls])))

    def fields_of(self, cls: type) -> list[Field]:
        """The fields of exactly `cls` that the program touches, by name."""
        found = [field for (member_of, _), field in self._members.items() if member_of is cls and field]
        return sorted((field for field in found if field.types), key=lambda field: field.name)


def _made_of(container: type) -> list[type]:
    """The library's classes that stand in for a container. A `Counter` or a `defaultdict` holds a dict."""
    return [CONTAINERS[container], *([CONTAINERS[dict]] if issubclass(container, dict) else [])]


def _is_computed(member: object) -> bool:
    """Whether a class's attribute is a method, a property or the like."""
    return hasattr(type(member), "__get__") and not isinstance(member, types.MemberDescriptorType | enum.Enum)


def field_origin(field: Field) -> Origin:
    return Origin(None, (field.owner, field.name))


def class_order(cls: type) -> tuple[str, str]:
    return cls.__qualname__, cls.__module__


def first_to_mention(cls: type, name: str) -> type:
    """The most basic class that seems to know of a field. Its subclasses then share one layout for it."""
    for base in reversed(cls.__mro__):
        codes = [member.__code__ for member in vars(base).values() if isinstance(member, types.FunctionType)]
        if base.__module__ == cls.__module__ and (
            name in vars(base) or any(name in code.co_names for code in codes)
        ):
            return base
    return cls
