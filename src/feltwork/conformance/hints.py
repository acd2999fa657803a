"""A game's hints for bots, asked directly. In a search, their faults would only count as lost games."""

from __future__ import annotations

import math

from feltwork.conformance.report import Finding
from feltwork.conformance.sites import Site
from feltwork.conformance.walking import Turn
from feltwork.engine.identity import fingerprint
from feltwork.engine.presenter import Halt
from feltwork.engine.prompts import Prompt, running
from feltwork.model.bot_hints import BotHints
from feltwork.model.drawing import PASSED
from feltwork.model.moves import move_key
from feltwork.model.table import Table


def faults_at_decision(hints: BotHints, turn: Turn, prompt: Prompt) -> Finding | None:
    """The turn's table must be the current one, and stand at the prompt."""
    table, player, question, options = turn.table, prompt.player, prompt.question, prompt._options

    def is_legal(place: int) -> bool:
        if place == PASSED or not 0 <= place < len(options):
            return place in question.places
        return move_key(options[place], 1 << player.index) in question.keys

    before = _state(turn, table)
    moves = [options[place] for place in question.places if place != PASSED]
    priors = hints.priors(table.game, player, moves)
    if len(priors) not in (0, len(moves)) or not all(map(math.isfinite, priors)):
        return _fault(
            hints, turn, "priors", f"gave {len(priors)} numbers for {len(moves)} moves, or not finite ones"
        )
    if _state(turn, table) != before:
        return _fault(hints, turn, "priors", "changed the game, which hints may only read")
    place = hints.playout(table.game, player, options, is_legal)
    if place not in (None, PASSED) and not (isinstance(place, int) and is_legal(place)):
        return _fault(hints, turn, "playout", f"gave {place!r}, which is not the index of a legal option")
    if _state(turn, table) != before:
        return _fault(hints, turn, "playout", "changed the game, which hints may only read")
    return None


def faults_after_turn(hints: BotHints, turn: Turn) -> Finding | None:
    table = turn.walk.configuration.clone(turn.table)
    with running(table, turn.walk.seed):
        hints.evaluate(table.game, 0)
        is_judged = table.over or hints.is_settled(table.game, table.moves)
        payoffs = hints.payoffs(table.game) if is_judged else [0.0] * table.seats
    is_own = type(hints).payoffs is not BotHints.payoffs
    if is_own and (len(payoffs) != table.seats or not all(0 <= payoff <= 1 for payoff in payoffs)):
        return _fault(hints, turn, "payoffs", f"gave {payoffs}, and not a number from 0 to 1 for each seat")
    return None


def _state(turn: Turn, table: Table) -> bytes:
    return fingerprint(Halt(table, (), table), (), turn.walk.configuration.clone)


def _fault(hints: BotHints, turn: Turn, method: str, problem: str) -> Finding:
    code = getattr(type(hints), method).__code__
    text = f"{type(hints).__name__}.{method}() {problem}."
    return turn.finding(f"hints: {method}", text, Site(code.co_filename, code.co_firstlineno))
