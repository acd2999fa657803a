"""Routes for the sandbox: its scene, its actions, its odds, and scenarios from it and into it."""

from __future__ import annotations

import asyncio
import re
import secrets
from collections.abc import Callable
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field, JsonValue

from feltwork.odds import Draw, Roll
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Body, reply
from feltwork.studio.bench import SANDBOX, Bench, Contents
from feltwork.studio.folder import tag_of
from feltwork.studio.routes.asking import Here
from feltwork.studio.sandbox import jobs
from feltwork.studio.sandbox.arrangement import Seed, Start
from feltwork.studio.sandbox.ground import Source
from feltwork.studio.sandbox.requests import Action
from feltwork.studio.sandbox.showing import PLAYERS

router = APIRouter(prefix="/api/sandbox")

_WORKER, _SCENARIOS = "sandbox", "scenarios/"
_LABELS = {"add": "change a counter", "set": "set a value", "put": "set a point", "turn": "give the turn"}


class Changing(Body):
    seen: dict[str, str] = Field(max_length=2)
    viewer: str = PLAYERS
    seed: Seed = Field(default_factory=lambda: secrets.randbits(53))
    """New each time, so that a roll that is undone and made again is another roll."""


class Acting(Changing):
    action: Action


class Starting(Changing):
    kind: Literal["table", "setup", "opening", "scenario"]
    options: dict[str, JsonValue] = Field(default_factory=dict)
    name: str = ""


class Saving(Body):
    seen: dict[str, str] = Field(max_length=2)
    """With the scenario's own file among them, that may be replaced."""
    name: str
    shuffles: bool = True


class Choosing(Body):
    options: dict[str, JsonValue] = Field(default_factory=dict)


class Browsing(Body):
    zone: str
    when: jobs.When = "now"


class Drawing(Browsing):
    draw: Draw


@router.get("")
async def scene(bench: Here, viewer: str = PLAYERS) -> Response:
    return reply({"scene": await _ask(bench, jobs.scene, viewer)})


@router.post("/act")
async def act(body: Acting, bench: Here) -> Response:
    label = f"Sandbox: {_LABELS.get(body.action.do, body.action.do)}"
    return await _change(bench, label, body, jobs.perform, lambda old: (old, body.action, body.seed))


@router.post("/start")
async def start(body: Starting, bench: Here) -> Response:
    name = _file_of(body.name) if body.kind == "scenario" else ""
    path = str(bench.folder.path(name)) if name else None
    chosen = Start(kind=body.kind, options=body.options, seed=body.seed, name=name)
    return await _change(bench, "Sandbox: start over", body, jobs.begin, lambda _: (chosen, path))


@router.post("/save")
async def save(body: Saving, bench: Here) -> Response:
    if not re.fullmatch(r"\w[\w -]{0,79}(?<! )", body.name):
        raise Refusal("invalid", "A scenario's name has up to 80 letters, digits, spaces and hyphens.")
    name, warnings = _file_of(body.name), list[str]()

    async def edit(old: Contents) -> Contents:
        text, said = await bench.workers.run(
            _WORKER, jobs.save, _source(bench), old[SANDBOX], name, body.shuffles
        )
        warnings.extend(said)
        return {name: text}

    seen = {SANDBOX: body.seen.get(SANDBOX, "")} | ({name: body.seen[name]} if name in body.seen else {})
    return reply(
        {"state": await bench.change(f"Save {name}", seen, edit), "file": name, "warnings": warnings}
    )


@router.post("/options")
async def options(body: Choosing, bench: Here) -> Response:
    return reply({"options": await bench.workers.run(_WORKER, jobs.options, _source(bench), body.options)})


@router.post("/cards")
async def cards(body: Browsing, bench: Here) -> Response:
    return reply({"cards": await _ask(bench, jobs.cards, body.zone, body.when)})


@router.post("/odds/draw")
async def draw_odds(body: Drawing, bench: Here) -> Response:
    return reply(await _ask(bench, jobs.draw_odds, body.zone, body.when, body.draw))


@router.post("/odds/roll")
async def roll_odds(body: Roll, bench: Here) -> Response:
    return reply(await bench.workers.run(_WORKER, jobs.roll_odds, body))


async def _ask(bench: Bench, job: Callable[..., Any], *arguments: Any) -> Any:
    await bench.look()
    data = await asyncio.to_thread(bench.folder.read, SANDBOX)
    return await bench.workers.run(_WORKER, job, _source(bench), data, *arguments)


async def _change(
    bench: Bench,
    label: str,
    body: Changing,
    job: Callable[..., tuple[bytes, jobs.Scene]],
    arguments: Callable[[bytes | None], tuple[Any, ...]],
) -> Response:
    made: dict[str, Any] = {}

    async def edit(old: Contents) -> Contents:
        given = (_source(bench), *arguments(old[SANDBOX]), body.viewer)
        data, made["scene"] = await bench.workers.run(_WORKER, job, *given)
        return {SANDBOX: data}

    state = await bench.change(label, {SANDBOX: body.seen.get(SANDBOX, "")}, edit)
    return reply(made | {"state": state})


def _source(bench: Bench) -> Source:
    files = {
        name: tag for name, tag in bench.state["files"].items() if not name.startswith((SANDBOX, _SCENARIOS))
    }
    table_file = bench.subject.table_file and bench.folder.path(bench.subject.table_file.name)
    return Source(table_file, bench.subject.rules, tag_of(repr(files).encode()))


def _file_of(name: str) -> str:
    return f"{_SCENARIOS}{name}.toml"
