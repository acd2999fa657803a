"""What a playtest keeps as it goes: nothing, a table in memory, or a folder that it can resume from."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from feltwork.playtest.lab import Journal, Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.report import Report
from feltwork.playtest.results.files import ResultsError, read_json, write_json
from feltwork.playtest.tally import Tally

if TYPE_CHECKING:
    import pyarrow as pa

MOST_ROWS_IN_MEMORY = 2_000_000

Out = str | os.PathLike[str] | None


def stored_seed(out: Out) -> int | None:
    """That of the run in a folder, if it holds one."""
    if out is None:
        return None
    from feltwork.playtest.results.folder import folder_at, read_run

    run = read_run(folder_at(out))
    return None if run is None else int(run["settings"]["the seed"])


def keeper_for(plan: Plan, out: Out, table: bool) -> Keeper:
    return _FolderKeeper(plan, out, table) if out is not None else _TableKeeper() if table else Keeper()


class Keeper:
    """Keeps nothing."""

    def __enter__(self) -> Keeper:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def games(self, asked: int | None, goal: str, pick: Callable[[], int]) -> int:
        """How many games to play. Unless they were asked for, `pick` fits them to a time or a precision."""
        return pick() if asked is None else asked

    def play(self, lab: Lab, plan: Plan, games: int) -> Tally:
        """Play the main series, or more of it."""
        return lab.run(plan, games)

    def effort(self, lab: Lab, asked: float | None, pick: Callable[[], float]) -> float:
        """The effort for the further series, which begin now. `pick` asks the clock."""
        return asked or pick()

    def finish(self, report: Report) -> Report:
        return report


class _TableKeeper(Keeper):
    def __init__(self) -> None:
        self._tables: list[pa.Table] = []
        self._start: Tally | None = None

    def play(self, lab: Lab, plan: Plan, games: int) -> Tally:
        from feltwork.playtest.results.journals import in_memory

        _check_size(games)
        journal = in_memory(plan, self._tables, self._start)
        self._start = lab.run(plan.but(keeps_rows=True), games, journal=journal)
        return self._start

    def finish(self, report: Report) -> Report:
        import pyarrow as pa

        table = pa.concat_tables(self._tables).slice(0, report.games) if self._tables else pa.table({})
        return dataclasses.replace(report, table=table)


class _FolderKeeper(Keeper):
    def __init__(self, plan: Plan, out: str | os.PathLike[str], table: bool) -> None:
        from feltwork.playtest.results import journals
        from feltwork.playtest.results.folder import GAMES, Folder, folder_at

        self._folder, self._wants_table = Folder(folder_at(out), plan), table
        try:
            parts = journals.parts_in(self._folder.path / GAMES, self._folder.run["run"])
            self._start = journals.totals_in(*parts[-1]) if parts else None
        except BaseException:
            self._folder.release()
            raise

    def __exit__(self, *exception: object) -> None:
        self._folder.release()

    def games(self, asked: int | None, goal: str, pick: Callable[[], int]) -> int:
        held = self._start.games if self._start else 0
        if asked is not None and asked < held:
            raise ResultsError(
                f"{self._folder.path} holds {held:,} games already, and cannot be cut down to {asked:,}. "
                "Ask for at least as many, or choose another folder."
            )
        kept = self._folder.chosen if self._folder.chosen.get("goal") == goal else {}
        games = asked or max(held, kept.get("games") or pick())
        self._folder.chosen = {**kept, "goal": goal, "games": games}
        return games

    def play(self, lab: Lab, plan: Plan, games: int) -> Tally:
        from feltwork.playtest.results.folder import GAMES
        from feltwork.playtest.results.journals import as_parts

        if self._wants_table:
            _check_size(games)
        self._folder.chosen = {**self._folder.chosen, "games": games}
        about = {key: value for key, value in self._folder.run.items() if key not in ("folder", "chosen")}
        journal = as_parts(self._folder.path / GAMES, about, plan, self._start)
        self._start = lab.run(plan.but(keeps_rows=True), games, journal=journal)
        return self._start

    def effort(self, lab: Lab, asked: float | None, pick: Callable[[], float]) -> float:
        chosen = self._folder.chosen
        if not asked and "effort" not in chosen:
            self._folder.chosen = chosen = {**chosen, "effort": pick()}
        # Only now, since the games that time the bots must really be played.
        lab.journals = self._journal
        return asked or float(chosen["effort"])

    def _journal(self, plan: Plan, games: int) -> Journal:
        from feltwork.playtest.packing import digest, pack
        from feltwork.playtest.results.folder import SERIES
        from feltwork.playtest.results.identity import identity_of
        from feltwork.playtest.results.journals import as_totals

        key = digest([identity_of(plan), pack(plan.examination)])
        return as_totals(self._folder.path / SERIES, key, plan, games)

    def finish(self, report: Report) -> Report:
        from feltwork.playtest.page import write_page
        from feltwork.playtest.results.reading import read_results

        folder = self._folder.path
        if not report.interrupted or report.games > self._games_reported():
            write_json(folder / "report.json", report.as_json(), indent=1)
            write_page(report, folder / "report.html")
        return dataclasses.replace(report, table=read_results(folder).table) if self._wants_table else report

    def _games_reported(self) -> int:
        try:
            games = read_json(self._folder.path / "report.json").get("games")
        except ResultsError:
            return 0
        return games if isinstance(games, int) else 0


def _check_size(games: int) -> None:
    if games > MOST_ROWS_IN_MEMORY:
        raise ResultsError(
            f"A table in memory holds at most {MOST_ROWS_IN_MEMORY:,} games, not {games:,}. "
            "Give a folder as `out`, and read its Parquet files."
        )
