"""Routes that give the model, edit its table file, and draw what lies on the canvas."""

from __future__ import annotations

import asyncio
import codecs
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field, ValidationError

from feltwork.formats.sizes import CARD_SIZES
from feltwork.formats.tables import blank, decoded, edited
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Body, invalid, reply
from feltwork.studio import model
from feltwork.studio.bench import SANDBOX, Contents
from feltwork.studio.folder import tag_of
from feltwork.studio.opening import opening
from feltwork.studio.routes.asking import Here
from feltwork.studio.sandbox.renaming import relabelled
from feltwork.studio.subject import TABLE_FILE

router = APIRouter(prefix="/api/model")

_KEPT = {"Cache-Control": "private, max-age=86400, immutable"}
"""A picture's address holds the tags of all that it is made from."""


class Editing(Body):
    label: str = Field(max_length=200)
    edits: list[dict[str, Any]]
    seen: dict[str, str]


class Values(Body):
    values: dict[str, Any]


class Print(Body):
    face: str
    name: str
    columns: dict[str, str]
    size: tuple[float, float] = CARD_SIZES["poker"]
    back: str | None = None
    """For a card's other side: its own `back`, which may be empty."""


@router.get("")
async def table(bench: Here) -> Response:
    return reply(await asyncio.to_thread(lambda: model.described(bench.folder.read(TABLE_FILE))))


@router.post("/edit")
async def edit(body: Editing, bench: Here) -> Response:
    made: Contents = {}

    def apply(old: bytes | None) -> bytes:
        if old is None and bench.subject.rules:
            raise Refusal("conflict", f"This game is set up by its rules, and has no {TABLE_FILE} to edit.")
        text = edited(blank(bench.subject.title) if old is None else decoded(old), body.edits).text
        return text.encode("utf-8-sig" if old and old.startswith(codecs.BOM_UTF8) else "utf-8")

    async def change(old: Contents) -> Contents:
        made[TABLE_FILE] = await asyncio.to_thread(apply, old[TABLE_FILE])
        if sandbox := old.get(SANDBOX):
            keys = await asyncio.to_thread(model.new_keys, old[TABLE_FILE], made[TABLE_FILE])
            made[SANDBOX] = await asyncio.to_thread(relabelled, sandbox, keys)
        return made

    seen, kinds = {TABLE_FILE: body.seen.get(TABLE_FILE, "")}, [each.get("op") for each in body.edits]
    if "rename" in kinds and all(kind in ("rename", "set", "unset") for kind in kinds):
        seen[SANDBOX] = tag_of(await asyncio.to_thread(bench.folder.read, SANDBOX))
    state = await bench.change(body.label, seen, change)
    return reply({"state": state, "table": await asyncio.to_thread(model.described, made[TABLE_FILE])})


@router.get("/opening")
async def set_up(bench: Here) -> Response:
    if (rules := bench.subject.rules) is None:
        raise Refusal("missing", "This folder has no rules.")
    return reply(await bench.workers.run("opening", opening, rules))


@router.post("/board")
async def board(body: Values) -> Response:
    return reply(await asyncio.to_thread(model.board_node, body.values))


@router.post("/designs")
async def designs(body: Values, bench: Here) -> Response:
    return reply({"designs": await bench.workers.run("model", model.designs, bench.folder.root, body.values)})


@router.get("/face")
async def face(card: str, bench: Here) -> Response:
    try:
        wanted = Print.model_validate_json(card)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    data = await asyncio.to_thread(bench.folder.read, TABLE_FILE) or b""
    arguments = bench.folder.root, data, wanted.face, wanted.name, wanted.columns, wanted.size, wanted.back
    svg = await bench.workers.run("model", model.face_svg, *arguments)
    return Response(svg, headers=_KEPT, media_type="image/svg+xml")


@router.get("/image")
async def image(path: str, bench: Here) -> Response:
    bench.folder.path(path)
    kind, data = await bench.workers.run("model", model.image, bench.folder.root, path)
    return Response(data, headers=_KEPT, media_type=kind)
