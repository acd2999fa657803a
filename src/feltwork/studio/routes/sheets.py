"""Routes for the Cards room's sheets: listing, importing, showing and changing them."""

from __future__ import annotations

import asyncio
from pathlib import PurePosixPath
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field, FiniteFloat

from feltwork.errors import FeltworkError
from feltwork.formats.sheets.changes import Change
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Body, reply
from feltwork.studio.bench import Bench, Contents
from feltwork.studio.cards import sheets, sources
from feltwork.studio.cards.naming import Clash, place_for, safe_name
from feltwork.studio.folder import changed, tag_of
from feltwork.studio.routes.asking import Here
from feltwork.studio.subject import TABLE_FILE

router = APIRouter(prefix="/api/cards")

WORKER = "cards"
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")


class OfSheet(Body):
    sheet: str
    worksheet: str = ""


class Revising(OfSheet):
    tag: str
    """The sheet's, when the tab read the rows that the changes count."""
    changes: Annotated[list[Change], Field(max_length=200)]
    label: Annotated[str, Field(max_length=100)] = "Edit the sheet"


@router.get("/sources")
async def listing(bench: Here) -> Response:
    found: dict[str, Any] = {"decks": [], "trouble": ""}
    try:
        if content := await _read(bench, TABLE_FILE):
            found["decks"] = await bench.workers.run(WORKER, sources.decks, content)
    except FeltworkError as error:
        found["trouble"] = str(error)
    return reply(found)


@router.get("/readings")
async def readings(bench: Here) -> Response:
    """In a worker of their own, so that rules that hang leave the sheets editable."""
    rules = bench.subject.rules
    found = (
        await bench.workers.run("readings", sources.read_by_rules, rules, bench.folder.root) if rules else []
    )
    return reply({"readings": found})


@router.get("/sheet")
async def show(bench: Here, sheet: str, worksheet: str = "", outside: bool = False) -> Response:
    if outside and bench.subject.rules:
        view = await bench.workers.run(WORKER, sheets.outside_view, bench.subject.rules, sheet, worksheet)
        return reply(view | {"tag": ""})
    data = await _sheet(bench, sheet)
    return reply(await bench.workers.run(WORKER, sheets.view, data, sheet, worksheet) | {"tag": tag_of(data)})


@router.post("/worksheets")
async def worksheets(request: Request, bench: Here, name: str) -> Response:
    """Of a file that is about to be imported, which is the body."""
    names, likely = await bench.workers.run(WORKER, sheets.worksheets, await request.body(), name[:200])
    return reply({"worksheets": names, "worksheet": likely})


@router.post("/import")
async def bring(
    request: Request,
    bench: Here,
    name: str,
    worksheet: str = "",
    clash: Clash = "ask",
    is_new: bool = False,
    x: FiniteFloat | None = None,
    y: FiniteFloat = 0,
) -> Response:
    """The body is the file, unless it `is_new`."""
    data = sheets.STARTER if is_new else await request.body()
    name = safe_name(name, (".csv",) if is_new else _SUFFIXES, ".xlsx" if data.startswith(b"PK") else ".csv")
    taken = bench.state["files"] if is_new else ()
    name = await asyncio.to_thread(place_for, bench.folder, name, data, clash, taken)
    return await _add_deck(bench, name, worksheet, data, None if x is None else (x, y), clash == "replace")


@router.post("/deck")
async def use(body: OfSheet, bench: Here) -> Response:
    return await _add_deck(bench, body.sheet, body.worksheet, await _sheet(bench, body.sheet), None, False)


@router.post("/revise")
async def revise(body: Revising, bench: Here) -> Response:
    view: dict[str, Any] = {}

    async def edit(old: Contents) -> Contents:
        arguments = (old[body.sheet], body.sheet, body.worksheet, body.changes, old[TABLE_FILE])
        data, shown, table = await bench.workers.run(WORKER, sheets.revise, *arguments)
        view.update(shown, tag=tag_of(data))
        return {body.sheet: data, TABLE_FILE: table}

    await _sheet(bench, body.sheet)
    seen = await tags(bench, TABLE_FILE) | {body.sheet: body.tag}
    return reply({"state": await bench.change(body.label, seen, edit), "view": view})


@router.post("/copy")
async def go_on_in_a_copy(body: Revising, bench: Here) -> Response:
    """The changes are made in a new CSV file, which the sheet's zones then read. The original is kept."""
    data, path = await _sheet(bench, body.sheet), PurePosixPath(body.sheet)
    if tag_of(data) != body.tag:
        raise changed(body.sheet)
    copy = await bench.workers.run(WORKER, sheets.csv_copy, data, body.sheet, body.worksheet, body.changes)
    wanted = str(path.with_suffix(".csv"))
    name = await asyncio.to_thread(place_for, bench.folder, wanted, copy, "keep", bench.state["files"])

    async def edit(old: Contents) -> Contents:
        arguments = (old[TABLE_FILE], data, body.sheet, body.worksheet, name)
        return {name: copy, TABLE_FILE: await bench.workers.run(WORKER, sheets.reading_copy, *arguments)}

    state = await bench.change(f"Copy {path.name} as CSV", await tags(bench, TABLE_FILE), edit)
    return reply({"state": state, "sheet": name})


async def tags(bench: Bench, *names: str) -> dict[str, str]:
    """As they are now, for a change that is made of whatever these files hold."""
    return {name: tag_of(await _read(bench, name)) for name in names}


async def _add_deck(
    bench: Bench, name: str, worksheet: str, data: bytes, at: tuple[float, float] | None, replaces: bool
) -> Response:
    made = {"sheet": name}

    async def edit(old: Contents) -> Contents:
        table = old[TABLE_FILE]
        if not replaces and old[name] not in (None, data):
            raise changed(name)
        # A new version of a sheet belongs to the decks that read it already.
        if replaces and (
            zones := await bench.workers.run(WORKER, sheets.readers, table, data, name, worksheet)
        ):
            made["deck"] = next(iter(zones))
        else:
            arguments = (table, bench.subject.title, data, name, worksheet, at)
            table, made["deck"] = await bench.workers.run(WORKER, sheets.with_deck, *arguments)
        return {name: data, TABLE_FILE: table}

    state = await bench.change(f"Import {name}", await tags(bench, TABLE_FILE, name), edit)
    view = await bench.workers.run(WORKER, sheets.view, data, name, worksheet)
    return reply(made | {"state": state, "failure": view["failure"]})


async def _read(bench: Bench, name: str) -> bytes | None:
    bench.folder.path(name)
    return await asyncio.to_thread(bench.folder.read, name)


async def _sheet(bench: Bench, name: str) -> bytes:
    if name.lower().endswith((".py", ".toml")):
        raise Refusal("invalid", f"{name[:200]} is not a card sheet.")
    data = await _read(bench, name)
    if data is None:
        raise Refusal("missing", f"There is no file {name[:200]} in the game's folder.")
    return data
