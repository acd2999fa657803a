"""What the studio's routes ask of a request."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from feltwork.studio.bench import Bench


async def _bench_of(request: HTTPConnection) -> Bench:
    bench: Bench = request.app.state.bench
    return bench


Here = Annotated[Bench, Depends(_bench_of)]
