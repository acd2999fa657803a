"""The pages themselves: one document for all of the site's addresses, and the files that it loads."""

from __future__ import annotations

import functools
import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from feltwork.server.refusals import Refusal

router = APIRouter()

WEB = Path(__file__).resolve().parents[2] / "web"
_ADDRESSES = (
    *("/", "/games", "/games/{name}", "/tables/{table_id}", "/import"),
    *("/login", "/account", "/people/{name}", "/admin", "/ratings"),
)
"""As in web/site/pages.js."""
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


class Packed(NamedTuple):
    plain: bytes
    zipped: bytes
    tag: str


async def _document(request: Request) -> Response:
    return _send(request, WEB / "site" / "index.html")


for _address in _ADDRESSES:
    router.add_api_route(_address, _document, methods=["GET", "HEAD"])


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return _send(request, WEB / "site" / "icon.svg")


@router.api_route("/static/{path:path}", methods=["GET", "HEAD"])
async def static_file(path: str, request: Request) -> Response:
    if (file := file_within(WEB, path)) is None or file.suffix not in _TYPES:
        raise Refusal("missing", "There is no such file.")
    return _send(request, file)


def file_within(folder: Path, path: str) -> Path | None:
    """The file at a visitor's path, unless it is hidden, or it or a link leads out of the folder."""
    if any(step.startswith(".") or not step or {"\\", ":"} & set(step) for step in path.split("/")):
        return None
    try:
        file = (folder / path).resolve()
        return file if file.is_relative_to(folder.resolve()) and file.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def is_unchanged(request: Request, tag: str) -> bool:
    known = request.headers.get("If-None-Match", "").split(",")
    return tag.removeprefix("W/") in (each.strip().removeprefix("W/") for each in known)


def revalidated(request: Request, body: Packed, kind: str) -> Response:
    """Browsers ask each time whether their copy is still good, so that an upgrade never mixes versions."""
    headers = {"ETag": body.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if is_unchanged(request, body.tag):
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(body.zipped, 200, headers | {"Content-Encoding": "gzip"}, kind)
    return Response(body.plain, 200, headers, kind)


@functools.lru_cache(maxsize=512)
def packed(data: bytes) -> Packed:
    return Packed(data, gzip.compress(data, 6, mtime=0), f'W/"{hashlib.sha256(data).hexdigest()[:24]}"')


def _send(request: Request, path: Path) -> Response:
    return revalidated(request, packed(path.read_bytes()), _TYPES[path.suffix])
