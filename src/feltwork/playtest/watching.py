"""Playing one game of a series again, as a match that can be read and saved."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Sequence
from dataclasses import dataclass

from feltwork.bots.arena import RANDOM
from feltwork.bots.referee import Referee
from feltwork.bots.runner import Executor, Runner
from feltwork.engine.examining.examiner import Examination
from feltwork.engine.faults import Endless, RuleFault
from feltwork.engine.match import Match, Move
from feltwork.errors import FeltworkError
from feltwork.playtest.plan import Plan

_MOST_IN_AN_ENDLESS_TURN = 100
"""A match replays its turn for each move, so following all of them would take minutes."""


@dataclass(frozen=True)
class Showing:
    match: Match | None
    """As far as the game gets. None if it fails before anybody can move."""
    fault: RuleFault | None = None
    fatal_move: Move | None = None
    """The move after the match's last, which leads to the fault."""
    note: str | None = None


def watch(plan: Plan, executor: Executor = "auto") -> Showing:
    """The first game of a series."""
    salt = plan.examination.salt if plan.examination else 0
    if salt or any(bot.brain.kind != RANDOM for bot in plan.bots):
        examination = Examination(1, whims=plan.noise, salt=salt)
        runner = Runner(plan.configuration, plan.bots, executor, examination=examination, may_draft=True)
    else:
        # One random game is over before it could be compiled.
        quickest: Executor = "interpreter" if executor == "auto" else executor
        runner = Runner(plan.configuration, plan.bots, quickest, "moves")
    worker = runner.worker()
    with contextlib.closing(worker):
        batch = worker.play_interruptibly(plan.seed, 0, 1)
    fault = batch.fault
    if isinstance(worker, Referee):
        notes = [runner.note, *(str(forfeit) for _, _, forfeit in batch.forfeits)]
        return Showing(worker.match, fault, note="\n".join(filter(None, notes)) or None)
    # What the rules print has been seen once already.
    with contextlib.redirect_stdout(io.StringIO()):
        match, fatal_move = follow(plan, worker.moves, fault)
    return Showing(match, fault, fatal_move, None if fault else runner.note)


def follow(plan: Plan, keys: Sequence[int], fault: RuleFault | None) -> tuple[Match | None, Move | None]:
    match = move = None
    imagines = any(bot.brain.imagines for bot in plan.bots)
    try:
        if keys or imagines or not isinstance(fault, Endless):
            match = Match(plan.configuration, plan.seed)
        for number, key in enumerate(keys):
            assert match is not None
            move = _move_of(match, key)
            if isinstance(fault, Endless):
                # Unless a bot only imagined the loop, the last move would keep us waiting for it again.
                if number == len(keys) - 1 and not imagines:
                    return match, move
                if len(match.position._halt.script) >= _MOST_IN_AN_ENDLESS_TURN < len(keys) // 10:
                    break
            match.play_move(*move)
    except RuleFault:
        if fault is None:
            raise
        return match, move
    return match, None


def _move_of(match: Match, key: int) -> Move:
    position = match.position
    waiting = zip(position._halt.prompts, position._staged, strict=True)
    prompt = next((prompt for prompt, answer in waiting if answer is None), None)
    if prompt is None or key not in prompt.question.keys:
        raise FeltworkError(
            f"The rules played differently when this game was replayed, at move {len(match.moves) + 1}. "
            "`feltwork check` may tell why."
        )
    return Move(prompt.seat, prompt.moves[prompt.question.keys.index(key)])
