"""Games that wrap another: one of their options names the game that they are mixed with."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from typing import Any

from feltwork.engine.faults import guarded
from feltwork.engine.loading import LoadingError, builtin_names, find_named, find_rules, name_of
from feltwork.errors import suggestion
from feltwork.model.game import Game
from feltwork.model.options import OptionError


def chosen_rules(
    rules: type[Game], options: Mapping[str, Any], stored: object = None, advice: str = ""
) -> type[Game]:
    """The class that plays with these options. Those `stored` in a file count last, and may name no file.

    The advice says how to name such a file, if that is not by setting the option.
    """
    option = rules.wraps
    if not option:
        return rules
    default = rules._options[option].default
    name = options.get(option, stored.get(option, default) if isinstance(stored, Mapping) else default)
    if rules._parts and name == default:
        return rules
    if not isinstance(name, str | os.PathLike):
        raise OptionError(f"The option {option} is a game's name or path, not {name!r:.200}.")
    if option in options or name == default:
        return wrapped(rules, find_rules(name))
    if (named := find_named(str(name))) is None:
        raise LoadingError(
            f"its option {option} is {str(name)[:200]!r}, which is not built in."
            f"{suggestion(str(name)[:100], builtin_names())} Saved options never run a file by themselves: "
            f"if you trust the rules, {advice or f'name them with --set {option}=PATH'}."
        )
    return wrapped(rules, named)


def wrapped(wrapper: type[Game], inner: type[Game]) -> type[Game]:
    """One class for each pair, so that positions compare and programs are shared."""
    wrapper = wrapper._parts[0] if wrapper._parts else wrapper
    if inner.wraps or issubclass(inner, wrapper):
        raise OptionError(f"{wrapper.__name__} cannot wrap {inner.__name__}, which wraps a game itself.")
    parts: Any = (wrapper, inner)
    return _mixed(parts, name_of(inner))


@functools.lru_cache(maxsize=256)
def _mixed(parts: tuple[type[Game], type[Game]], name: str) -> type[Game]:
    wrapper, inner = parts
    members = {"__module__": wrapper.__module__, "__doc__": wrapper.__doc__, "_parts": parts}
    with guarded(None):
        return type(inner.__name__ + wrapper.__name__, parts, {**members, wrapper.wraps: name})


def own_rules(rules: type[Game]) -> type[Game]:
    """Of a wrapped game's two parts, the one that may lie in an author's file."""
    if not rules._parts:
        return rules
    wrapper, inner = rules._parts
    return inner if find_named(name_of(wrapper)) is wrapper else wrapper
