"""A folder of results: claiming it for one run, and what it remembers of that run."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from feltwork.engine.drafts import DRAFT
from feltwork.playtest.packing import digest
from feltwork.playtest.plan import Plan
from feltwork.playtest.results.files import VERSION, ResultsError, read_json, write_json, writing
from feltwork.playtest.results.identity import differences, identity_of, listed
from feltwork.playtest.results.plans import plan_as_data

FORMAT = "feltwork results"
RUN, GAMES, SERIES, LOCK = "run.json", "games", "series", ".lock"
LITTER = (LOCK, f".{RUN}{DRAFT}", ".DS_Store", "Thumbs.db", "desktop.ini", ".gitignore", ".gitkeep")
_KINDS = {"run": str, "settings": dict, "texts": dict, "plan": dict, "folder": str, "chosen": dict}
_CHOSEN = {"games": int, "effort": int | float, "goal": str}
_MOST_NAMED = 3


def folder_at(out: str | os.PathLike[str]) -> Path:
    text = os.fspath(out)
    if not text or "\0" in text:
        raise ResultsError(f"A folder for results needs a name, not {text!r}.")
    return Path(os.path.expanduser(text))


def read_run(folder: Path) -> dict[str, Any] | None:
    """What `run.json` holds, if there is one."""
    path = folder / RUN
    if not os.path.lexists(path):
        return None
    run = read_json(path)
    if run.get("format") != FORMAT:
        raise ResultsError(f"{path} is not Feltwork's. Choose another folder.")
    if run.get("version") != VERSION:
        raise ResultsError(
            f"{path} is in version {run.get('version')!r} of the format, and this Feltwork reads {VERSION}."
        )
    wrong = [key for key, kind in _KINDS.items() if not isinstance(run.get(key), kind)]
    wrong = wrong or [key for key, value in run["chosen"].items() if not _fits(key, value)]
    if wrong or not re.fullmatch(r"[0-9]{1,39}", str(run["settings"].get("the seed"))):
        raise ResultsError(f"{path} is damaged, at {wrong[0] if wrong else 'the seed'!r}.")
    return run


def _fits(key: str, value: Any) -> bool:
    return isinstance(value, _CHOSEN.get(key, ()))


class Folder:
    """One process has it at a time, until `release`. The system lets go for one that is killed."""

    def __init__(self, path: Path, plan: Plan) -> None:
        from filelock import FileLock, Timeout

        self.path = path
        identity = identity_of(plan)
        self.run: dict[str, Any] = {
            "format": FORMAT,
            "version": VERSION,
            "run": digest(identity),
            **identity,
            "plan": plan_as_data(plan),
            "folder": os.getcwd(),
            "chosen": {},
        }
        # Before even a lock is put in a folder that is not ours.
        self._stored()
        self._lock = FileLock(path / LOCK, timeout=0)
        with writing(path):
            path.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except Timeout:
                raise ResultsError(
                    f"Another playtest is writing to {path}. Wait for it, or choose another folder."
                ) from None
        try:
            self.run["chosen"] = (self._stored() or self.run)["chosen"]
            write_json(path / RUN, self.run, indent=1)
        except BaseException:
            self.release()
            raise

    @property
    def chosen(self) -> dict[str, Any]:
        """The counts of the latest attempt, and the `goal` of time or precision that they were fitted to."""
        return dict(self.run["chosen"])

    @chosen.setter
    def chosen(self, chosen: dict[str, Any]) -> None:
        if chosen != self.run["chosen"]:
            self.run["chosen"] = chosen
            write_json(self.path / RUN, self.run, indent=1)

    def release(self) -> None:
        self._lock.release()

    def _stored(self) -> dict[str, Any] | None:
        """The run that is there already. Raises unless it is this one, or the folder is free."""
        if os.path.lexists(self.path) and not os.path.isdir(self.path):
            raise ResultsError(f"{self.path} is a file, and results need a folder.")
        with writing(self.path):
            names = sorted(set(os.listdir(self.path)) - set(LITTER)) if os.path.isdir(self.path) else []
        stored = read_run(self.path)
        if stored is None and names:
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            raise ResultsError(
                f"{self.path} holds other files: {', '.join(names[:_MOST_NAMED])}{more}. "
                "Choose a new or empty folder for the results."
            )
        if stored is not None and (changes := differences(stored, self.run)):
            raise ResultsError(
                f"{self.path} holds the results of another run:{listed(changes)}"
                "Choose another folder, or delete that one."
            )
        return stored
