"""A plan as `run.json` holds it. These names are the format's, and stay the same whatever `Plan` becomes."""

from __future__ import annotations

import base64
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from feltwork.engine.scenarios.document import Scenario
from feltwork.engine.variations import Override, Substitute, Variation
from feltwork.playtest.plan import Plan
from feltwork.playtest.sources import stored_options


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Scenario(_Strict):
    name: str
    path: str | None
    data: dict[str, Any]
    """Empty if it was a function."""


class _Sheet(_Strict):
    replaces: str
    path: str
    base64: str


class _Cell(_Strict):
    sheet: str
    worksheet: str | None
    card: str
    column: str
    value: str


class StoredPlan(_Strict):
    game: str
    options: dict[str, Any]
    bots: list[str]
    seed: str = Field(pattern=r"^[0-9]{1,39}$")
    noise: float = Field(ge=0, le=1)
    scenario: _Scenario | None
    sheets: list[_Sheet]
    cells: list[_Cell]


def plan_as_data(plan: Plan) -> dict[str, Any]:
    """What cannot be stored is left out: rules in a script are then known by their name alone."""
    scenario, variation = plan.scenario, plan.variation or Variation()
    stored = StoredPlan(
        game=plan._argument() or plan.title,
        options=stored_options(plan),
        bots=list(plan.bot_names),
        seed=str(plan.seed),
        noise=float(plan.noise),
        scenario=_Scenario(name=scenario.name, path=scenario.path, data=scenario.data) if scenario else None,
        sheets=[
            _Sheet(replaces=each.sheet, path=each.path, base64=base64.b64encode(each.data).decode())
            for each in variation.substitutes
        ],
        cells=[
            _Cell(sheet=each.sheet, worksheet=each.tab, card=each.card, column=each.column, value=each.value)
            for each in variation.overrides
        ],
    )
    return stored.model_dump()


def plan_from(data: Any) -> Plan:
    """Raises ValueError if the data is not a plan's."""
    stored = StoredPlan.model_validate(data)
    start = stored.scenario
    scenario = Scenario(start.name, start.data, path=start.path) if start else None
    variation = Variation(
        tuple(Substitute(each.replaces, each.path, base64.b64decode(each.base64)) for each in stored.sheets),
        tuple(
            Override(each.sheet, each.card, each.column, each.value, each.worksheet) for each in stored.cells
        ),
    )
    return Plan(
        stored.game,
        stored.options,
        stored.bots,
        int(stored.seed),
        scenario,
        stored.noise,
        variation=variation or None,
    )
