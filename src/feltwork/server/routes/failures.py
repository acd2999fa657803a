"""How a request that fails is answered: with a cause and a sentence, as JSON."""

from __future__ import annotations

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from feltwork.errors import FeltworkError
from feltwork.server.refusals import STATUSES, Refusal
from feltwork.server.routes.asking import invalid, reply


def tell_failures(app: FastAPI, told: type[FeltworkError] = Refusal) -> None:
    """Errors other than those that are `told` are the host's to read."""
    for kind in (told, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, refuse)


async def refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        unknown = Refusal("missing", "There is no such route, or it takes another method.")
        refusal = unknown if error.status_code in (404, 405) else Refusal("invalid", f"{error.detail}.")
        return reply(refusal.as_data(), error.status_code)
    if isinstance(error, RequestValidationError):
        error = invalid(error.errors())
    refusal = error if isinstance(error, Refusal) else Refusal("invalid", str(error))
    return reply(refusal.as_data(), STATUSES[refusal.cause])
