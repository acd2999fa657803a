"""What a class shows in an observation, decided once for the class and so alike on both executors."""

from __future__ import annotations

import builtins
import enum
import functools
import inspect
import types
import typing
from typing import Any

from feltwork.model.board import Board
from feltwork.model.fields import instance_fields, model_fields, own_annotations
from feltwork.model.reflection import Purpose


class Shown(Purpose):
    """The fields that a view shows, less those in `defaults_of`. Unassigned ones count too."""

    @staticmethod
    def concerns(cls: Any, field: str) -> bool:
        hidden = (*model_fields(cls), *getattr(cls, "_options", ()), *defaults_of(cls))
        return not field.startswith("_") and field not in hidden

    @classmethod
    @functools.lru_cache(maxsize=4096)
    def select(cls, kind: Any, fields: frozenset[str]) -> tuple[str, ...]:
        ordered = dict.fromkeys([*instance_fields(kind), *sorted(fields - _class_variables(kind))])
        return tuple(field for field in ordered if cls.concerns(kind, field))


def _annotated(cls: type) -> set[str]:
    return {name for base in cls.__mro__ for name in inspect.get_annotations(base)}


def _class_variables(cls: type) -> set[str]:
    return _annotated(cls) - set(instance_fields(cls))


@functools.lru_cache(maxsize=4096)
def defaults_of(cls: Any) -> tuple[str, ...]:
    """Fields that are written as `lives = 3`, which are there before they are assigned."""
    names = {name for base in cls.__mro__ for name in vars(base)} - _annotated(cls)
    return tuple(
        name
        for name in sorted(names - set(getattr(cls, "_options", ())))
        if not name.startswith("_")
        and not name.isupper()
        and isinstance(inspect.getattr_static(cls, name), int | float | str | enum.Enum | None)
    )


@functools.lru_cache(maxsize=4096)
def appears_as_text(cls: Any) -> bool:
    """Whether its `appearance` is a caption for people, which compiled code could not even build."""
    return cls.appearance.__annotations__.get("return") in (str, "str")


@functools.lru_cache(maxsize=4096)
def has_method(cls: Any, name: str) -> bool:
    return inspect.isfunction(getattr(cls, name, None))


@functools.lru_cache(maxsize=4096)
def has_own_look(cls: Any) -> bool:
    return cls.look is not Board.look


@functools.lru_cache(maxsize=4096)
def has_steady_look(cls: Any) -> bool:
    """Whether, until the game ends, a board's `look` follows from the value alone and so can be tabulated."""
    declared = {name: kind for base in cls.__mro__[::-1] for name, kind in own_annotations(base).items()}
    constant = {
        name for name, kind in declared.items() if name[0] == "_" and typing.get_origin(kind) is tuple
    }
    harmless = {"look", "super", "game", "has_ended", *constant}
    for look in (vars(base)["look"] for base in cls.__mro__ if "look" in vars(base)):
        if not inspect.isfunction(look):
            return False
        for name in _names_in(look.__code__) - harmless:
            if name in declared or hasattr(cls, name) or name == "getattr":
                return False
            if name in look.__globals__:
                if callable(look.__globals__[name]):
                    return False
            elif not any(hasattr(kind, name) for kind in (builtins, str, int, dict)):
                return False
    return True


def _names_in(code: types.CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, types.CodeType))
    return set(code.co_names).union(*map(_names_in, inner))
