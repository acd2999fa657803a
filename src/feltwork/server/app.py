"""The web application: the routes, and how their failures are told."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from sqlalchemy import exc, select

from feltwork.server import guards
from feltwork.server.people.admission import Admission
from feltwork.server.refusals import Refusal
from feltwork.server.routes import (
    administration,
    advice,
    games,
    listing,
    pages,
    people,
    playback,
    profiles,
    socket,
    tables,
)
from feltwork.server.routes.asking import Here, reply
from feltwork.server.routes.failures import refuse, tell_failures
from feltwork.server.site import Site

_ROUTES = (
    people,
    profiles,
    administration,
    games,
    listing,
    pages,
    tables,
    playback,
    advice,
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
    _guard(app, site)
    return app


def _guard(app: FastAPI, site: Site) -> None:
    """A request meets the last of these first."""
    settings, limits = site.settings, site.settings.limits
    app.add_middleware(guards.SmallBodies, limits.message_bytes, {"/api/records": limits.record_bytes})
    app.add_middleware(Admission, site.doorkeeper, site.rates)
    app.add_middleware(guards.OwnOrigin, settings.host, settings.url)
    app.add_middleware(guards.SafeHeaders, settings.url)
    if settings.url is not None:
        app.add_middleware(guards.behind_proxy)


async def _health(site: Here) -> Response:
    await site.database.read(lambda connection: connection.scalar(select(1)))
    return reply({"status": "ok"})


async def _database_failed(request: Request, error: Exception) -> Response:
    _log.error("The database has failed: %s", error)
    return await refuse(
        request, Refusal("unavailable", "The site cannot reach its database. Try again soon.")
    )
