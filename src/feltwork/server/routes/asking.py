"""What routes ask of a request: its site, who sent it, and a body of a known form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from fastapi import Depends, Response
from pydantic import BaseModel, ConfigDict
from starlette.requests import HTTPConnection

from feltwork.server.dealers.jobs import encoded
from feltwork.server.guards import address_of
from feltwork.server.people.identity import User
from feltwork.server.refusals import Refusal
from feltwork.server.site import Site


async def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


Here = Annotated[Site, Depends(site_of)]


async def _anyone(request: HTTPConnection, site: Here) -> User | None:
    return await site.doorkeeper.identify(request)


Anyone = Annotated[User | None, Depends(_anyone)]


async def _payer(request: HTTPConnection, user: Anyone) -> int | str:
    return user.id if user else address_of(request.scope)


Payer = Annotated[int | str, Depends(_payer)]
"""The person, or else the address, that a rate is counted against."""


async def someone(user: Anyone) -> User:
    if user is None:
        raise Refusal("anonymous", "Come in as a guest, or log in, first.")
    return user


Someone = Annotated[User, Depends(someone)]


class Body(BaseModel):
    """A misspelt key is an error, never a silent default."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def reply(data: bytes | Mapping[str, Any], status: int = 200) -> Response:
    return Response(data if isinstance(data, bytes) else encoded(data), status, media_type="application/json")


def invalid(problems: Iterable[Mapping[str, Any]]) -> Refusal:
    """Pydantic's first complaint, with its place."""
    problem = next(iter(problems))
    if problem["type"] == "json_invalid":
        return Refusal("invalid", f"That is not valid JSON: {problem.get('ctx', {}).get('error', '')}.")
    place = ".".join(str(step)[:50] for step in problem["loc"] if step != "body") or "body"
    return Refusal("invalid", f"{place}: {problem['msg'].removeprefix('Value error, ')[:300]}.")
