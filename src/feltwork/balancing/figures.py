"""The names of the figures that can be compared, bounded and aimed at."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Sequence

from feltwork.balancing.goals import Goal, GoalError, parse_goal
from feltwork.engine.configuration import Configuration
from feltwork.errors import suggestion
from feltwork.model.measures import measure_names
from feltwork.playtest.names import Names

GAP, DRAWS, UNFINISHED, CRASHES = "seat-gap", "draws", "unfinished", "crashes"
WIN_RATE, SCORE, ENDING, MEASURE, EFFECT = "win-rate:", "score:", "ending:", "measure:", "effect:"

SHARE_THAT_MATTERS = 0.02
_PLAIN = (GAP, DRAWS, UNFINISHED, CRASHES, "turns", "moves")


def is_share(figure: str) -> bool:
    return figure in (GAP, DRAWS, UNFINISHED, CRASHES) or figure.startswith((WIN_RATE, ENDING, EFFECT))


def measures_of(configuration: Configuration) -> dict[str, str]:
    """A game's own measures' columns, by their figures. Most go by their bare names."""
    names = measure_names(configuration.rules._measures, len(configuration.template.players))
    return {MEASURE * (_folded(name) in _PLAIN) + name: name for name in names}


def cards_of(configuration: Configuration) -> dict[str, int]:
    """The rank of each design, by the figure of its effect."""
    names = Names(configuration)
    return {EFFECT + names.card(rank): rank for rank in names.designs}


def read_goals(texts: str | Sequence[str], versions: Sequence[Configuration]) -> list[Goal]:
    """Goals, each with its figure's proper name. Raises unless every version asked of has that figure."""
    goals = []
    for goal in map(parse_goal, [texts] if isinstance(texts, str) else texts):
        for configuration in versions if goal.of_change else versions[-1:]:
            figure = _proper_name(goal, configuration)
        ends = [abs(end) for end in (goal.low, goal.high) if abs(end) != float("inf")]
        if is_share(figure) and max(ends) >= 1 and not goal.in_percent:
            raise GoalError(f"In {goal.text!r}, {figure} is a share. Write it as 3% or as 0.03.")
        if goal.in_percent and (figure in ("turns", "moves") or figure.startswith(SCORE)):
            raise GoalError(f"In {goal.text!r}, {figure} is not a share. Leave out the %.")
        goals.append(dataclasses.replace(goal, figure=figure))
    return goals


def _proper_name(goal: Goal, configuration: Configuration) -> str:
    if goal.figure.casefold().startswith(ENDING):
        # Only play can tell what reasons there are.
        return ENDING + goal.figure[len(ENDING) :].strip()
    seats = range(configuration.seats)
    common = [name for name in _PLAIN if name != GAP or len(seats) > 1]
    common += [f"{kind}{seat}" for kind in (WIN_RATE, SCORE) for seat in seats]
    measures = measures_of(configuration)
    known = [*common, *measures, *cards_of(configuration)]
    spellings = {_folded(MEASURE + name): figure for figure, name in measures.items()}
    spellings |= {_folded(figure): figure for figure in reversed(known)}
    if goal.figure in known:
        return goal.figure
    if _folded(goal.figure) in spellings:
        return spellings[_folded(goal.figure)]
    names = [*_PLAIN, f"{WIN_RATE}SEAT", f"{SCORE}SEAT", f"{ENDING}REASON", f"{EFFECT}CARD", *measures]
    raise GoalError(
        f"In {goal.text!r}, {configuration.rules.__name__} has no figure {goal.figure!r}."
        f"{suggestion(goal.figure, known)} The figures are: {', '.join(names)}."
    )


def _folded(name: str) -> str:
    return re.sub(r": *", ":", name.casefold()).replace("_", "-").replace(" ", "-")
