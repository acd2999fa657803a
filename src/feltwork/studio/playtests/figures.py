"""Inside a worker: a tally and a report, as the fields of a run."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

from feltwork.engine.configuration import stored_option
from feltwork.errors import FeltworkError
from feltwork.formats.own import to_record
from feltwork.playtest import answers
from feltwork.playtest.inquiry import Inquiry
from feltwork.playtest.links import Cited, _played_again, with_links
from feltwork.playtest.plan import Plan
from feltwork.playtest.report import Links, Report, figures
from feltwork.playtest.results.identity import identity_of
from feltwork.playtest.statistics import for_few, mean_of_histogram, wilson
from feltwork.playtest.tally import Tally
from feltwork.studio.playtests.runs import Figure, Finding
from feltwork.studio.rules.problems import name_of_file

_MOST_FINDINGS = 100


def of_plan(plan: Plan) -> dict[str, Any]:
    try:
        files = identity_of(plan)["texts"]
    except FeltworkError:
        files = {}
    options = {name: stored_option(value) for name, value in plan.configuration.options.items()}
    return {
        "bots": [bot.name for bot in plan.bots],
        "seed": str(plan.seed),
        "options": options,
        "files": files,
    }


def of_tally(plan: Plan, tally: Tally, names: Sequence[str]) -> dict[str, Any]:
    if not tally.games:
        return {}
    found, turns = figures(plan, tally), None
    if tally.turns:
        mean = for_few(mean_of_histogram(tally.turns), tally.turns.total())
        turns = _figure("Turns", mean.value, mean.low, mean.high)
    seats = zip(names, found["seats"], strict=True)
    return {
        "games": tally.games,
        "unfinished": found["unfinished"],
        "seats": [_figure(name, seat.win_rate, seat.low, seat.high) for name, seat in seats],
        "draws": _figure("Draws", found["draw_rate"], *wilson(found["draws"], tally.games)),
        "turns": turns,
    }


def of_report(report: Report, places: dict[answers.Finding | str, int]) -> dict[str, Any]:
    """Of the charts of cards' effects, the first is that of the weakest bots, which play the most games."""
    chart = next((chart for each in report._answers if each.topic == "cards" for chart in each.charts), None)
    return {
        "findings": [_finding(each, places.get(each)) for each in report.findings[:_MOST_FINDINGS]],
        "effects": [
            _figure(each.label, each.value, each.low, each.high, each.marked)
            for each in (chart.data if chart else ())
        ],
        "effects_title": chart.title if chart else "",
        "wants": [each.wants for each in report._answers if each.wants and each.topic == "cards"],
        "executor": report.executor,
        "note": report.note or "",
    }


def with_games(
    report: Report, inquiry: Inquiry, run_id: str
) -> tuple[Report, dict[answers.Finding | str, int], list[dict[str, Any]]]:
    """The report with links to the Rules room, the place of each citation's game, and those games."""
    if any(bot.brain.seconds for bot in inquiry.plan.bots):
        lack = "No game here can be opened: a bot with a time budget may not play it the same way twice."
        return dataclasses.replace(report, _links=Links(lack=lack)), {}, []
    found: dict[str, Cited | None] = {}

    def find(words: str) -> Cited | None:
        return found.setdefault(words, _played_again(inquiry, words))

    games: list[dict[str, Any]] = []
    places = {}
    for citing, address in with_links(report, inquiry.configuration.rules, find)._links.addresses.items():
        cited = found[citing if isinstance(citing, str) else citing.command or f"seed {citing.seed}"]
        assert cited is not None
        places[citing] = len(games)
        games.append(_hand(cited, int(address.rpartition("=")[2])))
    addresses = {citing: f"/#room=rules&cited={run_id}/{place}" for citing, place in places.items()}
    return dataclasses.replace(report, _links=Links(addresses=addresses)), places, games


def _hand(cited: Cited, opening_round: int) -> dict[str, Any]:
    """It has the move that fails too, so that the Rules room meets the fault itself."""
    match, record = cited.match, to_record(cited.match)
    moves = [*match.moves, *filter(None, [cited.fatal_move])]
    steps = (step for step, position in enumerate(match.history) if position.round >= opening_round)
    scenario = record.get("scenario")
    return {
        "options": record["options"],
        "scenario": scenario,
        "seed": record["seed"],
        "moves": [tuple(move) for move in moves],
        "step": len(match.moves) if cited.fatal_move else next(steps, 0),
    }


def _figure(label: str, value: float, low: float | None, high: float | None, marked: bool = False) -> Figure:
    is_bounded = low is not None and high is not None and math.isfinite(high - low)
    low, high = (low, high) if is_bounded else (None, None)
    return Figure(label=label, value=value, low=low, high=high, marked=marked)


def _finding(finding: answers.Finding, cited: int | None) -> Finding:
    return Finding(
        kind=finding.kind,
        subject=finding.subject,
        text=finding.text,
        concern=finding.concern,
        file=name_of_file(finding.file) if finding.file else "",
        line=finding.line or 0,
        cited=cited,
    )
