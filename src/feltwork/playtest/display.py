"""A report as plain text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from feltwork.playtest.answers import Finding
from feltwork.playtest.wording import decimals

if TYPE_CHECKING:
    from feltwork.playtest.report import Report


def describe(report: Report, *, with_crash: bool = True) -> str:
    parts = [_heading(report)]
    if report.games:
        parts += [_seats(report), _lengths(report)]
    findings = [finding for finding in report.findings if with_crash or finding is not report.crash]
    return "\n\n".join(parts + [describe_finding(finding) for finding in findings])


def describe_finding(finding: Finding) -> str:
    label = "" if finding.kind == "crash" else f"{finding.kind.replace('-', ' ').capitalize()}: "
    again = f"\nTo play that game again: {finding.command}" if finding.command else ""
    return f"{label}{finding.text}{again}"


def _heading(report: Report) -> str:
    games = f"{report.games:,} {'game' if report.requested_games == 1 else 'games'}"
    if report.games < report.requested_games:
        why = "until a fault" if report.crash else "interrupted"
        games = f"{report.games:,} of {report.requested_games:,} games ({why})"
    start = f" from {report.scenario}" if report.scenario else ""
    return f"{report.game}{start}: {games}, seed {report.seed}, {report.executor}, {report.seconds:.2f} s"


def _seats(report: Report) -> str:
    percent = f".{decimals(report.games)}%"
    rows = [["Seat", "Bot", "Wins", "Rate", "95% interval", "Mean score"]]
    for number, seat in enumerate(report.seats):
        interval = f"{seat.low:{percent}} to {seat.high:{percent}}"
        score = "-" if seat.mean_score is None else f"{seat.mean_score:z,.2f}"
        rows.append([str(number), seat.bot, f"{seat.wins:,}", f"{seat.win_rate:{percent}}", interval, score])
    rows.append(["Draws", "", f"{report.draws:,}", f"{report.draw_rate:{percent}}", "", ""])
    if report.unfinished:
        rate = report.unfinished / report.games
        rows.append(["Unfinished", "", f"{report.unfinished:,}", f"{rate:{percent}}", "", ""])
    keeps_score = any(seat.mean_score != 0 for seat in report.seats)
    return _table(rows if keeps_score else [row[:-1] for row in rows], text_columns=2)


def _lengths(report: Report) -> str:
    turns = report.turns
    return (
        f"Length: {report.mean_turns:,.1f} turns and {report.mean_moves:,.1f} moves on average.\n"
        f"Turns: shortest {turns.shortest:,}, median {turns.median:,}, longest {turns.longest:,}; "
        f"nine games in ten take {turns.percentile_5:,} to {turns.percentile_95:,}."
    )


def _table(rows: Sequence[Sequence[str]], text_columns: int) -> str:
    """Columns of text to the left, then columns of numbers to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = "<" * text_columns + ">" * (len(widths) - text_columns)
    lines = (
        "   ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True))
        for row in rows
    )
    return "\n".join(line.rstrip() for line in lines)
