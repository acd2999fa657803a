"""Routes for the Cards room's faces, and for the images and fonts that they use."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Base64Bytes, Field

from feltwork.errors import FeltworkError
from feltwork.server.routes.asking import Body, reply
from feltwork.studio.bench import Bench, Contents
from feltwork.studio.cards import assets, faces
from feltwork.studio.cards.naming import Clash, place_for
from feltwork.studio.folder import changed, tag_of
from feltwork.studio.routes.asking import Here
from feltwork.studio.routes.sheets import WORKER, tags
from feltwork.studio.subject import TABLE_FILE

router = APIRouter(prefix="/api/cards")


class OfCards(Body):
    deck: str = ""
    sheet: str = ""
    worksheet: str = ""
    outside: bool = False


class Drawing(OfCards):
    face: dict[str, Any]
    cards: Annotated[list[Annotated[int, Field(ge=0)]], Field(max_length=200)]
    dpi: Annotated[int, Field(ge=0, le=400)]
    side: faces.Side = "front"


class Saving(Body):
    deck: str
    side: faces.Side
    face: dict[str, Any] | None
    tag: str
    """The table file's, when the tab read the face that it has changed."""
    label: Annotated[str, Field(max_length=100)]


class Resizing(Body):
    face: dict[str, Any]
    size: str | list[float]


class Upload(Body):
    name: str
    data: Base64Bytes


class Uploading(Body):
    files: Annotated[list[Upload], Field(max_length=500)]
    clash: Clash = "ask"


@router.post("/outline")
async def outline(body: OfCards, bench: Here) -> Response:
    source = await _source(bench, body)
    found = await bench.workers.run(WORKER, faces.outline, source, bench.subject.title)
    return reply(found | {"tag": tag_of(source.content)})


@router.post("/draw")
async def draw(body: Drawing, bench: Here) -> Response:
    source = await _source(bench, body)
    arguments = body.face, body.cards, body.dpi, body.side, bench.subject.title
    return reply({"cards": await bench.workers.run(WORKER, faces.draw, source, *arguments)})


@router.post("/resized")
async def resized(body: Resizing, bench: Here) -> Response:
    return reply({"face": await bench.workers.run(WORKER, faces.resized, body.face, body.size)})


@router.post("/face")
async def save(body: Saving, bench: Here) -> Response:
    made = {}

    async def edit(old: Contents) -> Contents:
        if old[TABLE_FILE] is None:
            raise changed(TABLE_FILE)
        source = faces.Source(bench.folder.root, old[TABLE_FILE], body.deck, "", "", "")
        content = await bench.workers.run(
            WORKER, faces.saved, source, body.side, body.face, bench.subject.title
        )
        made["tag"] = tag_of(content)
        return {TABLE_FILE: content}

    return reply({"state": await bench.change(body.label, {TABLE_FILE: body.tag}, edit)} | made)


@router.post("/assets")
async def upload(body: Uploading, bench: Here) -> Response:
    """The good ones are saved as one step, and each of the others is told of."""
    named, refused = [], []
    for file in body.files:
        try:
            named.append((await bench.workers.run(WORKER, assets.name_for, file.name, file.data), file.data))
        except FeltworkError as error:
            refused.append(str(error))
    new: Contents = {}
    for name, data in named:
        new[await asyncio.to_thread(place_for, bench.folder, name, data, body.clash, new)] = data

    async def edit(old: Contents) -> Contents:
        for name in new:
            if body.clash != "replace" and old[name] not in (None, new[name]):
                raise changed(name)
        return new

    label = f"Add {next(iter(new))}" if len(new) == 1 else f"Add {len(new)} files"
    state = await bench.change(label, await tags(bench, *new), edit)
    return reply({"state": state, "names": list(new), "refused": refused})


@router.get("/thumbnail")
async def thumbnail(bench: Here, name: str) -> Response:
    bench.folder.path(name)
    kind, data = await bench.workers.run(WORKER, assets.thumbnail, bench.folder.root, name)
    return Response(data, media_type=kind)


async def _source(bench: Bench, body: OfCards) -> faces.Source:
    if body.sheet and not (body.outside or body.deck):
        bench.folder.path(body.sheet)
    content = await asyncio.to_thread(bench.folder.read, TABLE_FILE)
    rules = (bench.subject.rules or "") if body.outside else ""
    return faces.Source(bench.folder.root, content, body.deck, body.sheet, body.worksheet, rules)
