"""A tournament as one HTML file in the style of a playtest's report."""

from __future__ import annotations

from jinja2 import ChoiceLoader, PackageLoader

from feltwork.playtest.answers import Chart, Datum
from feltwork.playtest.page.document import environment
from feltwork.tournaments.display import labels, ranking, remarks, standings_table, verdict
from feltwork.tournaments.standings import Tournament

_REPORTS = "feltwork.playtest.page"


def render(result: Tournament, replay: str | None) -> str:
    """`replay` is a command that shows one of the games."""
    loader = ChoiceLoader([PackageLoader(__package__), PackageLoader(_REPORTS)])
    return (
        environment()
        .overlay(loader=loader)
        .get_template("tournament.html")
        .render(
            kind="tournament",
            game=result.game,
            scenario=result.scenario,
            options=result.options,
            result=result,
            replay=replay,
            names=labels(result),
            standings=standings_table(result),
            verdict=verdict(result),
            remarks=remarks(result),
            charts=_charts(result),
            meetings=_meetings(result),
        )
    )


def _charts(result: Tournament) -> list[Chart]:
    names = labels(result)
    bots = [(names[place], result.bots[place]) for place in ranking(result) if result.bots[place].games]
    scores = [Datum(name, bot.score, bot.low, bot.high) for name, bot in bots]
    even = 1 / result.set_size if result.sides > 1 else None
    charts = [Chart("bars", "Score", scores, "Bot", "Share of its games won", percent=True, reference=even)]
    if result.sides == 1:
        points = [
            Datum(name, bot.mean_score, bot.mean_score_low, bot.mean_score_high)
            for name, bot in bots
            if bot.mean_score is not None
        ]
        return [*charts, Chart("bars", "Mean points", points, "Bot", "Points")]
    ratings = [
        Datum(name, bot.rating, bot.rating_low, bot.rating_high)
        for name, bot in bots
        if bot.rating is not None
    ]
    return [*charts, Chart("bars", "Rating", ratings, "Bot", "Elo above the first bot named")]


def _meetings(result: Tournament) -> Chart:
    names, order = labels(result), ranking(result)
    data = [
        Datum(names[place], meeting.score, meeting.low, meeting.high, group=names[other])
        for place in order
        for other in order
        if (meeting := result.cross[place][other])
    ]
    title = "How often the row's bot did better than the column's"
    return Chart("matrix", title, data, "Bot", "Share of their games", percent=True, reference=0.5)
