"""What a host decides about a site."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated

import limits
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)

from feltwork.errors import FeltworkError, suggestion

DEFAULT_DATABASE = "feltwork.db"


def _rate(text: str) -> str:
    limits.parse(text)
    return text


Rate = Annotated[str, AfterValidator(_rate)]
"""Such as 30/minute. It is counted for each person, or for each address before there is a person."""


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    moves: Rate = "100/5 seconds"
    chat: Rate = "10/10 seconds"
    new_tables: Rate = "30/minute"
    playback: Rate = "150/5 seconds"
    """Looks at earlier rounds."""
    records: Rate = "30/minute"
    """Exports and imports."""
    record_moves: PositiveInt = 10_000
    """In an imported record."""
    imported_tables: PositiveInt = 100
    """That one person keeps."""
    positions: Rate = "120/30 seconds"
    """Previews, and moves on the board where a game is tried alone."""
    socket_messages: Rate = "200/5 seconds"
    requests: Rate = "500/5 seconds"
    """To the API, of any kind."""
    new_guests: Rate = "60/10 minutes"
    new_accounts: Rate = "30/hour"
    logins: Rate = "30/minute"
    password_guesses: Rate = "10/5 minutes"
    """For one name, from anywhere. The right password starts the count again."""
    message_bytes: PositiveInt = 2**16
    """Of a socket's message, or a request's body."""
    record_bytes: PositiveInt = 2**21
    """Of a request that imports a record."""
    open_tables: PositiveInt = 100
    """That one person has made, and that are not over."""
    all_open_tables: PositiveInt = 20_000
    sockets: PositiveInt = 100
    """For one person or address."""
    bot_seconds: PositiveFloat = 5.0
    """For one move."""
    bot_pause: NonNegativeFloat = 0.6
    """The least that a bot's move takes, so that people can follow. At 0, its haste may tell of its cards."""
    bot_time: Rate = "1200/hour"
    """The seconds that bots think for one person. Past it their moves come later, and hints are refused."""
    warm_tables: PositiveInt = 2000
    """How many positions are kept in memory. Any other table is replayed when it is next opened."""

    @classmethod
    def changed(cls, changes: Mapping[str, str]) -> Limits:
        given = {name.replace("-", "_"): value for name, value in changes.items()}
        for name in given.keys() - cls.model_fields.keys():
            raise FeltworkError(
                f"There is no limit {name!r}.{suggestion(name, cls.model_fields)} "
                f"The limits are: {', '.join(cls.model_fields)}."
            )
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise FeltworkError(
                f"The limit {name} cannot be {given[name]!r}. Its default is {getattr(cls(), name)!r}."
            ) from None


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    database: str = DEFAULT_DATABASE
    """A URL, or the path of an SQLite file."""
    games: dict[str, str]
    """For each game's name on the site, what `find_rules` finds it by."""
    host: str = "127.0.0.1"
    url: str | None = None
    """The address that visitors type, if a proxy stands in front."""
    dealers: PositiveInt = 1
    """How many processes run the rules, and how many at most run bots."""
    limits: Limits = Limits()
