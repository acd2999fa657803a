"""Fills the page's templates from a report. It knows findings, charts and tables, but no question."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import groupby
from textwrap import dedent
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from feltwork.playtest.answers import Finding, Listing
from feltwork.playtest.page.charts import plate_of
from feltwork.playtest.page.text import Notation, finite, spread_of, visible
from feltwork.playtest.report import Report
from feltwork.playtest.wording import decimals

_FIGURE = re.compile(r"[-+\N{MINUS SIGN}]?[\d∞][\d,.]*%?( to .*| points.*| \(.*)?|-?")


class Measure(NamedTuple):
    size: str
    interval: str
    unit: str


def render(report: Report) -> str:
    numbers: dict[Finding, int] = {}
    for finding in sorted(report.findings, key=lambda finding: not finding.concern):
        numbers.setdefault(finding, len(numbers) + 1)
    return (
        environment()
        .get_template("page.html")
        .render(
            kind="playtest report",
            game=report.game,
            scenario=report.scenario,
            report=report,
            options=_options(report),
            share=Notation(True, decimals(report.games)),
            seats=_seats(report),
            numbers=numbers,
            findings=[
                sorted(numbers.keys() & set(each.findings), key=numbers.__getitem__)
                for each in report._answers
            ],
            sections={
                finding: (number, answer)
                for number, answer in enumerate(report._answers, 1)
                for finding in answer.findings
            },
        )
    )


@cache
def environment() -> Environment:
    made = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(
        plate=plate_of,
        setting=_setting,
        measure=_measure,
        passages=_passages,
        figure_columns=_figure_columns,
        grouped=lambda number, places=0: Notation(False, places)(number),
        counted=lambda count, noun: f"{count:,} {noun}{'' if count == 1 else 's'}",
        sentence=lambda text: text[:1].upper() + text[1:],
    )
    folder = files(__package__) / "templates"
    style = "".join((folder / name).read_text(encoding="utf-8") for name in ("page.css", "charts.css"))
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    made.globals.update(style=Markup(style), style_hash=Markup(digest))
    return made


def _shown(value: Any) -> Any:
    """Every value passes through here on its way into the page, and is then escaped."""
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _setting(value: Any) -> str:
    return value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)


def _options(report: Report) -> dict[str, Any]:
    # A set's order differs from one process to the next.
    options = {
        name: sorted(value, key=repr) if isinstance(value, set | frozenset) else value
        for name, value in report.options.items()
    }
    return dict(replace(report, options=options, findings=[], _answers=[]).as_json()["options"])


def _measure(finding: Finding) -> Measure | None:
    if not finite(finding.size):
        return None
    low, high, is_share = finding.low, finding.high, finding.unit.startswith("share")
    notation = Notation.suiting([finding.size, low, high], is_share, spread_of(low, high))
    return Measure(notation(finding.size), notation.interval(low, high), finding.unit)


def _passages(text: str) -> list[tuple[bool, str]]:
    """Runs of lines, each with whether it is code, as the indented lines of a traceback are."""
    runs = groupby(text.split("\n"), key=lambda line: line[:1].isspace())
    return [(is_code, dedent("\n".join(lines)).strip("\n")) for is_code, lines in runs]


def _figure_columns(listing: Listing) -> set[int]:
    """Those that hold only numbers, and so are set to the right. The first names the rows."""
    texts = {
        column for row in listing.rows for column, cell in enumerate(row) if not _FIGURE.fullmatch(str(cell))
    }
    return set(range(1, len(listing.columns))) - texts


def _seats(report: Report) -> Listing:
    share, games = Notation(True, decimals(report.games)), max(1, report.games)
    rows: list[list[str | int]] = [
        [
            f"Seat {number}",
            seat.bot,
            seat.wins,
            share(seat.win_rate),
            share.interval(seat.low, seat.high),
            "" if seat.mean_score is None else Notation(False, 2)(seat.mean_score),
        ]
        for number, seat in enumerate(report.seats)
    ]
    rows.append(["Drawn, or lost by all", "", report.draws, share(report.draw_rate), "", ""])
    if report.unfinished:
        rows.append(["Unfinished", "", report.unfinished, share(report.unfinished / games), "", ""])
    columns = [
        "Winner",
        "Player" if report._people else "Bot",
        "Games",
        "Share",
        "95% interval",
        "Mean score",
    ]
    shown = len(columns) - (not any(seat.mean_score for seat in report.seats))
    return Listing("Who won", columns[:shown], [row[:shown] for row in rows])
