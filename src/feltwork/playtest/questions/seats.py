"""Are the seats fair?"""

from __future__ import annotations

import math
from typing import NamedTuple

from feltwork.engine.examining.counts import Topic
from feltwork.errors import FeltworkError
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import FEWEST_GAMES, SHARES, Inquiry, Study
from feltwork.playtest.statistics import Z95, Estimate, wilson
from feltwork.playtest.wording import listed, rate, roughly, signed

_FALSE_ALARMS = 0.01
"""At most about this share of playtests of a fair game call it unfair."""
_MATTERS = 0.02
_MOST_COUNTS = 6
_FEW_GAMES = 50
_USUAL_CAUSES = (
    " When one seat wins every game, the usual causes are a deck that is never shuffled"
    " or a turn that is never passed on."
)


class Standing(NamedTuple):
    """Wins by seat, where the bots cannot be the cause of a gap."""

    study: Study
    setting: str
    wins: tuple[int, ...]
    games: int

    def gap(self, one: int, other: int) -> Estimate:
        """If both seats can win at once, the true error is smaller."""
        first, second = self.wins[one] / self.games, self.wins[other] / self.games
        # A few games that all went one way would seem to leave no doubt, so one more win each is imagined.
        extra = int(self.games < _FEW_GAMES)
        games = self.games + 2 * extra
        ahead, behind = (self.wins[one] + extra) / games, (self.wins[other] + extra) / games
        return Estimate(first - second, math.sqrt((min(1, ahead + behind) - (ahead - behind) ** 2) / games))


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("seats", "Are the seats fair?")
    if not inquiry.is_competitive or not inquiry.main.tally.games:
        return result
    others = [study for study in inquiry.studies if study.bots != inquiry.main.bots and study.tally.games]
    standings = [*_first_standing(inquiry, result), *map(_standing, others)]
    by_count = _by_player_count(inquiry)
    tests = len(standings) + len(by_count)
    for place, standing in enumerate(standings):
        if finding := _advantage(standing, [*standings[:place], *standings[place + 1 :]], tests):
            result.findings.append(finding)
            break
    uneven = list(filter(None, (_advantage(standing, [], tests, counted=True) for standing in by_count)))
    # Other numbers of players earn a finding of their own only if the one asked for has none.
    if uneven and not result.findings:
        result.findings.append(max(uneven, key=lambda finding: finding.size or 0))
    result.remarks += [finding.text for finding in uneven if finding not in result.findings]
    if standings:
        result.charts.append(
            _chart(
                "Wins by seat", standings, even=sum(standings[0].wins) / standings[0].games / inquiry.seats
            )
        )
        if not result.findings:
            _say_how_even(standings[0], result)
    if by_count:
        result.charts.append(_chart("Wins by seat with other numbers of players", by_count))
    return result


def _standing(study: Study, setting: str = "") -> Standing:
    who = "random play" if study.is_random else f"{study.bots} in every seat"
    return Standing(study, setting or who, study.tally.wins, study.tally.games)


def _first_standing(inquiry: Inquiry, result: Answer) -> list[Standing]:
    """With different bots, a gap between seats may be theirs, so each takes each seat on the same deals."""
    main, seats = inquiry.main, inquiry.seats
    if len({bot.brain for bot in main.plan.bots}) == 1:
        return [_standing(main)]
    names = [bot.name for bot in main.plan.bots]
    games = min(main.tally.games, inquiry.affords(SHARES["rotation"] / seats, names))
    if games * seats < FEWEST_GAMES:
        needed = inquiry.effort_for(SHARES["rotation"], names)
        result.wants = f"The bots differ, so a gap between seats may be theirs: {needed} would rotate them."
        return []
    tables = [inquiry.play("Rotating the bots", names[turn:] + names[:turn], games) for turn in range(seats)]
    played = sum(table.tally.games for table in tables)
    data = []
    for name in dict.fromkeys(names):
        seated = [
            (table, seat) for table in tables for seat in range(seats) if table.plan.bots[seat].name == name
        ]
        wins, trials = sum(table.tally.wins[seat] for table, seat in seated), played * names.count(name)
        data.append(Datum(name, wins / max(1, trials), *wilson(wins, trials)))
    result.charts.append(
        Chart("bars", "Wins by bot, with seats rotated", data, "Bot", "Win rate", percent=True)
    )
    by_seat = tuple(sum(table.tally.wins[seat] for table in tables) for seat in range(seats))
    return [Standing(main, f"{listed(names)} taking each seat in turn", by_seat, played)] if played else []


