"""How a class's marked methods become hooks that the rule stack can find, in compiled code too.

A class that answers the rule `draw` gets a method `_after_draw`, which runs its responses in turn.
No function is kept in the state: the stack holds entities, and asks each if it has the hook.
"""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any

BEFORE, INSTEAD, AFTER, MODIFIES = "before", "instead", "after", "modifies"
WOULD_REPLACE = "would replace"
"""The moment of a hook that only says whether an `instead` applies."""
ENTRY = "an entry"
"""In place of a rule's name: any `Rule` on the stack."""

Function = Callable[..., Any]

_installed: set[str] = set()


@dataclasses.dataclass(frozen=True)
class Response:
    """What one decorator says of a method."""

    moment: str
    target: str
    kind: type | None
    """The subclass of `Rule` that it answers, if the target is `ENTRY`."""
    when: Function | None


def hook_name(moment: str, target: str) -> str:
    return f"_{moment}_{target}"


def is_installed(hook: str) -> bool:
    """Whether any class has this hook. If none has, a rule compiles to far less."""
    return hook in _installed


def responses_of(cls: type) -> list[tuple[str, Response]]:
    """Each method of a class that answers a rule, by name, oldest first."""
    return [
        (name, response)
        for name in dict.fromkeys(name for base in reversed(cls.__mro__) for name in vars(base))
        for response in getattr(_marked(cls, name), "responses", ())
    ]


def _marked(cls: type, name: str) -> Any:
    member = next(vars(base)[name] for base in cls.__mro__ if name in vars(base))
    return member if inspect.isfunction(member) and hasattr(member, "remake") else None


def takes(function: Function) -> int:
    """How many arguments a method has after `self`."""
    return int(inspect.unwrap(function).__code__.co_argcount) - 1


def install_hooks(cls: Any) -> None:
    """Prepare a class that is being defined."""
    for name, member in list(vars(cls).items()):
        if inspect.isfunction(member) and not hasattr(member, "remake"):
            # An override of a rule is a rule too.
            inherited = next(
                filter(None, (_marked(base, name) for base in cls.__bases__ if hasattr(base, name))), None
            )
            if inherited is not None:
                setattr(cls, name, inherited.remake(member))
    for name in dir(cls):
        if (member := _marked(cls, name)) is not None:
            setattr(cls, member.outermost, member.number)
    hooks: dict[str, Function] = {}
    for name, response in responses_of(cls):
        for moment in (INSTEAD, WOULD_REPLACE) if response.moment == INSTEAD else (response.moment,):
            hook = hook_name(moment, response.target)
            one = _link(name, takes(getattr(cls, name)), dataclasses.replace(response, moment=moment))
            hooks[hook] = _chain(hooks[hook], one, moment) if hook in hooks else one
    for hook, function in hooks.items():
        setattr(cls, hook, function)
        _installed.add(hook)
    cls._responds = cls._responds or bool(hooks)


def _link(name: str, count: int, response: Response) -> Function:
    """A hook for one method. It gives None if the method does not apply, and else what that gives."""
    when, kind, moment = response.when, response.kind or object, response.moment
    once_only, only_asks = moment in (INSTEAD, WOULD_REPLACE), moment == WOULD_REPLACE

    def respond(self: Any, stack: Any, *arguments: Any) -> bool | None:
        if not stack._may_respond(name, self, once_only) or (when is not None and not when(self, *arguments)):
            return None
        if only_asks:
            return True
        return bool(stack._respond(self, moment, lambda: getattr(self, name)(*arguments)))

    def answer(self: Any, stack: Any, owner: Any, *arguments: Any) -> bool | None:
        if not isinstance(owner, kind):
            return None
        if count == len(arguments):
            return respond(self, stack, *arguments)
        return respond(self, stack, owner, *arguments)

    def change(self: Any, stack: Any, value: Any, *arguments: Any) -> Any:
        if stack._is_suspended(name, self) or (when is not None and not when(self, value, *arguments)):
            return value
        stack._count(name)
        return getattr(self, name)(value, *arguments)

    def modify(self: Any, stack: Any, value: Any, owner: Any, *arguments: Any) -> Any:
        if count == len(arguments) + 1:
            return change(self, stack, value, *arguments)
        return change(self, stack, value, owner, *arguments)

    return modify if response.moment == MODIFIES else answer


def _chain(older: Function, newer: Function, moment: str) -> Function:
    def modify(self: Any, stack: Any, value: Any, *arguments: Any) -> Any:
        return newer(self, stack, older(self, stack, value, *arguments), *arguments)

    def replace(self: Any, stack: Any, *arguments: Any) -> Any:
        outcome = newer(self, stack, *arguments)
        return older(self, stack, *arguments) if outcome is None else outcome

    def answer(self: Any, stack: Any, *arguments: Any) -> None:
        newer(self, stack, *arguments)
        older(self, stack, *arguments)

    return {MODIFIES: modify, INSTEAD: replace, WOULD_REPLACE: replace}.get(moment, answer)
