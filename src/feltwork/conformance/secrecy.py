"""Looking for leaks: a seat must not be able to tell a turn from its twins."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from feltwork.bots.worker import Worker
from feltwork.conformance.blaming import blame
from feltwork.conformance.differences import Difference, difference
from feltwork.conformance.observing import MOVE, Observer
from feltwork.conformance.report import Finding, Outcome
from feltwork.conformance.sites import Site
from feltwork.conformance.twins import KEPT, Twin, real_twin
from feltwork.conformance.walking import Turn
from feltwork.engine.prompts import running
from feltwork.model.game import Game
from feltwork.model.generators import Luck
from feltwork.model.table import EVERYONE

_MOST_MOVES = 150
"""Only so many of one turn's moves are followed, so that no turn takes the whole budget."""
_MOST_VISITS = 12
"""To one turn. In a small game, more would only repeat the same twins."""
_MOST_MOVERS = 3
_AFTER_A_LEAK = 30
"""Once a leak is found, the budget is divided by this, since most of what follows is the same leak."""
_LOOKED = (
    "A rule has looked at a hidden card. If players are meant to learn what it found, declare that with "
    'hint(), or for "if you can, you must" with choose(..., priority=). '
    'The manual\'s "Who knows what" shows both.'
)


def has_secrets(turn: Turn) -> bool:
    """Whether anyone lacks any knowledge before, in or after a turn."""
    tables = (turn.snapshot, turn.table)
    return (
        any(card._seen != EVERYONE for table in tables for card in table.cards)
        or any(table.secrets for table in tables)
        or any(entry.kind == "shuffle" or entry.audience not in (0, EVERYONE) for entry in turn.entries)
    )


def denial_of_truth(turn: Turn) -> Finding | None:
    """If the game calls its true state impossible, bots would think in every world but that."""
    method = type(turn.table.game).is_possible
    if method is Game.is_possible:
        return None
    table = turn.walk.configuration.clone(turn.table)
    with running(table, turn.walk.seed):
        if table.game.is_possible():
            return None
    text = "is_possible() is false of the true game after this turn. It may rule out only what is disproved."
    return turn.finding("impossible", text, Site(method.__code__.co_filename, method.__code__.co_firstlineno))


def look_for_leaks(turns: Sequence[Turn], budget: int, luck: Luck, outcome: Outcome) -> None:
    """The budget is in views, each weighed by the cards on the table."""
    spent, told = 0, set[tuple[str, Site | None]]()
    for turn in _by_novelty(turns, luck):
        for seat in _viewers(turn, luck):
            truth = Observer(turn.walk.configuration, turn.snapshot, seat).observe(turn.script[:_MOST_MOVES])
            twins = list(_twins(truth, luck))
            spent += sum(1 + len(each.moments) for each in (truth, *twins)) * (30 + len(turn.table.cards))
            outcome.count("pairs of views", sum(len(twin.moments) for twin in twins))
            for twin in twins:
                if twin.differs and ((found := difference(twin)).subject, found.site) not in told:
                    told.add((found.subject, found.site))
                    outcome.add(_leak(turn, twin, found))
            outcome.add(_early_showing(turn, truth, luck))
        if spent >= budget // (_AFTER_A_LEAK if outcome.status == "failed" else 1):
            return


def _viewers(turn: Turn, luck: Luck) -> list[int | None]:
    """The seats that move in a turn, and one onlooker, who may be a spectator."""
    moved = {move.seat for move in turn.walk.moves[turn.earlier : turn.earlier + len(turn.script)]}
    seats = sorted([*range(turn.snapshot.members), None], key=lambda _: luck.word())
    movers = [seat for seat in seats if seat in moved]
    return [*movers[:_MOST_MOVERS], next(seat for seat in seats if seat not in moved)]


def _by_novelty(turns: Sequence[Turn], luck: Luck) -> Iterator[Turn]:
    """Beginnings first, then the turns in which something is done that the fewest before them did."""
    waiting = [(turn, _features(turn)) for turn in sorted(turns, key=lambda _: luck.word())]
    waiting.sort(key=lambda pair: pair[0].snapshot.begun or pair[0].walk is not turns[0].walk)
    met: Counter[str] = Counter()
    for _ in range(_MOST_VISITS):
        left, bar = waiting, 1
        while left:
            later = []
            for turn, features in left:
                if min(met[feature] for feature in features) < bar:
                    met.update(features)
                    yield turn
                else:
                    later.append((turn, features))
            left, bar = later, bar * 2


