"""Routes for coming in."""

from __future__ import annotations

import functools

from fastapi import APIRouter, Response

from feltwork.server.people.doorkeeper import COOKIE, admit_guest
from feltwork.server.routes.asking import Anyone, Here, reply

router = APIRouter(prefix="/api")


@router.get("/me")
async def me(user: Anyone) -> Response:
    return reply({"user": user and {"name": user.name, "guest": user.is_guest, "admin": user.is_admin}})


@router.post("/guests", status_code=201)
async def come_in(site: Here) -> Response:
    secret = await site.database.write(functools.partial(admit_guest, now=site.uptime.wall()))
    response = reply({}, 201)
    response.set_cookie(COOKIE, secret, httponly=True, samesite="lax")
    return response
