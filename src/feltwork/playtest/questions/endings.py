"""What ends a game? It is part of the answer on length."""

from __future__ import annotations

from feltwork.engine.reasons import OTHER, UNSTATED
from feltwork.playtest.answers import Answer, Chart, Datum, Finding, Listing
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.statistics import wilson
from feltwork.playtest.sums import Ending
from feltwork.playtest.wording import listed, rate, share

_MOST_BARS = 20


def add_to(result: Answer, inquiry: Inquiry) -> None:
    main, strongest = inquiry.main, inquiry.studies[-1]
    endings, games = ranked(main), main.tally.games
    if not endings:
        return
    if [reason for reason, _ in endings] == [UNSTATED]:
        result.remarks.append(
            'Give each ending a reason, as in win(player, "reached the goal"), to count them.'
        )
        return
    text = f"With {main.bots}, what ends a game is {_shares(main)}."
    studies = [main]
    if strongest.bots != main.bots and strongest.tally.endings:
        studies.append(strongest)
        if set(strongest.tally.endings) | set(main.tally.endings) != {endings[0][0]}:
            text += f" With {strongest.bots} it is {_shares(strongest)}."
    commonest = endings[0][1]
    low, high = wilson(commonest.count, games)
    result.findings.append(
        Finding(
            "length",
            "endings",
            text,
            size=commonest.count / games,
            low=low,
            high=high,
            unit="share of games with the commonest ending",
            concern=False,
            **main.watch(commonest.game),
        )
    )
    if OTHER in main.tally.endings:
        result.remarks.append(f"{OTHER} stands for reasons with no words that are written out in the rules.")
    data = [
        Datum(reason, each.count / study.tally.games, *wilson(each.count, study.tally.games), study.bots)
        for study in studies
        for reason, each in ranked(study)[:_MOST_BARS]
    ]
    if len({datum.label for datum in data}) > 1:
        result.charts.append(
            Chart("bars", "What ends a game", data, "Reason", "Share of games", percent=True)
        )
    rows: list[list[str | int]] = [
        [reason, each.count, rate(each.count, games), _example(main, each)] for reason, each in endings
    ]
    result.listings.append(Listing("Endings", ["Reason", "Games", "Share", "A game to watch"], rows))


def ranked(study: Study) -> list[tuple[str, Ending]]:
    return sorted(study.tally.endings.items(), key=lambda item: (-item[1].count, item[0]))


def _shares(study: Study) -> str:
    if len(study.tally.endings) == 1 and ranked(study)[0][1].count == study.tally.games:
        return f"always {_quoted(ranked(study)[0][0])}"
    return listed(
        [f"{_quoted(reason)} in {share(each.count / study.tally.games)}" for reason, each in ranked(study)],
        most=4,
    )


def _quoted(reason: str) -> str:
    return reason if reason in (OTHER, UNSTATED) else f"“{reason}”"


def _example(study: Study, ending: Ending) -> str:
    cited = study.watch(ending.game)
    return str(cited["command"] or f"seed {cited['seed']}")