def _by_player_count(inquiry: Inquiry) -> list[Standing]:
    declared, plan = inquiry.configuration.rules._options.get("players"), inquiry.plan
    if declared is None or declared.minimum is None or declared.maximum is None or plan.scenario:
        return []
    own = inquiry.configuration.options["players"]
    counts = [
        count for count in range(max(2, int(declared.minimum)), int(declared.maximum) + 1) if count != own
    ]
    counts = sorted(sorted(counts, key=lambda count: abs(count - own))[:_MOST_COUNTS])
    standings = []
    for count in counts:
        games = inquiry.affords(SHARES["players"] / len(counts) * min(1, own / count), ["random"])
        if games >= FEWEST_GAMES:
            try:
                study = inquiry.play(
                    f"{count} players", ["random"], games, options={**plan.options, "players": count}
                )
            except FeltworkError:
                # The other options may rule this count out.
                continue
            standings += [_standing(study, f"{count} players and random play")] * bool(study.tally.games)
    return standings


def _advantage(
    standing: Standing, checks: list[Standing], tests: int, counted: bool = False
) -> Finding | None:
    wins, games, seats = standing.wins, standing.games, range(len(standing.wins))
    best, worst = max(seats, key=wins.__getitem__), min(seats, key=wins.__getitem__)
    if best == worst:
        return None
    # These two are the most distant of all pairs, so the intervals are widened by the number of pairs.
    confidence = 1 - _FALSE_ALARMS / math.comb(len(seats), 2) / tests
    if wilson(wins[best], games, confidence)[0] <= wilson(wins[worst], games, confidence)[1]:
        return None
    gap, flips = standing.gap(best, worst), None
    text = (
        f"With {standing.setting}, seat {best} wins {rate(wins[best], games)} "
        f"and seat {worst} wins {rate(wins[worst], games)}.{_USUAL_CAUSES * (wins[best] == games)}"
    )
    for check in checks:
        other = check.gap(best, worst)
        contradicts = other.low <= 0 and other.high < gap.low / 2
        flips = flips or (True if contradicts else False if other.low > 0 else flips)
        text += f" {'But with' if contradicts else 'With'} {check.setting}, the gap is {signed(other)}."
    return Finding(
        "seat-advantage",
        f"seat {best} of {len(seats)}" if counted else f"seat {best}",
        text,
        size=gap.value,
        low=gap.low,
        high=min(1.0, gap.high),
        unit="share of games won, beyond the worst seat's",
        concern=gap.value >= _MATTERS,
        flips=flips,
        **standing.study.watch(standing.study.census.example(Topic.VICTORY, best) or 0),
    )


def _say_how_even(standing: Standing, result: Answer) -> None:
    seats = range(len(standing.wins))
    gap = standing.gap(max(seats, key=standing.wins.__getitem__), min(seats, key=standing.wins.__getitem__))
    why = f"the widest gap is {signed(gap)}"
    if standing.games < _FEW_GAMES:
        why = f"the best wins {rate(max(standing.wins), standing.games)}"
    result.remarks.append(f"With {standing.setting}, no seat is shown to be ahead: {why}.")
    if Z95 * gap.error > 1.25 * _MATTERS:
        # A gap is found four times in five when it is about 4.5 standard errors, given the strict test.
        needed = standing.games * (4.5 * gap.error / (2 * _MATTERS)) ** 2
        result.wants = (
            f"Too few games to rule out a small edge: {roughly(needed)} would find one of 4 points."
        )


def _chart(title: str, standings: list[Standing], even: float | None = None) -> Chart:
    data = [
        Datum(f"Seat {seat}", wins / standing.games, *wilson(wins, standing.games), group=standing.setting)
        for standing in standings
        for seat, wins in enumerate(standing.wins)
    ]
    return Chart("bars", title, data, "Seat", "Win rate", percent=True, reference=even)
