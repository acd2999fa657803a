"""The database: its migrations, what cannot be used as one, and games whose rules have changed."""

import shutil
import sqlite3
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from feltwork.server.storage.database import Database
from feltwork.server.storage.schema import metadata


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_the_migrations_build_the_schema_and_may_run_again(request, tmp_path, kind):
    address = str(tmp_path / "site.db") if kind == "sqlite" else request.getfixturevalue("postgresql")()
    Database(address).close()
    database = Database(address)
    assert (
        database.transact(
            lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
        )
        == []
    )
    database.close()


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("CREATE TABLE recipes (name)", "another program"),
        (
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('999')",
            "later Feltwork",
        ),
    ],
)
def test_a_database_that_is_not_ours_is_left_alone(command, tmp_path, script, words):
    file = tmp_path / "other.db"
    with sqlite3.connect(file) as connection:
        before = list(connection.executescript(script).connection.iterdump())
        outcome = command("serve", "--port=0", "--database", file)
        assert list(connection.iterdump()) == before
    connection.close()
    assert (outcome.status, words in outcome.err) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--database", "notes.txt"], "not a database"),
        (["--database", "mysql://host/name"], "PostgreSQL or SQLite"),
        (["--workers", "2"], "need PostgreSQL"),
        (["--limit", "move=3"], "Did you mean 'moves'?"),
        (["--limit", "moves=often"], "cannot be 'often'"),
        (["go=pig"], "has a game 'go' already"),
        (["nowhere.py"], "no file or folder"),
    ],
)
def test_a_site_that_cannot_start_says_why(command, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("Buy dice. " * 100)
    outcome = command("serve", "--port=0", *arguments)
    assert (outcome.status, words in outcome.err) == (1, True), outcome.err
    assert Path("notes.txt").read_text() == "Buy dice. " * 100


def test_a_second_server_is_kept_off_a_file_and_a_port(command, lone_site, tmp_path):
    assert "Another server" in command("serve", "--port=0", "--database", lone_site.database).err
    port = lone_site.servers[0].port
    assert "in use" in command("serve", "--port", port, "--database", tmp_path / "new.db").err


def test_a_game_whose_rules_have_changed_says_so_and_is_kept(own_site, tmp_path):
    rules = Path(shutil.copy(Path(__file__).with_name("games") / "awkward.py", tmp_path))
    text = rules.read_text()
    names = ["reworded", "rescored", "renumbered"]
    for name in names:
        rules.with_stem(name).write_text(text)
    site = own_site(*(f"{name}.py" for name in names))
    one, server = site.guest(), site.servers[0]
    tables = [site.table(name, one, one) for name in names]
    for table in tables:
        one.move(table, "walk")

    def restart(*texts):
        server.kill()
        for name, new in zip(names, texts, strict=True):
            rules.with_stem(name).write_text(new)
        server.start()
        server.wait()

    restart(
        text.replace('"walk"', '"stroll"'),
        text.replace("self.players.advance()", "self.players.advance().score += 1"),
        text.replace("    sheet:", "    version = 2\n    sheet:"),
    )
    for table, words in zip(tables, ["have changed", "have changed", "version 1"], strict=True):
        seen = one.see(table)
        assert (seen["view"], words in seen["table"]["problem"]) == (None, True)
        move = {"seat": 1, "move": "win", "position": seen["position"]}
        assert one.refused("POST", f"/api/tables/{table}/moves", **move)[0] == "unplayable"
    restart(text, text, text)
    assert [one.move(table, "win")["move"] for table in tables] == ["win"] * 3
