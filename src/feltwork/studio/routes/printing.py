"""Routes for the Print room: making a proof, and fetching its pages and files."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Response

from feltwork.server.routes.asking import Body, reply
from feltwork.studio import proofs
from feltwork.studio.routes.asking import Here

router = APIRouter(prefix="/api/print")

_WORKER = "print"


class Settings(Body):
    paper: str = "a4"
    bleed: float = 1.5
    backs: bool = True
    left_out: tuple[str, ...] = ()


@router.post("/proof")
async def proof(body: Settings, bench: Here) -> Response:
    settings = (body.paper, body.bleed, body.backs, list(body.left_out))
    return reply(await bench.workers.run(_WORKER, proofs.proof, bench.subject, *settings))


@router.get("/page")
async def page(
    bench: Here, proof: str, number: int, width: Annotated[int, Query(ge=50, le=2500)]
) -> Response:
    return Response(
        await bench.workers.run(_WORKER, proofs.page, proof, number, width), media_type="image/png"
    )


@router.get("/pdf")
async def pdf(bench: Here, proof: str) -> Response:
    return Response(await bench.workers.run(_WORKER, proofs.pdf, proof), media_type="application/pdf")


@router.get("/images")
async def images(bench: Here, proof: str) -> Response:
    data = await bench.workers.run(_WORKER, proofs.images, proof, bench.folder.root)
    return Response(data, media_type="application/zip")
