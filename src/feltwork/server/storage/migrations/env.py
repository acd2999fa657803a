"""Runs Alembic's migrations on the connection that `upgrade` hands it."""

from alembic import context

from feltwork.server.storage.schema import metadata

context.configure(context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
