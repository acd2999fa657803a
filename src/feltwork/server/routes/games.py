"""Routes for the games themselves: the list, a game's options, rules and images, and trying it alone."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field, StrictInt

from feltwork.engine.scenes import PICTURES
from feltwork.server.dealers import trials
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Body, Here, Payer, reply
from feltwork.server.routes.pages import file_within, is_unchanged, packed, revalidated
from feltwork.server.tables.showing import with_picture

router = APIRouter(prefix="/api/games")

MOST_MOVES = 2000
_IMAGE_TYPES = {
    **{f".{kind}": f"image/{kind}" for kind in ("gif", "jpeg", "png", "webp")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}
_INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
"""An SVG file that is opened by itself could otherwise run scripts as the site."""


class Trial(Body):
    options: dict[str, Any] = Field(default={})
    seed: Annotated[StrictInt, Field(ge=0, lt=2**128)] = 0
    moves: list[tuple[StrictInt, str]] = Field(default=[], max_length=MOST_MOVES)
    """Each is a seat and its move."""
    seat: StrictInt | None = None
    """Whose view to give. By default, the first that is to move."""


@router.get("")
async def list_games(site: Here) -> Response:
    return reply({"games": await site.catalogue.entries()})


@router.get("/{name}")
async def show_game(name: str, request: Request, site: Here, wrapped: str | None = None) -> Response:
    return revalidated(request, packed(await site.catalogue.description(name, wrapped)), "application/json")


@router.post("/{name}/positions")
async def try_out(name: str, body: Trial, who: Payer, site: Here) -> Response:
    site.rates.spend("positions", who)
    site.catalogue.check(name)
    found = await site.dealers.run(
        "slow", name, trials.try_out, name, body.options, body.seed, body.moves, body.seat
    )
    return reply(with_picture(*found))


@router.get("/{name}/images/{path:path}")
async def show_image(name: str, path: str, request: Request, site: Here) -> Response:
    if path.startswith(PICTURES):
        return as_image(await site.catalogue.picture(name, path), request)
    return image_in(await site.catalogue.folders(name), path, request)


def as_image(svg: bytes, request: Request) -> Response:
    response = revalidated(request, packed(svg), _IMAGE_TYPES[".svg"])
    response.headers["Content-Security-Policy"] = _INERT
    return response


def image_in(folders: Iterable[str], path: str, request: Request) -> Response:
    for folder in folders:
        # It is the ending of what a link leads to that counts, so no sheet passes for a picture.
        if (file := file_within(Path(folder), path)) and (kind := _IMAGE_TYPES.get(file.suffix.lower())):
            facts = file.stat()
            tag = f'"{facts.st_mtime_ns:x}-{facts.st_size:x}"'
            headers = {"ETag": tag, "Cache-Control": "no-cache", "Content-Security-Policy": _INERT}
            if is_unchanged(request, tag):
                return Response(status_code=304, headers=headers)
            return FileResponse(file, headers=headers, media_type=kind)
    raise Refusal("missing", "This game has no such image.")
