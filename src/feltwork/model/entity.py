"""Entities: everything on the table, tangible or not."""

from __future__ import annotations

from typing import Any, ClassVar, TypeVar

from feltwork.model.fields import Maker, declared_fields, maker, own_annotations
from feltwork.model.table import current

__all__ = ["Entity", "declared_fields"]

E = TypeVar("E", bound="Entity")


class Entity:
    """A thing with a name, typed fields and components.

    Fields are class annotations, and are set by keyword. Lists, sets, dicts and zones start empty.

    >>> class Ship(Entity):
    ...     speed: int = 1
    ...     cargo: list[str]
    >>> Ship("Petrel", speed=3).cargo
    []
    """

    name: str = ""
    components: tuple[Entity, ...] = ()
    _serial: int = 0
    _made: ClassVar[tuple[tuple[str, Maker], ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        made = {field: make for base in reversed(cls.__bases__) for field, make in getattr(base, "_made", ())}
        declared = own_annotations(cls)
        for field, default in vars(cls).items():
            if isinstance(default, Entity) and getattr(default, "_starts_empty", False) and not default:
                declared[field] = type(default)
            elif isinstance(default, Entity) and not field.isupper():
                raise TypeError(f"every {cls.__name__} would share one {field}: make it in setup() instead")
        for field, annotation in declared.items():
            made.pop(field, None)
            if make := maker(cls, field, annotation):
                made[field] = make
                if field in vars(cls):
                    delattr(cls, field)
        cls._made = tuple(made.items())

    def __init__(self, name: str = "", **fields: Any) -> None:
        table = current()
        table.entities += 1
        self._serial = table.entities
        self.name = name
        for field, make in self._made:
            setattr(self, field, make())
        for field, value in fields.items():
            setattr(self, field, value)

    def attach(self, component: E) -> E:
        """Add a component, and return it."""
        self.components = (*self.components, component)
        return component

    def detach(self, component: Entity) -> None:
        """Remove a component."""
        kept = tuple(other for other in self.components if other is not component)
        if len(kept) == len(self.components):
            raise ValueError(f"{component} is not a component of {self}")
        self.components = kept

    def component(self, kind: type[E]) -> E | None:
        """The first component of this class, if there is one."""
        for component in self.components:
            if isinstance(component, kind):
                return component
        return None

    def __str__(self) -> str:
        return self.name or type(self).__name__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"
