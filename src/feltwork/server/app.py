"""The web application: the routes, and how their failures are told."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy import exc, select
from starlette.exceptions import HTTPException

from feltwork.server.refusals import STATUSES, Refusal
from feltwork.server.routes import listing, pages, people, playback, socket, tables
from feltwork.server.routes.asking import Here, invalid, reply
from feltwork.server.site import Site

_ROUTES = (
    people,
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
    for kind in (Refusal, RequestValidationError, HTTPException, exc.OperationalError, exc.TimeoutError):
        app.add_exception_handler(kind, _refuse)
    return app


async def _health(site: Here) -> Response:
    await site.database.read(lambda connection: connection.scalar(select(1)))
    return reply({"status": "ok"})


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        unknown = Refusal("missing", "There is no such route, or it takes another method.")
        refusal = unknown if error.status_code in (404, 405) else Refusal("invalid", f"{error.detail}.")
        return reply(refusal.as_data(), error.status_code)
    if isinstance(error, RequestValidationError):
        error = invalid(error.errors())
    if not isinstance(error, Refusal):
        _log.error("The database has failed: %s", error)
        error = Refusal("unavailable", "The site cannot reach its database. Try again in a moment.")
    return reply(error.as_data(), STATUSES[error.cause])
