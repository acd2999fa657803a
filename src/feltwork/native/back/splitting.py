"""Cutting a large module into parts that can be compiled at the same time.

A function that is never inlined lies in one part, with its own copies of the small ones that it calls.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

_NAME = re.compile(r"@[\w.]+")
_LEAST_LINES = 6000
"""For a part. Fewer take less time to compile than a process takes to start and the cut costs in speed."""


def count_parts(lines: int, most: int) -> int:
    return max(1, min(most, lines // _LEAST_LINES))


def split(definitions: Sequence[str], shared: str, most: int) -> list[str]:
    """Whole modules, at most so many, that together define the same functions. `shared` goes in each."""
    texts = {_NAME.findall(text.partition("\n")[0])[0]: text for text in definitions}
    lines = {name: text.count("\n") for name, text in texts.items()}
    count = count_parts(sum(lines.values()), most)
    if count < 2:
        return ["\n".join([*definitions, shared])]
    heads = {name: text.partition("\n")[0] for name, text in texts.items()}
    calls = {
        name: [other for other in _NAME.findall(text)[1:] if other in texts] for name, text in texts.items()
    }
    roots = {name for name, head in heads.items() if " noinline" in head or " internal " not in head}
    parts: list[set[str]] = [set() for _ in range(count)]
    loads = [0] * count
    units = [_unit(root, calls, roots, lines) for root in texts if root in roots]
    for members, load in sorted(units, key=lambda unit: -unit[1]):
        lightest = loads.index(min(loads))
        parts[lightest] |= members
        loads[lightest] += load
    imports = [{other for name in part for other in calls[name]} - part for part in parts]
    exported = set().union(*imports)

    def written(name: str, part: set[str]) -> str:
        if name not in part:
            return heads[name].replace("define internal", "declare", 1).removesuffix("{")
        return texts[name].replace(" internal ", " ", 1) if name in exported else texts[name]

    return [
        "\n".join([*(written(name, part) for name in texts if name in part or name in needs), shared])
        for part, needs in zip(parts, imports, strict=True)
        if part
    ]


def _unit(
    root: str, calls: dict[str, list[str]], roots: set[str], lines: dict[str, int]
) -> tuple[set[str], int]:
    """A root with all that may be inlined into it, and its size once that is done, roughly."""
    members, waiting, load = {root}, [root], lines[root]
    while waiting:
        for callee in calls[waiting.pop()]:
            if callee not in roots:
                load += lines[callee]
                if callee not in members:
                    members.add(callee)
                    waiting.append(callee)
    return members, load
