"""Routes for following the studio's state, and for undo and redo."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect

from feltwork.server.routes.asking import Body, reply
from feltwork.studio.routes.asking import Here

router = APIRouter(prefix="/api")


class Stepping(Body):
    step: str


@router.get("/state")
async def state(bench: Here) -> Response:
    await bench.look()
    return reply(bench.state)


@router.post("/undo")
async def undo(body: Stepping, bench: Here) -> Response:
    return reply({"state": await bench.undo(body.step)})


@router.post("/redo")
async def redo(body: Stepping, bench: Here) -> Response:
    return reply({"state": await bench.redo(body.step)})


@router.websocket("/socket")
async def follow(socket: WebSocket, bench: Here) -> None:
    """It sends the state, and then whatever the bench tells. Only the latest of each type waits."""
    waiting: dict[str, Mapping[str, Any]] = {}
    has_news = asyncio.Event()

    def tab(message: Mapping[str, Any]) -> None:
        waiting[message["type"]] = message
        has_news.set()

    async def deliver() -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while await has_news.wait():
                has_news.clear()
                while waiting:
                    await socket.send_json(waiting.pop(next(iter(waiting))))

    await socket.accept()
    bench.tabs.add(tab)
    tab(bench.state)
    delivering = asyncio.create_task(deliver())
    try:
        await socket.receive()
    finally:
        bench.tabs.discard(tab)
        delivering.cancel()
