"""Comparisons and tunings as plain text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from feltwork.balancing import figures
from feltwork.balancing.comparing import Comparison
from feltwork.balancing.differences import Difference
from feltwork.balancing.goals import CHANGE, Outcome
from feltwork.balancing.intervals import Interval
from feltwork.balancing.trials import Setting
from feltwork.balancing.tuning import Tuning
from feltwork.playtest.display import describe_finding
from feltwork.playtest.wording import counted, listed, roughly

_MOST_DIFFERENCES, _MOST_LINES, _MOST_PROBLEMS = 30, 6, 8
_LONGEST = 90


def describe_comparison(comparison: Comparison) -> str:
    is_pair = comparison.old is not None
    title = (
        comparison.new
        if comparison.old in (None, comparison.new)
        else f"{comparison.old} and {comparison.new}"
    )
    games = counted(comparison.games, "game") + " of each version, on the same seeds" * is_pair
    parts = [f"{title}: {games}, seed {comparison.seed}, {comparison.executor}"]
    if is_pair:
        parts += [_differences(comparison.differences), _changes(comparison), _conclusion(comparison)]
    else:
        rows = [[name, _with_interval(name, each.new)] for name, each in comparison.figures.items()]
        parts.append(_table([["Figure", "Value (95% interval)"], *rows]))
    if comparison.games < comparison.requested_games:
        parts.append(f"Play stopped short of {comparison.requested_games:,} games, since it kept failing.")
    for label, faults in (("old", comparison.old_faults), ("new", comparison.new_faults)):
        parts += [f"In the {label} version:\n" * is_pair + describe_finding(fault) for fault in faults]
    if comparison.expectations:
        parts.append(_outcomes("Expected", comparison.expectations))
    return "\n\n".join(parts)


def _differences(found: Sequence[Difference]) -> str:
    if not found:
        return "What differs: nothing in the rules file, the options or the cards."
    lines = [line for each in found[:_MOST_DIFFERENCES] for line in _difference(each)]
    lines += [f"and {len(found) - _MOST_DIFFERENCES:,} more"] * (len(found) > _MOST_DIFFERENCES)
    return "\n  ".join(["What differs:", *lines])


def _difference(found: Difference) -> Iterator[str]:
    subject = _short(found.subject)
    if found.kind == "rules" and ":" in subject:
        yield subject
        for sign, text in (("-", found.old), ("+", found.new)):
            lines = [_short(line.strip()) for line in (text or "").splitlines()]
            yield from (
                f"  {sign} {line}" for line in lines[:_MOST_LINES] + ["..."] * (len(lines) > _MOST_LINES)
            )
    elif found.kind == "card":
        yield f"card {subject} {'added' if found.new else 'removed'}: {_short(found.new or found.old or '')}"
    else:
        was, now = (_short("(none)" if each is None else each) for each in (found.old, found.new))
        yield f"{found.kind + ' ' if found.kind != 'cell' else ''}{subject}: {was} -> {now}"


def _changes(comparison: Comparison) -> str:
    rows = [["Figure", "Old", "New", "Change (95% interval)", "Verdict"]]
    for name, figure in comparison.figures.items():
        places = _places(
            name, figure.change if figure.change and figure.change._reach else figure.new or figure.old
        )
        values = [_number(name, each.value, places) if each else "-" for each in (figure.old, figure.new)]
        change = "" if figure.verdict == "same" else _with_interval(name, figure.change, is_change=True)
        rows.append([name, *values, change, figure.verdict or ""])
    return _table(rows)


def _conclusion(comparison: Comparison) -> str:
    if comparison.changed:
        text = f"Changed beyond noise: {listed([_short(name) for name in comparison.changed], 10)}."
    elif all(figure.verdict == "same" for figure in comparison.figures.values()):
        text = "No change: every game came out the same in both versions."
    else:
        text = "No figure changed beyond noise."
    if comparison.games_wanted:
        text += (
            "\nThese are too few games to rule out a change of 2 points in a share, or of 2% in a mean: "
            f"about {roughly(comparison.games_wanted)} would do."
        )
    return text


def _outcomes(heading: str, outcomes: Sequence[Outcome]) -> str:
    rows = [
        [
            e.goal,
            _with_interval(e.figure, e.found, e.goal.startswith(CHANGE)),
            f"{e.status}. {e.advice}".strip(". "),
        ]
        for e in outcomes
    ]
    return _table([[heading, "Found (95% interval)", "Outcome"], *rows])


def describe_tuning(tuning: Tuning) -> str:
    tried = counted(len(tuning.trials), "setting")
    among = f"{tuning.combinations:,}" if tuning.combinations < 10**12 else "very many"
    how = f"a sweep of {tried}" if tuning.method == "sweep" else f"a search of {tried} among {among}"
    parts = [
        f"{tuning.game}: {how}, {counted(tuning.games, 'game')} each, seed {tuning.seed}, {tuning.executor}"
    ]
    failed = [each for each in tuning.trials if each.problem and not each.is_original]
    failed = [each for each in tuning.finalists if each.problem] + failed
    if failed:
        lines = [f"{_label(each)} {each.problem}" for each in failed[:_MOST_PROBLEMS]]
        lines += [f"and {len(failed) - _MOST_PROBLEMS:,} more"] * (len(failed) > _MOST_PROBLEMS)
        parts.append("\n  ".join(["Set aside:", *lines]))
    best = tuning.best
    if best is None:
        return "\n\n".join([*parts, "No setting can win: each is invalid, crashes or stalls."])
    rows = [
        [
            *(_short(value) for value in each.values.values()),
            *(_with_interval(t.figure, t.found) for t in each.targets),
            "original" * each.is_original,
        ]
        for each in tuning.finalists
        if each.problem is None
    ]
    headings = [*best.values, *(outcome.figure for outcome in best.targets), ""]
    parts.append(f"The best, on {best.games:,} fresh seeds (95% intervals):\n{_table([headings, *rows])}")
    verdict = "It meets every target." if tuning.met else "It is not shown to meet every target."
    if any(outcome.status == "missed" for outcome in best.targets):
        verdict = "It misses a target: try wider ranges, or vary something else."
    parts.append(f"Best: {_label(best)}. {verdict}\n{_outcomes('Target', best.targets)}")
    lines = [*(f"Wrote {path}." for path in tuning.sheets), *tuning.notes]
    lines += [f"To playtest it: {tuning.playtest_command}"] * bool(tuning.playtest_command)
    lines += [f"To compare it: {tuning.compare_command}"] * bool(tuning.compare_command)
    return "\n\n".join(filter(None, [*parts, "\n".join(lines)]))


def _label(setting: Setting) -> str:
    values = ", ".join(_short(f"{name}={value}") for name, value in setting.values.items())
    return values + " (the original)" * setting.is_original


def _places(figure: str, found: Interval | None) -> int:
    """Enough decimals to see the width of the interval."""
    reach = (found._reach if found else 0) * (100 if figures.is_share(figure) else 1)
    return max(1, min(6, -math.floor(math.log10(reach)))) if 0 < reach < math.inf else 1 if reach else 2


def _number(figure: str, value: float, places: int, sign: str = "") -> str:
    return f"{value:{sign}z,.{places}{'%' if figures.is_share(figure) else 'f'}}"


def _with_interval(figure: str, found: Interval | None, is_change: bool = False) -> str:
    if found is None:
        return "-"
    places = _places(figure, found)
    value, low, high = (
        _number(figure, each, places, "+" * is_change) for each in (found.value, found.low, found.high)
    )
    return f"{value} ({low} to {high})" if math.isfinite(found._reach) else value


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "..."


def _table(rows: Sequence[Sequence[str]]) -> str:
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return "\n".join(line.rstrip() for line in lines)
