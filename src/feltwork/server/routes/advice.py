"""Routes for a bot's hints, and for win chances."""

from __future__ import annotations

from fastapi import APIRouter, Response
from pydantic import StrictInt

from feltwork.server.routes.asking import Anyone, Body, Here, Payer, reply, someone

router = APIRouter(prefix="/api/tables")


class Question(Body):
    seat: StrictInt
    round: StrictInt | None = None


@router.post("/{table_id}/hints")
async def give_hint(table_id: str, body: Question, who: Payer, site: Here, user: Anyone) -> Response:
    """What the game's strongest bot would play, knowing what the seat knows."""
    site.rates.spend("playback", who)
    table = await site.keeper.get(table_id)
    if body.round is not None:
        return reply({"move": await site.hints.in_hindsight(table, who, body.seat, body.round)})
    return reply({"move": await site.hints.now(table, (await someone(user)).id, body.seat)})


@router.get("/{table_id}/chances")
async def show_chances(table_id: str, who: Payer, site: Here) -> Response:
    """Ask again until it is `done`."""
    site.rates.spend("playback", who)
    return reply(site.chances.so_far(await site.keeper.get(table_id), who))
