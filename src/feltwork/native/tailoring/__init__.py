"""Tailoring: the same program, made faster by knowing the very objects that it will start from.

Whatever play never changes becomes a constant, options and card values included. An object that code
always reaches by the same path gets a fixed address. Code and fields that cannot matter are dropped.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from feltwork.native.copying import instructions_of
from feltwork.native.ir import Function
from feltwork.native.layout import Layout
from feltwork.native.tailoring.analysis import Analysis, Untailorable
from feltwork.native.tailoring.folding import Folder
from feltwork.native.tailoring.placing import Placer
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
        return _tailor(entries, Things(layout, root, driver, shared, lent))
    except TooMany:
        raise Untailorable from None


def _tailor(entries: dict[str, Function], things: Things) -> Tailored:
    analysis = Analysis(things, entries.values())
    placer = Placer(analysis)
    functions = Folder(analysis, placer).functions
    folded = {name: functions[function] for name, function in entries.items()}
    pruner = Pruner(functions.values(), things.layout.flagged)
    pruner.prune(folded.values(), things.layout.offsets if analysis.reads_raw else ())
    pins = placer.arrange(each for function in functions.values() for each in instructions_of(function))
    layout = Layout(things.layout.world, pruner.needed, pins)
    placer.shorten(layout)
    return Tailored(folded, layout, things.stand_ins)