def _features(turn: Turn) -> set[str]:
    lines = {re.sub(r"\d+", "", entry.text) for entry in turn.entries if entry.kind != "card"}
    return lines | {f"{turn.snapshot.begun} {turn.site}"}


def _twins(truth: Observer, luck: Luck) -> Iterator[Twin]:
    """Some that fit the whole turn, and some only its start, since a card may leak before it shows."""
    moments = [moment for moment in truth.moments if moment.view is not None]
    news = [
        place
        for place, (moment, following) in enumerate(pairwise(moments))
        if any(each.kind != MOVE for each in truth.declarations[moment.declared : following.declared])
    ]
    horizons = [len(moments) - 1] if moments else []
    for horizon in horizons + ([news[luck.below(len(news))]] if news else []):
        for kept in KEPT:
            twin = Twin(truth, luck, horizon, kept).play()
            yield twin
            if twin.differs or twin.agreed > horizon:
                break


def _who(observer: Observer) -> str:
    seat = None if observer.seat is None else observer.table.seat_of(observer.seat)
    names = [str(player) for player in observer.table.players if player.seat == seat]
    return " / ".join(names) or "A spectator"


def _leak(turn: Turn, twin: Twin, first: Difference) -> Finding:
    cause = blame(twin, lambda other: difference(other).subject == first.subject)
    found = difference(cause.twin)
    lines = [
        f"{_who(twin)} can tell apart two games that differ only in what is hidden from them: {found.text}."
    ]
    site, remedy = found.site, found.remedy
    if cause.cards:
        lines.append(f"What is hidden: {cause.cards}.")
        if found.subject in ("zone", "moves"):
            remedy = (
                _LOOKED
                if found.subject == "zone"
                else f"{_LOOKED} If not, build the options from what is known."
            )
        site = site or cause.fork
    text = "\n".join([*lines, remedy])
    return turn.finding(f"leak: {found.subject}", text, site, twin.truth.moments[twin.agreed].made)


def _early_showing(turn: Turn, truth: Observer, luck: Luck) -> Finding | None:
    """Rules may show a secret choice when they like, but hardly just before a rival makes theirs."""
    sealed = [place for place, made in enumerate(truth.made) if made.audience != EVERYONE and not made.cards]
    if len(sealed) < 2 or sealed[1] != sealed[0] + 1:
        return None
    first = sealed[0]
    theirs, ours = truth.made[first : first + 2]
    horizon = next((place for place, moment in enumerate(truth.moments) if moment.made == first + 1), None)
    if horizon is None or theirs.audience & truth.eyes or not ours.audience & truth.eyes:
        return None
    twin = Twin(truth, luck, horizon, 100, free=True).play()
    if not twin.differs or twin.agreed != horizon:
        return None
    found = difference(twin)
    text = (
        f"{_who(twin)} can tell what was chosen with secret=True, before making a secret choice in turn. "
        f"In two games that differ only in that choice, {found.text}.\n"
        "Hold it in a local variable until all have chosen, or use choose_together()."
    )
    return turn.finding("shown early", text, found.site, first + 1, is_fault=False)


def compare_bots(turns: Sequence[Turn], bot: Worker, pairs: int, luck: Luck, outcome: Outcome) -> None:
    """A bot must choose alike in a position and in its twin."""
    asking = [turn for turn in turns if turn.script]
    for _ in range(pairs if asking else 0):
        turn = asking[luck.below(len(asking))]
        made = luck.below(min(len(turn.script), _MOST_MOVES))
        seat = turn.walk.moves[turn.earlier + made].seat
        truth = Observer(turn.walk.configuration, turn.snapshot, seat).observe(turn.script[:made])
        twin = real_twin(truth, luck)
        if twin is None:
            continue
        seed, choices = luck.word(), set()
        for start, observer in ((turn.snapshot, truth), (twin.start, twin)):
            # Any moves will do for those who come earlier in a simultaneous round.
            earlier = [prompt.question.keys[0] for prompt in observer.posed[: made - observer.cursor]]
            choices.add(bot.move(start, [*observer.script[: observer.cursor], *earlier], seat, seed))
        outcome.count("pairs of bots' choices")
        if len(choices) > 1:
            text = (
                f"A search for {_who(truth)} chooses differently in two games that look the same to them.\n"
                "Views leave out a field whose name starts with an underscore, but bots do not. "
                "Keep hidden things in a zone or a Secret."
            )
            outcome.add(turn.finding("leak: bot", text, None, truth.cursor))
            return
