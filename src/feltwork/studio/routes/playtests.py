"""Routes of the Playtest room, and its reports."""

from __future__ import annotations

import json
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import reply
from feltwork.studio.playtests import runs
from feltwork.studio.playtests.director import Director
from feltwork.studio.playtests.runs import Order
from feltwork.studio.routes.asking import Here
from feltwork.studio.routes.rules import AtDesk
from feltwork.studio.rules import stepping
from feltwork.studio.rules.desk import STEPPING, game_at

router = APIRouter()

_INERT = (
    "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
"""A report runs no script, and has an origin of its own, so the stored token is beyond its reach."""


async def _director_of(request: Request, bench: Here) -> Director:
    if not hasattr(request.app.state, "director"):
        request.app.state.director = Director(bench)
    director: Director = request.app.state.director
    return director


Directed = Annotated[Director, Depends(_director_of)]


@router.get("/api/playtests")
async def show(director: Directed, run: str = "", against: str = "") -> Response:
    return reply(director.view(run, against))


@router.post("/api/playtests")
async def start(order: Order, bench: Here, director: Directed, desk: AtDesk) -> Response:
    if (order.games is None) == (order.seconds is None):
        raise Refusal("invalid", "Give either a number of games or a time.")
    await bench.look()
    position = None
    if hand := order.position:
        position = await desk.run(STEPPING, stepping.scenario_text, hand, hand, order.shuffles)
    director.start(game_at(bench, order), order, position)
    return reply(director.view())


@router.post("/api/playtests/stop")
async def stop(director: Directed) -> Response:
    await director.stop()
    return reply(director.view())


@router.get("/api/playtests/{run_id}/{place}")
async def cited_game(run_id: str, place: int, director: Directed) -> Response:
    try:
        return reply({"hand": json.loads(director.archive.read(run_id, runs.GAMES))[place]})
    except (ValueError, LookupError, TypeError):
        raise Refusal("missing", "That playtest has no such game.") from None


@router.get("/reports/{run_id}")
async def report(run_id: str, director: Directed) -> Response:
    page = director.archive.read(run_id, runs.PAGE)
    return Response(page, headers={"Content-Security-Policy": _INERT}, media_type="text/html")
