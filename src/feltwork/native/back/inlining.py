"""Deciding beforehand what LLVM inlines, which halves the time that it takes.

Left alone, it optimises a function, inlines it, and optimises all that again in each caller up the
chain. So a function with one caller is merged before any optimising, and a large one with several
is kept apart. LLVM decides on the small ones.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from feltwork.native.copying import instructions_of
from feltwork.native.ir import Function, Op
from feltwork.native.layout import words

_LARGEST_MERGED, _LARGEST_TAILORED = 2500, 6000
_LARGEST_COPIED = 400
"""All in instructions, counting those of callees that may be inlined."""
_LARGEST_WIDE, _WIDEST_RETURNED = 120, 4
"""A small function is always copied if its result has too many words for registers. Most go unused."""
_LARGEST_OPTIMISED = 3000
"""Not counting callees. LLVM's time grows by about the square of a function's size."""


def plan(entries: Iterable[Function], is_tailored: bool) -> dict[Function, str]:
    """LLVM's attributes for each function that the entries reach."""
    sizes: dict[Function, int] = {}
    callees: dict[Function, list[Function]] = {}
    calls = Counter(entries)

    def visit(function: Function) -> None:
        instructions = list(instructions_of(function))
        callees[function] = [each.detail for each in instructions if each.op is Op.CALL]
        calls.update(callees[function])
        for callee in callees[function]:
            if callee not in callees:
                visit(callee)
        sizes[function] = len(instructions)

    for entry in list(calls):
        visit(entry)
    attributes: dict[Function, str] = {}
    # Callees come before their callers, except in a cycle.
    for function in sizes:
        is_huge = sizes[function] > _LARGEST_OPTIMISED
        sizes[function] += sum(
            sizes[each] for each in callees[function] if "noinline" not in attributes.get(each, "noinline")
        )
        if is_huge:
            attributes[function] = "noinline optnone"
        elif function.cold:
            attributes[function] = "cold noinline"
        elif function.apart:
            attributes[function] = "noinline"
        elif not function.recursive and sizes[function] <= _largest_merged(
            function, calls[function], is_tailored
        ):
            attributes[function] = "alwaysinline"
        else:
            attributes[function] = "noinline" if sizes[function] > _LARGEST_COPIED else ""
    return attributes


def _largest_merged(function: Function, callers: int, is_tailored: bool) -> int:
    if callers == 1:
        return _LARGEST_TAILORED if is_tailored else _LARGEST_MERGED
    is_wide = function.result is not None and len(words(function.result)) > _WIDEST_RETURNED
    return _LARGEST_WIDE if is_wide else -1
