"""A database that version 0.1.0 wrote still serves its people and games. Never write its dump anew."""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest

from feltwork.server.refusals import Refusal
from feltwork.server.storage.database import Database, DatabaseError
from feltwork.server.tables.rows import read_table, table_from

FERRY = Path(__file__).parents[1] / "stored" / "ferry"
FINISHED, PLAYING = "q4wqcVy40v1D3pI6", "LzDnPmHJAlvFd3r4"


def restored(folder, more=""):
    with contextlib.closing(sqlite3.connect(folder / "old.db")) as connection:
        connection.executescript((FERRY / "site.sql").read_text(encoding="utf-8") + more)
    return folder / "old.db"


def test_accounts_ratings_games_and_clocks_are_all_there(own_site, tmp_path):
    site = own_site(f"ferry={FERRY / 'rules.py'}", database=restored(tmp_path))
    south = site.stranger()
    south.post("/api/login", name="south", password="correct horse")
    (rating,) = south.get("/api/people/south")["ratings"]
    assert (rating["game"], rating["games"], rating["trail"]) == ("ferry", 1, [1500, 1582])
    kinds = [(each["kind"], each["table"]) for each in south.get("/api/notices")["notices"]]
    assert kinds == [("your_move", PLAYING), ("game_over", FINISHED)]
    changes = south.get(f"/api/ratings/changes?table={FINISHED}")["tables"][FINISHED]
    assert [each["change"] for each in changes] == [-82, 82]

    seen = south.see(FINISHED)
    table = seen["table"]
    assert (table["status"], table["rated"], table["options"]) == ("over", True, {"goal": 4})
    assert [seat["user"] for seat in table["seats"]] == ["north", "south"]
    assert (seen["view"]["result"]["winners"], seen["view"]["result"]["scores"]) == ([1], [0, 4])

    seen = south.see(PLAYING)
    clocks = seen["table"]["clocks"]
    assert (seen["table"]["round"], seen["view"]["prompt"]["moves"]) == (3, ["Barley", "Slate"])
    assert (clocks["control"]["kind"], clocks["control"]["increment"]) == ("fischer", 10)
    assert [(each["main"], each["since"] is None) for each in clocks["seats"]] == [
        (3609.933, True),
        (3600, False),
    ]
    # However long the site has been down, the clock has not run.
    south.move(PLAYING, "Barley")
    table = south.see(PLAYING)["table"]
    assert (table["status"], table["round"], table["to_play"]) == ("playing", 4, [0])


def test_no_key_of_a_stored_table_is_passed_over(tmp_path):
    with contextlib.closing(sqlite3.connect(restored(tmp_path))) as connection:
        rows = connection.execute("SELECT setup, state FROM tables").fetchall()
    assert len(rows) == 2
    for setup, state in rows:
        kept = table_from(setup, state).model_dump_json(exclude_unset=True, by_alias=True)
        assert json.loads(kept) == json.loads(state) | {"setup": json.loads(setup)}


def test_a_newer_schema_is_refused(tmp_path):
    with pytest.raises(DatabaseError, match="from a later Feltwork"):
        Database(str(restored(tmp_path, "UPDATE alembic_version SET version_num = '97';")))


def test_a_newer_table_is_refused(tmp_path):
    newer = """UPDATE tables SET state = replace(state, '"format_version":1', '"format_version":97');"""
    database = Database(str(restored(tmp_path, newer)))
    with contextlib.closing(database), pytest.raises(Refusal, match=f"Table {PLAYING} is in version 97"):
        database.transact(lambda connection: read_table(connection, PLAYING))
