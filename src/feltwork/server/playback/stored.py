"""A stored game as one of our own records, which takes no rules to write."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

import sqlalchemy
from sqlalchemy import URL, exc, select

from feltwork.formats.own import FORMAT, VERSION
from feltwork.server.dealers.lines import Move, Setup
from feltwork.server.dealers.rulebooks import names_a_path
from feltwork.server.storage import schema
from feltwork.server.storage.database import DatabaseError, url_of
from feltwork.server.tables import rows
from feltwork.server.tables.state import Table


def record_of(setup: Setup, moves: Sequence[Move], facts: Mapping[str, Any]) -> dict[str, Any]:
    """It calls the game by its name on the site."""
    return {
        "format": FORMAT,
        "version": 1 if setup.scenario is None else VERSION,
        "game": setup.game,
        "rules_version": setup.rules_version,
        # No visitor can set a path, so any here is the rules' default, and the host's own business.
        "options": {name: value for name, value in setup.options.items() if not names_a_path(value)},
        **({} if setup.scenario is None else {"scenario": setup.scenario}),
        "seed": setup.seed,
        "recorded": dict(facts),
        "moves": [{"seat": seat, "move": text} for seat, text in moves],
    }


def facts_of(table: Table, names: Mapping[int, str]) -> dict[str, Any]:
    if table.status == "imported":
        return table.facts
    players = [seat.bot or ("" if seat.user is None else names.get(seat.user, "")) for seat in table.seats]
    facts: dict[str, Any] = {"players": players, "date": date_of(table)}
    bots = [number for number, seat in enumerate(table.seats) if seat.bot]
    return facts | ({"bots": bots} if bots else {})


def date_of(table: Table) -> str:
    return datetime.datetime.fromtimestamp(table.created_at, datetime.UTC).date().isoformat()


def stored_records(database: str, game: str) -> Iterator[dict[str, Any] | None]:
    """Each game that has begun on a site, oldest first: its record if it is over, and else None.

    It only reads, so the site may be running.
    """
    url, tables = url_of(database), schema.tables
    is_file = url.get_backend_name() == "sqlite"
    name = database if is_file else url.render_as_string(hide_password=True)
    if is_file:
        file = f"file:{quote(url.database or '')}"
        url = URL.create("sqlite", database=file, query={"mode": "ro", "uri": "true"})
    try:
        engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
        with engine.connect() as connection:
            connection.execution_options(postgresql_readonly=True)
            played = select(tables.c.id).where(tables.c.status.in_(("playing", "over", "aborted")))
            query = played.where(tables.c.game == game).order_by(tables.c.created_at)
            if not (found := list(connection.scalars(query))):
                others = sorted(connection.scalars(played.with_only_columns(tables.c.game).distinct()))
                advice = f" It has: {', '.join(others)}. If one is this game, give it as NAME=PATH."
                raise DatabaseError(f"The database {name} has no game of {game!r}.{advice * bool(others)}")
            for table in filter(None, (rows.read_table(connection, each) for each in found)):
                if table.status != "over":
                    yield None
                    continue
                record = record_of(table.setup, rows.read_moves(connection, table.id), facts_of(table, {}))
                yield record | {"recorded": {k: v for k, v in record["recorded"].items() if k != "players"}}
    except ImportError:
        raise DatabaseError('PostgreSQL needs its driver. In a clone: pip install ".[postgresql]"') from None
    except exc.DBAPIError as error:
        cause = str(error.orig).strip().splitlines()[0]
        raise DatabaseError(f"The database {name} cannot be read as a site's: {cause}.") from error
