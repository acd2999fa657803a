"""Tailoring: the same program, made faster by knowing the very objects that it will start from.

Whatever play never changes becomes a constant, options and card values included. An object that code
always reaches by the same path gets a fixed address. Code and fields that cannot matter are dropped.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from feltwork.native.ir import Function, Op, Pin, blocks_of
from feltwork.native.layout import Layout
from feltwork.native.tailoring.analysis import Analysis, Untailorable
from feltwork.native.tailoring.folding import Folder
from feltwork.native.tailoring.pruning import Pruner
from feltwork.native.tailoring.things import Things, TooMany

__all__ = ["Untailorable", "tailor"]


class Tailored(NamedTuple):
    entries: dict[str, Function]
    layout: Layout
    stand_ins: dict[int, Any]
    """See `Freezer`."""


def tailor(
    entries: dict[str, Function],
    layout: Layout,
    root: object,
    driver: object,
    shared: Container[int],
    lent: Sequence[object],
) -> Tailored:
    """The given functions are left as they are. Raises `Untailorable`."""
    try:
        things = Things(layout, root, driver, shared, lent)
        analysis = Analysis(things, entries.values())
        folder = Folder(analysis)
    except TooMany:
        raise Untailorable from None
    folded = {name: folder.functions[function] for name, function in entries.items()}
    pruner = Pruner(folder.functions.values(), layout.flagged)
    pruner.prune(folded.values(), layout.offsets if analysis.reads_raw else ())
    pins = [folder.pin(thing) for thing in things.among(things.root)]
    for function in folder.functions.values():
        for block in blocks_of(function):
            known = (each.detail for each in block.instructions if each.op is Op.KNOWN)
            pins += [word for words in known for word in words if isinstance(word, Pin)]
    return Tailored(folded, Layout(layout.world, pruner.needed, list(dict.fromkeys(pins))), things.stand_ins)
