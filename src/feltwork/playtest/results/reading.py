"""Reading a folder of results back: its games, its report, and any one game as a match."""

from __future__ import annotations

import bisect
import contextlib
import operator
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from feltwork.bots.arena import GREEDY, MCTS
from feltwork.engine.loading import GameName
from feltwork.errors import FeltworkError
from feltwork.playtest.plan import Plan
from feltwork.playtest.results.files import ResultsError, read_json

if TYPE_CHECKING:
    import pyarrow as pa

    from feltwork.engine.match import Match


def read_results(folder: str | os.PathLike[str], game: GameName | None = None) -> Results:
    """What a playtest has written to a folder so far. `game` says where its rules are now, if elsewhere."""
    return Results(folder, game)


class Results:
    """A playtest's games as they were when the folder was opened. `len` says how many."""

    def __init__(self, folder: str | os.PathLike[str], game: GameName | None = None) -> None:
        from feltwork.playtest.results.folder import GAMES, RUN, folder_at, read_run
        from feltwork.playtest.results.journals import games_in, parts_in

        self._folder, self._game = folder_at(folder), game
        run = read_run(self._folder)
        if run is None:
            raise ResultsError(f"{self._folder} holds no results: there is no {self._folder / RUN}.")
        self._run, self._parts = run, parts_in(self._folder.absolute() / GAMES, run["run"])
        self._games = games_in(*self._parts[-1]) if self._parts else 0
        path = self._folder / "report.json"
        self.report: dict[str, Any] | None = read_json(path) if os.path.exists(path) else None
        """As `--json` prints it. None until a run has ended."""

    def __len__(self) -> int:
        return self._games

    def __repr__(self) -> str:
        return f"<Results of {self._games:,} games in {self._folder}>"

    @cached_property
    def table(self) -> pa.Table:
        """A row for each game, in order."""
        import pyarrow as pa

        return pa.concat_tables([_read(path) for path, _ in self._parts]) if self._parts else pa.table({})

    def match(self, row: int | Mapping[str, Any]) -> Match:
        """A game played again, by its number or its row. One that failed stops just before it would.

        This runs the rules that the folder names, and refuses if they or their sheets have changed.
        """
        try:
            number = operator.index(row if hasattr(row, "__index__") else row["number"])
        except (TypeError, LookupError):
            raise ResultsError(f"A game is given by its number or its row, not by {row!r:.80}.") from None
        if not 0 <= number < self._games:
            raise ResultsError(f"There is no game {number}: {self._folder} holds {self._games:,}, from 0.")
        path, first = self._parts[bisect.bisect([first for _, first in self._parts], number) - 1]
        return _replayed(self._plan, _read(path).slice(number - first, 1).to_pylist()[0])

    @cached_property
    def _plan(self) -> Plan:
        from feltwork.playtest.results.identity import differences, identity_of, listed
        from feltwork.playtest.results.plans import plan_from

        try:
            plan = plan_from(self._run["plan"])
        except ValueError:
            raise ResultsError(f"{self._folder / 'run.json'} is damaged, at 'plan'.") from None
        cannot = f"The games in {self._folder} cannot be replayed"
        if plan.scenario and plan.scenario.name in self._run["texts"] and not plan.scenario.data:
            raise ResultsError(f"{cannot}: their scenario was a function, which a folder cannot hold.")
        if self._game is None and self._run["settings"].get("the game") in self._run["texts"]:
            raise ResultsError(f"{cannot} without their rules. Pass the class: read_results(folder, game).")
        # Its paths are as they were typed.
        home = self._run["folder"] if self._game is None and os.path.isdir(self._run["folder"]) else "."
        with contextlib.chdir(home):
            try:
                plan = plan.but(game=self._game or plan.game)
                changes = differences(self._run, identity_of(plan))
            except FeltworkError as error:
                raise ResultsError(f"{cannot}: {error}") from error
        if changes:
            raise ResultsError(
                f"{cannot}:{listed(changes)}Undo those changes, or check out that version, to replay them."
            )
        return plan


def _replayed(plan: Plan, row: Mapping[str, Any]) -> Match:
    """The bots play the game again, and it must come out as its row says."""
    from feltwork.playtest.watching import watch

    cannot = f"Game {row['number']} cannot be replayed"
    if outside := next((bot for bot in plan.bots if bot.outsider), None):
        raise ResultsError(
            f"{cannot}: that would run {outside.name!r}, and a folder may not start a program."
        )
    if timed := next((bot for bot in plan.bots if bot.brain.seconds), None):
        raise ResultsError(f"{cannot}: {timed.name} thinks by the clock, and so differently each time.")
    again = plan.but(seed=int(row["seed"]))
    # Their files were read where the playtest was started.
    vars(again)["bots"] = plan.bots
    # One game is over before it could be compiled, unless a bot searches.
    searches = any(bot.brain.kind in (MCTS, GREEDY) for bot in plan.bots)
    showing = watch(again, "auto" if searches else "interpreter")
    if showing.match is None:
        raise ResultsError(f"{cannot}: it fails before the first move.\n{showing.fault}")
    if row["outcome"] in ("crash", "loop"):
        is_same = showing.fault is not None
    else:
        result, table = showing.match.result, showing.match.position._halt.table
        then = row["winners"], row["turns"], row["moves"]
        is_same = result is not None and (list(result.winners), table.turns, table.moves) == then
    if not is_same:
        raise ResultsError(f"{cannot}: it comes out differently now. `feltwork check` may tell why.")
    return showing.match


def _read(part: Path) -> pa.Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    from feltwork.playtest.results.journals import damaged

    try:
        with pq.ParquetFile(part, page_checksum_verification=True) as file:
            return file.read().replace_schema_metadata({"feltwork": file.metadata.metadata[b"feltwork"]})
    except (OSError, ValueError, pa.ArrowException):
        raise damaged(part) from None
