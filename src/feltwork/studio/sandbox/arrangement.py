"""The sandbox's file: what it started from, and how the table now differs from that.

It tells the state and not the way there, so reading it costs the same after any number of actions.
"""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from feltwork.errors import FeltworkError
from feltwork.formats.versions import refuse_newer

FORMAT, VERSION = "feltwork sandbox", 1
MOST_ENTRIES = 200
"""Of the log."""

_Length = Annotated[float, Field(ge=-1e6, le=1e6)]
Offset = tuple[_Length, _Length]
Seed = Annotated[int, Field(ge=0, lt=2**53)]
"""No wider than a page's numbers."""


class SandboxError(FeltworkError):
    """Something cannot be done in the sandbox, and nothing has changed."""


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Start(Strict):
    kind: Literal["table", "setup", "opening", "scenario"]
    """The table file alone; the rules' set-up; the position after their `begin`; or a scenario's."""
    options: dict[str, JsonValue] = {}
    seed: Seed = 0
    name: str = ""
    scenario: dict[str, JsonValue] = {}
    """A copy, so that the scenario's own file may change or go."""


class Place(Strict):
    on: str = ""
    """What it lies on, or nothing for the table."""
    by: Offset = (0, 0)
    """From the middle of that."""


class Entry(Strict):
    number: int
    text: str
    seed: Seed = 0
    """The same action with this seed has the same outcome."""
    rolled: list[str] = []


class Arrangement(Strict):
    """Things are named by the labels that a `Ground` gives."""

    format: Literal["feltwork sandbox"] = "feltwork sandbox"
    version: Literal[1] = 1
    start: Start
    zones: dict[str, list[str]] = {}
    """Each changed zone's cards, from the bottom. Under "" are those that have come to lie in none."""
    turned: dict[str, Annotated[int, Field(ge=0, le=7)]] = {}
    values: dict[str, int | str] = {}
    holders: dict[str, str] = {}
    cells: dict[str, dict[str, JsonValue]] = {}
    places: dict[str, Place] = {}
    """From the lowest."""
    log: list[Entry] = []

    def logged(self, text: str, seed: int = 0, rolled: list[str] | None = None) -> list[Entry]:
        number = self.log[-1].number + 1 if self.log else 1
        return [
            *self.log[1 - MOST_ENTRIES :],
            Entry(number=number, text=text, seed=seed, rolled=rolled or []),
        ]

    def as_bytes(self) -> bytes:
        return self.model_dump_json().encode()


def read_arrangement(data: bytes) -> Arrangement:
    try:
        return Arrangement.model_validate_json(data)
    except ValidationError as error:
        refuse_newer(".studio/sandbox.json", data, VERSION, SandboxError)
        problem: Any = error.errors()[0]
        place = "".join(f".{str(step)[:50]}" for step in problem["loc"][:4])[1:]
        where = f", at {place}" if place else ""
        raise SandboxError(f".studio/sandbox.json is damaged{where}: {problem['msg'][:200]}.") from None
