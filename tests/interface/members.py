"""Finding a class's fields that no annotation declares."""

import dis
import functools
import inspect
import itertools


def assigned_in(kind):
    """The names that the methods of our classes among its bases assign as `self.name`."""
    return {name for base in kind.__mro__ if base.__module__.startswith("feltwork") for name in _own(base)}


@functools.cache
def _own(kind):
    methods = [each for each in vars(kind).values() if inspect.isfunction(each)]
    return {
        second.argval
        for method in methods
        for first, second in itertools.pairwise(dis.get_instructions(method))
        # Newer Pythons load two variables in one instruction.
        if second.opname == "STORE_ATTR" and "self" in (first.argval, _last(first.argval))
    }


def _last(value):
    return value[-1] if isinstance(value, tuple) and value else None
