"""The studio's end of the workers that run the rules: it replaces one whose job an edit has overtaken."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any, TypeVar

from feltwork.server.refusals import Refusal
from feltwork.studio.bench import _TAGGED, Bench
from feltwork.studio.folder import tag_of
from feltwork.studio.rules import stepping, traces
from feltwork.studio.rules.hands import SCENARIOS, Game, Start
from feltwork.studio.workers import Overtaken

T = TypeVar("T")

STEPPING, CHECKING = "rules", "checking the rules"
"""Compiling takes seconds, and no step should wait for it."""
_PATIENCE = 1.0
_DIED = "The rules' process died or hung."


def game_at(bench: Bench, start: Start | None = None) -> Game:
    """The rules as they stand, after a check that a scenario lies in the folder."""
    if (rules := bench.subject.rules) is None:
        raise Refusal("missing", "This game has no rules yet.")
    scenario = start.scenario if start and isinstance(start.scenario, str) else None
    if scenario is not None:
        bench.folder.path(scenario)
    files = bench.state["files"]
    read = [
        (name, tag)
        for name, tag in files.items()
        if name == scenario or (name.lower().endswith(_TAGGED) and not name.startswith((SCENARIOS, ".")))
    ]
    return Game(str(bench.folder.root), rules, tag_of(repr(sorted(read)).encode()))


class Desk:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._jobs: dict[str, list[Game]] = {STEPPING: [], CHECKING: []}
        self.image_folders = [str(bench.folder.root)]

    async def run(self, worker: str, function: Callable[..., T], start: Start | None, *arguments: Any) -> T:
        """The function first gets the game. If an edit overtakes it, it is run once more, on the new one."""
        with contextlib.suppress(Overtaken):
            return await self._attempt(worker, function, game_at(self._bench, start), *arguments)
        return await self._attempt(worker, function, game_at(self._bench, start), *arguments)

    async def _attempt(self, worker: str, function: Callable[..., T], game: Game, *arguments: Any) -> T:
        jobs = self._jobs[worker]
        if any(other != game for other in jobs):
            await self._bench.workers.restart(worker)
        if worker == STEPPING and all(other != game for other in jobs):
            traces.forget(self._bench.folder)
        jobs.append(game)
        try:
            return await self._bench.workers.attempt(worker, function, game, *arguments)
        except Refusal as refusal:
            if refusal.message != _DIED:
                raise
            raise Refusal("fault", "The rules' process ended without an answer.") from None
        finally:
            jobs.remove(game)

    async def whereabouts(self) -> dict[str, Any] | None:
        """Where the stepper is, or where it died. None if it is idle, or is stuck in one call into C."""
        if not self._jobs[STEPPING]:
            return traces.left_in(self._bench.folder)
        with contextlib.suppress(TimeoutError, Refusal):
            return await asyncio.wait_for(
                self._bench.workers.attempt(STEPPING, stepping.whereabouts), _PATIENCE
            )
        return None

    async def stop(self) -> dict[str, Any] | None:
        """End the stepper's process, and give where it was."""
        found = await self.whereabouts()
        if found is None and self._jobs[STEPPING] and traces.SIGNAL is not None:
            await self._bench.workers.end_by_signal(STEPPING, traces.SIGNAL, _PATIENCE)
        await self._bench.workers.stop(STEPPING)
        left = traces.left_in(self._bench.folder)
        return found or left
