"""Entities: everything on the table, tangible or not."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from feltwork.model import copying, likeness, marks, searching, shadowing, trees
from feltwork.model.fields import Maker, declared_fields, maker, own_annotations
from feltwork.model.reflection import as_called, field_like, inlined
from feltwork.model.rules.hooks import install_hooks
from feltwork.model.table import current

__all__ = ["Entity", "declared_fields"]

if TYPE_CHECKING:
    yielding_property = property
else:
    yielding_property = shadowing.YieldingProperty

E = TypeVar("E", bound="Entity")
T = TypeVar("T")
_Test = Callable[[E], object] | None


class Entity:
    """A thing with a name, typed fields, tags, loose properties and components.

    Fields are class annotations, and are set by keyword. Lists, sets, dicts and zones start empty.

    >>> class Ship(Entity):
    ...     speed: int = 1
    ...     cargo: list[str]
    >>> Ship("Petrel", speed=3).cargo
    []
    """

    name: str = ""
    tags: tuple[str, ...] = ()
    """Change them with `add_tag` and `remove_tag`."""
    components: tuple[Entity, ...] = ()
    _holder: Entity | None = None
    _properties: tuple[marks.Property, ...] = ()
    _marks: int = 0
    """A hash of the tags and loose properties, in any order. 0 if there are none."""
    _serial: int = 0
    _contents: ClassVar[tuple[str, ...]] = ("_cards",)
    """The model's private fields that list the entities in this one, for searches, copies and trees."""
    _constant: ClassVar[tuple[str, ...]] = ()
    """Fields that searches pass over, and that copies share."""
    _declares_tags: ClassVar[bool] = False
    _is_generic: ClassVar[bool] = False
    """Whether its fields' types depend on a type argument that could be anything."""
    _in_force: bool = True
    """Whether the rules that it and its components carry apply."""
    _made: ClassVar[tuple[tuple[str, Maker], ...]] = ()
    _responds: ClassVar[bool] = False
    """Whether it may answer a rule."""
    _follows_holder: ClassVar[bool] = True
    """Whether, as a component, it is in force just when its holder is."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        made = {field: make for base in reversed(cls.__bases__) for field, make in getattr(base, "_made", ())}
        declared = own_annotations(cls)
        for field, default in vars(cls).items():
            if isinstance(default, Entity) and getattr(default, "_starts_empty", False) and not default:
                declared[field] = type(default)
            elif isinstance(default, Entity) and not field.isupper():
                raise TypeError(f"every {cls.__name__} would share one {field}: make it in setup() instead")
        cls._adopt_tags(declared)
        for field, annotation in declared.items():
            made.pop(field, None)
            if make := maker(cls, field, annotation):
                made[field] = make
                if field in vars(cls):
                    delattr(cls, field)
        cls._made = tuple(made.items())
        cls._is_generic = any(each.__bound__ is None for each in vars(cls).get("__parameters__", ()))
        if cls._declares_tags and "tags" in declared:
            shadowing.hide(cls, "tags")
        shadowing.make_way(cls, declared)
        install_hooks(cls)

    @classmethod
    def _adopt_tags(cls, declared: dict[str, Any]) -> None:
        """A class may give all its instances tags, or declare `tags` as a field of another type."""
        if "tags" in declared:
            cls._declares_tags = declared["tags"] != tuple[str, ...]
        if "tags" in vars(cls) and not hasattr(vars(cls)["tags"], "__get__"):
            if not cls._declares_tags:
                cls.tags = marks.as_tags(cls.tags)
            cls._marks = marks.marks_of(cls.tags, ())

    def __init__(self, name: str = "", *, tags: Any = None, components: Any = (), **fields: Any) -> None:
        table = current()
        table.entities += 1
        self._serial = table.entities
        self.name = name
        for field, make in self._made:
            setattr(self, field, make())
        for field, value in fields.items():
            setattr(self, field, value)
        if tags is not None:
            marks.give_tags(self, tags)
        for component in components:
            self.attach(component)

    # Tags and loose properties

    def has_tag(self, tag: Any) -> bool:
        return marks.has_tag(self, tag)

    def add_tag(self, tag: Any) -> None:
        """Add a tag, unless it is there already."""
        marks.add_tag(self, tag)

    def remove_tag(self, tag: Any) -> None:
        """Remove a tag, if it is there."""
        marks.remove_tag(self, tag)

    @yielding_property
    def properties(self) -> Mapping[str, Any]:
        """The loose properties as they are now, for display."""
        return MappingProxyType({held.name: held.value for held in self._properties})

    def has_property(self, name: str) -> bool:
        return marks.property_of(self, name) is not None

    @overload
    def get_property(self, name: str, default: None = None) -> Any: ...
    @overload
    def get_property(self, name: str, default: T) -> T: ...
    def get_property(self, name: str, default: Any = None) -> Any:
        """A loose property's value, or the default. Compiled code expects a value of the default's type."""
        held = marks.property_of(self, name)
        return default if held is None else field_like(held, "value", default)

    def set_property(self, name: str, value: Any) -> None:
        """Give it a loose property: any value, under a name that no class declares."""
        marks.set_property(self, name, value)

    def remove_property(self, name: str) -> None:
        """Remove a loose property, if it is there."""
        marks.remove_property(self, name)

    # Components

    @yielding_property
    def holder(self) -> Entity | None:
        """The entity that this one is a component of."""
        return self._holder

    @yielding_property
    def game(self) -> Any:
        """The game that is being played."""
        return current().game

    def attach(self, component: E) -> E:
        """Add a component, taking it from its former holder, and return it."""
        if not isinstance(component, Entity):
            raise TypeError(f"a component is an Entity, not {component!r}")
        outer: Entity | None = self
        while outer is not None:
            if outer is component:
                raise ValueError(f"{component} cannot be attached to {self}: it would hold itself")
            outer = outer._holder
        if component._holder is not None:
            component._holder.detach(component)
        component._holder = self
        self.components = (*self.components, component)
        current().stack._carry(component, self._in_force)
        return component

    def detach(self, component: Entity) -> None:
        """Remove a component."""
        kept = tuple(other for other in self.components if other is not component)
        if len(kept) == len(self.components):
            raise ValueError(f"{component} is not a component of {self}")
        self.components = kept
        component._holder = None
        current().stack._carry(component, False)

    @overload
    def component(self, kind: type[E]) -> E | None: ...
    @overload
    def component(self, kind: str) -> Entity | None: ...
    def component(self, kind: Any) -> Any:
        """The first component of this class, or with this name, if there is one."""
        for component in self.components:
            if isinstance(kind, str):
                if component.name == kind:
                    return component
            elif isinstance(component, kind):
                return component
        return None

    @overload
    def components_of(self, kind: type[E]) -> list[E]: ...
    @overload
    def components_of(self, kind: str) -> list[Entity]: ...
    def components_of(self, kind: Any) -> Any:
        """All the components of this class, or with this name."""
        if isinstance(kind, str):
            return [component for component in self.components if component.name == kind]
        return [component for component in self.components if isinstance(component, kind)]

    # The entity as a whole

    @overload
    def find(
        self, kind: type[E], /, *, name: str | None = None, tag: Any = None, where: _Test[E] = None
    ) -> E | None: ...
    @overload
    def find(
        self,
        kind: str | _Test[Any] = None,
        /,
        *,
        name: str | None = None,
        tag: Any = None,
        where: _Test[Any] = None,
    ) -> Entity | None: ...
    def find(self, kind: Any = None, /, *, name: Any = None, tag: Any = None, where: Any = None) -> Any:
        """The nearest entity within this one that passes every test: a class, a name, a tag, a predicate."""
        for entity in searching.search(self, kind, name, tag, where):
            return entity
        return None

    @overload
    def find_all(
        self, kind: type[E], /, *, name: str | None = None, tag: Any = None, where: _Test[E] = None
    ) -> list[E]: ...
    @overload
    def find_all(
        self,
        kind: str | _Test[Any] = None,
        /,
        *,
        name: str | None = None,
        tag: Any = None,
        where: _Test[Any] = None,
    ) -> list[Entity]: ...
    def find_all(self, kind: Any = None, /, *, name: Any = None, tag: Any = None, where: Any = None) -> Any:
        """All that `find` could find, nearest first."""
        return list(searching.search(self, kind, name, tag, where))

    def is_like(self, other: object) -> bool:
        """Whether the two have the same class, name, fields, tags, properties, components and contents."""
        return likeness.are_alike(self, other)

    @inlined
    def copy(self: E) -> E:
        """A like entity with parts of its own. What this one only refers to, such as a player, is shared."""
        return copying.copy_of(as_called(self))

    def _start_afresh(self) -> None:
        """Called on a new copy, to drop what belongs to the original alone."""

    def tree(self, depth: int | None = None) -> str:
        """This entity and all that it holds, a line each, down to a depth. It hides nothing."""
        return trees.tree_of(self, depth)

    def __str__(self) -> str:
        return self.name or type(self).__name__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"
