"""What the annotations of an entity's class say about its fields."""

from __future__ import annotations

import enum
import functools
import inspect
import sys
import types
import typing
from collections.abc import Callable
from typing import Any, ClassVar, Final, Literal

from feltwork.errors import FeltworkError

Maker = Callable[[], object]


class _Unknown:
    """Stands for a name that is defined further down its file."""

    def __class_getitem__(cls, _: object) -> type:
        return cls


class _Names(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        return getattr(sys.modules["builtins"], name, _Unknown)


@functools.lru_cache(maxsize=4096)
def _compiled(annotation: str) -> types.CodeType:
    return compile(annotation.strip(), "<annotation>", "eval")


def own_annotations(cls: type) -> dict[str, Any]:
    """The instance fields that `cls` itself declares, as far as they can be understood yet."""
    names = _Names({**getattr(sys.modules.get(cls.__module__), "__dict__", {}), **vars(cls)})
    if sys.version_info >= (3, 14):
        import annotationlib

        written = annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)
    else:
        written = inspect.get_annotations(cls)
    found = {}
    for field, annotation in written.items():
        try:
            meaning = eval(_compiled(annotation), {}, names) if isinstance(annotation, str) else annotation
        except (TypeError, AttributeError, SyntaxError):
            meaning = _Unknown
        if (typing.get_origin(meaning) or meaning) not in (ClassVar, Final):
            found[field] = meaning
    return found


def declared_fields(cls: type) -> dict[str, Any]:
    """The public fields of `cls` and its bases, with their types."""
    declared: dict[str, Any] = {}
    for base in reversed(cls.__mro__):
        for field, meaning in own_annotations(base).items():
            if not field.startswith("_"):
                declared[field] = meaning
    for field, meaning in declared.items():
        if meaning is _Unknown:
            raise FeltworkError(f"The type of {cls.__name__}.{field} is not defined at the top of its file.")
    return declared


@functools.lru_cache(maxsize=1024)
def _inherited_fields(cls: type) -> tuple[tuple[str, str], ...]:
    return tuple(
        (field, base.__module__) for base in reversed(cls.__mro__) for field in own_annotations(base)
    )


def instance_fields(cls: type) -> list[str]:
    """The names of the fields of `cls` and its bases, in the order written."""
    return list(dict.fromkeys(field for field, _ in _inherited_fields(cls)))


def model_fields(cls: type) -> frozenset[str]:
    """The fields that `cls` has from the model's classes, as opposed to an author's.

    Loose properties and the fields of small pieces are plain state, like an author's, so they do not count.
    """
    return frozenset(
        field
        for field, module in _inherited_fields(cls)
        if module.startswith("feltwork.model.")
        and module != "feltwork.model.pieces"
        and field != "_properties"
    )


def maker(cls: type, field: str, annotation: Any) -> Maker | None:
    """What gives each new instance its own empty container, if the field is one."""
    default = vars(cls).get(field)
    if isinstance(default, list | dict | set):
        return type(default) if not default else _copier(default)
    if getattr(default, "_starts_empty", False):
        return type(default)
    kind = typing.get_origin(annotation) or annotation
    if field not in vars(cls) and (kind in (list, dict, set) or getattr(kind, "_starts_empty", False)):
        return typing.cast(Maker, kind)
    return None


def _copier(default: list[Any] | dict[Any, Any] | set[Any]) -> Maker:
    def copy() -> object:
        return default.copy()

    return copy


def is_printable(annotation: Any) -> bool:
    """Whether a field of this type holds a plain value, such as could be printed on a card.

    Mixed unions do not count, since hashing one in play would keep the game from compiling. Set-up
    tells such cards apart by their values.
    """
    kind, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if kind in (types.UnionType, typing.Union):
        present = [part for part in parts if part is not type(None)]
        return len(present) == 1 and is_printable(present[0])
    if kind in (tuple, list):
        return all(part is ... or is_printable(part) for part in parts)
    plain = isinstance(annotation, type) and issubclass(annotation, int | float | str | enum.Enum)
    return plain or kind is Literal
