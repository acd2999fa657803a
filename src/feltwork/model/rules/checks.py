"""Finding, at set-up, the responses that would never run because of how they are written."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterable

from feltwork.errors import suggestion
from feltwork.model.entity import Entity
from feltwork.model.game import Game
from feltwork.model.rules.hooks import ENTRY, MODIFIES, Function, Response, responses_of, takes
from feltwork.model.rules.methods import query
from feltwork.model.rules.pushed import Rule


def survey(entities: Iterable[Entity]) -> tuple[tuple[str, ...], str]:
    """The names of the rules of these entities' classes, and of others in the same files; and any misfit."""
    classes = dict.fromkeys(type(entity) for entity in entities)
    game = next(iter(classes))
    for module in {base.__module__ for cls in list(classes) for base in cls.__mro__}:
        members = getattr(sys.modules.get(module), "__dict__", {}).values()
        classes.update({cls: None for cls in members if isinstance(cls, type) and issubclass(cls, Entity)})
    rules: dict[str, list[Function]] = {}
    for member in (member for cls in classes for base in cls.__mro__ for member in vars(base).values()):
        if inspect.isfunction(member) and hasattr(member, "remake"):
            rules.setdefault(member.__name__, []).append(member)
    problems = (
        f"{cls.__name__}.{name} {problem}"
        for cls in classes
        if cls._responds and (cls is game or not issubclass(cls, Game))
        for name, response in responses_of(cls)
        if (problem := _misfit(getattr(cls, name), response, rules))
    )
    names = {*rules, *(cls.__name__ for cls in classes if issubclass(cls, Rule)), Rule.__name__}
    return tuple(sorted(names)), next(problems, "")


def _misfit(method: Function, response: Response, rules: dict[str, list[Function]]) -> str:
    modifies = response.moment == MODIFIES
    counts = {0}
    if response.target != ENTRY:
        fitting = {
            name: found
            for name, methods in rules.items()
            if (found := [each for each in methods if (vars(each)["remake"] is query) == modifies])
        }
        if response.target in rules.keys() - fitting.keys():
            fix = "a @rule: use @before, @instead or @after" if modifies else "a @query: use @modifies"
            return f"answers {response.target!r}, which is {fix}."
        if response.target not in fitting:
            mark = "@query" if modifies else "@rule"
            return (
                f"answers {response.target!r}, but no method of that name is marked {mark}."
                f"{suggestion(response.target, fitting)}"
            )
        counts = {takes(each) + modifies for each in fitting[response.target]}
    if takes(method) not in counts and takes(method) - 1 not in counts:
        wanted = "the rule" if response.target == ENTRY else f"the arguments of {response.target}"
        return (
            f"must take {'the value so far and then ' * modifies}{wanted}: "
            f"{min(counts) + (response.target == ENTRY)} after self, not {takes(method)}."
        )
    return ""
