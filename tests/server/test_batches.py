"""Writes that share one of SQLite's commits."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, exc

from feltwork.server.storage.database import Database


@pytest.fixture
def database(tmp_path):
    database = Database(str(tmp_path / "site.db"))
    database.transact(lambda connection: connection.exec_driver_sql("CREATE TABLE notes (number)"))
    yield database
    database.close()


def write_at_once(database, *last_statements):
    """Each write adds its number and then runs a statement. Gives their outcomes, and what was stored."""

    def write(number, statement):
        def work(connection):
            connection.exec_driver_sql(f"INSERT INTO notes VALUES ({number})")
            connection.exec_driver_sql(statement)
            return number

        return database.write(work, [("note", str(number))])

    async def write_all():
        return await asyncio.gather(*map(write, range(100), last_statements), return_exceptions=True)

    # A browser's tests may have left this thread's event loop busy.
    with ThreadPoolExecutor(1) as thread:
        outcomes = thread.submit(asyncio.run, write_all()).result()
    rows = database.transact(lambda connection: connection.exec_driver_sql("SELECT * FROM notes").all())
    return outcomes, [row.number for row in rows]


def test_one_that_fails_is_undone_alone_and_is_no_news(database):
    commits, heard = [], []
    event.listen(database.engine, "commit", commits.append)
    database.news.listen("note", heard.append)
    outcomes, stored = write_at_once(database, "SELECT 1", "SELECT nonsense", "SELECT 1")
    assert isinstance(outcomes.pop(1), exc.OperationalError)
    assert (outcomes, stored, heard) == ([0, 2], [0, 2], ["0", "2"])
    assert len(commits) == 2, "one for the writes, and one for the reading"


def test_none_is_acknowledged_if_their_transaction_is_lost(database):
    failing = "INSERT OR ROLLBACK INTO uptime (id, alive_at, lost) VALUES (1, 0, 0)"
    outcomes, stored = write_at_once(database, "SELECT 1", failing, "SELECT 1")
    assert all(isinstance(outcome, exc.DBAPIError) for outcome in outcomes)
    assert stored == []
