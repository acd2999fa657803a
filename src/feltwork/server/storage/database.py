"""Transactions on SQLite or PostgreSQL, run off the event loop."""

from __future__ import annotations

import asyncio
import os
import pkgutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import sqlalchemy
from sqlalchemy import URL, Connection, Engine, exc

from feltwork.errors import FeltworkError
from feltwork.server.storage.batches import Batches
from feltwork.server.storage.migrations import versions
from feltwork.server.storage.news import Item, News

T = TypeVar("T")

_THREADS = 6
_MIGRATING = 0x66656C74
"""The number of PostgreSQL's advisory lock that is held while the schema changes."""


class DatabaseError(FeltworkError):
    """The database cannot be used."""


def url_of(text: str) -> URL:
    """A database's URL, given one or the path of an SQLite file."""
    try:
        url = sqlalchemy.make_url(text) if "://" in text else URL.create("sqlite", database=text)
    except (exc.ArgumentError, ValueError):
        raise DatabaseError(
            "Write the database as postgresql://USER@HOST/NAME, or as a file's path."
        ) from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise DatabaseError(f"The database must be PostgreSQL or SQLite, not {backend!r}.")
    if url.database in (None, "", ":memory:"):
        raise DatabaseError("An SQLite database needs a file.")
    return URL.create("sqlite", database=os.path.abspath(os.path.expanduser(url.database or "")))


class Database:
    """Opening it brings its schema up to date."""

    def __init__(self, text: str) -> None:
        self.url = url_of(text)
        self.is_shared = self.url.get_backend_name() == "postgresql"
        """Whether other server processes may be writing to it."""
        self.name = self.url.render_as_string(hide_password=True) if self.is_shared else text
        try:
            self.engine = self._postgresql() if self.is_shared else self._sqlite()
            self.transact(self._upgrade)
        except (exc.DBAPIError, OSError) as error:
            cause = str(getattr(error, "orig", error)).strip().splitlines()[0]
            raise DatabaseError(f"The database {self.name} cannot be opened: {cause}") from error
        self.news = News(self.engine if self.is_shared else None)
        self._readers = ThreadPoolExecutor(_THREADS, "feltwork reading")
        # SQLite has one writer at a time, and a queue is fairer than its sleeping and trying again.
        self._writers = ThreadPoolExecutor(_THREADS if self.is_shared else 1, "feltwork writing")
        self._batches = Batches(self._transact_as_writer, self._writers)
        self._writer: Connection | None = None

    def _postgresql(self) -> Engine:
        try:
            return sqlalchemy.create_engine(self.url, pool_size=2 * _THREADS, hide_parameters=True)
        except ImportError:
            raise DatabaseError(
                'PostgreSQL needs its driver. In a clone: pip install ".[postgresql]"'
            ) from None

    def _sqlite(self) -> Engine:
        # It holds seeds and hands, so it is for its owner's eyes.
        os.close(os.open(self.url.database or "", os.O_CREAT | os.O_RDWR, 0o600))
        engine = sqlalchemy.create_engine(
            self.url,
            pool_size=_THREADS + 1,
            hide_parameters=True,
            connect_args={"isolation_level": None, "timeout": 30},
        )

        @sqlalchemy.event.listens_for(engine, "connect")
        def prepare(connection: Any, _: object) -> None:
            for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                connection.execute(f"PRAGMA {setting}")

        return engine

    def _upgrade(self, connection: Connection) -> None:
        if self.is_shared:
            connection.execute(sqlalchemy.select(sqlalchemy.func.pg_advisory_xact_lock(_MIGRATING)))
        names = sqlalchemy.inspect(connection).get_table_names()
        if names and "alembic_version" not in names:
            raise DatabaseError(
                f"The database {self.name} holds another program's tables. Give an empty one."
            )
        # Alembic takes longer to import than the rest takes to start. A migration's file is vNUMBER_*.py.
        latest = max(int(file.name[1:].partition("_")[0]) for file in pkgutil.iter_modules(versions.__path__))
        if names and connection.exec_driver_sql("SELECT * FROM alembic_version").scalar() == str(latest):
            return
        from alembic import command, config, util

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", f"{__package__}:migrations")
        try:
            command.upgrade(settings, "head")
        except util.CommandError as error:
            raise DatabaseError(
                f"The database {self.name} is from a later Feltwork, or from another program: {error}."
            ) from error

    def transact(self, work: Callable[[Connection], T]) -> T:
        """Do some work in one transaction, in this thread. It is on disk when this returns."""
        with self.engine.begin() as connection:
            if not self.is_shared:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            return work(connection)

    def _transact_as_writer(self, work: Callable[[Connection], T]) -> T:
        """SQLite's one writing thread keeps its connection, which spares each move a visit to the pool."""
        connection = self._writer = self._writer or self.engine.connect()
        try:
            with connection.begin():
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return work(connection)
        except exc.DBAPIError:
            # A commit that fails may leave its transaction open, and the pool knows how to clean up.
            self._writer = None
            connection.close()
            raise

    async def read(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.engine.connect() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def write(self, work: Callable[[Connection], T], news: Sequence[Item] = ()) -> T:
        """Do some work in one transaction. If it commits, every server process hears the news."""

        def run(connection: Connection) -> T:
            outcome = work(connection)
            self.news.send(connection, news)
            return outcome

        if self.is_shared:
            outcome = await asyncio.get_running_loop().run_in_executor(self._writers, self.transact, run)
        else:
            outcome = await self._batches.write(work)
        for item in news:
            self.news.hear(*item)
        return outcome

    def close(self) -> None:
        self.news.close()
        self._writers.shutdown()
        self._readers.shutdown()
        if self._writer is not None:
            self._writer.close()
        self.engine.dispose()
