"""The game in hand, as a tab keeps it and sends it with each request."""

from __future__ import annotations

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictInt

MOST_MOVES = 20_000
SCENARIOS = "scenarios/"

Seed = Annotated[str, Field(pattern=r"^[0-9]{1,39}$")]
"""As text, since JavaScript rounds large numbers."""
BotName = Annotated[str, Field(pattern=r"^[\w-]{1,100}(:-?[0-9.]{1,18}s?)?$")]
"""It can be no file and no command."""


class Game(NamedTuple):
    """How a worker finds the rules."""

    folder: str
    rules: str
    stamp: str
    """It changes with any file that the rules may read."""


class Start(BaseModel):
    model_config = ConfigDict(extra="forbid")

    options: dict[str, Any] = {}
    """Those that were changed."""
    scenario: str | dict[str, Any] | None = None
    """A file in the folder, or the data that a playtest's game carries."""


class Hand(Start):
    seed: Seed = "0"
    moves: list[tuple[StrictInt, str]] = Field(default=[], max_length=MOST_MOVES)
    step: Annotated[StrictInt, Field(ge=0)] = 0
    """How many of the moves have been made in the position on show."""


class Viewer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seat: Annotated[StrictInt, Field(ge=0)] | Literal["mover"] | None = "mover"
    """None is a spectator."""
    sees_all: bool = False


class Bots(BaseModel):
    """Bots that play on from the position on show."""

    model_config = ConfigDict(extra="forbid")

    name: BotName = "random"
    most: Annotated[StrictInt, Field(ge=1)] = 1
    spared: StrictInt | None = None
    """A seat that they leave to the designer."""
    seed: StrictInt = 0
