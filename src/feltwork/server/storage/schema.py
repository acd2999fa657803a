"""The database's tables as they are today. Each change to them needs a migration."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sqlalchemy import Boolean, Column, Connection, Double, ForeignKey, Index, Integer, MetaData, Table, Text

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(column_0_N_label)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("alive_at", Double, nullable=False),
    Column("lost", Double, nullable=False),
)

this_site = Table(
    "this_site",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
)

users = Table(
    "users",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False, unique=True),
    Column("password", Text),
    Column("admin", Boolean, nullable=False, default=False),
    Column("created_at", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    # The host has changed this person, and no server has yet said so.
    Column("unannounced", Boolean, nullable=False, default=False, index=True),
    sqlite_autoincrement=True,
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    # A token has a name, and a login has none.
    Column("name", Text),
    Column("created_at", Double, nullable=False),
    Column("used_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("setup", Text, nullable=False),
    Column("state", Text, nullable=False),
    # The rest repeat parts of those two, for searching.
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("owner_id", Integer),
    Column("created_at", Double, nullable=False, index=True),
    Column("wake_at", Double, index=True),
    Index(None, "status", "created_at"),
    Index(None, "game", "created_at"),
    Index(None, "owner_id", "status"),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", Integer, nullable=False, index=True),
)

moves = Table(
    "moves",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("made_at", Double, nullable=False),
)

chat = Table(
    "chat",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("user_id", Integer, nullable=False, index=True),
    Column("seated", Boolean, nullable=False),
    Column("text", Text, nullable=False),
    Column("said_at", Double, nullable=False),
)

# These three are written along with moves, which must not fail for a person who has just been removed.
# So their people are not foreign keys.
ratings = Table(
    "ratings",
    metadata,
    Column("user_id", Integer, primary_key=True),
    Column("game", Text, primary_key=True, index=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", Integer, nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("games", Integer, nullable=False),
    Column("old_mu", Double, nullable=False),
    Column("mu", Double, nullable=False),
)

notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("user_id", Integer, nullable=False, index=True),
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("by_id", Integer),
    Column("created_at", Double, nullable=False),
    Column("read", Boolean, nullable=False, default=False),
    sqlite_autoincrement=True,
)


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    # PostgreSQL's dialect is slow to import, and most sites never need it.
    if connection.dialect.name == "postgresql":
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)
    from sqlalchemy.dialects import sqlite

    return sqlite.insert(table)
