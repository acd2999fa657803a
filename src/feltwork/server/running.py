"""Starting a site: which games it serves, its socket, and its processes."""

from __future__ import annotations

import contextlib
import logging
import os
import re
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from filelock import FileLock, Timeout
from uvicorn.supervisors import Multiprocess

from feltwork.engine.configuration import Configuration
from feltwork.engine.installed import as_name
from feltwork.engine.loading import builtin_names, find_rules, installed_names, is_named
from feltwork.errors import FeltworkError
from feltwork.server.app import application
from feltwork.server.garbage import collect_sparingly
from feltwork.server.settings import Settings
from feltwork.server.site import Site
from feltwork.server.storage.database import Database, url_of

_SETTINGS = "FELTWORK_SITE"
"""The variable in which each server process finds its settings."""
_NAME = r"[a-z0-9][a-z0-9-]{0,59}"


def games_served(added: Sequence[str]) -> dict[str, str]:
    """The host's own games, each `PATH` or `NAME=PATH`, and then all that have names."""
    games: dict[str, str] = {}
    for text in added:
        given = None if os.path.exists(text) else re.fullmatch(rf"({_NAME})=(.+)", text)
        source = given[2] if given else text
        Configuration(find_rules(source))
        name = given[1] if given else source if is_named(source) else _name_for(source)
        if name in games or (is_named(name) and source != name):
            raise FeltworkError(f"The site has a game {name!r} already. Give this one a name: NAME={source}")
        games[name] = source
    return games | {name: name for name in [*builtin_names(), *installed_names()] if name not in games}


def _name_for(source: str) -> str:
    file, colon, kind = source.rpartition(":")
    if colon and kind.isidentifier() and not os.path.exists(source):
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", kind)
    else:
        path = Path(source).expanduser().resolve()
        name = path.parent.name if path.name in ("rules.py", "game.py", "__init__.py") else path.stem
    name = re.sub(r"[^a-z0-9]+", "-", as_name(name)).strip("-")
    if not re.fullmatch(_NAME, name):
        raise FeltworkError(f"Give {file or source} a name of letters, digits and hyphens: NAME={source}")
    return name


def serve(settings: Settings, port: int, workers: int, on_listening: Callable[[int], None]) -> None:
    """Run until interrupted."""
    url = url_of(settings.database)
    is_shared = url.get_backend_name() == "postgresql"
    if workers > 1 and sys.platform == "win32":
        # There, Uvicorn gives each of several workers an event loop that cannot start the dealers.
        raise FeltworkError("Windows runs one worker to a server. Start several servers on one database.")
    if workers > 1 and not is_shared:
        raise FeltworkError("Several workers need PostgreSQL: give --database postgresql://USER@HOST/NAME.")
    with listening(settings.host, port) as listener, _alone(None if is_shared else url.database):
        Database(settings.database).close()
        _allow_many_files()
        os.environ[_SETTINGS] = settings.model_dump_json()
        config = uvicorn.Config(
            f"{__name__}:worker",
            factory=True,
            workers=workers,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=settings.limits.message_bytes,
            # Compressing secrets together with text that others choose would leak them by their length.
            ws_per_message_deflate=False,
            # Proxies drop a socket that is idle for a minute. A ping costs about as much as a message.
            ws_ping_interval=45,
            timeout_graceful_shutdown=2,
        )
        on_listening(listener.getsockname()[1])
        with contextlib.suppress(KeyboardInterrupt):
            if workers > 1:
                Multiprocess(config, [listener]).run()
            else:
                uvicorn.Server(config).run([listener])


def worker() -> FastAPI:
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    app = application(Site(Settings.model_validate_json(os.environ.pop(_SETTINGS))))
    # The database's threads give the interpreter back sooner.
    sys.setswitchinterval(0.001)
    collect_sparingly()
    return app


def _allow_many_files() -> None:
    """Each socket is an open file, and a shell's usual limit is 1,024 or 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 2**16, 10_240):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                if wanted > 0:
                    return


def listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such host"
        raise FeltworkError(
            f"Cannot listen on {host}, port {port}: {cause}. Try --port or --host."
        ) from error
    # Accepted sockets inherit it. Without it, a move's second packet can wait 40 ms for the first's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextlib.contextmanager
def _alone(file: str | None) -> Iterator[None]:
    """SQLite has no way to tell another server of a move."""
    with contextlib.ExitStack() as stack:
        try:
            if file is not None:
                stack.enter_context(FileLock(f"{file}.lock", timeout=1))
        except Timeout:
            raise FeltworkError(f"Another server is using {file}. Stop it, or give --database.") from None
        except OSError as error:
            raise FeltworkError(f"The database {file} cannot be opened: {error.strerror}.") from error
        yield
