"""Why the site turns a request down."""

from __future__ import annotations

from typing import Literal

from feltwork.errors import FeltworkError

Cause = Literal[
    "invalid",
    "illegal",
    "anonymous",
    "forbidden",
    "missing",
    "conflict",
    "stale",
    "unplayable",
    "too_large",
    "fault",
    "too_many",
    "unavailable",
]

STATUSES: dict[Cause, int] = {
    "invalid": 400,
    "illegal": 400,
    "anonymous": 401,
    "forbidden": 403,
    "missing": 404,
    "conflict": 409,
    "stale": 409,
    "unplayable": 409,
    "too_large": 413,
    "fault": 422,
    "too_many": 429,
    "unavailable": 503,
}


class Refusal(FeltworkError):
    """Nothing has changed. The message is sent to whoever asked, so it must hold no secret."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(cause, message)
        self.cause, self.message = cause, message

    def __str__(self) -> str:
        return self.message

    def as_data(self) -> dict[str, str]:
        return {"error": self.cause, "message": self.message}
