"""Do choices matter?"""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from feltwork.engine.examining.counts import UNIT, Topic
from feltwork.engine.position import Position
from feltwork.model.grid import Point
from feltwork.model.moves import card_in
from feltwork.model.shapes.shape import Node
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import FEWEST_GAMES, Inquiry, Study
from feltwork.playtest.questions.length import histogram
from feltwork.playtest.statistics import Estimate, mean_of, mean_of_histogram
from feltwork.playtest.wording import counted, signed

_MOSTLY_FORCED = 0.8
_NO_GAP = 0.01
_MOST_BARS = 30
_FEWEST_OPENINGS = 10
_POINT = re.compile(r"[a-z]{1,2}[0-9]{1,3}")


def answer(inquiry: Inquiry) -> Answer:
    result, main = Answer("choices", "Do choices matter?"), inquiry.main
    branching = {size: count for (size, _), count in main.census.of_topic(Topic.BRANCHING).items()}
    if not main.examined:
        return result
    real = {size: count for size, count in branching.items() if size > 1}
    if not real:
        text = f"No player had a choice to make in {counted(main.examined, 'game')}."
        result.findings.append(
            Finding("choices", "decisions", text, size=0, unit="choices a game", **main.watch(0))
        )
        return result
    forced = 1 - sum(real.values()) / sum(branching.values())
    text = (
        f"A game has {sum(real.values()) / main.examined:,.1f} real choices, each among "
        f"{mean_of_histogram(real).value:,.1f} options on average, and {forced:.0%} of decisions are forced."
    )
    size, unit, concern = Estimate(forced, 0.0), "share of decisions that are forced", forced > _MOSTLY_FORCED
    probed = inquiry.studies[-1]
    count = probed.census.total(Topic.GAP)
    if count >= FEWEST_GAMES:
        size, unit = probed.mean(Topic.GAP, 0), "share of payoff from a worst move to a best"
        text += f" From a worst move to a best, the {inquiry.stake} changes by {signed(size)}."
        concern = concern or size.high < _NO_GAP
        result.remarks.append(
            f"Up to six moves of each of {count:,} choices were played on at random. The best and the "
            "worst were picked on some playouts and measured on others, so the gap errs on the small side."
        )
    bounds: dict[str, Any] = {"low": size.low, "high": size.high} if size.error else {}
    result.findings.append(
        Finding(
            "choices",
            "decisions",
            text,
            size=size.value,
            unit=unit,
            concern=concern,
            **bounds,
            **main.watch(0),
        )
    )
    result.charts.append(histogram("Legal moves at a decision", branching, "Moves", "Share of decisions"))
    if chart := _openings(inquiry, inquiry.studies[0]):
        result.charts.append(chart)
    return result


def _openings(inquiry: Inquiry, study: Study) -> Chart | None:
    """What each first move is worth, by the games in which chance picked it."""
    sums = study.census.of_topic(Topic.OPENING)
    if not sums:
        return None
    opening = Position._opening(inquiry.configuration, study.plan.seed)
    prompts = opening._halt.prompts
    if not prompts:
        return None
    keys = prompts[0].question.keys
    dealt = any(card_in(prompts[0].option(answer)) for answer in range(len(keys)))
    if dealt or not {key for key, _ in sums} <= set(keys):
        return None
    moves = dict(zip(keys, prompts[0].moves, strict=True))
    squares = {key: move.split(",") for key, move in moves.items() if move != "pass"}
    columns, rows = _sides(opening)
    for answer, key in enumerate(keys if rows else ()):
        if isinstance(node := prompts[0].option(answer), Node):
            squares[key] = [str(Point(node.column, rows - 1 - node.row))]
    on_board = all(_POINT.fullmatch(square) for each in squares.values() for square in each)
    totals: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for (key, power), total in sums.items():
        for label in squares.get(key, ()) if on_board else [moves[key]]:
            totals[label][power] += total
    worths = {
        label: mean_of(count, total / UNIT, squared / UNIT)
        for label, (count, total, squared) in totals.items()
        if count >= _FEWEST_OPENINGS
    }
    if len(worths) < 2 or (len(worths) > _MOST_BARS and not on_board):
        return None
    mean = sum(total for (_, power), total in sums.items() if power == 1) / UNIT
    mean /= sum(total for (_, power), total in sums.items() if power == 0)
    data = [Datum(label, worth.value, worth.low, worth.high) for label, worth in worths.items()]
    title = f"The first player's {inquiry.stake} by their opening move, with {study.bots}"
    stake = inquiry.stake.capitalize()
    if on_board:
        return Chart(
            "board",
            title,
            data,
            "Opening",
            stake,
            True,
            mean,
            str(Point(columns - 1, rows - 1)) if rows else "",
        )
    return Chart("bars", title, data, "Opening", stake, True, mean)


def _sides(position: Position) -> tuple[int, int]:
    """The columns and rows of the game's board, if it has just one and that is a grid. Otherwise zeros."""
    nodes = [node for node in position.view(None)["state"].values() if isinstance(node, dict)]
    sides = [(len(node["rows"][0]), len(node["rows"])) for node in nodes if node["kind"] == "grid"]
    sides += [(node["shape"]["columns"], node["shape"]["rows"]) for node in nodes if node["kind"] == "board"]
    return sides[0] if len(sides) == 1 else (0, 0)
