"""A report as text for a terminal."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from feltwork.playtest.answers import Finding
from feltwork.playtest.report import Report, is_failure
from feltwork.playtest.wording import counted, decimals, listed

WIDTH = 100
_MOST_OF_A_KIND = 5
_INDENT = "  "
_EFFORT = re.compile(r"--effort (\d+) would (.+)\.")
_NO_BREAK = "\N{NO-BREAK SPACE}"


class Passage(NamedTuple):
    text: str = ""
    style: Literal["plain", "heading", "aside", "fault", "concern"] = "plain"


def describe(report: Report) -> str:
    return "\n".join(passage.text for passage in passages(report))


def passages(report: Report, width: int = WIDTH) -> Iterator[Passage]:
    """The heading and the seats, then faults, concerns and descriptions, and last how to learn more."""
    yield Passage(_heading(report), "heading")
    if report.games:
        yield from (Passage(), Passage(_seats(report)))
    if report.mean_turns:
        yield from (Passage(), Passage(_lengths(report)))
    faults = list(filter(is_failure, report.findings))
    concerns = [finding for finding in report.findings if finding.concern and not is_failure(finding)]
    yield from _section(Passage("Faults", "fault"), faults, width)
    yield from _section(Passage("Concerns", "concern"), concerns, width)
    descriptions = [finding for finding in report.findings if not finding.concern]
    yield from _section(Passage("How it plays", "heading"), descriptions, width)
    for remark in report._people.remarks if report._people else [_spent(report)]:
        yield from (Passage(), Passage(_wrapped(remark, width)))
    if report.command:
        yield Passage(f"To repeat it: {report.command}", "aside")
    # Rules that fail need mending before they need more games.
    if not faults and (wants := _wants(report)):
        yield from (Passage(), Passage("To learn more", "heading"))
        yield from (Passage(_wrapped(want, width, _INDENT)) for want in wants)


def describe_finding(finding: Finding) -> str:
    again = f"\nTo watch that game: {finding.command}" if finding.command else ""
    return f"{_told(finding)}{again}"


def _told(finding: Finding) -> str:
    kind = "endings" if (finding.kind, finding.subject) == ("length", "endings") else finding.kind
    label = "" if is_failure(finding) else kind.replace("-", " ").capitalize()
    label += " (flips with the bots' strength)" if finding.flips else ""
    return f"{label}: {finding.text}" if label else finding.text


def _section(title: Passage, findings: Sequence[Finding], width: int) -> Iterator[Passage]:
    if findings:
        yield from (Passage(), title)
    for place, finding in enumerate(findings):
        alike = [each for each in findings if each.kind == finding.kind]
        rank = sum(each.kind == finding.kind for each in findings[:place])
        if is_failure(finding):
            # A line of source, and the calls that led to it, keep their shape.
            *story, rate = _told(finding).split("\n")
            yield from (Passage(_INDENT + line) for line in story)
            yield Passage(_wrapped(rate, width, 2 * _INDENT, hanging=False))
        elif rank < _MOST_OF_A_KIND or len(alike) == _MOST_OF_A_KIND + 1 or not finding.concern:
            yield Passage(_wrapped(_told(finding), width, _INDENT))
        else:
            if rank == _MOST_OF_A_KIND:
                rest = listed([each.subject for each in alike[rank:]], most=20)
                yield Passage(_wrapped(f"Likewise {rest}: --json has their figures.", width, _INDENT))
            continue
        if finding.concern and finding.command:
            yield Passage(f"{2 * _INDENT}Watch: {finding.command}", "aside")


def _wrapped(text: str, width: int, indent: str = "", hanging: bool = True) -> str:
    further = indent + _INDENT if indent and hanging else indent
    lines = textwrap.wrap(
        text.replace("--effort ", f"--effort{_NO_BREAK}"),
        width,
        initial_indent=indent,
        subsequent_indent=further,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines).replace(f"--effort{_NO_BREAK}", "--effort ")


def _heading(report: Report) -> str:
    games = counted(report.games, "game")
    if report._people:
        left_out = sum(report._people.left_out.values())
        return f"{report.game}: {games} between people" + f", and {left_out:,} left out" * bool(left_out)
    if report.games < report.requested_games:
        why = "interrupted" if report.interrupted else "it kept failing"
        games = f"{report.games:,} of {report.requested_games:,} games ({why})"
    elif report.interrupted:
        games += " (interrupted)"
    start = f" from {report.scenario}" if report.scenario else ""
    return f"{report.game}{start}: {games}, seed {report.seed}, {report.executor}, {report.seconds:.2f} s"


def _spent(report: Report) -> str:
    text = f"Played {counted(report.games, 'game')}, and examined {report.examined:,} of them."
    if report.further_games:
        bots = f", with {listed(report.further_bots, most=8)}" if report.further_bots else ""
        text += f" An effort of {report.effort:g} went on {report.further_games:,} more{bots}."
    return text + (" No further series follow a fault." if report.crash else "")


def _wants(report: Report) -> list[str]:
    """What the answers lack. All that needs effort becomes one sentence, and then each that needs games."""
    wants = list(dict.fromkeys(answer.wants for answer in report._answers if answer.wants))
    efforts = [match for want in wants if (match := _EFFORT.search(want))]
    lines = [want for want in wants if not _EFFORT.search(want)]
    if efforts and not report.interrupted:
        aims = [match[2].replace("rotate them", "rotate the bots through the seats") for match in efforts]
        joined = ", and ".join(filter(None, [", ".join(aims[:-1]), aims[-1]]))
        lines.insert(0, f"--effort {max(int(match[1]) for match in efforts)} would {joined}.")
    if not lines and report.effort and not report.interrupted:
        lines.append("A run four times as long would halve the intervals, or play stronger searches.")
    return lines


def _seats(report: Report) -> str:
    percent = f".{decimals(report.games)}%"
    rows = [["Seat", "Player" if report._people else "Bot", "Wins", "Rate", "95% interval", "Mean score"]]
    for number, seat in enumerate(report.seats):
        interval = f"{seat.low:{percent}} to {seat.high:{percent}}"
        score = "-" if seat.mean_score is None else f"{seat.mean_score:z,.2f}"
        rows.append([str(number), seat.bot, f"{seat.wins:,}", f"{seat.win_rate:{percent}}", interval, score])
    rows.append(["Draws", "", f"{report.draws:,}", f"{report.draw_rate:{percent}}", "", ""])
    if report.unfinished:
        rate = report.unfinished / report.games
        rows.append(["Unfinished", "", f"{report.unfinished:,}", f"{rate:{percent}}", "", ""])
    keeps_score = any(seat.mean_score not in (0, None) for seat in report.seats)
    return _table(rows if keeps_score else [row[:-1] for row in rows], text_columns=2)


def _lengths(report: Report) -> str:
    turns = report.turns
    means = f"Length: {report.mean_turns:,.1f} turns and {report.mean_moves:,.1f} moves on average."
    if turns.shortest == turns.longest:
        return means
    return (
        f"{means}\nTurns: shortest {turns.shortest:,}, median {turns.median:,}, longest {turns.longest:,}; "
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
