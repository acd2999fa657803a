"""A tournament in words and tables, for the terminal and the page."""

from __future__ import annotations

import textwrap
import unicodedata
from collections.abc import Callable

from feltwork.playtest.answers import Listing
from feltwork.playtest.display import WIDTH
from feltwork.playtest.wording import counted, decimals
from feltwork.tournaments.standings import Standing, Tournament

_LONGEST_NAME = 40


def labels(result: Tournament) -> list[str]:
    """The names, numbered where one is entered twice."""
    names = [bot.name for bot in result.bots]
    return [
        f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


def ranking(result: Tournament) -> list[int]:
    """The bots' places in the list, the best first. By rating, since they may have met different fields."""
    return sorted(
        range(len(result.bots)),
        key=lambda place: (result.bots[place].rating is None, -(result.bots[place].rating or 0)),
    )


def standings_table(result: Tournament) -> Listing:
    percent, bots = f"{{:.{decimals(result.games)}%}}".format, result.bots
    keeps_score = any(bot.mean_score for bot in bots)
    cells: list[tuple[str, Callable[[Standing], str], bool]] = [
        ("Games", lambda bot: f"{bot.games:,}", True),
        ("Score", lambda bot: percent(bot.score) if bot.games else "-", True),
        ("95% interval", lambda bot: f"{percent(bot.low)} to {percent(bot.high)}", True),
        ("Elo", lambda bot: "-" if bot.rating is None else _signed(bot.rating), len(bots) > 1),
        ("95% interval", lambda bot: "-" if bot is bots[0] else _rating_range(bot), len(bots) > 1),
        (
            "Mean points",
            lambda bot: "-" if bot.mean_score is None else f"{bot.mean_score:z,.2f}",
            keeps_score,
        ),
        ("95% interval", _points_range, keeps_score and result.sides == 1),
        ("Forfeits", lambda bot: f"{sum(bot.forfeits.values()):,}", any(bot.forfeits for bot in bots)),
        ("ms a move", _milliseconds, any(bot.seconds_per_move is not None for bot in bots)),
    ]
    shown, names = [(heading, cell) for heading, cell, is_shown in cells if is_shown], labels(result)
    rows: list[list[str | int]] = [
        [f"{rank}. {names[place]}", *(cell(bots[place]) for _, cell in shown)]
        for rank, place in enumerate(ranking(result), start=1)
    ]
    return Listing("Standings", ["Bot", *(heading for heading, _ in shown)], rows)


def _signed(elo: float) -> str:
    return f"{round(elo):+,}" if round(elo) else "0"


def _rating_range(bot: Standing) -> str:
    low = "-∞" if bot.rating_low is None else _signed(bot.rating_low)
    return f"{low} to " + ("+∞" if bot.rating_high is None else _signed(bot.rating_high))


def _points_range(bot: Standing) -> str:
    return "-" if bot.mean_score_low is None else f"{bot.mean_score_low:z,.2f} to {bot.mean_score_high:z,.2f}"


def _milliseconds(bot: Standing) -> str:
    return "-" if bot.seconds_per_move is None else f"{1000 * bot.seconds_per_move:,.2f}"


def cross_listing(result: Tournament) -> Listing:
    order, names = ranking(result), labels(result)
    rows: list[list[str | int]] = []
    for rank, place in enumerate(order, start=1):
        meetings = (result.cross[place][other] for other in order)
        cells = (f"{each.score:.{decimals(each.games)}%}" if each else "-" for each in meetings)
        rows.append([f"{rank}. {names[place]}", *cells])
    return Listing("Cross table", ["Against", *(f"{rank + 1}." for rank in range(len(order)))], rows)


def verdict(result: Tournament) -> str | None:
    """What the sequential test came to."""
    if (test := result.sprt) is None:
        return None
    first, second = labels(result)
    low, high = f"{test.low:zg}", f"{test.high:zg}"
    figures = f"(log-likelihood ratio {test.log_ratio:+z.2f}, bounds ±{test.bound:.2f})"
    if test.verdict == "undecided":
        return f"Undecided whether {first} leads {second} by {low} or by {high} Elo {figures}."
    if test.verdict == "better":
        return f"{first} passes the test against {second}: its lead is shown to be above {low} Elo {figures}."
    return f"{first} fails the test against {second}: its lead is shown to be below {high} Elo {figures}."


def remarks(result: Tournament) -> list[str]:
    lines = []
    if result.sides == 1:
        lines.append(
            "There are no opponents in this game, so each bot played the same deals by itself. "
            "Ratings and the cross table go by who won each deal, and then by who had more points."
        )
    if result.games % result.set_size:
        lines.append(
            f"The last deal had {result.games % result.set_size} of its {result.set_size} games. "
            f"A multiple of {result.set_size} games treats all bots alike."
        )
    if result.games and result.games < result.cycle and not result.sprt:
        lines.append(f"It takes {result.cycle:,} games to play every seating once.")
    if result.unfinished:
        counts = "lost" if result.sides == 1 else "drawn"
        lines.append(f"{counted(result.unfinished, 'game')} reached the limit of turns, counted as {counts}.")
    for name, bot in zip(labels(result), result.bots, strict=True):
        if bot.forfeits:
            causes = ", ".join(f"{count:,} by {cause}" for cause, count in bot.forfeits.items())
            lines.append(f"Forfeits of {name}: {causes}. {bot.first_forfeit}")
    return lines


def describe(result: Tournament) -> str:
    games = counted(result.games, "game")
    if result.interrupted:
        games = f"{result.games:,} of {result.requested_games:,} games (interrupted)"
    start = f" from {result.scenario}" if result.scenario else ""
    how = f", {result.executor}, {result.seconds:.2f} s" if result.executor else ""
    parts = [f"{result.game}{start}: {games}, seed {result.seed}{how}"]
    if result.games:
        parts.append(_table(standings_table(result)))
    if result.games and len(result.bots) > 2:
        parts.append(_table(cross_listing(result)))
    notes = filter(None, [verdict(result), *remarks(result)])
    parts.append("\n".join(textwrap.fill(note, WIDTH, break_long_words=False) for note in notes))
    parts.append(f"To repeat it: {result.command}" if result.command else "")
    return "\n\n".join(filter(None, parts))


def _table(listing: Listing) -> str:
    rows = [list(listing.columns), *([str(cell) for cell in row] for row in listing.rows)]
    for row in rows:
        name = row[0].replace("\n", "\\n").replace("\t", "\\t")
        # Long commands and paths differ at either end.
        half = _LONGEST_NAME // 2
        row[0] = name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "   ".join([row[0] + " " * (widths[0] - _width(row[0])), *map(str.rjust, row[1:], widths[1:])])
        for row in rows
    )


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)
