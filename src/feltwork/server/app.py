"""The web application: the routes, and how their failures are told."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from sqlalchemy import exc, select

from feltwork.server.refusals import Refusal
from feltwork.server.routes import games, listing, pages, people, playback, socket, tables
from feltwork.server.routes.asking import Here, reply
from feltwork.server.routes.failures import refuse, tell_failures
from feltwork.server.site import Site

_ROUTES = (
    people,
    games,
    listing,
    pages,
    tables,
    playback,
    socket,
)
_log = logging.getLogger(__name__)


def application(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await site.start()
        try:
            yield
        finally:
            await site.close()

    app = FastAPI(title="Feltwork", lifespan=lifespan, openapi_url=None)
    app.state.site = site
    app.add_api_route("/health", _health)
    for module in _ROUTES:
        app.include_router(module.router)
    tell_failures(app)
    for kind in (exc.OperationalError, exc.TimeoutError):
        app.add_exception_handler(kind, _database_failed)
    return app


async def _health(site: Here) -> Response:
    await site.database.read(lambda connection: connection.scalar(select(1)))
    return reply({"status": "ok"})


async def _database_failed(request: Request, error: Exception) -> Response:
    _log.error("The database has failed: %s", error)
    return await refuse(
        request, Refusal("unavailable", "The site cannot reach its database. Try again soon.")
    )
