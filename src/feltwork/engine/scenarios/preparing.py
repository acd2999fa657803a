"""From a scenario and a table as it was set up, to the table that each game starts from."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork.engine.arranging import ArrangedTable, Change
from feltwork.engine.cloning import Cloner
from feltwork.engine.prompts import running
from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.changes import Changes
from feltwork.engine.scenarios.describing import Describer
from feltwork.engine.scenarios.document import Key
from feltwork.engine.scenarios.outline import Outline
from feltwork.engine.scenarios.restoring import remember_all, restored
from feltwork.engine.scenarios.stacking import Trace, plants_for
from feltwork.engine.state import SNAPSHOTS, Snapshots
from feltwork.engine.turns import split_seed, step
from feltwork.model.table import Table

_TRIAL_SEED = 0x5CE7A210


def prepared(bare: Table, outline: Outline, function: Callable[[Any], object] | None, key: Key) -> Table:
    clone = Cloner(bare)
    table = clone(bare)
    catalogue = Catalogue(table, clone.constants)
    if outline.saved is not None:
        try:
            return restored(catalogue, outline, outline.saved, clone, key)
        except (TypeError, AttributeError, LookupError, ValueError) as error:
            raise key.error(f"its private fields do not fit together ({error}). Save it again.") from error
    table.__class__ = ArrangedTable
    assert isinstance(table, ArrangedTable)
    if function is not None:
        table.changes = (Changes().call(function),)
        return table
    trace = Trace()
    trial = begun(table, clone, _TRIAL_SEED, trace)
    with running(trial, None):
        names = [str(card) for card in trial.cards]
        describer = Describer(catalogue, trial, names, key)
        table.changes = describer.changes(outline)
        table.plants = plants_for(describer.layouts, trial, trace.dealer)
    # Cards that have nowhere to go are better reported now than in the middle of a playtest.
    begun(table, clone, _TRIAL_SEED)
    return table


def begun(template: ArrangedTable, clone: Cloner, seed: int, *more: Change) -> Table:
    """A copy that has been dealt and arranged, and is ready for its first turn."""
    table = clone(template)
    assert isinstance(table, ArrangedTable)
    table.changes += more
    table.rekey(*split_seed(seed))
    remember_all(table)
    token = SNAPSHOTS.set(Snapshots(clone))
    try:
        with running(table, seed):
            step(table)
    finally:
        SNAPSHOTS.reset(token)
    return table
