"""Starting a playtest in its worker, telling the tabs how it goes, and keeping what comes of it."""

from __future__ import annotations

import asyncio
import contextlib
import time
from typing import Any

from feltwork.server.dealers.jobs import encoded
from feltwork.server.refusals import Refusal
from feltwork.studio.bench import Bench
from feltwork.studio.playtests import playing, runs
from feltwork.studio.playtests.comparing import compared
from feltwork.studio.playtests.runs import Archive, Order, Run
from feltwork.studio.rules.desk import game_at
from feltwork.studio.rules.hands import SCENARIOS, Game

_WORKER = "playtest"
_LOOK, _SAVE = 0.25, 5.0
"""The seconds between two looks at the figures, and two saves of them."""
_GRACE = 8.0
"""The seconds that a playtest has to stop by itself."""
_EDITED = "The game's files changed, and the rest of the run might have used the new ones."
_ENDED = "The rules' process exited, crashed or hung."


class Director:
    def __init__(self, bench: Bench) -> None:
        self._bench, self.archive = bench, Archive(bench.folder)
        self._running: Run | None = None
        self._stopped_at: float | None = None
        self._told = 0
        bench.workers.spared.add(_WORKER)

    def view(self, run_id: str = "", against: str = "") -> dict[str, Any]:
        """A run, by default the latest, beside another, by default the one before it that played games."""
        kept = self.archive.runs
        run = kept.get(run_id) or next(reversed(kept.values()), None)
        earlier = (each for each in reversed(kept.values()) if run and each.id < run.id and each.games)
        previous = kept.get(against) or next(earlier, None)
        listed = {"id", "started", "games", "status", "bots", "start"}
        return {
            "type": "playtest",
            "told": self._told,
            "runs": [each.model_dump(mode="json", include=listed) for each in reversed(kept.values())],
            "run": run and run.model_dump(mode="json"),
            "previous": previous and previous.model_dump(mode="json"),
            "comparison": compared(previous, run) if run and previous else None,
        }

    def start(self, game: Game, order: Order, position: str | None) -> None:
        """`position` is the text of the scenario that the order's game in hand comes to."""
        if self._running is not None:
            raise Refusal("conflict", "A playtest is running. Stop it, or wait for it.")
        run, watched = Run.new(), order
        if position is not None and order.position is not None:
            self.archive.write(run.id, runs.POSITION, position.encode())
            run.start, watched = f"move {order.position.step} of the game in hand", Order()
            order = order.model_copy(
                update={"scenario": runs.file_of(run.id, runs.POSITION), "position": None}
            )
            game = game_at(self._bench)
        elif order.scenario is not None:
            run.start = str(order.scenario).removeprefix(SCENARIOS).removesuffix(".toml")[:200]
        for empty in [each.id for each in self.archive.runs.values() if not each.games]:
            self.archive.forget(empty)
        self._running = self.archive.runs[run.id] = run
        self._stopped_at = None
        self._bench.chores.start(run.id, lambda: self._direct(run, game, order, watched))
        self._tell()

    async def stop(self) -> None:
        """Asked a second time, it does not wait for the report."""
        if self._running and self._stopped_at is not None:
            await self._bench.workers.stop(_WORKER)
        self._stopped_at = self._stopped_at or time.monotonic()

    async def _direct(self, run: Run, game: Game, order: Order, watched: Order) -> None:
        workers = self._bench.workers
        following = asyncio.create_task(self._follow(run, game, watched))
        try:
            outcome = await workers.run(_WORKER, playing.play, game, order, run.id)
            following.cancel()
            if outcome.page is not None:
                await asyncio.to_thread(self.archive.write, run.id, runs.GAMES, encoded(outcome.games))
                await asyncio.to_thread(
                    self.archive.write, run.id, runs.PAGE, outcome.page.encode(errors="replace")
                )
            status = outcome.fields.pop("status")
            _update(run, outcome.fields | {"has_report": outcome.page is not None})
        except Refusal as refusal:
            status = "stopped" if self._stopped_at else "failed"
            if status == "failed":
                text = _ENDED if "process died" in refusal.message else refusal.message
                run.problem = {"stage": "playtest", "file": "", "line": 0, "text": text}
        except BaseException:
            status = "stopped"
            raise
        finally:
            following.cancel()
            # A worker serves one run, and takes its memory and its own processes with it.
            await workers.stop(_WORKER)
            run.status, self._running = status, None
            self._keep(run)
            self._tell()

    async def _follow(self, run: Run, game: Game, watched: Order) -> None:
        saved, look = time.monotonic(), None
        try:
            while True:
                await asyncio.sleep(_LOOK)
                # A worker that is stuck in one call into C answers nothing, and is asked nothing more.
                if look is not None and look.done():
                    _update(run, look.result())
                    look = None
                if look is None:
                    look = asyncio.create_task(self._look())
                if run.executor != "native" and not self._stopped_at and self._is_edited(game, watched):
                    # Each further process would load the new rules.
                    self._stopped_at = time.monotonic()
                    run.problem = {"stage": "edited", "file": "", "line": 0, "text": _EDITED}
                if self._stopped_at and run.phase != playing.WRITING:
                    run.phase = "Stopping"
                    if time.monotonic() > self._stopped_at + _GRACE:
                        await self._bench.workers.stop(_WORKER)
                if time.monotonic() > saved + _SAVE:
                    saved = time.monotonic()
                    self._keep(run)
                self._tell()
        finally:
            if look is not None:
                look.cancel()

    async def _look(self) -> dict[str, Any]:
        try:
            return await self._bench.workers.run(_WORKER, playing.so_far, self._stopped_at is not None)
        except Refusal:
            return {}

    def _is_edited(self, game: Game, order: Order) -> bool:
        with contextlib.suppress(Refusal):
            return game_at(self._bench, order) != game
        return True

    def _keep(self, run: Run) -> None:
        try:
            self.archive.keep(run)
        except Refusal as refusal:
            run.problem = run.problem or {"stage": "saving", "file": "", "line": 0, "text": refusal.message}

    def _tell(self) -> None:
        self._told += 1
        self._bench.tell(self.view())


def _update(run: Run, fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        setattr(run, name, value)
