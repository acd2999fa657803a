"""Does one strategy dominate?"""

from __future__ import annotations

from itertools import combinations, permutations

from feltwork.bots.arena import GREEDY, MCTS, MIND, RANDOM, Brain
from feltwork.bots.outside import OUTSIDE
from feltwork.bots.specs import BotError, bot_names, parse_bot
from feltwork.playtest.answers import Answer, Chart, Datum, Finding
from feltwork.playtest.inquiry import SHARES, Inquiry
from feltwork.playtest.questions.duels import Duel, duel
from feltwork.playtest.wording import listed, rate

_MOST_STRATEGIES = 6
_CLEAR = 1.1
"""A dominant strategy wins at least this many times its fair share against each of the others."""


def named(inquiry: Inquiry) -> list[str]:
    """The strategies and lists that were asked for, then the game's own."""
    rules = inquiry.configuration.rules
    found: dict[Brain, str] = {}
    for name in (*(bot.name for bot in inquiry.plan.bots), *bot_names(rules)):
        try:
            brain = parse_bot(name, rules).brain
        except BotError:
            # It needs a number, and has no default.
            continue
        if brain.kind not in (RANDOM, GREEDY, MCTS, MIND, OUTSIDE) and name not in ("best", "level"):
            found.setdefault(brain, name)
    return list(found.values())[:_MOST_STRATEGIES]


def answer(inquiry: Inquiry) -> Answer:
    result = Answer("strategies", "Does one strategy dominate?")
    if not inquiry.is_competitive:
        return result
    strategies = named(inquiry)
    if not strategies:
        result.remarks.append("The game has no named strategy or priority list to try.")
        return result
    duels = _round_robin(inquiry, strategies) if inquiry.effort else {}
    if not duels:
        needed = inquiry.effort_for(SHARES["strategies"], [inquiry.search])
        result.wants = f"{needed} would set its strategies against each other."
        return result
    data = [Datum(one, each.share, *each.bounds(), group=other) for (one, other), each in duels.items()]
    fair = next(iter(duels.values())).fair
    title = "Each row's share of the decided games against a field of each column's"
    result.charts.append(Chart("matrix", title, data, "Strategy", "Share", percent=True, reference=fair))
    for strategy in strategies:
        own = {other: each for (one, other), each in duels.items() if one == strategy}
        rivals = [other for other in strategies if other != strategy]
        # A lone strategy has only the search to beat.
        if all(other in own and _beats(own[other]) for other in rivals or [inquiry.search]):
            result.findings.append(_finding(strategy, own, rivals, inquiry.search))
    if not result.findings:
        result.remarks.append(
            f"No strategy clearly beats all that it meets, of {listed([*strategies, inquiry.search])}."
        )
    return result


def _round_robin(inquiry: Inquiry, strategies: list[str]) -> dict[tuple[str, str], Duel]:
    """Half of the effort goes to meeting the search, which is dearer."""
    pairs = list((combinations if inquiry.seats == 2 else permutations)(strategies, 2))
    shares = {(one, other): 1 / len(pairs) for one, other in pairs}
    shares |= {(one, inquiry.search): 1 / len(strategies) for one in strategies}
    duels = {}
    for (one, other), share in shares.items():
        if outcome := duel(inquiry, one, other, SHARES["strategies"] * share / (2 if pairs else 1)):
            duels[one, other] = outcome
            if inquiry.seats == 2:
                duels[other, one] = outcome._replace(wins=outcome.games - outcome.wins)
    return duels


def _beats(outcome: Duel) -> bool:
    return outcome.bounds(0.99)[0] > _CLEAR * outcome.fair


def _finding(strategy: str, duels: dict[str, Duel], rivals: list[str], search: str) -> Finding:
    beaten = {other: duels[other] for other in rivals or [search]}
    closest = min(beaten.values(), key=lambda each: each.share)
    results = [f"{rate(each.wins, each.games)} against {other}" for other, each in beaten.items()]
    text, flips = f"Of the decided games, {strategy} wins {listed(results)}.", None
    if not rivals:
        text += " A longer search may do better."
    elif check := duels.get(search):
        flips = check.bounds()[1] < check.fair
        text += f" {'But against' if flips else 'Against'} {search} it wins {rate(check.wins, check.games)}."
    low, high = closest.bounds()
    return Finding(
        "dominant",
        strategy,
        text,
        size=closest.share,
        low=low,
        high=high,
        unit="share of decided games won, against its closest rival",
        concern=bool(rivals) and not flips,
        flips=flips,
        **closest.study.watch(0),
    )
