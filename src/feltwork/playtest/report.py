"""The figures of a playtest."""

from __future__ import annotations

import dataclasses
import json
import math
from dataclasses import dataclass, field
from typing import Any

from feltwork.playtest.answers import Answer, Finding
from feltwork.playtest.inquiry import Study
from feltwork.playtest.plan import Plan
from feltwork.playtest.questions.endings import ranked
from feltwork.playtest.questions.measures import interval
from feltwork.playtest.statistics import percentile, wilson
from feltwork.playtest.tally import Tally


@dataclass(frozen=True)
class Seat:
    bot: str
    wins: int
    """Games won alone, or as one of the winning team."""
    win_rate: float
    low: float
    high: float
    """With `low`, Wilson's 95% interval for the win rate."""
    mean_score: float | None
    forfeits: int = 0
    """Games that its outside engine lost by hanging, dying or answering wrongly."""


@dataclass(frozen=True)
class Lengths:
    """How many turns the games took."""

    shortest: int
    percentile_5: int
    median: int
    percentile_95: int
    longest: int


@dataclass(frozen=True)
class Mean:
    """A measure, over the `games` in which it was a finite number."""

    games: int
    mean: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class People:
    """What there is to know of a report whose games were recorded, and not played by bots."""

    left_out: dict[str, int]
    """How many games, for each reason."""
    cut_short: int
    """How many of those that were used ended by resigning, on time or by agreement."""
    remarks: list[str]


@dataclass(frozen=True)
class Links:
    """Addresses that open cited games on a local site."""

    command: str = ""
    """The one that starts that site."""
    addresses: dict[Finding | str, str] = field(default_factory=dict)
    """For findings, and for the cells of tables."""
    lack: str = ""
    """Why some cited games have none."""


@dataclass(frozen=True)
class Report:
    """Figures for the first `games` games of a series. `print` shows them as a table."""

    game: str
    options: dict[str, Any]
    scenario: str | None
    """The name of the file or function that each game started from."""
    bots: list[str]
    seed: int
    games: int
    requested_games: int
    """More than `games` after too many faults, or an interruption."""
    interrupted: bool
    executor: str
    note: str | None
    """Why the interpreter played some or all of the games."""
    seats: list[Seat]
    draws: int
    """Finished games that no one seat or team won."""
    draw_rate: float
    unfinished: int
    """Games that crashed, looped for ever or reached `max_turns`."""
    mean_turns: float
    mean_moves: float
    turns: Lengths
    findings: list[Finding]
    """Most important first."""
    _answers: list[Answer]
    """The same findings question by question, with remarks, charts and tables."""
    examined: int
    """How many games were replayed to count their choices, cards and rules."""
    effort: float
    further_games: int
    """The effort that was allowed for further series, and how many games those played."""
    command: str | None
    """The command that repeats this playtest exactly, if the rules lie in a file."""
    seconds: float
    compile_seconds: float
    endings: dict[str, int] = field(default_factory=dict)
    """How many games ended for each reason, the commonest first."""
    measures: dict[str, Mean] = field(default_factory=dict)
    """The game's own, by name."""
    further_bots: list[str] = field(default_factory=list)
    """Those that played the further series, besides the bots that were asked for."""
    _people: People | None = None
    _links: Links = field(default_factory=Links, compare=False, repr=False)
    """Only the page shows them."""
    table: Any = field(default=None, compare=False, repr=False)
    """If it was asked for, a `pyarrow.Table` with a row for each game of the main series."""

    @property
    def crash(self) -> Finding | None:
        """The foremost crash or endless loop, if there is one."""
        return next(filter(is_failure, self.findings), None)

    def as_json(self) -> dict[str, Any]:
        """The same figures as plain data. A number that is not finite becomes None."""
        try:
            options = json.loads(json.dumps(self.options, allow_nan=False))
        except (TypeError, ValueError):
            from pydantic_core import to_json

            options = json.loads(to_json(self.options, inf_nan_mode="null", serialize_unknown=True))
        plain = dataclasses.replace(self, options=options, table=None, _links=Links())
        data = {name.lstrip("_"): _finite(value) for name, value in dataclasses.asdict(plain).items()}
        del data["table"], data["links"]
        return data | ({"seed": None} if self._people else {})

    def __str__(self) -> str:
        from feltwork.playtest.display import describe

        return describe(self)


def _finite(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _finite(part) for key, part in data.items()}
    if isinstance(data, list):
        return list(map(_finite, data))
    return None if isinstance(data, float) and not math.isfinite(data) else data


def is_failure(finding: Finding) -> bool:
    """Whether it is a crash or an endless loop. A game may expect to reach its `max_turns`."""
    return finding.kind in ("crash", "stall") and finding.subject != "max_turns"


def figures(plan: Plan, tally: Tally) -> dict[str, Any]:
    """The fields of a report that follow from the games alone, wherever and however they were played."""
    games, played = max(1, tally.games), max(1, tally.played)
    draws = tally.games - tally.decided - tally.stalls - tally.failures
    return {
        "game": plan.title,
        "options": plan.configuration.options,
        "scenario": plan.scenario and plan.scenario.name,
        "bots": [bot.name for bot in plan.bots],
        "seed": plan.seed,
        "games": tally.games,
        "seats": [_seat(plan, tally, seat) for seat in range(len(plan.bots))],
        "draws": draws,
        "draw_rate": draws / games,
        "unfinished": tally.stalls + tally.failures,
        "mean_turns": sum(turns * count for turns, count in tally.turns.items()) / played,
        "mean_moves": tally.moves / played,
        "turns": Lengths(*(percentile(tally.turns, percent) for percent in (0, 5, 50, 95, 100))),
        "endings": {reason: ending.count for reason, ending in ranked(Study(plan, tally))},
        "measures": {
            name: Mean(each.count, each.mean.value if each.count else None, *interval(each))
            for name, each in tally.measures.items()
        },
    }


def _seat(plan: Plan, tally: Tally, seat: int) -> Seat:
    wins, score = tally.wins[seat], tally.scores[seat]
    mean_score = float(score / tally.played) if tally.played and score is not None else None
    forfeits = sum(each.count for each in tally.forfeits.values() if each.seat == seat)
    rate, interval = wins / max(1, tally.games), wilson(wins, tally.games)
    return Seat(plan.bots[seat].name, wins, rate, *interval, mean_score, forfeits)
