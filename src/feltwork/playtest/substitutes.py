"""Having a game read other files in place of its own card sheets."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from feltwork.engine.configuration import Configuration, without_defaults
from feltwork.engine.loading import GameName, find_rules
from feltwork.engine.scenarios.document import ScenarioSource, as_scenario
from feltwork.engine.variations import Variation
from feltwork.engine.wrapping import chosen_rules
from feltwork.formats.sheets.problems import SheetError
from feltwork.formats.sheets.varying import substitute_for

SheetNames = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
"""Each is "new.csv", or "old.csv=new.csv" if the game reads several sheets."""


def variation_for(
    game: GameName,
    sheets: SheetNames | None,
    options: Mapping[str, Any] | None = None,
    scenario: ScenarioSource | None = None,
) -> Variation | None:
    """What has a game read these files in place of its own sheets."""
    if not sheets:
        return None
    given = [sheets] if isinstance(sheets, str | os.PathLike) else sheets
    rules, own = find_rules(game), {}
    if scenario is not None:
        from feltwork.engine.scenarios.outline import outline_of

        # Only its options are taken, since it may name cards that only the new sheet has.
        saved = as_scenario(scenario)
        rules = chosen_rules(rules, options or {}, saved.data.get("options"))
        own = without_defaults(rules, outline_of(saved, rules).options)
        own.pop(rules.wraps, None)
    readings = Configuration(rules, {**own, **(options or {})}).readings
    substitutes = tuple(substitute_for(each, readings) for each in given)
    if len({each.sheet for each in substitutes}) < len(substitutes):
        raise SheetError("Two files were given for one sheet. To compare them, give one as --old-sheet.")
    return Variation(substitutes)
