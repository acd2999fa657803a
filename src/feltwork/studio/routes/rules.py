"""Routes of the Rules room: starting rules, their source, and stepping through a game."""

from __future__ import annotations

import asyncio
import os
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from feltwork.engine.scenes import PICTURES
from feltwork.formats.tables import starting_rules
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Body, reply
from feltwork.server.routes.games import as_image, image_in
from feltwork.studio.bench import Contents
from feltwork.studio.routes.asking import Here
from feltwork.studio.rules import describing, sources, stepping
from feltwork.studio.rules.desk import CHECKING, STEPPING, Desk, game_at
from feltwork.studio.rules.hands import SCENARIOS, Bots, Hand, Start, Viewer
from feltwork.studio.subject import TABLE_FILE

router = APIRouter(prefix="/api/rules")


async def _desk_of(request: Request, bench: Here) -> Desk:
    if not hasattr(request.app.state, "desk"):
        request.app.state.desk = Desk(bench)
    desk: Desk = request.app.state.desk
    return desk


AtDesk = Annotated[Desk, Depends(_desk_of)]


class Showing(Body):
    hand: Hand = Hand()
    viewer: Viewer = Viewer()
    bots: Bots | None = None


class Saving(Body):
    hand: Hand
    name: Annotated[str, Field(max_length=200)]
    shuffles: bool = False


@router.post("/start")
async def write_starting_rules(bench: Here) -> Response:
    async def written(_: Contents) -> Contents:
        if bench.subject.rules is not None:
            raise Refusal("conflict", "This game has rules already.")
        if bench.subject.table_file is None:
            raise Refusal("missing", f"There is no {TABLE_FILE} yet. Put something on the table first.")
        return {"rules.py": (await bench.workers.run(STEPPING, starting_rules, bench.folder.root)).encode()}

    return reply({"state": await bench.change("Write starting rules", {}, written)})


@router.get("/source")
async def source(bench: Here, desk: AtDesk, file: str = "") -> Response:
    """Without a file, the main one, if that lies in the folder."""
    game, root = game_at(bench), bench.folder.root
    main = game.rules.rpartition(".py")[0] + ".py"
    file = file or (os.path.relpath(main, root).replace(os.sep, "/") if os.path.isabs(main) else "")
    if not file:
        return reply({"file": "", "path": "", "lines": []})
    if os.path.isabs(file):
        data: bytes | None = await desk.run(CHECKING, describing.outside_source, None, file)
    else:
        bench.folder.path(file)
        data = await asyncio.to_thread(bench.folder.read, file)
    if data is None:
        raise Refusal("missing", f"There is no file {file}.")
    lines = await asyncio.to_thread(sources.lines_of, file, data)
    return reply({"file": file, "path": str(root / file), "lines": lines})


@router.post("/description")
async def describe(body: Start, desk: AtDesk) -> Response:
    return reply(await desk.run(CHECKING, describing.describe, body, body))


@router.post("/compile")
async def compile_rules(body: Start, desk: AtDesk) -> Response:
    try:
        return reply(await desk.run(CHECKING, describing.compile_note, body, body))
    except Refusal as refusal:
        if refusal.cause in ("missing", "forbidden"):
            raise
        # Edits have overtaken it, or set-up has a fault that the stepper tells.
        return reply({"compiles": False, "note": None})


@router.post("/show")
async def show(body: Showing, bench: Here, desk: AtDesk) -> Response:
    shown = await desk.run(STEPPING, stepping.show, body.hand, body.hand, body.viewer, body.bots)
    if shown["game"]:
        desk.image_folders = [str(bench.folder.root), *shown["game"].pop("folders")]
    if (shown["problem"] or {}).get("is_bloated"):
        # Only ending the process gives the memory back.
        await desk.stop()
    return reply(shown)


@router.get("/whereabouts")
async def whereabouts(desk: AtDesk) -> Response:
    return reply({"whereabouts": await desk.whereabouts()})


@router.post("/stop")
async def stop(desk: AtDesk) -> Response:
    return reply({"whereabouts": await desk.stop()})


@router.post("/scenarios")
async def save_scenario(body: Saving, bench: Here, desk: AtDesk) -> Response:
    name = body.name.strip().removesuffix(".toml")
    if (
        not name
        or name.startswith(".")
        or any(each in '/\\:*?"<>|' or not each.isprintable() for each in name)
    ):
        raise Refusal(
            "invalid", 'A scenario needs a name, with no dot at its start and none of / \\ : * ? " < > |.'
        )
    text = await desk.run(STEPPING, stepping.scenario_text, body.hand, body.hand, body.shuffles)
    file = f"{SCENARIOS}{name}.toml"

    async def written(_: Contents) -> Contents:
        return {file: text.encode()}

    return reply({"state": await bench.change(f"Save the scenario {name}", {}, written), "file": file})


@router.get("/images/{path:path}")
async def image(path: str, request: Request, bench: Here, desk: AtDesk) -> Response:
    if path.startswith(PICTURES):
        # In a worker of their own, since they know nothing of the game in hand and must not disturb it.
        return as_image(await bench.workers.run("faces", describing.picture, game_at(bench), path), request)
    return image_in(desk.image_folders, path, request)
