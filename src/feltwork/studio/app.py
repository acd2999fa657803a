"""The studio's web application, and starting it."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import AsyncIterator, Callable

import uvicorn
from fastapi import FastAPI, Request, Response
from filelock import FileLock, Timeout

from feltwork.errors import FeltworkError
from feltwork.server.routes import pages
from feltwork.server.routes.failures import tell_failures
from feltwork.server.running import listening
from feltwork.studio.bench import Bench
from feltwork.studio.folder import OWN, Folder
from feltwork.studio.guard import HOST, guarded
from feltwork.studio.routes import faces, model, playtests, printing, rules, sandbox, sheets, state
from feltwork.studio.subject import Subject

_ROUTES = (
    # One to a line.
    model,
    sheets,
    faces,
    printing,
    sandbox,
    state,
    rules,
    playtests,
)


def application(bench: Bench) -> FastAPI:
    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await bench.start()
        try:
            yield
        finally:
            await bench.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.bench = bench
    app.add_api_route("/", _document)
    app.add_api_route("/favicon.ico", pages.favicon)
    app.add_api_route("/static/{path:path}", pages.static_file)
    for module in _ROUTES:
        app.include_router(module.router)
    tell_failures(app, FeltworkError)
    return app


async def _document(request: Request) -> Response:
    return await pages.static_file("studio/index.html", request)


def run(subject: Subject, port: int, on_listening: Callable[[str], None]) -> None:
    """Until interrupted. The callback is given the address, with its token."""
    with listening(HOST, port) as listener, _claimed(Folder(subject.folder)):
        token, port = secrets.token_urlsafe(32), listener.getsockname()[1]
        config = uvicorn.Config(
            guarded(application(Bench(subject)), token),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="websockets-sansio",
            timeout_graceful_shutdown=1,
        )
        # A fragment is sent to no server, and so lies in no log.
        on_listening(f"http://{HOST}:{port}/#token={token}")
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _claimed(folder: Folder) -> contextlib.AbstractContextManager[object]:
    """Two studios would each keep their own history of one folder."""
    own = folder.path(OWN, own=True)
    try:
        own.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileExistsError), (own / ".gitignore").open("x") as file:
            file.write("*\n")
        return FileLock(folder.path(f"{OWN}/lock", own=True), timeout=1).acquire()
    except Timeout:
        raise FeltworkError(
            f"A studio is open on {folder.root.name} already. Use that one, or stop it."
        ) from None
    except OSError as error:
        raise FeltworkError(f"The studio cannot write in {folder.root}: {error.strerror}.") from error
