"""Methods as rules: `@rule` and `@query`, and the decorators that answer them."""

from __future__ import annotations

import functools
import inspect
import itertools
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, overload

from feltwork.model.rules.hooks import AFTER, BEFORE, ENTRY, INSTEAD, MODIFIES, Function, Response, hook_name
from feltwork.model.rules.pushed import Rule
from feltwork.model.rules.resolving import succeeded
from feltwork.model.table import current

S = TypeVar("S")
P = ParamSpec("P")
F = TypeVar("F", bound=Function)

Effect = Callable[Concatenate[S, P], bool | None]
Target = str | Function | type[Rule[Any]]

_numbers = itertools.count()


def positional(function: Function, /, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
    """A call's arguments in the order of the parameters, with defaults. The compiler does this itself."""
    if not keywords and len(arguments) == function.__code__.co_argcount:
        return arguments
    bound = inspect.signature(function).bind(*arguments, **keywords)
    bound.apply_defaults()
    return bound.args


@overload
def rule(method: Effect[S, P], /) -> Callable[Concatenate[S, P], bool]: ...
@overload
def rule(
    *, when: Function | None = None, ordered_by: Function | None = None
) -> Callable[[Effect[S, P]], Callable[Concatenate[S, P], bool]]: ...
def rule(method: Any = None, /, *, when: Function | None = None, ordered_by: Function | None = None) -> Any:
    """Make a method a rule, which others can answer. Calling it gives whether it succeeded.

    It fails if it returns False, or if `when`, given the same arguments, does not hold.
    `ordered_by`, given them too, names a player who chooses which of several `instead`s goes first.
    """
    if method is None:
        return lambda method: _rule(method, when, ordered_by, ())
    return _rule(method, when, ordered_by, ())


def query(method: F) -> F:
    """Make a method that gives a value, such as a limit or a cost, one that rules can modify."""
    hook = hook_name(MODIFIES, method.__name__)
    outermost, number = _marks(method)

    def ask(self: Any, *arguments: Any, **keywords: Any) -> Any:
        given = positional(method, self, *arguments, **keywords)
        value = method(*given)
        if getattr(self, outermost) == number:
            stack = current().stack
            for listener in stack._listeners:
                if hasattr(listener, hook):
                    value = getattr(listener, hook)(stack, value, *given)
        return value

    return cast(F, _mark(ask, method, query, outermost, number, ()))


def before(target: Target, *, when: Function | None = None) -> Callable[[F], F]:
    """Run a method just before a rule takes effect. It may call `rules.cancel()`."""
    return _responding(BEFORE, target, when)


def instead(target: Target, *, when: Function | None = None) -> Callable[[F], F]:
    """Run a method in place of a rule. It may call that rule, and is not itself applied again meanwhile."""
    return _responding(INSTEAD, target, when)


def after(target: Target, *, when: Function | None = None) -> Callable[[F], F]:
    """Run a method once a rule has succeeded."""
    return _responding(AFTER, target, when)


def modifies(target: str | Function, *, when: Function | None = None) -> Callable[[F], F]:
    """Let a method change a query's answer. It takes the answer so far, then the query's arguments."""
    return _responding(MODIFIES, target, when)


def _responding(moment: str, target: Target, when: Function | None) -> Callable[[F], F]:
    if isinstance(target, type) and issubclass(target, Rule) and moment != MODIFIES:
        response = Response(moment, ENTRY, target, when)
    elif isinstance(target, str) or hasattr(target, "remake"):
        response = Response(moment, target if isinstance(target, str) else target.__name__, None, when)
    else:
        wanted = "@query" if moment == MODIFIES else "@rule"
        title = getattr(target, "__name__", target)
        raise TypeError(f"@{moment}(...) takes a method that is marked {wanted}, and {title} is not")

    def decorate(method: Any) -> Any:
        responses = (*getattr(method, "responses", ()), response)
        condition, ordered_by = getattr(method, "when", None), getattr(method, "ordered_by", None)
        plain = inspect.unwrap(method)
        return (
            _modifier(plain, responses)
            if moment == MODIFIES
            else _rule(plain, condition, ordered_by, responses)
        )

    return decorate


def _modifier(method: Function, responses: tuple[Response, ...]) -> Function:
    outermost, number = _marks(method)
    return _mark(
        method, method, lambda override: _modifier(override, responses), outermost, number, responses
    )


def _rule(
    method: Function, when: Function | None, ordered_by: Function | None, responses: tuple[Response, ...]
) -> Function:
    name = method.__name__
    outermost, number = _marks(method)

    def fire(self: Any, *arguments: Any, **keywords: Any) -> bool:
        given = positional(method, self, *arguments, **keywords)
        # A call through super() is part of the event that the override is already making.
        if getattr(self, outermost) != number:
            return succeeded(method(*given))
        return happen(*given)

    # Apart from `fire`, which is compiled anew for each call because of its keywords.
    def happen(*given: Any) -> bool:
        if when is not None and not when(*given):
            return False
        return current().stack._happen(
            name, given[0], given[1:], lambda: succeeded(method(*given)), name, given, ordered_by
        )

    marked = _mark(
        fire,
        method,
        lambda override: _rule(override, when, ordered_by, responses),
        outermost,
        number,
        responses,
    )
    vars(marked).update(when=when, ordered_by=ordered_by)
    return marked


def _marks(method: Function) -> tuple[str, int]:
    """A class attribute, and the value that it has in the classes where this method is not overridden."""
    code = method.__code__
    if code.co_kwonlyargcount or code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
        raise TypeError(f"{method.__name__}() is a rule, so it takes plain arguments only, without * or **")
    return f"_outermost_{method.__name__}", next(_numbers)


def _mark(
    wrapper: Function,
    method: Function,
    remake: Function,
    outermost: str,
    number: int,
    responses: tuple[Response, ...],
) -> Function:
    if wrapper is not method:
        functools.update_wrapper(wrapper, method)
    vars(wrapper).update(remake=remake, outermost=outermost, number=number, responses=responses)
    return wrapper
