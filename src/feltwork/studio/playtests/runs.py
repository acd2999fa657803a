"""A playtest as the studio keeps it, and the last few of them on disk."""

from __future__ import annotations

import contextlib
import re
import secrets
import time
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from feltwork.formats.versions import refuse_newer
from feltwork.server.refusals import Refusal
from feltwork.studio.folder import OWN, Folder
from feltwork.studio.rules.hands import BotName, Hand, Seed, Start

VERSION, MOST_RUNS = 1, 20
FOLDER = f"{OWN}/playtests"
RUN, PAGE, GAMES, POSITION = "run.json", "report.html", "games.json", "position.toml"

_ID = re.compile(r"[0-9a-f]{48}")


class Order(Start):
    """What the designer asks for: `games`, or else `seconds`."""

    position: Hand | None = None
    """The game in hand, if every game starts from its position."""
    shuffles: bool = True
    bots: list[BotName] = Field(default=["random"], min_length=1, max_length=62)
    games: Annotated[StrictInt, Field(ge=1, le=10**9)] | None = None
    seconds: Annotated[float, Field(ge=1, le=86_400)] | None = None
    seed: Seed | None = None


class Figure(BaseModel):
    """With its 95% interval, if there is one."""

    label: str
    value: float
    low: float | None = None
    high: float | None = None
    marked: bool = False


class Finding(BaseModel):
    kind: str
    subject: str
    text: str
    concern: bool
    file: str = ""
    line: int = 0
    cited: int | None = None
    """Its game's place among the run's."""


class Run(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="null")

    version: Literal[1] = 1
    id: str
    """It sorts by age, and cannot be guessed."""
    started: float
    status: Literal["running", "done", "stopped", "failed"] = "running"
    phase: str = "Loading the rules"
    progress: tuple[int, int] = (0, 0)
    """Of the series that is being played."""
    start: str = "the opening"
    bots: list[str] = []
    seed: str = ""
    options: dict[str, Any] = {}
    files: dict[str, str] = {}
    """A digest of each that the rules use."""
    games: int = 0
    unfinished: int = 0
    seats: list[Figure] = []
    draws: Figure | None = None
    turns: Figure | None = None
    findings: list[Finding] = []
    effects: list[Figure] = []
    effects_title: str = ""
    wants: list[str] = []
    executor: str = ""
    note: str = ""
    problem: dict[str, Any] | None = None
    printed: str = ""
    has_report: bool = False

    @classmethod
    def new(cls) -> Run:
        return cls(id=f"{time.time_ns():016x}{secrets.token_hex(16)}", started=time.time())


def file_of(run_id: str, name: str) -> str:
    if not _ID.fullmatch(run_id):
        raise missing()
    return f"{FOLDER}/{run_id}.{name}"


def missing() -> Refusal:
    return Refusal("missing", f"There is no such playtest. The studio keeps the last {MOST_RUNS}.")


class Archive:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.runs: dict[str, Run] = {}
        """The oldest first. One that is damaged is passed over."""
        for run_id in self._ids():
            with contextlib.suppress(ValidationError, Refusal):
                stored = folder.read(file_of(run_id, RUN)) or b""
                refuse_newer(file_of(run_id, RUN), stored, VERSION)
                run = Run.model_validate_json(stored)
                status = "stopped" if run.status == "running" else run.status
                self.runs[run_id] = run.model_copy(update={"id": run_id, "status": status})

    def read(self, run_id: str, name: str) -> bytes:
        if (data := self._folder.read(file_of(run_id, name))) is None:
            raise missing()
        return data

    def write(self, run_id: str, name: str, data: bytes) -> None:
        self._folder.write(file_of(run_id, name), data)

    def keep(self, run: Run) -> None:
        self.write(run.id, RUN, run.model_dump_json().encode())
        for old in self._ids()[:-MOST_RUNS]:
            self.forget(old)

    def forget(self, run_id: str) -> None:
        self.runs.pop(run_id, None)
        for name in (PAGE, GAMES, POSITION, RUN):
            with contextlib.suppress(Refusal):
                self._folder.write(file_of(run_id, name), None)

    def _ids(self) -> list[str]:
        names = (path.name.partition(".")[0] for path in self._folder.path(FOLDER, own=True).glob("*"))
        return sorted(set(filter(_ID.fullmatch, names)))
